//! This module stores the offers behind posted buttons, and deletes those that can no longer be
//! used.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Connection, Result, batch::Batch, campaigns::Head, signed, undo, unsigned};
use crate::{
    campaign::{
        Campaign,
        invocation::{Offer, Uses},
    },
    ids::{CampaignId, ChannelId, InteractionId, UserId},
};

/// An offer that holds a file is kept for this many seconds.
const AN_HOUR: i64 = 3600;

/// This says which database table holds an interaction's offers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OfferLocation {
    Offers,
    /// The offers are in the step's own journal entry. This is for offers that only the step's
    /// author may use, and that have no `ValidWhile` condition.
    Journal,
}

/// These are the offers in the replies to one interaction that are stored in one location.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PostedOffers {
    pub offers: Vec<Offer>,
    /// These are the positions in `offers` of the offers that have been used.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub spent: BTreeSet<usize>,
    /// If the replies were private, this is the only user who saw them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub viewer: Option<UserId>,
}

/// This says how long a row of offers is kept. The numbers are stored in the column `life`.
#[derive(Clone, Copy, PartialEq)]
enum Retention {
    Permanent = 0,
    /// The offers may become unusable as play moves on, so [`sweep`] checks them.
    Temporary = 1,
    AnHour = 2,
}

impl PostedOffers {
    fn retention(&self) -> Retention {
        if self.offers.iter().any(|offer| offer.uses == Uses::Newest) {
            Retention::AnHour
        } else if self.offers.iter().any(|offer| offer.during.is_some()) {
            Retention::Temporary
        } else {
            Retention::Permanent
        }
    }

    pub fn unspent(&self) -> impl Iterator<Item = &Offer> {
        let offers = self.offers.iter().enumerate();
        offers
            .filter(|(at, offer)| !self.spent.contains(at) && !offer.is_withdrawn())
            .map(|(_, offer)| offer)
    }
}

impl Batch {
    pub fn post_offers(
        &mut self,
        campaign: CampaignId,
        interaction: InteractionId,
        at: i64,
        channel: ChannelId,
        posted: &PostedOffers,
    ) -> Result<()> {
        if posted.offers.is_empty() {
            return Ok(());
        } else if posted.retention() == Retention::AnHour {
            self.statement("DELETE FROM offers WHERE campaign = ? AND life = 2")
                .bind(signed(campaign));
        }
        // A press moves a row to `life = 1`. A replayed interaction must collide with that row, or
        // it would bring back offers that have been used.
        self.statement(
            "INSERT OR IGNORE INTO offers (campaign, life, interaction, at, channel, body)
             VALUES (?, ifnull((SELECT life FROM offers WHERE campaign = ? AND life = 1 AND interaction = ?), ?), ?, ?, ?, ?)",
        ).bind(signed(campaign)).bind(signed(campaign)).bind(signed(interaction)).bind(posted.retention() as u8)
            .bind(signed(interaction))
            .bind(at)
            .bind(signed(channel))
            .bind(serde_json::to_string(posted)?);
        Ok(())
    }

    /// Saves offers after a press. A row in the `offers` table is also marked for the next sweep to
    /// check.
    pub fn update_offers(
        &mut self,
        campaign: CampaignId,
        location: OfferLocation,
        interaction: InteractionId,
        posted: &PostedOffers,
    ) -> Result<()> {
        self.statement(match location {
            OfferLocation::Offers => "UPDATE OR REPLACE offers SET body = ?, life = max(life, 1) WHERE campaign = ? AND life IN (0, 1, 2) AND interaction = ?",
            OfferLocation::Journal => "UPDATE journal SET offers = ? WHERE campaign = ? AND interaction = ?",
        })
        .bind(serde_json::to_string(posted)?)
        .bind(signed(campaign))
        .bind(signed(interaction));
        Ok(())
    }

    pub fn withdraw_offers(&mut self, campaign: CampaignId) {
        self.statement("DELETE FROM offers WHERE campaign = ?")
            .bind(signed(campaign));
        self.statement(
            "UPDATE journal SET offers = NULL WHERE campaign = ? AND offers IS NOT NULL",
        )
        .bind(signed(campaign));
    }
}

