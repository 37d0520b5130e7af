//! Records as they were before each of the last steps.

use std::collections::BTreeMap;

use super::{
    Connection, Result,
    batch::Batch,
    campaigns::Head,
    journal,
    records::{self, Change},
    signed, unsigned,
};
use crate::{
    campaign::{Campaign, archive::Step},
    ids::{CampaignId, InteractionId, UserId},
};

pub const STEPS_KEPT: u64 = 50;

/// Bodies by their records' names. `None` is a record that did not exist.
type Images = BTreeMap<String, Option<String>>;

fn restore(campaign: &mut Campaign, images: &Images) -> Result<()> {
    images.iter().try_for_each(|(name, body)| records::apply(campaign, name, body.as_deref()))
}

impl Batch {
    /// Keeps the before-images of step `head.steps`.
    pub fn step(
        &mut self,
        head: &Head,
        interaction: InteractionId,
        guarded: bool,
        changes: &[Change],
    ) -> Result<()> {
        let images: BTreeMap<_, _> = changes
            .iter()
            .filter(|change| change.can_be_undone())
            .map(|change| (&change.name, &change.before))
            .collect();
        self.statement("INSERT OR REPLACE INTO before_images (campaign, slot, step, interaction, guarded, records) VALUES (?, ?, ?, ?, ?, ?)")
            .bind(signed(head.id))
            .bind(signed(head.steps % STEPS_KEPT))
            .bind(signed(head.steps))
            .bind(signed(interaction))
            .bind(guarded)
            .bind(serde_json::to_string(&images)?);
        Ok(())
    }

    /// The step's buttons go with it. Its journal entry and its rolls stay.
    pub fn undone(&mut self, campaign: CampaignId, interaction: InteractionId) {
        for statement in [
            "DELETE FROM before_images WHERE campaign = ? AND interaction = ?",
            "DELETE FROM offers WHERE campaign = ? AND interaction = ?",
            "UPDATE journal SET undone = 1 WHERE campaign = ? AND interaction = ?",
        ] {
            self.statement(statement).bind(signed(campaign)).bind(signed(interaction));
        }
    }

    pub fn forget_steps(&mut self, campaign: CampaignId) {
        self.statement("DELETE FROM before_images WHERE campaign = ?").bind(signed(campaign));
    }
}

pub async fn last_step(
    db: &mut Connection,
    head: &Head,
    campaign: &Campaign,
    reader: UserId,
) -> Result<Option<Step>> {
    let query = sqlx::query_as(
        "SELECT interaction, guarded, records, interaction = (SELECT interaction FROM journal WHERE campaign = ?1 ORDER BY id DESC LIMIT 1)
         FROM before_images WHERE campaign = ?1 AND step = ?2",
    );
    let row: Option<(i64, bool, String, bool)> =
        query.bind(signed(head.id)).bind(signed(head.steps)).fetch_optional(&mut *db).await?;
    let Some((interaction, guarded, images, is_latest)) = row else { return Ok(None) };
    let mut before = campaign.clone();
    restore(&mut before, &serde_json::from_str(&images)?)?;
    Ok(Some(Step {
        happening: journal::find(db, unsigned(interaction), reader).await?,
        before,
        guarded,
        is_latest,
    }))
}

/// Changes what each step would bring back, and leaves out the records in `unlisted`. `edit` gets a campaign
/// that holds only that step's records.
pub async fn rewrite_steps(
    db: &mut Connection,
    id: CampaignId,
    unlisted: &[String],
    edit: impl Fn(&mut Campaign),
) -> Result<()> {
    let query = sqlx::query_as("SELECT slot, records FROM before_images WHERE campaign = ?");
    let steps: Vec<(i64, String)> = query.bind(signed(id)).fetch_all(&mut *db).await?;
    for (slot, stored) in steps {
        let (mut images, mut kept): (Images, _) = (serde_json::from_str(&stored)?, Campaign::default());
        restore(&mut kept, &images)?;
        let mut edited = kept.clone();
        edit(&mut edited);
        images.extend(records::changes(&kept, &edited)?.into_iter().map(|it| (it.name, it.after)));
        images.retain(|name, _| !unlisted.contains(name));
        let query = sqlx::query("UPDATE before_images SET records = ? WHERE campaign = ? AND slot = ?");
        query.bind(serde_json::to_string(&images)?).bind(signed(id)).bind(slot).execute(&mut *db).await?;
    }
    Ok(())
}
