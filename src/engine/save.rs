//! What a step leaves in the database: the changed records, the journal entry, the before-images and its offers.

use super::{commit::Prepared, controls, perform::Performed, size_limit};
use crate::{
    campaign::history::Markdown,
    card::Reply,
    handler::{Output, StoreAction},
    ids::{ChannelId, InteractionId, UserId},
    store::{
        campaigns::{Lookup, StoredCampaign},
        journal::Entry,
        records::{
            Change, {self},
        },
        {self},
    },
    text::joined,
};

/// Steps between two sweeps of a campaign's offers.
const SWEEP_EVERY: u64 = 128;

/// Who took a step, where and when.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub interaction: InteractionId,
    pub at: i64,
    pub channel: ChannelId,
    /// Nobody, for a timer or an unsigned command.
    pub user: Option<UserId>,
}

/// What a handler did, against the campaign as it was.
pub struct Step {
    pub performed: Performed,
    /// Of the campaign's records, after it.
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

    /// Adds the step's writes to the batch, and brings `stored` up to date. Returns whether anything happened. If so,
    /// the replies' buttons have their ids.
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
            marks,
            ..
        } = &performed.output;
        let head = &mut stored.head;
        let rolled = !performed.rolls.is_empty() || performed.rolled_in_secret || marks.rolled;
        let is_public =
            !replies.iter().all(Reply::is_private) || !performed.output.elsewhere.is_empty();
        if changes.is_empty() && !rolled && store_action.is_none() && !is_public {
            return Ok(false);
        }
        // A post changes no record, and is still what `/undo` means. A nudge, a change of rights or resuming is not.
        let is_lasting = marks.skips_undo
            || changes.iter().any(Change::is_of_rights)
            || stored.campaign.timers.pause != performed.campaign.timers.pause;
        let is_a_lasting_setting = marks.skips_undo
            && changes
                .iter()
                .all(|it| it.is_of_settings() || !it.can_be_undone());
        let is_only_seen = is_public && stamp.user.is_some() && !is_lasting;

        match store_action {
            Some(StoreAction::Retrace { newest, .. }) => head.steps = *newest,
            Some(StoreAction::Replace) => batch.withdraw_offers(head.id),
            Some(StoreAction::NewSeed(seed)) => head.seed = seed.clone(),
            Some(StoreAction::Reword(post, words)) => batch.reword(head.id, *post, words.clone()),
            Some(_) => {}
            None if !marks.blocks_undo
                && !is_a_lasting_setting
                && (rolled || is_only_seen || changes.iter().any(Change::can_be_undone)) =>
            {
                head.steps += 1;
                *is_time_to_sweep = head.steps.is_multiple_of(SWEEP_EVERY);
                batch.step(head, stamp.interaction, rolled || marks.reveals, changes)?;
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
        // The parts come first, so that the step itself is still the latest entry when it is undone.
        for (number, (channel, reply)) in self.performed.output.elsewhere.iter().enumerate() {
            let entry = Entry {
                interaction: interaction.part(number),
                channel: *channel,
                user: None,
                rolls: Vec::new(),
                part_of: Some(interaction),
                ..self.entry(vec![reply])
            };
            batch.journal(head.id, entry, &Default::default())?;
        }
        batch.journal(head.id, self.entry(self.told()), &own)?;
        if self.performed.output.store_action == Some(StoreAction::Replace) {
            batch.restart_history(head.id);
        }
        if let Some(StoreAction::Retrace { way, step, .. }) = self.performed.output.store_action {
            batch.retrace(head.id, step, way, &self.changes)?;
        }
        stored.campaign = std::mem::take(&mut self.performed.campaign);
        stored.bytes = self.bytes;
        Ok(true)
    }

    /// What the table was told, or if it was told nothing, what the caller was.
    fn told(&self) -> Vec<&Reply> {
        let replies = &self.performed.output.replies;
        let public = Vec::from_iter(replies.iter().filter(|reply| !reply.is_private()));
        if public.is_empty() {
            Vec::from_iter(replies.first())
        } else {
            public
        }
    }

    fn entry(&self, mut told: Vec<&Reply>) -> Entry {
        let Stamp {
            interaction,
            at,
            channel,
            user,
        } = self.stamp;
        let performed = &self.performed;
        let audience = told.first().map(|reply| reply.audience).unwrap_or_default();
        // A correction changes the post's own entry, and a tracker is no news.
        if matches!(
            performed.output.store_action,
            Some(StoreAction::Reword(..) | StoreAction::Redraw)
        ) {
            told.clear();
        }
        Entry {
            interaction,
            at,
            channel,
            user,
            beats: told
                .iter()
                .filter(|it| !it.is_private())
                .flat_map(|it| it.facts.beats.iter().cloned())
                .collect(),
            command: self.command.to_owned(),
            audience,
            summary: Markdown(joined(
                told.iter().map(|reply| reply.card.summary().0),
                "\n",
            )),
            words: told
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
    /// Ends a batch that has changed the campaign.
    pub fn finish(&mut self, lookup: Lookup, mut stored: StoredCampaign) {
        if self.batch.has_writes() {
            self.batch.save_head(&mut stored.head, &stored.campaign);
            self.to_cache = Some((lookup, stored));
        }
    }
}
