//! This module turns a step into database writes: the changed records, the journal entry, the
//! before-images that undo restores, and the offers behind the step's buttons.

use super::{commit::Prepared, controls, perform::Performed, size_limit};
use crate::{
    campaign::{
        history::{Beat, Markdown},
        post::{Post, PostMessage},
    },
    card::Reply,
    handler::{Output, StoreAction},
    ids::{ChannelId, InteractionId, UserId},
    store::{
        self,
        campaigns::{Lookup, StoredCampaign},
        journal::NewEntry,
        records::{self, Change},
    },
    text::joined,
};

/// A campaign's unusable offers are deleted once in this many steps.
const SWEEP_EVERY: u64 = 128;

/// A stamp says who took a step, where and when.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub interaction: InteractionId,
    pub at: i64,
    pub channel: ChannelId,
    /// This is `None` for a timer or an anonymous command.
    pub user: Option<UserId>,
}

/// A step holds a handler's result, and the records that the handler changed.
pub struct Step {
    pub performed: Performed,
    /// This is the total size of the campaign's records after the step.
    pub bytes: usize,
    stamp: Stamp,
    command: &'static str,
    changes: Vec<Change>,
}

impl Step {
    pub fn new(
        before: &StoredCampaign,
        stamp: Stamp,
        command: &'static str,
        performed: Performed,
    ) -> store::Result<Self> {
        let changes = records::changes(&before.campaign, &performed.campaign)?;
        Ok(Self {
            bytes: size_limit::size_after(before.bytes, &changes),
            performed,
            stamp,
            command,
            changes,
        })
    }

    /// Adds the step's writes to the batch, gives the replies' buttons their ids, and brings
    /// `stored` up to date. Returns false, and does none of that, if the step has nothing worth
    /// saving.
    pub fn save(
        &mut self,
        Prepared {
            batch,
            is_time_to_sweep,
            ..
        }: &mut Prepared,
        stored: &mut StoredCampaign,
    ) -> store::Result<bool> {
        let Self {
            performed,
            changes,
            stamp,
            ..
        } = &*self;
        let Output {
            replies,
            store_action,
            undo_flags: marks,
            ..
        } = &performed.output;
        let head = &mut stored.head;
        let rolled = !performed.rolls.is_empty() || performed.rolled_in_secret || marks.rolled;
        let is_public =
            !replies.iter().all(Reply::is_private) || !performed.output.elsewhere.is_empty();
        if changes.is_empty() && !rolled && store_action.is_none() && !is_public {
            return Ok(false);
        }
        // A public post changes no record, but it is still the step that a user expects `/undo` to
        // take back. That does not apply to a nudge, a change of rights, or pausing and resuming.
        let is_lasting = marks.skips_undo
            || changes.iter().any(Change::is_of_rights)
            || stored.campaign.timers.pause != performed.campaign.timers.pause;
        let is_a_lasting_setting = marks.skips_undo
            && changes
                .iter()
                .all(|it| it.is_of_settings() || !it.can_be_undone());
        let is_only_seen = is_public && stamp.user.is_some() && !is_lasting;

        match store_action {
            Some(StoreAction::UndoOrRedo { newest, .. }) => head.steps = *newest,
            Some(StoreAction::Replace(_)) => batch.withdraw_offers(head.id),
            Some(StoreAction::NewSeed(seed)) => head.seed = seed.clone(),
            Some(StoreAction::Reword(post, words, edited)) => {
                batch.reword(head.id, *post, words.as_ref(), *edited)
            }
            Some(_) => {}
            None if !marks.blocks_undo
                && !is_a_lasting_setting
                && (rolled || is_only_seen || changes.iter().any(Change::can_be_undone)) =>
            {
                head.steps += 1;
                *is_time_to_sweep = head.steps.is_multiple_of(SWEEP_EVERY);
                batch.save_undo_step(head, stamp.interaction, rolled || marks.reveals, changes)?;
            }
            None => {}
        }
        if marks.blocks_undo {
            batch.forget_steps(head.id);
        }
        head.rolls += performed.rolls.len() as u64;
        head.serial = performed.campaign.serial;

        batch.save_records(head, changes)?;

        let author = stamp.user.filter(|_| !head.caller_is_member);
        batch.add_members(
            head.id,
            changes
                .iter()
                .flat_map(|change| change.new_users.iter().copied())
                .chain(author),
        )?;

        head.caller_is_member |= author.is_some();
        let Stamp {
            interaction,
            at,
            channel,
            user,
            ..
        } = self.stamp;
        let [apart, own] = controls::assign_ids(
            &mut self.performed.output.replies,
            head.id,
            interaction,
            user,
            true,
        );
        batch.post_offers(head.id, interaction, at, channel, &apart)?;
        for (number, (channel, reply)) in self.performed.output.elsewhere.iter_mut().enumerate() {
            let part = interaction.part(number);
            let [offers, _] =
                controls::assign_ids(std::slice::from_mut(reply), head.id, part, None, false);
            batch.post_offers(head.id, part, at, *channel, &offers)?;
        }
        // The replies for other channels are journalled first, so that undo finds the step's own
        // entry to be the latest.
        for (number, (channel, reply)) in self.performed.output.elsewhere.iter().enumerate() {
            let entry = NewEntry {
                interaction: interaction.part(number),
                channel: *channel,
                user: None,
                rolls: Vec::new(),
                part_of: Some(interaction),
                ..self.entry(vec![reply])
            };
            batch.journal(head.id, entry, &Default::default())?;
        }
        let mut entry = self.entry(self.replies_to_journal());
        // An ordinary message is journalled under its own author and time, whoever added it.
        let source = self
            .performed
            .output
            .replies
            .iter()
            .find_map(|it| it.route.post.as_ref()?.source);
        if let Some((_, author, written)) = source {
            entry.user = Some(author);
            entry.at = written;
            batch.add_members(head.id, [author])?;
        }
        batch.journal(head.id, entry, &own)?;
        if let Some((id, ..)) = source {
            batch.save_post_messages(
                interaction,
                &[PostMessage {
                    id,
                    is_webhook: false,
                }],
            );
        }
        if let Some(StoreAction::Replace(history)) = &mut self.performed.output.store_action {
            batch.restart_history(head.id);
            batch.import_history(head.id, interaction, std::mem::take(history))?;
        }
        if let Some(StoreAction::UndoOrRedo { way, step, .. }) = self.performed.output.store_action
        {
            batch.undo_or_redo(head.id, step, way, &self.changes)?;
        }
        stored.campaign = std::mem::take(&mut self.performed.campaign);
        stored.bytes = self.bytes;
        Ok(true)
    }

