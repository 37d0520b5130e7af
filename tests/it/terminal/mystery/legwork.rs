//! Opening a case, working it, and running out of time.

use super::*;

#[test]
fn an_empty_campaign_offers_a_ready_made_detective_and_a_short_case() {
    let mut game = Terminal::after("/case board");
    let opening = game.run(":press Take the case");
    assert_has(&opening, &["Lou Garrity", "Locate 3", "robbery", "09:00", "[Search "]);
    assert_eq!(suspects(&opening).len(), 4);
    game.expect("/case quickstart", &["Refused:", "still open"]);
    game.run(":as friend");
    game.expect("/case quickstart", &["Nora Flint", "open already"]);
    game.expect(":press Search", &["Nora Flint searches"]);
}

#[test]
fn the_kind_follows_the_rank_and_six_cases_in_a_row_have_six_premises() {
    let mut game = Terminal::after("/character create name:Sam\n/adjust who:Sam what:rank set:Traffic");
    let mut remainders = Vec::new();
    for _ in 0..6 {
        game.expect("/case generate", &["car crash"]);
        let ending = game.run("/case close result:cold");
        remainders.push(ending.split_once("Seed ").unwrap().1.trim().parse::<u32>().unwrap() % 6);
    }
    remainders.sort_unstable();
    assert_eq!(remainders, [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_miss_finds_a_clue_slowly_and_a_pass_finds_more_sooner() {
    let (mut game, _) = case(3);
    let miss = game.run(":dice 1\n/search records room");
    assert_has(&miss, &["Intuition L3 N1", "Total Failure", "more to be had", "2 hours 15 minutes", "11:15"]);
    assert_has(&game.run(":dice 6\n/search records room"), &["took 1 hour.", "12:15"]);
    game.expect("/search records room", &["Refused: There is nothing more"]);
    game.expect("/dispatch records room", &["Police Headquarters"]);
}

#[test]
fn a_detective_die_can_save_a_miss_and_a_pass_does_not_wait_for_one() {
    let (mut game, _) = case(3);
    game.run("/adjust who:Sam what:detective dice set:2\n:dice 1\n/search records room");
    game.expect(":press Spend", &["Total Success", "1 hour 15 minutes"]);
    game.run("/character edit skills:charm 3");
    assert!(!game.run(":dice 6 1 1\n:press Question").contains("Waiting"));
}

#[test]
fn the_shift_and_penalties_make_the_work_harder() {
    let (mut game, _) = case(3);
    game.run("/time set when:18:00\n/stress points:3\n:dice 3");
    game.expect("/search records room", &["L3 N1", "stress", "Total Failure"]);
    game.expect(":press Question", &["Swing shift: one Level harder"]);
    game.run("/time advance to:02:00");
    game.expect("/search records room", &["Night shift: one Level harder", "L4 N1"]);
    game.expect(":press Wait for the day", &["Tue 3 Jan, 09:00"]);
}

#[test]
fn point_of_view_sways_a_question_and_is_moved_by_it_unseen() {
    let level = |view: i32| {
        let (mut game, suspects) = case(3);
        let who = &suspects[0];
        game.run(&format!(
            "/npc view {who} of:Sam learns-police:true\n/npc view {who} of:Sam set:{view}\n:dice 1"
        ));
        let reply = game.run(&format!("/question {who} with:intimidate"));
        assert!(!reply.contains("Point of View"));
        game.expect(&format!("/npc view {who} of:Sam"), &[&format!("Point of View {}", view - 2)]);
        reply.split_once("Intimidate L").unwrap().1[..1].parse::<u32>().unwrap()
    };
    assert_eq!(level(-2), level(0) + 1);
}

#[test]
fn wrong_evidence_costs_an_hour() {
    let (mut game, suspects) = case(3);
    let confront = format!("/evidence clue:first look against:{}", suspects[0]);
    game.run(":dice 6\n:press Search");
    game.expect(&confront, &["Refused:", "no lie yet"]);
    game.run(&format!("/question {0}\n/time set when:14:00\n:press Confront {0}", suspects[0]));
    game.expect(":press Show first look", &["Total Failure", "15:00"]);
}

#[test]
fn abilities_find_more_and_save_the_trip() {
    let (mut game, _) = case(3);
    for (skill, ability) in
        [("inspect", "One Detail"), ("locate", "Detective's Sight"), ("navigate", "City Sleuth")]
    {
        game.run(&format!("/adjust who:Sam what:{skill} set:5"));
        game.run(&format!("/case close result:cold\n/adjust who:Sam what:noir points set:1\n/ability learn {ability}\n/case generate seed:3"));
    }
    let scene = game.run(":dice 6 1 1 1 1\n:press Search");
    assert_has(&scene, &["One Detail turns up more", "Whoever", "City Sleuth", "took 1 hour."]);
    assert_has(&game.run(":dice 6 6 6 1 1\n/search rooms"), &["Detective's Sight turns up more"]);
}

#[test]
fn the_deadline_fails_the_case_however_the_clock_gets_there() {
    for last in ["/time advance by:10m", "/search records room", "/time set when:4 March 1951 9am"] {
        let (mut game, suspects) = case(3);
        let board = game.run("/case board");
        let day = board.split_once("Deadline ").unwrap().1[4..].split(',').next().unwrap();
        game.expect(&format!("/time advance to:{day} 1950 08:50"), &["Only 10 minutes left"]);
        game.run(&format!("/accuse {}", suspects[0]));
        game.expect(last, &["Time has run out", "The truth", "· failed"]);
        game.expect(":press Confirm", &["Refused: That case is closed"]);
        game.expect("/search records room", &["Refused: No generated case is open"]);
    }
}

#[test]
fn a_roll_that_waits_is_harmless_once_its_case_has_closed() {
    let (mut game, _) = case(3);
    game.run("/adjust who:Sam what:detective dice set:1\n:dice 1\n/search records room");
    game.expect("/case close result:failed", &["closed since", "The truth"]);
}

#[test]
fn bad_input_is_refused() {
    let (mut game, suspects) = case(3);
    let witness = buttons(&game.run("/case board"), "Question ").last().unwrap().to_string();
    for (line, why) in [
        ("/case generate".to_owned(), "still open"),
        ("/case generate seed:-1".to_owned(), "whole number"),
        ("/case generate size:epic".to_owned(), "short, evening or long"),
        (format!("/question {} with:flowers", suspects[0]), "not one of the choices"),
        (format!("/search records room as:{}", suspects[0]), "is an NPC"),
        (format!("/accuse {witness}"), "is a witness"),
        (format!("/accuse {} clue:a hunch", suspects[0]), "no clues yet"),
        ("/accuse Sam".to_owned(), "no person in this case"),
    ] {
        game.expect(&line, &["Refused:", why]);
    }
    game.run(":as stranger");
    game.expect("/search records room", &["Refused: You have no character"]);
}

#[test]
fn the_corkboard_is_a_picture_with_its_facts_in_words() {
    let (mut game, suspects) = case(3);
    game.run("/case note The cook limps\n/case board");
    game.expect(
        ":press Corkboard",
        &["corkboard.png", &format!("{}: not questioned", suspects[0]), "The cook limps"],
    );
    assert!(std::fs::read(game.folder.path().join("corkboard.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn cold_read_is_offered_when_watching_a_suspect() {
    let setup = "/adjust who:Sam what:observe set:5\n/adjust who:Sam what:noir points set:1\n/ability learn Cold Read";
    let (mut game, _) = case_after(&format!("{SAM}\n{setup}"), 3);
    assert_has(
        &game.run(":dice 1 1 1 1 1\n:press Question"),
        &["Observe", "Total Failure", "Waiting for Sam"],
    );
    game.expect(":press Use Cold Read", &["with Cold Read", "'s story", "'s tell"]);
}
