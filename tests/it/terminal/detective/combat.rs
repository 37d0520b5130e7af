//! These tests cover the detective game's fights, gunfights, hostages and bets.

use crate::terminal::Terminal;

const STREET: &str = "
    :as gm
    /campaign start
    /npc create name:Thug skills:block 2, shoot 5, cover & shoot 2
    /npc create name:Marlo boss:true skills:health 6, gamble 2, flee 2
    :as vera
    /character create name:Vera skills:shoot 2, charm 3, chase 2
    :as sam
    /character create name:Sam skills:strike 3, shoot 3, cover & shoot 2, wrestle 2, health 2, drive 2";

transcripts! {
    a_strike_is_rolled_against_block: STREET, "
        :dice 3 3 2 4 4
        /attack Thug
        :dice 6 2 1 4 4
        :press Attack again
        :dice 4 5 6
        /attack Thug difficulty:L4 N2
        :dice 1 1 1
        /attack Thug
        /attack Sam";

    a_shot_and_a_car_are_checks: STREET, "
        :dice 1 2 3
        /attack Thug with:shoot
        :dice 4 5 1
        /attack Thug with:shoot
        :dice 4 5
        /attack Marlo with:car
        :as gm
        /adjust Thug what:injuries set:8
        :as sam
        :dice 4 1 1
        /attack Thug with:shoot
        /attack Thug";

    in_a_gunfight_the_loser_is_hit: STREET, "
        /cover
        :dice 4 4 6 2 1
        /attack Thug with:shoot
        :as gm
        /cover as:Thug
        :as sam
        :dice 3 3 2 4
        /attack Thug with:shoot
        /cover taken:false
        :dice 6 6 1 1
        /attack Thug with:shoot";

    two_wins_in_a_row_subdue_and_the_holder_leads_the_rematch: STREET, "
        :dice 5 4 3
        /attack Vera with:wrestle
        :dice 1 1 2
        /attack Vera with:wrestle
        :dice 5 4 3
        /attack Vera with:wrestle
        :as vera
        /attack Sam
        /flee Sam
        /release
        :as sam
        /release
        :as vera
        :dice 1 3 3
        /attack Sam with:wrestle";

    a_blow_waits_and_stands_when_its_decider_moves_on: STREET, "
        :as gm
        /adjust Vera what:detective dice set:1
        :as sam
        :dice 1 1 2 1
        /attack Vera
        /attack Vera
        :as vera
        /sleep hours:2
        :press Spend";

    a_turn_is_one_skill_and_one_task: STREET, "
        /combat start who:Sam, Thug
        :as gm
        /adjust Sam what:detective dice set:1
        :dice 2 5 5 1 4
        /combat start who:Sam, Thug, Marlo
        :as sam
        :press Spend
        :as vera
        /attack Thug
        /combat next
        :dice 3
        :press Join
        /attack Thug
        :as sam
        /combat task open the door
        /combat task reload
        :dice 4
        /combat move away
        /attack Thug
        :as gm
        :dice 1 6
        /attack Sam as:Thug
        /injure Thug points:3
        :as sam
        :press End turn
        :press Take cover
        /combat leave
        /combat end
        :as gm
        /combat end";

    a_chase_takes_over_from_a_fight_and_others_join_it: STREET, "
        :as gm
        :dice 6 4 2 1
        /combat start who:Marlo, Sam, Vera, Thug
        :dice 3 3
        :press Move away
        /combat next
        :as sam
        :dice 1 4 4
        :press Give chase
        :as vera
        :dice 6 6 1 1
        :press Join the chase
        :as gm
        :dice 3 3 1 6 6
        /flee as:Marlo
        :dice 3 3 1 1 1
        /flee as:Marlo
        :as vera
        :dice 6 6 1 1
        /chase";

    a_bystander_is_a_shield: STREET, "
        :as gm
        /hostage bystander taker:Thug hostage:the teller
        :as sam
        /attack Thug with:wrestle
        :dice 1 1 3 3 3
        /attack Thug with:shoot
        :dice 3 3 3 3 2
        /attack Thug with:strike
        :dice 1 5
        /hostage plead with:intimidate
        :as vera
        :dice 4 4 1
        :press Plead
        /hostage plead";

    a_group_takes_two_successes_for_each_taker: STREET, "
        :as gm
        /hostage group takers:2 level:5
        :as vera
        /hostage plead with:intimidate
        :dice 5 6 5
        /hostage plead
        :dice 4 4 4
        /hostage plead
        :press Let it stand
        :dice 1 1 1
        /hostage plead
        :press Spend
        :as gm
        /hostage end";

    a_bet_moves_money_and_needs_consent: STREET, "
        :dice 4
        /gamble 10
        :dice 3
        /gamble $2.50 against:Thug
        /gamble 500
        /gamble 5 against:Sam
        /gamble 5 against:Vera, Marlo
        :press Accept
        :as vera
        :dice 6 6 1 1
        :press Accept
        :press Decline
        /gamble 1 against:Sam
        :as sam
        :press Decline";

    the_doctor_charges_for_each_visit: STREET, "
        /doctor
        /injure Sam
        /doctor
        /doctor
        :as vera
        /doctor Sam
        :as gm
        /injure Sam cause:gun total-success:3
        /injure Sam cause:car total-success:1
        :as vera
        /doctor Sam
        :as sam
        :press Sleep
        /lift pounds:121";

    a_gm_who_names_a_stranger_is_offered_an_extra: STREET, "
        /attack Bouncer
        :as gm
        /combat start who:Sam, Bouncer, Barman
        :press Add extra
        :dice 6 1 1 2 2
        :press Add extra";
}

