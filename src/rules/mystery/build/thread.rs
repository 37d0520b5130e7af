//! A thread is one thing to work out about the culprit, with all the prose that bears on it.
//!
//! What is said of suspects treats them all alike, and what is said of the culprit names nobody.

use super::cast::{Cast, Suspect};
use crate::{
    rules::mystery::{
        PersonId,
        case::{Fact, ThreadId, Trait},
        chance::Chance,
        prose::{Key, Mark, Spot},
    },
    text::{joined, series},
};

#[derive(Default)]
pub struct Thread {
    pub opening: Option<String>,
    /// Part of the first look at the scene.
    pub look: Option<String>,
    pub files: Vec<(PersonId, String)>,
    pub given: Vec<Fact>,
    /// What each suspect shows of themselves when questioned.
    pub remarks: Vec<Remark>,
    /// The same, but only once their lie is broken.
    pub admissions: Vec<Remark>,
    /// Clues about the suspects, there for the finding.
    pub papers: Vec<Item>,
    /// Clues about the culprit, each behind a different broken lie.
    pub keys: Vec<Item>,
    pub rattled: Vec<(PersonId, String)>,
    pub whereabouts: Vec<(PersonId, String)>,
    pub conclusion: String,
    pub cleared: Vec<PersonId>,
}

pub struct Remark {
    pub who: PersonId,
    pub text: String,
    pub fact: Fact,
}

/// A clue that has not been put anywhere yet.
pub struct Item {
    pub name: String,
    pub at: Spot,
    pub text: String,
    pub facts: Vec<Fact>,
    /// Whose lie it breaks.
    pub breaks: Vec<PersonId>,
    /// Whose alibi it sinks.
    pub rattles: Vec<PersonId>,
}

impl Item {
    pub fn new(name: &str, at: Spot, text: String, facts: Vec<Fact>) -> Self {
        let spoken = matches!(at, Spot::Neighbor | Spot::Witness);
        let text = if spoken { format!("“{text}”") } else { text };
        Self { name: name.to_owned(), at, text, facts, breaks: Vec::new(), rattles: Vec::new() }
    }
}

/// The truth that one thread is woven from.
pub struct Loom<'a> {
    pub id: ThreadId,
    pub cast: &'a Cast<'a>,
    pub culprit: PersonId,
    /// For each suspect, whether this thread clears them.
    pub cleared: Vec<bool>,
    /// Which of two sides the culprit is on. The cleared are on the other.
    pub side: bool,
    pub chance: &'a mut Chance,
}

/// The text for one of two sides.
pub fn sided([first, second]: &[String; 2], side: bool) -> &str {
    if side { second } else { first }
}

impl<'a> Loom<'a> {
    pub fn mark(&mut self, mark: &Mark) -> Option<Thread> {
        let mut thread = self.two_sided(&mark.keys, &mark.truth, |line| self.cast.slots.fill(line));
        thread.look = Some(self.cast.slots.fill(&mark.look));
        for (side, remarks) in [false, true].into_iter().zip(&mark.remarks) {
            let lines = self.chance.deck(remarks);
            for ((who, suspect), line) in
                self.suspects().filter(|&(who, _)| self.side_of(who) == side).zip(lines)
            {
                thread.remarks.push(Remark { who, text: suspect.slots.fill(line), fact: self.has_side(who) });
            }
        }
        for (paper, named) in mark.papers.iter().zip(self.spread(mark.papers.len(), 2)) {
            let sentences = [false, true].into_iter().filter_map(|side| {
                let on_side =
                    self.suspects().filter(|(who, _)| named.contains(who) && self.side_of(*who) == side);
                let who = series(on_side.map(|(_, suspect)| suspect.surname), "and");
                (!who.is_empty())
                    .then(|| self.cast.slots.clone().with("who", who).fill(sided(&paper.sides, side)))
            });
            let text = joined([self.cast.slots.fill(&paper.frame)].into_iter().chain(sentences), " ");
            let facts = named.iter().map(|&who| self.has_side(who)).collect();
            thread.papers.push(Item::new(&paper.name, paper.at, text, facts));
        }
        Some(thread)
    }

    /// A thread with its conclusion and nothing else.
    pub fn concluding(&self, conclusion: String) -> Thread {
        let cleared = self.suspects().map(|(who, _)| who).filter(|&who| self.clears(who)).collect();
        Thread { conclusion, cleared, ..Thread::default() }
    }

    /// The same, with keys that say which side the culprit is on.
    pub fn two_sided(&self, keys: &[Key], truth: &[String; 2], fill: impl Fn(&str) -> String) -> Thread {
        let fact = Fact::CulpritLacks(Trait(self.id, usize::from(!self.side)));
        let key = |key: &Key| Item::new(&key.name, key.at, fill(sided(&key.sides, self.side)), vec![fact]);
        Thread { keys: keys.iter().map(key).collect(), ..self.concluding(fill(sided(truth, self.side))) }
    }

    pub fn suspects(&self) -> impl Iterator<Item = (PersonId, &'a Suspect<'a>)> + use<'a> {
        (0..).map(PersonId).zip(&self.cast.suspects)
    }

    pub fn clears(&self, who: PersonId) -> bool {
        self.cleared.get(who.0) == Some(&true)
    }

    pub fn side_of(&self, who: PersonId) -> bool {
        self.side != self.clears(who)
    }

    pub fn has_side(&self, who: PersonId) -> Fact {
        Fact::Has(who, Trait(self.id, usize::from(self.side_of(who))))
    }

    /// Shares the suspects among some clues, so that each is in `times` of them and no clue has everyone.
    pub fn spread(&mut self, clues: usize, times: usize) -> Vec<Vec<PersonId>> {
        let order = self.chance.shuffled(self.suspects().map(|(who, _)| who));
        let seats = || order.iter().flat_map(|&who| std::iter::repeat_n(who, times));
        (0..clues).map(|clue| seats().skip(clue).step_by(clues).collect()).collect()
    }
}
