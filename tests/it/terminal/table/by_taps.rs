//! These tests play by buttons and menus: `/noir`, the controls on a sheet, and the GM's tools for
//! a fight.

use crate::terminal::Terminal;

#[test]
fn a_newcomer_rolls_by_taps_and_is_asked_for_their_dice_once() {
    Terminal::after("").check(
        "/noir => [Play a case] [Make a character] [Make a story] [Run a game] [Just roll]
        :press Just roll
        :press Level and Number
        :press Level 3
        :press Number 2 => L3 N2
        :press Locate => How many dice
        :dice 5 4 1
        :press 3 => Locate L3 N2 & 5 4 1
        :dice 6 6 6
        /roll locate L3 N2 => 6 6 6 & no How many",
    );
}

#[test]
fn an_evening_of_the_story_game_is_played_by_taps() {
    Terminal::after(":as gm admin\n/noir\n:press Run a game\n:press Story game").check(
        ":as sam
        /noir => no Play a case
        :press Make a character
        :fill name:Sam
        :as vera
        /noir
        :press Make a character
        :fill name:Vera
        /noir => no Sleep
        :press Give an Intimacy Point
        :press Sam => Vera gives Sam an Intimacy Point
        /noir
        :press Go against someone
        :press Sam
        :dice 6 1
        :press Seduction => Vera wins
        :as gm
        /noir => no Start a fight
        :press Start a scene
        :fill title:The pier => The pier",
    );
}

checks! {
    a_gm_calls_a_roll_and_the_player_finds_it_waiting: "
        /noir => Sam acted just now
        :press Call a roll
        :press Level 5
        :press Observe => Observe L5 N1 & @sam
        /noir => Sam & Vera
        :as sam
        /noir => The table waits
        :press Roll => Sam · Observe L5 N1";

    a_sheet_offers_the_button_that_removes_a_penalty: "
        /stress as:Sam points:4
        :as sam
        /sheet => [Relax] & no [Doctor]
        :press Relax => Stress 3";

    one_press_plays_a_run_of_npcs: "
        /npc create name:Moose
        :dice 1 6 5
        /combat start Sam, Lefty, Moose
        :press More
        :dice 1 6 1 6
        :press Play the NPCs => Lefty swings at Sam & Moose swings at Sam & Sam's turn";

    a_gm_injures_several_and_handcuffs_one: "
        /combat start Sam, Vera, Lefty
        /injure target:Sam, Vera => Sam takes 1 injury & Vera takes 1 injury
        /character condition who:Lefty what:Handcuffed
        /combat show => Lefty · Handcuffed
        /character condition who:Lefty what:handcuffed
        /combat show => no Handcuffed
        /character condition who:Lefty what:dead => Refused";
}
