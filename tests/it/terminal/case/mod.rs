//! These tests play imported, generated and typed cases, which all use the same commands.

mod casebook;
pub mod loose_notes;
mod ruling;

use super::Terminal;

const SEAVIEW: &str = include_str!("../../formats/case-v1.md");
const SAM: &str =
    ":as sam\n/character create name:Sam skills:locate 3, charm 3, inspect 3\n/time set when:09:00";
/// These lines are the shortest way to prove the Seaview case, and work whatever the dice show.
const TO_THE_PROOF: &str = "
    /search car barn => The tunnel & no Rizzo
    /search tunnel => boat hook & Carmine Rizzo
    /search salvage yard => burst box
    /search company office => stores book
        /question Thorne => I counted it
    /evidence boat hook against:Thorne => Total Failure
    /evidence burst box, stores book against:Thorne => Total Success & wrong buses";

fn with_the_file(setup: &str, markdown: &str) -> Terminal {
    let game = Terminal::after(&format!("{SAM}\n/orders detective-dice:never\n{setup}"));
    std::fs::write(game.folder.path().join("case.md"), markdown).unwrap();
    game
}

fn with_a_gm() -> Terminal {
    let file = SEAVIEW.replace(
        "## Solution",
        "## Person: Ida Moss\n- known: yes\n\n## Person: Gil Tapp\n- known: yes\n\n## Solution",
    );
    let mut game = with_the_file(":as gm admin\n/campaign start rules:detective", &file);
    game.check("/case import case.md => (only you) & 6 places & 8 people & 3 routes\n/case start => Signal Hill & no Rizzo & no transfer");
    game
}

#[test]
fn a_file_is_played_to_its_end_with_a_gm_and_again_in_another_campaign_with_none() {
    let mut game = with_a_gm();
    game.check(&format!(":as sam{TO_THE_PROOF}"));
    game.check(
        "/accuse Thorne clue:burst box, stores book
        :press Confirm => for the GM to play & no right
        :as gm
        :press GM's file => the right one, with the proof
        :press Close as solved => 1 case solved & no Easter
        :press GM: tell the solution => gone by Easter
        /npc list => no Thorne
        /npc return Thorne
        /sheet Thorne => Lie 4",
    );
    let exported = String::from_utf8(game.saved_by("/case export")).unwrap();
    let mut alone = with_the_file("", &exported);
    alone.check(":as sam admin\n/case import case.md => nobody its secrets\n/case start\n/case file => sealed & no Rizzo & no culprit\n/case export => Refused");
    alone.check(TO_THE_PROOF);
    alone.check("/accuse Thorne clue:burst box, stores book\n:press Confirm => Thorne runs\n:press Give up => gone by Easter & · solved");
    assert_eq!(
        String::from_utf8(alone.saved_by("/case export")).unwrap(),
        exported
    );
}

#[test]
fn a_failed_import_changes_nothing_and_a_repeated_one_replaces_its_draft() {
    let mut game = with_the_file(
        ":as gm admin\n/campaign start",
        &SEAVIEW.replace("at: The tunnel", "at: The tunel"),
    );
    let before = game.state();
    game.check("/case import case.md => Refused & 1 mistake & Lines 176, 196 and 202 & Did you mean The tunnel?");
    assert_eq!(game.state(), before);
    game.run("/case library case:Seaview\n/case library case:Seaview");
    assert_eq!(game.send("/case list").matches("draft").count(), 1);
}

#[test]
fn a_name_that_is_taken_is_asked_about() {
    for (answer, skill) in [("Use the same", "Gamble 5"), ("Make new", "Edna Pell 2")] {
        with_the_file(
            ":as gm admin\n/campaign start\n/npc create name:Edna Pell skills:gamble 5",
            SEAVIEW,
        )
        .check(&format!(
            "/case import case.md => has Edna Pell already
            /case start => Refused
            :press {answer}
            /case start
            /npc list => {skill}"
        ));
    }
}

#[test]
fn a_clue_for_one_player_is_theirs_until_they_share_it() {
    with_a_gm().check(
        ":as vera
        /character create name:Vera
        :as gm
        /case reveal clue:boat hook, margin calls to:Vera => Vera alone & no RIZZO
        :as sam
        :press Read it => Refused
        :press Share => Refused
        /evidence boat hook against:Thorne => Refused
        /case board => no boat hook
        :as vera
        /case board => The table does not know this & RIZZO
        /search salvage yard => Refused
        :press Share the boat hook => RIZZO & Rizzo's salvage yard & no Motor Coach
        :as sam
        /dispatch about:salvage yard => 90 Dock Street",
    );
}

#[test]
fn a_gm_corrects_and_removes_from_the_screen() {
    with_a_gm().check(
        "/case file => The tunnel · not known & boat hook (breaks Carmine Rizzo's lie)
        /case file about:Edna Pell => dentist, Edna
        :press Edit
        :fill says:I saw nothing.
        /case file about:boat hook
        :press Remove => gone from
        /case file about:Carmine Rizzo => no boat hook
        /case reveal place:tunnel person:Walt => New on the board
        :as sam
        /question Pell => I saw nothing.
        /case note text:Ask Pell
        /case note text:Ask Thorne number:1
        /case board => Note 1: Ask Thorne
        /case note text:none number:1
        /case board => no Note 1",
    );
}

