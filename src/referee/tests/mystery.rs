//! Legwork, and the arrest.

use super::{Game, HERE, PLAIN, SAM, has};
use crate::{
    ids::CharacterId,
    referee::{
        detective::{
            attack::Attempt,
            chase::{ChaseEvent, Leg},
        },
        mystery::{
            MysteryEvent,
            arrest::{ArrestEnd, ArrestEvent},
            closing::Upshot,
        },
    },
    rules::{
        detective::{
            case::Crime,
            chase::{Role, Runner},
            clock::Shift,
            skill::Skill,
        },
        mystery::{Lead, PersonId, Reaction, Size},
    },
};

fn with_case(seed: u32) -> Game {
    let mut game = Game::new();
    game.campaign.clock = Shift::Day.next_start(game.campaign.clock).unwrap();
    game.play(&[], |referee| referee.open_mystery(Crime::Robbery, Size::Short, false, seed));
    game
}

/// A case in which Sam has named a culprit who does this.
fn arrest(doing: Reaction) -> (Game, CharacterId) {
    let accused = |seed| {
        let game = with_case(seed);
        let suspects: Vec<PersonId> = game.campaign.mystery()?.mystery.suspects().map(|it| it.0).collect();
        suspects.into_iter().find_map(|person| {
            let mut game = Game { campaign: game.campaign.clone(), ..game };
            game.play(&[], |referee| referee.accuse(SAM, person, None));
            let arrest = game.campaign.mystery()?.investigation.arrest.clone()?;
            (arrest.doing == doing).then_some((game, arrest.culprit))
        })
    };
    (0..100).find_map(accused).unwrap()
}

#[test]
fn a_missed_search_still_finds_a_clue_and_takes_longer() {
    let spent = [1, 6].map(|face| {
        let mut game = with_case(1);
        let (began, leads) = (game.campaign.clock, game.campaign.mystery().unwrap().board().leads);
        let Lead::Search(place) = leads[0] else { panic!("{leads:?}") };
        game.play(&[face], |referee| referee.search(SAM, place, PLAIN));
        assert!(!game.campaign.mystery().unwrap().board().clues.is_empty());
        game.campaign.clock.since(began).unwrap().in_minutes()
    });
    assert_eq!(spent, [135, 75]);
}

#[test]
fn the_deadline_fails_the_case() {
    let mut game = with_case(1);
    game.campaign.clock = game.campaign.mystery().unwrap().investigation.deadline;
    has(&game.play(&[], |referee| referee.follow_up()), MysteryEvent::Reckoned(Upshot::Unsolved));
    assert_eq!(game.sheet(SAM).detective.career.failed, 1);
}

#[test]
fn a_culprit_who_fights_answers_each_attack_and_gives_up_when_beaten() {
    let (mut game, culprit) = arrest(Reaction::Fights);
    game.sheet(culprit).detective.skills = Default::default();
    let strike = Attempt { by: SAM, target: culprit, ..Attempt::default() };
    game.play(&[6, 1], |referee| referee.attack(&strike));
    has(&game.play(&[6, 1], |referee| referee.follow_up()), ArrestEvent::FightsOn(culprit));
    assert_eq!(game.sheet(SAM).detective.injuries.count, 1);
    game.play(&[6, 1], |referee| referee.attack(&strike));
    let events = game.play(&[], |referee| referee.follow_up());
    has(&events, ArrestEvent::Ended { culprit, how: ArrestEnd::Beaten });
    has(&events, MysteryEvent::Reckoned(Upshot::Taken { proved: false }));
}

#[test]
fn a_hostage_taker_runs_after_three_failed_pleas() {
    let (mut game, culprit) = arrest(Reaction::TakesHostage);
    let mut events = Vec::new();
    for _ in 0..3 {
        assert!(game.campaign.place(HERE).standoff.is_some());
        game.play(&[1, 1], |referee| referee.plead(SAM, Skill::Charm, None, PLAIN));
        events = game.play(&[], |referee| referee.follow_up());
    }
    has(&events, ArrestEvent::Bolts(culprit));
    has(&events, ChaseEvent::Begun { pursuer: Runner::Character(SAM), quarry: Runner::Character(culprit) });
}

#[test]
fn an_unproved_case_is_lost_with_a_culprit_who_gets_away() {
    let (mut game, _) = arrest(Reaction::Runs);
    let leg = Leg::next(game.campaign.place(HERE), SAM, Role::Pursuer).unwrap();
    game.play(&[], |referee| referee.give_up(&leg));
    has(
        &game.play(&[], |referee| referee.follow_up()),
        MysteryEvent::Reckoned(Upshot::Gone { proved: false }),
    );
}
