//! These tests cover opening and upgrading the database. A database that cannot be used must be
//! refused with the reason, and left unchanged.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use sqlx::{Connection, SqliteConnection};
use tempfile::TempDir;

use super::{Terminal, driver::program};

const VERSION_1: &[u8] = include_bytes!("../formats/database-v1.sqlite");

fn folder_with(database: &[u8]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("noir.db"), database).unwrap();
    folder
}

/// Returns a cleanly closed database in the current format.
fn healthy() -> Vec<u8> {
    let folder = folder_with(VERSION_1);
    assert!(
        program(folder.path())
            .arg("play")
            .output()
            .unwrap()
            .status
            .success()
    );
    fs::read(folder.path().join("noir.db")).unwrap()
}

/// Reads the folder's files, leaving out empty ones and SQLite's shared-memory index, which holds
/// no data.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = files
        .filter(|path| !path.ends_with("noir.db-shm"))
        .map(|path| (path.clone(), fs::read(path).unwrap()));
    files.filter(|(_, bytes)| !bytes.is_empty()).collect()
}

#[track_caller]
fn assert_refused(folder: &Path, command: &mut Command, cause: &str) {
    let before = contents(folder);
    let output = command.output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && error.contains("noir.db") && error.contains(cause),
        "{error}"
    );
    assert!(contents(folder) == before, "it was changed: {error}");
}

async fn connect(folder: &TempDir) -> SqliteConnection {
    SqliteConnection::connect(folder.path().join("noir.db").to_str().unwrap())
        .await
        .unwrap()
}

#[test]
fn a_damaged_database_is_neither_played_nor_backed_up() {
    let whole = healthy();
    let overwritten = |from: usize, length: usize| {
        let mut bytes = whole.clone();
        bytes[from..from + length].fill(0xA5);
        bytes
    };
    for (bytes, cause) in [
        (b"It was a dark and stormy night.\n".repeat(200), "damaged"),
        (Vec::new(), "empty"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (overwritten(0, 16), "damaged"),
        (overwritten(4096 * 9, 4096), "damaged"),
    ] {
        let folder = folder_with(&bytes);
        assert_refused(folder.path(), program(folder.path()).arg("play"), cause);
        assert_refused(
            folder.path(),
            program(folder.path()).args(["backup", "copy.db"]),
            cause,
        );
    }
}

#[tokio::test]
async fn a_newer_releases_database_or_another_programs_is_refused() {
    for (change, cause) in [
        (
            "UPDATE _sqlx_migrations SET version = 9999 WHERE version = 1",
            "newer release",
        ),
        ("DROP TABLE _sqlx_migrations", "another program's"),
    ] {
        let folder = folder_with(&healthy());
        let mut db = connect(&folder).await;
        sqlx::query(change).execute(&mut db).await.unwrap();
        // A backup uses this journal mode. Opening the file for play would switch it to WAL, which
        // the test would see as a change.
        sqlx::query("PRAGMA journal_mode = DELETE")
            .execute(&mut db)
            .await
            .unwrap();
        db.close().await.unwrap();
        assert_refused(folder.path(), program(folder.path()).arg("play"), cause);
    }
}

#[test]
fn a_fresh_start_is_announced_and_is_refused_beside_the_log_of_a_lost_database() {
    let folder = tempfile::tempdir().unwrap();
    let start =
        || String::from_utf8(program(folder.path()).arg("play").output().unwrap().stderr).unwrap();
    assert!(start().contains("made a new database"));
    assert_eq!(start(), "");
    fs::rename(
        folder.path().join("noir.db"),
        folder.path().join("noir.db-wal"),
    )
    .unwrap();
    assert_refused(folder.path(), program(folder.path()).arg("play"), "is gone");
}

#[cfg(unix)]
#[test]
fn a_read_only_database_or_folder_is_refused() {
    use std::os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    };
    const NOBODY: u32 = 65534;
    let allow =
        |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    // Root can write to any file. Under root the program therefore runs as another user, from a
    // copy that this user can reach.
    let bin = tempfile::tempdir().unwrap();
    let built = env!("CARGO_BIN_EXE_noir-bot");
    assert!(
        Command::new("cp")
            .arg(built)
            .arg(bin.path())
            .status()
            .unwrap()
            .success()
    );
    allow(bin.path(), 0o755);
    for (file_mode, folder_mode) in [(0o444, 0o777), (0o666, 0o555)] {
        let folder = folder_with(&healthy());
        let mut play = Command::new(bin.path().join("noir-bot"));
        allow(&folder.path().join("noir.db"), file_mode);
        allow(folder.path(), folder_mode);
        if fs::metadata(&folder).unwrap().uid() == 0 {
            play.uid(NOBODY);
        }
        assert_refused(
            folder.path(),
            play.arg("play").env_clear().current_dir(&folder),
            "cannot be written to",
        );
        allow(folder.path(), 0o700);
    }
}

