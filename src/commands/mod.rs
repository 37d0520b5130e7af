//! Every command: its declaration, its arguments, who may use it, and what it does.

mod answer;
mod arguments;
mod catalog;
pub(crate) mod complete;
mod deciding;
mod declare;
mod detective;
mod general;
mod mystery;
mod paging;
mod parse;
mod refusal;
mod rolling;
mod running;
mod story;
mod table;
mod viewer;

pub use self::{
    arguments::ValueKind,
    catalog::{all_listed, family_help, listed, offered},
    complete::Suggestion,
    declare::{Command, Effect, Parameter},
    parse::{line, time::span as read_span},
    refusal::Refusal,
    table::{Circumstances, Done, StoreAction, Table},
    viewer::Caller,
};
#[cfg(test)]
pub use general::settings::SETTINGS;
pub(crate) use refusal::refuse;

use self::{complete::Typing, viewer::Viewer};
use crate::campaign::{Campaign, archive::Archive, invocation::Invocation};

/// What a nudge or a deadline runs.
pub const TIMER: &Command = &running::timer::Ring::COMMAND;

/// What every command's file needs.
mod prelude {
    pub(crate) use super::{
        arguments::{Actor, Count, Fewer, Modifier, Page, by_id, list_by_id},
        complete,
        declare::{Kind, command},
        refusal::{Refusal, Result, refuse},
        table::Table,
    };
    pub(crate) use crate::{
        campaign::{invocation::Moment, secrets::Audience},
        ids::{CharacterId, UserId},
        rules::{Game, character::Character},
        text::{Line, Name, Prose, code, counted, joined, series, vocabulary::Vocabulary},
        views::{self, Button, Reply, Tone, dotted, mention},
    };
}

pub fn run(command: &Command, invocation: &Invocation, table: Table) -> Result<Done, Refusal> {
    let Table { campaign, caller, dice, circumstances, .. } = table;
    let mut done = run_alone(command, invocation, Table::new(campaign, caller, dice, circumstances))?;
    if command.kind.effect == Effect::Changes {
        if done.store_action.is_none() {
            running::orders::play_queued_turns(Table::new(campaign, caller, dice, circumstances), &mut done);
        }
        running::timer::wind(campaign, caller, &mut done);
    }
    Ok(done)
}

/// Without what it sets off for other players.
fn run_alone(command: &Command, invocation: &Invocation, mut table: Table) -> Result<Done, Refusal> {
    table.viewer().check_access(command)?;
    match (command.run)(&mut table, invocation) {
        Ok(mut reply) => {
            if command.kind.effect == Effect::Changes {
                mystery::follow_up(&mut table, &mut reply)?;
            }
            Ok(table.finish(reply))
        }
        Err(refusal) => Err(general::extras::offer(&table, command, invocation, table.explain(refusal))),
    }
}

/// Someone who could not run the command is offered nothing.
pub fn suggest(
    command: &Command,
    invocation: &Invocation,
    option: &str,
    campaign: &Campaign,
    caller: &Caller,
    archive: &Archive,
) -> Vec<Suggestion> {
    let viewer = Viewer { campaign, caller };
    let complete = command.parameters.iter().find(|it| it.name() == option).and_then(|it| it.complete);
    let typed = invocation.args.get(option).map_or("", |typed| typed.trim());
    match complete {
        Some(complete) if typed.len() <= 400 && viewer.check_access(command).is_ok() => {
            complete(&Typing { viewer, invocation, typed, archive })
        }
        _ => Vec::new(),
    }
}
