//! This module puts a sketch into words. It writes the case's people, places, briefing and
//! solution.

mod clues;

use std::collections::BTreeMap;

use super::{
    Order,
    cast::{Caster, surname},
    chance::Chance,
    city::{CASES_IN_A_RUN, City, Deck, Past, Regular, Run},
    fairness,
    plot::{NEWSPAPER, Plot, RECORDS, SCENE, Twist},
    prose::{Listed, Mark, Premise, Role, Secret, Sex, Trace, Venue, Words},
    sketch::Sketch,
};
use crate::{
    ids::{ClueId, PersonId, PlaceId},
    rules::{
        case::{Case, Origin, Person, Script, Size},
        detective::{check::Difficulty, clock::Span, skill::Skill},
        slots::Slots,
    },
    text::{Name, Phrase, Prose, capitalized, joined, vocabulary::Vocabulary},
};

/// Up to this many suspects in a reckoning come from earlier cases. Any other case has one at most.
const OLD_FACES: usize = 3;

struct Teller<'a> {
    words: &'a Words,
    plot: &'a Plot,
    script: Script,
    deck: Deck,
    chance: &'a mut Chance,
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
    order: Order,
    (city, is_real): (&mut City, bool),
    taken: &[&str],
    plot: &Plot,
    (sketch, line): (Sketch, Vec<ClueId>),
    chance: &mut Chance,
) -> Option<Case> {
    let mut deck = std::mem::take(&mut city.deck);
    let mut caster = Caster::new(&words.cast, taken, chance.fork(0));
    let premise = deck.draw(
        order.kind.name(),
        &words.premises.get(&order.kind)?.premises,
        chance,
    )?;
    if is_real && city.run.is_none() {
        let alias = Name::clipped(deck.draw("alias", words.lines.get("alias")?, chance)?);
        let traits = (0..CASES_IN_A_RUN).map(|_| {
            deck.draw_where("trait", &words.town.traits, |_| true, chance)
                .map(|it| it as u8)
        });
        city.run = Some(Run {
            alias,
            traits: traits.collect::<Option<Vec<_>>>()?.into(),
            ..Run::default()
        });
    }
    let run = city.run.clone();
    let is_reckoning = run.as_ref().is_some_and(Run::is_at_the_reckoning);
    let (suspects, informant) = returning(city, is_reckoning, chance);
    suspects
        .iter()
        .chain(&informant)
        .for_each(|it| caster.reserve(it.name.as_str()));
    let victim = caster.name(premise.sex)?;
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
    let learnt = run.iter().flat_map(Run::learnt).collect();
    let (people, roles, venues, secrets, marks, traces) = Default::default();
    let mut teller = Teller {
        words,
        plot,
        script: sketch.script,
        deck,
        chance,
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
    teller.deal()?;
    case.progress.sheets = teller.cast(&mut caster, premise, (suspects, informant))?;
    teller.places(&caster, premise)?;
    teller.clues(&sketch.gists, &line)?;
    teller.frame(order, premise, run.as_ref())?;
    let prize = match run.filter(|_| !is_reckoning).and_then(|run| {
        words
            .town
            .traits
            .get(usize::from(*run.traits.get(run.proved.len())?))
    }) {
        Some(it) => Some(Phrase::clipped(&format!(
            "{} {}",
            teller.of(plot.culprit, "prize", &Slots::default())?,
            teller.slots.fill(&it.learnt)
        ))),
        None => None,
    };
    case.origin = Origin::Generated {
        size: order.size,
        seed: (!is_real).then_some(order.seed.into()),
        prize,
    };
    case.script = teller.script;
    city.deck = teller.deck;
    Some(case)
}

/// Removes from the city the regulars who return as suspects, and perhaps one as an informant.
fn returning(
    city: &mut City,
    is_reckoning: bool,
    chance: &mut Chance,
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
    for _ in 0..if is_reckoning { OLD_FACES } else { 1 } {
        back.extend(take(&|it| is_reckoning || it.past != Past::Cleared, &back));
    }
    let informant = chance
        .coin()
        .then(|| take(&|it| it.past == Past::Cleared, &back))
        .flatten();
    (back, informant)
}

impl<'a> Teller<'a> {
    /// Draws a line from the named list in `lines.toml`, and fills its slots.
    fn say(&mut self, list: &str, slots: &Slots) -> Option<String> {
        let line = self
            .deck
            .draw(list, self.words.lines.get(list)?, self.chance)?;
        Some(self.slots.clone().and(slots).fill(line))
    }

    fn about(&self, who: PersonId) -> Slots {
        self.slots
            .clone()
            .and(&self.people.get(&who).cloned().unwrap_or_default())
    }

    /// Works like `say`, with the name and pronouns of `who` added to the slots.
    fn of(&mut self, who: PersonId, list: &str, slots: &Slots) -> Option<String> {
        self.say(list, &self.about(who).and(slots))
    }

    fn surname(&self, who: PersonId) -> String {
        self.about(who).fill("{name}")
    }

    /// Draws the case's venues, marks and traces.
    fn deal(&mut self) -> Option<()> {
        let town = &self.words.town;
        let night = &self.plot.night;
        for &place in night.keepers.keys() {
            self.venues
                .insert(place, self.deck.draw("venue", &town.venues, self.chance)?);
        }
        // The first mark in `town.toml` is the coat, which is used only when coats were swapped.
        // Only a case's second mark can leave a clue at the scene.
        let (coats, others) = town.marks.split_first()?;
        let first = if self.plot.twist == Some(Twist::Coats) {
            coats
        } else {
            self.deck.draw("mark", others, self.chance)?
        };
        self.marks = vec![first, self.deck.draw("mark", others, self.chance)?];
        self.traces
            .push(self.deck.draw("trace", &town.traces, self.chance)?);
        let rest = town
            .traces
            .iter()
            .filter(|it| it.name != self.traces[0].name);
        self.traces.extend(
            self.chance
                .shuffled(rest)
                .into_iter()
                .take(night.hours.len() - 1),
        );
        Some(())
    }

    /// Writes the suspects and witnesses. Returns the existing sheets of those who are returning.
    fn cast(
        &mut self,
        caster: &mut Caster,
        premise: &'a Premise,
        (back, informant): (Vec<Regular>, Option<Regular>),
    ) -> Option<BTreeMap<PersonId, crate::ids::CharacterId>> {
        let plot = self.plot;
        let casting = &self.words.cast;
        let mut sheets = BTreeMap::new();
        let seats = self.chance.shuffled(plot.night.suspects().iter());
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
                regular.and_then(|_| self.deck.draw("returning", &casting.returning, self.chance));
            let role = own.or(back).or_else(|| {
                casting.roles.get(self.deck.draw_where(
                    "role",
                    &casting.roles,
                    |it| fits(it) && is_new(it),
                    self.chance,
                )?)
            })?;
            roles.insert(who, (role, regular));
        }
        let mut looks = Deck::default();
        for (who, (role, regular)) in roles {
            let (mut person, slots) = caster.person(
                (&self.slots.fill(&role.job), role.sex, role.age),
                regular,
                &mut looks,
                self.chance,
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
                    self.of(
                        who,
                        &regular.past.list(),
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
                &self.about(who).fill(&format!("“{}”", role.says)),
            ));
            person.shrug = Some(Phrase::clipped(
                &self
                    .about(who)
                    .fill(self.chance.pick(self.words.lines.get("shrug")?)?),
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
            self.slots.fill(self.chance.pick(&casting.jobs.neighbors)?),
        ));
        jobs.push((
            passer,
            if informant.is_some() {
                "your informant".to_owned()
            } else {
                self.chance.pick(&casting.jobs.witnesses)?.clone()
            },
        ));
        for (who, job) in jobs {
            let regular = informant.as_ref().filter(|_| who == passer);
            let age = 28 + self.chance.below(38) as u8;
            let (mut person, slots) =
                caster.person((&job, None, age), regular, &mut self.deck, self.chance)?;
            self.people.insert(who, slots);
            if let Some(regular) = regular {
                person.says = Some(Prose::clipped(&self.of(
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

    fn places(&mut self, caster: &Caster, premise: &Premise) -> Option<()> {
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
        for (who, haunt) in self
            .plot
            .lies
            .iter()
            .filter_map(|it| Some((it.0, self.plot.haunt(it.0)?)))
        {
            let secrets = &self.words.secrets.secrets;
            let job = self.script.people.get(&who)?.occupation.as_ref()?.as_str();
            let secret = secrets.get(self.deck.draw_where(
                "secret",
                secrets,
                |it| !it.clashes.iter().any(|word| job.contains(word)),
                self.chance,
            )?)?;
            let other = self.surname(PersonId((who.0 + 1) % self.roles.len() as u64));
            self.people.entry(who).and_modify(|it| {
                *it = it.clone().with("other", other).with("haunt", &secret.haunt)
            });
            self.secrets.insert(who, secret);
            places.push((haunt, &secret.haunt, None, Skill::Observe));
        }
        for (id, name, look, skill) in places {
            let address = caster.address(self.chance);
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
    fn frame(&mut self, order: Order, premise: &Premise, run: Option<&Run>) -> Option<()> {
        let plot = self.plot;
        let none = Slots::default();
        let culprit = self.about(self.plot.culprit);
        let is_reckoning = run.is_some_and(Run::is_at_the_reckoning);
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
                self.of(plot.culprit, "went", &night)?,
                culprit.fill(&premise.how)
            ),
        ];
        for &(who, hour) in plot.lies.iter().filter(|it| it.0 != plot.culprit) {
            let gist = self.about(who).fill(
                self.secrets
                    .get(&who)
                    .map_or("a call on {victim}", |it| &it.gist),
            );
            ending.push(
                self.of(
                    who,
                    "hid",
                    &Slots::default()
                        .with("hour", plot.night.name(hour).as_str())
                        .with("gist", gist),
                )?,
            );
        }
        ending.extend(run.and_then(|_| {
            self.of(
                plot.culprit,
                if is_reckoning { "unmasked" } else { "behind" },
                &none,
            )
        }));
        let mut reacts = self.of(
            plot.culprit,
            &self.script.people.get(&plot.culprit)?.when_accused?.list(),
            &none,
        )?;
        if is_reckoning {
            reacts = format!("{} {reacts}", self.of(plot.culprit, "gloats", &none)?);
        }
        self.script.people.get_mut(&plot.culprit)?.reacts = Some(Phrase::clipped(&reacts));
        let script = &mut self.script;
        let days = [3, 5, 7][order.size as usize] * if order.cold { 2 } else { 1 };
        script.title = Name::clipped(self.chance.pick(&premise.titles)?);
        script.crime = Some(order.kind);
        script.cold = order.cold;
        script.days = Some(Span::days(days));
        script.legwork = Some(fairness::legwork(order.size));
        script.briefing = Some(Prose::clipped(&opening.join("\n")));
        script.solution = Some(Prose::clipped(&ending.join("\n")));
        Some(())
    }
}
