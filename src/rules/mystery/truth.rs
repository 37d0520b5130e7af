//! The solution, told.

use super::{
    Inquiry,
    case::{Clue, Fact, Mystery, PersonId, ThreadId},
};
use crate::text::{Line, Name, Prose};

#[derive(Debug, PartialEq)]
pub struct Truth<'a> {
    pub culprit: PersonId,
    /// Who, why and how.
    pub story: &'a Prose,
    pub chain: Vec<Link<'a>>,
    /// Where each of the others was, and what they were hiding.
    pub innocents: &'a [Line],
}

/// One step of the proof, and the clues that show it.
#[derive(Debug, PartialEq)]
pub struct Link<'a> {
    pub conclusion: &'a Line,
    pub found: Vec<&'a Name>,
    pub missed: Vec<&'a Name>,
}

impl Inquiry {
    /// Nothing while the case is open.
    pub fn truth<'a>(&self, mystery: &'a Mystery) -> Option<Truth<'a>> {
        self.is_closed().then(|| self.spoil(mystery))
    }

    /// The truth of a case still open: only for a GM who has confirmed that they want it.
    pub fn spoil<'a>(&self, mystery: &'a Mystery) -> Truth<'a> {
        let solution = &mystery.solution;
        let link = |(thread, conclusion)| {
            let key = |fact: &Fact| matches!(fact, Fact::CulpritLacks(_)) && fact.thread() == thread;
            let shows = |clue: &Clue| clue.facts.iter().any(key);
            let names = |found: bool| {
                let clues = mystery.all_clues().filter(|&(id, clue)| shows(clue) && self.has(id) == found);
                clues.map(|(_, clue)| &clue.name).collect()
            };
            Link { conclusion, found: names(true), missed: names(false) }
        };
        Truth {
            culprit: solution.culprit,
            story: &solution.story,
            chain: (0..).map(ThreadId).zip(&solution.conclusions).map(link).collect(),
            innocents: &solution.innocents,
        }
    }
}
