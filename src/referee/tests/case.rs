//! These tests cover a case's legwork, deadline and arrest.

use super::{Fixture, HERE, PLAIN, SAM, VERA, assert_has};
use crate::{
    campaign::ruling::{Legwork, Request},
    ids::{CaseId, CharacterId, PersonId, PlaceId},
    referee::{
        case::{
            CaseEvent,
            arrest::{ArrestEnd, ArrestEvent},
            closing::CaseOutcome,
        },
        detective::{
            attack::AttackRequest,
            chase::{ChaseEvent, Leg},
        },
    },
    rules::{
        case::{Lead, Person, Place, Proof, Reaction, Script},
        detective::{
            chase::{Role, Runner},
            clock::Span,
            skill::Skill,
        },
    },
    text::Name,
};

/// Opens a case at a table with no GM. It has one place, and a culprit who reacts to an accusation
/// as `doing` says.
fn opened(doing: Reaction) -> (Fixture, CaseId) {
    let mut game = Fixture::new();
    let mut script = Script {
        title: Name::clipped("The Hen"),
        days: Some(Span::DAY),
        ..Script::default()
    };
    game.campaign.rights.gms.clear();
    script.places.add(Place {
        name: Name::clipped("the coop"),
        known: true,
        ..Place::default()
    });
    script.culprit = Some(script.people.add(Person {
        name: Name::clipped("Fox"),
        known: true,
        when_accused: Some(doing),
        ..Person::default()
    }));
    script.proved_by = vec![crate::rules::case::ProofStep {
        name: None,
        clues: vec![script.clues.add(Default::default())],
    }];
    game.play(&[], |referee| {
        referee
            .draft_case(script)
            .and_then(|id| referee.start_case(id, None))
    });
    let id = game.campaign.open_cases().next().unwrap().id;
    (game, id)
}

fn accused(doing: Reaction) -> (Fixture, CharacterId) {
    let (mut game, case) = opened(doing);
    game.play(&[], |referee| referee.accuse(SAM, case, PersonId(0), &[]));
    let culprit = game
        .campaign
        .cases
        .get(&case)
        .unwrap()
        .arrest
        .as_ref()
        .unwrap()
        .culprit;
    (game, culprit)
}

#[test]
fn a_missed_search_takes_longer_and_detectives_work_side_by_side() {
    let (mut game, case) = opened(Reaction::GivesUp);
    let began = game.campaign.clock;
    game.play(&[1], |referee| {
        referee.attempt(SAM, case, legwork(Lead::Search(PlaceId(0))), None)
    });
    game.play(&[6], |referee| {
        referee.attempt(VERA, case, legwork(Lead::Question(PersonId(0))), None)
    });
    assert_eq!(game.campaign.clock.since(began), Some(Span::minutes(105)));
    assert_eq!(
        game.campaign.cases.get(&case).unwrap().progress.spent,
        Span::minutes(105 + 90)
    );
}

#[test]
fn the_deadline_fails_the_case() {
    let (mut game, _) = opened(Reaction::GivesUp);
    game.campaign.clock = game.campaign.clock + Span::DAY;
    assert_has(
        &game.play(&[], |referee| referee.follow_up()),
        CaseEvent::Concluded(CaseOutcome::Unsolved),
    );
    assert_eq!(game.sheet(SAM).detective.career.failed, 1);
}

#[test]
fn a_culprit_who_fights_answers_each_attack_and_gives_up_when_beaten() {
    let (mut game, culprit) = accused(Reaction::Fights);
    game.sheet(culprit).detective.skills = Default::default();
    let strike = AttackRequest {
        by: SAM,
        target: culprit,
        ..AttackRequest::default()
    };
    game.play(&[6, 1], |referee| referee.attack(&strike));
    assert_has(
        &game.play(&[6, 1], |referee| referee.follow_up()),
        ArrestEvent::FightsOn(culprit),
    );
    assert_eq!(game.sheet(SAM).detective.injuries.count, 1);
    game.play(&[6, 1], |referee| referee.attack(&strike));
    let events = game.play(&[], |referee| referee.follow_up());
    assert_has(
        &events,
        ArrestEvent::Ended {
            culprit,
            how: ArrestEnd::Beaten,
        },
    );
    assert_has(
        &events,
        CaseEvent::Concluded(CaseOutcome::Arrested(Proof::Lacking)),
    );
}

#[test]
fn a_hostage_taker_runs_after_three_failed_pleas() {
    let (mut game, culprit) = accused(Reaction::TakesHostage);
    let mut events = Vec::new();
    for _ in 0..3 {
        assert!(game.campaign.channel_state(HERE).standoff.is_some());
        game.play(&[1, 1], |referee| {
            referee.plead(SAM, Skill::Charm, None, PLAIN)
        });
        events = game.play(&[], |referee| referee.follow_up());
    }
    assert_has(&events, ArrestEvent::Flees(culprit));
    assert_has(
        &events,
        ChaseEvent::Begun {
            pursuer: Runner::Character(SAM),
            quarry: Runner::Character(culprit),
        },
    );
}

#[test]
fn an_unproved_case_is_lost_with_a_culprit_who_gets_away() {
    let (mut game, _) = accused(Reaction::Runs);
    let leg = Leg::next(game.campaign.channel_state(HERE), SAM, Role::Pursuer).unwrap();
    game.play(&[], |referee| referee.give_up(&leg));
    assert_has(
        &game.play(&[], |referee| referee.follow_up()),
        CaseEvent::Concluded(CaseOutcome::Escaped(Proof::Lacking)),
    );
}

fn legwork(lead: Lead) -> Request {
    Request::Legwork(Legwork {
        ask: lead.into(),
        approach: None,
        inducement: None,
        modifier: 0,
        fewer: None,
    })
}
