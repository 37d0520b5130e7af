//! These tests cover edge cases of the rules that are easy to get wrong.

use crate::terminal::{TABLE, Terminal};

checks! {
    names_that_differ_by_a_mark_are_two_characters: "
        /npc create name:ケン skills:lie 2
        /npc create name:ゲン skills:lie 3
        /npc create name:Zoë skills:lie 4
        /sheet Zoe => Lie 4
        /npc create name:Zoe skills:lie 5
        /npc create name:ZOË => Refused
        /sheet ケン => Lie 2
        /sheet ゲン => Lie 3
        /sheet zoë => Lie 4
        /sheet zoe => Lie 5";

    plain_dice_stay_plain_whatever_the_remark: "
        :dice 3 4 3 4
        /roll 2d6+6 test => Total 13
        /roll 2d6 + 6 : test => Total 13
        /roll 3d(5/2) => Refused & plain number";

    odds_show_100_percent_only_for_a_certainty: "
        /odds 60d L2 N1 => over 99.9% to pass & no 100.0% to pass & no 100.0% with every
        /odds 3d L2 N1 => 99.5% to pass & 100.0% with a Detective Die";

    a_flashback_in_a_thread_interrupts_nothing_outside_it: "
        :as vera
        :channel table/long-ago
        /plot flashback Alone, in 1944.
        /give-ip Lefty => Refused
        :channel table
        :as gm
        /wound Lefty severity:major => Major Wound
        /scene show => no Flashback
        :as vera
        :channel table/long-ago
        /plot return
        :channel table
        /give-ip Lefty
        /scene show => no Side scene";

    a_chance_to_force_lasts_until_its_owner_rolls_again: "
        :as sam
        /give-ip Vera
        :as vera
        :dice 1 6
        /versus Sam contest:lie => [Force
        :as sam
        :dice 6 1
        /versus Lefty contest:lie
        :as vera
        :dice 1
        :press Force => Forces";

    the_dying_keep_their_ip_when_no_dice_could_succeed: "
        /wound Sam severity:mortal
        :as sam
        /fire Lefty => Refused & so no IP is spent
        /roll nose -1 => Refused & so no IP is spent
        /roll charm L6 N6 => Refused & so no IP is spent
        /roll nose => pays";

    a_promotion_that_cannot_pass_does_not_use_up_the_attempt: "
        /case open A
        /case close result:solved
        /case open B
        /case close result:solved
        :as sam
        /career promote => Refused & Drive L4 N2
        /character train drive
        :dice 6 6
        /career promote => Traffic";

    undo_never_turns_the_consent_setting_off: "
        /campaign set setting:consent value:ask
        /undo => go on waiting for consent
        :as sam
        /torture Vera => [Resist]";

    a_line_about_children_goes_by_age_too: "
        /lines line:harm to children
        /npc edit Lefty age:9
        :as sam
        /attack Lefty with:strike => Refused & children";

    the_first_case_opens_on_the_day_shift_unless_the_clock_was_set: "
        /case open A
        /time show => 09:00
        /time set when:3 January 1950 03:00
        /case open B
        /time show => 03:00";

    the_ending_says_who_spent_a_gift: "
        /story act
        :as sam
        /give-ip Vera
        :as vera
        :dice 6 1
        /roll nose
        :press Force
        :as gm
        /story act
        /story act
        /story act
        /story act
        /story show => 1 still their own and 1 spent by Vera";

    remembered_dice_go_on_a_new_sheet_as_far_as_the_budget_allows: "
        :as ned
        /roll locate
        :press 3
        /roll shoot
        :press 6
        /character create name:Ned => Locate 3 & has no room for Shoot 6";
}

#[test]
fn clues_joined_by_a_plus_are_all_needed() {
    for (between, after_one) in [(" + ", "no Loot"), (", ", "Loot")] {
        let mut game = Terminal::after(TABLE);
        let places = ["bar", "dock", "vault"]
            .map(|name| format!("## Place: {name}\nknown: yes\n"))
            .concat();
        let clues = format!(
            "## Clue: a\nat: bar\n## Clue: b\nat: dock\n## Clue: loot\nat: vault\nonly after: a{between}b\n"
        );
        std::fs::write(
            game.folder.path().join("keys.md"),
            format!("# Keys\n{places}{clues}"),
        )
        .unwrap();
        game.check(&format!("/case import keys.md\n/case start\n:as sam\n/search bar\n/search vault => {after_one}\n/search dock"));
        game.send("/search vault");
        game.check("/case board => loot");
    }
}

#[test]
fn a_generated_case_offers_no_removal_that_it_would_refuse_and_outlasts_the_next() {
    let mut game = Terminal::after(&format!(
        "{TABLE}\n/case generate seed:3\n/case solution\n:press Show"
    ));
    let script = game.state()["cases"]
        .as_object()
        .unwrap()
        .values()
        .next()
        .unwrap()["script"]
        .clone();
    let [title, place] =
        [&script["title"], &script["places"]["0"]["name"]].map(|it| it.as_str().unwrap());
    game.check(&format!("/case file about:{place} => [Edit] & no [Remove]"));
    let whole = game.saved_by("/case export");
    game.run("/case close result:failed\n/case generate seed:4");
    assert!(game.saved_by(&format!("/case export case:{title}")) == whole);
}
