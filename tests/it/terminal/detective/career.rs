//! These tests cover a detective's career: cases, Point of View, ranks and abilities.

use crate::terminal::Terminal;

const SQUAD: &str = "
    :as gm
    /campaign start
    /npc create name:Dolores police:dislikes
    :as vera
    /character create name:Vera
    :as sam
    /character create name:Sam skills:drive 3, charm 2";

transcripts! {
    a_case_is_worked_on_the_board: SQUAD, "
        /case board
        :as gm
        /case open The ledger kind:robbery
        /case clue ticket stub detail:Torn, for the 9:15 exposes:Dolores
        /case clue hatpin
        /case clue glove hidden:true
        /case suspect Dolores
        :as sam
        /case note She knew the porter
        /case board
        :press GM
        /evidence glove against:Dolores
        /evidence hatpin against:Dolores
        /evidence stub against:Dolores
        :as gm
        /case file
        :press Reveal
        /case close cold
        :as sam
        /case request
        :as gm
        :press Reopen
        /call locate L6 N1 who:Sam, Vera
        /case close failed
        /case list";

    point_of_view_moves_a_called_check_and_stays_secret: SQUAD, "
        /npc view Dolores
        :as gm
        /npc view Dolores of:Sam set:-3
        /npc view Dolores learns-police:true
        /npc view Dolores learns-police:true of:Sam
        /call charm L3 N1 target:Dolores
        :as sam
        :dice 5 4
        :press Roll
        :press Roll
        :as gm
        :press Call it off
        /call charm L3 N1 target:Dolores who:Sam shift:number";

    promotion_takes_cases_and_a_check: SQUAD, "
        :as gm
        /case open One who:Sam
        /case close solved bonus:10
        /career promote as:Sam
        /case open Two who:Sam
        /case close solved
        :as sam
        :press Career
        :dice 4 1 1
        :press Try
        /career promote
        /career promote waive:true
        :as gm
        /career promote as:Sam waive:true
        /career demote Sam
        /adjust Sam what:failed cases set:4
        /career demote Sam";

    noir_points_buy_abilities_between_cases: SQUAD, "
        /ability learn Hot Wire
        :as gm
        /adjust Sam what:drive set:5
        /adjust Sam what:noir points set:2
        /ability add Night Driver skill:drive bonus:1 text:At home in the dark.
        /case open One
        :as sam
        /ability learn Hot Wire
        :as gm
        /case close cold
        :as sam
        /ability learn Hot Wire
        /ability use hot wire
        /ability learn night
        /roll drive [3]
        /ability learn night";
}

/// Starts a game in which Sam has learned this ability, and has 5 in the skill that it needs.
fn with_ability(ability: &str, skill: &str) -> Terminal {
    let mut game = Terminal::after(SQUAD);
    game.run(&format!(":as gm\n/adjust Sam what:{skill} set:5\n/adjust Sam what:noir points set:1\n:as sam\n/ability learn {ability}"));
    game
}

#[test]
fn abilities_that_change_a_roll_are_applied() {
    with_ability("Easy Smile", "charm").expect("/roll charm [3]", &["Total Success"]);
    with_ability("Reputation", "intimidate")
        .expect("/roll intimidate [1 1 1 1 1 1]", &["Total Failure"]);
    with_ability("Iron Jaw", "health").expect("/sheet", &["Injuries 0/9"]);
    with_ability("Detective's Sight", "locate")
        .expect("/roll locate [6 6 6 1]", &["line of sight"]);
    with_ability("One Detail", "inspect").expect("/roll inspect [4 1]", &["One Detail"]);
    with_ability("City Sleuth", "navigate").expect("/roll navigate [1]", &["shortcut"]);
    with_ability("Face in the Crowd", "hide").expect("/roll hide [1]", &["hiding place"]);
    let mut game = with_ability("Poker Face", "lie");
    game.run("/stress points:6");
    game.expect("/roll lie [4]", &["Total Success"]);
}

