//! These tests cover the story game's Nerves Tests, violence and Intimacy Points.

use super::{Game, SAM, THUG, VERA, has};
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
        intimacy::{Point, Taken},
        violence::{Confession, Deed, Range},
        wound::Severity,
    },
    text::Name,
};

fn commit(deed: Deed) -> impl FnOnce(&mut Referee) -> RuleResult {
    move |referee| {
        referee.commit(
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

const PUNCH: Deed = Deed::Fight { armed: false };

#[test]
fn a_failed_nerves_test_leaves_the_deed_undone_and_a_passed_one_leads_to_it() {
    let mut game = Game::new();
    has(
        &game.play(&[3], commit(PUNCH)),
        ViolenceEvent::Flinched { who: SAM, level: 0 },
    );
    let events = game.play(&[2, 6, 1], commit(PUNCH));
    has(&events, ViolenceEvent::Raised(1));
    has(&events, wounded(THUG, Severity::Minor));
    has(
        &game.play(&[1, 6], commit(PUNCH)),
        wounded(SAM, Severity::Minor),
    );
}

#[test]
fn the_ruthless_raise_the_level_with_no_test() {
    let mut game = Game::new();
    game.sheet(SAM).story.traits.push(Name::clipped("Ruthless"));
    let events = game.play(&[3], commit(Deed::Fire(Range::Close)));
    has(&events, ViolenceEvent::Raised(3));
    has(&events, wounded(THUG, Severity::Major));
}

#[test]
fn a_forced_nerves_test_goes_on_to_the_deed() {
    let mut game = Game::new();
    game.play(&[], |referee| referee.give_ip(VERA, SAM));
    game.play(&[6], commit(PUNCH));
    let events = game.decide(&[1, 6, 1], SAM, Pick::Force(Point::From(VERA)));
    has(
        &events,
        RollEvent::Forced {
            who: SAM,
            point: Point::From(VERA),
            left: IpCount { own: 2, held: 0 },
        },
    );
    has(&events, wounded(THUG, Severity::Minor));
}

#[test]
fn a_hidden_torture_keeps_its_dice_and_its_wound_out_of_sight() {
    let mut game = Game::new();
    game.campaign.scenes.main.violence = 1;
    let events = game.play(&[1, 6], commit(Deed::Torture { hidden: true }));
    let [
        _,
        Event::Violence(ViolenceEvent::Hidden { .. }),
        Event::Concealed(secret),
    ] = &events[..]
    else {
        panic!("{events:?}")
    };
    has(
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
    let mut game = Game::new();
    game.campaign.scenes.main.violence = 2;
    game.sheet(SAM).story.abilities.set(Ability::Nerves, 5);
    game.play(&[], |referee| referee.wound(SAM, Severity::Mortal));
    assert_eq!(
        game.error(commit(PUNCH)),
        ViolenceError::NoStrength(SAM, crate::rules::subject::Subject::Ability(Ability::Fists))
            .into()
    );
    has(
        &game.play(&[1, 1], commit(Deed::Fire(Range::Close))),
        wounded(THUG, Severity::Major),
    );
    assert_eq!(game.sheet(SAM).story.intimacy.own, 1);
}

#[test]
fn taking_two_gifts_back_in_one_scene_is_a_betrayal() {
    let mut game = Game::new();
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
        has(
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
