//! This module puts a sketch into words. It writes the case's people, places, briefing and
//! solution.

mod clues;

use std::collections::BTreeMap;

use super::{
    CaseOptions,
    cast::PersonMaker,
    city::{CaseSeries, City, Deck, Past, Regular, SERIES_LENGTH},
    fairness,
    plot::{NEWSPAPER, Plot, RECORDS, SCENE, Twist},
    prose::{HasLines, Mark, Premise, Role, Secret, Sex, Trace, Venue, Words},
    rng::SeededRng,
    sketch::Sketch,
};
use crate::{
    ids::{ClueId, PersonId, PlaceId},
    rules::{
        case::{Case, Origin, Person, Script, Size},
        detective::{check::Difficulty, clock::Span, skill::Skill},
        slots::Slots,
    },
    text::{Name, Phrase, Prose, capitalized, joined, names::surname, vocabulary::Vocabulary},
};

/// Up to this many suspects in a reckoning come from earlier cases. Any other case has one at most.
const MOST_RETURNING: usize = 3;

struct CaseWriter<'a> {
    words: &'a Words,
    plot: &'a Plot,
    script: Script,
    deck: Deck,
    rng: &'a mut SeededRng,
    /// These slots apply to every line. They name the victim, the scene and the mastermind's alias.
    slots: Slots,
    people: BTreeMap<PersonId, Slots>,
    roles: Vec<&'a Role>,
    venues: BTreeMap<PlaceId, &'a Venue>,
    secrets: BTreeMap<PersonId, &'a Secret>,
    marks: Vec<&'a Mark>,
    /// There is one trace for each hour, and the first is the real one.
    traces: Vec<&'a Trace>,
    /// These are the positions of the mastermind's traits that earlier cases revealed.
    learnt: Vec<usize>,
    has_informant: bool,
}

/// Turns a sketch into a finished case, and updates the city. `method_clues` lists the clues that
/// the method finds. `is_real` is false when the city is a throwaway for a seeded case.
pub fn tell(
    words: &Words,
    order: CaseOptions,
    (city, is_real): (&mut City, bool),
    taken: &[&str],
    plot: &Plot,
    (sketch, method_clues): (Sketch, Vec<ClueId>),
    rng: &mut SeededRng,
) -> Option<Case> {
    let mut deck = std::mem::take(&mut city.deck);
    let mut maker = PersonMaker::new(&words.cast, taken, rng.fork(0));
    let premise = deck.draw(
        order.kind.name(),
        &words.premises.get(&order.kind)?.premises,
        rng,
    )?;
    if is_real && city.run.is_none() {
        let alias = Name::clipped(deck.draw("alias", words.lines.get("alias")?, rng)?);
        let traits = (0..SERIES_LENGTH).map(|_| {
            deck.draw_where("trait", &words.town.traits, |_| true, rng)
                .map(|it| it as u8)
        });
        city.run = Some(CaseSeries {
            alias,
            traits: traits.collect::<Option<Vec<_>>>()?.into(),
            ..CaseSeries::default()
        });
    }
    let run = city.run.clone();
    let is_reckoning = run.as_ref().is_some_and(CaseSeries::is_at_the_reckoning);
    let (suspects, informant) = returning(city, is_reckoning, rng);
    suspects
        .iter()
        .chain(&informant)
        .for_each(|it| maker.reserve(it.name.as_str()));
    let victim = maker.name(premise.sex)?;
    let slots = Slots::default()
        .with("victim", surname(&victim))
        .with("victim_full", &victim)
        .with("scene", &premise.scene);
    let slots = slots
        .with(
            "v_him",
            if premise.sex == Sex::Man {
                "him"
            } else {
                "her"
            },
        )
        .with("alias", run.as_ref().map_or("", |it| it.alias.as_str()));
    let learnt = run.iter().flat_map(CaseSeries::learnt).collect();
    let (people, roles, venues, secrets, marks, traces) = Default::default();
    let mut writer = CaseWriter {
        words,
        plot,
        script: sketch.script,
        deck,
        rng,
        slots,
        people,
        roles,
        venues,
        secrets,
        marks,
        traces,
        learnt,
        has_informant: informant.is_some(),
    };
    let mut case = Case::default();
    writer.draw_props()?;
    case.progress.sheets = writer.cast(&mut maker, premise, (suspects, informant))?;
    writer.places(&maker, premise)?;
    writer.clues(&sketch.kinds, &method_clues)?;
    writer.write_story(order, premise, run.as_ref())?;
    let prize = match run.filter(|_| !is_reckoning).and_then(|run| {
        words
            .town
            .traits
            .get(usize::from(*run.traits.get(run.proved.len())?))
    }) {
        Some(it) => Some(Phrase::clipped(&format!(
            "{} {}",
            writer.say_about(plot.culprit, "prize", &Slots::default())?,
            writer.slots.fill(&it.learnt)
        ))),
        None => None,
    };
    case.origin = Origin::Generated {
        size: order.size,
        seed: (!is_real).then_some(order.seed.into()),
        prize,
    };
    case.script = writer.script;
    city.deck = writer.deck;
    Some(case)
}