#[test]
fn a_generated_case_is_solved_by_its_hints_and_exports_once_it_is_read() {
    for seed in 0..4 {
        let mut game = Terminal::after(&format!(
            "{SAM}\n/orders detective-dice:never\n:as sam admin"
        ));
        game.check(&format!("/case generate seed:{seed}\n/case export => Refused\n/case solution\n:press Show the solution"));
        let solution = game.send("/case solution");
        let culprit = solution
            .split_once("It was ")
            .unwrap()
            .1
            .split('.')
            .next()
            .unwrap();
        game.run(":dice 6 6 6\n:press Search");
        let mut hint = game.run("/case hint");
        while !hint.contains("You have enough") {
            let said = hint.split(['“', '”']).nth(1).unwrap().trim_end_matches('.');
            let line = match (said.split_once("Put this to "), said.split_once("Try ")) {
                (Some((_, rest)), _) => rest
                    .split_once(", and watch: ")
                    .map(|(who, clues)| {
                        format!(
                            "/evidence clue:{} against:{who}",
                            clues.replace(" and ", ", ")
                        )
                    })
                    .unwrap(),
                (_, Some((_, rest))) => rest
                    .split_once(" about ")
                    .map_or(format!("/search {rest}"), |(who, topic)| {
                        format!("/question {who} topic:{topic}")
                    }),
                _ => panic!("{hint}"),
            };
            hint = game
                .run(&format!(":dice 6 6 6\n{line}\n/case hint"))
                .rsplit("The old sergeant")
                .next()
                .unwrap()
                .to_owned();
        }
        assert!(
            String::from_utf8(game.saved_by("/case export"))
                .unwrap()
                .contains(&format!("- culprit: {culprit}"))
        );
        let mut reply = game.run(&format!("/accuse {culprit}\n:press Confirm"));
        while !reply.contains("What happened") {
            let label = ["Give up", "Stand down"]
                .into_iter()
                .find(|it| reply.contains(&format!("[{it}]")))
                .unwrap();
            reply = game.run(&format!(":press {label}"));
        }
        assert!(
            reply.contains("That left only") && reply.contains("· solved"),
            "{reply}"
        );
    }
}

checks! {
    one_of_two_needed_clues_is_said_to_be_not_enough: "
        /case open title:The Hen
        /case clue name:feather
        /case clue name:egg
        /case clue name:hatpin
        /case person name:Lefty known:true broken-by:feather + egg
        :as sam
        /evidence feather against:Lefty => not enough
        /evidence hatpin against:Lefty => proves nothing
        /evidence feather + egg against:Lefty => falls apart";

    what_is_unknown_in_a_generated_case_is_refused_and_costs_no_time: "
        /case generate seed:1 => Legwork left: 18 hours
        :as sam
        /search newspaper office => Refused & no records
        /search nowhere => Refused
        /case board => Legwork left: 18 hours
        :as gm
        /case file => sealed & no newspaper
        /case reveal clue:city column => Refused
        /case place name:attic => Refused & sealed
        /case clue name:hatpin => A clue in
        /case generate => Refused & still open
        /case close result:failed => What happened & did not rule out & no only";

    a_typed_case_is_searched_and_questioned_like_any_other: "
        /case open title:The Hen briefing:It was on the mantel. => on the mantel
        /case place name:The Parlor known:true check:charm L2 N1
        /case person name:Lefty says:Not me. confesses:Me. culprit:true
        /case clue name:feather at:Parlor exposes:Lefty leads-to:Lefty => (only you) & no A clue in
        /case clue name:egg at:Attic => Refused & I know no place called
        :as sam
        /question Lefty => Refused
        :dice 1 1 1
        /search parlor => Feather & Lefty
        :dice 1 1 1
        /question Lefty => Not me.
        /evidence feather against:Lefty => Total Success & Me.";

    an_npc_is_offered_once_it_has_appeared_and_a_hidden_one_is_not_there: "
        /npc create name:Lila Voss hidden:true address:9 Pier Road
        /npc create name:Moose Malloy
        /address place:The Old Mill address:4 Race Street
        :as sam
        /sheet Lila Voss => Refused & no Moose
        /sheet Mooze => Refused & no Malloy
        /dispatch about:Mil => Refused & no Old Mill
        /map list:true => no Moose & no Lila
        /sheet Moose Malloy
        /dispatch about:old mill => 4 Race Street
        /say text:Where is Lila Voss?
        /sheet Lila Voss => Refused
        :as gm
        /roll hide as:Lila
        :as sam
        /dispatch about:Lila => 9 Pier Road";

    a_hidden_npc_does_not_stand_in_the_way_of_a_name: "
        /npc create name:Lila hidden:true
        :as ana
        /character create name:Lila => no 2
        :as gm
        /npc list => Lila 2";

    a_difficulty_that_the_gm_sets_is_used_and_cannot_be_lowered: "
        /npc edit Lefty difficulty:L5 N2
        /npc generate name:Tough threat:tough => Difficulty L4 N2
        :as sam
        /attack Lefty with:shoot difficulty:L2 N1 => Refused & L5 N2
        /chase Lefty difficulty:L5 N1 => Refused
        :dice 1
        /attack Lefty with:shoot => L5 N2
        :as gm
        /hostage bystander taker:Tough hostage:a clerk difficulty:L6 N1
        :as sam
        /hostage plead difficulty:L4 N1 => Refused
        :dice 6 6 6
        :press Plead => L6 N1";
}
