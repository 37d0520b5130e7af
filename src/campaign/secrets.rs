//! This module decides which audience may see which secret. Replies check secrets through
//! [`Audience::may_see`].

use super::{
    Campaign,
    hidden_roll::{HiddenRoll, Secrecy},
};
use crate::{
    ids::UserId,
    rules::{
        case::Case,
        character::Character,
        story::{plot::Tie, wound::WoundSet},
    },
};

/// An audience is whoever will read a reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    Everyone,
    User(UserId),
    /// Only the caller gets the reply, but any GM may read it later.
    Gms,
    /// Nobody reads the reply. A timer has no user, so its private replies have this audience.
    Nobody,
}

#[derive(Clone, Copy, Debug)]
pub enum Secret<'a> {
    /// This covers the numbers and the private notes on a sheet.
    Sheet(&'a Character),
    Wounds(&'a Character),
    PointOfView,
    Tie(&'a Campaign, &'a Tie),
    Roll(&'a HiddenRoll),
    /// This covers every part of a case that the table has not found.
    Case(&'a Campaign, &'a Case),
}

impl Audience {
    /// Returns a character's wounds in the story game, as far as this audience knows of them.
    pub fn wounds_of(self, character: &Character) -> &WoundSet {
        let wounds = &character.story.wounds;
        if self.may_see(Secret::Wounds(character)) {
            wounds.actual()
        } else {
            &wounds.known
        }
    }

    pub fn may_see(self, secret: Secret) -> bool {
        match (self, secret) {
            (Self::User(user), Secret::Roll(roll)) => {
                roll.secrecy != Secrecy::Blind && roll.by == Some(user)
            }
            (_, Secret::Roll(roll)) => self == Self::Gms && roll.secrecy != Secrecy::Me,
            (Self::User(user), Secret::Case(campaign, case)) => {
                campaign.is_sealed(case) && case.read_by.contains(&user)
            }
            (_, Secret::Case(campaign, case)) => self == Self::Gms && !campaign.is_sealed(case),
            (Self::Gms, _) => true,
            (_, Secret::Sheet(character)) => !character.is_npc(),
            (_, Secret::Wounds(character)) => character.story.wounds.veiled.is_none(),
            (_, Secret::PointOfView) => false,
            (_, Secret::Tie(campaign, tie)) => {
                let is_theirs = |who| {
                    campaign
                        .get(who)
                        .is_ok_and(|it| it.player.map(Self::User) == Some(self))
                };
                !tie.secret || (tie.known && (is_theirs(tie.from) || is_theirs(tie.to)))
            }
        }
    }
}
