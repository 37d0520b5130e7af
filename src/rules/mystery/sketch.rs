//! This module decides which clues a plot has, what each one shows and where it is found. The
//! result is a sketch, which is a whole case except for its names and text.

use std::collections::BTreeMap;

use super::{
    plot::{NEWSPAPER, Plot, RECORDS, SCENE, Twist},
    rng::SeededRng,
};
use crate::{
    ids::{ClueId, PersonId, PlaceId},
    rules::case::{
        AllOf, Clue, ClueOrigin, Lead, Person, Place, RequiredRoll, Script, Size,
        night::{Fact, Hour, SuspectSet},
        reasoning::Deductions,
    },
    text::Name,
};

/// An observation is one thing that a keeper or a record says about the suspects who claim a
/// certain place and hour.
#[derive(Clone, Copy)]
pub enum Observation {
    Count(u8),
    Marked {
        mark: usize,
        side: usize,
        is_there: bool,
    },
    Named {
        who: PersonId,
        is_there: bool,
    },
}

/// This describes what a clue must say when it is put into words. Any hour in it is the hour that
/// the text names, which is wrong at a place with a fast clock.
#[derive(Clone)]
pub enum ClueKind {
    /// A trace was left at the scene. Trace 0 is real, and trace 1 was faked.
    Trace(usize),
    Statements,
    /// The scene shows which side of the second mark the culprit has.
    Means,
    /// An innocent suspect's property was planted at the scene.
    Planted,
    /// The file on the mastermind rules out these suspects, who do not fit the known traits.
    Dossier(SuspectSet),
    /// The newspaper column gives the hour of the crime by dating the trace.
    Column,
    /// Another suspect says whether this one had a key to the scene.
    Key(PersonId, bool),
    /// Another suspect tells this one's grievance, and whether it still stood.
    Grievance(PersonId, bool),
    Twist,
    /// The neighbour heard the crime, and knows its hour.
    Heard,
    /// The neighbour saw this suspect visit the scene at this hour.
    Caller(PersonId, Hour),
    Keeper(PlaceId, Hour, Vec<Observation>),
    Record(PlaceId, RequiredRoll, Option<(Hour, Observation)>),
    /// The suspect `by` gives an account of `hour`, and may vouch for `who`.
    Account {
        by: PersonId,
        who: Option<PersonId>,
        hour: Hour,
    },
    /// The passer-by says where this suspect was at the hour of the crime, or has not seen them.
    Sighting(PersonId),
    Confession(PersonId, Hour),
    /// A search of the place that a liar admits to confirms their new story.
    Haunt(PersonId, Hour),
}

pub struct Sketch {
    pub script: Script,
    pub kinds: BTreeMap<ClueId, ClueKind>,
}

impl Sketch {
    fn add(
        &mut self,
        source: ClueOrigin,
        gist: ClueKind,
        facts: impl IntoIterator<Item = Fact>,
    ) -> (ClueId, &mut Clue) {
        let id = self.script.clues.add(Clue {
            source: Some(source),
            facts: facts.into_iter().collect(),
            ..Clue::default()
        });
        self.kinds.insert(id, gist);
        (id, self.script.clues.entry(id).or_default())
    }
}

