//! These tests check how the rules of the two games affect each other in a campaign that plays
//! both.

checks! {
    a_wound_is_a_penalty_on_skill_checks: "
        /wound Sam severity:major
        /roll strike as:Sam => Penalty -2 from a Major Wound
        /roll charm as:Sam => Penalty -1 from a Major Wound
        /campaign set rules value:detective
        /roll strike as:Sam => no Penalty";

    the_dying_cannot_fight_or_run_and_pay_for_the_rest: "
        /wound Sam severity:mortal
        :as sam
        /attack Lefty => Refused & strength left for Strike
        /chase a thief => Refused & Chase
        /roll block => Refused
        /roll charm => Own IP 1 & Forced
        /attack Lefty with:shoot => Own IP 0
        /roll charm => Refused & IP
        :as gm
        :dice 1 6
        /attack Sam as:Lefty => The dying lose any contest of Block & Sam takes 1 injury";

    the_unconscious_do_nothing_in_either_game: "
        /wound Sam severity:mortal
        /injure Sam points:3
        /plot narrate It rains as:Sam => Refused & unconscious
        /last-gasp The key as:Sam => Refused & unconscious
        /fight Sam as:Lefty => Refused & unconscious";

    an_attack_raises_the_violence_with_no_test: "
        /attack Lefty as:Sam => Violence Level 1 & no Nerves
        /attack Vera with:shoot as:Sam => Violence Level 3 & no Nerves
        /scene end
        /campaign set rules value:detective
        /attack Sam with:shoot as:Vera => no Violence Level";

    in_a_combat_nobody_tests_their_nerves: "
        :dice 6 1
        /combat start Sam, Lefty
        /fire Lefty as:Sam => Violence Level 3 & Nose Test & no Nerves";

    a_doctor_eases_a_major_wound: "
        /wound Sam severity:major
        /wound Sam severity:minor
        /injure Sam
        /doctor as:Sam => pays $35.00 & Minor Wound
        /sheet Sam => Minor Wound & no Major";
}
