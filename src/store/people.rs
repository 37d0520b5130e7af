//! This module records which campaigns each user appears in, and finds or erases a user's steps for
//! the privacy commands.

use super::{Connection, Result, batch::Batch, signed, unsigned};
use crate::{
    campaign::person::JournalStep,
    ids::{CampaignId, UserId},
};

impl Batch {
    /// Lists users as members of a campaign. SQL triggers keep a row in `people` for as long as a
    /// user is a member of any campaign.
    pub fn add_members(
        &mut self,
        campaign: CampaignId,
        users: impl IntoIterator<Item = UserId>,
    ) -> Result<()> {
        let users = Vec::from_iter(
            users
                .into_iter()
                .filter(|user| !user.is_placeholder())
                .map(signed),
        );
        if !users.is_empty() {
            self.statement(
                "INSERT OR IGNORE INTO members (user, campaign) SELECT value, ? FROM json_each(?)",
            )
            .bind(signed(campaign))
            .bind(serde_json::to_string(&users)?);
        }
        Ok(())
    }

    /// Deletes a user's offers, their own words and the private replies to them. Public replies
    /// stay in the journal, with no author.
    pub fn erase_history(&mut self, campaign: CampaignId, user: UserId) {
        self.statement(
            "DELETE FROM offers WHERE campaign = ? AND (
                 interaction IN (SELECT interaction FROM journal
                     WHERE campaign = ? AND person = (SELECT id FROM people WHERE user = ?))
                 OR EXISTS (SELECT 1 FROM json_tree(body)
                     WHERE (key IN ('viewer', 'only_for', 'user') AND CAST(atom AS TEXT) = ?) OR (key = 'file' AND instr(atom, ?))))",
        )
        .bind(signed(campaign))
        .bind(signed(campaign))
        .bind(signed(user))
        .bind(user.to_string())
        .bind(user.to_string());
        self.statement(
            "UPDATE journal SET person = 0, words = NULL, offers = NULL, post = NULL, summary = iif(audience = 'everyone', summary, '')
             WHERE campaign = ? AND person = (SELECT id FROM people WHERE user = ?)",
        )
        .bind(signed(campaign))
        .bind(signed(user));
    }

    pub fn forget_member(&mut self, campaign: CampaignId, user: UserId) {
        self.statement("DELETE FROM members WHERE user = ? AND campaign = ?")
            .bind(signed(user))
            .bind(signed(campaign));
    }
}

/// Returns each campaign that may hold data about the user, with the stored name of its home.
pub async fn campaigns_of(db: &mut Connection, user: UserId) -> Result<Vec<(CampaignId, String)>> {
    let query = sqlx::query_as(
        "SELECT id, home FROM campaigns
         WHERE id IN (SELECT campaign FROM members WHERE user IN (?1, ?2)) OR home = 'user/' || ?1 ORDER BY id",
    );
    let rows: Vec<(i64, String)> = query
        .bind(signed(user))
        .bind(signed(user.placeholder()))
        .fetch_all(db)
        .await?;
    Ok(rows
        .into_iter()
        .map(|(id, home)| (unsigned(id), home))
        .collect())
}

pub async fn count_steps(db: &mut Connection, campaign: CampaignId, user: UserId) -> Result<u64> {
    let query = sqlx::query_scalar(
        "SELECT count(*) FROM journal WHERE campaign = ? AND person IN (SELECT id FROM people WHERE user IN (?, ?))",
    );
    Ok(unsigned(
        query
            .bind(signed(campaign))
            .bind(signed(user))
            .bind(signed(user.placeholder()))
            .fetch_one(db)
            .await?,
    ))
}

/// Returns the user's steps, oldest first. A reply that was for GMs is left out, because the user
/// may no longer be a GM.
pub async fn steps_of(
    db: &mut Connection,
    campaign: CampaignId,
    user: UserId,
) -> Result<Vec<JournalStep>> {
    let query = sqlx::query_as(
        "SELECT at, channel, command, words, iif(audience = 'gms', NULL, summary) FROM journal
         WHERE campaign = ? AND person IN (SELECT id FROM people WHERE user IN (?, ?)) ORDER BY id",
    );
    let rows: Vec<(i64, i64, _, _, _)> = query
        .bind(signed(campaign))
        .bind(signed(user))
        .bind(signed(user.placeholder()))
        .fetch_all(db)
        .await?;
    let step = |(at, channel, command, words, reply)| JournalStep {
        campaign,
        at,
        channel: unsigned(channel),
        command,
        words,
        reply,
    };
    Ok(rows.into_iter().map(step).collect())
}