/// Draws a random set of clues for `plot`. `traits` is how many facts about the culprit are known
/// from earlier cases.
pub fn draw(plot: &Plot, traits: usize, rng: &mut SeededRng) -> Sketch {
    let night = &plot.night;
    let mut script = Script::default();
    for at in 0..=RECORDS.0 as usize
        + night.keepers.len()
        + plot.lies.iter().filter_map(|it| plot.haunt(it.0)).count()
    {
        script.places.add(Place {
            known: at == 0,
            ..Place::default()
        });
    }
    for who in (0..=plot.witnesses()[1].0).map(PersonId) {
        script.people.add(Person {
            known: night.suspects().has(who),
            suspect: night.suspects().has(who),
            ..Person::default()
        });
    }
    script.night = Some(night.clone());
    script.culprit = Some(plot.culprit);
    let mut sketch = Sketch {
        script,
        kinds: BTreeMap::new(),
    };
    let statements = add_groundwork(&mut sketch, plot, traits, rng);
    for (&venue, &keeper) in &night.keepers {
        add_venue(&mut sketch, plot, (venue, keeper), rng);
    }
    for (by, hour) in night
        .suspects()
        .iter()
        .flat_map(|by| night.all_hours().map(move |hour| (by, hour)))
    {
        let company = night
            .claim(by, hour)
            .map(|it| night.claimants(it, hour))
            .unwrap_or_default()
            - SuspectSet::one(by);
        let partner = (company & SuspectSet::from_iter(plot.pair))
            .iter()
            .next()
            .filter(|_| plot.twist == Some(Twist::Couple) && plot.pair.contains(&by));
        let seen = if plot.liars_at(hour).has(by) {
            company
        } else {
            company - plot.liars_at(hour)
        };
        let who = partner.or(rng
            .pick(&Vec::from_iter(seen.iter()))
            .copied()
            .filter(|_| rng.below(4) > 0));
        let fact = who.filter(|_| partner.is_none()).map(|who| Fact::Vouches {
            by: SuspectSet::one(by),
            who: SuspectSet::one(who),
            hour,
        });
        let (_, clue) = sketch.add(
            ClueOrigin::From(by),
            ClueKind::Account { by, who, hour },
            fact,
        );
        clue.topic = Some(night.name(hour));
        *clue.after = vec![AllOf(vec![statements])];
    }
    add_gossip(&mut sketch, plot, statements, rng);
    for &(who, hour) in &plot.lies {
        let (_, confession) = sketch.add(
            ClueOrigin::ConfessedBy(who),
            ClueKind::Confession(who, hour),
            [Fact::exactly(0, SuspectSet::one(who), hour)],
        );
        confession
            .leads_to
            .extend(plot.haunt(who).map(Lead::Search));
        if let Some(haunt) = plot.haunt(who) {
            sketch.add(
                ClueOrigin::At(haunt),
                ClueKind::Haunt(who, hour),
                [Fact::Elsewhere {
                    who: SuspectSet::one(who),
                    hour,
                }],
            );
        }
    }
    for who in night.suspects().iter() {
        sketch
            .add(
                ClueOrigin::From(plot.witnesses()[1]),
                ClueKind::Sighting(who),
                [],
            )
            .1
            .topic = Some(Name::clipped(&who.to_string()));
    }
    sketch
}

/// Has each suspect talk about the one before them. The rival lacks a key or a grievance, and so may
/// others. One innocent always has both, so that gossip alone never names the culprit.
fn add_gossip(sketch: &mut Sketch, plot: &Plot, statements: ClueId, rng: &mut SeededRng) {
    let everyone = plot.night.suspects();
    let decoy = rng
        .pick(&Vec::from_iter((everyone - plot.last_two()).iter()))
        .copied();
    for (who, by) in everyone.iter().zip(everyone.iter().cycle().skip(1)) {
        let is_cleared =
            who == plot.rival || (who != plot.culprit && Some(who) != decoy && rng.below(3) == 0);
        let lacks_the_key = rng.coin();
        let has_key = !(is_cleared && lacks_the_key);
        let is_sore = !is_cleared || lacks_the_key;
        for (kind, has_it) in [
            (ClueKind::Grievance(who, is_sore), is_sore),
            (ClueKind::Key(who, has_key), has_key),
        ] {
            let (id, clue) = sketch.add(
                ClueOrigin::From(by),
                kind,
                (!has_it).then_some(Fact::RulesOut(SuspectSet::one(who))),
            );
            clue.topic = Some(Name::clipped(&who.to_string()));
            *clue.after = vec![AllOf(vec![statements])];
            sketch
                .script
                .night
                .get_or_insert_default()
                .gossip
                .insert(who, id);
        }
    }
}

