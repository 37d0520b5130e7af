//! These tests play the story game: its acts, Intimacy Points, violence and Flashbacks.

mod both_games;

use super::Terminal;

const CAST: &str = "
    :as gm
    /campaign start rules:story
    /npc create name:Lenny traits:Stubborn
    /npc create name:Marlo traits:Ruthless abilities:fists 5, heart 5
    :as vera
    /character create name:Vera abilities:heart 5, face 4, fists 1, spine 2
    :as sam
    /character create name:Sam abilities:nerves 4, nose 4, face 2, spine 2";

transcripts! {
    a_whole_story_from_setup_to_epilogue: ":as gm\n/campaign start name:Low Tide rules:story", "
        /story setup
        :press Setting
        :fill where:Port Ellery when:1947 macguffin:a ledger victim:Old Baines reason:He kept two sets of books
        /story cast Vera (Femme Fatale), Sam: Outsider, Lenny (Creep)
        :as vera
        :press Claim Vera
        :press Beliefs
        :fill needs:a way out wants:the ledger fears:her sister weakness:Pursued abilities:heart 4, fists 1
        :as sam
        /story claim Vera
        /story claim Sam
        :as gm
        /story act
        /relate Vera to:Old Baines how:widow of
        /relate Lenny to:Vera how:blackmails secret:true
        /story act
        /story act
        /give-ip Vera as:Sam
        /scene start The pier
        /give-ip Vera as:Sam
        /story epilogue Too soon as:Sam
        /story act
        /take-ip Vera count:2 as:Sam
        /scene start The cannery violence:3
        /story act
        :dice 1
        /fire Vera as:Lenny
        /wound Vera severity:major
        :as vera
        /last-gasp Locker nine
        /map
        :as gm
        /story act
        :as sam
        :press Write
        :fill text:He takes the night bus. favourite:The pier
        :as vera
        /story epilogue Nobody claims the body.
        :press The whole story";

    only_the_loser_forces_a_versus_test_with_the_point_they_pick: CAST, "
        :as gm
        /give-ip Vera as:Sam
        /give-ip Vera as:Marlo
        /give-ip Sam as:Vera
        :as sam
        :dice 3 3
        /versus Vera contest:face vs spine
        :dice 5 2
        /versus Vera contest:intimidation their-modifier:1
        :as vera
        :dice 6
        :press Force the Issue (IP from Marlo)
        /versus Sam contest:knitting";

    two_takings_in_a_scene_betray: CAST, "
        /give-ip Vera
        :as gm
        /scene end
        /give-ip Vera as:Sam
        /give-ip Sam as:Vera
        /give-ip Sam as:Marlo
        :as sam
        /take-ip Vera count:3
        /take-ip Vera
        /take-ip Lenny
        /take-ip Vera
        /sheet
        :as gm
        /scene end
        /give-ip Sam as:Vera";

    violence_takes_nerve_unless_one_is_ruthless: CAST, "
        :as vera
        /give-ip Sam
        :as sam
        :dice 5
        /fight Lenny
        :dice 3 2 5
        :press Force
        /violence 1
        :dice 4
        /violence 2
        :as gm
        :dice 1 1
        /fight Sam weapon:a knife as:Marlo
        :dice 2
        /fire Vera range:long as:Marlo
        /session end extend:Vera
        /scene end";

    torture_gets_truth_lies_or_silence: CAST, "
        :as gm
        /scene start violence:1
        :as sam
        :dice 4 1
        /torture Lenny
        :dice 1 3
        /torture Lenny
        :dice 1 5
        /torture Vera
        :dice 1 6
        /torture Marlo secret:true
        :press View
        /sheet Marlo
        :as gm
        /scene end
        /reveal";

    the_dying_pay_for_each_test: CAST, "
        /last-gasp Not yet
        /wound Sam severity:mortal
        /roll feet
        :as gm
        /scene start violence:2
        :dice 1 6
        /fight Sam as:Vera
        :as sam
        :dice 1 1
        /fire Lenny
        /roll nose [6]
        /roll nose
        :as gm
        /scene end
        :press Let Sam die";

    a_flashback_moves_no_ip_and_leaves_no_wound: CAST, "
        :as gm
        /plot award Sam reason:for the speech
        :as sam
        /roll feet [6]
        /plot narrate The gate was open
        /plot flashback Lisbon, the last boat
        /give-ip Vera
        :dice 1 6 1
        /fight Vera
        :press Return
        /scene show
        /roll feet [1]
        /plot narrate The gate was open
        /plot narrate And the dog asleep";
}

#[test]
fn a_stuck_table_gets_a_whole_story_from_suggestions() {
    let mut game = Terminal::after(
        "/story setup\n:press Suggest a plot\n:press Suggest a cast\n:press Suggest ties",
    );
    game.expect(
        "/story show",
        &[
            "Setting: ",
            "MacGuffin: ",
            "Victim: ",
            "Femme Fatale",
            "Innocent",
        ],
    );
    game.run(":press Claim");
    game.expect(":press Begin", &["Introduction", "The table plays"]);
    assert!(game.saved_by("/map").starts_with(b"\x89PNG"));
}

#[test]
fn a_wound_given_in_a_flashback_stays_in_the_past() {
    let mut game = Terminal::after(&format!("{CAST}\n/plot flashback Lisbon"));
    game.expect("/wound Sam severity:major", &["long ago"]);
    assert!(!game.run("/plot return\n/sheet").contains("Wound"));
}

#[test]
fn switching_games_loses_nothing() {
    let mut game = Terminal::after(
        "/character create Sam skills:locate 3\n/stress points:4\n/wound Sam severity:major",
    );
    let before = game.state();
    game.run("/campaign set rules value:story\n/campaign set rules value:detective");
    assert!(!game.run("/sheet").contains("Wound"));
    game.run("/campaign set rules value:both");
    assert_eq!(game.state(), before);
}

#[test]
fn in_a_flashback_the_dying_pay_nothing_and_force_nothing() {
    let mut game = Terminal::after(&format!(
        "{CAST}\n/wound Sam severity:mortal\n/plot flashback Lisbon"
    ));
    let fight = game.run(":dice 1 3 3\n/fight Lenny");
    assert!(
        fight.contains("6 vs 6") && !fight.contains("pays") && !fight.contains("Forced"),
        "{fight}"
    );
}

#[test]
fn nothing_that_the_table_sees_depends_on_a_hidden_tortures_dice() {
    let seen = ["6 1", "3 4", "1 3", "1 6"].map(|dice| {
        let mut game = Terminal::after(&format!("{CAST}\n:as gm\n/scene start violence:1\n:as sam\n:dice {dice}"));
        game.transcript("/torture Vera secret:true\n:dice 3 3\n/fight Vera\n:as vera\n/roll feet [1]\n/last-gasp So long\n/odds nose\n/sheet\n/character export")
    });
    assert!(seen.iter().all(|it| *it == seen[0]), "{seen:#?}");
}
