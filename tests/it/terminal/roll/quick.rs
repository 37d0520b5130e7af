//! These tests make the rolls that need no sheet, through `/r`, macros, `/odds` and posts.

use crate::terminal::Terminal;

#[test]
fn both_games_are_rolled_with_no_sheet() {
    Terminal::after("").check(
        ":dice 5
        /r nose 4 => Failure & needed 4 or under
        :dice 2 5
        /r face 4 vs spine 3 => 6 vs 8 & Spine wins
        :dice 5 2
        /r face 4 -1 vs face 3 => 8 vs 5 & the first wins
        :dice 1 2 3 3 3
        /r chase 3 vs flee 2 => 6 vs 6 & A tie
        /r face 4 vs flee 2 => Refused & two abilities
        /r face vs spine => Refused & one number
        /r nose 9 => Refused & 1 to 5
        /r d6; nose => Refused & `nose 4`",
    );
}

#[test]
fn a_stated_score_leaves_the_sheet_out_and_a_numbered_name_is_a_person() {
    Terminal::after("/character create name:Sam\n/npc create name:Driver 2").check(
        ":dice 5
        /r nose 5 => Success & no Sam
        /r chase vs Driver 2 => Sam & Driver 2
        /call nose 4 => Refused",
    );
}

#[test]
fn plain_dice_say_whether_they_met_their_goal() {
    Terminal::after("").check(
        ":dice 10
        /r 1d20+5 vs 15 => Success · Total 15
        :dice 46
        /r 1d100 <= 45 => Failure · Total 46 & 45 or under
        :dice 7 2 6
        /r 3d10>=7 => 1 success
        :dice 1 6
        /r d6+4 vs d6+3 => 5 vs 9 & The second wins
        :dice 1 2 3 4
        /r 2x d6; d4+1 ! stats; d4 => Total 1 & Total 2 & Total 4 & stats; d4
        /r 6x 20d6 => Refused & 100 dice
        /r 2d6! [6 2] => Refused & myself",
    );
}

#[test]
fn macros_odds_and_posts_read_the_same_rolls() {
    Terminal::after("/character create name:Sam\n/macro save hit roll:1d20+5 vs 15\n/macro save stats roll:2x 2d6dl1").check(
        ":dice 9 1 6 2 3
        /r hit; stats => Failure · Total 14 & Total 6 & Total 3
        /r hit +1 => Refused & remark
        /macro save both roll:hit; d6 => Refused & another macro
        /macro save name:2x4 roll:d8+20
        /r 2x4 => 1d8+20
        /r 2d6; dF!! => Refused
        /odds 50d6r<6+50d6 vs 360 => no %
        /odds hit => 55.0% to succeed
        /odds 3d10>=7 => 2 or more: 35.2%
        /odds face 4 vs spine 3 => 58.3% to win
        /odds d6 vs d6 => 16.7% to tie
        /odds 2d6! => exact & no %
        /character create name:Vera skills:observe 3, locate 2
        /odds hide vs Vera as:Sam => Vera: Observe Rating · 3 dice
        /odds hide vs Vera's locate as:Sam => Vera: Locate Rating · 2 dice
        :dice 12
        /say I swing. [[hit]] => Success · Total 17",
    );
}

#[test]
fn me_is_ones_own_character_and_never_the_start_of_a_name() {
    Terminal::after("/npc create name:Mel").check(
        "/sheet who:me => Refused & have no character
        /character create name:Sam
        /injure target:me => Sam takes
        /r hide vs me => Refused
        /roll d6 as:me => Total
        /combat start me, Mel => Sam",
    );
}

#[test]
fn a_table_that_only_works_cases_is_not_shown_the_story_game() {
    Terminal::after("/case quickstart").check(
        "/noir => no IP & no Give an Intimacy Point
        /sheet => no IP & no Nose
        /give-ip Dot
        /sheet => Own IP 1 & Nose 3",
    );
}

#[test]
fn in_the_story_game_a_lie_is_a_versus_test() {
    Terminal::after(
        "/campaign start rules:story\n/npc create name:Fox\n:as sam\n/character create name:Sam",
    )
    .check("/r lie vs Fox => Nerves & Nose");
}
