//! These tests cover the safety tools, narration, play by post, and play with no GM.

use std::collections::BTreeSet;

use crate::terminal::Terminal;

checks! {
    a_pause_gives_back_the_time_that_was_left: "
        /campaign set setting:deadline value:24h
        /call check:nose who:Vera
        :wait 20h
        :as sam
        /pause => (only you) Paused & The table is paused & no Sam & no @sam
        /pause => (only you) Paused & no The table is paused
        :wait 100h => no Time is up
        /waiting => The table is paused & no deadline in
        :as vera
        :press Resume => play goes on
        :press Resume => Refused
        :as gm
        /undo => This cannot be undone
        :wait 3h => no Time is up
        :wait 2h => Time is up";
    a_line_refuses_and_a_veil_reminds: "
        :as sam
        /lines line:No torture, please veil:sexual content => Lines and veils & no @sam
        /torture Lefty => Refused & line at torture
        /versus Lefty contest:torture => Refused & line at torture
        /versus Lefty contest:seduction => veils sexual content
        /noir => no [Torture]
        /lines remove:no torture, please => Refused & for a GM
        /lines
        :press Line: drugs
        /use cocaine => Refused & line at drugs
        /use beer
        /character create name:Dot archetype:Kid
        /lines line:kids in danger => covering torture, drugs, sexual content and harm to children
        /attack Dot as:Sam => Refused & line at harm to children
        /lines
        :press Add your own
        :fill veil:spiders => sexual content · spiders
        :as gm
        /undo
        /lines => drugs & spiders
        /lines remove:drugs => no · drugs";
    whoever_is_wronged_by_a_player_is_pinged: "
        /scene start violence:1
        :as sam
        /versus Vera contest:seduction => @vera
        :dice 6 1
        /fight Vera => @vera & Minor Wound
        :dice 6 6 6 1
        /attack Vera => @vera & injury
        :dice 3 3
        /torture Vera => @vera
        :as gm
        /wound Vera severity:minor => no @vera";
    a_betrayal_is_announced_and_pinged: "
        /character edit abilities:heart 5, fists 1 as:Vera
        /give-ip Vera as:Sam
        /scene start
        :as sam
        /give-ip Vera
        /take-ip Vera => another in this scene would be a Betrayal & no Enemy & no @vera
        /noir
        :press Take one back
        :press Vera => Betrayal: Sam turns on Vera & @vera";
    only_the_targets_player_consents: "
        /campaign set setting:consent value:ask
        /scene start violence:1
        :as sam
        /torture Vera words:Talk. => Talk. & @vera & no 🎲
        :press Yield => Refused & for Vera to answer
        /waiting => Vera · an answer
        /versus Vera contest:face vs spine => Refused & is seduction
        :as gm
        :press Resist => Refused
        :as vera
        :press Yield => tells Sam the truth & no Wound
        :press Resist => Refused
        /waiting => Nobody
        :as sam
        /torture Vera
        :as vera
        :dice 6 1
        :press Resist => Minor Wound
        :as gm
        /versus Vera contest:seduction as:Lefty => @vera & no 🎲
        :press Fade to black => Nothing is rolled
        :as sam
        /versus Lefty contest:seduction => 🎲
        /versus Vera contest:seduction
        :as gm
        /scene start
        :as vera
        :press Resist => Refused & over";
    words_go_with_a_move_and_reach_the_recap_from_a_fight: "
        :dice 6 1
        /combat start Sam, Lefty
        :as sam
        /attack Lefty words:This is for *Mae*. => This is for
        :as vera
        /recap since:everything => This is for";
    the_winner_is_offered_the_narration: "
        :as sam
        :dice 1
        /roll nose => [Narrate] & no Complicate
        :press Narrate => Sam says
        :fill text:I smell smoke. => I smell smoke.
        :dice 6
        /roll nose => [Complicate it] [GM: narrate]
        :press Complicate it => Refused
        :press GM: narrate => Refused
        :as gm
        :press Complicate it => (only you) A complication
        :press Tell it
        :fill text:The lights go out. => The lights go out. & Narrator & no only you
        :apps Edit post
        :fill text:The lights flicker. => Narrator: The lights flicker.
        /say Rain. => Narrator";
    the_opponent_changes_the_abilities_once_and_a_gm_after: "
        /character edit abilities:brains 5, feet 1 as:Vera
        :as sam
        :dice 4 3
        /versus Vera contest:lie => 7 vs 6
        :press Change the abilities
        :fill contest:nerves vs feet => Refused
        :as vera
        :press Change the abilities
        :fill contest:nerves vs brains => 7 vs 8
        :press GM: change
        :fill contest:nerves vs brains => Refused
        :as gm
        :press GM: change
        :fill contest:nerves vs feet => 7 vs 4
        :press GM: change
        /roll nose as:Sam
        :fill contest:debate => Refused";
    notes_and_secret_ties_are_their_owners_alone: "
        /relate who:Vera to:Lefty how:is blackmailing secret:true
        /relate who:Lefty to:Vera how:father unaware:true
        :as vera
        /notes The butler limps => (only you) & 1. The butler limps & is blackmailing & no father
        /map secret:true list:true => (only you) & is blackmailing & no father
        /privacy show => 1 private note
        :as sam
        /notes => no butler & no blackmailing
        /map secret:true list:true => no blackmailing
        :as gm
        /recap since:everything => no butler
        :as vera
        /notes remove:2 => Refused
        /notes remove:1 => no butler";
    a_gm_finds_every_post_that_has_had_no_answer: "
        /say Evening.
        :channel table/pier
        :as sam
        /say I knock twice.
        :wait 200h
        :channel table/roof
        :as vera
        /say I wait.
        /waiting => Nobody
        :channel table
        :as gm
        /say Meanwhile.
        /waiting => pier · Sam posted 8 days & roof · Vera posted & no #table ·
        /recap => I knock twice & I wait & no Evening
        /noir => pier · Sam
        :channel table/pier
        /say It opens.
        /waiting => no pier & roof
        :press No answer needed
        /waiting => Nobody
        /recap => missed nothing";
    a_newcomers_recap_has_the_story_and_leaves_out_money: "
        /scene start title:The docks
        /say The fog comes in.
        /time advance 31 days
        /money earn 50 as:Sam
        /injure Lefty points:30
        :as ned
        /recap => the story so far & The docks & The fog comes in & Lefty dies & no $
        /character create name:Ned
        :as sam
        /roll charm
        :as ned
        /recap => Charm & no The docks & no $";
    a_run_of_npcs_shares_one_deadline: "
        /npc generate count:2 name:Thug threat:bystander
        /campaign set setting:deadline value:24h
        :dice 6 5 4 1
        /combat start Lefty, Thug 1, Thug 2, Vera => Lefty's turn
        :wait 20h
        /combat next => Thug 1's turn & Deadline in 4 hours
        :wait 5h => Vera's turn & no Thug 2's turn";
    the_oracle_answers_by_its_two_dice: "
        :dice 3 6 3 1 2 3
        /oracle Is it locked? odds:likely => Is it locked? & Yes, and & Rolls #
        /oracle => No, but
        /oracle odds:very likely => Yes & no and… & no but…";
    players_share_the_setup_until_the_story_begins: "
        :as sam
        /story setup where:Our town => Ask first
        :press Ask first => wait for the other player's answer
        :press Suggest a plot => Our town & MacGuffin
        :press Suggest a cast
        :press Suggest ties
        :press Begin the story => Refused
        /story new => Refused
        :as gm
        /story new => Refused & not begun
        /story act
        :as sam
        /story setup where:Elsewhere => Refused & Once the story has begun";
}

