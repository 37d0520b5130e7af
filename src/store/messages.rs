//! Which of Discord's messages each card is.

use super::{Connection, Result, batch::Batch, signed, unsigned};
use crate::ids::{CampaignId, CardId, MessageId};

impl Batch {
    /// The campaign may have been deleted since.
    pub fn message(&mut self, campaign: CampaignId, card: CardId, message: MessageId) {
        self.statement("INSERT OR REPLACE INTO messages (campaign, card, message) SELECT id, ?, ? FROM campaigns WHERE id = ?")
            .bind(signed(card))
            .bind(signed(message))
            .bind(signed(campaign));
    }

    pub fn drop_messages_of_closed_cards(&mut self, campaign: CampaignId) {
        self.statement(
            "DELETE FROM messages WHERE campaign = ?
             AND NOT EXISTS (SELECT 1 FROM records WHERE campaign = messages.campaign AND name = 'card/' || card)",
        )
        .bind(signed(campaign));
    }
}

pub async fn find(db: &mut Connection, campaign: CampaignId, card: CardId) -> Result<Option<MessageId>> {
    let query = sqlx::query_scalar("SELECT message FROM messages WHERE campaign = ? AND card = ?");
    Ok(query.bind(signed(campaign)).bind(signed(card)).fetch_optional(db).await?.map(unsigned))
}