    /// Returns the replies to journal: the public replies or, if there are none, the first private
    /// reply.
    fn replies_to_journal(&self) -> Vec<&Reply> {
        let replies = &self.performed.output.replies;
        let public = Vec::from_iter(replies.iter().filter(|reply| !reply.is_private()));
        if public.is_empty() {
            Vec::from_iter(replies.first())
        } else {
            public
        }
    }

    fn entry(&self, mut replies: Vec<&Reply>) -> NewEntry {
        let Stamp {
            interaction,
            at,
            channel,
            user,
        } = self.stamp;
        let performed = &self.performed;
        let audience = replies
            .first()
            .map(|reply| reply.audience)
            .unwrap_or_default();
        // A correction changes the original post's entry, and a redrawn tracker reports nothing
        // new, so neither gets a summary.
        if matches!(
            performed.output.store_action,
            Some(StoreAction::Reword(..) | StoreAction::Redraw)
        ) {
            replies.clear();
        }
        NewEntry {
            interaction,
            at,
            channel,
            user,
            beats: replies
                .iter()
                .filter(|it| {
                    !it.is_private()
                        || it
                            .facts
                            .beats
                            .iter()
                            .any(|it| matches!(it, Beat::Whisper(_)))
                })
                .flat_map(|it| it.facts.beats.iter().cloned())
                .collect(),
            post: replies.iter().find_map(|it| {
                Some(Post {
                    small_print: Markdown::of(it.card.small_print()),
                    ..it.route.post.as_ref()?.post.clone()
                })
            }),
            command: self.command.to_owned(),
            audience,
            summary: Markdown(joined(
                replies.iter().map(|reply| reply.card.summary().0),
                "\n",
            )),
            words: replies
                .iter()
                .find_map(|reply| {
                    reply
                        .card
                        .quote
                        .as_ref()
                        .or(reply.facts.quoted_inline.as_ref())
                })
                .map(Markdown::of),
            rolls: performed.rolls.clone(),
            part_of: None,
        }
    }
}

impl Prepared {
    /// If the batch writes anything, this ends it by saving the campaign's head, and keeps the new
    /// state for the cache.
    pub fn finish(&mut self, lookup: Lookup, mut stored: StoredCampaign) {
        if self.batch.has_writes() {
            self.batch.save_head(&mut stored.head, &stored.campaign);
            self.to_cache = Some((lookup, stored));
        }
    }
}
