//! This module finds, loads, creates and deletes campaigns, and binds them to channels.

use sqlx::{Row, sqlite::SqliteRow};

use super::{Connection, Result, batch::Batch, home_name, home_named, records, signed, unsigned};
use crate::{
    campaign::{Campaign, archive::CampaignSummary, settings::Settings, timers::MOST_CLOCK_SKEW},
    ids::{CampaignId, ChannelId, Home, InteractionId, UserId},
};

/// The head is a campaign's own row in the database, as opposed to its records. Undo never changes
/// it.
#[derive(Clone, Default)]
pub struct Head {
    pub id: CampaignId,
    pub seed: Vec<u8>,
    pub rolls: u64,
    pub serial: u64,
    pub steps: u64,
    /// This is set once the table has been shown the hash of the dice seed.
    pub is_hash_shown: bool,
    /// The revision is a random number that changes whenever any record does.
    pub revision: i64,
    /// This says whether the user who made the lookup is listed as a member.
    pub caller_is_member: bool,
    /// This says whether the lookup's channel has a reply that could not be posted.
    pub has_undelivered: bool,
}

/// This identifies the campaign that a request is for.
#[derive(Clone, Copy, Debug)]
pub enum Address {
    /// This means the channel's own campaign, or else the default campaign of its home.
    Channel(Home, ChannelId),
    Id(CampaignId),
}

/// A lookup names a campaign, and also the interaction and the caller that are checked in the same
/// query as its head.
#[derive(Clone, Copy)]
pub struct Lookup {
    pub address: Address,
    pub interaction: InteractionId,
    pub caller: Option<(UserId, ChannelId)>,
}

impl Lookup {
    pub fn by_id(campaign: CampaignId) -> Self {
        Self {
            address: Address::Id(campaign),
            interaction: InteractionId::default(),
            caller: None,
        }
    }
}

#[derive(Clone, Default)]
pub struct StoredCampaign {
    pub head: Head,
    pub campaign: Campaign,
    /// This is the total size of the campaign's records, including their names.
    pub bytes: usize,
}

impl Head {
    fn from_row(row: &SqliteRow) -> Result<Option<Self>> {
        let Some(id) = row.try_get::<Option<i64>, _>("id")? else {
            return Ok(None);
        };
        let count = |column| row.try_get(column).map(unsigned);
        Ok(Some(Self {
            id: unsigned(id),
            seed: row.try_get("seed")?,
            rolls: count("rolls")?,
            serial: count("serial")?,
            steps: count("steps")?,
            is_hash_shown: row.try_get("promised")?,
            revision: row.try_get("revision")?,
            caller_is_member: row.try_get("knows_caller")?,
            has_undelivered: row.try_get("has_undelivered")?,
        }))
    }
}

/// Loads a whole campaign. It uses a single statement, so it sees one consistent state of the
/// database.
pub async fn load(db: &mut Connection, id: CampaignId) -> Result<Option<StoredCampaign>> {
    let query = sqlx::query(
        "SELECT id, seed, rolls, serial, steps, promised, revision, false AS knows_caller, false AS has_undelivered,
                (SELECT group_concat(name || ' ' || body, char(10)) FROM records WHERE campaign = id) AS bodies
         FROM campaigns WHERE id = ?",
    );
    let Some(row) = query.bind(signed(id)).fetch_optional(db).await? else {
        return Ok(None);
    };
    let head = Head::from_row(&row)?.unwrap_or_default();
    let mut stored = StoredCampaign {
        campaign: Campaign {
            serial: head.serial,
            ..Campaign::default()
        },
        head,
        bytes: 0,
    };
    // A body is compact JSON, which holds no raw line break.
    for record in row
        .try_get::<Option<&str>, _>("bodies")?
        .iter()
        .flat_map(|bodies| bodies.split('\n'))
    {
        let (name, body) = record.split_once(' ').unwrap_or((record, ""));
        records::apply(&mut stored.campaign, name, Some(body))?;
        stored.bytes += name.len() + body.len();
    }
    Ok(Some(stored))
}

/// Expands to the query for a [`Lookup`]. The query returns one row even if there is no campaign.
macro_rules! lookup {
    () => {
        "SELECT id, seed, rolls, serial, steps, promised, revision,
                EXISTS (SELECT 1 FROM journal WHERE interaction = ?) AS seen,
                EXISTS (SELECT 1 FROM members WHERE user = ? AND campaign = id) AS knows_caller,
                EXISTS (SELECT 1 FROM journal WHERE campaign = campaigns.id AND channel = ? AND undelivered) AS has_undelivered
         FROM (SELECT 1) LEFT JOIN campaigns ON id = coalesce(
             ?,
             (SELECT campaign FROM bindings WHERE home = ? AND channel = ?),
             (SELECT campaign FROM bindings WHERE home = ? AND channel = 0))"
    };
}

/// Returns the campaign's head, and whether the interaction is already in any journal.
pub(super) async fn head(db: &mut Connection, lookup: Lookup) -> Result<(Option<Head>, bool)> {
    let mut batch = Batch::default();
    batch.statement(lookup!()).bind_lookup(lookup);
    let row = batch.fetch(db).await?;
    Ok((Head::from_row(&row)?, row.try_get("seen")?))
}

