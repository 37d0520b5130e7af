//! Taking a step back. `typed` is whether the step's command is one that can be typed.

use super::Reply;
use crate::campaign::{archive::Happening, secrets::Audience};

/// A step that this audience did not see is named only by its command.
fn describe(step: &Happening, typed: bool, audience: Audience, here: bool) -> String {
    let command = if typed { format!("`/{}`", step.command) } else { "a button or a deadline".to_owned() };
    let seen = step.audience.is_some_and(|told| {
        told == audience || (told == Audience::Everyone && (here || audience == Audience::Gms))
    });
    match step.summary.lines().next().filter(|_| seen) {
        Some(summary) => format!("{command} · {summary}"),
        None => command,
    }
}

pub fn elsewhere(audience: Audience, step: &Happening, typed: bool) -> Reply {
    Reply::to(audience)
        .line(format!("The last step was in another channel: {}", describe(step, typed, audience, false)))
}

pub fn undone(step: &Happening, typed: bool, here: bool) -> Reply {
    Reply::public().line(format!("**Undone**: {}", describe(step, typed, Audience::Everyone, here)))
}
