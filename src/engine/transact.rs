//! One request inside the writer's transaction: load, perform, write.

use std::time::Instant;

use super::{
    Answer, Input, Request,
    controls::{self, Control},
    perform::{Performed, fetch, perform, unknown_command},
    privacy,
};
use crate::{
    campaign::{Campaign, invocation::Invocation},
    commands::{self, Caller, Command, Effect, Refusal, StoreAction},
    fairness,
    ids::{CharacterId, InteractionId},
    rules::story::scene::Cast,
    store::{
        self, Connection,
        batch::Batch,
        campaigns::{self, Address, Head, Stored},
        journal::Entry,
        offers::{self, Posted},
        records::{self, Change},
    },
    views::Reply,
};

/// A timer that could not ring is tried again after this many seconds.
const RETRY_TIMER: i64 = 3600;

/// What a press used up.
struct Spent {
    interaction: InteractionId,
    posted: Posted,
    positions: Vec<usize>,
}

/// A campaign that is not in the database yet has the id 0. It is made only when there is something to keep.
fn fresh() -> Stored {
    Stored { head: Head { seed: fairness::new_seed(), ..Head::default() }, campaign: Campaign::default() }
}

/// `batch` comes with the writes of the request before, and leaves with this one's, so that they cross to
/// SQLite's thread along with whatever is next.
pub async fn transact(db: &mut Connection, batch: &mut Batch, request: &Request) -> store::Result<Answer> {
    let caller = &request.caller;
    let address = if let Input::Timer(id) = request.input {
        Address::Id(id)
    } else {
        Address::Channel(caller.home, caller.table_channel())
    };
    let (stored, seen) =
        campaigns::load_after(std::mem::take(batch), db, address, request.interaction).await?;
    let started = Instant::now();
    if seen || (stored.is_none() && matches!(address, Address::Id(_))) {
        return Ok(Answer::default());
    }
    let (mut is_new, mut stored) = (stored.is_none(), stored.unwrap_or_else(fresh));
    let attempt = match resolve(db, request, &stored).await? {
        Ok((command, invocation, spent)) => {
            let archive = fetch(db, command.kind.needs, &stored, caller).await?;
            perform(command, &invocation, request, &stored, &archive)
                .map(|performed| (command, performed, spent))
        }
        Err(refusal) => Err(refusal),
    };

    let mut answer = Answer::default();
    match attempt {
        Err(_) if matches!(request.input, Input::Timer(_)) => {
            campaigns::postpone(db, stored.head.id, caller.now + RETRY_TIMER).await?
        }
        Err(refusal) => answer.replies = vec![refusal.reply(caller.user)],
        Ok((_, performed, _))
            if matches!(performed.done.store_action, Some(StoreAction::Delete | StoreAction::Erase)) =>
        {
            match performed.done.store_action {
                Some(StoreAction::Erase) => privacy::erase(db, caller.user).await?,
                _ => campaigns::delete(db, stored.head.id).await?,
            }
            return Ok(Answer { replies: performed.done.replies, saved: true, deleted: true, ..answer });
        }
        Ok((command, performed, spent)) => {
            if let Some(Spent { interaction, posted, positions }) =
                spent.filter(|spent| !spent.positions.is_empty())
            {
                batch.update_offers(stored.head.id, interaction, &posted)?;
                answer.spent =
                    positions.into_iter().map(|at| Control::Stored(interaction, at).to_string()).collect();
            }
            let channel = (performed.done.store_action == Some(StoreAction::NewCampaignHere))
                .then(|| caller.table_channel());
            if channel.is_some() {
                stored = fresh();
            }
            if is_new || channel.is_some() {
                stored.head.id = campaigns::create(db, caller.home, channel, &stored.head.seed).await?;
            }
            if let Some(StoreAction::PlayHere(other)) = performed.done.store_action {
                campaigns::bind(db, caller.home, Some(caller.table_channel()), other).await?;
            }
            answer.saved = command.kind.effect == Effect::Changes
                && save(batch, request, command, &mut stored, &performed)?;
            answer.replies = performed.done.replies;
            answer.set_faces_used = performed.set_faces_used;
            if let Some(first) = answer.replies.first_mut().filter(|_| std::mem::take(&mut is_new)) {
                first.say("New here? `/help` starts from what you want to do.");
                first.footer.push(format!("Dice seed SHA-256 {}", fairness::commitment(&stored.head.seed)));
                first.footer.dedup();
            }
        }
    }
    if let Some(posted) = controls::assign_ids(&mut answer.replies, request.interaction, caller) {
        if is_new {
            stored.head.id = campaigns::create(db, caller.home, None, &stored.head.seed).await?;
        }
        batch.post_offers(stored.head.id, request.interaction, caller.now, caller.channel, &posted)?;
        // The journal sees to that for a step that was saved.
        if !answer.saved {
            batch.member(stored.head.id, caller.user);
        }
    }
    Ok(Answer { took: started.elapsed(), ..answer })
}

