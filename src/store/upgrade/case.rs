//! This module converts cases from database format 2 and campaign file format 1 to the current
//! model. In those formats a GM's own case was one record, and a generated case was three: a
//! `Case`, a `Mystery` and an `Investigation`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::{
    ids::{CaseId, CharacterId, ClueId, PersonId, PlaceId, UserId},
    limit::AtMost,
    rules::{
        self,
        case::{
            Accusation, Approach, Arrest, ClueOrigin, Crime, Ending, HIGHEST_SEED, Lead, Note,
            Origin, Proof, ProofStep, Reaction, RequiredRoll, Script, Size,
        },
        detective::{
            PoliceAttitude,
            chase::Runner,
            check::Difficulty,
            clock::{Span, Time},
            skill::{Skill, Skills},
        },
    },
    text::{Name, Notes, Phrase, Prose, joined, series},
};

/// Declares the structs of the old format. A missing field takes its default value.
macro_rules! shapes {
    ($($vis:vis $name:ident { $($field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default)]
        $vis struct $name { $($field: $type,)* }
    )*};
}

shapes! {
    pub Case {
        id: CaseId, title: Name, crime: Option<Crime>, cold: bool, opened: Time, crew: Option<BTreeSet<CharacterId>>,
        clues: Vec<OwnClue>, suspects: Vec<Runner>, notes: Vec<Note>, ending: Option<Ending>,
    }
    OwnClue { name: Name, detail: Option<Prose>, exposes: Option<CharacterId>, hidden: bool, proved: bool, }

    pub Mystery {
        kind: Crime, size: Size, cold: bool, title: Name, opening: Prose, time_allowed: Span,
        places: Vec<Place>, people: Vec<Person>, clues: Vec<Clue>, given: Vec<Fact>, solution: Solution,
    }
    Place { name: Name, address: Phrase, skill: Skill, }
    Person { name: Name, age: u8, occupation: Phrase, look: Phrase, address: Phrase, file: Option<Phrase>, numbers: Numbers, lie: Option<Lie>, }
    Numbers { tell: Phrase, skills: Skills, likes_police: bool, soft_spot: Approach, }
    Lie { told: ClueId, shrug: Phrase, rattled: Option<(Vec<ClueId>, Phrase)>, }
    Clue { name: Name, text: Prose, source: Option<ClueSource>, after: Vec<ClueId>, tip: Option<Phrase>, facts: Vec<Fact>, }
    Solution { culprit: PersonId, reaction: Reaction, when_accused: Phrase, story: Prose, conclusions: Vec<Phrase>, innocents: Vec<Phrase>, }

    pub Investigation {
        seed: AtMost<u32, { HIGHEST_SEED as usize }>, size: Size, deadline: Time, inquiry: Inquiry,
        npcs: BTreeMap<PersonId, CharacterId>, proofs: BTreeMap<PersonId, ClueId>, last: Option<Lead>,
        read_by: BTreeSet<UserId>, arrest: Option<Arrest>, truth: Option<Truth>,
    }
    Inquiry { found: Vec<ClueId>, closed: bool, }
    Truth { culprit: PersonId, story: Prose, chain: Vec<Link>, innocents: Vec<Phrase>, }
    Link { conclusion: Phrase, found: Vec<Name>, missed: Vec<Name>, }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ClueSource {
    Search(PlaceId),
    Talk(PersonId),
    Tell(PersonId),
    Confession(PersonId),
}

/// A trait is a pair of ids: a thread of the mystery, and one of that thread's possible answers.
type Trait = (u64, u64);

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(untagged)]
enum Fact {
    Has(PersonId, Trait),
    CulpritLacks(Trait),
}

/// Lists are read only up to this length. No generated case had a longer list, and an edited file
/// must not make the upgrade take unbounded time or memory.
const MOST_READ: usize = 1000;
const MOST_WAYS_TO_CLEAR: usize = 4;

