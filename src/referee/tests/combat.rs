//! These tests cover attacks, turns, chases, pleas and Detective Dice.

use super::{Fixture, HERE, PLAIN, SAM, THUG, VERA, assert_has};
use crate::{
    campaign::player_prefs::StandingOrder,
    ids::{CharacterId, UserId},
    referee::{
        Event, Referee, RuleResult,
        choice::Pick,
        counters::{InjuryCount, Penalty, StressCount},
        detective::{
            attack::{AttackError, AttackEvent, AttackRequest},
            chase::{ChaseEvent, Leg},
            combat::{FightError, FightEvent},
            harm::{HarmEvent, StressCause},
            hostage::HostageEvent,
            turn::OutOfTurn,
        },
        pending_roll::{RollError, RollEvent},
    },
    rules::detective::{
        attack::AttackMeans,
        chase::{Role, Runner},
        hostage::Standoff,
        injury::{Damage, InjuryResult, LastingWound},
        skill::Skill::*,
    },
    text::Name,
};

fn attack(
    by: CharacterId,
    means: AttackMeans,
    target: CharacterId,
) -> impl FnOnce(&mut Referee) -> RuleResult {
    move |referee| {
        referee.attack(&AttackRequest {
            by,
            target,
            means,
            ..AttackRequest::default()
        })
    }
}

fn hurt(who: CharacterId, count: u32, fate: InjuryResult) -> HarmEvent {
    HarmEvent::Hurt {
        who,
        damage: Damage::HIT,
        fate,
        injuries: InjuryCount { count, capacity: 3 },
    }
}

fn stressed(who: CharacterId, by: StressCause) -> HarmEvent {
    HarmEvent::Stressed {
        who,
        by,
        stress: StressCount {
            count: 1,
            penalty: Penalty(0),
        },
    }
}

#[test]
fn a_strike_lands_only_if_it_beats_the_block() {
    let mut game = Fixture::new();
    assert_has(
        &game.play(&[4, 4], attack(SAM, AttackMeans::Strike, THUG)),
        AttackEvent::Blocked(THUG),
    );
    assert_has(
        &game.play(&[5, 4], attack(SAM, AttackMeans::Strike, THUG)),
        hurt(THUG, 1, InjuryResult::Hurt),
    );
}

#[test]
fn a_total_success_with_a_gun_leaves_a_wound_and_stresses_the_shooter() {
    let mut game = Fixture::new().with(SAM, Shoot, 3);
    let events = game.play(&[4, 5, 6], attack(SAM, AttackMeans::Shoot, THUG));
    let damage = Damage {
        points: 3,
        lasting: Some(LastingWound::Gunshot),
    };
    let injuries = InjuryCount {
        count: 3,
        capacity: 3,
    };
    assert_has(
        &events,
        HarmEvent::Hurt {
            who: THUG,
            damage,
            fate: InjuryResult::KnockedOut,
            injuries,
        },
    );
    assert_has(&events, stressed(SAM, StressCause::Shooting));
    assert_has(&events, RollEvent::EarnedDie { who: SAM, now: 1 });
    assert_eq!(game.sheet(THUG).detective.stress.0, 0);
}

#[test]
fn killing_takes_the_place_of_the_stress_of_shooting() {
    let mut game = Fixture::new();
    game.sheet(THUG).detective.injuries.count = 8;
    assert_has(
        &game.play(&[6], attack(SAM, AttackMeans::Shoot, THUG)),
        stressed(SAM, StressCause::Killing),
    );
    assert_eq!(game.sheet(SAM).detective.stress.0, 1);
    assert_eq!(
        game.error(attack(SAM, AttackMeans::Shoot, THUG)),
        AttackError::DeadAlready(THUG).into()
    );
}