/// Removes from the city the regulars who return as suspects, and perhaps one as an informant.
fn returning(
    city: &mut City,
    is_reckoning: bool,
    rng: &mut SeededRng,
) -> (Vec<Regular>, Option<Regular>) {
    let mut back: Vec<Regular> = Vec::new();
    let mut take = |wanted: &dyn Fn(&Regular) -> bool, back: &[Regular]| {
        let initial = |it: &Regular| surname(it.name.as_str()).chars().next();
        let at = city
            .regulars
            .iter()
            .position(|it| wanted(it) && back.iter().all(|other| initial(other) != initial(it)))?;
        Some(city.regulars.remove(at))
    };
    for _ in 0..if is_reckoning { MOST_RETURNING } else { 1 } {
        back.extend(take(&|it| is_reckoning || it.past != Past::Cleared, &back));
    }
    let informant = rng
        .coin()
        .then(|| take(&|it| it.past == Past::Cleared, &back))
        .flatten();
    (back, informant)
}

impl<'a> CaseWriter<'a> {
    /// Draws a line from the named list in `lines.toml`, and fills its slots.
    fn say(&mut self, list: &str, slots: &Slots) -> Option<String> {
        let line = self
            .deck
            .draw(list, self.words.lines.get(list)?, self.rng)?;
        Some(self.slots.clone().and(slots).fill(line))
    }

    fn slots_for(&self, who: PersonId) -> Slots {
        self.slots
            .clone()
            .and(&self.people.get(&who).cloned().unwrap_or_default())
    }

    /// Works like `say`, with the name and pronouns of `who` added to the slots.
    fn say_about(&mut self, who: PersonId, list: &str, slots: &Slots) -> Option<String> {
        self.say(list, &self.slots_for(who).and(slots))
    }

    fn surname(&self, who: PersonId) -> String {
        self.slots_for(who).fill("{name}")
    }

    /// Draws the case's venues, marks and traces.
    fn draw_props(&mut self) -> Option<()> {
        let town = &self.words.town;
        let night = &self.plot.night;
        for &place in night.keepers.keys() {
            self.venues
                .insert(place, self.deck.draw("venue", &town.venues, self.rng)?);
        }
        // The first mark in `town.toml` is the coat, which is used only when coats were swapped.
        // Only a case's second mark can leave a clue at the scene.
        let (coats, others) = town.marks.split_first()?;
        let first = if self.plot.twist == Some(Twist::Coats) {
            coats
        } else {
            self.deck.draw("mark", others, self.rng)?
        };
        self.marks = vec![first, self.deck.draw("mark", others, self.rng)?];
        self.traces
            .push(self.deck.draw("trace", &town.traces, self.rng)?);
        let rest = town
            .traces
            .iter()
            .filter(|it| it.name != self.traces[0].name);
        self.traces.extend(
            self.rng
                .shuffled(rest)
                .into_iter()
                .take(night.hours.len() - 1),
        );
        Some(())
    }

