//! The accusation, and a culprit whom the bot plays.

use super::{solving::Player, *};

// Seeds of short robberies, by what the culprit does.
const GIVES_UP: u32 = 3;
const RUNS: u32 = 4;
const FIGHTS: u32 = 0;
const TAKES_HOSTAGE: u32 = 2;

/// The right name, with no proof.
fn cornered(seed: u32) -> (Terminal, String) {
    let (mut game, _) = case(seed);
    let who = peek(&mut game);
    let reply = accuse(&mut game, &who);
    (game, reply)
}

fn proved(seed: u32) -> (Terminal, String) {
    let mut game = Terminal::after(SAM);
    let opening = game.run(&format!("/case generate seed:{seed}"));
    let who = Player::new(&mut game, opening).investigate().remove(0);
    let reply = accuse(&mut game, &who);
    (game, reply)
}

#[test]
fn a_proved_charge_pays_a_bonus_and_a_lucky_one_does_not() {
    assert_has(&proved(GIVES_UP).1, &["The chain of clues", "is proved", "$10.00", "· solved"]);
    let (_, lucky) = cornered(GIVES_UP);
    assert_has(&lucky, &["not the proof", "Never found", "· solved"]);
    assert!(!lucky.contains('$'));
}

#[test]
fn the_wrong_name_fails_the_case_and_there_is_no_second_try() {
    let (mut game, suspects) = case(1);
    let guilty = peek(&mut game);
    let innocent = suspects.iter().find(|it| **it != guilty).unwrap();
    game.run(&format!(":as vera\n/character create name:Vera\n/accuse {guilty}\n:as you"));
    assert_has(
        &accuse(&mut game, innocent),
        &["the wrong one", &format!("It was {guilty}"), "· failed", "Stress 1"],
    );
    game.run(":as vera\n/case generate seed:1");
    game.expect(":press Confirm", &["Refused: That case is closed"]);
}

#[test]
fn nothing_happens_until_the_accusation_is_confirmed_by_the_accuser() {
    let (mut game, suspects) = case(1);
    game.expect(&format!("/accuse {}", suspects[0]), &["(only you)", "[Confirm the accusation]"]);
    game.run(":as vera");
    game.expect(":press Confirm", &["Refused:"]);
    game.expect("/case list", &["· open"]);
}

#[test]
fn a_runner_is_chased_by_the_chase_rules() {
    let (mut game, reply) = cornered(RUNS);
    assert_has(&reply, &["The chase is on: Sam after", "[Next round]"]);
    game.expect("/search records room", &["Refused: Sam is in a chase"]);
    assert_has(
        &game.run(&":dice 6\n:press Next round\n".repeat(3)),
        &["Caught", "handcuffs", "The truth", "· solved"],
    );
}

#[test]
fn a_culprit_who_gets_away_is_convicted_only_on_proof() {
    let lose = &":dice 1\n:press Next round\n".repeat(3);
    assert_has(&cornered(RUNS).0.run(lose), &["Escaped", "no judge", "The truth", "· failed"]);
    let ending = proved(RUNS).0.run(lose);
    assert_has(&ending, &["Escaped", "Somebody else makes the arrest", "· solved"]);
    assert!(!ending.contains('$'));
}

#[test]
fn a_fighter_answers_each_attack_and_yields_one_injury_from_going_down() {
    let (mut game, reply) = cornered(FIGHTS);
    assert_has(&reply, &["[Strike] [Wrestle] [Shoot] [Stand down]"]);
    assert_has(
        &game.run(":dice 1 6 6 6 1\n:press Strike"),
        &["blocks it", "swings at Sam", "Injuries 1/3", "[Strike]"],
    );
    let mut reply = String::new();
    while !reply.contains("The truth") {
        reply = game.run(":dice 6 1 1 1 6\n:press Strike");
    }
    assert_has(&reply, &["has had enough", "· solved"]);
    assert!(!reply.contains("swings at Sam"));
}

#[test]
fn a_fighter_who_knocks_the_detective_out_gets_away() {
    let (mut game, _) = cornered(FIGHTS);
    let ending = game.run(&":dice 1 6 6 6 1\n:press Strike\n".repeat(3));
    assert_has(&ending, &["Unconscious", "steps over you", "· failed", "[Sleep]"]);
    game.expect(":press Sleep", &["comes round"]);
}

#[test]
fn a_blow_that_waits_for_a_detective_die_is_played_out_after_the_answer() {
    let (mut game, _) = cornered(FIGHTS);
    game.run("/adjust who:Sam what:detective dice set:1");
    let waiting = game.run(":dice 1 6 2 2 1\n:press Strike");
    assert_has(&waiting, &["swings at Sam", "Waiting for Sam"]);
    assert_has(&game.run(":press Spend"), &["Sam blocks it", "[Strike]"]);
}

#[test]
fn a_detective_who_is_pinned_is_let_go_when_the_culprit_leaves() {
    let (mut game, _) = cornered(FIGHTS);
    let ending = game.run(":dice 1 6 1 1 6\n:press Wrestle\n:dice 1 6\n:press Wrestle");
    assert_has(&ending, &["Subdued", "· failed"]);
    assert!(!game.run("/sheet").contains("Subdued"));
}

#[test]
fn a_hostage_taker_can_be_talked_down() {
    let (mut game, reply) = cornered(TAKES_HOSTAGE);
    assert_has(&reply, &["[Plead with Charm] [Intimidate] [Shoot]"]);
    assert_has(&game.run(":dice 6\n:press Plead"), &["talked down", "goes quietly", "· solved"]);
}

#[test]
fn a_hostage_taker_runs_after_three_pleas_that_miss() {
    let (mut game, _) = cornered(TAKES_HOSTAGE);
    assert_has(&game.run(":dice 1 5\n:press Plead"), &["takes 1 injury", "toward the stairs"]);
    assert_has(&game.run(":dice 1 1\n:press Plead"), &["unharmed", "last chance"]);
    let bolts = game.run(":dice 1 1\n:press Plead");
    assert_has(&bolts, &["and runs", "[Next round]"]);
    assert!(!bolts.contains("[Plead"));
    assert_has(&game.run(&":dice 6\n:press Next round\n".repeat(3)), &["Caught", "· solved"]);
}

#[test]
fn an_arrest_survives_a_restart_and_ends_however_it_is_left() {
    for (line, outcome) in [
        (":press Stand down", "steps aside"),
        ("/time advance by:2h", "has not waited"),
        ("/case close result:failed", "· failed"),
    ] {
        let mut game = cornered(TAKES_HOSTAGE).0.crash();
        game.expect("/case board", &["has been accused, and takes a hostage"]);
        game.expect(line, &[outcome, "The truth", "· failed"]);
        game.expect("/hostage plead", &["Refused: Nobody holds a hostage"]);
    }
}

#[test]
fn a_culprit_whose_sheet_is_gone_can_still_be_accused() {
    let (mut game, _) = case(FIGHTS);
    let who = peek(&mut game);
    game.run(&format!("/npc remove {who}\n/question {who}"));
    assert_has(&accuse(&mut game, &who), &["the right one", "· solved"]);
}
