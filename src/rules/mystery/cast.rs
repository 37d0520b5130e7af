//! This module invents the people of a generated case. Nothing about them depends on who is guilty.

use std::collections::BTreeSet;

use super::{
    city::{Deck, Regular},
    prose::{Casting, Sex},
    rng::SeededRng,
};
use crate::{
    rules::{
        case::{Person, Reaction},
        detective::{PoliceAttitude, skill::Skill},
        slots::Slots,
    },
    text::{
        Name, Notes, Phrase, Prose,
        names::{fold, surname},
        vocabulary::Vocabulary,
    },
};

const PASTIMES: [Skill; 6] = [
    Skill::Drive,
    Skill::Gamble,
    Skill::Health,
    Skill::Hide,
    Skill::Intimidate,
    Skill::Observe,
];

/// This makes up people, with names that nobody else in the campaign has.
pub struct PersonMaker<'a> {
    casting: &'a Casting,
    firsts: [Vec<&'a str>; 2],
    surnames: Vec<&'a str>,
    taken: BTreeSet<String>,
}

impl<'a> PersonMaker<'a> {
    pub fn new(casting: &'a Casting, taken: &[&str], mut rng: SeededRng) -> Self {
        let taken: BTreeSet<String> = taken.iter().map(|name| fold(name)).collect();
        let words: BTreeSet<&str> = taken.iter().flat_map(|name| name.split(' ')).collect();
        // Names already in use go last, so that one word identifies a person for as long as
        // possible.
        let mut pool = |names: &'a [String]| {
            let mut pool = rng.shuffled(names.iter().map(String::as_str));
            pool.sort_by_cached_key(|name| words.contains(name.to_lowercase().as_str()));
            pool
        };
        Self {
            casting,
            firsts: [pool(&casting.men), pool(&casting.women)],
            surnames: pool(&casting.surnames),
            taken,
        }
    }

    /// Stops any later surname from having this one's initial, so that initials tell people apart.
    pub fn reserve(&mut self, full: &str) {
        self.surnames
            .retain(|other| other.chars().next() != surname(full).chars().next());
    }

    pub fn name(&mut self, sex: Sex) -> Option<String> {
        let last = *self.surnames.first()?;
        let firsts = &mut self.firsts[sex as usize];
        let is_free = |full: &String| !self.taken.contains(&fold(full));
        let at = firsts
            .iter()
            .position(|first| !rhymes(first, last) && is_free(&format!("{first} {last}")))
            .unwrap_or(0);
        let first = (at < firsts.len()).then(|| firsts.remove(at))?;
        let full = [format!("{first} {last}")]
            .into_iter()
            .chain((2..).map(|count| format!("{first} {last} {count}")))
            .find(is_free)?;
        self.reserve(&full);
        Some(full)
    }

    pub fn address(&self, rng: &mut SeededRng) -> Option<Phrase> {
        Some(Phrase::clipped(&format!(
            "{} {}",
            10 + rng.below(890),
            rng.pick(&self.casting.streets)?
        )))
    }

    /// Makes a new person, or rebuilds `regular` from an earlier case. Also returns the slots that
    /// put the person's name and pronouns into text.
    pub fn person(
        &mut self,
        (job, sex, age): (&str, Option<Sex>, u8),
        regular: Option<&Regular>,
        deck: &mut Deck,
        rng: &mut SeededRng,
    ) -> Option<(Person, Slots)> {
        let any = if rng.coin() { Sex::Man } else { Sex::Woman };
        let sex = regular.map(|it| it.sex).or(sex).unwrap_or(any);
        let full =
            regular.map_or_else(|| self.name(sex), |it| Some(it.name.as_str().to_owned()))?;
        let [he, him, his] = if sex == Sex::Man {
            ["he", "him", "his"]
        } else {
            ["she", "her", "her"]
        };
        let initials = String::from_iter(
            full.split(' ')
                .take(2)
                .filter_map(|name| name.chars().next())
                .flat_map(|c| [c, '.']),
        );
        let slots = Slots::default()
            .with("name", surname(&full))
            .with("full", &full)
            .with("initials", initials)
            .with("he", he)
            .with("him", him)
            .with("his", his);
        let (&soft_spot, manners) = self
            .casting
            .manners
            .iter()
            .nth(rng.below(self.casting.manners.len()))?;
        let reaction = *rng.pick(Reaction::ALL)?;
        let needed = match reaction {
            Reaction::GivesUp => Skill::Charm,
            Reaction::Runs => Skill::Flee,
            Reaction::Fights => Skill::Strike,
            Reaction::TakesHostage => Skill::CoverAndShoot,
        };
        let mut person = Person {
            name: Name::clipped(&full),
            occupation: regular.map_or(Some(Phrase::clipped(job)), |it| {
                it.occupation.as_ref().map(former_job)
            }),
            age: regular.map_or(
                Some(Name::clipped(
                    &(usize::from(age.saturating_sub(3)) + rng.below(7)).to_string(),
                )),
                |it| it.age.clone(),
            ),
            gender: Some(Name::clipped(sex.word())),
            address: self.address(rng),
            police: Some(if rng.coin() {
                PoliceAttitude::Likes
            } else {
                PoliceAttitude::Dislikes
            }),
            soft_spot: Some(soft_spot),
            look: Some(Prose::clipped(&format!(
                "{}; {}.",
                deck.draw("look", &self.casting.looks, rng)?,
                deck.draw(soft_spot.name(), manners, rng)?
            ))),
            secret: Some(Notes::clipped(&slots.fill(&format!(
                "When {{he}} lies {{he}} {}.",
                rng.pick(&self.casting.tells)?
            )))),
            when_accused: Some(reaction),
            ..Person::default()
        };
        person.skills.extend([
            (*rng.pick(&PASTIMES)?, 2 + rng.below(2) as u32),
            (Skill::Lie, 2),
            (needed, 2),
        ]);
        Some((person, slots))
    }
}

fn rhymes(first: &str, last: &str) -> bool {
    first.chars().rev().take(3).eq(last.chars().rev().take(3))
}

/// A job such as `the shop steward` belonged to an earlier case, while `a barber` holds anywhere.
fn former_job(job: &Phrase) -> Phrase {
    let holds = ["a ", "an ", "formerly "]
        .iter()
        .any(|it| job.as_str().starts_with(it))
        && !job.as_str().contains("'s ");
    if holds {
        job.clone()
    } else {
        Phrase::clipped(&format!(
            "formerly {}",
            job.as_str().trim_start_matches("formerly ")
        ))
    }
}
