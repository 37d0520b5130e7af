//! These tests cover the commands for running a game, such as undo, recap, timers, orders and odds.

mod by_taps;
mod channels;
mod chronicle;
mod expiry;
mod files;
mod house_rules;
mod limits;
mod play_by_post;
mod safety_and_posts;
mod undo;

use super::Terminal;

const TABLE: &str = "
    :as gm
    /campaign start name:Harbor Lights
    /npc create name:Thug skills:block 2
    :as vera
    /character create name:Vera
    :as sam
    /character create name:Sam skills:locate 3, strike 2";

transcripts! {
    undo_is_a_gms_and_a_players_only_for_a_slip: TABLE, "
        /stress points:3
        /sheet Vera
        /undo
        /roll locate [4 4 4]
        /undo
        /roll locate N2 [4 1 1]
        :press Spend
        :as gm
        /undo
        /undo
        :as sam
        :press Spend
        :as gm
        /npc view Thug set:-4
        :channel docks
        /undo
        :press Undo it";

    a_recap_starts_from_ones_last_action: TABLE, "
        /recap
        :as vera
        /say I never saw him before.
        /roll nose [1] secret:me
        /stress
        /undo
        :as gm
        /npc create Informer
        :channel office
        /injure Thug
        :channel table/alley
        /scene start The alley cast:Sam
        :channel table
        :as sam
        /recap";

    timers_nudge_once_move_play_on_and_pause: TABLE, "
        :as gm
        /campaign set nudge value:12h
        /campaign set deadline value:1 day
        :dice 6 1
        /combat start Sam, Vera
        /waiting
        :wait 13h
        :as vera
        /orders nudges:off
        :wait 1 month
        /waiting
        /stress
        :as gm
        /combat end
        /call locate who:Vera
        /adjust Sam what:detective dice set:1
        :dice 1 1 3 3
        /attack Thug as:Sam
        :dice 5
        :wait 25h
        /waiting";

    orders_answer_and_act_for_an_absent_player: TABLE, "
        /orders detective-dice:always turn:strike Thug
        /orders turn:campaign delete
        /orders turn:attack Nobody
        :as vera
        /orders turn:release
        :as gm
        /adjust Sam what:detective dice set:1
        :dice 6 4 2
        /combat start Thug, Sam, Vera
        :dice 1 4 3 3
        /combat next";

    secret_rolls_are_seen_by_those_they_are_for: TABLE, "
        /roll locate [4 4 1] secret:gm
        /roll locate [4 4 4] secret:blind
        :press View
        /stats Sam
        :as gm
        :press View
        :press Reveal
        :as vera
        /roll d20 [13] secret:me
        :as gm
        /reveal
        /reveal
        :as vera
        /reveal";

    odds_are_exact: TABLE, "
        /odds locate L3 N2
        /odds strike
        /odds nose -1
        /odds strike vs Vera
        /odds seduction vs Vera
        /odds strike vs Thug
        /odds 2d6+1
        :as gm
        /odds locate L5";

    macros_and_rolling_again: TABLE, "
        /macro save sweep roll:locate L3 N2 # the room
        /macro save locate roll:2d6
        /macro save oops roll:locate L9
        :dice 3 3 1 1 2 6
        /roll sweep -1
        :press Roll again
        /stats Sam
        /macro list
        /macro delete sweep
        /roll sweep";

    a_post_is_edited_without_rolling_again: TABLE, "
        :dice 3 5 1
        /say I try the drawer [[locate L3 N2]] @everyone
        :as vera
        :apps Edit
        :as sam
        :apps Edit
        :fill I force the drawer [[locate L2]]
        :apps Delete
        /say
        :fill Nothing here.
        :apps Delete
        /recap since:everything";

    campaigns_are_rebound_and_deleted: TABLE, "
        :as gm
        :channel docks
        /campaign start The Docks here:true rules:both
        /campaign use Harbor
        :as gm admin
        /campaign use Harbor
        /campaign use docks
        /campaign delete
        :press Delete
        /undo
        /character list";

    rules_are_found_by_any_word: "", "
        /rules lifting
        /rules betrayal
        /rules cold case
        /rules zeppelins";
}

#[test]
fn a_long_list_is_split_into_pages() {
    let mut game =
        Terminal::after("/npc generate name:Goon count:30\n/npc generate name:Goon count:30");
    game.expect("/npc list", &["Goon 20 ", "Page 1 of 3"]);
    game.run(":press Next page");
    game.expect(":press Next page", &["Goon 60 ", "Page 3 of 3"]);
}

#[test]
fn taking_a_players_character_away_does_not_take_their_say_in_who_is_gm() {
    for line in [
        "/character assign Sam user:bob",
        "/character retire Sam",
        "/undo",
    ] {
        let mut game = Terminal::after(&format!(":as sam\n/character create Sam\n:as bob\n{line}"));
        game.expect("/campaign start", &["[Agree]"]);
    }
}

#[test]
fn a_blind_roll_offers_its_decision_once_it_is_revealed() {
    let mut game = Terminal::after(&format!(
        "{TABLE}\n/roll locate [4 4 4]\n/roll locate N2 [4 1 1] secret:blind\n:as gm\n/reveal\n:as sam"
    ));
    game.expect(":press Spend", &["Minor Success"]);
}

#[test]
fn at_a_strict_table_a_player_cannot_make_money() {
    let mut game = Terminal::after(&format!(
        "{TABLE}\n:as gm\n/campaign set strict value:on\n:as sam\n/character create Mule"
    ));
    for line in [
        "/money give Sam amount:400",
        "/gamble 100",
        "/gamble 100 against:Thug",
        "/gamble 100 against:Sam",
    ] {
        game.expect(line, &["Refused: At a strict table"]);
    }
    game.run("/gamble 5 against:Vera\n:as gm\n/scene end\n:as vera");
    game.expect(":press Accept", &["scene that is over"]);
}