    /// Writes the suspects and witnesses. Returns the existing sheets of those who are returning.
    fn cast(
        &mut self,
        caster: &mut PersonMaker,
        premise: &'a Premise,
        (back, informant): (Vec<Regular>, Option<Regular>),
    ) -> Option<BTreeMap<PersonId, crate::ids::CharacterId>> {
        let plot = self.plot;
        let casting = &self.words.cast;
        let mut sheets = BTreeMap::new();
        let seats = self.rng.shuffled(plot.night.suspects().iter());
        let mut roles = BTreeMap::new();
        for (at, &who) in seats.iter().enumerate() {
            let regular = back.get(at);
            let own = at
                .checked_sub(back.len())
                .and_then(|at| premise.roles.get(at));
            let fits = |role: &Role| role.victim.is_none_or(|sex| sex == premise.sex);
            let is_new = |role: &Role| {
                roles
                    .values()
                    .all(|(other, _): &(&Role, _)| other.job != role.job)
            };
            let back =
                regular.and_then(|_| self.deck.draw("returning", &casting.returning, self.rng));
            let role = own.or(back).or_else(|| {
                casting.roles.get(self.deck.draw_where(
                    "role",
                    &casting.roles,
                    |it| fits(it) && is_new(it),
                    self.rng,
                )?)
            })?;
            roles.insert(who, (role, regular));
        }

        for (who, (role, regular)) in roles {
            let (mut person, slots) = caster.person(
                (&self.slots.fill(&role.job), role.sex, role.age),
                regular,
                &mut self.deck,
                self.rng,
            )?;
            self.people.insert(who, slots);
            let sides = self
                .marks
                .iter()
                .zip(plot.marks)
                .map(|(mark, first)| mark.sides[usize::from(!first.has(who))].as_str());
            let mut look = vec![capitalized(&joined(sides, ", ")) + "."];
            if let Some(regular) = regular {
                look[0] += &format!(
                    " {}",
                    self.say_about(
                        who,
                        &regular.past.list_name(),
                        &Slots::default().with("case", regular.from.as_str())
                    )?
                );
                sheets.insert(who, regular.sheet);
            }
            look.extend(person.look.iter().map(|it| it.as_str().to_owned()));
            person.known = true;
            person.suspect = true;
            person.look = Some(Prose::clipped(&look.join("\n")));
            person.says = Some(Prose::clipped(
                &self.slots_for(who).fill(&format!("“{}”", role.says)),
            ));
            person.shrug = Some(Phrase::clipped(
                &self
                    .slots_for(who)
                    .fill(self.rng.pick(self.words.lines.get("shrug")?)?),
            ));
            self.roles.push(role);
            self.put(who, person);
        }
        let [neighbor, passer] = plot.witnesses();
        let mut jobs = Vec::from_iter(self.venues.iter().filter_map(|(place, it)| {
            Some((
                *plot.night.keepers.get(place)?,
                format!("{} at {}", it.keeper, it.name),
            ))
        }));
        jobs.push((
            neighbor,
            self.slots.fill(self.rng.pick(&casting.jobs.neighbors)?),
        ));
        jobs.push((
            passer,
            if informant.is_some() {
                "your informant".to_owned()
            } else {
                self.rng.pick(&casting.jobs.witnesses)?.clone()
            },
        ));
        for (who, job) in jobs {
            let regular = informant.as_ref().filter(|_| who == passer);
            let age = 28 + self.rng.below(38) as u8;
            let (mut person, slots) =
                caster.person((&job, None, age), regular, &mut self.deck, self.rng)?;
            self.people.insert(who, slots);
            if let Some(regular) = regular {
                person.says = Some(Prose::clipped(&self.say_about(
                    who,
                    "informs",
                    &Slots::default().with("case", regular.from.as_str()),
                )?));
                sheets.insert(who, regular.sheet);
            }
            self.put(
                who,
                Person {
                    secret: None,
                    when_accused: None,
                    occupation: Some(Phrase::clipped(&job)),
                    ..person
                },
            );
        }
        Some(sheets)
    }

    fn difficulty(&self) -> Option<Difficulty> {
        Some(Difficulty::nearest(
            if self.plot.size == Size::Short { 3 } else { 4 },
            1,
        ))
    }

    /// Replaces the sketch's placeholder for a person, and keeps its `broken_by` list.
    fn put(&mut self, who: PersonId, person: Person) {
        let broken_by = self
            .script
            .people
            .remove(&who)
            .unwrap_or_default()
            .broken_by;
        let difficulty = self.difficulty();
        self.script.people.insert(
            who,
            Person {
                broken_by,
                difficulty,
                ..person
            },
        );
    }

