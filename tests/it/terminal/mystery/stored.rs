//! A case's records.

use super::{super::storage::open, *};

#[tokio::test]
async fn a_closed_case_keeps_its_truth_and_drops_the_rest() {
    let (mut game, _) = case(3);
    let query =
        "SELECT sum(length(body)) FROM records WHERE name LIKE 'casefile%' OR name LIKE 'investigation%'";
    let mut db = open(&game).await;
    let before: i64 = sqlx::query_scalar(query).fetch_one(&mut db).await.unwrap();
    game.run("/case close result:failed");
    let after: i64 = sqlx::query_scalar(query).fetch_one(&mut db).await.unwrap();
    assert!(before > 10_000 && (500..2_500).contains(&after), "{before} bytes, then {after}");
}

/// Records also arrive in files that people have edited.
#[tokio::test]
async fn indexes_that_point_nowhere_cause_no_panic() {
    for damage in [
        "UPDATE records SET body = json_set(body, '$.inquiry.found', json('[999, 127, 128, 0, 0]'), '$.proofs', json('{\"77\": 999}'), '$.npcs', json('{\"0\": 999, \"99\": 1}')) WHERE name LIKE 'investigation%'",
        "UPDATE records SET body = json_set(body, '$.solution.culprit', 999, '$.people[0].lie.told', 999, '$.clues[1].after', json('[999]'), '$.places', json('[]')) WHERE name LIKE 'casefile%'",
        "UPDATE records SET body = json_set(body, '$.clues', json('[]'), '$.people', json('[]')) WHERE name LIKE 'casefile%'",
        "UPDATE records SET body = json_set(body, '$.arrest', json('{\"culprit\": 999, \"detectives\": [998], \"channel\": 5, \"began\": 0, \"doing\": \"fights\", \"proved\": false, \"provoked_by\": [997], \"strain\": 4294967295}')) WHERE name LIKE 'investigation%'",
        "DELETE FROM records WHERE name LIKE 'investigation%'",
    ] {
        let (mut game, suspects) = case(3);
        assert_eq!(sqlx::query(damage).execute(&mut open(&game).await).await.unwrap().rows_affected(), 1);
        let who = &suspects[0];
        let transcript = game.transcript(&format!(
            "/case board\n/case board page:2\n/question {who}\n/search records room\n/evidence first look against:{who}
            /case solution\n:press Show the\n/case file\n/accuse {who}\n:press Confirm\n/case close result:cold"
        ));
        assert!(!transcript.contains("database"), "{transcript}");
        game.expect("/case generate", &["one accusation"]);
    }
}
