//! What stays hidden, and from whom.

use super::*;

const GM: &str = ":as gm\n/campaign start\n/character create name:Sam\n/time set when:09:00";

#[test]
fn nothing_that_a_gm_can_read_shows_the_solution_or_the_seed() {
    let (mut game, suspects) = case_after(GM, 424_242);
    let mut seen =
        game.run("/case board\n/case board picture:true\n/case file\n/case list\n/npc list\n/case solution");
    for who in &suspects {
        seen += &game.run(&format!("/sheet {who}\n/npc view {who}"));
    }
    seen += &game.say("/case reveal clue:a").replace("“a”", "");
    game.run(":press Show the solution");
    let file = game.run("/case file");
    let unfound = buttons(&file, "Reveal ");
    assert!(unfound.len() > 15);
    for secret in unfound.into_iter().chain(["424242", "The truth", "Whoever", "the police lab"]) {
        assert!(!seen.contains(secret), "{secret} is in:\n{seen}");
    }
}

#[test]
fn every_suspect_has_a_sheet_and_an_unmet_witness_has_none() {
    let mut game = Terminal::after(GM);
    let opening = game.run("/case generate seed:3");
    let npcs = game.run("/npc list");
    let known = buttons(&opening, "Question ");
    assert_has(&npcs, &known);
    assert_eq!(npcs.matches("Injuries").count(), known.len());
}

#[test]
fn a_typed_seed_is_answered_in_private_and_is_shown_when_the_case_closes() {
    let mut game = Terminal::after(SAM);
    let opening = game.run("/case generate seed:777");
    assert!(opening.starts_with("(only you)") && opening.matches("(only you)").count() == 1);
    assert!(!opening.contains("777"));
    game.expect("/case close result:cold", &["The truth", "Seed 777"]);
    let (title, _) = opening.lines().nth(1).unwrap().split_once(" · ").unwrap();
    game.expect(&format!("/case board case:{title}"), &["shelved", "The truth", "The chain of clues"]);
}

#[test]
fn the_solution_opens_only_to_the_gm_who_confirmed_and_the_table_is_told() {
    let (mut game, _) = case_after(&format!("{GM}\n/campaign gm user:other"), 3);
    assert_has(
        &game.run("/case solution\n:press Show the"),
        &["(only you) The solution", "@gm has read the solution"],
    );
    game.expect("/case solution", &["The truth"]);
    assert!(!game.run("/case board").contains("The truth"));
    game.run(":as other");
    assert!(!game.run("/case solution\n/case file").contains("Whoever"));
    game.expect("/case file", &["sealed"]);
    game.expect("/case reveal clue:first look", &["Refused: I know no clue"]);
    game.run(":as player");
    game.expect("/case solution", &["Refused:"]);
    game.expect("/case generate", &["Refused:", "for a GM"]);
}

#[test]
fn at_an_open_table_a_stranger_may_start_a_case_but_not_read_it() {
    let (mut game, _) = case_after(":as stranger", 3);
    game.expect("/case solution", &["Refused:", "Manage Server"]);
}

#[test]
fn a_gm_who_has_read_it_runs_the_case_like_their_own() {
    let (mut game, suspects) = case_after(GM, 3);
    peek(&mut game);
    game.expect("/case clue name:first look detail:A harpoon in the ceiling.", &["(only you)"]);
    game.expect("/case reveal clue:first look", &["A harpoon in the ceiling."]);
    game.run(&format!(
        "/case clue name:A confession note exposes:{}\n/case suspect name:{} remove:true",
        suspects[0], suspects[1]
    ));
    game.expect(
        &format!("/evidence clue:confession note against:{}", suspects[0]),
        &["Total Success", "'s secret"],
    );
    game.expect("/case board", &["(lie broken)", "(crossed off)", "A confession note"]);
    game.expect("/case close result:solved bonus:5", &["$5.00", "The truth"]);
}

#[test]
fn what_is_hidden_is_refused_like_what_does_not_exist_and_costs_no_time() {
    let (mut game, suspects) = case(3);
    let (mut twin, _) = case(3);
    peek(&mut twin);
    let file = twin.run("/case file\n:press Next page");
    let board = game.run("/case board");
    let mut whereabouts = file.split("(not found: ").skip(1).filter_map(|it| it.split(')').next());
    let hidden: Vec<&str> =
        whereabouts.by_ref().filter(|it| !board.to_lowercase().contains(&it.to_lowercase())).collect();
    assert!(hidden.len() > 4, "{file}");
    let evidence = format!("/evidence against:{} clue:", suspects[0]);
    for command in ["/search ", "/question ", "/accuse ", "/dispatch ", &evidence] {
        let nonsense = game.say(&format!("{command}Xyzzy"));
        assert!(nonsense.starts_with("Refused:"), "{nonsense}");
        for name in hidden.iter().chain(&["first look"]) {
            let refusal = game.say(&format!("{command}{name}"));
            assert!(refusal.starts_with("Refused: I know no"), "{refusal}");
            let rest = refusal.split_once('”').unwrap().1;
            assert!(hidden.iter().all(|it| !rest.contains(it)), "{refusal}");
        }
    }
    game.expect("/question Xyzzy", &[&suspects[0]]);
    assert_eq!(game.run("/case board"), board);
}

#[test]
fn a_refusal_does_not_list_what_a_waiting_roll_would_find() {
    let (mut game, _) = case(3);
    let before = game.say("/search Xyzzy");
    game.run("/adjust who:Sam what:detective dice set:1\n:dice 1");
    game.expect(":press Question", &["Waiting for Sam"]);
    assert_eq!(game.say("/search Xyzzy"), before);
    game.run(":press Let it stand");
    assert_ne!(game.say("/search Xyzzy"), before);
}
