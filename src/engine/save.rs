//! What a step leaves in the database: the changed records, the journal entry and the before-images.

use super::{perform::Performed, room};
use crate::{
    ids::{ChannelId, InteractionId, UserId},
    store::{self, batch::Batch, cache::Cache, campaigns::Stored, journal::Entry, records::Change},
    table::{Done, StoreAction},
    views::Reply,
};

/// Who took a step, where and when.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub interaction: InteractionId,
    pub at: i64,
    pub channel: ChannelId,
    /// Nobody, for a timer.
    pub user: Option<UserId>,
}

/// `changes` are those from `stored` to `performed`. Returns whether anything happened.
pub fn save(
    (batch, cache): (&mut Batch, &Cache),
    stamp: Stamp,
    command: &str,
    stored: &mut Stored,
    performed: &Performed,
    changes: &[Change],
) -> store::Result<bool> {
    let (Done { replies, store_action, marks }, head) = (&performed.done, &mut stored.head);

    let rolled = !performed.rolls.is_empty() || performed.rolled_in_secret || marks.rolled;
    let is_public = !replies.iter().all(Reply::is_private);
    if changes.is_empty() && !rolled && store_action.is_none() && !is_public {
        return Ok(false);
    }
    // A post changes no record, and is still what `/undo` means. A nudge or a change of rights is not.
    let is_only_seen = is_public && stamp.user.is_some() && !changes.iter().any(Change::is_of_rights);
    match store_action {
        Some(StoreAction::Retrace { newest, .. }) => head.steps = *newest,
        Some(StoreAction::Replace) => batch.withdraw_offers(head.id),
        Some(StoreAction::NewSeed(seed)) => head.seed = seed.clone(),
        Some(StoreAction::Reword(interaction, words)) => batch.reword(head.id, *interaction, words.clone()),
        Some(_) => {}
        None if !marks.is_final && (rolled || is_only_seen || changes.iter().any(Change::can_be_undone)) => {
            head.steps += 1;
            batch.step(head, stamp.interaction, rolled || marks.reveals, changes)?;
        }
        None => {}
    }
    if marks.is_final {
        batch.forget_steps(head.id);
    }
    head.rolls += performed.rolls.len() as u64;
    head.serial = performed.campaign.serial;
    head.revision = rand::random();
    batch.records(head, changes)?;
    batch.head(head, &performed.campaign);
    batch.members(head.id, &Vec::from_iter(changes.iter().flat_map(|change| &change.newcomers).copied()))?;
    batch.journal(head.id, entry(stamp, command, performed))?;
    if let Some(StoreAction::Retrace { way, step, .. }) = *store_action {
        batch.retrace(head.id, step, way, changes)?;
    }
    cache.keep(Stored {
        head: head.clone(),
        campaign: performed.campaign.clone(),
        bytes: room::size_after(stored.bytes, changes),
    });
    Ok(true)
}

/// What the table was told, or if it was told nothing, what the caller was.
fn entry(Stamp { interaction, at, channel, user }: Stamp, command: &str, performed: &Performed) -> Entry {
    let replies = &performed.done.replies;
    let mut told: Vec<&Reply> = replies.iter().filter(|reply| !reply.is_private()).collect();
    if told.is_empty() {
        told.extend(replies.first());
    }
    let audience = told.first().map(|reply| reply.audience).unwrap_or_default();
    // A correction changes the post's own entry.
    if matches!(performed.done.store_action, Some(StoreAction::Reword(..))) {
        told.clear();
    }
    Entry {
        interaction,
        at,
        channel,
        user,
        command: command.to_owned(),
        audience,
        summary: told.iter().map(|reply| reply.summary()).collect::<Vec<_>>().join("\n"),
        words: told.first().and_then(|reply| reply.quote.clone()),
        rolls: performed.rolls.clone(),
        witnesses: performed.campaign.witnesses(channel),
    }
}
