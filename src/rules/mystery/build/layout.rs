//! Where each clue lies, and what leads to it.
//!
//! A statement leads to somebody's haunt, the proof found there breaks their lie, and a broken lie leads to a key.

use std::collections::BTreeMap;

use super::{
    cast::Cast,
    thread::{Item, Remark, Thread},
};
use crate::{
    rules::{
        detective::skill::Skill,
        mystery::{
            ClueId, Location, Person, PersonId, PlaceId,
            case::{Clue, Fact, Lie, Source},
            chance::{Chance, Deck},
            prose::{Premise, Spot, Words},
            slots::Slots,
        },
    },
    text::{Line, Name, Prose, joined},
};

pub struct Layout<'a> {
    pub places: Vec<Location>,
    pub people: Vec<Person>,
    pub clues: Vec<Clue>,
    words: &'a Words,
    spots: BTreeMap<Spot, Source>,
    witness_jobs: Deck<'a, String>,
    /// The threads' clues that have been placed.
    items: Vec<(ClueId, &'a Item)>,
}

impl<'a> Layout<'a> {
    pub fn new(
        words: &'a Words,
        premise: &Premise,
        cast: &mut Cast,
        threads: &'a [Thread],
        chance: &mut Chance,
    ) -> Option<Self> {
        let mut layout = Self {
            places: Vec::new(),
            people: cast.suspects.iter().map(|suspect| suspect.person.clone()).collect(),
            clues: Vec::new(),
            words,
            spots: BTreeMap::new(),
            witness_jobs: chance.deck(&words.cast.jobs.witnesses),
            items: Vec::new(),
        };
        let (scene, _) = layout.source(Spot::Scene, cast, chance)?;
        let looks = threads.iter().filter_map(|thread| thread.look.clone());
        let look = joined([cast.slots.fill(&premise.look)].into_iter().chain(looks), "\n");
        layout.add(clue(&words.lines.names.scene_clue, &look, scene));
        for paper in threads.iter().flat_map(|thread| &thread.papers) {
            let (source, _) = layout.source(paper.at, cast, chance)?;
            layout.place(paper, source, None);
        }
        let confessions = layout.lies(cast, threads, chance)?;
        layout.keys(cast, threads, &confessions, chance)?;
        layout.files(threads);
        Some(layout)
    }

    /// Gives each suspect a statement, a tell, a haunt with the proof in it, and a confession, which it returns.
    fn lies(
        &mut self,
        cast: &mut Cast,
        threads: &[Thread],
        chance: &mut Chance,
    ) -> Option<Vec<(PersonId, ClueId)>> {
        let lines = &self.words.lines;
        let mut openers = chance.shuffled((0..self.clues.len()).map(ClueId)).into_iter().cycle();
        let [mut prompts, mut asides, mut tells, mut breaks, mut shrugs, mut rumors] =
            [&lines.prompts, &lines.asides, &lines.tell, &lines.breaks, &lines.shrugs, &lines.rumors]
                .map(|choice| chance.deck(choice));

        // Each suspect points at the next in a ring.
        let ring = chance.shuffled((0..cast.suspects.len()).map(PersonId));
        let mut statements = Vec::new();
        for (&who, next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let suspect = cast.suspects.get(who.0)?;
            let slots = suspect.slots.clone().with("other", cast.suspects.get(next.0)?.surname);
            let (remarks, facts) = own(threads.iter().flat_map(|thread| &thread.remarks), who);
            let motive = format!("{} “{}”", suspect.role.motive, suspect.role.says);
            let lie = format!("{} “{}”", prompts.next()?, suspect.secret.lie);
            let text = [motive].into_iter().chain(remarks).chain([asides.next()?.clone(), lie]);
            let name = slots.fill(&lines.names.statement);
            let told =
                self.add(Clue { facts, ..clue(&name, &slots.fill(&joined(text, "\n")), Source::Talk(who)) });
            let shrug = Line::clipped(&slots.fill(shrugs.next()?));
            self.people.get_mut(who.0)?.lie = Some(Lie { told, shrug, rattled: None });
            statements.push(told);
        }

        let mut confessions = Vec::new();
        for (&pointer, &who) in statements.iter().zip(ring.iter().cycle().skip(1)) {
            let address = cast.address(chance)?;
            let suspect = cast.suspects.get(who.0)?;
            let (slots, secret) = (&suspect.slots, suspect.secret);
            let tell =
                self.add(clue(&slots.fill(&lines.names.tell), &slots.fill(tells.next()?), Source::Tell(who)));
            let sightings = self.items.iter().filter(|(_, item)| item.breaks.contains(&who));
            let sightings: Vec<ClueId> = sightings.map(|&(id, _)| id).collect();

            let haunt =
                self.add_place(&secret.haunt, address, *chance.pick(&[Skill::Observe, Skill::Locate])?);
            let proof = self.add(Clue {
                after: [&[pointer, tell, openers.next()?], sightings.as_slice()].concat(),
                tip: Some(Line::clipped(&slots.fill(rumors.next()?))),
                ..clue(&secret.clue, &slots.fill(&secret.proof), haunt)
            });

            let (admissions, facts) = own(threads.iter().flat_map(|thread| &thread.admissions), who);
            let admits = format!("{} {} “{}”", breaks.next()?, chance.pick(&lines.owning_up)?, secret.admits);
            let text = [admits].into_iter().chain(admissions);
            let (name, text) = (slots.fill(&lines.names.confession), slots.fill(&joined(text, "\n")));
            let after = [proof].into_iter().chain(sightings).collect();
            confessions
                .push((who, self.add(Clue { after, facts, ..clue(&name, &text, Source::Confession(who)) })));
        }
        Some(chance.shuffled(confessions))
    }

