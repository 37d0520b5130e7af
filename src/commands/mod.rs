//! Every command: its options, who may use it, and which buttons follow what it did.

mod buttons;
mod catalog;
mod detective;
mod general;
mod mystery;
mod queue;
mod run;
mod running;
mod story;
mod timer;

use crate::{
    campaign::{archive::Archive, invocation::Invocation},
    table::{
        Calling, Command, Done, Effect, Suggestion, Table, Timer, complete::Typing, refusal::Result,
        viewer::Viewer,
    },
};
pub use catalog::CATALOG;
#[cfg(test)]
pub use general::settings::SETTINGS;

pub fn run(command: &Command, invocation: &Invocation, mut table: Table) -> Result<Done> {
    let mut done = run::alone(command, invocation, &mut table)?;
    if command.kind.effect == Effect::Changes {
        carry_on(&mut table, &mut done);
    }
    Ok(done)
}

/// Rings the nudge or the deadline that is due.
pub fn ring(mut table: Table<Timer>) -> Result<Done> {
    timer::ring(&mut table)?;
    let mut done = run::wrap_up(&mut table, Effect::Changes)?;
    carry_on(&mut table, &mut done);
    Ok(done)
}

/// What any change sets off for other players.
fn carry_on(table: &mut Table<impl Calling>, done: &mut Done) {
    if done.store_action.is_none() {
        queue::play_turns(table, done);
    }
    timer::wind(table, done);
}

/// Someone who could not run the command is offered nothing.
pub fn suggest(
    command: &Command,
    invocation: &Invocation,
    option: &str,
    viewer: Viewer,
    archive: &Archive,
) -> Vec<Suggestion> {
    let complete = command.parameters.iter().find(|it| it.name() == option).and_then(|it| it.complete);
    let typed = invocation.args.get(option).map_or("", |typed| typed.trim());
    match complete {
        Some(complete) if typed.len() <= 400 && viewer.check_access(command).is_ok() => {
            complete(&Typing { viewer, invocation, typed, archive, catalog: &CATALOG })
        }
        _ => Vec::new(),
    }
}
