//! The conditions that every case must meet.

use super::{
    case::{Mystery, Source},
    solver::{self, Clues, Solver},
};

const FEWEST_SUSPECTS: usize = 4;
const ROUTES: u32 = 3;

/// None of these says anything about the solution, so they are safe to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfair {
    #[error("it has fewer than {FEWEST_SUSPECTS} suspects")]
    TooFewSuspects,
    #[error("it has more than {} clues", Clues::MOST)]
    TooManyClues,
    #[error("a clue cannot be found")]
    OutOfReach,
    #[error("a suspect has no lie to break")]
    NoLie,
    #[error("the clues do not point at the culprit alone")]
    Unsolvable,
    #[error("one clue gives it away")]
    OneClueIsEnough,
    #[error("a conclusion has fewer than {ROUTES} routes to it")]
    TooFewRoutes,
    #[error("losing two clues can make it unsolvable")]
    Fragile,
}

pub fn fairness(mystery: &Mystery) -> Result<(), Unfair> {
    let require = |holds: bool, otherwise: Unfair| if holds { Ok(()) } else { Err(otherwise) };
    require(mystery.suspects().count() >= FEWEST_SUSPECTS, Unfair::TooFewSuspects)?;
    require(mystery.clues.len() <= Clues::MOST, Unfair::TooManyClues)?;

    let solver = Solver::new(mystery);
    let core = || mystery.all_clues().filter(|(_, clue)| !matches!(clue.source, Source::Tell(_)));
    let has_a_source = |source| match source {
        Source::Search(place) => place.0 < mystery.places.len(),
        Source::Talk(who) | Source::Tell(who) | Source::Confession(who) => who.0 < mystery.people.len(),
    };
    let everything = solver.findable(Clues::default());
    require(everything == Clues::of(core().map(|(id, _)| id)), Unfair::OutOfReach)?;
    require(core().all(|(_, clue)| has_a_source(clue.source)), Unfair::OutOfReach)?;

    let confesses =
        |who| core().any(|(_, clue)| clue.source == Source::Confession(who) && !clue.after.is_empty());
    require(mystery.suspects().all(|(who, _)| confesses(who)), Unfair::NoLie)?;

    let solves = |known| solver.left(known) == [mystery.solution.culprit];
    require(solves(everything), Unfair::Unsolvable)?;
    require(mystery.all_clues().all(|(id, _)| !solves(Clues::of([id]))), Unfair::OneClueIsEnough)?;

    // Asked of every fact, which is more than every fact that the proof needs.
    let mut to_find = solver::facts(mystery).into_iter().filter(|fact| !mystery.given.contains(fact));
    require(to_find.all(|fact| solver::routes(mystery, fact).len() >= ROUTES), Unfair::TooFewRoutes)?;

    let mut pairs = core().flat_map(|(one, _)| {
        core().take_while(move |(other, _)| *other < one).map(move |(other, _)| Clues::of([one, other]))
    });
    require(pairs.all(|lost| solves(solver.findable(lost))), Unfair::Fragile)
}
