//! These tests cover the bot's own rulings, most of which close a loophole in the games' rules.

use std::collections::BTreeSet;

use crate::terminal::{TABLE, Terminal};

checks! {
    roll_again_is_not_offered_where_a_second_try_has_a_cost: "
        :as sam
        :dice 6
        /roll nose => Failure & no Roll again
        :as vera
        /give-ip Sam
        :as sam
        :dice 1 1 1
        /roll charm => [Force & no Roll again
        :dice 6 6 1
        /roll charm => [Roll again]";

    a_weapons_name_decides_its_violence_level: "
        /scene start violence:2
        :dice 6
        /fight Lefty weapon:a .38 as:Sam => Nerves Test & no Wound
        :dice 6
        /fight Lefty weapon:Poison as:Sam => Nerves Test
        :dice 6 1
        /fight Lefty weapon:pistol butt as:Sam => no Nerves & Major Wound
        :dice 1 1
        /fight Vera weapon:tommy gun as:Sam => Violence Level 3 & Nose Test";

    violence_by_versus_is_still_violence: "
        :dice 1 6 1
        /versus Lefty contest:fist fight their-modifier:1 as:Sam => Nerves Test & 9 vs 5 & Minor Wound
        :dice 6 1
        /versus Vera contest:torture as:Sam => Minor Wound
        /versus Vera contest:fists as:Sam => no Wound.";

    traits_lock_when_abilities_do: "
        :as sam
        /character edit traits:Gutsy
        /give-ip Vera
        /character edit traits:Gutsy past:Vice
        /character edit traits:Ruthless => Refused & for a GM";

    letting_a_character_die_is_reported_as_a_death: "
        /wound Sam severity:mortal
        /scene end
        :press Let Sam die => Sam dies & no adjusted";

    a_strict_table_takes_no_easy_difficulty_from_a_player: "
        /campaign set strict value:true
        /hostage group takers:9
        :as sam
        /attack Lefty difficulty:L2 N1 => Refused & L4 N1
        /chase a thief difficulty:L3 N2 => Refused & L4 N1
        /hostage plead difficulty:L2 => Refused & L4 N1
        :dice 2 2 2
        /hostage plead modifier:2 => Total Success & no Detective Di
        :dice 6 6 6
        /hostage plead difficulty:L5 => Detective Dice 1
        :as gm
        /attack Lefty difficulty:L2 N1 as:Sam";

    two_tobacco_addictions_cause_one_withdrawal: "
        /adjust Sam what:health set:8
        /adjust Sam what:addicted to Kent set:true
        /adjust Sam what:addicted to Murad set:true
        /time advance to:noon
        /sheet Sam => Injuries 0/6 & Murad withdrawal & no Kent withdrawal";

    a_boss_with_no_great_skill_is_remarked_on: "
        /npc create name:Marlo boss:true => has none
        /npc edit Marlo skills:lie 6 => no has none";

    a_success_at_a_cost_has_a_price: "
        :as sam
        :dice 6 1 1
        /chase a thief => the price & Stress 1 & 1/3
        :as gm
        /hostage bystander Lefty hostage:a clerk
        :as sam
        :dice 6 1 1
        /hostage plead => talked down & the price & Stress 2";

    a_chase_on_one_die_takes_three_rounds: "
        :as vera
        :dice 6 6 6
        /chase a thief => no Caught
        /chase => no Caught
        /chase => Caught";

    a_tie_goes_to_the_liar: "
        :as sam
        :dice 3 3
        /roll lie vs Lefty # I was home => 3 vs 3 & The story holds & “I was home”
        :press GM: how Lefty => Refused
        :as gm
        :press GM: how Lefty => (only you) & Point of View 0
        :press Colder => Point of View -1
        :as sam
        :dice 3 3 4 3
        /roll observe vs Vera => The story holds & no GM: how
        /roll observe vs Vera => Seen through
        /roll lie L3 vs Vera => Refused
        :as gm
        /call charm who:Sam target:Lefty
        :as sam
        :press Roll => [GM: how Lefty takes it]";
}

#[test]
fn at_an_open_table_a_player_cannot_count_an_npcs_dice_in_secret() {
    Terminal::after("/npc create name:Lefty skills:shoot 4").check(
        ":as sam
        /roll shoot as:Lefty secret:me => Refused & Manage Server
        /roll shoot as:Lefty => no (only you)",
    );
}

#[test]
fn suggestions_do_not_repeat_and_leave_the_outsider_a_stranger() {
    let mut game = Terminal::after(TABLE);
    game.run("/story cast names:Nemo (Outsider)\n/story setup where:Port Ellery suggest:true");
    for _ in 0..8 {
        let before = game.state()["story"].clone();
        game.run("/story setup suggest:true\n/story cast suggest:true");
        let story = &game.state()["story"];
        assert!(
            story["place"] == "Port Ellery" && story["macguffin"] != before["macguffin"],
            "{story}"
        );
    }
    game.run(":press Suggest ties");
    let state = game.state();
    let cast = state["characters"].as_object().unwrap().values();
    let first_names: BTreeSet<_> = cast
        .clone()
        .map(|it| it["name"].as_str().unwrap().split(' ').next())
        .collect();
    assert_eq!(first_names.len(), cast.len());
    let ties = state["story"]["ties"].as_array().unwrap();
    for outsider in cast.filter(|it| it["story"]["archetype"] == "outsider") {
        assert!(
            !ties.is_empty()
                && ties
                    .iter()
                    .all(|tie| tie["from"] != outsider["id"] && tie["to"] != outsider["id"])
        );
    }
}
