//! These tests cover gambling, addiction, careers and the doctor.

use super::{Fixture, PLAIN, SAM, THUG, VERA, assert_has};
use crate::{
    referee::{
        Event, Referee,
        counters::{Penalty, StressCount},
        detective::{
            career::{CareerError, CareerEvent},
            gamble::GambleEvent,
            habit::{HabitError, HabitEvent},
            life::LifeError,
        },
    },
    rules::{
        case::{Ending, Script},
        detective::{
            career::{CannotPromote, Rank},
            clock::Span,
            money::Money,
            skill::Skill,
            substance::Substance,
        },
    },
};

#[test]
fn a_check_wins_or_loses_the_stake() {
    let mut game = Fixture::new();
    let stake = Money::dollars(5);
    for (face, gain, balance) in [(4, stake, 405), (3, -stake, 400)] {
        let events = game.play(&[face], |referee| referee.gamble(SAM, stake, None, PLAIN));
        assert_has(
            &events,
            GambleEvent::Settled {
                who: SAM,
                gain,
                balance: Money::dollars(balance),
            },
        );
    }
}

#[test]
fn a_tie_splits_the_pot() {
    let mut game = Fixture::new();
    let events = game.play(&[5, 5, 2], |referee| {
        referee.play_for_pot(&[SAM, VERA, THUG], Money::dollars(10), PLAIN.clone())
    });
    assert_has(&events, GambleEvent::Split);
    assert_eq!(
        [SAM, VERA, THUG].map(|who| game.sheet(who).detective.wallet.balance),
        [405, 405, 390].map(Money::dollars)
    );
}

#[test]
fn each_use_of_cocaine_brings_a_check_until_one_is_missed() {
    let mut game = Fixture::new().with(SAM, Skill::Health, 2);
    let substance = Substance::Cocaine;
    let events = game.play(&[6, 6, 6, 5], |referee| {
        referee.use_substance(SAM, substance, 3)
    });
    assert_has(&events, HabitEvent::Resisted(SAM));
    assert_has(
        &events,
        HabitEvent::Addicted {
            who: SAM,
            substance,
            stress: StressCount {
                count: 1,
                penalty: Penalty(-6),
            },
        },
    );
    game.play(&[], |referee| referee.start_quitting(SAM, substance));
    assert_eq!(
        game.error(|referee| referee.start_quitting(SAM, substance)),
        HabitError::QuittingAlready(SAM, substance).into()
    );
}

fn close_a_case(game: &mut Fixture, ending: Ending) -> Vec<Event> {
    game.play(&[], |referee| {
        referee.open_case(Script::default(), Some(vec![SAM]))
    });
    let case = game.campaign.open_cases().next().unwrap().id;
    game.play(&[], |referee| {
        referee.close_case(case, ending, Money::default())
    })
}

#[test]
fn promotion_takes_two_cases_and_a_check_and_each_further_case_brings_another_try() {
    let mut game = Fixture::new().with(SAM, Skill::Drive, 2);
    let promote = |referee: &mut Referee| referee.try_for_promotion(SAM, false, PLAIN);
    let one_short = CareerError::CannotRise(SAM, CannotPromote::CasesShort(1)).into();
    close_a_case(&mut game, Ending::Solved);
    assert_eq!(game.error(promote), one_short);
    close_a_case(&mut game, Ending::Solved);
    assert_has(&game.play(&[4, 3], promote), CareerEvent::TurnedDown);
    assert_eq!(game.error(promote), one_short);
    close_a_case(&mut game, Ending::Solved);
    assert_has(
        &game.play(&[4, 4], promote),
        CareerEvent::Promoted {
            who: SAM,
            rank: Rank::Traffic,
        },
    );
}

#[test]
fn a_failed_case_counts_only_against_its_crew() {
    let mut game = Fixture::new();
    close_a_case(&mut game, Ending::Failed);
    let toll = |who| {
        game.campaign
            .get(who)
            .map(|it| (it.detective.stress.0, it.detective.career.failed))
            .unwrap()
    };
    assert_eq!([SAM, VERA].map(toll), [(1, 1), (0, 0)]);
}

#[test]
fn someone_else_pays_the_doctor_only_for_the_unconscious() {
    let mut game = Fixture::new();
    game.sheet(SAM).detective.injuries.count = 2;
    assert_eq!(
        game.error(|referee| referee.see_doctor(SAM, VERA)),
        LifeError::Awake(SAM).into()
    );
    game.sheet(SAM).detective.injuries.count = 3;
    game.play(&[], |referee| referee.see_doctor(SAM, VERA));
    assert_eq!(
        game.sheet(VERA).detective.wallet.balance,
        Money::dollars(397)
    );
    game.play(&[], |referee| referee.sleep(SAM, Span::hours(6)));
    assert_eq!(game.sheet(SAM).detective.injuries.count, 0);
}
