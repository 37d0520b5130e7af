//! These tests check that a campaign cannot grow without limit, and that one user cannot push out
//! another's data.

use serde_json::json;
use sqlx::{Connection, SqliteConnection};

use crate::terminal::{TABLE, Terminal};

#[test]
fn a_full_campaign_warns_refuses_plays_on_and_comes_back_from_its_export() {
    let mut game = Terminal::after(TABLE);
    let words = "🎲".repeat(4000);
    let fields = [
        "occupation",
        "gender",
        "age",
        "look",
        "tell",
        "past",
        "notes",
    ]
    .map(|it| format!("{it}:{words}"));
    let mut replies = Vec::new();
    for number in 0..86 {
        game.run(&format!("/npc create name:Bore {number}"));
        replies.push(game.send(&format!("/npc edit npc:Bore {number} {}", fields.join(" "))));
    }
    let first = |words: &str| replies.iter().position(|reply| reply.contains(words));
    assert_eq!(
        (first("% full"), first("past its limit")),
        (Some(67), Some(83))
    );
    game.check("/roll charm as:Sam => no full");
    let file = game.saved_by("/campaign export");
    let mut other = Terminal::after("");
    std::fs::write(other.folder.path().join("full.json"), file).unwrap();
    other.check("/campaign import full.json\n/sheet Bore 82 => 🎲");
    game.check(&format!(
        "/npc remove Bore 0\n/npc edit npc:Bore 85 {}",
        fields.join(" ")
    ));
}

#[test]
fn a_flood_of_secret_rolls_pushes_out_only_ones_own() {
    let mut game = Terminal::after(TABLE);
    game.run("/roll d20 [17] secret:me\n:as sam\n/roll d20 [18] secret:gm");
    game.run(&"/roll d6 secret:me\n".repeat(100));
    game.check(":press View => Refused & too old\n:as gm\n/reveal => Total 17");
}

#[test]
fn an_imported_character_keeps_to_the_limits_of_a_typed_one() {
    let mut game = Terminal::after("");
    let names = |count: u32| (0..count).map(|number| format!("Thing {number}"));
    let belongings = |count| json!({"belongings": serde_json::Map::from_iter(names(count).map(|name| (name, json!(1))))});
    for (part, body, why) in [
        (
            "story",
            json!({"traits": Vec::from_iter(names(21))}),
            "Refused & traits has 21",
        ),
        ("detective", belongings(201), "Refused & belongings has 201"),
        ("detective", belongings(200_000), "Refused & far larger"),
        (
            "detective",
            json!({"skills": {"shoot": 31}}),
            "Refused & the limit is 30",
        ),
        (
            "detective",
            json!({"injuries": {"lasting": vec!["gunshot"; 201]}}),
            "Refused & lasting has 201",
        ),
        (
            "story",
            json!({"traits": vec![json!({}); 300_001]}),
            "Refused & far more parts",
        ),
        ("detective", belongings(200), "Packrat"),
    ] {
        let file = json!({"format": "noir-bot character", "version": 1, "character": {"name": "Packrat", part: body}});
        std::fs::write(game.folder.path().join("in.json"), file.to_string()).unwrap();
        game.check(&format!("/character import in.json => {why}"));
    }
}

checks! {
    a_players_import_beyond_the_budget_waits_for_a_gm: "
        :as sam
        /character export
        /character import sam.json name:Twin => Imported
        :as gm
        /adjust Sam what:detective dice set:9
        /adjust Sam what:shoot set:6
        :as sam
        /character export Sam => sam-2.json
        /character import sam-2.json name:Ace => stays an NPC & skills and Detective Dice & @gm
        /roll shoot as:Ace => Refused
        :press GM: let them in => Refused
        :as gm
        :press GM: let them in
        :as sam
        /sheet => Ace & Shoot 6 & Detective Dice 9";
}

async fn count(game: &Terminal, query: &'static str) -> i64 {
    let mut db = SqliteConnection::connect(game.database().to_str().unwrap())
        .await
        .unwrap();
    sqlx::query_scalar(query).fetch_one(&mut db).await.unwrap()
}

#[tokio::test]
async fn only_the_newest_unconfirmed_import_is_kept_and_only_for_an_hour() {
    let held = "SELECT count(*) FROM offers WHERE body LIKE '%Import over it%'";
    let mut game = Terminal::after(&format!("{TABLE}\n/campaign export"));
    game.run(&"/campaign import campaign.json\n".repeat(3));
    assert_eq!(count(&game, held).await, 1);
    game.check(":press Import over it => Imported\n/campaign import campaign.json\n:wait 61m\n:press Import over it => Refused");
    count(&game, "UPDATE offers SET at = at - 3600 RETURNING 0").await;
    let mut game = game.crash();
    game.run("/roll d6");
    assert_eq!(count(&game, held).await, 0);
}

#[tokio::test]
async fn buttons_are_dropped_once_no_undo_could_bring_them_back() {
    let mut game = Terminal::after(&format!(
        "{TABLE}\n/adjust Sam what:detective dice set:9\n/adjust Sam what:locate set:3\n:as vera\n/roll 3d7\n:as sam"
    ));
    let steps = async |game: &Terminal| count(game, "SELECT steps FROM campaigns").await;
    while steps(&game).await < 126 {
        game.check(":dice 6 1 1\n/roll locate L3 N2 => Spend Detective Die");
    }
    game.run("/roll d6\n/roll locate L3 N2 [6 6 6]");
    assert_eq!(steps(&game).await, 128);
    assert_eq!(
        count(
            &game,
            "SELECT count(*) FROM offers WHERE body LIKE '%Spend%'"
        )
        .await,
        49
    );
    game.check(":as gm\n/undo\n/undo\n:as sam\n:press Spend Detective Die => no Refused");
    assert_eq!(
        count(
            &game,
            "SELECT count(*) FROM journal WHERE offers LIKE '%3d7%'"
        )
        .await,
        1
    );
}

#[test]
fn a_long_reply_comes_in_parts() {
    let mut game = Terminal::after(TABLE);
    let fields = ["occupation", "gender", "look", "tell", "past", "notes"]
        .map(|it| format!("{it}:{}", format!("{it} ").repeat(3900 / (it.len() + 1))));
    game.run(&format!(
        "/npc create name:Bore\n/npc edit npc:Bore {}",
        fields.join(" ")
    ));
    game.check(
        "/sheet Bore => Part 1 of 3 & occupation occupation & no notes notes
        :press Next part => Part 2 of 3 & no occupation occupation
        :press Next part => Part 3 of 3 & notes notes & no Next part",
    );
}
