//! This module lets a test read, change or lock the bot's database from outside, as another program
//! might.

use serde_json::Value;
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, Row, SqliteConnection, sqlite::SqliteConnectOptions,
};

use super::Discord;

impl Discord {
    fn database(&self) -> SqliteConnection {
        self.runtime
            .block_on(
                SqliteConnectOptions::new()
                    .filename(self.bot.database())
                    .connect(),
            )
            .unwrap()
    }

    /// Runs SQL and returns the first column of each row. Rows where that column is not text are
    /// left out.
    pub fn query(&self, sql: &str) -> Vec<String> {
        let mut database = self.database();
        let rows = self
            .runtime
            .block_on(sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(&mut database))
            .unwrap();
        self.runtime.block_on(database.close()).unwrap();
        rows.iter().filter_map(|row| row.try_get(0).ok()).collect()
    }

    /// Holds the database's write lock while `meanwhile` runs.
    pub fn with_database_locked<T>(&self, meanwhile: impl FnOnce() -> T) -> T {
        let mut database = self.database();
        let lock = self
            .runtime
            .block_on(database.begin_with("BEGIN IMMEDIATE"))
            .unwrap();
        let result = meanwhile();
        self.runtime.block_on(lock.rollback()).unwrap();
        result
    }

    /// Keeps a read transaction open, as a backup does, while `meanwhile` runs.
    pub fn with_database_being_read<T>(&self, meanwhile: impl FnOnce() -> T) -> T {
        let mut database = self.database();
        self.runtime
            .block_on(sqlx::raw_sql("BEGIN; SELECT * FROM campaigns").execute(&mut database))
            .unwrap();
        let result = meanwhile();
        self.runtime.block_on(database.close()).unwrap();
        result
    }

    /// Simulates an outage: kills the bot, makes every stored timer this much older, and starts the
    /// bot again.
    pub fn stay_down_for_hours(&mut self, hours: i64) {
        self.bot.kill();
        let mut database = self.database();
        let seconds = hours * 3600;
        self.runtime.block_on(async {
            let timers = sqlx::query_as("SELECT campaign, body FROM records WHERE name = 'timers'");
            let timers: Vec<(i64, String)> = timers.fetch_all(&mut database).await.unwrap();
            for (campaign, body) in timers {
                let mut body: Value = serde_json::from_str(&body).unwrap();
                for watch in body["watches"].as_array_mut().unwrap() {
                    watch["since"] = (watch["since"].as_i64().unwrap() - seconds).into();
                }
                let update = sqlx::query(
                    "UPDATE records SET body = ? WHERE campaign = ? AND name = 'timers'",
                );
                update
                    .bind(body.to_string())
                    .bind(campaign)
                    .execute(&mut database)
                    .await
                    .unwrap();
            }
            let update = sqlx::query("UPDATE campaigns SET due = due - ?");
            update.bind(seconds).execute(&mut database).await.unwrap();
            database.close().await.unwrap();
        });
        self.connect();
    }
}
