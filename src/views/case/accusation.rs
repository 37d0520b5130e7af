//! This module shows an accusation while it is put together, and the grade that it gets.

use super::clue_list;
use crate::{
    card::BlockKind,
    ids::ClueId,
    rules::case::{Grade, ProofStep, Script},
    views::{case::capitalized, prelude::*},
};

/// Returns the name of the step at this position, or a number if the case gives it none.
pub fn step_name(script: &Script, at: usize) -> String {
    match script.steps().get(at) {
        Some(ProofStep {
            name: Some(name), ..
        }) => capitalized(name.as_str()),
        Some(_) => format!("Step {}", at + 1),
        None => "The proof".to_owned(),
    }
}

/// Shows the steps of the proof with the clues picked so far. It reads the same whoever is accused.
pub fn draft(
    audience: Audience,
    script: &Script,
    who: &Name,
    cited: &[ClueId],
    is_final: bool,
) -> Reply {
    let mut reply = Reply::to(audience).headed(format!("Accuse {who}?"));
    if script.steps().is_empty() && !cited.is_empty() {
        reply.say(format!("On the strength of {}.", clue_list(script, cited)));
    } else if script.steps().is_empty() {
        reply.say("Cite the clues that prove it, and no others.");
    } else {
        reply.say("Pick one clue for each step of the proof.");
    }
    reply.say(Blocks::from_iter((0..script.steps().len()).map(|at| {
        let picked = cited.get(at).and_then(|&it| script.clue_name(it));
        BlockKind::ListItem.of(text!(
            "**{}**: {}",
            step_name(script, at),
            picked.map_or("…", Name::as_str)
        ))
    })));
    reply.small(if is_final {
        "The table has one try. A guess does not count toward a career."
    } else {
        "The GM plays the arrest."
    });
    reply
}

/// Says which steps held, and which clues showed nothing. It never names a clue that was not cited.
pub(super) fn graded(script: &Script, grade: &Grade) -> Blocks {
    let steps = grade.steps.iter().enumerate().map(|(at, clues)| {
        let result = match &clues[..] {
            [] => "not shown".to_owned(),
            clues => format!("shown by {}", clue_list(script, clues)),
        };
        BlockKind::ListItem.of(text!("**{}**: {}", step_name(script, at), result))
    });
    let idle = (!grade.idle.is_empty()).then(|| {
        small(format!(
            "Cited, and no step of the proof: {}.",
            clue_list(script, &grade.idle)
        ))
    });
    headline(format!("{} of {} proved", grade.held(), grade.steps.len()))
        .and(steps)
        .and(idle)
}
