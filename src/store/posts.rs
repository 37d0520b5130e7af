//! This module finds a post from a message that shows it, and saves changes to its words.

use super::{Connection, Result, batch::Batch, home_named, journal, signed, unsigned};
use crate::{
    campaign::{
        history::Markdown,
        post::{PostMessage, StoredPost},
    },
    ids::{CampaignId, ChannelId, Home, InteractionId, MessageId, UserId},
};

impl Batch {
    /// Records the messages that show a post, in place of any that showed it before.
    pub fn save_post_messages(&mut self, step: InteractionId, messages: &[PostMessage]) {
        self.statement("DELETE FROM post_messages WHERE interaction = ?")
            .bind(signed(step));
        for message in messages {
            self.statement("INSERT OR REPLACE INTO post_messages SELECT ?, interaction, ? FROM journal WHERE interaction = ?").bind(signed(message.id)).bind(message.is_webhook).bind(signed(step));
        }
    }

    /// Replaces the words of a post, or clears them if it was deleted. `edited` is when an ordinary
    /// message was edited.
    pub fn reword(
        &mut self,
        campaign: CampaignId,
        step: InteractionId,
        words: Option<&Markdown>,
        edited: Option<i64>,
    ) {
        self.statement("UPDATE journal SET words = ?, post = json_patch(post, ?) WHERE campaign = ? AND interaction = ?")
.bind(words.map(|it| it.0.clone())).bind(edited.map_or("{}".to_owned(), |at| format!(r#"{{"edited":{at}}}"#))).bind(signed(campaign)).bind(signed(step));
        // The buttons on a post from an earlier release contain its old words, so they are deleted.
        self.statement("UPDATE journal SET offers = NULL WHERE campaign = ? AND id >= (SELECT id FROM journal WHERE interaction = ? AND post IS NULL) AND instr(offers, ?)")
.bind(signed(campaign)).bind(signed(step)).bind(format!(r#""post":"{step}""#));
    }
}

pub async fn find(
    db: &mut Connection,
    campaign: CampaignId,
    message: MessageId,
    reader: UserId,
) -> Result<Option<StoredPost>> {
    let query = sqlx::query_as(
        "SELECT interaction, post FROM post_messages JOIN journal USING (interaction) WHERE message = ? AND campaign = ? AND post IS NOT NULL",
    );
    let found: Option<(i64, String)> = query
        .bind(signed(message))
        .bind(signed(campaign))
        .fetch_optional(&mut *db)
        .await?;
    let Some((step, post)) = found else {
        return Ok(None);
    };
    let query = sqlx::query_as(
        "SELECT message, is_webhook FROM post_messages WHERE interaction = ? ORDER BY message",
    );
    let messages: Vec<(i64, bool)> = query.bind(step).fetch_all(&mut *db).await?;
    Ok(Some(StoredPost {
        entry: journal::find(db, unsigned(step), reader).await?,
        post: serde_json::from_str(&post)?,
        messages: messages
            .into_iter()
            .map(|(id, is_webhook)| PostMessage {
                id: unsigned(id),
                is_webhook,
            })
            .collect(),
    }))
}

/// Returns every channel whose ordinary messages count as posts.
pub async fn recorded_channels(db: &mut Connection) -> Result<Vec<(Home, ChannelId)>> {
    let query = sqlx::query_as(
        r#"SELECT home, CAST(substr(name, 9) AS INTEGER) FROM records INDEXED BY recorded_channels JOIN campaigns ON id = campaign
         WHERE name GLOB 'channel/*' AND instr(body, '"recorded"')"#,
    );
    let rows: Vec<(String, i64)> = query.fetch_all(db).await?;
    Ok(rows
        .into_iter()
        .map(|(home, channel)| (home_named(&home), unsigned(channel)))
        .collect())
}
