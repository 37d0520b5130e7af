//! These transcripts cover rolls, characters, permissions and the most common commands.

const TABLE: &str = "
    :as gm
    /campaign start name:Harbor Lights
    /npc create name:Thug skills:shoot 4, flee 2
    :as vera
    /character create name:Vera O'Malley skills:flee 2, chase 2 abilities:heart 4, fists 2
    :as sam
    /character create name:Sam skills:locate 3, chase 2, health 3, hide 2";

transcripts! {
    a_newcomer_rolls_with_no_sheet_and_then_makes_one: "", "
        /help
        /roll locate L3 N2
        :dice 3 5 1
        :press 3
        :press 4
        /roll nose
        :dice 5
        :press 4
        /sleep
        /character create name:Sam
        :press Innocent
        /character train locate
        /sheet
        :as vera
        /character create name:Vera
        :press Gumshoe
        /character train locate";

    every_form_of_roll: TABLE, "
        /roll locate L3 N2 [3 5 1] # the **trunk** @everyone <@1>
        /roll locate L4 [5 2 1]
        /roll locate L3 N3 [6 6]
        /roll locate [4 5 6]
        /roll check:locate L3 N2 -2 [3 5 1] modifier:1
        /roll block [4]
        /roll observe rating +2 [1]
        /roll 4d L3 N2 [1 1 2 2]
        /roll hide [5 1]
        /roll search for clues -3 [1]
        /roll guts [3]
        /roll 2d6+1-d4 [6 5 2]";

    bad_rolls_are_refused_with_the_fix: TABLE, "
        /roll locate L7 N2
        /roll locate L3 N0
        /roll locate 4d
        /roll locate 2d [1 2 3]
        /roll locate [7]
        /roll lcoate
        /roll flying
        /roll nose L3
        /roll 999999999999d6
        /roll L3 N2
        /roll locate as:Vera
        /roll";

    a_detective_die_is_spent_once_by_its_owner_until_the_next_roll: TABLE, "
        /roll locate [4 4 4]
        /roll locate L4 N3 [5 4 1]
        :as vera
        :press Spend
        :as sam
        :press Spend
        :press Spend
        /roll locate [4 4 4]
        /roll locate L4 N2 [5 1 1]
        /roll nose [1]
        :press Spend";

    penalties_come_off_the_faces_or_the_dice: TABLE, "
        /stress points:4 cause:a divorce
        /sleep hours:3.5
        /roll locate L3 N1 [4 5 6]
        :as gm
        /campaign set penalties value:dice
        :dice 3
        /roll locate L3 N1 as:Sam
        :as sam
        /nap
        /relax hours:5 activity:a jazz club
        /relax hours:1";

    injuries_knock_out_heal_and_kill: TABLE, "
        /injure Vera
        /injure Sam cause:fall
        /injure Sam feet:14
        /injure Sam feet:75
        /roll locate
        /sleep hours:6
        /injure Sam points:2 feet:30
        /injure Sam points:12
        /sleep
        :as gm
        /adjust Sam what:dead set:false
        /injure Thug points:3";

    a_chase_waits_for_each_side_to_decide: TABLE, "
        :as gm
        /adjust Sam what:detective dice set:1
        /adjust Vera what:detective dice set:1
        :as sam
        :dice 3 1 4 2
        /chase Vera
        :as vera
        /flee
        :as sam
        :press Spend
        :as vera
        :press Spend
        :dice 6 6 1 1
        :press Next round
        :dice 5 5 5 5
        /flee
        :dice 6 6 1 1
        /flee
        /flee";

    an_ordinary_quarry_is_a_check: TABLE, "
        :dice 4 1
        /chase the pickpocket
        :dice 4 5
        /chase
        /chase Veraa
        :as gm
        :dice 1
        /chase Sam as:Thug vehicle:both
        /chase Thug as:Thug";

    a_gift_is_once_a_scene_and_forces_the_issue: TABLE, "
        /give-ip Vera
        /give-ip Thug
        :as vera
        /roll locate [1]
        :dice 6
        :press Force
        :as gm
        /scene start title:The pier cast:Sam, Thug
        :as sam
        /give-ip Vera
        /give-ip Sam
        /give-ip Thug";

    side_scenes_run_in_threads: TABLE, "
        :as gm
        :channel table/alley
        /scene start title:The alley cast:Sam
        /give-ip Vera as:Sam
        /scene join Vera
        /give-ip Vera as:Sam
        :channel table
        /scene show
        :channel table/alley
        /scene end
        /scene show";

    creation_keeps_to_the_budgets: TABLE, "
        :as ned
        /character create Ned skills:shoot 4
        /character create Ned skills:shoot 3, lie 3, hide 3, drive 3, charm 2
        /character create Ned abilities:nose 5
        /character create Ned car:Cadillac
        /character create SAM
        /character create #1

        /character create Ned, Jr. archetype:Patron abilities:fists 4, heart 2 skills:shoot 3, lie 3, hide 3, drive 3
        /character edit past:Ten years in *Vice* private-investigator:yes portrait:https://example.com/ned.png
        /character edit portrait:javascript:alert(1)
        /character retire
        /character list
        /character switch Sam
        /character switch ned";

    an_npcs_numbers_are_for_the_gm: TABLE, "
        /sheet Thug
        /npc list
        :as gm
        /npc list
        /stress as:Thug points:3
        /roll shoot [5 5] as:Thug
        /adjust Thug what:shoot by:1
        /npc remove Sam
        /npc remove Thug
        /sheet Thug";

    an_open_table_shows_no_secrets_and_gets_a_gm_by_consent: ":as sam\n/character create Sam", "
        /npc create Thug skills:shoot 4
        /npc list
        :as max
        /campaign start
        :press Agree
        :as sam
        :press Agree
        /campaign start
        /campaign gm user:sam
        :as owner admin
        /campaign gm user:max remove:true
        /npc list";

    a_closed_table_gives_outsiders_only_bare_dice: TABLE, "
        :as gm
        /campaign set join value:approval
        /campaign set strict value:on
        :as ned
        /character create Ned
        :dice 4 4 4
        /roll 3d L4
        :as sam
        /roll locate [6 6 6]
        :dice 4 4 4
        /roll locate
        /sleep
        /sleep
        :as gm
        /campaign player user:sam remove:true
        :as sam
        /sheet";

    a_channel_can_have_its_own_campaign: TABLE, "
        :channel docks/pier
        /campaign start here:true
        :as gm
        /campaign start name:The Docks rules:story here:true
        :channel docks
        /campaign show
        /sleep
        /roll locate
        :channel table
        /campaign show";
}
