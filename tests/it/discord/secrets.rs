//! These tests check that neither autocomplete nor a reply shows a player a secret.
//!
//! Discord shows a command's options beside a public reply, so a command with a secret option must
//! answer in private first.

use serde_json::Value;

use super::{
    standin::{Caller, Discord, IRIS, SAM},
    table,
};

const GM: Caller = Caller::user(1_300_000_000_000_000_003);

/// The GM runs these commands to put recognisable markers, such as `Zebra`, into secrets.
const PLANTED: [&str; 12] = [
    "/npc create name:Thug skills:shoot 3",
    "/npc create name:Marlo boss:true abilities:heart 5",
    "/case open The ledger",
    "/npc edit Marlo skills:navigate 29 traits:Zebra tell:Zebra past:Zebra notes:Zebra",
    "/adjust Marlo what:money set:777.77",
    "/gear add Zebra as:Marlo",
    "/npc view Marlo of:Sam set:-5",
    "/case clue Zebra detail:Zebra hidden:true",
    "/relate Marlo to:Thug how:Zebra secret:true",
    "/macro save Zebra roll:d6 # Zebra",
    "/roll check:d6 # Zebra secret:gm",
    "/roll check:locate # Zebra secret:blind as:Sam",
];

fn planted() -> Discord {
    let discord = table();
    discord.run(GM.admin(), "/campaign start");
    for line in PLANTED {
        assert!(
            !discord.run(GM, line).reply().is_refusal(),
            "`{line}` was refused"
        );
    }
    discord
}

/// Returns unfinished command lines that end at each option with autocomplete. Each option comes
/// once alone, and once after each other such option set to Marlo.
fn unfinished_lines(path: &str, node: &Value) -> Vec<String> {
    let name = |it: &Value| it["name"].as_str().unwrap().to_owned();
    let path = format!("{path}{} ", name(node));
    let options = node["options"].as_array().map_or(&[][..], Vec::as_slice);
    let completing = Vec::from_iter(
        options
            .iter()
            .filter(|it| it["autocomplete"] == true)
            .map(name),
    );
    let mut lines = Vec::from_iter(
        options
            .iter()
            .filter(|it| it["type"] == 1)
            .flat_map(|it| unfinished_lines(&path, it)),
    );
    for option in &completing {
        lines.push(format!("{path}{option}:"));
        let others = completing.iter().filter(|other| *other != option);
        lines.extend(others.map(|other| format!("{path}{other}:Marlo {option}:")));
    }
    lines
}

/// Returns the secret markers that appear in the suggestions for a line. Marlo has 29 dice in
/// Navigate.
fn markers(discord: &Discord, caller: Caller, line: &str) -> Vec<&'static str> {
    let offered = format!("{:?}", discord.complete(caller, line)).to_lowercase();
    ["zebra", "777.77", "navigate 29", "29 dice"]
        .into_iter()
        .filter(|it| offered.contains(it))
        .collect()
}

#[test]
fn no_autocomplete_shows_a_player_a_secret() {
    let discord = planted();
    let lines = Vec::from_iter(
        discord
            .commands()
            .iter()
            .flat_map(|command| unfinished_lines("/", command)),
    );
    assert!(lines.contains(&"/roll as:Marlo check:".to_owned()));
    for line in lines
        .iter()
        .flat_map(|line| [line.clone(), format!("{line}z")])
    {
        assert_eq!(markers(&discord, SAM, &line), [""; 0], "{line}");
    }
    for (line, marker) in [
        ("/reveal roll:", "zebra"),
        ("/case reveal z", "zebra"),
        ("/roll as:Marlo check:", "29 dice"),
    ] {
        assert!(
            markers(&discord, GM, line).contains(&marker),
            "a GM is not offered `{marker}` by {line}"
        );
    }
}

#[test]
fn only_a_gm_is_offered_an_npcs_chances() {
    let discord = planted();
    for line in [
        "/roll as:Marlo check:shoot L3 N1",
        "/odds as:Marlo check:navigate L6 N5",
        "/odds as:Marlo check:heart",
    ] {
        let has_chances = |caller| {
            discord
                .complete(caller, line)
                .iter()
                .any(|(label, _)| label.contains('%'))
        };
        assert_eq!([GM, SAM].map(has_chances), [true, false], "{line}");
    }
}

#[test]
fn a_secret_roll_answers_in_private_and_then_tells_the_table() {
    let discord = planted();
    let roll = discord.run(SAM, "/roll d6 # Okapi secret:gm");
    roll.announces("rolls in secret");
    assert!(roll.private() && roll.reply().says("Okapi"));
    assert!(
        discord
            .messages()
            .iter()
            .all(|it| it.private || !it.says("Okapi"))
    );
    assert!(
        discord
            .press(GM, &roll.button("View"))
            .shows("Okapi")
            .private()
    );
    assert!(
        !discord
            .press(IRIS, &roll.button("View"))
            .reply()
            .says("Okapi")
    );
}

#[test]
fn a_call_with_a_target_answers_in_private_and_then_pings_the_player() {
    let discord = planted();
    let call = discord.run(GM, "/call charm L3 N1 who:Sam target:Marlo");
    call.announces("on Marlo");
    assert!(call.private());
    let told = call.messages().pop().unwrap();
    assert_eq!(told.pings, [SAM.id]);
    discord.press(SAM, &told.button("Roll")).announces("Charm");
}