/// Adds the clues that come from the scene, the newspaper, the records room and the neighbour.
/// Returns the id of the clue that lists the suspects' statements.
fn add_groundwork(sketch: &mut Sketch, plot: &Plot, traits: usize, rng: &mut SeededRng) -> ClueId {
    let night = &plot.night;
    let is_staged = plot.twist == Some(Twist::Staged);
    let [neighbor, _] = plot.witnesses();
    let innocents = rng.shuffled((night.suspects() - plot.last_two()).iter());
    for trace in rng.shuffled(0..=usize::from(is_staged)) {
        *sketch
            .add(ClueOrigin::At(SCENE), ClueKind::Trace(trace), [])
            .1
            .leads_to = vec![Lead::Search(NEWSPAPER)];
    }
    if plot.size != Size::Short && (plot.last_two() - plot.marks[1]).is_empty() {
        sketch.add(
            ClueOrigin::At(SCENE),
            ClueKind::Means,
            [Fact::RulesOut(night.suspects() - plot.marks[1])],
        );
    }
    if plot.twist == Some(Twist::Frame) {
        sketch.add(ClueOrigin::At(SCENE), ClueKind::Planted, []);
    }
    if traits > 0 {
        let unlike = SuspectSet::from_iter(
            innocents
                .iter()
                .copied()
                .take(traits.min(innocents.len() / 2)),
        );
        sketch.add(
            ClueOrigin::At(SCENE),
            ClueKind::Dossier(unlike),
            [Fact::RulesOut(unlike)],
        );
    }
    let (statements, clue) = sketch.add(
        ClueOrigin::At(SCENE),
        ClueKind::Statements,
        [Fact::Statements],
    );
    *clue.leads_to = night
        .keepers
        .iter()
        .flat_map(|(&venue, &keeper)| [Lead::Search(venue), Lead::Question(keeper)])
        .collect();
    let (_, column) = sketch.add(
        ClueOrigin::At(NEWSPAPER),
        ClueKind::Column,
        [Fact::DoneAt(plot.hour)],
    );
    column.twisted = is_staged;
    *column.leads_to = plot.witnesses().map(Lead::Question).to_vec();
    column.leads_to.extend(
        night
            .groundwork
            .contains(&RECORDS)
            .then_some(Lead::Search(RECORDS)),
    );
    if let Some(twist) = plot.twist {
        let table = night
            .claim(plot.pair[0], Hour(0))
            .map(|it| night.claimants(it, Hour(0)))
            .unwrap_or_default()
            - SuspectSet::one(plot.pair[0]);
        let thieves = (twist == Twist::Frame).then_some(Fact::RulesOut(night.suspects() - table));
        sketch.add(
            ClueOrigin::At(RECORDS),
            ClueKind::Twist,
            [Fact::Twist].into_iter().chain(thieves),
        );
    }

    sketch.add(
        ClueOrigin::From(neighbor),
        ClueKind::Heard,
        [Fact::DoneAt(plot.hour)],
    );
    for &(who, hour) in plot.lies.iter().filter(|it| Some(it.0) == plot.caller) {
        sketch.add(
            ClueOrigin::From(neighbor),
            ClueKind::Caller(who, hour),
            [Fact::exactly(0, SuspectSet::one(who), hour)],
        );
    }
    statements
}

