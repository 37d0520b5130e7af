//! SQLite. No other module holds any SQL.

pub mod batch;
pub mod campaigns;
pub mod journal;
pub mod offers;
pub mod records;
pub mod terminal_names;
pub mod undo;

use std::{path::Path, time::Duration};

use sqlx::{
    ConnectOptions, Connection as _,
    migrate::MigrateError,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use crate::ids::Home;

pub type Connection = sqlx::SqliteConnection;
pub type Readers = sqlx::SqlitePool;
pub type Transaction<'a> = sqlx::SqliteTransaction<'a>;
pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    #[error("a stored record cannot be read: {0}")]
    Record(#[from] serde_json::Error),
    #[error("a stored record has an unknown name: {0}")]
    RecordName(String),
    #[error("it was written by a newer release of noir-bot (format {0}); upgrade the program")]
    Newer(i64),
    #[error(transparent)]
    Migration(MigrateError),
    #[error(transparent)]
    Folder(#[from] std::io::Error),
}

/// Opens the database, making and migrating it as needed. Returns the one writer, and the readers.
pub async fn open(path: &Path) -> Result<(Connection, Readers)> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let options = SqliteConnectOptions::new()
        .filename(path)
        .busy_timeout(Duration::from_secs(5))
        .disable_statement_logging();
    let writing = options.clone().create_if_missing(true).journal_mode(SqliteJournalMode::Wal);
    let mut writer = writing.synchronous(SqliteSynchronous::Full).connect().await?;
    sqlx::migrate!().run(&mut writer).await.map_err(|error| match error {
        MigrateError::VersionMissing(version) => Error::Newer(version),
        other => Error::Migration(other),
    })?;
    let readers = SqlitePoolOptions::new().max_connections(2).test_before_acquire(false);
    Ok((writer, readers.connect_lazy_with(options.pragma("query_only", "on"))))
}

/// A consistent copy, made beside a running bot. The database is neither made nor migrated.
pub async fn back_up(database: &Path, copy: &Path) -> Result<()> {
    let mut db =
        SqliteConnectOptions::new().filename(database).busy_timeout(Duration::from_secs(5)).connect().await?;
    // SQLite fills an empty file, and claiming it first means that nothing is ever overwritten.
    let file = std::fs::File::create_new(copy)?;
    let copied = sqlx::query("VACUUM INTO ?")
        .bind(std::path::absolute(copy)?.to_string_lossy())
        .execute(&mut db)
        .await;
    if let Err(error) = copied {
        std::fs::remove_file(copy)?;
        return Err(error.into());
    }
    file.sync_all()?;
    close(db).await
}

pub async fn close(writer: Connection) -> Result<()> {
    Ok(writer.close().await?)
}

/// Takes the write lock at once, so that what is read inside cannot go stale.
pub async fn begin_writing(writer: &mut Connection) -> Result<Transaction<'_>> {
    Ok(writer.begin_with("BEGIN IMMEDIATE").await?)
}

/// One consistent view of the database.
pub async fn begin_reading(readers: &Readers) -> Result<Transaction<'static>> {
    Ok(readers.begin().await?)
}

/// SQLite's integers are signed.
fn signed(id: impl Into<u64>) -> i64 {
    id.into().cast_signed()
}

fn unsigned<Id: From<u64>>(number: i64) -> Id {
    number.cast_unsigned().into()
}

fn home_name(home: Home) -> String {
    match home {
        Home::Server(server) => format!("server/{server}"),
        Home::Direct(user) => format!("user/{user}"),
        Home::Terminal => "terminal".to_owned(),
    }
}
