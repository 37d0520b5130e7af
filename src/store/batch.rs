//! This module collects SQL statements and sends them to SQLite's thread together, because
//! switching threads costs more than running the statements.

use sqlx::{
    Arguments, AssertSqlSafe,
    sqlite::{SqliteArguments, SqliteRow},
};

use super::{Connection, Result, campaigns::Head, records::Change, signed};
use crate::campaign::Campaign;

/// A record with more bytes than this is written by a statement of its own.
const LARGE_RECORD: usize = 256 << 10;

#[derive(Default)]
pub struct Batch {
    sql: String,
    arguments: SqliteArguments,
    failure: Option<sqlx::error::BoxDynError>,
    pub(super) has_writes: bool,
}

impl Batch {
    /// Returns whether the batch holds more than its check that the campaign is unchanged.
    pub fn has_writes(&self) -> bool {
        self.has_writes
    }

    /// Appends a statement. The SQL must be a constant, so every value has to go through `bind`.
    pub(super) fn statement(&mut self, sql: &'static str) -> &mut Self {
        self.sql.extend([sql, ";"]);
        self.has_writes = true;
        self
    }

    pub(super) fn bind<'a, T: sqlx::Encode<'a, sqlx::Sqlite> + sqlx::Type<sqlx::Sqlite>>(
        &mut self,
        value: T,
    ) -> &mut Self {
        self.failure = self.arguments.add(value).err().or(self.failure.take());
        self
    }

    /// Saves the head under a new revision, which makes any work based on the old revision stale.
    /// Call this after saving the records, whose triggers would change the revision again.
    pub fn save_head(&mut self, head: &mut Head, campaign: &Campaign) {
        head.revision = rand::random();
        let due = campaign.next_timer();
        self.statement("UPDATE campaigns SET revision = ?, promised = ?, seed = ?, rolls = ?, serial = ?, steps = ?, due = ?, due_channel = ?, timed_from = ? WHERE id = ?")
            .bind(head.revision).bind(head.is_hash_shown).bind(head.seed.clone())
            .bind(signed(head.rolls))
            .bind(signed(head.serial))
            .bind(signed(head.steps))
            .bind(due.map(|(at, _)| at))
            .bind(due.map(|(_, watch)| signed(watch.channel))).bind(due.and(campaign.timers.watches.iter().map(|watch| watch.since).max()))
            .bind(signed(head.id));
    }

    pub fn save_records(&mut self, head: &Head, changes: &[Change]) -> Result<()> {
        let (kept, gone): (Vec<&Change>, Vec<&Change>) =
            changes.iter().partition(|change| change.after.is_some());
        // Packing a large record into JSON would cost the writer more than a statement of its own
        // does.
        let (large, kept): (Vec<&Change>, Vec<&Change>) = kept.into_iter().partition(|change| {
            change
                .after
                .as_ref()
                .is_some_and(|it| it.len() > LARGE_RECORD)
        });
        for Change { name, after, .. } in large {
            self.statement("INSERT INTO records (campaign, name, body) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body")
                .bind(signed(head.id))
                .bind(name)
                .bind(after);
        }
        if !kept.is_empty() {
            let bodies: std::collections::BTreeMap<_, _> = kept
                .iter()
                .map(|change| (&change.name, &change.after))
                .collect();
            self.statement(
                "INSERT INTO records (campaign, name, body) SELECT ?, key, value FROM json_each(?) WHERE true
                 ON CONFLICT DO UPDATE SET body = excluded.body",
            )
            .bind(signed(head.id))
            .bind(serde_json::to_string(&bodies)?);
        }
        if !gone.is_empty() {
            self.statement(
                "DELETE FROM records WHERE campaign = ? AND name IN (SELECT value FROM json_each(?))",
            )
            .bind(signed(head.id))
            .bind(serde_json::to_string(&gone.iter().map(|change| &change.name).collect::<Vec<_>>())?);
        }
        Ok(())
    }

    fn query(self) -> Result<(AssertSqlSafe<String>, SqliteArguments)> {
        match self.failure {
            Some(failure) => Err(sqlx::Error::Encode(failure).into()),
            None => Ok((AssertSqlSafe(self.sql), self.arguments)),
        }
    }

    pub async fn run(self, db: &mut Connection) -> Result<()> {
        let (sql, arguments) = self.query()?;
        Ok(sqlx::query_with(sql, arguments)
            .execute(db)
            .await
            .map(drop)?)
    }

    /// Runs a batch whose last statement returns one row.
    pub(super) async fn fetch(self, db: &mut Connection) -> Result<SqliteRow> {
        let (sql, arguments) = self.query()?;
        Ok(sqlx::query_with(sql, arguments).fetch_one(db).await?)
    }
}
