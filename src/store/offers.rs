//! The offers behind buttons that have been posted.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Connection, Result, batch::Batch, signed, unsigned};
use crate::{
    campaign::invocation::{Offer, Uses},
    ids::{CampaignId, ChannelId, InteractionId, UserId},
};

/// The offers in the replies to one interaction.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Posted {
    pub offers: Vec<Offer>,
    /// Positions in `offers`.
    pub spent: BTreeSet<usize>,
    /// Who alone was shown them.
    pub viewer: Option<UserId>,
}

impl Batch {
    pub fn post_offers(
        &mut self,
        campaign: CampaignId,
        interaction: InteractionId,
        at: i64,
        channel: ChannelId,
        posted: &Posted,
    ) -> Result<()> {
        if posted.offers.iter().any(|offer| offer.uses == Uses::Newest) {
            // Within any text in the JSON, these quotes would be escaped.
            self.statement(r#"DELETE FROM offers WHERE campaign = ? AND instr(body, '"uses":"newest"')"#)
                .bind(signed(campaign));
        }
        self.statement(
            "INSERT OR IGNORE INTO offers (campaign, interaction, at, channel, body) VALUES (?, ?, ?, ?, ?)",
        )
        .bind(signed(campaign))
        .bind(signed(interaction))
        .bind(at)
        .bind(signed(channel))
        .bind(serde_json::to_string(posted)?);
        Ok(())
    }

    pub fn update_offers(
        &mut self,
        campaign: CampaignId,
        interaction: InteractionId,
        posted: &Posted,
    ) -> Result<()> {
        self.statement("UPDATE offers SET body = ? WHERE campaign = ? AND interaction = ?")
            .bind(serde_json::to_string(posted)?)
            .bind(signed(campaign))
            .bind(signed(interaction));
        Ok(())
    }

    pub fn withdraw_offers(&mut self, campaign: CampaignId) {
        self.statement("DELETE FROM offers WHERE campaign = ?").bind(signed(campaign));
    }
}

/// Those of a step that is undone are kept for its redo, and are not found.
pub async fn find(
    db: &mut Connection,
    campaign: CampaignId,
    interaction: InteractionId,
) -> Result<Option<Posted>> {
    let query = sqlx::query_scalar(
        "SELECT body FROM offers LEFT JOIN journal USING (campaign, interaction) WHERE campaign = ? AND interaction = ? AND undone IS NOT 1",
    );
    let body: Option<String> =
        query.bind(signed(campaign)).bind(signed(interaction)).fetch_optional(db).await?;
    Ok(body.map(|body| serde_json::from_str(&body)).transpose()?)
}

/// The last hundred in a channel, newest first.
pub async fn recent(
    db: &mut Connection,
    campaign: CampaignId,
    channel: ChannelId,
) -> Result<Vec<(InteractionId, Posted)>> {
    let query = sqlx::query_as(
        "SELECT interaction, body FROM offers LEFT JOIN journal USING (campaign, interaction)
         WHERE campaign = ? AND offers.channel = ? AND undone IS NOT 1 ORDER BY offers.at DESC, interaction DESC LIMIT 100",
    );
    let rows: Vec<(i64, String)> = query.bind(signed(campaign)).bind(signed(channel)).fetch_all(db).await?;
    rows.into_iter()
        .map(|(interaction, body)| Ok((unsigned(interaction), serde_json::from_str(&body)?)))
        .collect()
}
