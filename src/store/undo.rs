//! This module stores what undo and redo need. For each recent step it keeps before-images, which
//! are the changed records as they were before the step. Undoing a step replaces those with the
//! records as they were after it, for redo.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Connection, Result,
    batch::Batch,
    campaigns::Head,
    journal,
    records::{
        Change, {self},
    },
    signed, unsigned,
};
use crate::{
    campaign::{
        Campaign,
        archive::{UndoDirection, UndoStep},
    },
    ids::{CampaignId, InteractionId, UserId},
};

pub const STEPS_KEPT: u64 = 50;

/// This maps the names of records to their bodies. `None` means that the record did not exist.
type Images = BTreeMap<String, Option<String>>;

fn restore(campaign: &mut Campaign, images: &Images) -> Result<()> {
    images
        .iter()
        .try_for_each(|(name, body)| records::apply(campaign, name, body.as_deref()))
}

fn images(changes: &[Change]) -> Result<String> {
    let undoable = changes.iter().filter(|change| change.can_be_undone());
    Ok(serde_json::to_string(
        &undoable
            .map(|change| (&change.name, &change.before))
            .collect::<BTreeMap<_, _>>(),
    )?)
}

impl Batch {
    /// Stores the before-images of step number `head.steps`, over those of the step `STEPS_KEPT`
    /// earlier.
    pub fn save_undo_step(
        &mut self,
        head: &Head,
        interaction: InteractionId,
        guarded: bool,
        changes: &[Change],
    ) -> Result<()> {
        self.statement("INSERT OR REPLACE INTO before_images (campaign, slot, step, interaction, guarded, records) VALUES (?, ?, ?, ?, ?, ?)")
            .bind(signed(head.id))
            .bind(signed(head.steps % STEPS_KEPT))
            .bind(signed(head.steps))
            .bind(signed(interaction))
            .bind(guarded).bind(images(changes)?);
        Ok(())
    }

    /// Marks a step as undone or redone. `changes` are those that the undo or redo made, and are
    /// stored so that it can be reversed in turn. Call this after adding the journal entry of the
    /// undo or redo.
    pub fn undo_or_redo(
        &mut self,
        campaign: CampaignId,
        save_undo_step: InteractionId,
        way: UndoDirection,
        changes: &[Change],
    ) -> Result<()> {
        self.statement(
            "UPDATE before_images SET records = ?, undone = iif(?, (SELECT max(id) FROM journal WHERE journal.campaign = before_images.campaign), NULL)
             WHERE campaign = ? AND interaction = ?",
        )
        .bind(images(changes)?)
        .bind(way == UndoDirection::Back)
        .bind(signed(campaign))
        .bind(signed(save_undo_step));
        self.statement("UPDATE journal SET undone = ? WHERE interaction = ? OR part_of = ?")
            .bind(way == UndoDirection::Back)
            .bind(signed(save_undo_step))
            .bind(signed(save_undo_step));
        // The step's permanent offers become temporary, so that the next sweep checks them.
        self.statement(
            "UPDATE OR REPLACE offers SET life = 1 WHERE campaign = ? AND life = 0 AND interaction = ?",
        )
        .bind(signed(campaign))
        .bind(signed(save_undo_step));
        Ok(())
    }

    pub fn forget_steps(&mut self, campaign: CampaignId) {
        self.statement("DELETE FROM before_images WHERE campaign = ?")
            .bind(signed(campaign));
    }
}

/// This is a row of the table `before_images`.
struct StoredStep {
    number: u64,
    interaction: InteractionId,
    guarded: bool,
    images: Images,
    /// This is the row id of the step's journal entry or, for an undone step, of the undo's entry.
    entry: i64,
    /// The step was public, or the reader took it.
    was_seen: bool,
}

/// Returns the steps that are in effect, newest first. With `undone`, it returns the undone steps
/// instead, starting with the most recently undone.
async fn stored_steps(
    db: &mut Connection,
    id: CampaignId,
    reader: UserId,
    undone: bool,
) -> Result<Vec<StoredStep>> {
    let query = sqlx::query_as(
        "SELECT step, interaction, guarded, records, ifnull(kept.undone, id), audience = 'everyone' OR person IS (SELECT id FROM people WHERE user = ?)
         FROM before_images AS kept JOIN journal USING (campaign, interaction)
         WHERE campaign = ? AND (kept.undone IS NOT NULL) = ? ORDER BY kept.undone DESC, step DESC",
    );
    let rows: Vec<(i64, i64, bool, String, i64, bool)> = query
        .bind(signed(reader))
        .bind(signed(id))
        .bind(undone)
        .fetch_all(db)
        .await?;
    let read = |(number, interaction, guarded, images, entry, was_seen): (
        i64,
        i64,
        bool,
        String,
        i64,
        bool,
    )| {
        let number = unsigned(number);
        let interaction = unsigned(interaction);
        Ok(StoredStep {
            number,
            interaction,
            guarded,
            images: serde_json::from_str(&images)?,
            entry,
            was_seen,
        })
    };
    rows.into_iter().map(read).collect()
}

