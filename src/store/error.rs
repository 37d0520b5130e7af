//! This module sorts database failures into errors whose messages tell the host what to do.

use std::{io::ErrorKind, path::PathBuf};

use sqlx::migrate::MigrateError;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("its disk is full or failing; free some space, and the bot carries on ({0})")]
    Full(String),
    #[error("it or its folder cannot be written to; check the path, the owner and the mount ({0})")]
    ReadOnly(String),
    #[error("another program holds its lock; close that program")]
    Locked,
    #[error("it is damaged; keep a copy, and restore a backup ({0})")]
    Damaged(String),
    #[error(
        "it is empty, or another program's; restore a backup, or move it away to start with no campaigns"
    )]
    Foreign,
    #[error(
        "it is gone, but {0} is still there; restore a backup, or delete that file to start with no campaigns"
    )]
    Gone(PathBuf),
    #[error("it was written by a newer release of noir-bot (format {0}); upgrade the program")]
    Newer(i64),
    #[error("it has to be upgraded, and another program has it open; stop that one first")]
    InUse,
    #[error("{0} exists already; name a new file")]
    Exists(PathBuf),
    #[error("a stored record cannot be read: {0}")]
    Record(#[from] serde_json::Error),
    #[error("a stored record has an unknown name: {0}")]
    RecordName(String),
    #[error("the campaign kept changing while a command was worked out")]
    Stale,
    #[error("another process has just given a new campaign the same id")]
    IdTaken,
    #[error("{0}")]
    Other(String),
}

/// These constants are SQLite's primary result codes.
const BUSY: u32 = 5;
const READONLY: u32 = 8;
const IOERR: u32 = 10;
const CORRUPT: u32 = 11;
const FULL: u32 = 13;
const CANTOPEN: u32 = 14;
const CONSTRAINT: u32 = 19;
const NOTADB: u32 = 26;

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let Some(cause) = error.as_database_error() else {
            return Self::Other(error.to_string());
        };
        let message = cause.message().to_owned();
        match cause
            .code()
            .and_then(|code| code.parse::<u32>().ok())
            .map(|extended| extended & 0xff)
        {
            Some(BUSY) => Self::Locked,
            Some(READONLY | CANTOPEN) => Self::ReadOnly(message),
            Some(FULL | IOERR) => Self::Full(message),
            Some(CONSTRAINT) if message.ends_with(": stale") => Self::Stale,
            Some(CONSTRAINT) if message.ends_with(": campaigns.id") => Self::IdTaken,
            Some(CORRUPT | NOTADB) => Self::Damaged(message),
            _ => Self::Other(message),
        }
    }
}

impl From<MigrateError> for Error {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error.into(),
            other => Self::Other(other.to_string()),
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::Full(error.to_string()),
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                Self::ReadOnly(error.to_string())
            }
            _ => Self::Other(error.to_string()),
        }
    }
}
