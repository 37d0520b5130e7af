//! The one gate between a secret and a reply.

use super::{
    hidden::{HiddenRoll, Secrecy},
    investigation::Investigation,
};
use crate::{
    ids::UserId,
    rules::{
        character::Character,
        detective::case::Clue,
        story::{plot::Tie, wound::Hurts},
    },
};

/// Who will read a reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    Everyone,
    User(UserId),
    /// The caller alone gets the reply, and any GM may read it later.
    Gms,
    /// What is private to a timer.
    Nobody,
}

#[derive(Clone, Copy, Debug)]
pub enum Secret<'a> {
    /// The numbers and private notes on a sheet.
    Sheet(&'a Character),
    Wounds(&'a Character),
    PointOfView,
    /// That a clue exists.
    Clue(&'a Clue),
    /// Whose lie a clue breaks.
    Exposure(&'a Clue),
    Tie(&'a Tie),
    Roll(&'a HiddenRoll),
    /// The truth of a generated case, and its clues that have not been found. Being a GM is not enough.
    Solution(&'a Investigation),
}

impl Audience {
    /// The story game's wounds, as far as this audience knows of them.
    pub fn wounds_of(self, character: &Character) -> &Hurts {
        let wounds = &character.story.wounds;
        if self.may_see(Secret::Wounds(character)) { wounds.truth() } else { &wounds.known }
    }

    pub fn may_see(self, secret: Secret) -> bool {
        match (self, secret) {
            (Self::User(user), Secret::Roll(roll)) => roll.secrecy != Secrecy::Blind && roll.by == Some(user),
            (_, Secret::Roll(roll)) => self == Self::Gms && roll.secrecy != Secrecy::Me,
            (Self::User(user), Secret::Solution(it)) if it.read_by.contains(&user) => true,
            (_, Secret::Solution(it)) => it.inquiry.is_closed(),
            (Self::Gms, _) => true,
            (_, Secret::Sheet(character)) => !character.is_npc(),
            (_, Secret::Wounds(character)) => character.story.wounds.veiled.is_none(),
            (_, Secret::PointOfView) => false,
            (_, Secret::Clue(clue)) => !clue.hidden,
            (_, Secret::Exposure(clue)) => clue.proved,
            (_, Secret::Tie(tie)) => !tie.secret,
        }
    }
}
