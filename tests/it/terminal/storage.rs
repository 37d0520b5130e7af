//! These tests check what is written to the database, and that it survives a crash or a restore
//! from backup.

use sqlx::{Connection, SqliteConnection};

use super::{Terminal, driver::program};

pub async fn open(game: &Terminal) -> SqliteConnection {
    SqliteConnection::connect(game.database().to_str().unwrap())
        .await
        .unwrap()
}

async fn number(db: &mut SqliteConnection, query: &'static str) -> i64 {
    sqlx::query_scalar(query).fetch_one(db).await.unwrap()
}

#[test]
fn state_and_buttons_outlive_a_crash() {
    let game = Terminal::after(
        "/character create Sam skills:locate 3\n/roll locate [4 4 4]\n/roll locate N2 [4 1 1]\n/stress",
    );
    let mut game = game.crash();
    game.expect(":press Spend", &["Minor Success"]);
    game.expect("/sheet", &["Stress 1", "Detective Dice 0"]);
}

#[tokio::test]
async fn a_refusal_writes_nothing() {
    let mut game = Terminal::after("/character create Sam\n/character create Vera");
    let mut db = open(&game).await;
    let version = number(&mut db, "PRAGMA data_version").await;
    let long = format!("/character edit notes:{}", "x".repeat(4001));
    for line in [
        "/roll locate L7",
        "/stress points:100",
        "/give-ip Vera",
        "/character edit name:Ned abilities:nose 9",
        &long,
    ] {
        game.expect(line, &["Refused:"]);
    }
    assert_eq!(number(&mut db, "PRAGMA data_version").await, version);
}

#[tokio::test]
async fn the_journal_keeps_every_step_and_undo_the_last_fifty() {
    let mut game = Terminal::after("/character create Sam");
    game.run(&"/roll locate # a secret diary\n/sheet\n".repeat(60));
    let mut db = open(&game).await;
    assert_eq!(number(&mut db, "SELECT count(*) FROM journal").await, 61);
    assert_eq!(
        number(&mut db, "SELECT count(*) FROM before_images").await,
        50
    );
    assert_eq!(
        number(&mut db, "SELECT min(step) FROM before_images").await,
        12
    );
    assert_eq!(
        number(
            &mut db,
            "SELECT count(*) FROM journal WHERE summary LIKE '%diary%' OR summary LIKE '%<@%'"
        )
        .await,
        0
    );
    assert_eq!(
        number(
            &mut db,
            "SELECT count(*) FROM journal WHERE words = 'a secret diary'"
        )
        .await,
        60
    );
}

#[test]
fn a_backup_made_while_the_bot_runs_restores_the_game_and_overwrites_nothing() {
    let mut game = Terminal::after("/character create Sam\n/stress points:2");
    let restored = tempfile::tempdir().unwrap();
    let folder = game.folder.path().to_owned();
    let copy = restored.path().join("noir.db");
    let back_up = |from: &std::path::Path| {
        program(from)
            .arg("backup")
            .arg(&copy)
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(
        !back_up(restored.path()) && !copy.exists(),
        "there is no database to copy"
    );
    assert!(back_up(&folder));
    game.run("/stress");
    assert!(!back_up(&folder));
    Terminal::in_folder(restored).expect("/sheet", &["Stress 2"]);
}