pub fn upgrade(
    old: Case,
    mystery: Option<Mystery>,
    investigation: Option<Investigation>,
    name_of: impl Fn(CharacterId) -> Option<Name>,
) -> rules::case::Case {
    let Case {
        id,
        title,
        crime,
        cold,
        opened,
        crew,
        clues,
        suspects,
        notes,
        ending,
    } = old;
    let script = Script {
        title,
        crime,
        cold,
        ..Script::default()
    };
    let mut case = rules::case::Case {
        id,
        opened,
        crew,
        script,
        notes: notes.into(),
        ending,
        ..rules::case::Case::default()
    };
    if let Some(investigation) = investigation {
        add_generated(&mut case, mystery, investigation);
    }
    let generated = Vec::from_iter(case.progress.sheets.clone());
    let person = |case: &mut rules::case::Case, who: &Runner| {
        let (name, sheet) = match who {
            Runner::Character(who) => (
                name_of(*who).unwrap_or_else(|| Name::clipped("someone")),
                Some(*who),
            ),
            Runner::Ordinary(name) => (name.clone(), None),
        };
        case.progress
            .sheets
            .iter()
            .find(|it| Some(*it.1) == sheet)
            .map(|it| *it.0)
            .unwrap_or_else(|| {
                let id = case.script.people.add(rules::case::Person {
                    name,
                    ..Default::default()
                });
                case.progress.sheets.extend(sheet.map(|sheet| (id, sheet)));
                case.progress.borrowed.extend(sheet.map(|_| id));
                id
            })
    };
    for suspect in suspects.iter().take(MOST_READ) {
        let who = person(&mut case, suspect);
        case.script
            .people
            .entry(who)
            .and_modify(|it| (it.known, it.suspect) = (true, true));
    }
    let is_off = |(who, sheet): &(PersonId, CharacterId)| {
        !suspects.contains(&Runner::Character(*sheet))
            && case.script.people.get(who).is_some_and(|it| it.suspect)
    };
    case.progress.crossed_off = generated
        .into_iter()
        .filter(is_off)
        .map(|(who, _)| who)
        .collect();
    for OwnClue {
        name,
        detail,
        exposes,
        hidden,
        proved,
    } in clues.into_iter().take(MOST_READ)
    {
        let clue = case.script.clues.add(rules::case::Clue {
            name,
            text: detail,
            own: true,
            ..Default::default()
        });
        case.progress.found.extend((!hidden).then_some(clue));
        if let Some(who) = exposes.map(|liar| person(&mut case, &Runner::Character(liar))) {
            case.script
                .people
                .entry(who)
                .and_modify(|it| it.broken_by.push(vec![clue]));
            if proved {
                case.progress.broken.entry(who).or_default().push(clue);
                case.progress.add_lead(&case.script, Lead::Question(who));
            }
        }
    }
    case
}

fn paragraphs<'a>(parts: impl IntoIterator<Item = &'a str>) -> Option<Prose> {
    Some(Prose::clipped(&joined(parts, "\n")))
}

fn add_generated(
    case: &mut rules::case::Case,
    mystery: Option<Mystery>,
    investigation: Investigation,
) {
    let Investigation {
        seed,
        size,
        deadline,
        inquiry,
        npcs,
        proofs,
        last,
        read_by,
        arrest,
        truth,
    } = investigation;
    // These fields are dropped. The seed was for a generator that no longer exists, and losing
    // `last` only costs the detectives another quarter of an hour of travel.
    _ = (seed, last, inquiry.closed);
    case.origin = Origin::Generated {
        size,
        seed: None,
        prize: None,
    };
    case.read_by = read_by;
    case.script.days = deadline.since(case.opened);
    if let Some(Truth {
        story,
        chain,
        innocents,
        culprit: _culprit,
    }) = truth
    {
        let link = |Link {
                        conclusion,
                        found,
                        missed,
                    }: &Link| match found.as_slice() {
            [] => format!(
                "{} (Never found: {}.)",
                conclusion.as_str(),
                series(missed.iter().map(Name::as_str), "or")
            ),
            _ => format!(
                "{} (Shown by {}.)",
                conclusion.as_str(),
                series(found.iter().map(Name::as_str), "and")
            ),
        };
        let chain = joined(chain.iter().map(link), "\n");
        case.script.solution = paragraphs(
            [story.as_str(), &chain]
                .into_iter()
                .chain(innocents.iter().map(Phrase::as_str)),
        );
        case.told = true;
    }
    let Some(mystery) = mystery else { return };
    let statements = mystery.write(&mut case.script);
    let script = &case.script;
    let progress = &mut case.progress;
    progress.learn(script, &inquiry.found);
    for &found in inquiry.found.iter().take(MOST_READ) {
        progress
            .visited
            .extend(statements.get(&found).map(|&who| Lead::Question(who)));
        match script.clues.get(&found).and_then(|it| it.source) {
            Some(ClueOrigin::ConfessedBy(who)) => drop(
                progress
                    .broken
                    .insert(who, Vec::from_iter(proofs.get(&who).copied())),
            ),
            Some(ClueOrigin::At(place)) => drop(progress.visited.insert(Lead::Search(place))),
            Some(ClueOrigin::From(who)) => drop(progress.visited.insert(Lead::Question(who))),
            None => {}
        }
    }
    progress
        .visited
        .clone()
        .iter()
        .for_each(|&lead| _ = progress.add_lead(script, lead));
    progress.sheets = npcs;
    let proof = |arrest: &Arrest| {
        if arrest.proved {
            Proof::InTheFile
        } else {
            Proof::Lacking
        }
    };
    case.accusation = arrest.as_ref().map(|it| Accusation {
        who: mystery.solution.culprit,
        proof: proof(it),
    });
    case.arrest = arrest;
}

