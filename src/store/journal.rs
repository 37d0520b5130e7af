//! What happened, who did it, and who may know.

use futures_util::TryStreamExt;

use super::{Connection, Result, batch::Batch, offers::PostedOffers, signed, unsigned};
use crate::{
    campaign::{
        archive::{JournalEntry, NumberedRoll, ProvenRoll},
        history::{Beat, Markdown},
        secrets::Audience,
    },
    ids::{CampaignId, ChannelId, InteractionId, UserId},
};

/// What the journal has in place of a command's name, for a nudge or a deadline.
pub const TIMER: &str = "timer";
/// How far back a recap reaches.
pub const RECAP_ENTRIES: u32 = 2000;
/// How far back a GM's inbox reaches.
const INBOX_ENTRIES: u32 = 20_000;
/// Bytes of memory, for the steps of one chronicle.
const LONGEST_STORY: usize = 64 << 20;
/// An export has to fit Discord's 10 MiB.
const EXPORTED_ENTRIES: u32 = 30_000;

pub struct Entry {
    pub interaction: InteractionId,
    /// Unix seconds.
    pub at: i64,
    pub channel: ChannelId,
    /// Nobody, for a timer.
    pub user: Option<UserId>,
    pub command: String,
    pub audience: Audience,
    pub summary: Markdown,
    pub words: Option<Markdown>,
    pub rolls: Vec<NumberedRoll>,
    /// The step that this is a result of, if that was taken in another channel.
    pub part_of: Option<InteractionId>,
    pub beats: Vec<Beat>,
}

fn list<T: serde::Serialize>(items: &[T]) -> Result<Option<String>> {
    Ok((!items.is_empty())
        .then(|| serde_json::to_string(items))
        .transpose()?)
}

impl Batch {
    /// Its author has to be a member already.
    pub fn journal(
        &mut self,
        campaign: CampaignId,
        entry: Entry,
        own: &PostedOffers,
    ) -> Result<()> {
        let audience = match entry.audience {
            Audience::Everyone => "everyone",
            Audience::User(_) | Audience::Nobody => "person",
            Audience::Gms => "gms",
        };

        self.statement(
            "INSERT INTO journal (campaign, interaction, at, channel, command, audience, summary, words, rolls, part_of, beats, offers, person)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ifnull((SELECT id FROM people WHERE user = ?), 0))",
        )
        .bind(signed(campaign))
        .bind(signed(entry.interaction))
        .bind(entry.at)
        .bind(signed(entry.channel))
        .bind(entry.command)
        .bind(audience)
        .bind(entry.summary.0).bind(entry.words.map(|it| it.0))
        .bind(list(&entry.rolls)?)
        .bind(entry.part_of.map(signed))
        .bind(list(&entry.beats)?)
        .bind((!own.offers.is_empty()).then(|| serde_json::to_string(own)).transpose()?)
        .bind(entry.user.map(signed));
        Ok(())
    }

    /// Notes whether a channel has yet to hear of these steps.
    pub fn mark_undelivered(
        &mut self,
        steps: &[InteractionId],
        is_undelivered: bool,
    ) -> Result<()> {
        self.statement(
            "UPDATE journal SET undelivered = ? WHERE interaction IN (SELECT value FROM json_each(?)) AND audience = 'everyone'",
        )
        .bind(is_undelivered.then_some(1))
        .bind(serde_json::to_string(&Vec::from_iter(steps.iter().copied().map(signed)))?);
        Ok(())
    }

    /// Nothing before the campaign's newest entry is retold from now on.
    pub fn restart_history(&mut self, campaign: CampaignId) {
        self.statement(
            "UPDATE campaigns SET history_from = (SELECT max(id) FROM journal WHERE campaign = campaigns.id) WHERE id = ?",
        )
        .bind(signed(campaign));
    }

