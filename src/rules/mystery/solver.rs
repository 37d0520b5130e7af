//! A perfect detective, who is given the clues and never the solution.

use super::case::{ClueId, Fact, Mystery, PersonId, Source};

/// A set of clues. The fairness check tries thousands of these for a case.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Clues(u128);

impl Clues {
    pub const MOST: usize = u128::BITS as usize;

    pub fn of(ids: impl IntoIterator<Item = ClueId>) -> Self {
        Self(ids.into_iter().filter(|id| id.0 < Self::MOST).fold(0, |set, id| set | 1 << id.0))
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// One way to clear a suspect: they have a trait, and the culprit has not.
struct Clearing {
    suspect: PersonId,
    /// Nothing, where the suspect's file says so.
    has: Option<Clues>,
    culprit_lacks: Clues,
}

/// A clue that is sure to be found, given one clue from each list that is not empty.
struct Step {
    clue: Clues,
    needs: [Clues; 2],
}

pub struct Solver {
    suspects: Vec<PersonId>,
    steps: Vec<Step>,
    clearings: Vec<Clearing>,
}

impl Solver {
    pub fn new(mystery: &Mystery) -> Self {
        let steps = mystery.all_clues().filter_map(|(id, clue)| {
            let statement = match clue.source {
                Source::Tell(_) => return None,
                Source::Confession(liar) => Some(mystery.lie(liar)?.told),
                Source::Search(_) | Source::Talk(_) => None,
            };
            Some(Step { clue: Clues::of([id]), needs: [Clues::of(clue.after.clone()), Clues::of(statement)] })
        });
        let clearings = facts(mystery).into_iter().filter_map(|fact| {
            let Fact::Has(suspect, it) = fact else { return None };
            let has = (!mystery.given.contains(&fact)).then(|| routes(mystery, fact));
            Some(Clearing { suspect, has, culprit_lacks: routes(mystery, Fact::CulpritLacks(it)) })
        });
        Self {
            suspects: mystery.suspects().map(|(id, _)| id).collect(),
            steps: steps.collect(),
            clearings: clearings.collect(),
        }
    }

    /// All that players who miss every roll can find, if the `lost` clues never turn up.
    pub fn findable(&self, lost: Clues) -> Clues {
        let mut found = Clues::default();
        loop {
            let before = found;
            for Step { clue, needs: [first, second] } in &self.steps {
                let met = |need: &Clues| need.0 == 0 || need.meets(found);
                if !clue.meets(lost) && met(first) && met(second) {
                    found.0 |= clue.0;
                }
            }
            if found == before {
                return found;
            }
        }
    }

    /// The suspects whom these clues do not clear.
    pub fn left(&self, known: Clues) -> Vec<PersonId> {
        let mut left = self.suspects.clone();
        for way in &self.clearings {
            if way.culprit_lacks.meets(known) && way.has.is_none_or(|has| has.meets(known)) {
                left.retain(|&suspect| suspect != way.suspect);
            }
        }
        left
    }
}

/// Every fact in the case, once.
pub fn facts(mystery: &Mystery) -> Vec<Fact> {
    let stated = mystery.clues.iter().flat_map(|clue| &clue.facts);
    let mut facts: Vec<Fact> = stated.chain(&mystery.given).copied().collect();
    facts.sort();
    facts.dedup();
    facts
}

/// The clues that state a fact.
pub fn routes(mystery: &Mystery, fact: Fact) -> Clues {
    Clues::of(mystery.all_clues().filter(|(_, clue)| clue.facts.contains(&fact)).map(|(id, _)| id))
}
