//! This module writes and reads the journal, which records each step: what happened, who did it,
//! and who may see it.

use std::collections::BTreeSet;

use futures_util::TryStreamExt;

use super::{Connection, Result, batch::Batch, offers::PostedOffers, signed, unsigned};
use crate::{
    campaign::{
        archive::{JournalEntry, NumberedRoll, ProvenRoll},
        history::{Beat, HistoryStep, Markdown},
        post::Post,
        secrets::Audience,
    },
    ids::{CampaignId, ChannelId, InteractionId, UserId},
};

/// The journal stores this in place of a command's name for a nudge or a deadline.
pub const TIMER: &str = "timer";
/// A recap looks at this many of the latest entries.
pub const RECAP_ENTRIES: u32 = 2000;
/// A GM's inbox looks at this many of the latest entries.
const INBOX_ENTRIES: u32 = 20_000;
/// The steps loaded for one chronicle may take about this many bytes of memory.
const LONGEST_STORY: usize = 64 << 20;
/// An export of rolls covers at most this many entries, so that it fits Discord's 10 MiB limit.
const EXPORTED_ENTRIES: u32 = 30_000;

/// This is an entry to be written. Entries are read back as [`JournalEntry`].
pub struct NewEntry {
    pub interaction: InteractionId,
    /// This is a Unix time in seconds.
    pub at: i64,
    pub channel: ChannelId,
    /// This is `None` for a timer, an anonymous command, or a part of another step.
    pub user: Option<UserId>,
    pub command: String,
    pub audience: Audience,
    pub summary: Markdown,
    pub words: Option<Markdown>,
    pub rolls: Vec<NumberedRoll>,
    /// If this entry reports a step that was taken in another channel, this identifies that step.
    pub part_of: Option<InteractionId>,
    pub beats: Vec<Beat>,
    pub post: Option<Post>,
}

fn list<T: serde::Serialize>(items: &[T]) -> Result<Option<String>> {
    Ok((!items.is_empty())
        .then(|| serde_json::to_string(items))
        .transpose()?)
}

impl Batch {
    /// Adds an entry, with the offers that only its author may use. The author must already be a
    /// member of the campaign.
    pub fn journal(
        &mut self,
        campaign: CampaignId,
        entry: NewEntry,
        own: &PostedOffers,
    ) -> Result<()> {
        let audience = match entry.audience {
            Audience::Everyone => "everyone",
            Audience::User(_) | Audience::Nobody => "person",
            Audience::Gms => "gms",
        };

        self.statement(
            "INSERT INTO journal (campaign, interaction, at, channel, command, audience, summary, words, rolls, part_of, beats, offers, post, person)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ifnull((SELECT id FROM people WHERE user = ?), 0))",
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
        .bind(entry.post.as_ref().map(serde_json::to_string).transpose()?).bind(entry.user.map(signed));
        Ok(())
    }

    /// Sets or clears the mark that says that these public steps never reached their channel.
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

    /// Hides every entry before the campaign's newest from recaps, inboxes and chronicles.
    pub fn restart_history(&mut self, campaign: CampaignId) {
        self.statement(
            "UPDATE campaigns SET history_from = (SELECT max(id) FROM journal WHERE campaign = campaigns.id) WHERE id = ?",
        )
        .bind(signed(campaign));
    }

    /// Adds an imported history to the journal. Its authors are stored under their placeholders.
    pub fn import_history(
        &mut self,
        campaign: CampaignId,
        import: InteractionId,
        steps: Vec<HistoryStep>,
    ) -> Result<()> {
        let authors = BTreeSet::from_iter(
            steps
                .iter()
                .filter_map(|it| it.by)
                .map(|it| signed(it.placeholder())),
        );
        self.statement(
            "INSERT OR IGNORE INTO members (user, campaign) SELECT value, ? FROM json_each(?)",
        )
        .bind(signed(campaign))
        .bind(serde_json::to_string(&authors)?);
        // The rows go in groups, because SQLite holds a whole JSON argument in memory as it reads it.
        let mut numbered = steps.into_iter().enumerate().peekable();
        while numbered.peek().is_some() {
            let row = |(number, it): (usize, HistoryStep)| {
                let audience = if it.beats.iter().any(|it| matches!(it, Beat::Whisper(_))) {
                    "gms"
                } else {
                    "everyone"
                };
                let step = InteractionId::made_from(&format!("{import}/history/{number}"));
                Ok((
                    signed(step),
                    it.at,
                    signed(it.channel),
                    it.command,
                    audience,
                    it.summary,
                    it.words,
                    list(&it.beats)?,
                    it.by.map(|it| signed(it.placeholder())),
                ))
            };
            let rows = numbered
                .by_ref()
                .take(500)
                .map(row)
                .collect::<Result<Vec<_>>>()?;
            self.statement("INSERT INTO journal (campaign, interaction, at, channel, command, audience, summary, words, beats, person)
                 SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5, value ->> 6, value ->> 7,
                        ifnull((SELECT id FROM people WHERE user = value ->> 8), 0)
                 FROM json_each(?) ORDER BY key").bind(signed(campaign)).bind(serde_json::to_string(&rows)?);
        }
        Ok(())
    }
}

/// Builds a query for [`Row`]s from the SQL that follows `FROM journal`.
macro_rules! select {
    ($rest:literal) => {
        concat!(
            "SELECT interaction, at, channel, (SELECT user FROM people WHERE people.id = person), command, audience,
                    summary, words, beats,
                    (SELECT min(message) FROM post_messages WHERE post_messages.interaction = journal.interaction) FROM journal ",
            $rest
        )
    };
}

type JournalRow = (
    i64,
    i64,
    i64,
    Option<i64>,
    String,
    String,
    String,
    Option<String>,
    Option<String>,
    Option<i64>,
);

fn entry(
    (interaction, at, channel, by, command, audience, summary, words, beats, message): JournalRow,
    reader: UserId,
) -> Result<JournalEntry> {
    // An imported step has only its author's placeholder, which stands for the reader if it is theirs.
    let by = by.map(unsigned).map(|by: UserId| {
        if by.is_placeholder() && by == reader.placeholder() {
            reader
        } else {
            by
        }
    });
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
        message: message.map(unsigned),
    })
}

