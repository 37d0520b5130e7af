//! The solution, told.

use serde::{Deserialize, Serialize};

use super::{
    Inquiry,
    case::{Clue, Fact, Mystery, PersonId, ThreadId},
};
use crate::text::{Line, Name, Prose};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Truth {
    pub culprit: PersonId,
    /// Who, why and how.
    pub story: Prose,
    pub chain: Vec<Link>,
    /// Where each of the others was, and what they were hiding.
    pub innocents: Vec<Line>,
}

/// One step of the proof, and the clues that show it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub conclusion: Line,
    pub found: Vec<Name>,
    pub missed: Vec<Name>,
}

impl Inquiry {
    /// Whether the case is open or not, so ask `Secret::Solution` first.
    pub fn spoil(&self, mystery: &Mystery) -> Truth {
        let solution = &mystery.solution;
        let link = |(thread, conclusion): (ThreadId, &Line)| {
            let key = |fact: &Fact| matches!(fact, Fact::CulpritLacks(_)) && fact.thread() == thread;
            let shows = |clue: &Clue| clue.facts.iter().any(key);
            let names = |found: bool| {
                let clues = mystery.all_clues().filter(|&(id, clue)| shows(clue) && self.has(id) == found);
                clues.map(|(_, clue)| clue.name.clone()).collect()
            };
            Link { conclusion: conclusion.clone(), found: names(true), missed: names(false) }
        };
        Truth {
            culprit: solution.culprit,
            story: solution.story.clone(),
            chain: (0..).map(ThreadId).zip(&solution.conclusions).map(link).collect(),
            innocents: solution.innocents.clone(),
        }
    }
}
