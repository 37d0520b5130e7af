//! These tests cover the story game's Nerves Tests, violence and Intimacy Points.

use super::{Fixture, SAM, THUG, VERA, assert_has};
use crate::{
    campaign::pending_roll::Intent,
    ids::CharacterId,
    referee::{
        Event, Referee, RuleResult,
        choice::Pick,
        counters::IpCount,
        pending_roll::RollEvent,
        story::{
            StoryEvent,
            violence::{ViolenceError, ViolenceEvent},
        },
    },
    rules::story::{
        ability::Ability,
        intimacy::{IntimacyPoint, Taken},
        violence::{Confession, Range, ViolentAct},
        wound::Severity,
    },
    text::Name,
};

fn commit(deed: ViolentAct) -> impl FnOnce(&mut Referee) -> RuleResult {
    move |referee| {
        referee.attempt_deed(
            SAM,
            Intent {
                deed,
                target: THUG,
                modifier: 0,
                their_modifier: 0,
            },
            0,
        )
    }
}

fn wounded(who: CharacterId, severity: Severity) -> ViolenceEvent {
    ViolenceEvent::Wounded {
        who,
        severity,
        result: severity,
    }
}

const PUNCH: ViolentAct = ViolentAct::Fight { armed: false };

#[test]
fn a_failed_nerves_test_leaves_the_deed_undone_and_a_passed_one_leads_to_it() {
    let mut game = Fixture::new();
    assert_has(
        &game.play(&[3], commit(PUNCH)),
        ViolenceEvent::NervesFailed { who: SAM, level: 0 },
    );
    let events = game.play(&[2, 6, 1], commit(PUNCH));
    assert_has(&events, ViolenceEvent::Raised(1));
    assert_has(&events, wounded(THUG, Severity::Minor));
    assert_has(
        &game.play(&[1, 6], commit(PUNCH)),
        wounded(SAM, Severity::Minor),
    );
}

#[test]
fn the_ruthless_raise_the_level_with_no_test() {
    let mut game = Fixture::new();
    game.sheet(SAM).story.traits.push(Name::clipped("Ruthless"));
    let events = game.play(&[3], commit(ViolentAct::Fire(Range::Close)));
    assert_has(&events, ViolenceEvent::Raised(3));
    assert_has(&events, wounded(THUG, Severity::Major));
}

#[test]
fn a_forced_nerves_test_goes_on_to_the_deed() {
    let mut game = Fixture::new();
    game.play(&[], |referee| referee.give_ip(VERA, SAM));
    game.play(&[6], commit(PUNCH));
    let events = game.decide(&[1, 6, 1], SAM, Pick::Force(IntimacyPoint::From(VERA)));
    assert_has(
        &events,
        RollEvent::Forced {
            who: SAM,
            point: IntimacyPoint::From(VERA),
            left: IpCount { own: 2, held: 0 },
        },
    );
    assert_has(&events, wounded(THUG, Severity::Minor));
}

#[test]
fn a_hidden_torture_keeps_its_dice_and_its_wound_out_of_sight() {
    let mut game = Fixture::new();
    game.campaign.scenes.main.violence = 1;
    let events = game.play(&[1, 6], commit(ViolentAct::Torture { hidden: true }));
    let [
        _,
        Event::Violence(ViolenceEvent::Hidden { .. }),
        Event::Concealed(secret),
    ] = &events[..]
    else {
        panic!("{events:?}")
    };
    assert_has(
        &secret.events,
        ViolenceEvent::Confessed {
            victim: THUG,
            confession: Confession::Lies,
        },
    );
    assert!(!game.sheet(THUG).story.wounds.known.is_dying());
    game.play(&[], |referee| referee.reveal_roll(secret.id));
    assert!(game.sheet(THUG).story.wounds.known.is_dying());
}

#[test]
fn the_dying_pay_one_ip_for_both_tests_of_a_last_shot() {
    let mut game = Fixture::new();
    game.campaign.scenes.main.violence = 2;
    game.sheet(SAM).story.abilities.set(Ability::Nerves, 5);
    game.play(&[], |referee| referee.wound(SAM, Severity::Mortal));
    assert_eq!(
        game.error(commit(PUNCH)),
        ViolenceError::NoStrength(SAM, crate::rules::subject::Subject::Ability(Ability::Fists))
            .into()
    );
    assert_has(
        &game.play(&[1, 1], commit(ViolentAct::Fire(Range::Close))),
        wounded(THUG, Severity::Major),
    );
    assert_eq!(game.sheet(SAM).story.intimacy.own, 1);
}

#[test]
fn taking_two_gifts_back_in_one_scene_is_a_betrayal() {
    let mut game = Fixture::new();
    game.sheet(VERA).story.abilities.set(Ability::Heart, 5);
    for _ in 0..2 {
        game.play(&[], |referee| referee.give_ip(SAM, VERA));
        game.play(&[], |referee| referee.end_scene(None));
    }
    for (betrayal, own) in [(false, 1), (true, 2)] {
        let taken = Taken { betrayal, lost: 0 };
        let left = [
            IpCount { own, held: 0 },
            IpCount {
                own: 2,
                held: 2 - own,
            },
        ];
        assert_has(
            &game.play(&[], |referee| referee.take_ip(SAM, VERA, 1)),
            StoryEvent::Took {
                by: SAM,
                from: VERA,
                count: 1,
                taken,
                left,
            },
        );
    }
}
