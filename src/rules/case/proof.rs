//! This module grades the clues that an accusation cites against the steps of a case's proof.

use serde::{Deserialize, Serialize};

use super::{ClueOrigin, MOST_TOGETHER, Progress, Script, reasoning};
use crate::{budget, ids::ClueId, text::Name};

/// A proof that has no steps of its own, in a generated case, may cite this many clues.
const MOST_CITED: usize = 16;

/// A step is one thing that an accusation has to show. Any one of its clues shows it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredStep", into = "StoredStep")]
pub struct ProofStep {
    /// Players read the name, such as `The hour`, when they accuse someone.
    pub name: Option<Name>,
    pub clues: Vec<ClueId>,
}

/// A step with no name is stored as its list of clues.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredStep {
    Unnamed(Vec<ClueId>),
    Named { name: Name, clues: Vec<ClueId> },
}

impl From<StoredStep> for ProofStep {
    fn from(stored: StoredStep) -> Self {
        match stored {
            StoredStep::Unnamed(clues) => Self { name: None, clues },
            StoredStep::Named { name, clues } => Self {
                name: Some(name),
                clues,
            },
        }
    }
}

impl From<ProofStep> for StoredStep {
    fn from(ProofStep { name, clues }: ProofStep) -> Self {
        match name {
            None => Self::Unnamed(clues),
            Some(name) => Self::Named { name, clues },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proof {
    Lacking,
    /// The clues that were found prove the case, but the accuser did not cite just those.
    InTheFile,
    Cited,
}

/// A grade says what the clues that were cited against the culprit amount to.
#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    /// This has the cited clues that each step rests on, in order. A step that failed has none.
    pub steps: Vec<Vec<ClueId>>,
    /// These clues were cited, and show no step.
    pub idle: Vec<ClueId>,
}

impl Grade {
    pub fn held(&self) -> usize {
        self.steps.iter().filter(|it| !it.is_empty()).count()
    }

    fn is_whole(&self) -> bool {
        self.held() == self.steps.len()
    }
}

impl Script {
    /// Returns the steps that an accusation is graded on. With none, the cited clues are judged
    /// together: they must break the culprit's lie, or in a generated case clear everyone else.
    pub fn steps(&self) -> &[ProofStep] {
        let is_reasoned = self.night.is_some() && self.proved_by.iter().all(|it| it.name.is_none());
        if is_reasoned { &[] } else { &self.proved_by }
    }

    pub fn most_cited(&self) -> usize {
        match self.steps().len() {
            0 if self.night.is_some() => MOST_CITED,
            0 => MOST_TOGETHER,
            steps => steps,
        }
    }
}

impl Progress {
    /// Returns whether a clue shows a step. Where the culprit's confession shows it, so does any
    /// clue that was needed to break the lie, or that would have broken it alone.
    fn shows(&self, script: &Script, step: &ProofStep, clue: ClueId) -> bool {
        let is_confessed = |who, id: &ClueId| {
            self.has(*id)
                && script
                    .clues
                    .get(id)
                    .is_some_and(|it| it.source == Some(ClueOrigin::ConfessedBy(who)))
        };
        let broke_the_lie = script.culprit.is_some_and(|who| {
            step.clues.iter().any(|id| is_confessed(who, id))
                && self.broken.get(&who).is_some_and(|by| {
                    let needed =
                        || reasoning::minimal_set(by.clone(), |it| self.breaks(script, who, it));
                    self.breaks(script, who, &[clue])
                        || (by.contains(&clue) && needed().contains(&clue))
                })
        });
        budget::spend(step.clues.len()) && (step.clues.contains(&clue) || broke_the_lie)
    }

    /// Judges clues all together, for a proof that has no steps.
    fn prove_together(&self, script: &Script, clues: &[ClueId]) -> bool {
        script.culprit.is_some_and(|who| match script.night {
            Some(_) => reasoning::suspects_left(script, &self.facts(script, clues)) == [who],
            None => self.breaks(script, who, clues),
        })
    }

    /// Grades the cited clues. Their order does not matter.
    pub fn grade(&self, script: &Script, cited: &[ClueId]) -> Grade {
        // The clue that was picked for a step is tried first.
        let showing = |(at, step)| {
            Vec::from_iter(
                cited
                    .get(at)
                    .into_iter()
                    .chain(cited)
                    .copied()
                    .find(|&it| self.shows(script, step, it)),
            )
        };
        let steps: Vec<Vec<ClueId>> = match script.steps() {
            [] if self.prove_together(script, cited) => {
                vec![reasoning::minimal_set(cited.to_vec(), |it| {
                    self.prove_together(script, it)
                })]
            }
            [] => vec![Vec::new()],
            steps => steps.iter().enumerate().map(showing).collect(),
        };
        // A second clue that shows the same thing is spare, but it is not wrong.
        let is_idle = |&clue: &ClueId| match script.steps() {
            [] => !steps.concat().contains(&clue) && !self.prove_together(script, &[clue]),
            steps => !steps.iter().any(|step| self.shows(script, step, clue)),
        };
        Grade {
            idle: cited.iter().copied().filter(is_idle).collect(),
            steps,
        }
    }

    /// Returns whether the clues that have been found are enough to prove the case. A case that
    /// gives no way to prove it takes the right name as proof.
    pub fn is_proved(&self, script: &Script) -> bool {
        let Some(culprit) = script.culprit.and_then(|who| script.people.get(&who)) else {
            return false;
        };
        match script.steps() {
            [] if script.night.is_none() && culprit.broken_by.is_empty() => true,
            [] => self.prove_together(script, &self.found),
            steps => steps
                .iter()
                .all(|step| step.clues.iter().any(|&it| self.has(it))),
        }
    }

    pub fn proof(&self, script: &Script, grade: &Grade) -> Proof {
        match grade {
            grade if grade.is_whole() && grade.idle.is_empty() => Proof::Cited,
            grade if grade.is_whole() || self.is_proved(script) => Proof::InTheFile,
            _ => Proof::Lacking,
        }
    }
}
