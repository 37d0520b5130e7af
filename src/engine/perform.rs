//! Runs one command on a campaign in memory. Nothing here waits or writes.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{
    Request,
    dice::{self, Cup},
};
use crate::{
    campaign::{Campaign, call::Call},
    commands::{self, Command, Refusal, Table, Wish},
    store::{campaigns::Head, journal::Roll},
    views::Reply,
};

pub struct Performed {
    pub campaign: Campaign,
    pub replies: Vec<Reply>,
    pub wish: Option<Wish>,
    pub rolls: Vec<Roll>,
    pub set_faces_used: usize,
}

/// A refusal or a panic drops the copy of the campaign that the command worked on.
pub fn perform(
    command: &Command,
    call: &Call,
    request: &Request,
    head: &Head,
    mut campaign: Campaign,
) -> Result<Performed, Refusal> {
    let mut cup = Cup::new(&head.seed, head.rolls, request.interaction, &request.set_faces);
    let commitment = dice::commitment(&head.seed);
    let table = Table::new(&mut campaign, &request.caller, &mut cup, &commitment);
    let commands::Done { mut replies, wish, .. } = catch_unwind(AssertUnwindSafe(|| {
        commands::run(command, call, table)
    }))
    .map_err(|_| {
        tracing::error!(command = command.name, "a command panicked");
        Refusal::new(
            "Something went wrong on my side, and nothing was changed. Please tell whoever hosts the bot.",
        )
    })??;
    if let Some((face, sides)) = cup.misfit {
        return Err(Refusal::new(format!("A d{sides} has no {face}. Set other faces with `:dice`.")));
    }
    if let (Some(reply), Some(first), Some(last)) = (replies.first_mut(), cup.rolls.first(), cup.rolls.last())
    {
        reply.footer.push(match (first.number, last.number) {
            (first, last) if first == last => format!("Roll #{first}"),
            (first, last) => format!("Rolls #{first} to #{last}"),
        });
    }
    Ok(Performed { campaign, replies, wish, rolls: cup.rolls, set_faces_used: cup.set_faces_used })
}

pub fn unknown_command() -> Refusal {
    Refusal::new("I no longer have that command. Restart Discord to refresh its list, or see `/help`.")
}
