//! Writing the solution down.

use super::{cast::Cast, thread::Thread};
use crate::{
    rules::mystery::{
        PersonId,
        case::Solution,
        chance::Chance,
        prose::{Premise, Words},
        slots::Slots,
    },
    text::{Line, Prose, joined, series},
};

pub fn tell(
    words: &Words,
    premise: &Premise,
    cast: &Cast,
    culprit: PersonId,
    threads: &[Thread],
    chance: &mut Chance,
) -> Option<Solution> {
    let ending = &words.lines.ending;
    let guilty = cast.suspects.get(culprit.0)?;
    let slots = &guilty.slots;
    let story =
        [&ending.culprit, &guilty.role.motive, &premise.how, &ending.guilty].map(|line| slots.fill(line));

    // Each step names only those whom the steps before it had left.
    let mut left: Vec<_> = (0..).map(PersonId).zip(&cast.suspects).collect();
    let conclusions = threads.iter().map(|thread| {
        let cleared = left.extract_if(.., |(who, _)| thread.cleared.contains(who));
        let who = Slots::default().with("who", series(cleared.map(|(_, it)| it.surname), "and"));
        Line::clipped(&format!("{} {}", thread.conclusion, who.fill(&ending.cleared)))
    });

    let others = (0..).map(PersonId).zip(&cast.suspects).filter(|&(who, _)| who != culprit);
    let innocents = others.zip(chance.deck(&words.lines.elsewhere)).map(|((who, suspect), elsewhere)| {
        let known = threads.iter().flat_map(|thread| &thread.whereabouts).find(|(other, _)| *other == who);
        let slots = suspect.slots.clone().with("whereabouts", known.map_or(elsewhere, |(_, place)| place));
        Line::clipped(&slots.fill(&ending.innocent))
    });

    Some(Solution {
        culprit,
        reaction: guilty.reaction,
        when_accused: Line::clipped(&slots.one_of(words.lines.reactions.get(&guilty.reaction)?, chance)?),
        story: Prose::clipped(&joined(story, " ")),
        conclusions: conclusions.collect(),
        innocents: innocents.collect(),
    })
}
