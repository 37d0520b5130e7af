//! Nobody can fill a campaign without bound, or push out what is someone else's.

use serde_json::json;
use sqlx::{Connection, SqliteConnection};

use super::{TABLE, Terminal};

#[test]
fn a_full_campaign_warns_refuses_plays_on_and_comes_back_from_its_export() {
    let mut game = Terminal::after(TABLE);
    let words = "🎲".repeat(4000);
    let fields =
        ["occupation", "gender", "age", "look", "tell", "past", "notes"].map(|it| format!("{it}:{words}"));
    let mut replies = Vec::new();
    for number in 0..86 {
        game.run(&format!("/npc create name:Bore {number}"));
        replies.push(game.say(&format!("/npc edit npc:Bore {number} {}", fields.join(" "))));
    }
    let first = |words: &str| replies.iter().position(|reply| reply.contains(words));
    assert_eq!((first("% full"), first("past its limit")), (Some(67), Some(83)));
    game.check("/roll charm as:Sam => no full");
    let (file, mut other) = (game.saved_by("/campaign export"), Terminal::after(""));
    std::fs::write(other.folder.path().join("full.json"), file).unwrap();
    other.check("/campaign import full.json\n/sheet Bore 82 => 🎲");
    game.check(&format!("/npc remove Bore 0\n/npc edit npc:Bore 85 {}", fields.join(" ")));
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
    let belongings =
        |count| json!({"belongings": serde_json::Map::from_iter(names(count).map(|name| (name, json!(1))))});
    for (part, body, why) in [
        ("story", json!({"traits": Vec::from_iter(names(21))}), "Refused & 21 Traits"),
        ("detective", belongings(201), "Refused & 201 kinds"),
        ("detective", belongings(200_000), "Refused & far larger"),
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
        /character import sam-2.json name:Ace => waits for a GM & skills and Detective Dice & @gm
        /roll shoot as:Ace => Refused
        :press GM: let them in => Refused
        :as gm
        :press GM: let them in
        :as sam
        /sheet => Ace & Shoot 6 & Detective Dice 9";
}

#[tokio::test]
async fn only_the_newest_unconfirmed_import_is_kept() {
    let mut game = Terminal::after(&format!("{TABLE}\n/campaign export"));
    game.run(&"/campaign import campaign.json\n".repeat(3));
    let mut db = SqliteConnection::connect(game.database().to_str().unwrap()).await.unwrap();
    let held = sqlx::query_scalar::<_, i64>("SELECT count(*) FROM offers WHERE body LIKE '%Import over it%'");
    assert_eq!(held.fetch_one(&mut db).await.unwrap(), 1);
    game.check(":press Import over it => Imported");
}
