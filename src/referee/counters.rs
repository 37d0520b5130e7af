//! This module defines snapshots of parts of a character's sheet. Events carry them so that each
//! event shows the numbers as they were when it happened.

use crate::{referee::prelude::*, rules::detective::injury::LastingWound};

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

/// The total penalty on all of a character's skill rolls, which is zero or negative.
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

/// A character's Intimacy Points: their `own`, and those `held` as gifts from others.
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

/// A character's physical state in the detective game.
#[derive(Clone, Debug, PartialEq)]
pub struct FighterState {
    pub who: CharacterId,
    pub dead: bool,
    pub unconscious: bool,
    pub subdued: bool,
    pub in_cover: bool,
    pub injuries: InjuryCount,
    pub lasting: Vec<LastingWound>,
    pub conditions: Vec<Name>,
}

impl FighterState {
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