async fn step(
    db: &mut Connection,
    head: &Head,
    campaign: &Campaign,
    reader: UserId,
    ignored: &[&str],
    kept: &StoredStep,
    newest_then: u64,
) -> Result<UndoStep> {
    let query = sqlx::query_as(
        "WITH since AS (SELECT * FROM journal WHERE campaign = ? AND id > ? AND command NOT IN (SELECT value FROM json_each(?)))
         SELECT NOT EXISTS (SELECT 1 FROM since),
                (SELECT interaction FROM since WHERE audience = 'everyone' AND summary != '' AND command != ? AND NOT undone ORDER BY id DESC)",
    );
    let (is_latest, lasting): (bool, Option<i64>) = query
        .bind(signed(head.id))
        .bind(kept.entry)
        .bind(serde_json::to_string(ignored)?)
        .bind(journal::TIMER)
        .fetch_one(&mut *db)
        .await?;
    let lasting_since = match lasting {
        Some(interaction) => Some(journal::find(db, unsigned(interaction), reader).await?),
        None => None,
    };
    let mut campaign = campaign.clone();
    restore(&mut campaign, &kept.images)?;
    let entry = journal::find(db, kept.interaction, reader).await?;
    Ok(UndoStep {
        entry,
        campaign,
        newest_after: newest_then,
        guarded: kept.guarded,
        is_latest,
        skipped_entry: lasting_since,
    })
}

/// Returns the last step that the reader saw, skipping other users' later private steps. If any of
/// those changed the same records, or the reader saw no step, it returns the newest step instead.
pub async fn to_undo(
    db: &mut Connection,
    head: &Head,
    campaign: &Campaign,
    reader: UserId,
    ignored: &[&str],
) -> Result<Option<UndoStep>> {
    let steps = stored_steps(db, head.id, reader, false).await?;
    let (unseen, older) = steps.split_at(steps.iter().take_while(|it| !it.was_seen).count());
    let touched: BTreeSet<&String> = unseen.iter().flat_map(|it| it.images.keys()).collect();
    let apart = older
        .first()
        .filter(|it| it.images.keys().all(|name| !touched.contains(name)));
    let Some(chosen) = apart.or(steps.first()) else {
        return Ok(None);
    };
    let others = steps
        .iter()
        .map(|it| it.number)
        .filter(|&number| number != chosen.number);
    let newest_then = others.max().unwrap_or(chosen.number.saturating_sub(1));
    Ok(Some(
        step(db, head, campaign, reader, ignored, chosen, newest_then).await?,
    ))
}

/// Returns the most recently undone step, if nothing else has happened since.
pub async fn to_redo(
    db: &mut Connection,
    head: &Head,
    campaign: &Campaign,
    reader: UserId,
    ignored: &[&str],
) -> Result<Option<UndoStep>> {
    let Some(last) = stored_steps(db, head.id, reader, true)
        .await?
        .into_iter()
        .next()
    else {
        return Ok(None);
    };
    Ok(Some(
        step(
            db,
            head,
            campaign,
            reader,
            ignored,
            &last,
            last.number.max(head.steps),
        )
        .await?,
    )
    .filter(|it| it.is_latest))
}

/// Returns the current campaign, and a partial campaign for each fight, scene, pending roll or
/// called roll that undo or redo could bring back. An offer that is valid in any of them must be
/// kept.
pub(super) async fn reachable_states(
    db: &mut Connection,
    id: CampaignId,
    now: &Campaign,
) -> Result<Vec<Campaign>> {
    let query = sqlx::query_as(
        "SELECT key, value FROM before_images, json_each(records) WHERE campaign = ? AND value IS NOT NULL
         AND (key = 'scenes' OR key GLOB 'place/*' OR key GLOB 'decision/*' OR key GLOB 'summons/*')",
    );
    let images: Vec<(String, String)> = query.bind(signed(id)).fetch_all(db).await?;
    let mut states = vec![now.clone()];
    for (name, body) in images {
        let mut state = Campaign::default();
        records::apply(&mut state, &name, Some(&body))?;
        states.push(state);
    }
    Ok(states)
}

/// Applies `edit` to the images of every stored step, and removes the records named in `unlisted`.
/// `edit` receives a campaign that holds only that step's records.
pub async fn rewrite_steps(
    db: &mut Connection,
    batch: &mut Batch,
    id: CampaignId,
    unlisted: &[String],
    edit: impl Fn(&mut Campaign),
) -> Result<()> {
    let query = sqlx::query_as("SELECT slot, records FROM before_images WHERE campaign = ?");
    let steps: Vec<(i64, String)> = query.bind(signed(id)).fetch_all(&mut *db).await?;
    for (slot, stored) in steps {
        let (mut images, mut kept): (Images, _) =
            (serde_json::from_str(&stored)?, Campaign::default());
        restore(&mut kept, &images)?;
        let mut edited = kept.clone();
        edit(&mut edited);
        images.extend(
            records::changes(&kept, &edited)?
                .into_iter()
                .map(|it| (it.name, it.after)),
        );
        images.retain(|name, _| !unlisted.contains(name));
        let rewritten = serde_json::to_string(&images)?;
        if rewritten != stored {
            batch
                .statement("UPDATE before_images SET records = ? WHERE campaign = ? AND slot = ?")
                .bind(rewritten)
                .bind(signed(id))
                .bind(slot);
        }
    }
    Ok(())
}