/// Returns the highest id that any campaign has had.
pub async fn last_id(db: &mut Connection) -> Result<u64> {
    let query = sqlx::query_scalar(
        "SELECT ifnull(max(seq), 0) FROM sqlite_sequence WHERE name = 'campaigns'",
    );
    Ok(unsigned(query.fetch_one(db).await?))
}

impl Batch {
    /// Starts a batch that fails with [`Stale`](super::Error::Stale), before it has written
    /// anything, unless the lookup still finds this head.
    pub fn expecting(lookup: Lookup, head: Option<&Head>) -> Self {
        let mut batch = Self::default();
        batch
            .statement(concat!(
                "INSERT INTO refusals SELECT 1 FROM (",
                lookup!(),
                ") WHERE seen OR (id, revision, knows_caller, has_undelivered) IS NOT (?, ?, ?, ?)"
            ))
            .bind_lookup(lookup)
            .bind(head.map(|it| signed(it.id)))
            .bind(head.map(|it| it.revision))
            .bind(head.is_some_and(|it| it.caller_is_member))
            .bind(head.is_some_and(|it| it.has_undelivered));
        batch.has_writes = false;
        batch
    }

    fn bind_lookup(
        &mut self,
        Lookup {
            address,
            interaction,
            caller,
        }: Lookup,
    ) -> &mut Self {
        let (home, channel, id) = match address {
            Address::Channel(home, channel) => (home_name(home), signed(channel), None),
            Address::Id(id) => (String::new(), 0, Some(signed(id))),
        };
        self.bind(signed(interaction))
            .bind(caller.map(|(user, _)| signed(user)))
            .bind(caller.map(|(_, channel)| signed(channel)))
            .bind(id)
            .bind(home.clone())
            .bind(channel)
            .bind(home)
    }

    /// Creates a campaign for one channel or, with no channel, as the default for the whole home.
    pub fn create(&mut self, head: &Head, home: Home, channel: Option<ChannelId>) {
        self.statement("INSERT INTO campaigns (id, home, seed) VALUES (?, ?, ?)")
            .bind(signed(head.id))
            .bind(home_name(home))
            .bind(head.seed.clone());
        self.bind_channel(head.id, home, channel);
    }

    pub fn bind_channel(&mut self, id: CampaignId, home: Home, channel: Option<ChannelId>) {
        self.statement(
            "INSERT OR REPLACE INTO bindings (home, channel, campaign) VALUES (?, ?, ?)",
        )
        .bind(home_name(home))
        .bind(channel.map_or(0, signed))
        .bind(signed(id));
    }

    /// Deletes a campaign, and with it all its rows in the other tables.
    pub fn delete(&mut self, id: CampaignId) {
        self.statement("DELETE FROM campaigns WHERE id = ?")
            .bind(signed(id));
    }

    /// Makes the campaign's next timer due `by` seconds from now.
    pub fn postpone(&mut self, id: CampaignId, now: i64, by: i64) {
        self.statement(
            "UPDATE campaigns SET due = ?, timed_from = ? WHERE id = ? AND due IS NOT NULL",
        )
        .bind(now + by)
        .bind(now)
        .bind(signed(id));
    }
}

pub async fn delete_all(db: &mut Connection, home: Home) -> Result<()> {
    sqlx::query("DELETE FROM campaigns WHERE home = ?")
        .bind(home_name(home))
        .execute(db)
        .await?;
    Ok(())
}

/// Returns a summary of every campaign in a home, including the current campaign.
pub async fn neighbours(
    db: &mut Connection,
    home: Home,
    current: CampaignId,
) -> Result<Vec<CampaignSummary>> {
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
        let id = unsigned(id);
        let name = serde_json::from_str::<Settings>(&settings)?.name;
        Ok(CampaignSummary {
            id,
            name,
            rights: serde_json::from_str(&rights)?,
            current: id == current,
            is_default,
        })
    };
    rows.into_iter().map(neighbour).collect()
}

/// This is a nudge or a deadline that has come due.
pub struct DueTimer {
    pub campaign: CampaignId,
    pub home: Home,
    pub serial: u64,
    pub at: i64,
    pub channel: ChannelId,
}

/// Returns the timers that are due, earliest first, followed by any that a wrong clock started in
/// the future.
///
/// The terminal and Discord can share a database, so `at_terminal` selects whose timers to return.
pub async fn due(db: &mut Connection, now: i64, at_terminal: bool) -> Result<Vec<DueTimer>> {
    let query = sqlx::query_as(
        "SELECT * FROM (SELECT id, home, serial, due, due_channel FROM campaigns WHERE due <= ?1 AND (home = 'terminal') = ?2 ORDER BY due LIMIT 64)
         UNION SELECT * FROM (SELECT id, home, serial, due, due_channel FROM campaigns WHERE timed_from > ?3 AND (home = 'terminal') = ?2 LIMIT 64)
         ORDER BY due",
    );
    let rows: Vec<(i64, String, i64, i64, i64)> = query
        .bind(now)
        .bind(at_terminal)
        .bind(now + MOST_CLOCK_SKEW)
        .fetch_all(db)
        .await?;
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
