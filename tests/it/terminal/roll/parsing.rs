//! These tests check that typed input reaches the game with its intended meaning. The parsers' own
//! unit tests cover the syntax in detail.

use crate::terminal::{TABLE, Terminal};

checks! {
    plain_dice_show_their_working: "
        :dice 2 6 5 3 4
        /roll (4d6kh2+1)*2 + d4 loot => (4d6kh2+1)×2+1d4 & 🎲 ((6 5, dropping 2 3) + 1) × 2 + 4 & Total 28 & “loot”
        /roll 2d20kl1 [17 4] modifier:-1 => 2d20kl1-1 & Total 3
        /odds 4d6kh3 => 3 to 18 · 12.2 on average & 16 or more: 13.0%
        /odds 100d1000/3 => 33 to 33333 & too many ways & no average";

    a_die_fewer_comes_off_the_skill: "
        :as sam
        :dice 5 5 1
        /roll charm L3 N2 -1d => 🎲 5 5 · & Total Success
        /roll charm +1d => Refused & has 3 dice
        /roll charm -3d => Refused & 1 to 100
        /roll charm -1d [5 5] => Refused & Leave out `-1d`
        /roll nose -1d => Refused & one die
        :as gm
        /call charm -1d => Refused
        /odds strike L3 vs Lefty as:Sam => Refused & two Ratings";

    a_macro_takes_what_follows_its_name: "
        :as sam
        /macro save sweet roll:charm L3 # a smile
        /macro save hit roll:2d6+1 damage
        /roll sweet+1 => Bonus +1 & “a smile”
        /roll sweet -1 => Penalty -1
        /roll hit-2 [3 4] => 2d6+1-2 & Total 6 & “damage”
        /roll hit*2 [3 4] # critical => (2d6+1)×2 & Total 16 & “critical”";

    times_and_sums_are_read_or_asked_about: "
        /time advance by:8:30:00 => 15:30
        /time set when:1951 => Refused & January 1951
        /time set when:January 1951 => 1 January 1951
        /money earn amount:1.500,00 as:Sam => earns $1,500.00
        /money earn amount:12 50 as:Sam => Refused & `12.50`";

    invisible_characters_do_not_count_in_a_name: "
        /npc create name:\u{115f}\u{fe0e}\u{e0041} => Refused & blank
        /case open \u{34f}\u{301} => Refused & blank
        /npc create name:Sam\u{e0041} => Refused & Sam";
}

#[test]
fn a_post_that_is_refused_comes_back_in_a_form() {
    let post = "a * ".repeat(990) + "[[lcoate]]";
    let mut game = Terminal::after(TABLE);
    game.expect(
        &format!("/say as:Lefty text:{post}"),
        &["Refused", "[Mend it]"],
    );
    game.expect(":press Mend it", &[&post, "as: Lefty"]);
}
