//! This module creates, checks, upgrades and backs up the database file. A file that it refuses to
//! open is left unchanged.

use std::{
    fs::{
        File, {self},
    },
    io::ErrorKind,
    path::{Path, PathBuf},
    time::Duration,
};

use sqlx::{
    ConnectOptions, Connection as _, SqlStr,
    migrate::{Migration, MigrationType, Migrator},
    sqlite::{
        SqliteConnectOptions, SqliteJournalMode, SqliteLockingMode, SqlitePoolOptions,
        SqliteSynchronous,
    },
};
use tempfile::TempPath;

use super::{Connection, Error, Readers, Result};

/// The migrations are listed by hand, because sqlx's macro would build sqlx and SQLite a second
/// time. The first migration produces format 1.
const MIGRATIONS: [(&str, &str); 4] = [
    (
        "campaigns",
        include_str!("../../migrations/0001_campaigns.sql"),
    ),
    ("privacy", include_str!("../../migrations/0002_privacy.sql")),
    (
        "redo and revisions",
        include_str!("../../migrations/0003_redo_and_revisions.sql"),
    ),
    (
        "channels",
        include_str!("../../migrations/0004_channels.sql"),
    ),
];
const LATEST_FORMAT: i64 = MIGRATIONS.len() as i64;
const LOCK_TIMEOUT: Duration = Duration::from_secs(5);
/// This is the number of read connections. One server uses at most one of them at a time.
const READERS: u32 = 8;
/// A file with more bytes than this is not checked for damage at start-up, because that would take
/// too long. A backup always checks the whole file.
const LARGEST_CHECKED: u64 = 1 << 30;

fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .busy_timeout(LOCK_TIMEOUT)
        .disable_statement_logging()
}

fn write_options(path: &Path) -> SqliteConnectOptions {
    // Deleted data is overwritten, so that an erased user cannot be recovered from free pages.
    options(path)
        .synchronous(SqliteSynchronous::Full)
        .pragma("secure_delete", "on")
}

fn migrator() -> Migrator {
    let migration = |(format, (name, sql)): (i64, (&'static str, &'static str))| {
        Migration::new(
            format,
            name.into(),
            MigrationType::Simple,
            SqlStr::from_static(sql),
            false,
        )
    };
    Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect())
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn folder(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Opens the database, creating or upgrading it as needed. Returns the single write connection and
/// the pool of read connections.
pub async fn open(path: &Path) -> Result<(Connection, Readers)> {
    if !path.try_exists()? {
        create(path).await?;
    }
    // Opening the file here proves that it is writable, since SQLite would silently fall back to
    // read-only. Closing a file drops this process's locks on it, so this must come before any
    // connection.
    let size = File::options().write(true).open(path)?.metadata()?.len();
    if inspect(path, size <= LARGEST_CHECKED).await? < LATEST_FORMAT {
        match upgrade(path).await {
            // Another process may have upgraded the file first.
            Err(Error::Locked) if inspect(path, false).await? == LATEST_FORMAT => {}
            Err(Error::Locked) => return Err(Error::InUse),
            upgraded => upgraded?,
        }
    }
    // With `temp_store` in memory, a statement's own journal needs no 64 kB buffer. With fewer
    // checkpoints, a page that is written often is copied from the log less often.
    let tuned = write_options(path)
        .pragma("temp_store", "memory")
        .pragma("wal_autocheckpoint", "4000");
    let mut writer = tuned.journal_mode(SqliteJournalMode::Wal).connect().await?;
    super::upgrade::database::upgrade_cases(&mut writer).await?;
    // Every insert into this table fails, which gives a batch a way to abort itself. See
    // `Batch::expecting`.
    sqlx::query("CREATE TEMP TABLE refusals (row CONSTRAINT stale CHECK (false))")
        .execute(&mut writer)
        .await?;
    let readers = SqlitePoolOptions::new()
        .max_connections(READERS)
        .test_before_acquire(false);
    // Every commit clears a reader's page cache, so 256 KiB works as well as SQLite's default of 2
    // MB.
    let reading = options(path)
        .pragma("query_only", "on")
        .pragma("cache_size", "-256");
    Ok((writer, readers.connect_lazy_with(reading)))
}

/// Creates a temporary file next to `path`. `publish` renames it once it is complete, so a crash
/// never leaves a partial file under the real name.
fn draft_of(path: &Path) -> Result<TempPath> {
    Ok(tempfile::Builder::new()
        .prefix("noir.db-draft-")
        .tempfile_in(folder(path))?
        .into_temp_path())
}

fn publish(draft: TempPath, path: &Path) -> Result<()> {
    File::options().write(true).open(&draft)?.sync_all()?;
    draft
        .persist_noclobber(path)
        .map_err(|failed| match failed.error.kind() {
            ErrorKind::AlreadyExists => Error::Exists(path.to_owned()),
            _ => failed.error.into(),
        })?;
    // Not every system can sync a folder, so a failure is ignored.
    File::open(folder(path))
        .and_then(|folder| folder.sync_all())
        .ok();
    Ok(())
}

async fn create(path: &Path) -> Result<()> {
    let log = with_suffix(path, "-wal");
    if fs::metadata(&log).is_ok_and(|log| log.len() > 0) && !path.exists() {
        return Err(Error::Gone(log));
    }
    fs::create_dir_all(folder(path))?;
    let draft = draft_of(path)?;
    let mut db = write_options(&draft).connect().await?;
    migrator().run(&mut db).await?;
    sqlx::query("PRAGMA journal_mode = WAL")
        .execute(&mut db)
        .await?;
    db.close().await?;
    match publish(draft, path) {
        Ok(()) => {
            tracing::warn!(path = %std::path::absolute(path)?.display(), "made a new database, with no campaigns")
        }
        Err(Error::Exists(_)) => {}
        failed => return failed,
    }
    Ok(())
}

async fn format(db: &mut Connection) -> Result<i64> {
    let tables = "SELECT count(*) = 2 FROM sqlite_schema WHERE name IN ('_sqlx_migrations', 'before_images')";
    let is_ours: bool = sqlx::query_scalar(tables).fetch_one(&mut *db).await?;
    if !is_ours {
        return Err(Error::Foreign);
    }
    Ok(
        sqlx::query_scalar("SELECT ifnull(max(version), 0) FROM _sqlx_migrations")
            .fetch_one(db)
            .await?,
    )
}

async fn open_for_reading(path: &Path) -> Result<Connection> {
    // Opening an empty database makes SQLite delete its write-ahead log, which may hold the only
    // copy of the data.
    if fs::metadata(path)?.len() == 0 {
        return Err(Error::Foreign);
    }
    // A `-journal` file is left if a restored backup crashed while switching to WAL mode. Only a
    // connection that may write can roll that back.
    Ok(options(path)
        .read_only(!with_suffix(path, "-journal").exists())
        .connect()
        .await?)
}

/// Returns the database's format, or an error if this release cannot use the file. With `whole`,
/// every page is also checked for damage.
async fn inspect(path: &Path, whole: bool) -> Result<i64> {
    let mut db = open_for_reading(path).await?;
    let format = format(&mut db).await?;
    if format > LATEST_FORMAT {
        return Err(Error::Newer(format));
    } else if whole {
        check(&mut db).await?;
    }
    db.close().await?;
    Ok(format)
}

async fn check(db: &mut Connection) -> Result<()> {
    let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)")
        .fetch_one(db)
        .await?;
    if verdict == "ok" {
        Ok(())
    } else {
        Err(Error::Damaged(verdict.replace('\n', " ")))
    }
}

