//! This module loads what a command needs, and runs the command on a copy of the campaign. It
//! writes nothing.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Request, cards::CardUpdater, controls::PressOptions, dice::FairDice, privacy};
use crate::{
    budget,
    campaign::{
        Campaign,
        archive::{Archive, Needs, NumberedRoll},
        invocation::{Invocation, ValidWhile},
    },
    card::{
        Placement,
        refusal::{Refusal, refuse},
        text,
    },
    commands::{self, CATALOG},
    handler::{AnyCaller, Caller, Command, Context, Effect, Environment, Output, declare::Purpose},
    ids::{CampaignId, Home, InteractionId},
    rules::Rules,
    store::{self, Connection, campaigns::StoredCampaign},
};

/// This is the result of running a handler: the changed copy of the campaign, the output and the
/// dice that were rolled.
pub struct Performed {
    pub campaign: Campaign,
    pub output: Output,
    pub rolls: Vec<NumberedRoll>,
    pub rolled_in_secret: bool,
    pub set_faces_used: usize,
}

/// Loads the extra data that a command has declared in its [`Needs`].
pub async fn load_archive(
    db: &mut Connection,
    needs: Needs,
    StoredCampaign { head, campaign, .. }: &StoredCampaign,
    caller: &Caller,
) -> store::Result<Archive> {
    let mut archive = Archive::default();
    match needs {
        Needs::Steps => {
            let ignored = &CATALOG.names_for([Purpose::Undo, Purpose::Redraw]);
            archive.to_undo =
                store::undo::to_undo(db, head, campaign, caller.user, ignored).await?;
            archive.to_redo =
                store::undo::to_redo(db, head, campaign, caller.user, ignored).await?;
        }
        Needs::Journal => {
            archive.journal = store::journal::latest(db, head.id, caller.user).await?
        }
        Needs::Inbox if campaign.rights.gms.contains(&caller.user) => {
            let ignored = CATALOG.names_for([Purpose::Undo, Purpose::Resume]);
            archive.inbox =
                store::journal::last_per_channel(db, head.id, caller.user, &ignored).await?;
            archive.inbox.retain(|it| {
                campaign.can_post_in(it.channel)
                    && it.interaction > campaign.gm_state.read_up_to
                    && it.by.is_some_and(|by| !campaign.rights.gms.contains(&by))
            });
        }
        Needs::Story | Needs::Export => {
            if needs == Needs::Export {
                archive.rolls = store::journal::rolls(db, head.id).await?;
            }
            (archive.journal, archive.is_cut_short) =
                store::journal::story(db, head.id, caller.user).await?;
        }

        // A post is loaded later, once the command's options are known.
        Needs::Nothing | Needs::Inbox | Needs::Post => {}
        Needs::Campaigns => {
            archive.campaigns = store::campaigns::neighbours(db, caller.home, head.id).await?
        }
        Needs::PersonalData | Needs::PersonalHistory => {
            archive.personal_data =
                privacy::gather(db, caller.user, needs == Needs::PersonalHistory).await?
        }
    }
    Ok(archive)
}

/// This is what a handler is run with, besides the campaign.
pub struct HandlerInput<'a, C> {
    pub interaction: InteractionId,
    pub caller: &'a C,
    /// The next dice show these faces, which were set with `:dice` at the terminal.
    pub set_faces: &'a [u32],
    /// The log uses this name if the handler panics.
    pub name: &'static str,
    /// This is set if the handler may change the campaign.
    pub changes: bool,
    /// This is the condition of the button that was pressed, if there was a button and it had one.
    pub pressed: Option<ValidWhile>,
    pub games: Rules,
    pub file_name: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub command: &'static Command,
    pub invocation: &'a Invocation,
    pub press: PressOptions,
    pub games: Rules,
}