/// Returns the latest entries that have not been undone, oldest first. Other users' private entries
/// are included, so the caller must check each `audience`.
pub async fn latest(
    db: &mut Connection,
    campaign: CampaignId,
    reader: UserId,
) -> Result<Vec<JournalEntry>> {
    let query = sqlx::query_as(select!(
        "WHERE campaign = ?1 AND id >= (SELECT history_from FROM campaigns WHERE id = ?1) AND NOT undone
         ORDER BY id DESC LIMIT ?2"
    ));
    let rows: Vec<JournalRow> = query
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

/// Returns the last public step that a user took in each channel, oldest first. Steps by the
/// `ignored` commands do not count.
pub async fn last_per_channel(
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
    let rows: Vec<JournalRow> = query
        .bind(signed(campaign))
        .bind(INBOX_ENTRIES)
        .bind(serde_json::to_string(ignored)?)
        .fetch_all(db)
        .await?;
    rows.into_iter().map(|row| entry(row, reader)).collect()
}

/// Returns the whispers and the public steps that have words or beats, oldest first, and whether loading stopped at
/// the memory limit.
pub async fn story(
    db: &mut Connection,
    campaign: CampaignId,
    reader: UserId,
) -> Result<(Vec<JournalEntry>, bool)> {
    let query = sqlx::query_as(select!(
        "WHERE campaign = ?1 AND id >= (SELECT history_from FROM campaigns WHERE id = ?1)
               AND NOT undone AND ((audience = 'everyone' AND words IS NOT NULL) OR beats IS NOT NULL)
         ORDER BY id DESC"
    ));
    let mut rows = query.bind(signed(campaign)).fetch(db);
    let mut steps = Vec::new();
    let mut bytes = 0;
    while bytes <= LONGEST_STORY
        && let Some(row) = rows.try_next().await?
    {
        let row: JournalRow = row;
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
    // A message that was added to the story later goes back to the time when it was written.
    for at in 1..steps.len() {
        if steps[at].message.is_some() {
            let earlier = steps[..at]
                .iter()
                .rev()
                .take_while(|it| it.at > steps[at].at)
                .count();
            steps[at - earlier..=at].rotate_right(1);
        }
    }
    Ok((steps, bytes > LONGEST_STORY))
}

/// Returns the campaign's open rolls, oldest first, including those of undone steps.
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

/// Returns the steps whose replies never reached a channel, oldest first. Each has its summary,
/// unless it has been undone.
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