    /// For a post that its author has edited or deleted.
    pub fn reword(
        &mut self,
        campaign: CampaignId,
        interaction: InteractionId,
        words: Option<String>,
    ) {
        self.statement("UPDATE journal SET words = ? WHERE campaign = ? AND interaction = ?")
            .bind(words)
            .bind(signed(campaign))
            .bind(signed(interaction));
        // The buttons that it had hold its old words.
        self.statement(
            "UPDATE journal SET offers = NULL WHERE campaign = ? AND id >= (SELECT id FROM journal WHERE interaction = ?) AND instr(offers, ?)",
        )
        .bind(signed(campaign))
        .bind(signed(interaction))
        .bind(format!(r#""post":"{interaction}""#));
    }
}

/// A query for [`Row`]s.
macro_rules! select {
    ($rest:literal) => {
        concat!(
            "SELECT interaction, at, channel, (SELECT user FROM people WHERE people.id = person), command, audience,
                    summary, words, beats FROM journal ",
            $rest
        )
    };
}

type Row = (
    i64,
    i64,
    i64,
    Option<i64>,
    String,
    String,
    String,
    Option<String>,
    Option<String>,
);

fn entry(
    (interaction, at, channel, by, command, audience, summary, words, beats): Row,
    reader: UserId,
) -> Result<JournalEntry> {
    let by = by.map(unsigned);
    let mine = by == Some(reader);
    let audience = match audience.as_str() {
        "everyone" => Some(Audience::Everyone),
        "gms" => Some(Audience::Gms),
        _ => mine.then_some(Audience::User(reader)),
    };

    let beats = beats
        .as_deref()
        .map(serde_json::from_str)
        .transpose()?
        .unwrap_or_default();
    Ok(JournalEntry {
        interaction: unsigned(interaction),
        at,
        channel: unsigned(channel),
        by,
        mine,
        command,
        audience,
        summary: Markdown(summary),
        words: words.map(Markdown),
        beats,
    })
}

/// The latest entries that have not been undone, oldest first, as they concern `reader`.
pub async fn latest(
    db: &mut Connection,
    campaign: CampaignId,
    reader: UserId,
) -> Result<Vec<JournalEntry>> {
    let query = sqlx::query_as(select!(
        "WHERE campaign = ?1 AND id >= (SELECT history_from FROM campaigns WHERE id = ?1) AND NOT undone
         ORDER BY id DESC LIMIT ?2"
    ));
    let rows: Vec<Row> = query
        .bind(signed(campaign))
        .bind(RECAP_ENTRIES)
        .fetch_all(db)
        .await?;
    rows.into_iter()
        .rev()
        .map(|row| entry(row, reader))
        .collect()
}

pub async fn find(
    db: &mut Connection,
    interaction: InteractionId,
    reader: UserId,
) -> Result<JournalEntry> {
    let query = sqlx::query_as(select!("WHERE interaction = ?"));
    entry(query.bind(signed(interaction)).fetch_one(db).await?, reader)
}

/// The last thing that a person did in the open in each channel, oldest first.
pub async fn last_words(
    db: &mut Connection,
    campaign: CampaignId,
    reader: UserId,
    ignored: &[&str],
) -> Result<Vec<JournalEntry>> {
    let query = sqlx::query_as(select!(
        "WHERE id IN (
             SELECT max(id) FROM (
                 SELECT * FROM journal WHERE campaign = ?1 AND id >= (SELECT history_from FROM campaigns WHERE id = ?1)
                 ORDER BY id DESC LIMIT ?2)
             WHERE audience = 'everyone' AND person != 0 AND NOT undone AND summary != ''
                   AND command NOT IN (SELECT value FROM json_each(?3))
             GROUP BY channel)
         ORDER BY id"
    ));
    let rows: Vec<Row> = query
        .bind(signed(campaign))
        .bind(INBOX_ENTRIES)
        .bind(serde_json::to_string(ignored)?)
        .fetch_all(db)
        .await?;
    rows.into_iter().map(|row| entry(row, reader)).collect()
}

/// The open steps that have words or beats, oldest first, and whether older ones had to be left.
pub async fn story(
    db: &mut Connection,
    campaign: CampaignId,
    reader: UserId,
) -> Result<(Vec<JournalEntry>, bool)> {
    let query = sqlx::query_as(select!(
        "WHERE campaign = ?1 AND id >= (SELECT history_from FROM campaigns WHERE id = ?1)
               AND audience = 'everyone' AND NOT undone AND (words IS NOT NULL OR beats IS NOT NULL)
         ORDER BY id DESC"
    ));
    let mut rows = query.bind(signed(campaign)).fetch(db);
    let mut steps = Vec::new();
    let mut bytes = 0;
    while bytes <= LONGEST_STORY
        && let Some(row) = rows.try_next().await?
    {
        let row: Row = row;
        bytes += 400
            + row.6.len()
            + [&row.7, &row.8]
                .into_iter()
                .flatten()
                .map(String::len)
                .sum::<usize>();
        steps.push(entry(row, reader)?);
    }
    steps.reverse();
    Ok((steps, bytes > LONGEST_STORY))
}

/// Oldest first, the undone included.
pub async fn rolls(db: &mut Connection, campaign: CampaignId) -> Result<Vec<ProvenRoll>> {
    let query = sqlx::query_as(
        "SELECT interaction, undone, rolls FROM journal WHERE campaign = ? AND rolls IS NOT NULL ORDER BY id DESC LIMIT ?",
    );
    let rows: Vec<(i64, bool, String)> = query
        .bind(signed(campaign))
        .bind(EXPORTED_ENTRIES)
        .fetch_all(db)
        .await?;
    let mut proven = Vec::new();
    for (interaction, undone, rolls) in rows.into_iter().rev() {
        let rolls: Vec<NumberedRoll> = serde_json::from_str(&rolls)?;
        proven.extend(rolls.into_iter().map(|roll| ProvenRoll {
            roll,
            interaction: unsigned(interaction),
            undone,
        }));
    }
    Ok(proven)
}

/// The steps that a channel has missed, oldest first, each with its summary unless it has been undone.
pub async fn undelivered(
    db: &mut Connection,
    campaign: CampaignId,
    channel: ChannelId,
) -> Result<Vec<(InteractionId, Option<String>)>> {
    let query = sqlx::query_as(
        "SELECT interaction, iif(undone, NULL, summary) FROM journal WHERE campaign = ? AND channel = ? AND undelivered ORDER BY id",
    );
    let rows: Vec<(i64, Option<String>)> = query
        .bind(signed(campaign))
        .bind(signed(channel))
        .fetch_all(db)
        .await?;
    Ok(rows
        .into_iter()
        .map(|(step, summary)| (unsigned(step), summary))
        .collect())
}