/// Adds a venue's clues: what its keeper remembers of each hour, and up to two written records.
fn add_venue(
    sketch: &mut Sketch,
    plot: &Plot,
    (venue, keeper): (PlaceId, PersonId),
    rng: &mut SeededRng,
) {
    let night = &plot.night;
    let is_twisted = |seen: &[Observation]| {
        night.fast == Some(venue)
            || (plot.twist == Some(Twist::Coats)
                && seen
                    .iter()
                    .any(|it| matches!(it, Observation::Marked { mark: 0, .. })))
    };
    for spoken in night.all_hours() {
        let hour = night
            .all_hours()
            .find(|&it| night.shown_hour(venue, it) == Some(spoken));
        let mut noticed = Vec::new();
        for kind in hour.map_or(&[][..], |_| {
            rng.pick(&[&[][..], &[0], &[0], &[1], &[0, 1]])
                .copied()
                .unwrap_or_default()
        }) {
            noticed.extend(hour.and_then(|hour| observe(plot, venue, hour, *kind, rng)));
        }
        let (mut seen, mut facts): (Vec<_>, Vec<_>) =
            if exposes_culprit(plot, noticed.iter().map(|it| it.1)) {
                Default::default()
            } else {
                noticed.into_iter().unzip()
            };
        if plot.bought_venue() == Some(venue) && night.claim(plot.pair[0], spoken) == Some(venue) {
            seen = vec![Observation::Named {
                who: plot.pair[0],
                is_there: true,
            }];
            facts = Vec::new();
        }
        let twisted = is_twisted(&seen);
        let (_, clue) = sketch.add(
            ClueOrigin::From(keeper),
            ClueKind::Keeper(venue, spoken, seen),
            facts,
        );
        clue.topic = Some(night.name(spoken));
        clue.twisted = twisted;
    }
    let matters = |hour: &Hour| {
        // Where the keeper is bought, only the records can speak of the hour of the crime.
        let has_a_liar = !(night.claimants(venue, *hour) & plot.liars_at(*hour)).is_empty();
        *hour == plot.hour || (has_a_liar && plot.bought_venue() != Some(venue))
    };
    let hours = Vec::from_iter(night.all_hours().filter(matters));
    for needs in [RequiredRoll::Nothing, RequiredRoll::Success] {
        let hour = rng
            .pick(&hours)
            .and_then(|&it| Some((it, night.shown_hour(venue, it)?)));
        let noted = hour.and_then(|(hour, spoken)| {
            Some((spoken, observe(plot, venue, hour, 1 + rng.below(2), rng)?))
        });
        let noted = noted.filter(|(_, (_, fact))| !exposes_culprit(plot, [*fact]));
        // Every venue has its first record, even a blank one. Otherwise the method could tell in
        // advance which searches are useful.
        if noted.is_some() || needs == RequiredRoll::Nothing {
            let (_, clue) = sketch.add(
                ClueOrigin::At(venue),
                ClueKind::Record(venue, needs, noted.map(|(hour, (seen, _))| (hour, seen))),
                noted.map(|it| it.1.1),
            );
            clue.needs = needs;
            clue.twisted = noted.is_some_and(|(_, (seen, _))| is_twisted(&[seen]));
        }
    }
}

/// Draws an observation: a head count if `kind` is 0, a mark if it is 1, and otherwise a name. A
/// count of a single claimant becomes a name. Returns `None` if nobody claims the venue at that
/// hour.
fn observe(
    plot: &Plot,
    venue: PlaceId,
    hour: Hour,
    kind: usize,
    rng: &mut SeededRng,
) -> Option<(Observation, Fact)> {
    let claimants = plot.night.claimants(venue, hour);
    let there = claimants - plot.liars_at(hour);
    let who = *rng.pick(&Vec::from_iter(claimants.iter()))?;
    Some(match kind {
        0 if claimants.count() > 1 => (
            Observation::Count(there.count()),
            Fact::exactly(there.count(), claimants, hour),
        ),
        1 => {
            let mark = rng.below(2);
            let side = usize::from(!plot.seen_with(mark, 0).has(who));
            let among = claimants & plot.seen_with(mark, side);
            let is_there = !(among & there).is_empty();
            (
                Observation::Marked {
                    mark,
                    side,
                    is_there,
                },
                Fact::Present {
                    among,
                    hour,
                    least: is_there.into(),
                    most: if is_there { among.count() } else { 0 },
                },
            )
        }
        _ => (
            Observation::Named {
                who,
                is_there: there.has(who),
            },
            Fact::exactly(there.has(who).into(), SuspectSet::one(who), hour),
        ),
    })
}

/// Returns whether these facts alone expose the culprit's lie, which no single clue may do.
/// A culprit who claims no company is the exception, since nothing else could catch them.
fn exposes_culprit(plot: &Plot, facts: impl IntoIterator<Item = Fact>) -> bool {
    let notes = Deductions::of(
        &plot.night,
        &Vec::from_iter(facts.into_iter().map(|it| (ClueId(0), it))),
    );
    let company = plot
        .night
        .claim(plot.culprit, plot.hour)
        .map(|it| plot.night.claimants(it, plot.hour).count());
    notes.away[plot.hour.index()].has(plot.culprit) && company > Some(1)
}