    fn places(&mut self, caster: &PersonMaker, premise: &Premise) -> Option<()> {
        let mut places = vec![
            (
                SCENE,
                premise.scene.as_str(),
                Some(self.slots.fill(&premise.look)),
                Skill::Inspect,
            ),
            (
                NEWSPAPER,
                "the newspaper office",
                Some(self.say("newspaper", &Slots::default())?),
                Skill::Locate,
            ),
            (
                RECORDS,
                "the records room",
                Some(self.say("records", &Slots::default())?),
                Skill::Intuition,
            ),
        ];
        places.extend(
            self.venues
                .iter()
                .map(|(&id, &it)| (id, it.name.as_str(), Some(it.look.clone()), Skill::Locate)),
        );
        for &(who, _) in self
            .plot
            .lies
            .iter()
            .filter(|it| Some(it.0) != self.plot.caller)
        {
            let secrets = &self.words.secrets.secrets;
            let job = self.script.people.get(&who)?.occupation.as_ref()?.as_str();
            let secret = secrets.get(self.deck.draw_where(
                "secret",
                secrets,
                |it| !it.clashes.iter().any(|word| job.contains(word)),
                self.rng,
            )?)?;
            let other = self.surname(PersonId((who.0 + 1) % self.roles.len() as u64));
            self.people.entry(who).and_modify(|it| {
                *it = it.clone().with("other", other).with("haunt", &secret.haunt)
            });
            self.secrets.insert(who, secret);
            places.extend(
                self.plot
                    .haunt(who)
                    .map(|it| (it, secret.haunt.as_str(), None, Skill::Observe)),
            );
        }
        for (id, name, look, skill) in places {
            let address = caster.address(self.rng);
            let difficulty = self.difficulty();
            let place = self.script.places.get_mut(&id)?;
            place.name = Name::clipped(name);
            place.look = look.as_deref().map(Prose::clipped);
            place.skill = Some(skill);
            place.address = address;
            place.difficulty = difficulty;
        }
        if !self.plot.night.groundwork.contains(&RECORDS) {
            self.script.places.remove(&RECORDS);
        }
        Some(())
    }

    /// Writes the title, the briefing, the solution and the culprit's reaction, and sets the time
    /// limits.
    fn write_story(
        &mut self,
        order: CaseOptions,
        premise: &Premise,
        run: Option<&CaseSeries>,
    ) -> Option<()> {
        let plot = self.plot;
        let none = Slots::default();
        let culprit = self.slots_for(self.plot.culprit);
        let is_reckoning = run.is_some_and(CaseSeries::is_at_the_reckoning);
        let mut opening = Vec::new();
        opening.extend(if order.cold {
            self.say("cold", &none)
        } else {
            None
        });
        opening.push(self.slots.fill(&premise.opening));
        opening.extend(if is_reckoning {
            self.say("reckoning", &none)
        } else {
            None
        });
        let claimed = self
            .venues
            .get(&plot.night.claim(plot.culprit, plot.hour)?)?;
        let night = Slots::default()
            .with("hour", plot.night.name(plot.hour).as_str())
            .with("place", &claimed.name);
        let motive = culprit.fill(&self.roles.get(plot.culprit.0 as usize)?.motive);
        let mut ending = vec![
            format!("{} {motive}", culprit.fill("It was {full}.")),
            format!(
                "{} {}",
                self.say_about(plot.culprit, "went", &night)?,
                culprit.fill(&premise.how)
            ),
        ];
        for &(who, hour) in plot.lies.iter().filter(|it| it.0 != plot.culprit) {
            let gist = self.slots_for(who).fill(
                self.secrets
                    .get(&who)
                    .map_or("a call on {victim}", |it| &it.gist),
            );
            ending.push(
                self.say_about(
                    who,
                    "hid",
                    &Slots::default()
                        .with("hour", plot.night.name(hour).as_str())
                        .with("gist", gist),
                )?,
            );
        }
        ending.extend(run.and_then(|_| {
            self.say_about(
                plot.culprit,
                if is_reckoning { "unmasked" } else { "behind" },
                &none,
            )
        }));
        let mut reacts = self.say_about(
            plot.culprit,
            &self
                .script
                .people
                .get(&plot.culprit)?
                .when_accused?
                .list_name(),
            &none,
        )?;
        if is_reckoning {
            reacts = format!(
                "{} {reacts}",
                self.say_about(plot.culprit, "gloats", &none)?
            );
        }
        self.script.people.get_mut(&plot.culprit)?.reacts = Some(Phrase::clipped(&reacts));
        let last_words = self.say_about(plot.culprit, "last_words", &none)?;
        let script = &mut self.script;
        script.last_words = Some(Prose::clipped(&last_words));
        let days = [3, 5, 7][order.size as usize] * if order.cold { 2 } else { 1 };
        script.title = Name::clipped(self.rng.pick(&premise.titles)?);
        script.crime = Some(order.kind);
        script.cold = order.cold;
        script.days = Some(Span::days(days));
        script.legwork = Some(fairness::legwork(order.size));
        script.briefing = Some(Prose::clipped(&opening.join("\n")));
        script.solution = Some(Prose::clipped(&ending.join("\n")));
        Some(())
    }
}