#[test]
fn whoever_loses_a_gunfight_is_hit() {
    let mut game = Fixture::new();
    game.sheet(SAM).detective.injuries.count = 2;
    game.play(&[], |referee| referee.take_cover(THUG, true));
    let events = game.play(&[2, 5], attack(SAM, AttackMeans::Shoot, THUG));
    assert_has(&events, hurt(SAM, 3, InjuryResult::KnockedOut));
    assert_has(&events, stressed(SAM, StressCause::KnockedOut));
}

#[test]
fn two_bouts_in_a_row_subdue_until_the_holder_lets_go() {
    let mut game = Fixture::new();
    for subdued in [false, true] {
        let events = game.play(&[1, 6], attack(SAM, AttackMeans::Wrestle, THUG));
        assert_has(
            &events,
            AttackEvent::Bout {
                winner: THUG,
                loser: SAM,
                subdued,
            },
        );
    }
    assert_has(
        &game.play(&[], |referee| referee.release(THUG)),
        FightEvent::LetGo {
            holder: THUG,
            who: SAM,
        },
    );
}

#[test]
fn a_hit_waits_for_the_detective_die_that_could_stop_it() {
    let mut game = Fixture::new();
    game.sheet(VERA).detective.detective_dice = 1;
    game.play(&[5, 1], attack(SAM, AttackMeans::Strike, VERA));
    assert_eq!(game.sheet(VERA).detective.injuries.count, 0);
    game.played_by(SAM);
    assert_eq!(
        game.error(|referee| referee.settle_for(SAM)),
        RollError::Waiting {
            who: SAM,
            decider: VERA
        }
        .into()
    );
    let events = game.decide(&[], VERA, Pick::DetectiveDie);
    assert_has(&events, RollEvent::SpentDie { who: VERA, left: 0 });
    assert_has(&events, AttackEvent::Blocked(VERA));
}

#[test]
fn each_of_two_hits_in_one_move_has_its_own_count() {
    let mut game = Fixture::new();
    game.sheet(VERA).detective.detective_dice = 1;
    game.play(&[5, 1], attack(SAM, AttackMeans::Strike, VERA));
    let events = game.play(&[], |referee| {
        referee.settle_for(VERA)?;
        referee.injure(VERA, Damage::HIT, None)
    });
    assert!(matches!(events[0], Event::Settled(_)));
    assert_has(&events[..1], hurt(VERA, 1, InjuryResult::Hurt));
    assert_has(&events[1..], hurt(VERA, 2, InjuryResult::Hurt));
}

#[test]
fn a_standing_order_spends_a_die_only_where_it_turns_the_result() {
    let mut game = Fixture::new().with(SAM, Shoot, 2);
    game.sheet(SAM).detective.detective_dice = 1;
    game.campaign
        .prefs
        .entry(UserId(1))
        .or_default()
        .detective_dice = StandingOrder::Always;
    game.play(&[6, 1], attack(SAM, AttackMeans::Shoot, THUG));
    assert_eq!(game.sheet(SAM).detective.detective_dice, 1);
    assert_has(
        &game.play(&[1, 1], attack(SAM, AttackMeans::Shoot, THUG)),
        RollEvent::SpentDie { who: SAM, left: 0 },
    );
}

#[test]
fn a_detective_die_on_initiative_takes_the_first_turn() {
    let mut game = Fixture::new();
    game.sheet(SAM).detective.detective_dice = 1;
    game.play(&[2, 5], |referee| referee.start_fight(&[SAM, THUG], PLAIN));
    assert_eq!(game.campaign.channel_state(HERE).whose_turn(), Some(THUG));
    game.decide(&[], SAM, Pick::DetectiveDie);
    assert_eq!(game.campaign.channel_state(HERE).whose_turn(), Some(SAM));
}

