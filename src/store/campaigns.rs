//! Finding, loading and saving campaigns.

use super::{
    Connection, Result, home_name,
    records::{self, Change},
    signed, unsigned,
};
use crate::{
    campaign::Campaign,
    ids::{CampaignId, ChannelId, Home},
};

/// The part of a campaign that undo never touches.
#[derive(Clone, Default)]
pub struct Head {
    pub id: CampaignId,
    pub seed: Vec<u8>,
    pub rolls: u64,
    pub serial: u64,
    pub steps: u64,
}

/// The channel's own campaign, or else its home's.
pub async fn find(db: &mut Connection, home: Home, channel: ChannelId) -> Result<Option<Head>> {
    let row: Option<(i64, Vec<u8>, i64, i64, i64)> = sqlx::query_as(
        "SELECT id, seed, rolls, serial, steps FROM bindings JOIN campaigns ON id = campaign
         WHERE bindings.home = ? AND channel IN (0, ?) ORDER BY channel = 0 LIMIT 1",
    )
    .bind(home_name(home))
    .bind(signed(channel))
    .fetch_optional(db)
    .await?;
    Ok(row.map(|(id, seed, rolls, serial, steps)| Head {
        id: unsigned(id),
        seed,
        rolls: unsigned(rolls),
        serial: unsigned(serial),
        steps: unsigned(steps),
    }))
}

pub async fn load(db: &mut Connection, head: &Head) -> Result<Campaign> {
    let rows: Vec<(String, String)> = sqlx::query_as("SELECT name, body FROM records WHERE campaign = ?")
        .bind(signed(head.id))
        .fetch_all(db)
        .await?;
    let mut campaign = Campaign { serial: head.serial, ..Campaign::default() };
    for (name, body) in rows {
        records::apply(&mut campaign, &name, Some(&body))?;
    }
    Ok(campaign)
}

/// Makes a campaign for one channel, or with none for the whole home.
pub async fn create(
    db: &mut Connection,
    home: Home,
    channel: Option<ChannelId>,
    seed: &[u8],
) -> Result<CampaignId> {
    let made =
        sqlx::query("INSERT INTO campaigns (home, seed) VALUES (?, ?)").bind(home_name(home)).bind(seed);
    let id = unsigned(made.execute(&mut *db).await?.last_insert_rowid());
    bind(db, home, channel, id).await?;
    Ok(id)
}

pub async fn bind(db: &mut Connection, home: Home, channel: Option<ChannelId>, id: CampaignId) -> Result<()> {
    sqlx::query("INSERT OR REPLACE INTO bindings (home, channel, campaign) VALUES (?, ?, ?)")
        .bind(home_name(home))
        .bind(channel.map_or(0, signed))
        .bind(signed(id))
        .execute(db)
        .await?;
    Ok(())
}

pub async fn save(db: &mut Connection, head: &Head, changes: &[Change]) -> Result<()> {
    sqlx::query("UPDATE campaigns SET seed = ?, rolls = ?, serial = ?, steps = ? WHERE id = ?")
        .bind(&head.seed)
        .bind(signed(head.rolls))
        .bind(signed(head.serial))
        .bind(signed(head.steps))
        .bind(signed(head.id))
        .execute(&mut *db)
        .await?;
    for change in changes {
        let statement = match &change.after {
            Some(body) => {
                sqlx::query("INSERT OR REPLACE INTO records (body, campaign, name) VALUES (?, ?, ?)")
                    .bind(body)
            }
            None => sqlx::query("DELETE FROM records WHERE campaign = ? AND name = ?"),
        };
        statement.bind(signed(head.id)).bind(&change.name).execute(&mut *db).await?;
    }
    Ok(())
}
