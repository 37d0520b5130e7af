//! These tests check which step `/undo` takes back, and how the Redo button restores it.

checks! {
    a_step_that_changed_no_record_is_still_the_last: "
        /injure Sam
        /say as:Lefty text:Evening.
        /dispatch Lefty as:Vera
        /undo => Undone: `/dispatch`
        /undo => Undone: `/say`
        /recap since:everything => no Evening
        /sheet Sam => Injuries 1/3";

    a_player_takes_back_a_post_but_not_what_they_learned: "
        /case open The pier
        /case clue ledger
        :as sam
        /say Evening.
        /undo => Undone
        :press Redo => Redone
        /evidence ledger against:Lefty => Total Failure
        /undo => Refused & something revealed
        /dispatch Lefty
        /undo => Refused & something revealed";

    steps_are_put_back_in_order_with_their_dice_and_buttons: "
        /adjust Sam what:detective dice set:1
        /injure Vera
        :as sam
        :dice 1 1 1 4
        /attack Lefty => [Spend
        :as gm
        /undo
        /undo
        :press Redo => Redone: `/injure`
        /undo => Undone: `/injure`
        :press Redo
        /sheet Vera => Injuries 1/3
        /waiting => no Sam";

    a_redo_rolls_nothing_again: "
        /adjust Sam what:detective dice set:1
        :as sam
        :dice 1 1 1 4
        /attack Lefty
        :as gm
        /undo
        :dice 6 6 6 6
        :press Redo => Redone & no Roll #
        :as sam
        :press Spend => 8 vs 4";

    a_redo_lapses_once_play_goes_on: "
        /injure Sam
        /undo
        :as sam
        :press Redo => Refused & That button is for
        :as gm
        /stress as:Vera
        :press Redo => Refused & More has happened
        /sheet Sam => Injuries 0/3";

    what_others_did_in_private_is_left_alone: "
        /injure Sam
        :as vera
        /macro save sweep roll:locate L3
        :as gm
        /undo => Undone: `/injure`
        :as vera
        /macro list => sweep
        /character create name:Ida
        /macro save tail roll:hide L3
        :as gm
        /undo => (only you) & another player did in private & no macro & [Undo it]";

    a_private_step_is_undone_in_private: "
        /npc create name:Mole
        /undo => (only you) & Undone: `/npc create`
        :press Redo => (only you) & Redone";

    undo_asks_before_it_passes_over_what_cannot_be_undone: "
        /injure Sam
        /campaign gm user:ana
        /undo => cannot be undone: `/campaign gm` & The step before it was: `/injure`
        /sheet Sam => Injuries 1/3
        :press Undo it => Undone";
}