const ALONE: &str = "
    :as sam
    /campaign set setting:rules value:story
    /character create name:Sam
    /character edit needs:a way out wants:the club fears:deep water weakness:pride
    /npc create name:Rita
    /relate who:Sam to:Rita how:owes money to
    /story setup macguffin:a jade cat
    /story act";

#[test]
fn one_player_alone_reaches_a_betrayal_and_an_ending() {
    Terminal::after(ALONE).check(
        "/give-ip Rita => Rita gives Sam an Intimacy Point
        /story act
        /scene start => Rita gives Sam
        /scene start => no Rita gives
        /story act => no takes
        :dice 6
        /roll nose => Failure & no GM & [Complicate it]
        :dice 4 4
        /story act => Act III & no Betrayal
        /scene end => [Frame a scene] & no Betrayal
        /story act => Conclusion & Betrayal: Rita turns on Sam
        /story epilogue I took the night train. => The End",
    );
}

#[test]
fn prompts_use_the_campaigns_details_and_do_not_repeat_soon() {
    let mut game = Terminal::after(ALONE);
    game.run("/relate who:Sam to:Rita how:MARKER secret:true");
    let prompts = BTreeSet::from_iter((0..28).map(|_| game.run("/scene complicate")));
    let all = String::from_iter(prompts.iter().cloned());
    assert_eq!(prompts.len(), 28);
    for part in [
        "Sam owes money to Rita",
        "a way out",
        "the club",
        "deep water",
        "pride",
        "a jade cat",
    ] {
        assert!(all.contains(part), "{part}");
    }
    assert!(
        !all.contains(['{', '}']) && !all.contains("MARKER") && !all.contains("only you"),
        "{all}"
    );
    game.check("/scene frame\n:press Play it => Scene 1: ");
}

#[test]
fn each_suggestion_is_a_new_one() {
    let mut game = Terminal::after("");
    let mut suggested = || {
        let card = game.run("/story setup suggest:true");
        ["Setting: ", "MacGuffin: "].map(|start| {
            card.lines()
                .find(|it| it.starts_with(start))
                .unwrap()
                .to_owned()
        })
    };
    let forty = Vec::from_iter((0..40).map(|_| suggested()));
    assert!(
        forty
            .windows(2)
            .all(|pair| pair[0][0] != pair[1][0] && pair[0][1] != pair[1][1])
    );
    assert!(BTreeSet::from_iter(forty.concat()).len() >= 72);
}

#[test]
fn with_no_gm_one_player_cannot_lift_anothers_protection() {
    Terminal::after(ALONE).check(
        "/lines line:torture
        /campaign set setting:consent value:ask
        /pause
        :as vera
        /roll d6 => The table is paused
        /lines remove:torture => Refused & Manage Server
        /campaign set setting:consent value:off => Refused & Manage Server
        :as vera admin
        /lines remove:torture => Taken off: torture",
    );
}
