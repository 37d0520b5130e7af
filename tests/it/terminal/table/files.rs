//! These tests cover export, import, and checking an export's dice with `noir-bot verify`.

use serde_json::{Value, json};

use crate::terminal::{Terminal, driver::program};

const GAME: &str = "
    :as gm
    /campaign start name:Café Nuit
    /npc create name:Thug skills:shoot 4
    :as sam
    /character create name:Zoë skills:locate 3
    /gear add Lucky-Coin
    /roll locate
    /roll 2d20
    /roll locate
    :as gm";

fn import(game: &mut Terminal, what: &str, bytes: &[u8]) -> String {
    std::fs::write(game.folder.path().join("upload.json"), bytes).unwrap();
    game.send(&format!("/{what} import file:upload.json"))
}

#[test]
fn a_file_imports_the_same_however_it_was_saved() {
    let mut game = Terminal::after(GAME);
    let state = game.state();
    let text = String::from_utf8(game.saved_by("/campaign export")).unwrap();
    let version_1: Value =
        serde_json::from_str(&text.replace("\"version\": 3", "\"version\": 1")).unwrap();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect::<Vec<u8>>()
    };
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in [
        text.clone().into_bytes(),
        windows.into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        version_1.to_string().into_bytes(),
    ] {
        let mut other =
            Terminal::after(":as gm\n:as sam\n/character create name:Stand-in\n:as gm admin");
        import(&mut other, "campaign", &bytes);
        other.expect(":press Import", &["GM"]);
        other.check(":as sam\n/campaign export => Refused\n:as gm");
        assert_eq!(other.state(), state);
    }
}

#[test]
fn a_bad_file_is_refused_with_the_cause_and_changes_nothing() {
    let mut game = Terminal::after(GAME);
    let state = game.state();
    let text = String::from_utf8(game.saved_by("/campaign export")).unwrap();
    for (bytes, cause) in [
        (text[..text.len() / 2].to_owned(), "broken JSON"),
        ("[".repeat(100_000), "nested too deeply"),
        (" ".repeat(61 << 20), "the limit is 60 MiB"),
        (String::new(), "empty"),
        (
            text.replace("\"version\": 3", "\"version\": 4"),
            "a newer noir-bot",
        ),
        (text.replace("\"strict\"", "\"strickt\""), "strickt"),
        (
            text.replace("\"own\": 2", "\"own\": 9"),
            "more IP than Heart",
        ),
        (
            text.replace("\"shoot\": 4", "\"shoot\": 4294967295"),
            "the limit is 30",
        ),
        (
            text.replace("\"plot_points\": 1", "\"plot_points\": 4294967295"),
            "the limit is 100000000",
        ),
        (
            text.replace("\"settings\"", "\"SETTINGS\""),
            "a key that I do not know: campaign.SETTINGS",
        ),
        (
            text.replace("Thug", &"x".repeat(81)),
            "where 80 is the most",
        ),
        (
            String::from_utf8(game.saved_by("/character export Thug")).unwrap(),
            "it is a noir-bot character",
        ),
    ] {
        let reply = import(&mut game, "campaign", bytes.as_bytes());
        assert!(
            reply.starts_with("Refused:") && reply.contains(cause),
            "{cause}: {reply}"
        );
    }
    assert_eq!(game.state(), state);
}

#[test]
fn importing_over_a_campaign_asks_first_and_ends_its_buttons_and_its_undo() {
    let mut game = Terminal::after(GAME);
    let state = game.state();
    let file = game.saved_by("/campaign export");
    game.run("/npc remove Thug");
    assert!(import(&mut game, "campaign", &file).contains("[Import over it]"));
    assert_ne!(game.state(), state);
    game.run(":press Import");
    assert_eq!(game.state(), state);
    game.expect("/undo", &["Refused:"]);
    game.run(":as sam");
    game.expect(":press Roll again", &["no longer applies"]);
}

#[test]
fn a_character_moves_to_another_campaign() {
    let mut game = Terminal::after(&format!("{GAME}\n:as sam"));
    let sheet = game.run("/sheet");
    let file = game.saved_by("/character export");
    assert!(
        import(&mut game, "character", &file).starts_with("Refused:"),
        "the name is taken"
    );
    let mut other = Terminal::after(":as sam");
    import(&mut other, "character", &file);
    assert_eq!(other.run("/sheet"), sheet);
}

#[test]
fn verify_proves_the_rolls_and_catches_a_changed_or_missing_one() {
    let mut game = Terminal::after(&format!("{GAME}\n/undo"));
    let sealed = String::from_utf8(game.saved_by("/campaign export")).unwrap();
    game.run("/fairness reveal\n/roll d6");
    let file: Value = serde_json::from_slice(&game.saved_by("/campaign export")).unwrap();
    assert!(
        !sealed.contains(file["dice"]["revealed_seeds"][0]["seed"].as_str().unwrap()),
        "the live seed was exported"
    );
    let verify = |change: &dyn Fn(&mut Value)| {
        let mut file = file.clone();
        change(&mut file["dice"]);
        std::fs::write(game.folder.path().join("dice.json"), file.to_string()).unwrap();
        let output = program(game.folder.path())
            .args(["verify", "dice.json"])
            .output()
            .unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };
    let (passed, said) = verify(&|_| {});
    assert!(
        passed && said.contains("Proven: 3 rolls") && said.contains("reveal: 1"),
        "{said}"
    );
    let caught = |change: &dyn Fn(&mut Value), what: &str| {
        let (passed, said) = verify(change);
        assert!(!passed && said.contains(what), "{what}: {said}");
    };
    caught(
        &|dice| {
            dice["rolls"][1]["faces"][0] =
                json!(dice["rolls"][1]["faces"][0].as_u64().unwrap() % 20 + 1)
        },
        "roll 2 has been changed",
    );
    caught(
        &|dice| drop(dice["rolls"].as_array_mut().unwrap().remove(2)),
        "roll 3 is missing",
    );
    caught(
        &|dice| drop(dice["rolls"].as_array_mut().unwrap().pop()),
        "roll 4 is missing",
    );
    caught(
        &|dice| dice["revealed_seeds"][0]["seed"] = json!("00"),
        "does not match",
    );
}