#[test]
fn generated_npcs_have_a_tell_and_skills_by_threat() {
    let mut game = Terminal::after(STREET);
    game.run(":as gm");
    game.expect(
        "/npc generate threat:soldier",
        &["Tell: ", "Boss", "Cover & Shoot 6", "Drive 6", "Strike 6"],
    );
    game.expect(
        "/npc generate threat:manipulator",
        &["Charm 6", "Intimidate 6", "Intuition 6", "Lie 6"],
    );
    game.expect(
        "/npc generate name:Goon count:2",
        &["Goon 1", "Goon 2", "Shoot 2"],
    );
}

#[test]
fn thirty_combatants_fit_a_phone() {
    let mut game = Terminal::after(STREET);
    let goons: Vec<String> = (1..=29).map(|number| format!("Goon {number}")).collect();
    game.run(&format!(
        ":as gm\n/npc generate name:Goon count:29\n/combat start who:Sam, {}",
        goons.join(", ")
    ));
    assert!(game.send("/combat next").lines().count() <= 14);
    assert_eq!(
        game.send("/combat show")
            .lines()
            .filter(|it| it.trim_start_matches("▸ ").starts_with("Goon"))
            .count(),
        29
    );
    let targets = game.send(":press Attack anyone") + &game.send(":press More targets");
    assert_eq!(targets.matches("[Shoot ").count(), 29);
}

#[test]
fn a_fight_with_a_boss_is_played_to_its_end_by_buttons_alone() {
    let mut game = Terminal::after(STREET);
    let mut tracker = game.run(
        ":as ned
         /character create Ned skills:shoot 3
         :as gm
         /npc generate name:Goon threat:tough
         /combat start who:Sam, Vera, Ned, Marlo, Thug, Goon",
    );
    for turn in 0.. {
        assert!(turn < 200, "the fight never ended");
        let up = tracker
            .split("'s turn")
            .next()
            .unwrap()
            .rsplit(' ')
            .next()
            .unwrap()
            .to_lowercase();
        let is_detective = ["sam", "vera", "ned"].contains(&up.as_str());
        game.run(&format!(":as {}", if is_detective { &up } else { "gm" }));
        let menus = game.run(":press Attack");
        let first_target = menus
            .split("[Shoot ")
            .nth(1)
            .unwrap()
            .split(']')
            .next()
            .unwrap();
        game.run(if is_detective {
            ":dice 6 6 1"
        } else {
            ":dice 1 1 1 1 1"
        });
        let mut result = game.run(&format!(":press Shoot {first_target}"));
        if result.contains("[Let it stand]") {
            result = game.run(":press Let it stand");
        }
        if result.contains("[End the fight]") {
            break;
        }
        tracker = game.run(":press End turn");
    }
    let end = game.run(":as gm\n:press End the fight");
    assert!(
        end.contains("The fight is over") && end.matches("Unconscious").count() == 3,
        "{end}"
    );
}

#[test]
fn nobody_rests_or_shoots_out_of_turn_and_cover_ends_with_leaving() {
    let mut game = Terminal::after(&format!(
        "{STREET}\n/cover\n:as gm\n:dice 6 1\n/combat start Thug, Sam\n:as sam"
    ));
    for line in ["/sleep", "/nap", "/relax", "/fire Thug"] {
        game.expect(line, &["Refused:"]);
    }
    assert!(!game.run("/combat leave\n/sheet").contains("In cover"));
    game.expect("/chase Mr. Marlo", &["Refused: Did you mean Marlo?"]);
}
