//! This module finds the fewest moves that prove a written case, so that its author can see whether
//! it is too short. It assumes that every roll succeeds and that every topic is guessed.

use std::collections::BTreeMap;

use super::{
    Ask, Lead, Script,
    audit::{Gain, conditions},
    method::{Aim, Move},
};
use crate::{ids::ClueId, rules::detective::check::Outcome};

/// A way with more moves than this is not looked for.
pub const LONGEST_WAY: usize = 30;
/// The search takes exponential time at worst, so it stops after trying this many branches.
const MOST_BRANCHES: usize = 50_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub moves: Vec<Move>,
    /// This is false if the search stopped early, so that a shorter way may exist.
    pub is_certain: bool,
}

#[derive(Clone)]
enum Task {
    /// The detectives need all the clues in any one of the sets for this step of the proof.
    Prove(usize),
    Get(Gain),
    /// These conditions of the gain are met, so the move that yields it can be made.
    Take(Gain, Vec<Gain>),
}

/// A branch is a plan that is partly worked out, from the proof backwards.
#[derive(Clone, Default)]
struct Branch {
    tasks: Vec<Task>,
    moves: Vec<Move>,
    /// This maps each gain to the number of moves after which the detectives have it. The number
    /// is `None` while the gain's conditions are being planned.
    gained: BTreeMap<Gain, Option<usize>>,
}

/// Returns the shortest way to the proof, or `None` if none was found.
pub fn to_the_proof(script: &Script) -> Option<Way> {
    let culprit = script.people.get(&script.culprit?)?;
    let steps: Vec<Vec<Vec<ClueId>>> = if script.proved_by.is_empty() {
        vec![culprit.broken_by.to_vec()]
    } else {
        script
            .proved_by
            .iter()
            .map(|step| step.clues.iter().map(|&it| vec![it]).collect())
            .collect()
    };
    let mut tasks = vec![Task::Get(Gain::Lead(Lead::Question(script.culprit?)))];
    tasks.extend((0..steps.len()).rev().map(Task::Prove));
    let mut branches = vec![Branch {
        tasks,
        ..Branch::default()
    }];
    let mut best: Option<Vec<Move>> = None;
    let mut tried = 0;
    while tried < MOST_BRANCHES
        && let Some(mut branch) = branches.pop()
    {
        let most = best.as_ref().map_or(LONGEST_WAY + 1, Vec::len);
        // Each move takes at most three gains, so a longer list of tasks cannot be finished in time.
        if branch.moves.len() >= most || branch.tasks.len() > steps.len() + 6 * LONGEST_WAY {
            continue;
        }
        let (gain, ways) = match branch.tasks.pop() {
            None => {
                best = Some(branch.moves);
                continue;
            }
            Some(Task::Take(gain, after)) => {
                branch.take(script, gain, &after);
                branches.push(branch);
                continue;
            }
            Some(Task::Prove(step)) => (
                None,
                steps[step]
                    .iter()
                    .map(|set| set.iter().copied().map(Gain::Clue).collect())
                    .collect(),
            ),
            Some(Task::Get(gain)) => match branch.gained.get(&gain) {
                Some(Some(_)) => (None, vec![Vec::new()]),
                // The gain would be a condition of itself.
                Some(None) => continue,
                None => (Some(gain), ways_to(script, gain)),
            },
        };
        branch.gained.extend(gain.map(|it| (it, None)));
        for way in ways.into_iter().rev() {
            let mut next = branch.clone();
            next.tasks
                .extend(gain.map(|it| Task::Take(it, way.clone())));
            next.tasks.extend(way.into_iter().map(Task::Get));
            branches.push(next);
            tried += 1;
        }
    }
    best.map(|moves| Way {
        moves,
        is_certain: branches.is_empty(),
    })
}

fn ways_to(script: &Script, gain: Gain) -> Vec<Vec<Gain>> {
    match gain {
        Gain::Lead(lead) if script.is_known_at_first(lead) => vec![Vec::new()],
        Gain::Lead(lead) => script
            .clues
            .iter()
            .filter(|(_, it)| it.leads_to.contains(&lead))
            .map(|(&id, _)| vec![Gain::Clue(id)])
            .collect(),
        _ => conditions(script, gain, Outcome::TotalSuccess),
    }
}

impl Branch {
    /// Records a gain, and adds the move that yields it unless an earlier move yields it too.
    fn take(&mut self, script: &Script, gain: Gain, after: &[Gain]) {
        let ready = after
            .iter()
            .filter_map(|it| *self.gained.get(it)?)
            .max()
            .unwrap_or(0);
        let needed = match gain {
            Gain::Clue(id) if let Some(clue) = script.clues.get(&id) => clue.lead().map(|lead| {
                Move::Follow(
                    Ask {
                        lead,
                        topic: clue.topic.clone(),
                    },
                    Aim::Groundwork,
                )
            }),
            Gain::Confession(who) => Some(Move::Confront(
                who,
                after
                    .iter()
                    .filter_map(|it| {
                        if let Gain::Clue(id) = it {
                            Some(*id)
                        } else {
                            None
                        }
                    })
                    .collect(),
            )),
            _ => None,
        };
        let had_after = needed.map_or(ready, |needed| {
            let at = (ready..self.moves.len()).find(|&at| merge(&mut self.moves[at], &needed));
            at.map_or_else(
                || {
                    self.moves.push(needed);
                    self.moves.len()
                },
                |at| at + 1,
            )
        });
        self.gained.insert(gain, Some(had_after));
    }
}

/// Makes `earlier` do the work of `needed` too, and returns whether it can. A question about a topic
/// also brings out whatever needs no topic.
fn merge(earlier: &mut Move, needed: &Move) -> bool {
    match (earlier, needed) {
        (Move::Follow(earlier, _), Move::Follow(needed, _)) if earlier.lead == needed.lead => {
            earlier.topic = earlier.topic.take().or(needed.topic.clone());
            needed.topic.is_none() || earlier.topic == needed.topic
        }
        _ => false,
    }
}
