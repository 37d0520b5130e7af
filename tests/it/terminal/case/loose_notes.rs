//! These tests play a case imported from a GM's informal notes, and check that a case keeps its
//! secrets, even after its GM leaves.

use crate::terminal::{TABLE, Terminal};

pub const NOTES: &str = include_str!("../../cases/loose-notes.md");

/// Starts a game in which the GM has imported and started these notes, and has a second case as a
/// draft.
fn started(notes: &str) -> Terminal {
    let mut game = Terminal::after(TABLE);
    std::fs::write(game.folder.path().join("The_Cold_Plunge.md"), notes).unwrap();
    game.check(
        ":as sam
        /orders detective-dice:never
        :as gm
        /time set when:10:00
        /case import The_Cold_Plunge.md => The Cold Plunge & 2 places & 1 person & night nurse
        :press What players can read => eucalyptus & no Zebra
        /case start => night nurse & no Zebra & no killer
        /case library case:Seaview",
    );
    game
}

#[test]
fn loose_notes_are_played_to_their_end_and_keep_their_secrets() {
    let mut game = started(NOTES);
    game.check("/case file => Zebra");
    let told = game.run(
        ":as sam
        /search Halcyon
        /search boiler room
        /question Walt
        /evidence wet cuff against:Walt
        /case board
        /accuse Walt clue:wet cuff
        :press Confirm",
    );
    for words in [
        "Nobody has fed the boiler since ten.",
        "cold coke",
        "never left",
        "twenty a week",
    ] {
        assert!(told.contains(words), "{words}:\n{told}");
    }
    assert!(
        !told.contains("Zebra") && !told.contains("killer"),
        "{told}"
    );
    game.check(":as gm\n/case close result:solved\n:press GM: tell the solution => left his fire & no Zebra");
}

fn with_a_deadline() -> Terminal {
    started(&NOTES.replace("tags:", "days: 1\ntags:"))
}

#[test]
fn a_case_is_sealed_and_stands_still_without_its_gm() {
    for leaving in [
        "/campaign gm user:gm remove:true",
        "/privacy delete\n:press Delete for good",
    ] {
        let mut game = with_a_deadline();
        game.run(leaving);
        game.check(
            ":as sam
            /time advance by:3 days => no left his fire & no failed
            /search Halcyon => Refused & GM
            /case start => Refused
            /case close result:failed => Refused
            /case handover => Refused & Manage Server
            /case board => The Cold Plunge & no Zebra
            :as vera admin
            /campaign start
            /case file => Zebra
            /case list => Seaview",
        );
    }
}

#[test]
fn handing_a_case_to_the_bot_takes_manage_server() {
    with_a_deadline().check(
        ":as gm admin
        /case handover => Refused & only where there is
        /campaign gm user:gm remove:true
        /case handover
        :as sam
        /search Halcyon => cold pipes
        /time advance by:3 days => left his fire",
    );
}

#[test]
fn whoever_imports_a_campaign_where_there_is_no_gm_becomes_its_gm() {
    let export = with_a_deadline().saved_by("/campaign export");
    let mut game = Terminal::after(":as host admin");
    std::fs::write(game.folder.path().join("moved.json"), export).unwrap();
    game.check(
        "/campaign import moved.json => GM & no left his fire
        /time advance by:3 days => no left his fire
        /case file => Zebra
        :as sam
        /case start => Refused",
    );
}

#[test]
fn a_topic_is_named_only_once_the_table_has_heard_of_it() {
    let topic = "### The debt\n\n- from: Walt Ferris\n- asked about: the Okapi Club\n\nHe owes them.\n\n## Solution";
    started(&NOTES.replace("## Solution", topic)).check(
        ":as sam
        /question Walt topic:the weather => Refused & no Okapi
        /question Walt topic:Okapi Club => He owes them",
    );
}

checks! {
    a_word_in_a_reply_does_not_introduce_an_npc: "
        /npc create name:Friday hidden:true
        /npc create name:Spade hidden:true
        /time set when:Friday noon => Friday
        :as ned
        /character create name:Ned Spade
        /sheet Friday => Refused
        /sheet Ned Spade => Ned
        /character list => no Friday";

    an_export_that_holds_a_sealed_solution_is_announced: "
        /case generate seed:3
        /campaign export => solution
        :as sam
        /recap since:everything => export";
}

#[test]
fn a_gms_own_clue_cannot_probe_a_sealed_case() {
    let mut game = Terminal::after(&format!(
        "{TABLE}\n/case generate seed:3\n/character create name:Kid"
    ));
    let case = game.state()["cases"]
        .as_object()
        .unwrap()
        .values()
        .next()
        .unwrap()
        .clone();
    let suspects = case["script"]["people"]
        .as_object()
        .unwrap()
        .values()
        .filter(|it| it["suspect"] == true);
    let names = Vec::from_iter(suspects.map(|it| it["name"].as_str().unwrap()));
    assert!(names.len() > 2);
    for (number, name) in names.iter().enumerate() {
        game.send(&format!("/case clue probe {number} exposes:{name}"));
        game.send(&format!("/question {name}"));
        let reply = game.send(&format!("/evidence probe {number} against:{name}"));
        assert!(!reply.contains("Total Success"), "{reply}");
    }
}
