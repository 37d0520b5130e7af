//! These tests put a marker into every kind of secret, and check that no player and no public reply
//! ever shows one.

use super::{
    Terminal,
    simulation::{TABLE, commands, labels},
};
use crate::chance::Chance;

/// The GM runs these lines after [`TABLE`] to plant the secrets.
pub const PLANTED: &str = "
    /character create name:Kid
    /npc edit Marlo skills:navigate 29 traits:Zebra tell:Zebra past:Zebra notes:Zebra
    /adjust Marlo what:money set:777.77
    /gear add Zebra as:Marlo
    /npc view Marlo of:Sam set:-5
    /case clue Zebra detail:Zebra hidden:true
    /case place name:Zebra Crossing address:Zebra detail:Zebra secret:Zebra
    /case person name:Zebra Smith says:Zebra confesses:Zebra suspect:true
    /case person name:Marlo secret:Zebra
    /case clue Zebra hoof detail:Zebra hidden:true
    /case reveal clue:Zebra hoof to:Kid
    /npc create name:Zebra Jones hidden:true address:Zebra
    /case library case:Seaview
    /relate Marlo to:Thug how:Zebra secret:true
    /roll check:d6 # Zebra secret:gm
    /roll check:locate # Zebra secret:blind as:Sam
    /scene start violence:1
    :dice 1 6
    /torture Marlo secret:true as:Sam";

/// Each of these lower-case strings appears only when a planted secret is shown.
pub const MARKERS: [&str; 8] = [
    "zebra",
    "seaview",
    "navigate 29",
    "777.77",
    "point of view -5",
    "breaks thug's lie",
    "mortal wound",
    "false information",
];

#[track_caller]
pub fn assert_no_secret(text: &str, after: &str) {
    let text = text.to_lowercase();
    assert!(
        MARKERS.iter().all(|marker| !text.contains(marker)),
        "{after} showed a secret:\n{text}"
    );
}

/// The GM does not run these commands in the tests for leaks. They change who may see secrets,
/// reveal secrets on purpose, or only quote the rules.
pub const GM_SKIPS: [&str; 11] = [
    "case start",
    "reveal",
    "case reveal",
    "character assign",
    "campaign gm",
    "campaign delete",
    "rules",
    "help",
    "undo",
    "wound",
    "stats",
];

fn planted() -> Terminal {
    Terminal::after(&format!("{TABLE}\n{PLANTED}"))
}

#[test]
fn the_markers_are_there_for_a_gm_to_find() {
    let seen = planted().run("/sheet Marlo\n/npc view Marlo\n/case file\n/case list\n/map secret:true list:true\n:press View").to_lowercase();
    assert!(MARKERS.iter().all(|marker| seen.contains(marker)), "{seen}");
}

#[test]
fn no_command_or_button_shows_a_player_a_secret() {
    let mut game = planted();
    let mut chance = Chance::new(1);
    game.run(":as sam");
    for command in commands().iter().filter(|(name, _)| {
        ![
            "rules",
            "help",
            "privacy delete",
            "wound",
            "stats",
            "torture",
            "fight",
            "fire",
            "evidence",
        ]
        .contains(&name.as_str())
    }) {
        for _ in 0..if command.0 == "map" { 1 } else { 4 } {
            let line = chance.line(command);
            let reply = game.send(&line);
            assert_no_secret(&reply, &line);
            for label in labels(&reply)
                .iter()
                .filter(|label| !["Map", "GM's map"].contains(&label.as_str()))
                .take(6)
            {
                assert_no_secret(
                    &game.send(&format!(":press {label}")),
                    &format!("{line}, then {label}"),
                );
            }
        }
    }
    assert_no_secret(
        &String::from_utf8(game.saved_by("/recap since:everything")).unwrap(),
        "the recap's file",
    );
}

#[test]
fn no_public_reply_to_a_gm_shows_a_secret() {
    let mut chance = Chance::new(2);
    for commands in commands().chunks(16) {
        let mut game = planted();
        for command in commands
            .iter()
            .filter(|(name, _)| !GM_SKIPS.contains(&name.as_str()) && name != "evidence")
        {
            for _ in 0..if command.0 == "map" { 1 } else { 3 } {
                game.run(":dice 6 1 6 1");
                game.send(&chance.line(command));
            }
        }
        // The journal keeps every public reply, so a player's recap shows any secret that leaked.
        game.run(":as vera");
        assert_no_secret(
            &String::from_utf8(game.saved_by("/recap since:everything")).unwrap(),
            &format!("one of {commands:?}"),
        );
    }
}