#[tokio::test]
async fn an_upgrade_leaves_a_backup_in_the_old_format() {
    let mut game = Terminal::in_folder(folder_with(VERSION_1));
    game.run(":as sam\n/stress");
    let game = game.crash();
    let backups: Vec<_> = contents(game.folder.path())
        .into_iter()
        .filter(|(path, _)| path.extension().unwrap() == "backup")
        .collect();
    let [(_, backup)] = backups.as_slice() else {
        panic!("there are {} backups", backups.len())
    };
    let mut summaries = Vec::new();
    for bytes in [VERSION_1, backup] {
        let folder = folder_with(bytes);
        let query = "SELECT max(version) || (SELECT group_concat(body) FROM records) || (SELECT count(*) FROM journal) FROM _sqlx_migrations";
        summaries.push(
            sqlx::query_scalar::<_, String>(query)
                .fetch_one(&mut connect(&folder).await)
                .await
                .unwrap(),
        );
    }
    assert_eq!(summaries[0], summaries[1]);
}

#[tokio::test]
async fn an_upgrade_does_not_start_while_an_older_release_has_the_file_open() {
    let folder = folder_with(VERSION_1);
    let mut older = connect(&folder).await;
    sqlx::query("PRAGMA journal_mode = WAL; SELECT count(*) FROM journal")
        .execute(&mut older)
        .await
        .unwrap();
    let output = program(folder.path()).arg("play").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("stop that one first"));
    let format: i64 = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations")
        .fetch_one(&mut older)
        .await
        .unwrap();
    assert_eq!(format, 1);
}

#[cfg(unix)]
#[test]
fn an_upgrade_with_no_room_for_its_backup_does_not_start() {
    let folder = folder_with(VERSION_1);
    let mut play = Command::new("/bin/sh");
    play.args([
        "-c",
        "trap '' XFSZ; ulimit -f 80; exec \"$0\" play",
        env!("CARGO_BIN_EXE_noir-bot"),
    ]);
    assert_refused(
        folder.path(),
        play.env_clear().current_dir(&folder),
        "disk is full",
    );
}

#[test]
fn a_first_start_or_an_upgrade_that_is_killed_at_any_moment_can_be_run_again() {
    const MOMENTS: u32 = 20;
    for (make, words) in [(|| tempfile::tempdir().unwrap()) as fn() -> TempDir, || {
        folder_with(VERSION_1)
    }]
    .into_iter()
    .zip(["nothing about you", "1 character"])
    {
        let started = Instant::now();
        Terminal::in_folder(make()).run(":as sam");
        let whole = started.elapsed();
        for moment in 0..MOMENTS {
            let game = Terminal::in_folder(make());
            std::thread::sleep(whole * moment / MOMENTS);
            let mut game = game.crash();
            game.run(":as sam");
            game.expect("/privacy show", &[words]);
        }
    }
}
