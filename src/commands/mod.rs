//! Every command: its declaration, its arguments, who may use it, and what it does.

mod answer;
mod arguments;
mod asker;
mod catalog;
pub(crate) mod complete;
mod deciding;
mod declare;
mod detective;
mod general;
mod hosting;
mod mystery;
mod paging;
mod read;
mod refusal;
mod rolling;
mod story;
mod table;

pub use self::{
    arguments::ValueKind,
    asker::Caller,
    catalog::{all_listed, family_help, listed, offered},
    complete::Suggestion,
    declare::{Command, Effect, Parameter},
    read::{line, time::span as read_span},
    refusal::Refusal,
    table::{Circumstances, Done, Table, Wish},
};
#[cfg(test)]
pub use general::settings::SETTINGS;
pub(crate) use refusal::refuse;

use self::{asker::Asker, complete::Typing};
use crate::campaign::{Campaign, archive::Archive, call::Call};

/// What a nudge or a deadline runs.
pub const TIMER: &Command = &hosting::timer::Ring::COMMAND;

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
        campaign::{call::Moment, secrets::Audience},
        ids::{CharacterId, UserId},
        rules::{Game, character::Character},
        text::{Line, Name, Prose, code, counted, joined, series, vocabulary::Vocabulary},
        views::{self, Button, Reply, Tone, dotted, mention},
    };
}

pub fn run(command: &Command, call: &Call, table: Table) -> Result<Done, Refusal> {
    let Table { campaign, caller, dice, circumstances, .. } = table;
    let mut done = run_alone(command, call, Table::new(campaign, caller, dice, circumstances))?;
    if command.kind.effect == Effect::Changes {
        if done.wish.is_none() {
            hosting::orders::play_queued_turns(Table::new(campaign, caller, dice, circumstances), &mut done);
        }
        hosting::timer::wind(campaign, caller, &mut done);
    }
    Ok(done)
}

/// Without what it sets off for other players.
fn run_alone(command: &Command, call: &Call, mut table: Table) -> Result<Done, Refusal> {
    table.asker().check_access(command)?;
    match (command.run)(&mut table, call) {
        Ok(mut reply) => {
            if command.kind.effect == Effect::Changes {
                mystery::follow_up(&mut table, &mut reply)?;
            }
            Ok(table.finish(reply))
        }
        Err(refusal) => Err(general::extras::offer(&table, command, call, table.explain(refusal))),
    }
}

/// Someone who could not run the command is offered nothing.
pub fn suggest(
    command: &Command,
    call: &Call,
    option: &str,
    campaign: &Campaign,
    caller: &Caller,
    archive: &Archive,
) -> Vec<Suggestion> {
    let asker = Asker { campaign, caller };
    let complete = command.parameters.iter().find(|it| it.name() == option).and_then(|it| it.complete);
    let typed = call.args.get(option).map_or("", |typed| typed.trim());
    match complete {
        Some(complete) if typed.len() <= 400 && asker.check_access(command).is_ok() => {
            complete(&Typing { asker, call, typed, archive })
        }
        _ => Vec::new(),
    }
}
