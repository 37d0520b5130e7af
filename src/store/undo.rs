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
    for (name, body) in serde_json::from_str::<BTreeMap<String, Option<String>>>(&images)? {
        records::apply(&mut before, &name, body.as_deref())?;
    }
    Ok(Some(Step {
        happening: journal::find(db, unsigned(interaction), reader).await?,
        before,
        guarded,
        is_latest,
    }))
}
