//! These tests check that whatever belongs to a turn, a fight, a scene or a Flashback ends with it,
//! and affects only those who take part.

use crate::terminal::{TABLE, Terminal, program};

checks! {
    a_decision_keeps_its_own_deadline: "
        /adjust Vera what:detective dice set:1
        /campaign set deadline value:10h
        :dice 6 1
        /combat start Sam, Vera
        :wait 9h
        :dice 1 1 2 1
        /attack Vera as:Sam => Waiting for Vera
        :wait 9h => no Time is up
        :wait 2h => Vera takes 1 injury & Vera's turn";

    a_called_roll_waits_for_a_decision_too: "
        /adjust Vera what:detective dice set:1
        /campaign set deadline value:10h
        /call observe L3 who:Vera
        :wait 9h
        :dice 1 1 2 1
        /attack Vera as:Sam => Waiting for Vera
        :wait 2h => no Time is up";

    an_order_ends_with_its_fight_or_its_scene: "
        :dice 1 6
        /combat start Sam, Lefty
        :as sam
        /orders turn:attack Lefty => Lefty
        /combat leave
        /orders => no Lefty
        /orders turn:attack Lefty
        :as gm
        /scene end
        :as sam
        /orders => no Lefty";

    the_offer_to_spend_a_die_on_a_move_ends_with_the_turn: "
        /adjust Sam what:detective dice set:1
        :dice 6 1
        /combat start Sam, Lefty
        :as sam
        :dice 1
        /combat move away => [Spend
        /combat next
        :press Spend => Refused & settled";

    a_run_of_wins_ends_with_the_fight: "
        :dice 6 1 6 1
        /combat start Sam, Lefty
        /attack Lefty with:wrestle as:Sam
        /combat end
        :dice 6 1
        /attack Lefty with:wrestle as:Sam => no Subdued";

    striking_and_wrestling_leave_cover: "
        /cover as:Sam
        /attack Lefty with:shoot as:Sam => no breaks cover
        /attack Vera as:Sam => Sam breaks cover
        /cover as:Vera
        /attack Vera with:wrestle as:Sam => Vera breaks cover
        /cover as:Sam
        /fight Vera as:Sam => Sam breaks cover";

    whoever_goes_down_on_their_turn_loses_it: "
        :dice 6 3 1
        /combat start Sam, Lefty, Vera
        /injure Sam points:9 => Lefty's turn";

    nobody_runs_errands_in_a_fight: "
        /injure Sam
        :dice 6 1
        /combat start Sam, Lefty
        :as sam
        /doctor => Refused & in a fight
        /eat => Refused & in a fight
        /buy suit => Refused & in a fight
        :channel elsewhere
        /doctor => Refused & in a fight";

    a_call_is_for_its_scene_and_ends_with_it: "
        :channel table/pier
        /scene start cast:Sam
        /call locate => Sam & no Vera
        :channel table
        /call observe => Vera & no Sam
        :channel table/pier
        /scene end
        /waiting => no Sam";

    a_removed_player_is_skipped: "
        /case open The pier
        /campaign player user:vera remove:true
        /call observe => no Vera
        :dice 6 1
        /combat start Vera, Sam => Vera's turn & no @vera
        /combat end
        /time advance by:7 days => Sam & no Vera
        /case close solved bonus:10 => Sam & no Vera";

    the_gm_who_runs_it_is_the_one_pinged: "
        /campaign gm user:ana
        :as ana
        :dice 6 1
        /combat start Sam, Lefty
        :as gm
        :channel table/pier
        /scene start cast:Vera
        :as vera
        /case request => @gm & no @ana
        :channel table
        :as sam
        /combat next => @ana & no @gm";

    a_gm_who_acts_for_a_player_is_named: "
        /roll charm as:Sam => The GM did this for Sam
        /roll charm as:Lefty => no The GM did this
        :dice 6 6 6
        /roll charm as:Sam secret:gm
        :as vera
        :press View => Refused
        :as sam
        :press View => 6 6 6
        /recap since:everything => The GM did this for Sam";

    a_recap_finds_what_has_just_ended: "
        /injure Vera
        /session start
        /say as:Sam text:Evening.
        /session end
        /recap since:session => Evening & Said by Sam & no a player & no Injuries
        /recap since:scene => Evening
        /stress as:Sam
        /recap since:session => no Evening
        /case quickstart
        /recap since:case => no Evening";

    the_clock_tells_of_someone_who_is_still_out: "
        /injure Sam points:3
        /adjust Sam what:gunshot wound set:true
        /time advance by:2 days => Sam · still Unconscious, and will not heal";

    a_flashback_is_before_every_wound_and_death: "
        /story setup victim:Quill
        /wound Sam severity:mortal
        /injure Vera points:3
        :as sam
        /plot flashback Armistice Day
        :dice 3
        /roll fists => Success & no Penalty & no pays
        /versus Quill contest:lie
        /last-gasp The key => Refused
        :dice 6 6 6 1
        /attack Quill => long ago
        :as vera
        /roll nose
        :as gm
        /plot return
        /sheet Quill => Dead & Injuries 0/3
        /roll nose as:Vera => Refused & unconscious";

    the_scene_is_restored_after_a_flashback: "
        /scene start cast:Sam, Lefty
        /cover as:Sam
        /plot flashback Armistice Day as:Sam
        /sheet Sam => no In cover
        /scene join Vera
        /scene leave Lefty
        /cover as:Vera
        /combat start Sam, Vera
        /call locate
        /plot return
        /scene show => Sam & Lefty & no Vera
        /sheet Sam => In cover
        /sheet Vera => no In cover
        /combat show => Refused
        /waiting => no Sam";
}

#[test]
fn a_deadline_from_a_wrong_clock_starts_again() {
    let mut game = Terminal::after(TABLE);
    game.run("/campaign set deadline value:10h\n:wait 1 year\n/call observe who:Sam");
    // Restarting discards the time that `:wait` added, so the stored deadline is a year in the
    // future.
    game.crash()
        .check(":wait 1m => no Time is up\n:wait 11h => Time is up");
}

#[test]
fn the_table_gets_the_hash_of_the_seed_with_its_first_public_reply() {
    for first in [
        "/npc create name:Lefty => (only you)",
        "/combat start Stranger => Refused",
    ] {
        Terminal::after("").check(&format!(
            "{first}\n:as sam\n/roll 2d6 => SHA-256\n/roll 2d6 => no SHA-256"
        ));
    }
}

#[test]
fn a_timer_that_is_refused_is_logged() {
    let mut game = Terminal::after(TABLE);
    game.run("/campaign set deadline value:1h\n/call observe who:Sam");
    let folder = game.kill();
    let script = folder.path().join("script");
    std::fs::write(&script, ":dice 9\n:wait 90m\n").unwrap();
    let output = program(folder.path())
        .arg("play")
        .stdin(std::fs::File::open(script).unwrap())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("a timer was refused"));
}
