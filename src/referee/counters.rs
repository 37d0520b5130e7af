//! Parts of a sheet as they were at one moment, for events to carry.

use crate::{
    ids::CharacterId,
    rules::{character::Character, detective::injury::LastingWound},
    text::Name,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InjuryCount {
    pub count: u32,
    pub capacity: u32,
}

impl InjuryCount {
    pub fn of(character: &Character) -> Self {
        Self {
            count: character.detective.injuries.count,
            capacity: character.detective.capacity(),
        }
    }
}

/// What weighs on all rolls. It is 0 or less.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Penalty(pub i32);

impl Penalty {
    pub fn of(character: &Character) -> Self {
        Self(character.detective.penalties().total())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StressCount {
    pub count: u32,
    pub penalty: Penalty,
}

impl StressCount {
    pub fn of(character: &Character) -> Self {
        Self {
            count: character.detective.stress.0,
            penalty: Penalty::of(character),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IpCount {
    pub own: u32,
    pub held: u32,
}

impl IpCount {
    pub fn of(character: &Character) -> Self {
        Self {
            own: character.story.intimacy.own,
            held: character.story.intimacy.held_count(),
        }
    }
}

/// How someone stands in the detective game.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub who: CharacterId,
    pub dead: bool,
    pub unconscious: bool,
    pub subdued: bool,
    pub in_cover: bool,
    pub injuries: InjuryCount,
    pub lasting: Vec<LastingWound>,
    pub conditions: Vec<Name>,
}

impl State {
    pub fn of(character: &Character) -> Self {
        let sheet = &character.detective;
        Self {
            who: character.id,
            dead: character.dead,
            unconscious: character.is_unconscious(),
            subdued: sheet.stance.held_by.is_some(),
            in_cover: sheet.stance.in_cover,
            injuries: InjuryCount::of(character),
            lasting: sheet.injuries.lasting.clone(),
            conditions: character.conditions.to_vec(),
        }
    }
}