impl Mystery {
    fn all_clues(&self) -> impl Iterator<Item = (ClueId, &Clue)> {
        (0..).map(ClueId).zip(&self.clues).take(MOST_READ)
    }

    /// Copies the mystery into a script. Ids are kept, because a pending roll may refer to one.
    /// Returns the old clues that became a person's statement, each with that person.
    fn write(&self, script: &mut Script) -> BTreeMap<ClueId, PersonId> {
        // These fields are dropped, because the case's other records give the same information.
        _ = (self.kind, self.cold, &self.title, self.time_allowed);
        let solution = &self.solution;
        let difficulty = Some(Difficulty::nearest(
            if self.size == Size::Short { 3 } else { 4 },
            1,
        ));
        let rest = solution
            .conclusions
            .iter()
            .chain(&solution.innocents)
            .map(Phrase::as_str);
        script.briefing = Some(self.opening.clone());
        script.culprit = Some(solution.culprit);
        script.solution = paragraphs([solution.story.as_str()].into_iter().chain(rest));
        for Place {
            name,
            address,
            skill,
        } in self.places.iter().take(MOST_READ)
        {
            script.places.add(rules::case::Place {
                name: name.clone(),
                address: Some(address.clone()),
                skill: Some(*skill),
                difficulty,
                ..Default::default()
            });
        }
        let mut statements = BTreeMap::new();
        for (who, it) in (0..).map(PersonId).zip(&self.people).take(MOST_READ) {
            let told = it
                .lie
                .as_ref()
                .and_then(|lie| self.all_clues().find(|(id, _)| *id == lie.told));
            statements.extend(told.map(|(id, _)| (id, who)));
            let proofs = self
                .all_clues()
                .filter(|(_, clue)| clue.source == Some(ClueSource::Confession(who)))
                .flat_map(|(_, clue)| &clue.after);
            let rattled = it
                .lie
                .iter()
                .flat_map(|lie| &lie.rattled)
                .flat_map(|(clues, _)| clues);
            script.people.add(rules::case::Person {
                name: it.name.clone(),
                known: it.lie.is_some(),
                suspect: it.lie.is_some(),
                occupation: Some(it.occupation.clone()),
                age: Some(Name::clipped(&it.age.to_string())),
                address: Some(it.address.clone()),
                skills: it.numbers.skills.clone(),
                police: Some(if it.numbers.likes_police {
                    PoliceAttitude::Likes
                } else {
                    PoliceAttitude::Dislikes
                }),
                difficulty,
                soft_spot: Some(it.numbers.soft_spot),
                look: Some(Prose::clipped(&joined(
                    [&it.look].into_iter().chain(&it.file).map(Phrase::as_str),
                    " ",
                ))),
                secret: Some(Notes::clipped(&format!(
                    "Tell: {}.",
                    it.numbers.tell.as_str()
                ))),
                says: told.map(|(_, clue)| clue.text.clone()),
                broken_by: Vec::from_iter(proofs.chain(rattled).map(|&clue| vec![clue])).into(),
                shrug: it.lie.as_ref().map(|lie| lie.shrug.clone()),
                when_accused: (who == solution.culprit).then_some(solution.reaction),
                reacts: (who == solution.culprit).then(|| solution.when_accused.clone()),
                ..Default::default()
            });
        }
        self.write_clues(script, &statements);
        self.write_proof(script, &statements);
        statements
    }

