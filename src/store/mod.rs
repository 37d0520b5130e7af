//! This module stores everything in SQLite. No other module contains any SQL.

pub mod batch;
pub mod cache;
pub mod campaigns;
mod error;
mod file;
pub mod journal;
pub mod messages;
pub mod offers;
pub mod people;
pub mod posts;
pub mod records;
pub mod servers;
pub mod terminal_names;
pub mod undo;
pub mod upgrade;

pub use self::{
    error::{Error, Result},
    file::{back_up, close, open, truncate_wal},
};
use crate::ids::Home;

pub type Connection = sqlx::SqliteConnection;
pub type Readers = sqlx::SqlitePool;
pub type Transaction<'a> = sqlx::SqliteTransaction<'a>;

/// Starts a transaction and takes the write lock at once. The caller has to [`commit`] or
/// [`roll_back`].
///
/// This avoids sqlx's own transactions. SQLite rolls back by itself on a full disk, and sqlx would
/// then count that transaction as open for ever.
pub async fn begin(writer: &mut Connection) -> Result<()> {
    Ok(sqlx::query("BEGIN IMMEDIATE")
        .execute(writer)
        .await
        .map(drop)?)
}

pub async fn commit(writer: &mut Connection) -> Result<()> {
    Ok(sqlx::query("COMMIT").execute(writer).await.map(drop)?)
}

/// Rolls back the transaction. An error is ignored, because SQLite may have rolled back already.
pub async fn roll_back(writer: &mut Connection) {
    sqlx::query("ROLLBACK").execute(writer).await.ok();
}

/// Starts a read transaction, which sees one consistent state of the database.
pub async fn begin_reading(readers: &Readers) -> Result<Transaction<'static>> {
    Ok(readers.begin().await?)
}

/// Reinterprets an id's bits as a signed integer, because SQLite has no unsigned integers.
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

pub fn home_named(name: &str) -> Home {
    match name
        .split_once('/')
        .map(|(kind, id)| (kind, id.parse::<u64>()))
    {
        Some(("server", Ok(id))) => Home::Server(id.into()),
        Some(("user", Ok(id))) => Home::Direct(id.into()),
        _ => Home::Terminal,
    }
}
