//! Loads what a command needs, and runs it on a copy of the campaign. Nothing here writes.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Request, dice::FairDice, privacy};
use crate::{
    campaign::{
        Campaign,
        archive::{Archive, Needs, Roll},
        invocation::Invocation,
    },
    commands::{self, Caller, Circumstances, Command, Done, Refusal, Table},
    store::{self, Connection, campaigns::Stored},
};

pub struct Performed {
    pub campaign: Campaign,
    pub done: Done,
    pub rolls: Vec<Roll>,
    pub rolled_in_secret: bool,
    pub set_faces_used: usize,
}

pub async fn fetch(
    db: &mut Connection,
    needs: Needs,
    Stored { head, campaign }: &Stored,
    caller: &Caller,
) -> store::Result<Archive> {
    let mut archive = Archive::default();
    match needs {
        Needs::Nothing => {}
        Needs::LastStep => {
            archive.last_step = store::undo::last_step(db, head, campaign, caller.user).await?
        }
        Needs::Journal => archive.journal = store::journal::latest(db, head.id, caller.user).await?,
        Needs::Rolls => archive.rolls = store::journal::rolls(db, head.id).await?,
        Needs::Neighbours => {
            archive.neighbours = store::campaigns::neighbours(db, caller.home, head.id).await?
        }
        Needs::Dossier | Needs::DossierWithHistory => {
            archive.dossier = privacy::gather(db, caller.user, needs == Needs::DossierWithHistory).await?
        }
    }
    Ok(archive)
}

/// A refusal or a panic drops the copy of the campaign that the command worked on.
pub fn perform(
    command: &Command,
    invocation: &Invocation,
    request: &Request,
    stored: &Stored,
    archive: &Archive,
) -> Result<Performed, Refusal> {
    let (head, mut campaign) = (&stored.head, stored.campaign.clone());
    let mut dice = FairDice::new(&head.seed, head.rolls, request.interaction, &request.set_faces);
    let circumstances =
        Circumstances { interaction: request.interaction, seed: &head.seed, rolls_made: head.rolls, archive };
    let table = Table::new(&mut campaign, &request.caller, &mut dice, circumstances);
    let mut done = catch_unwind(AssertUnwindSafe(|| commands::run(command, invocation, table))).map_err(|_| {
        tracing::error!(command = command.name, "a command panicked");
        Refusal::new("Something went wrong on my side, and nothing was changed. Please tell whoever hosts the bot.")
    })??;
    if let Some((face, sides)) = dice.misfit {
        return Err(Refusal::new(format!("A d{sides} has no {face}. Set other faces with `:dice`.")));
    }
    if let (Some(reply), Some(first), Some(last)) =
        (done.replies.iter_mut().find(|it| !it.is_private()), dice.rolls.first(), dice.rolls.last())
    {
        reply.footer.push(match (first.number, last.number) {
            (first, last) if first == last => format!("Roll #{first}"),
            (first, last) => format!("Rolls #{first} to #{last}"),
        });
    }
    Ok(Performed {
        campaign,
        done,
        rolls: dice.rolls,
        rolled_in_secret: dice.rolled_in_secret,
        set_faces_used: dice.set_faces_used,
    })
}

pub fn unknown_command() -> Refusal {
    Refusal::new("I no longer have that command. Restart Discord to refresh its list, or see `/help`.")
}