pub fn command(
    Call {
        command,
        invocation,
        press,
        games,
    }: Call,
    Request {
        interaction,
        caller,
        set_faces,
        file_name,
        ..
    }: &Request,
    stored: &StoredCampaign,
    archive: &Archive,
) -> Result<Performed, Refusal> {
    // A button that was posted before there was any campaign has the campaign id 0, and works in
    // any campaign.
    if press
        .campaign
        .is_some_and(|id| id != stored.head.id && id != CampaignId::default())
    {
        refuse!(
            "That button is from another campaign than this channel plays now. `/noir` has new ones."
        );
    }
    let changes = command.kind.effect == Effect::Changes;
    let occasion = HandlerInput {
        interaction: *interaction,
        caller,
        set_faces,
        name: command.name,
        changes,
        pressed: press.during,
        games,
        file_name: file_name.as_deref(),
    };
    let mut performed = perform(occasion, stored, archive, |mut ctx| {
        ctx.enter_channel(!command.kind.records_user());
        commands::run(command, invocation, ctx)
    })?;
    let replies = &mut performed.output.replies;
    if let Some(first) = replies.first_mut().filter(|_| press.in_place) {
        first.route.ends_a_picker = !first.is_private();
        if first.route.placement == Placement::Keep && first.route.live_card.is_none() {
            first.route.placement = Placement::Replace;
        }
    }
    Ok(performed)
}

/// Runs a handler on a copy of the campaign, within the work budget. A refusal or a panic discards
/// the copy, so nothing changes.
pub fn perform<C: AnyCaller>(
    HandlerInput {
        interaction,
        caller,
        set_faces,
        name,
        changes,
        pressed,
        games,
        file_name,
    }: HandlerInput<C>,
    stored: &StoredCampaign,
    archive: &Archive,
    run: impl FnOnce(Context<C>) -> Result<Output, Refusal>,
) -> Result<Performed, Refusal> {
    let head = &stored.head;
    let mut campaign = stored.campaign.clone();
    let mut dice = FairDice::new(&head.seed, head.rolls, interaction, set_faces);
    let circumstances = Environment {
        interaction,
        seed: &head.seed,
        rolls_made: head.rolls,
        archive,
        catalog: &CATALOG,
        games,
        file_name,
    };
    let run = AssertUnwindSafe(|| {
        let mut output = run(Context::new(
            &mut campaign,
            caller,
            &mut dice,
            circumstances,
        ))?;
        let elsewhere = output.elsewhere.iter_mut().map(|it| &mut it.1);
        if let Some(reply) = output
            .replies
            .iter_mut()
            .chain(elsewhere)
            .find(|it| !it.is_private())
            .filter(|it| !it.facts.roll_is_small_print)
        {
            reply
                .card
                .footer
                .extend(crate::views::roll::numbers(&dice.rolls));
        }
        if changes {
            let channel = caller.channel();
            CardUpdater {
                before: &stored.campaign,
                campaign: &mut campaign,
                channel,
                pressed,
            }
            .update(&mut output);
        }
        campaign.leave();
        Ok::<_, Refusal>(output)
    });
    let Some(caught) = budget::within(|| catch_unwind(run)) else {
        refuse!(
            "That is more work than one command may take: the limit is {} million steps. Nothing was changed. Use a smaller case or file, or ask for less at once.",
            budget::STEPS / 1_000_000
        );
    };
    let mut output = caught.map_err(|_| {
        tracing::error!(command = name, "a command panicked");
        Refusal::new("Something went wrong on my side, and nothing was changed. Please tell whoever hosts the bot.")
    })??;
    if caller.home() != Home::Terminal {
        output
            .replies
            .iter_mut()
            .for_each(|reply| reply.card.more.clear());
    }
    if let Some((face, sides)) = dice.invalid_face {
        return Err(Refusal::new(text!(
            "A d{} has no {}. Set other faces with `:dice`.",
            sides,
            face
        )));
    }
    let FairDice {
        rolls,
        rolled_in_secret,
        set_faces_used,
        ..
    } = dice;
    Ok(Performed {
        campaign,
        output,
        rolls,
        rolled_in_secret,
        set_faces_used,
    })
}

pub fn unknown_command() -> Refusal {
    Refusal::new(text!(
        "I no longer have that command. Restart Discord to refresh its list, or see `/help`."
    ))
}