    fn write_clues(&self, script: &mut Script, statements: &BTreeMap<ClueId, PersonId>) {
        for (id, it) in self
            .all_clues()
            .filter(|(id, _)| !statements.contains_key(id))
        {
            let (source, needs) = match it.source {
                Some(ClueSource::Search(place)) => (ClueOrigin::At(place), RequiredRoll::Nothing),
                Some(ClueSource::Talk(who)) => (ClueOrigin::From(who), RequiredRoll::Nothing),
                Some(ClueSource::Tell(who)) => (ClueOrigin::From(who), RequiredRoll::Success),
                Some(ClueSource::Confession(who)) => {
                    (ClueOrigin::ConfessedBy(who), RequiredRoll::Nothing)
                }
                None => continue,
            };
            let after = if matches!(source, ClueOrigin::ConfessedBy(_)) {
                Vec::new()
            } else {
                Vec::from_iter(it.after.iter().map(|&it| rules::case::AllOf(vec![it])))
            };
            script.clues.insert(
                id,
                rules::case::Clue {
                    name: it.name.clone(),
                    text: Some(it.text.clone()),
                    source: Some(source),
                    needs,
                    after: after.into(),
                    ..Default::default()
                },
            );
        }
        // In the old format, hearing a statement could open leads. A statement is not a clue in a
        // script, so a "tip" clue with the same id opens those leads instead.
        for (&id, &who) in statements {
            let opened = self.all_clues().filter(|(at, _)| {
                script
                    .clues
                    .get(at)
                    .is_some_and(|it| it.after.iter().any(|set| set.0 == [id]))
            });
            let tips = Vec::from_iter(opened.map(|(_, it)| it.tip.as_ref()));
            if let Some(person) = script.people.get(&who).filter(|_| !tips.is_empty()) {
                let name = Name::clipped(&format!("a tip on {}", person.name.as_str()));
                let text = paragraphs(tips.into_iter().flatten().map(Phrase::as_str));
                script.clues.insert(
                    id,
                    rules::case::Clue {
                        name,
                        text,
                        source: Some(ClueOrigin::From(who)),
                        ..Default::default()
                    },
                );
            }
        }
        for (id, it) in self.all_clues() {
            let Some((lead, after)) = script.clues.get(&id).and_then(|clue| {
                Some((
                    clue.lead()?,
                    Vec::from_iter(clue.after.iter().flat_map(|set| set.0.clone())),
                ))
            }) else {
                continue;
            };
            match lead {
                _ if !after.is_empty() => {}
                Lead::Search(place) => {
                    _ = script.places.entry(place).and_modify(|it| it.known = true)
                }
                Lead::Question(who) => {
                    _ = script.people.entry(who).and_modify(|it| it.known = true)
                }
            }
            for gate in after.into_iter().take(MOST_READ) {
                let Some(gate) = script
                    .clues
                    .get_mut(&gate)
                    .filter(|gate| !gate.leads_to.contains(&lead))
                else {
                    continue;
                };
                gate.leads_to.push(lead);
                if matches!(gate.source, Some(ClueOrigin::ConfessedBy(_))) {
                    gate.text = paragraphs(
                        gate.text
                            .iter()
                            .map(Prose::as_str)
                            .chain(it.tip.iter().map(Phrase::as_str)),
                    );
                }
            }
        }
    }

    /// Fills in `proved_by`. In the old format, an innocent suspect was cleared by having a trait
    /// that the culprit lacks, and a proof had to clear every innocent suspect.
    fn write_proof(&self, script: &mut Script, statements: &BTreeMap<ClueId, PersonId>) {
        let routes = |fact: Fact| {
            let clues = Vec::from_iter(
                self.all_clues()
                    .filter(|(_, clue)| clue.facts.contains(&fact))
                    .map(|(id, _)| id),
            );
            // A fact needs no clue if it was given at the start or is in a suspect's statement.
            (!self.given.contains(&fact) && clues.iter().all(|it| !statements.contains_key(it)))
                .then_some(clues)
        };
        let facts = Vec::from_iter(
            self.all_clues()
                .flat_map(|(_, clue)| &clue.facts)
                .chain(&self.given)
                .take(MOST_READ),
        );
        for &innocent in statements
            .values()
            .filter(|&&who| who != self.solution.culprit)
            .take(rules::case::night::MOST_SUSPECTS)
        {
            let clears = |fact: &&Fact| match **fact {
                Fact::Has(who, it)
                    if who == innocent && facts.contains(&&Fact::CulpritLacks(it)) =>
                {
                    Some(it)
                }
                _ => None,
            };
            let mut needed = vec![Vec::new()];
            for it in BTreeSet::from_iter(facts.iter().filter_map(clears))
                .into_iter()
                .take(MOST_WAYS_TO_CLEAR)
            {
                let halves = Vec::from_iter(
                    [Fact::Has(innocent, it), Fact::CulpritLacks(it)]
                        .into_iter()
                        .filter_map(routes),
                );
                needed = needed
                    .iter()
                    .flat_map(|so_far| {
                        halves
                            .iter()
                            .map(move |half| [so_far.as_slice(), half].concat())
                    })
                    .collect();
            }
            script.proved_by.extend(
                needed
                    .into_iter()
                    .filter(|routes| !routes.is_empty())
                    .map(|clues| ProofStep { name: None, clues }),
            );
        }
        script
            .proved_by
            .sort_by(|one, other| one.clues.cmp(&other.clues));
        script.proved_by.dedup();
    }
}
