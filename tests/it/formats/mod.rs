//! These tests check that databases and exports from every released format still open with nothing
//! lost. Add samples for each new version, and never change an old sample.

use serde_json::Value;

use crate::terminal::Terminal;

const CAMPAIGN: &str = include_str!("campaign-v1.json");
/// The second database is the first after an upgrade, with one server that has the bot and one that
/// removed it.
const DATABASES: [&[u8]; 2] = [
    include_bytes!("database-v1.sqlite"),
    include_bytes!("database-v2.sqlite"),
];

/// Asserts that every value in the sample is also in `game`. Extra keys are allowed, because a
/// later release may add them.
#[track_caller]
fn assert_contains(game: &Value, sample: &Value, path: &str) {
    match (game, sample) {
        (_, Value::Object(sample)) => sample
            .iter()
            .for_each(|(key, value)| assert_contains(&game[key], value, &format!("{path}.{key}"))),
        (Value::Array(game), Value::Array(sample)) if game.len() == sample.len() => game
            .iter()
            .zip(sample)
            .for_each(|(game, sample)| assert_contains(game, sample, path)),
        _ => assert_eq!(game, sample, "at {path}"),
    }
}

/// Imports the sample into a campaign in which its players have already played.
fn imported(sample: &str) -> Terminal {
    let sit = |user| format!(":as {user}\n/character create name:{user}\n");
    let mut game = Terminal::after(&["gm", "vera", "sam"].map(sit).concat());
    std::fs::write(game.folder.path().join("old.json"), sample).unwrap();
    game.run(":as gm admin\n/campaign import old.json\n:press Import");
    game
}

/// Asserts that the game holds the version 1 sample. Cases are stored differently since that
/// version, so only their text is compared.
fn assert_is_the_sample(game: &mut Terminal) {
    let exported: Value = serde_json::from_slice(&game.saved_by("/campaign export")).unwrap();
    let mut sample = serde_json::from_str::<Value>(CAMPAIGN).unwrap()["campaign"].take();
    let [cases, mut casefiles, _] = ["cases", "casefiles", "investigations"]
        .map(|key| sample.as_object_mut().unwrap().remove(key).unwrap());
    assert_contains(&exported["campaign"], &sample, "campaign");
    let now = exported["campaign"]["cases"].to_string();
    let mystery = casefiles["6"].take();
    let clues = mystery["clues"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["text"]);
    let named = ["places", "people"]
        .into_iter()
        .flat_map(|key| mystery[key].as_array().unwrap())
        .map(|it| &it["name"]);
    for text in clues.chain(named).chain([
        &mystery["opening"],
        &mystery["solution"]["story"],
        &cases["12"]["notes"][0]["text"],
    ]) {
        assert!(
            now.contains(text.to_string().trim_matches('"')),
            "{text} is lost"
        );
    }
}

#[test]
fn open_cases_of_both_older_kinds_play_on() {
    for mut game in DATABASES
        .map(opened)
        .into_iter()
        .chain([imported(CAMPAIGN)])
    {
        game.check(
            ":as gm
            /combat end
            /case file => stub (hidden, breaks Thug's lie) & The porter & Ask about the train
            /case reveal clue:stub
            :as sam
            /evidence stub against:Thug => Total Success
            /search card room => Refused & no orphanage
            :dice 6
            /search cannery => First look
            :dice 6
            /question Ives => card room
            /accuse Kuroda
            :press Confirm => What happened & not the proof",
        );
    }
}

#[test]
fn a_version_1_campaign_file_imports_whole() {
    assert_is_the_sample(&mut imported(CAMPAIGN));
}

#[test]
fn a_version_1_character_file_imports_whole() {
    let mut game = Terminal::after("");
    let sample = include_str!("character-v1.json");
    std::fs::write(game.folder.path().join("old.json"), sample).unwrap();
    game.run("/character import old.json");
    assert_contains(
        &serde_json::from_slice(&game.saved_by("/character export")).unwrap(),
        &serde_json::from_str(sample).unwrap(),
        "file",
    );
}

fn opened(database: &[u8]) -> Terminal {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("noir.db"), database).unwrap();
    Terminal::in_folder(folder)
}

#[test]
fn each_database_opens_with_its_buttons_journal_and_undo() {
    for sample in DATABASES {
        let mut game = opened(sample);
        game.run(":as gm");
        assert_is_the_sample(&mut game);
        game.expect("/recap since:everything", &["Recap"]);
        game.run(":as sam");
        game.expect(":press Spend", &["11 vs 8"]);
        game.run(":as gm\n/undo\n/undo");
        game.expect("/waiting", &["a turn in the fight"]);
    }
}