    /// A thread's keys go behind different lies, so that no two losses can take them all.
    fn keys(
        &mut self,
        cast: &mut Cast,
        threads: &'a [Thread],
        confessions: &[(PersonId, ClueId)],
        chance: &mut Chance,
    ) -> Option<()> {
        let mut tips: BTreeMap<Spot, _> =
            self.words.lines.tips.iter().map(|(&at, it)| (at, chance.deck(it))).collect();
        for (index, thread) in threads.iter().enumerate() {
            let gates = confessions.iter().cycle().skip(2 * index);
            for (key, &(who, confession)) in chance.shuffled(&thread.keys).into_iter().zip(gates) {
                let (source, witness) = self.source(key.at, cast, chance)?;
                let tip = cast
                    .suspects
                    .get(who.0)?
                    .slots
                    .clone()
                    .and(&witness)
                    .fill(tips.get_mut(&key.at)?.next()?);
                self.place(key, source, Some((confession, Line::clipped(&tip))));
            }
        }
        Some(())
    }

    fn files(&mut self, threads: &[Thread]) {
        for (who, person) in (0..).map(PersonId).zip(&mut self.people) {
            let theirs = |entry: &&(PersonId, String)| entry.0 == who;
            let file = threads.iter().flat_map(|thread| &thread.files).filter(theirs);
            person.file = Line::new(&joined(file.map(|(_, line)| line), " ")).ok();
            let rattled = threads.iter().flat_map(|thread| &thread.rattled).find(theirs);
            if let (Some(lie), Some((_, line))) = (&mut person.lie, rattled) {
                let by = self.items.iter().filter(|(_, item)| item.rattles.contains(&who));
                lie.rattled = Some((by.map(|&(id, _)| id).collect(), Line::clipped(line)));
            }
        }
    }

    /// Makes the place or person the first time that it is needed. The slots are those of a new person.
    fn source(&mut self, spot: Spot, cast: &mut Cast, chance: &mut Chance) -> Option<(Source, Slots)> {
        if let Some(&source) = self.spots.get(&spot).filter(|_| spot != Spot::Witness) {
            return Some((source, Slots::default()));
        }
        let names = &self.words.lines.names;
        let (name, skill) = match spot {
            Spot::Scene => ("{scene}", Skill::Inspect),
            Spot::Home => (names.home.as_str(), Skill::Locate),
            Spot::Station => (names.station.as_str(), Skill::Intuition),
            Spot::Lab => (names.lab.as_str(), Skill::Inspect),
            Spot::Newspaper => (names.newspaper.as_str(), Skill::Intuition),
            Spot::Neighbor | Spot::Witness => {
                let neighbor = chance.pick(&self.words.cast.jobs.neighbors);
                let job = if spot == Spot::Witness { self.witness_jobs.next() } else { neighbor };
                let (person, slots) = cast.bystander(job?, chance)?;
                let source = Source::Talk(PersonId(self.people.len()));
                self.people.push(person);
                self.spots.insert(spot, source);
                return Some((source, slots));
            }
        };
        let police = matches!(spot, Spot::Station | Spot::Lab);
        let address = if police { Name::clipped(&names.headquarters) } else { cast.address(chance)? };
        let source = self.add_place(&cast.slots.fill(name), address, skill);
        self.spots.insert(spot, source);
        Some((source, Slots::default()))
    }

    fn add_place(&mut self, name: &str, address: Name, skill: Skill) -> Source {
        self.places.push(Location { name: Name::clipped(name), address, skill });
        Source::Search(PlaceId(self.places.len() - 1))
    }

    fn place(&mut self, item: &'a Item, source: Source, gate: Option<(ClueId, Line)>) {
        let (after, tip) = gate.unzip();
        let (after, facts) = (after.into_iter().collect(), item.facts.clone());
        let id = self.add(Clue { after, tip, facts, ..clue(&item.name, &item.text, source) });
        self.items.push((id, item));
    }

    fn add(&mut self, clue: Clue) -> ClueId {
        self.clues.push(clue);
        ClueId(self.clues.len() - 1)
    }
}

fn clue(name: &str, text: &str, source: Source) -> Clue {
    let (name, text) = (Name::clipped(name), Prose::clipped(text));
    Clue { name, text, source, after: Vec::new(), tip: None, facts: Vec::new() }
}

fn own<'a>(remarks: impl Iterator<Item = &'a Remark>, who: PersonId) -> (Vec<String>, Vec<Fact>) {
    remarks.filter(|remark| remark.who == who).map(|remark| (remark.text.clone(), remark.fact)).unzip()
}