#[test]
fn abilities_that_are_a_choice_get_a_button() {
    let mut game = with_ability("Cold Read", "observe");
    assert!(!game.run("/roll observe L4 [2]").contains("[Use"));
    game.run("/roll observe L3 N2 [1 3]");
    game.expect(":press Use Cold Read", &["3 3", "Total Success"]);
    for (ability, skill) in [("Hunch", "intuition"), ("Ace Up the Sleeve", "gamble")] {
        let mut game = with_ability(ability, skill);
        let roll = format!("/roll {skill} [1]");
        game.run(&roll);
        game.expect(":press Use", &["Total Success"]);
        assert!(!game.run(&roll).contains("[Use"), "once a day");
        assert!(game.run(&format!("/sleep\n{roll}")).contains("[Use"));
    }
    let mut game = with_ability("Anything to Hand", "block");
    game.run(":as vera\n:dice 6 1 1 1 1 1\n/attack Sam\n:as sam");
    game.expect(":press Use", &["Sam blocks it"]);
}

#[test]
fn abilities_change_fights_and_chases() {
    let fight = |ability, skill, setup: &str, line, phrases: &[&str]| {
        let mut game = with_ability(ability, skill);
        game.run(setup);
        game.expect(line, phrases);
    };
    fight(
        "Haymaker",
        "strike",
        ":dice 2 2 1 1 1 1",
        "/attack Vera",
        &["7 vs 1", "Injuries 2/3"],
    );
    fight(
        "Come-Along Hold",
        "wrestle",
        ":dice 2 2 1 1 1 1",
        "/attack Vera with:wrestle",
        &["Subdued"],
    );
    fight(
        "Blind Fire",
        "cns",
        "/cover\n:dice 1 1 1 6",
        "/attack Vera blind-fire:true",
        &["3 vs 6", "nobody is hit"],
    );
    fight(
        "Bloodhound",
        "chase",
        ":dice 6 6 6 6 6 1",
        "/chase Vera",
        &["●●○ 2/3"],
    );
    fight(
        "Slippery",
        "flee",
        ":as gm\n/adjust Vera what:chase set:3\n:as sam\n:dice 1 1 1 1 1 6 6 6",
        "/flee Vera",
        &["5 vs 12"],
    );
    let standoff = ":as gm\n/hostage bystander Dolores hostage:a clerk\n:as sam\n:dice 1 1 1 1 1 1";
    fight(
        "Pressured Situation",
        "shoot",
        standoff,
        "/attack Dolores with:shoot",
        &["5 vs 1"],
    );
}

#[test]
fn one_character_rises_from_patrol_to_agent() {
    let mut game = Terminal::after(
        ":as gm\n/campaign start\n:as sam\n/character create Sam skills:drive 2, locate 2, observe 3, health 3, intuition 3",
    );
    let mut transcript = String::new();
    for (rank, cases) in [
        ("Traffic", 2),
        ("Arson", 4),
        ("Homicide", 4),
        ("Vice", 4),
        ("Agent", 4),
    ] {
        for case in 1..=cases {
            game.run(&format!(
                ":as gm\n/case open {rank} {case}\n/time advance by:1 week\n/case close solved"
            ));
        }
        game.run(":as sam\n:dice 6 6 6 6");
        if rank == "Agent" {
            game.run("/character train intuition");
        }
        transcript += &game.transcript("/career promote");
    }
    insta::assert_snapshot!(transcript + &game.transcript("/career show\n/sheet"));
}

#[test]
fn a_title_used_twice_means_the_newer_case_and_a_miss_lists_the_oldest_first() {
    let mut terminal = Terminal::after(SQUAD);
    terminal.run(
        ":as gm
        /case open Dock fire
        /case close solved
        /case open Dock theft
        /case open Dock fire",
    );
    terminal.expect(
        "/case note Smoke case:Dock fire",
        &["is pinned to Dock fire"],
    );
    terminal.expect(
        "/case board case:Dock",
        &["could be Dock fire or Dock theft"],
    );
}

#[test]
fn belongings_count_however_they_were_capitalized() {
    let mut terminal = Terminal::after(SQUAD);
    terminal.run(
        ":as gm
        /adjust who:Sam what:rank set:Traffic
        :as sam
        /gear add item:Suit
        /gear add item:Beer count:3
        /use beer",
    );
    terminal.expect("/gear show", &["2 suits, and Sam has 1", "2 × Beer"]);
}

checks! {
    abilities_are_listed_with_what_they_need: "
        /ability list => Easy Smile (needs Charm at 5): +1 to Charm rolls & no Learnt";
}