#[test]
fn each_database_knows_its_people_and_can_erase_one() {
    for sample in DATABASES {
        let mut game = opened(sample);
        for (user, held) in [
            ("sam", "1 character"),
            ("vera", "1 character"),
            ("gm", "commands"),
            ("ned", "nothing"),
        ] {
            game.run(&format!(":as {user}"));
            game.expect("/privacy show", &[held]);
        }
        game.run(":as vera\n/privacy delete\n:press Delete for good\n:as gm");
        game.expect("/sheet Vera", &["NPC"]);
    }
}

#[test]
fn a_version_2_campaign_file_imports_whole() {
    let sample = include_str!("campaign-v2.json");
    let mut game = imported(sample);
    let exported: Value = serde_json::from_slice(&game.saved_by("/campaign export")).unwrap();
    assert_contains(
        &exported["campaign"],
        &serde_json::from_str::<Value>(sample).unwrap()["campaign"],
        "campaign",
    );
}

#[test]
fn a_version_3_database_opens_with_its_redo_and_its_flashback() {
    opened(include_bytes!("database-v3.sqlite")).check(
        ":as gm
        :press Redo => Redone: `/say`
        /plot return
        /scene show => no Vera
        /sheet Sam => In cover
        /lines => torture
        /notes => Watch Thug",
    );
}

#[test]
fn steps_from_earlier_releases_have_their_headings_in_the_chronicle() {
    for sample in DATABASES {
        let mut game = opened(sample);
        game.run(":as gm");
        let page = String::from_utf8(game.saved_by("/campaign chronicle secrets:true")).unwrap();
        for part in [
            ">The Pay Envelope</h2>",
            ">The ledger</h2>",
            ">The alley</h3>",
            "Ask about the train",
        ] {
            assert!(page.contains(part), "{part}");
        }
    }
}

#[test]
fn a_version_3_history_is_retold_only_to_those_who_were_there() {
    opened(include_bytes!("database-v3-channels.sqlite")).check(
        ":as newcomer
        /recap since:everything => Evening, all & The tide is out & no Okapi & no Quagga & leaves out
        :as vera
        /recap since:everything => Okapi & Quagga",
    );
}

#[test]
fn the_buttons_on_a_version_3_post_still_edit_it() {
    opened(include_bytes!("database-v3-channels.sqlite")).check(
        ":as sam
        :press Edit
        :fill text:Morning, all. => Morning, all. & [Delete]
        /recap since:everything => Morning, all & no Evening, all",
    );
}

#[test]
fn a_version_3_case_goes_on_if_the_bot_ran_it_and_is_sealed_if_its_gm_has_left() {
    opened(include_bytes!("database-v3-channels.sqlite")).check(
        ":as sam
        /search car barn => power chart
        :channel attic
        :as ned
        /case board => Nightingale
        /case hint => Refused & GM",
    );
}

#[test]
fn a_version_3_campaign_file_imports_whole() {
    let sample = include_str!("campaign-v3.json");
    let exported: Value =
        serde_json::from_slice(&imported(sample).saved_by("/campaign export")).unwrap();
    let mut sample: Value = serde_json::from_str(sample).unwrap();
    assert_contains(
        &exported["campaign"],
        &sample["campaign"].take(),
        "campaign",
    );
    assert_eq!(exported["history"]["steps"], sample["history"]["steps"]);
}

#[test]
fn a_version_4_database_opens_with_what_its_private_thread_knows() {
    opened(include_bytes!("database-v4.sqlite")).check(
        ":as sam
        /recap since:everything => no Okapi
        /case board => no Share
        :channel table/long-ago
        /plot return
        :as vera
        :channel table/aside private
        /recap since:everything => Okapi
        /case board => [Share
        /recap since:everything => Quagga
        :as gm
        :channel table
        /waiting => Vera · a post & Sam wants to search
        /campaign channel => messages count
        /case mark => ✗
        /case board case:Day-Old Bread => solved",
    );
}

#[test]
fn a_case_file_of_each_version_imports_with_its_proof() {
    for (file, steps) in [
        (include_str!("case-v1.md"), "Step 1: … & Step 2: …"),
        (
            include_str!("case-v2.md"),
            "Who was there: … & The way in: …",
        ),
    ] {
        let mut game = Terminal::after("");
        std::fs::write(game.folder.path().join("old.md"), file).unwrap();
        game.check(&format!("/case import old.md\n/case start\n/case board\n:press Accuse someone\n:press Accuse => {steps}"));
    }
}