/// Returns an interaction's offers. The offers of an undone step are kept for a redo, but are not
/// returned.
pub async fn find(
    db: &mut Connection,
    campaign: CampaignId,
    location: OfferLocation,
    interaction: InteractionId,
    now: i64,
) -> Result<Option<PostedOffers>> {
    let query = sqlx::query_scalar(match location {
        OfferLocation::Offers => {
            "SELECT body FROM offers LEFT JOIN journal USING (campaign, interaction)
             WHERE campaign = ? AND interaction = ? AND undone IS NOT 1 AND life IN (0, 1, iif(offers.at > ?, 2, 1))"
        }
        OfferLocation::Journal => {
            "SELECT offers FROM journal WHERE campaign = ? AND interaction = ? AND NOT undone AND offers IS NOT NULL"
        }
    });
    let body: Option<String> = query
        .bind(signed(campaign))
        .bind(signed(interaction))
        .bind(now - AN_HOUR)
        .fetch_optional(db)
        .await?;
    Ok(body.map(|body| serde_json::from_str(&body)).transpose()?)
}

/// Returns the last hundred sets of offers in a channel, newest first.
pub async fn recent(
    db: &mut Connection,
    campaign: CampaignId,
    channel: ChannelId,
) -> Result<Vec<(OfferLocation, InteractionId, PostedOffers)>> {
    let query = sqlx::query_as(
        "SELECT offers.at, interaction, false, body FROM offers LEFT JOIN journal USING (campaign, interaction)
         WHERE campaign = ?1 AND offers.channel = ?2 AND undone IS NOT 1
         UNION ALL
         SELECT at, interaction, true, offers FROM journal WHERE campaign = ?1 AND channel = ?2 AND NOT undone AND offers IS NOT NULL
         ORDER BY 1 DESC, 2 DESC, 3 LIMIT 100",
    );
    let rows: Vec<(i64, i64, bool, String)> = query
        .bind(signed(campaign))
        .bind(signed(channel))
        .fetch_all(db)
        .await?;
    let read = |(_, interaction, in_journal, body): (i64, i64, bool, String)| {
        let location = if in_journal {
            OfferLocation::Journal
        } else {
            OfferLocation::Offers
        };
        Ok((
            location,
            unsigned(interaction),
            serde_json::from_str(&body)?,
        ))
    };
    rows.into_iter().map(read).collect()
}

/// Deletes offers that can never be used again: they are spent, their step is undone and cannot be
/// redone, or their part of play is over and no undo can bring it back.
pub async fn sweep(
    db: &mut Connection,
    batch: &mut Batch,
    head: &Head,
    campaign: &Campaign,
) -> Result<()> {
    let query = sqlx::query_as(
        "SELECT interaction, offers.channel, body,
                undone IS 1 AND interaction NOT IN (SELECT interaction FROM before_images WHERE campaign = ?1)
         FROM offers LEFT JOIN journal USING (campaign, interaction) WHERE campaign = ?1 AND life = 1 ORDER BY interaction LIMIT 1000",
    );
    let rows: Vec<(i64, i64, String, bool)> =
        query.bind(signed(head.id)).fetch_all(&mut *db).await?;
    let states = undo::reachable_states(db, head.id, campaign).await?;
    let mut over = Vec::new();
    let mut lasting = Vec::new();
    for (interaction, channel, body, is_undone) in rows {
        // An unreadable row is skipped, so that it cannot stop play.
        let Ok(posted) = serde_json::from_str::<PostedOffers>(&body) else {
            continue;
        };
        let may_be_valid = |offer: &Offer| {
            offer.during.is_some_and(|it| {
                states
                    .iter()
                    .any(|state| it.is_current(state, unsigned(channel)))
            })
        };
        if !is_undone && posted.unspent().any(may_be_valid) {
            continue;
        }
        let lasts = !is_undone && posted.unspent().any(|offer| offer.during.is_none());
        if lasts { &mut lasting } else { &mut over }.push(interaction);
    }

    for (statement, interactions) in [
        (
            "DELETE FROM offers WHERE campaign = ? AND life = 1 AND interaction IN (SELECT value FROM json_each(?))",
            over,
        ),
        (
            "UPDATE OR REPLACE offers SET life = 0 WHERE campaign = ? AND life = 1 AND interaction IN (SELECT value FROM json_each(?))",
            lasting,
        ),
    ] {
        batch
            .statement(statement)
            .bind(signed(head.id))
            .bind(serde_json::to_string(&interactions)?);
    }
    batch.drop_messages_of_closed_cards(head.id);
    Ok(())
}

/// Deletes, in every campaign, the offers that hold a file and are at least an hour old.
pub async fn expire(db: &mut Connection, now: i64) -> Result<()> {
    // Checking first avoids taking the write lock when there is nothing to delete.
    let any = sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM offers WHERE life = 2 AND at <= ?)");
    let any = any.bind(now - AN_HOUR).fetch_one(&mut *db).await?;
    if any {
        sqlx::query("DELETE FROM offers WHERE life = 2 AND at <= ?")
            .bind(now - AN_HOUR)
            .execute(db)
            .await?;
    }
    Ok(())
}