/// The command that a request comes to.
async fn resolve(
    db: &mut Connection,
    request: &Request,
    stored: &Stored,
) -> store::Result<Result<(&'static Command, Invocation, Option<Spent>), Refusal>> {
    let (command, invocation, spent) = match &request.input {
        Input::Command(invocation) => (commands::listed(&invocation.command), invocation.clone(), None),
        Input::Timer(_) => (Some(commands::TIMER), Invocation::default(), None),
        Input::Press(id) => {
            let Some(Control::Stored(interaction, position)) = Control::parse(id) else {
                return Ok(Err(Refusal::new("I do not know that button. Type the command instead.")));
            };
            let mut posted = offers::find(db, stored.head.id, interaction).await?;
            let (mut invocation, positions) =
                match controls::redeem(posted.as_mut(), position, &stored.campaign, &request.caller) {
                    Ok(redeemed) => redeemed,
                    Err(refusal) => return Ok(Err(refusal)),
                };
            invocation.args.extend(request.filled.clone());
            (
                commands::offered(&invocation.command),
                invocation,
                posted.map(|posted| Spent { interaction, posted, positions }),
            )
        }
    };
    Ok(command.map(|command| (command, invocation, spent)).ok_or_else(unknown_command))
}

/// Writes the changed records, the journal entry and the before-images. Returns whether anything happened.
fn save(
    batch: &mut Batch,
    request: &Request,
    command: &Command,
    stored: &mut Stored,
    performed: &Performed,
) -> store::Result<bool> {
    let (done, head) = (&performed.done, &mut stored.head);
    let changes = records::changes(&stored.campaign, &performed.campaign)?;
    let rolled = !performed.rolls.is_empty() || performed.rolled_in_secret || done.rolled;
    if changes.is_empty()
        && !rolled
        && done.store_action.is_none()
        && done.replies.iter().all(Reply::is_private)
    {
        return Ok(false);
    }
    match &done.store_action {
        Some(StoreAction::Undo(interaction)) => {
            head.steps = head.steps.saturating_sub(1);
            batch.undone(head.id, *interaction);
        }
        Some(StoreAction::Replace) => batch.withdraw_offers(head.id),
        Some(StoreAction::NewSeed(seed)) => head.seed = seed.clone(),
        Some(StoreAction::Reword(interaction, words)) => batch.reword(head.id, *interaction, words.clone()),
        Some(_) => {}
        None if !done.is_final && (rolled || changes.iter().any(Change::can_be_undone)) => {
            head.steps += 1;
            batch.step(head, request.interaction, rolled || done.reveals, &changes)?;
        }
        None => {}
    }
    if done.is_final {
        batch.forget_steps(head.id);
    }
    head.rolls += performed.rolls.len() as u64;
    head.serial = performed.campaign.serial;
    batch.head(head, performed.campaign.next_timer().map(|(at, watch)| (at, watch.channel)));
    batch.records(head, &changes)?;
    let newcomers = &performed.campaign.people() - &stored.campaign.people();
    batch.members(head.id, &Vec::from_iter(newcomers))?;
    batch.journal(head.id, entry(request, command, performed))?;
    Ok(true)
}

/// What the table was told, or if it was told nothing, what the caller was.
fn entry(request: &Request, command: &Command, performed: &Performed) -> Entry {
    let (caller, replies) = (&request.caller, &performed.done.replies);
    let mut told: Vec<&Reply> = replies.iter().filter(|reply| !reply.is_private()).collect();
    told.extend(replies.first().filter(|_| told.is_empty()));
    let is_correction = matches!(performed.done.store_action, Some(StoreAction::Reword(..)));
    Entry {
        interaction: request.interaction,
        at: caller.now,
        channel: caller.channel,
        user: caller.user,
        command: command.name.to_owned(),
        audience: told.first().map(|reply| reply.audience).unwrap_or_default(),
        summary: told
            .iter()
            .filter(|_| !is_correction)
            .map(|reply| reply.summary())
            .collect::<Vec<_>>()
            .join("\n"),
        words: told.first().filter(|_| !is_correction).and_then(|reply| reply.quote.clone()),
        rolls: performed.rolls.clone(),
        witnesses: witnesses(&performed.campaign, caller),
    }
}

fn witnesses(campaign: &Campaign, caller: &Caller) -> Vec<CharacterId> {
    let scenes = &campaign.scenes;
    let scene = scenes
        .at(Some(caller.channel))
        .or(Some(&scenes.main).filter(|main| matches!(main.cast, Cast::Only(_))));
    let Some(scene) = scene else { return Vec::new() };
    campaign
        .cast()
        .filter(|it| !it.is_npc() && scenes.of(it.id).is_some_and(|its| its.id == scene.id))
        .map(|it| it.id)
        .collect()
}
