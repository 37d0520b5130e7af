//! Making a case: the truth first, then the threads that lead to it, then where each clue lies.

mod cast;
mod ending;
mod layout;
mod names;
mod plot;
mod thread;
mod twists;

use self::{cast::Cast, layout::Layout};
use super::{
    Approach, Crime, Effort, Mystery, Size, Unfair,
    case::{Clue, Source},
    chance::Chance,
    effort::{RIGHT_EVIDENCE, WRONG_EVIDENCE},
    fairness,
    prose::{WORDS, Words},
};
use crate::{
    rules::detective::clock::Span,
    text::{Name, Prose, joined},
};

/// Only a mistake in `assets/mystery` can cause one of these, and the tests would show it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unwritten {
    #[error("the prose cannot be read: {0}")]
    Unreadable(toml::de::Error),
    #[error("a list in the prose is too short")]
    TooLittleProse,
    #[error("the case is unfair: {0}")]
    Unfair(#[from] Unfair),
}

/// The same arguments give the same case, and `names_taken` changes nothing but names. Seeds in a row go through
/// all of a kind's premises before one comes again.
pub fn generate(
    kind: Crime,
    size: Size,
    cold: bool,
    seed: u64,
    names_taken: &[&str],
) -> Result<Mystery, Unwritten> {
    let words = WORDS.as_ref().map_err(|error| Unwritten::Unreadable(error.clone()))?;
    let mystery = write(words, kind, size, cold, seed, names_taken).ok_or(Unwritten::TooLittleProse)?;
    fairness(&mystery)?;
    Ok(mystery)
}

/// The first seed from `start` on whose premise has gone unused the longest. `used` is oldest first.
pub fn fresh_seed(kind: Crime, start: u32, used: &[u32]) -> u32 {
    let premises = WORDS.as_ref().ok().and_then(|words| words.premises.get(&kind));
    let count = premises.map_or(1, |it| it.premises.len().max(1)) as u32;
    let last_use = |seed: &u32| used.iter().rposition(|old| old % count == seed % count);
    (start..start.saturating_add(count)).min_by_key(last_use).unwrap_or(start)
}

fn write(
    words: &Words,
    kind: Crime,
    size: Size,
    cold: bool,
    seed: u64,
    names_taken: &[&str],
) -> Option<Mystery> {
    let chance = &mut Chance::new(seed).fork(kind as u64).fork(size as u64);
    let premises = &words.premises.get(&kind)?.premises;
    let premise = premises.get(seed.checked_rem(premises.len() as u64)? as usize)?;

    let mut cast = Cast::new(words, premise, size, names_taken, chance)?;
    let (culprit, threads) = plot::weave(words, &cast, size, chance)?;
    let solution = ending::tell(words, premise, &cast, culprit, &threads, chance)?;
    let Layout { places, people, clues, .. } = Layout::new(words, premise, &mut cast, &threads, chance)?;

    let dust = chance.pick(&words.lines.cold)?;
    let premise_line = cast.slots.fill(&premise.opening);
    let puzzles = threads.iter().filter_map(|thread| thread.opening.as_ref());
    let opening = cold.then_some(dust).into_iter().chain([&premise_line]).chain(puzzles);
    Some(Mystery {
        kind,
        size,
        cold,
        title: Name::clipped(chance.pick(&premise.titles)?),
        opening: Prose::clipped(&joined(opening, "\n")),
        time_allowed: time_allowed(&clues, cold),
        places,
        people,
        clues,
        given: threads.into_iter().flat_map(|thread| thread.given).collect(),
        solution,
    })
}

/// Enough long days to find everything while missing every roll and showing each suspect one wrong clue.
fn time_allowed(clues: &[Clue], cold: bool) -> Span {
    const WORKING_DAY: Span = Span::hours(12);
    let slowest = |clue: &Clue| match clue.source {
        Source::Search(_) => Effort::Miss.searching().in_minutes(),
        Source::Talk(_) => Effort::Miss.questioning(Approach::Observe).in_minutes(),
        Source::Confession(_) => WRONG_EVIDENCE.in_minutes() + RIGHT_EVIDENCE.in_minutes(),
        Source::Tell(_) => 0,
    };
    let days = clues.iter().map(slowest).sum::<u32>().div_ceil(WORKING_DAY.in_minutes());
    // A cold case is worked in spare hours.
    Span::hours(24 * days * if cold { 2 } else { 1 })
}
