//! Finding, loading and binding campaigns.

use super::{Connection, Result, batch::Batch, home_name, home_named, records, signed, unsigned};
use crate::campaign::timers::CLOCKS_DIFFER;
use crate::{
    campaign::{Campaign, archive::Neighbour, settings::Settings},
    ids::{CampaignId, ChannelId, Home, InteractionId},
};

/// The part of a campaign that undo never touches.
#[derive(Clone, Default)]
pub struct Head {
    pub id: CampaignId,
    pub seed: Vec<u8>,
    pub rolls: u64,
    pub serial: u64,
    pub steps: u64,
    /// The table has been shown the hash of the seed.
    pub is_promised: bool,
}

/// Which campaign a request is for.
#[derive(Clone, Copy, Debug)]
pub enum Address {
    /// The channel's own, or else its home's.
    Channel(Home, ChannelId),
    Id(CampaignId),
}

pub struct Stored {
    pub head: Head,
    pub campaign: Campaign,
}

pub async fn load(db: &mut Connection, address: Address) -> Result<Option<Stored>> {
    Ok(load_after(Batch::default(), db, address, InteractionId::default()).await?.0)
}

/// Runs the batch, and gives the campaign and whether the interaction is in any journal already.
///
/// That is one statement, so it sees one state of the database.
pub async fn load_after(
    mut batch: Batch,
    db: &mut Connection,
    address: Address,
    interaction: InteractionId,
) -> Result<(Option<Stored>, bool)> {
    let (home, channel, id) = match address {
        Address::Channel(home, channel) => (home_name(home), signed(channel), None),
        Address::Id(id) => (String::new(), 0, Some(signed(id))),
    };
    batch
        .statement(
            "SELECT id IS NOT NULL, EXISTS (SELECT 1 FROM journal WHERE interaction = ?),
                    ifnull(id, 0), ifnull(seed, x''), ifnull(rolls, 0), ifnull(serial, 0), ifnull(steps, 0), ifnull(promised, 0),
                    (SELECT group_concat(name || ' ' || body, char(10)) FROM records WHERE campaign = id)
             FROM (SELECT 1) LEFT JOIN campaigns ON id = coalesce(
                 ?,
                 (SELECT campaign FROM bindings WHERE home = ? AND channel = ?),
                 (SELECT campaign FROM bindings WHERE home = ? AND channel = 0))",
        )
        .bind(signed(interaction))
        .bind(id)
        .bind(home.clone())
        .bind(channel)
        .bind(home);
    type Row = (bool, bool, i64, Vec<u8>, i64, i64, i64, bool, Option<String>);
    let (head, seen, id, seed, rolls, serial, steps, is_promised, bodies): Row = batch.fetch(db).await?;
    let mut campaign = Campaign { serial: unsigned(serial), ..Campaign::default() };
    // A body is compact JSON, which holds no raw line break.
    for (name, body) in bodies
        .iter()
        .flat_map(|bodies| bodies.split('\n'))
        .map(|record| record.split_once(' ').unwrap_or((record, "")))
    {
        records::apply(&mut campaign, name, Some(body))?;
    }
    let head = head.then(|| Head {
        id: unsigned(id),
        seed,
        rolls: unsigned(rolls),
        serial: unsigned(serial),
        steps: unsigned(steps),
        is_promised,
    });
    Ok((head.map(|head| Stored { head, campaign }), seen))
}

/// Makes a campaign for one channel, or with none for the whole home.
pub async fn create(
    db: &mut Connection,
    home: Home,
    channel: Option<ChannelId>,
    seed: &[u8],
) -> Result<CampaignId> {
    let made = sqlx::query("INSERT INTO campaigns (home, seed, promised) VALUES (?, ?, 0)")
        .bind(home_name(home))
        .bind(seed);
    let id = unsigned(made.execute(&mut *db).await?.last_insert_rowid());
    bind(db, home, channel, id).await?;
    Ok(id)
}

pub async fn bind(db: &mut Connection, home: Home, channel: Option<ChannelId>, id: CampaignId) -> Result<()> {
    let query = sqlx::query("INSERT OR REPLACE INTO bindings (home, channel, campaign) VALUES (?, ?, ?)");
    query.bind(home_name(home)).bind(channel.map_or(0, signed)).bind(signed(id)).execute(db).await?;
    Ok(())
}

/// Everything of the campaign's goes with it.
pub async fn delete(db: &mut Connection, id: CampaignId) -> Result<()> {
    sqlx::query("DELETE FROM campaigns WHERE id = ?").bind(signed(id)).execute(db).await?;
    Ok(())
}

pub async fn delete_all(db: &mut Connection, home: Home) -> Result<()> {
    sqlx::query("DELETE FROM campaigns WHERE home = ?").bind(home_name(home)).execute(db).await?;
    Ok(())
}

pub async fn neighbours(db: &mut Connection, home: Home, current: CampaignId) -> Result<Vec<Neighbour>> {
    let rows: Vec<(i64, String, String, bool)> = sqlx::query_as(
        "SELECT id, ifnull((SELECT body FROM records WHERE campaign = id AND name = 'settings'), '{}'),
                ifnull((SELECT body FROM records WHERE campaign = id AND name = 'rights'), '{}'),
                EXISTS (SELECT 1 FROM bindings WHERE campaign = id AND channel = 0)
         FROM campaigns WHERE home = ? ORDER BY id",
    )
    .bind(home_name(home))
    .fetch_all(db)
    .await?;
    let neighbour = |(id, settings, rights, is_default): (i64, String, String, bool)| {
        let (id, name) = (unsigned(id), serde_json::from_str::<Settings>(&settings)?.name);
        Ok(Neighbour { id, name, rights: serde_json::from_str(&rights)?, current: id == current, is_default })
    };
    rows.into_iter().map(neighbour).collect()
}

/// A nudge or a deadline that has come due.
pub struct DueTimer {
    pub campaign: CampaignId,
    pub home: Home,
    pub serial: u64,
    pub at: i64,
    pub channel: ChannelId,
}

/// Earliest first, and then those that a wrong clock started.
///
/// The terminal's campaigns and Discord's can share a file, and each rings its own.
pub async fn due(db: &mut Connection, now: i64, at_terminal: bool) -> Result<Vec<DueTimer>> {
    let query = sqlx::query_as(
        "SELECT * FROM (SELECT id, home, serial, due, due_channel FROM campaigns WHERE due <= ?1 AND (home = 'terminal') = ?2 ORDER BY due LIMIT 32)
         UNION SELECT * FROM (SELECT id, home, serial, due, due_channel FROM campaigns WHERE timed_from > ?3 AND (home = 'terminal') = ?2 LIMIT 32)
         ORDER BY due",
    );
    let rows: Vec<(i64, String, i64, i64, i64)> =
        query.bind(now).bind(at_terminal).bind(now + CLOCKS_DIFFER).fetch_all(db).await?;
    Ok(rows
        .into_iter()
        .map(|(id, home, serial, at, channel)| DueTimer {
            home: home_named(&home),
            campaign: unsigned(id),
            serial: unsigned(serial),
            at,
            channel: unsigned(channel),
        })
        .collect())
}

pub async fn postpone(db: &mut Connection, id: CampaignId, now: i64, by: i64) -> Result<()> {
    sqlx::query("UPDATE campaigns SET due = ?, timed_from = ? WHERE id = ? AND due IS NOT NULL")
        .bind(now + by)
        .bind(now)
        .bind(signed(id))
        .execute(db)
        .await?;
    Ok(())
}