/// Upgrades the file under an exclusive lock, because an older release must not go on writing to a
/// newer format.
async fn upgrade(path: &Path) -> Result<()> {
    let mut db = write_options(path)
        .locking_mode(SqliteLockingMode::Exclusive)
        .connect()
        .await?;
    let upgraded = back_up_and_migrate(&mut db, path).await;
    db.close().await?;
    upgraded
}

async fn back_up_and_migrate(db: &mut Connection, path: &Path) -> Result<()> {
    sqlx::query("BEGIN EXCLUSIVE; COMMIT")
        .execute(&mut *db)
        .await?;
    let from = format(db).await?;
    if from >= LATEST_FORMAT {
        return Ok(());
    }
    let names = (1..).map(|count| with_suffix(path, &format!("-format{from}-{count}.backup")));
    let backup = names
        .take(10_000)
        .find(|name| !name.exists())
        .unwrap_or_default();
    copy(db, &backup).await?;
    if let Err(error) = migrator().run(&mut *db).await {
        // If the failed upgrade changed nothing, the backup is removed. Otherwise a bot that keeps
        // being restarted would fill the disk with copies.
        if format(db).await.is_ok_and(|now| now == from) {
            fs::remove_file(&backup)?;
        }
        return Err(error.into());
    }
    tracing::warn!(from, to = LATEST_FORMAT, backup = %backup.display(), "upgraded the database");
    Ok(())
}

async fn copy(db: &mut Connection, to: &Path) -> Result<()> {
    let draft = draft_of(to)?;
    sqlx::query("VACUUM INTO ?")
        .bind(std::path::absolute(&draft)?.to_string_lossy())
        .execute(db)
        .await?;
    publish(draft, to)
}

/// Makes a consistent copy of the database, even while the bot is running. It neither creates nor
/// upgrades the database.
pub async fn back_up(path: &Path, to: &Path) -> Result<()> {
    if to.exists() {
        return Err(Error::Exists(to.to_owned()));
    }
    let mut db = open_for_reading(path).await?;
    format(&mut db).await?;
    check(&mut db).await?;
    copy(&mut db, to).await?;
    Ok(db.close().await?)
}

/// Empties the write-ahead log, which still holds data that was just deleted. Returns `false` if a
/// long read, such as a backup, prevented that.
pub async fn truncate_wal(writer: &mut Connection) -> Result<bool> {
    let wait =
        |time: Duration| sqlx::AssertSqlSafe(format!("PRAGMA busy_timeout = {}", time.as_millis()));
    sqlx::raw_sql(wait(Duration::from_millis(100)))
        .execute(&mut *writer)
        .await?;
    let blocked: sqlx::Result<bool> = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)")
        .fetch_one(&mut *writer)
        .await;
    sqlx::raw_sql(wait(LOCK_TIMEOUT)).execute(writer).await?;
    Ok(!blocked?)
}

pub async fn close(writer: Connection) -> Result<()> {
    Ok(writer.close().await?)
}
