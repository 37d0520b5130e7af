//! What happened, who did it, and who may know.

use serde::{Deserialize, Serialize};

use super::{Connection, Result, signed};
use crate::{
    campaign::secrets::Audience,
    ids::{CampaignId, ChannelId, InteractionId, UserId},
};

pub struct Entry {
    pub interaction: InteractionId,
    /// Unix seconds.
    pub at: i64,
    pub channel: ChannelId,
    pub user: UserId,
    pub command: String,
    pub audience: Audience,
    pub summary: String,
    pub words: Option<String>,
    pub rolls: Vec<Roll>,
}

/// One numbered roll of a campaign's dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub number: u64,
    pub sides: u32,
    pub faces: Vec<u32>,
    /// How many of the faces, from the first, were set at the terminal.
    pub set: u32,
}

pub async fn has(db: &mut Connection, interaction: InteractionId) -> Result<bool> {
    let query = sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM journal WHERE interaction = ?)");
    Ok(query.bind(signed(interaction)).fetch_one(db).await?)
}

pub async fn write(db: &mut Connection, campaign: CampaignId, entry: &Entry) -> Result<()> {
    let audience = match entry.audience {
        Audience::Everyone => "everyone",
        Audience::User(_) => "person",
        Audience::Gms => "gms",
    };
    let rolls = (!entry.rolls.is_empty()).then(|| serde_json::to_string(&entry.rolls)).transpose()?;
    sqlx::query(
        "INSERT INTO people (user) SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM people WHERE user = ?1);
         INSERT INTO journal (person, campaign, interaction, at, channel, command, audience, summary, words, rolls)
         SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10 FROM people WHERE user = ?1",
    )
    .bind(signed(entry.user))
    .bind(signed(campaign))
    .bind(signed(entry.interaction))
    .bind(entry.at)
    .bind(signed(entry.channel))
    .bind(&entry.command)
    .bind(audience)
    .bind(&entry.summary)
    .bind(&entry.words)
    .bind(rolls)
    .execute(db)
    .await?;
    Ok(())
}
