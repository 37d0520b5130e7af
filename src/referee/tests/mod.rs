//! These tests call the referee directly with fixed dice, and check its events and the campaign.
//! This file holds the small campaign and the helpers that they share.

mod case;
mod combat;
mod life;
mod story;

use super::{Event, Mover, Referee, RuleError, RuleResult, choice::Pick, dice_pool::RollOptions};
use crate::{
    campaign::{Campaign, secrets::Audience},
    ids::{ChannelId, CharacterId, UserId},
    rules::{character::Character, detective::skill::Skill, dice::LoadedDice},
    text::Name,
};

const SAM: CharacterId = CharacterId(1);
const VERA: CharacterId = CharacterId(2);
const THUG: CharacterId = CharacterId(3);
const HERE: ChannelId = ChannelId(7);
const PLAIN: &RollOptions = &RollOptions {
    modifier: 0,
    fewer: None,
    entered: None,
    paid: false,
};

struct Fixture {
    campaign: Campaign,
    mover: Mover,
}

impl Fixture {
    /// Creates two players' characters and an NPC, with every skill at 1. A GM makes the moves.
    fn new() -> Self {
        let mover = Mover {
            channel: HERE,
            user: Some(UserId(9)),
            audience: Audience::Gms,
            is_gm: true,
        };
        let mut game = Self {
            campaign: Campaign::default(),
            mover,
        };
        game.campaign
            .record_use(HERE, crate::campaign::channels::ChannelKind::Channel, None);
        for (name, player) in [
            ("Sam", Some(UserId(1))),
            ("Vera", Some(UserId(2))),
            ("Thug", None),
        ] {
            let mut dice = LoadedDice(Vec::new());
            let character = Referee::new(&mut game.campaign, &mut dice, mover)
                .new_character(Name::clipped(name), player);
            game.campaign.put_character(character.unwrap());
        }
        game
    }

    fn with(mut self, who: CharacterId, skill: Skill, level: u32) -> Self {
        self.sheet(who).detective.skills.set(skill, level);
        self
    }

    fn sheet(&mut self, who: CharacterId) -> &mut Character {
        self.campaign.get_mut(who).unwrap()
    }

    /// Makes the character's player the mover, in place of the GM.
    fn played_by(&mut self, who: CharacterId) {
        let user = self.sheet(who).player;
        self.mover = Mover {
            user,
            audience: Audience::User(user.unwrap()),
            is_gm: false,
            ..self.mover
        };
    }

    /// Makes a move and returns its events. The move must succeed and use all of `faces`.
    #[track_caller]
    fn play<T>(
        &mut self,
        faces: &[u32],
        moves: impl FnOnce(&mut Referee) -> RuleResult<T>,
    ) -> Vec<Event> {
        let mut dice = LoadedDice(faces.to_vec());
        let mut referee = Referee::new(&mut self.campaign, &mut dice, self.mover);
        moves(&mut referee).unwrap();
        let events = referee.finish().0;
        assert_eq!(dice.0, [0; 0], "faces were left over");
        self.campaign.tidy();
        events
    }

    /// Makes a move on a copy of the campaign, and returns the error that the move must give.
    #[track_caller]
    fn error<T>(&self, moves: impl FnOnce(&mut Referee) -> RuleResult<T>) -> RuleError {
        let mut campaign = self.campaign.clone();
        let mut dice = LoadedDice(Vec::new());
        moves(&mut Referee::new(&mut campaign, &mut dice, self.mover))
            .err()
            .expect("it was allowed")
    }

    /// Answers the first pending roll, and returns the events.
    #[track_caller]
    fn decide(&mut self, faces: &[u32], who: CharacterId, pick: Pick) -> Vec<Event> {
        let id = *self
            .campaign
            .pending_rolls
            .keys()
            .next()
            .expect("no roll is open");
        self.play(faces, |referee| referee.decide(id, who, pick))
    }
}

/// Returns whether `wanted` is among the events, including nested ones. Concealed events and those
/// for other channels are not searched.
fn has_event(events: &[Event], wanted: &Event) -> bool {
    events.iter().any(|event| match event {
        Event::Settled(inner) | Event::Separate(inner) | Event::Private(inner) => {
            has_event(inner, wanted)
        }
        event => event == wanted,
    })
}

#[track_caller]
fn assert_has(events: &[Event], wanted: impl Into<Event>) {
    let wanted = wanted.into();
    assert!(has_event(events, &wanted), "no {wanted:?} in {events:#?}");
}
