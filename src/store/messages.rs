//! This module records which Discord message shows each card, so that the card can be edited later.

use super::{Connection, Result, batch::Batch, signed, unsigned};
use crate::ids::{CampaignId, CardId, MessageId};

impl Batch {
    /// Records the messages in which cards were posted. It skips any card whose campaign has been
    /// deleted since.
    pub fn save_messages(
        &mut self,
        posted: impl Iterator<Item = (CampaignId, CardId, MessageId)>,
    ) -> Result<()> {
        let rows =
            Vec::from_iter(posted.map(|(campaign, card, message)| {
                [signed(campaign), signed(card), signed(message)]
            }));
        self.statement(
            "INSERT OR REPLACE INTO messages (campaign, card, message)
             SELECT campaigns.id, value ->> 1, value ->> 2 FROM json_each(?) JOIN campaigns ON campaigns.id = value ->> 0",
        )
        .bind(serde_json::to_string(&rows)?);
        Ok(())
    }

    pub fn drop_messages_of_closed_cards(&mut self, campaign: CampaignId) {
        self.statement(
            "DELETE FROM messages WHERE campaign = ?
             AND NOT EXISTS (SELECT 1 FROM records WHERE campaign = messages.campaign AND name = 'card/' || card)",
        )
        .bind(signed(campaign));
    }
}

pub async fn find(
    db: &mut Connection,
    campaign: CampaignId,
    card: CardId,
) -> Result<Option<MessageId>> {
    let query = sqlx::query_scalar("SELECT message FROM messages WHERE campaign = ? AND card = ?");
    Ok(query
        .bind(signed(campaign))
        .bind(signed(card))
        .fetch_optional(db)
        .await?
        .map(unsigned))
}
