//! One request inside the writer's transaction: load, perform, write.

use super::{
    Answer, Input, Request,
    controls::{self, Control},
    dice,
    perform::{Performed, perform, unknown_command},
};
use crate::{
    campaign::Campaign,
    commands::{self, Command, Effect, Refusal, Wish},
    ids::InteractionId,
    store::{
        self, Connection,
        campaigns::{self, Head},
        journal::{self, Entry},
        offers::{self, Posted},
        records::{self, Change},
    },
    views::Reply,
};

/// The stored offer that a press names.
struct Pressed {
    interaction: InteractionId,
    position: usize,
    posted: Option<Posted>,
    spent: Vec<usize>,
}

/// A campaign as it was found. One that is not in the database yet is made only if the command succeeds.
struct Found {
    head: Head,
    campaign: Campaign,
    is_stored: bool,
}

impl Found {
    fn fresh() -> Self {
        Self {
            head: Head { seed: dice::new_seed(), ..Head::default() },
            campaign: Campaign::default(),
            is_stored: false,
        }
    }
}

pub async fn transact(db: &mut Connection, request: &Request) -> store::Result<Answer> {
    if journal::has(db, request.interaction).await? {
        return Ok(Answer::default());
    }
    let caller = &request.caller;
    let mut found = match campaigns::find(db, caller.home, caller.table_channel()).await? {
        Some(head) => Found { campaign: campaigns::load(db, &head).await?, head, is_stored: true },
        None => Found::fresh(),
    };
    let mut pressed = None;
    if let Input::Press(id) = &request.input
        && let Some(Control::Stored(interaction, position)) = Control::parse(id)
    {
        let posted = offers::find(db, found.head.id, interaction).await?;
        pressed = Some(Pressed { interaction, position, posted, spent: Vec::new() });
    }

    let mut answer = Answer::default();
    match attempt(request, &found, pressed.as_mut()) {
        Ok((command, performed)) => {
            if let Some(Pressed { interaction, posted: Some(posted), spent, .. }) = pressed
                && !spent.is_empty()
            {
                offers::update(db, found.head.id, interaction, &posted).await?;
                answer.spent =
                    spent.into_iter().map(|at| Control::Stored(interaction, at).to_string()).collect();
            }
            let channel = (performed.wish == Some(Wish::NewCampaignHere)).then(|| caller.table_channel());
            if channel.is_some() {
                found = Found::fresh();
            }
            if !found.is_stored {
                found.head.id = campaigns::create(db, caller.home, channel, &found.head.seed).await?;
                found.is_stored = true;
            }
            if command.kind.effect == Effect::Changes {
                answer.saved = save(db, request, command, &mut found, &performed).await?;
            }
            answer.replies = performed.replies;
            answer.set_faces_used = performed.set_faces_used;
        }
        Err(refusal) => answer.replies = vec![refusal.reply(caller.user)],
    }
    if let Some(posted) = controls::assign_ids(&mut answer.replies, request.interaction, caller) {
        if !found.is_stored {
            found.head.id = campaigns::create(db, caller.home, None, &found.head.seed).await?;
        }
        offers::post(db, found.head.id, request.interaction, (caller.now, caller.channel), &posted).await?;
    }
    Ok(answer)
}

fn attempt(
    request: &Request,
    found: &Found,
    pressed: Option<&mut Pressed>,
) -> Result<(&'static Command, Performed), Refusal> {
    let (command, call) = match (&request.input, pressed) {
        (Input::Command(call), _) => (commands::listed(&call.command), call.clone()),
        (Input::Press(_), Some(pressed)) => {
            let (mut call, spent) = controls::redeem(
                pressed.posted.as_mut(),
                pressed.position,
                &found.campaign,
                &request.caller,
            )?;
            pressed.spent = spent;
            call.args.extend(request.filled.clone());
            (commands::offered(&call.command), call)
        }
        (Input::Press(_), None) => {
            return Err(Refusal::new("I do not know that button. Type the command instead."));
        }
    };
    let command = command.ok_or_else(unknown_command)?;
    Ok((command, perform(command, &call, request, &found.head, found.campaign.clone())?))
}

/// Writes the changed records, the journal entry and the before-images. Returns whether anything happened.
async fn save(
    db: &mut Connection,
    request: &Request,
    command: &Command,
    found: &mut Found,
    performed: &Performed,
) -> store::Result<bool> {
    let changes = records::changes(&found.campaign, &performed.campaign)?;
    let rolled = !performed.rolls.is_empty();
    let told = performed.replies.iter().find(|reply| !reply.is_private());
    if changes.is_empty() && !rolled && told.is_none() {
        return Ok(false);
    }
    let is_step = (rolled || changes.iter().any(Change::can_be_undone)) && performed.wish.is_none();
    let head = &mut found.head;
    head.rolls += performed.rolls.len() as u64;
    head.serial = performed.campaign.serial;
    head.steps += u64::from(is_step);
    campaigns::save(db, head, &changes).await?;
    if is_step {
        store::undo::keep(db, head, request.interaction, &changes).await?;
    }
    let reply = told.or(performed.replies.first());
    let entry = Entry {
        interaction: request.interaction,
        at: request.caller.now,
        channel: request.caller.channel,
        user: request.caller.user,
        command: command.name.to_owned(),
        audience: reply.map(|reply| reply.audience).unwrap_or_default(),
        summary: reply.map(Reply::summary).unwrap_or_default(),
        words: reply.and_then(|reply| reply.quote.clone()),
        rolls: performed.rolls.clone(),
    };
    journal::write(db, head.id, &entry).await?;
    Ok(true)
}