#[test]
fn a_player_is_held_to_their_turn_and_a_gm_is_warned() {
    let mut game = Fixture::new();
    game.play(&[2, 5], |referee| referee.start_fight(&[SAM, THUG], PLAIN));
    let early = OutOfTurn::NotUp {
        who: SAM,
        up: Some(THUG),
    };
    assert_has(
        &game.play(&[1, 6], attack(SAM, AttackMeans::Strike, THUG)),
        FightEvent::OutOfTurn(early),
    );
    game.played_by(SAM);
    assert_eq!(
        game.error(attack(SAM, AttackMeans::Strike, THUG)),
        FightError::OutOfTurn(early).into()
    );
    game.play(&[], |referee| referee.pass_turn());
    game.play(&[1, 6], attack(SAM, AttackMeans::Strike, THUG));
    assert_eq!(
        game.error(attack(SAM, AttackMeans::Strike, THUG)),
        FightError::OutOfTurn(OutOfTurn::SkillUsed(SAM)).into()
    );
}

fn run_after(quarry: Runner) -> impl FnOnce(&mut Referee) -> RuleResult {
    move |referee| {
        let rounds = vec![referee.begin_chase(SAM, Role::Pursuer, quarry)?];
        referee.run_leg(
            &Leg {
                who: SAM,
                role: Role::Pursuer,
                rounds,
            },
            PLAIN,
        )
    }
}

#[test]
fn three_rounds_of_ratings_catch_a_quarry_and_a_tie_scores_for_nobody() {
    let mut game = Fixture::new();
    let vera = Runner::Character(VERA);
    assert_has(
        &game.play(&[3, 3], run_after(vera.clone())),
        ChaseEvent::Tie,
    );
    for faces in [[6, 1], [1, 6], [6, 1]] {
        game.play(&faces, run_after(vera.clone()));
    }
    let events = game.play(&[6, 1], run_after(vera.clone()));
    assert_has(
        &events,
        ChaseEvent::Caught {
            quarry: vera,
            by: vec![Runner::Character(SAM)],
        },
    );
    assert_eq!(*game.campaign.channel_state(HERE).pursuits, []);
}

#[test]
fn a_total_failure_loses_an_ordinary_quarry_at_the_cost_of_stress() {
    let kid = Runner::Ordinary(Name::clipped("the kid"));
    let events = Fixture::new()
        .with(SAM, Chase, 3)
        .play(&[1, 2, 3], run_after(kid.clone()));
    assert_has(&events, ChaseEvent::Escaped(kid));
    assert_has(&events, stressed(SAM, StressCause::QuarryLost));
}

fn plead(referee: &mut Referee) -> RuleResult {
    referee.plead(SAM, Charm, None, PLAIN)
}

#[test]
fn a_failed_plea_harms_the_hostage_on_a_five_and_a_good_one_frees_them() {
    let mut game = Fixture::new();
    let hostage = Runner::Character(VERA);
    game.play(&[], |referee| {
        referee.take_hostages(Standoff::Shield {
            taker: THUG,
            hostage: hostage.clone(),
            difficulty: None,
        })
    });
    game.play(&[1, 4], plead);
    assert_eq!(game.sheet(VERA).detective.injuries.count, 0);
    let events = game.play(&[1, 5], plead);
    assert_has(&events, hurt(VERA, 1, InjuryResult::Hurt));
    assert_has(&events, stressed(SAM, StressCause::HostageHurt));
    assert_has(
        &game.play(&[4], plead),
        HostageEvent::TalkedDown {
            taker: THUG,
            hostage,
        },
    );
}

#[test]
fn a_groups_successes_add_up_over_pleas() {
    let mut game = Fixture::new();
    game.play(&[], |referee| {
        referee.take_hostages(Standoff::Group {
            takers: 1,
            level: 4,
            successes: 0,
        })
    });
    for (face, gained, successes) in [(4, 1, 1), (3, 0, 1), (6, 1, 2)] {
        assert_has(
            &game.play(&[face], plead),
            HostageEvent::GroupProgress {
                gained,
                successes,
                needed: 2,
            },
        );
    }
    assert_eq!(game.campaign.channel_state(HERE).standoff, None);
}
