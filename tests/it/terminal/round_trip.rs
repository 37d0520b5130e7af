//! These tests check that any campaign or case can be exported, and then imported unchanged.

use serde::Serialize;
use serde_json::Value;

use super::{
    Terminal,
    simulation::{TABLE, commands_that_play, play},
};
use crate::chance::Chance;

/// These pieces of text have a special meaning in Markdown or in a case file, or are otherwise easy
/// to mishandle.
const AWKWARD: [&str; 14] = [
    "*",
    "GM note: ",
    "%% ",
    "<b>",
    "# ",
    "at: ",
    ", ",
    " + ",
    "|",
    "[[a]]",
    "é",
    "雨",
    "rain ",
    "- ",
];

fn awkward(chance: &mut Chance, longest: usize) -> String {
    let text = (0..longest)
        .map(|_| chance.pick(&AWKWARD))
        .collect::<String>();
    format!("x{}x", text.chars().take(longest - 2).collect::<String>())
}

fn assert_campaign_round_trips(game: &mut Terminal, save: fn(Vec<u8>) -> Vec<u8>, what: &str) {
    let before = game.state();
    let file = save(game.saved_by("/campaign export"));
    std::fs::write(game.folder.path().join("back.json"), file).unwrap();
    game.run("/campaign import back.json\n:press Import");
    assert!(game.state() == before, "{what}");
}

fn assert_case_round_trips(game: &mut Terminal, what: &str) {
    let file = game.saved_by("/case export");
    let mut other = Terminal::after(":as gm\n/campaign start");
    std::fs::write(other.folder.path().join("back.md"), &file).unwrap();
    other.run("/case import back.md");
    assert!(other.saved_by("/case export") == file, "{what}");
}

#[test]
fn any_campaign_that_was_played_comes_back() {
    let commands = commands_that_play(&[]);
    for seed in 0..12 {
        let mut game = Terminal::after(TABLE);
        let mut chance = Chance::new(seed);
        for _ in 0..60 {
            let command = chance.pick(&commands);
            play(&mut game, &mut chance, &command);
        }
        assert_campaign_round_trips(&mut game, |file| file, &format!("seed {seed}"));
    }
}

#[test]
fn any_case_that_was_typed_comes_back() {
    for seed in 0..8 {
        let mut game = Terminal::after(TABLE);
        let mut chance = Chance::new(seed);
        let mut names = vec!["stub".to_owned()];
        for _ in 0..25 {
            let name = awkward(&mut chance, 12);
            let text = awkward(&mut chance, 60);
            let (kind, option) = chance.pick(&[
                ("place", "detail"),
                ("place", "address"),
                ("person", "says"),
                ("person", "secret"),
                ("clue", "detail"),
            ]);
            let other = chance.pick(&names);
            let link = chance.pick(&["at", "from", "leads-to"]);
            let link = match kind {
                "clue" => format!("{link}:{other}"),
                "person" => format!("broken-by:{other}"),
                _ => String::new(),
            };
            // The link may name a part of the wrong kind and be refused, so the command is repeated
            // without it.
            for link in [link.as_str(), ""] {
                game.send(&format!(
                    "/case {kind} name:{name} {link} {option}:{}",
                    text.replace("at:", "at;")
                ));
            }
            names.push(name);
        }
        assert!(
            game.state()["cases"].to_string().len() > 2000,
            "seed {seed} built too little"
        );
        assert_case_round_trips(&mut game, &format!("seed {seed}"));
    }
}

#[test]
fn a_case_at_its_limits_comes_back_alone_and_in_its_campaign() {
    let mut game = Terminal::after(TABLE);
    let words = "雨".repeat(4000);
    let clue = |number| {
        format!(
            "## Clue: clue {number}\n\n{}\n\n",
            if number < 200 { &words } else { "Short." }
        )
    };
    let listed = (0..399)
        .map(|number| format!("clue {number}"))
        .collect::<Vec<_>>()
        .join(", ");
    let file = format!(
        "# Full\n\n## Person: Moose\n\nbroken by: {listed}\n\n{}",
        (0..399).map(clue).collect::<String>()
    );
    assert!(file.len() > 2 << 20);
    std::fs::write(game.folder.path().join("full.md"), file).unwrap();
    game.check(
        "/case import full.md
        /case start
        /case clue name:last exposes:Moose hidden:true
        /case clue name:one too many => Refused & 400",
    );
    assert_case_round_trips(&mut game, "the case");
    assert_campaign_round_trips(&mut game, |file| file, "its campaign");
}

#[test]
fn an_export_comes_back_however_widely_an_editor_has_indented_it() {
    let indent = |file: Vec<u8>| {
        let formatter = serde_json::ser::PrettyFormatter::with_indent(&[b' '; 8000]);
        let mut wide = serde_json::Serializer::with_formatter(Vec::new(), formatter);
        serde_json::from_slice::<Value>(&file)
            .unwrap()
            .serialize(&mut wide)
            .unwrap();
        let wide = wide.into_inner();
        assert!(wide.len() > 10 << 20, "{}", wide.len());
        wide
    };
    assert_campaign_round_trips(&mut Terminal::after(TABLE), indent, "indented");
}

#[test]
fn a_command_that_would_take_too_long_is_refused_and_changes_nothing() {
    let mut game = Terminal::after(TABLE);
    let name = |number: u32, last: char| format!("{}{number:03}{last}", "x".repeat(70));
    let places = (0..400).map(|number| format!("## Place: {}\n", name(number, 'a')));
    let clues = (0..400).map(|number| format!("## Clue: {number}\nat: {}\n", name(number, 'b')));
    std::fs::write(
        game.folder.path().join("slow.md"),
        format!("# T\n{}", places.chain(clues).collect::<String>()),
    )
    .unwrap();
    let before = game.state();
    game.check("/case import slow.md => Refused & the limit is 200 million steps");
    assert_eq!(game.state(), before);
}
