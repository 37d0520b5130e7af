//! This module makes rolls in secret, keeps them, and reveals them later.

use super::{
    Event,
    pending_roll::{RollError, RollEvent, Rolled},
};
use crate::{
    campaign::{
        hidden_roll::{HiddenRoll, Secrecy},
        history::Markdown,
    },
    ids::HiddenRollId,
    referee::prelude::*,
};

/// A campaign keeps at most this many secret rolls for each user.
const MOST_KEPT: usize = 100;

/// The events of a secret roll. The caller puts them into words and stores the text in the
/// [`HiddenRoll`] with this id, so that it can be shown later.
#[derive(Clone, Debug, PartialEq)]
pub struct Concealed {
    pub id: HiddenRollId,
    pub about: SecretKind,
    pub events: Vec<Event>,
}

/// What kind of action a group of concealed events belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SecretKind {
    Roll {
        who: Option<CharacterId>,
        secrecy: Secrecy,
    },
    Torture {
        by: CharacterId,
        victim: CharacterId,
    },
    /// The roller has chosen whether to change a secret roll.
    Decision,
}

impl Referee<'_> {
    /// Stores an empty secret roll, and switches to secret dice. `veils` is the character whose
    /// wounds stay hidden until the roll is revealed.
    pub(super) fn begin_secret(
        &mut self,
        secrecy: Secrecy,
        veils: Option<CharacterId>,
    ) -> HiddenRollId {
        self.dice.set_secret(true);
        let roll = HiddenRoll {
            by: self.mover.user,
            channel: self.mover.channel,
            secrecy,
            title: Markdown::default(),
            lines: Vec::new(),
            roll: None,
            can_earn: false,
            veils,
        };
        let id = self.campaign.new_id();
        self.campaign.hidden_rolls.insert(id, roll);
        self.drop_oldest_secret(id);
        id
    }

    /// Drops the mover's oldest secret roll if they have too many. Other users' rolls are never
    /// dropped. A roll that hides a wound goes last, because revealing it is what shows the wound.
    fn drop_oldest_secret(&mut self, newest: HiddenRollId) {
        let own = self
            .campaign
            .hidden_rolls
            .iter()
            .filter(|(id, roll)| roll.by == self.mover.user && **id != newest);
        let oldest = own
            .clone()
            .min_by_key(|(_, roll)| roll.veils.is_some())
            .map(|(id, _)| *id);
        if let Some(oldest) = oldest.filter(|_| own.count() >= MOST_KEPT) {
            self.campaign.hidden_rolls.remove(&oldest);
        }
    }

    /// Runs `work` with secret dice, and wraps its events in one [`Concealed`] event.
    pub(super) fn in_secret<T>(
        &mut self,
        id: HiddenRollId,
        about: SecretKind,
        work: impl FnOnce(&mut Self) -> RuleResult<T>,
    ) -> RuleResult<T> {
        self.dice.set_secret(true);
        let result = self.grouped(
            |events| Event::Concealed(Concealed { id, about, events }),
            work,
        );
        self.dice.set_secret(false);
        result
    }

    /// Shows a secret roll to the table. A blind roll takes effect only at this point, so it may
    /// then be changed or earn a Detective Die.
    pub fn reveal_roll(&mut self, id: HiddenRollId) -> RuleResult {
        let roll = self
            .campaign
            .hidden_rolls
            .remove(&id)
            .ok_or(RollError::Settled)?;
        self.marks.reveals = true;
        for pending in self.campaign.pending_rolls.values_mut() {
            pending.hidden.take_if(|hidden| *hidden == id);
        }
        self.emit(RollEvent::Revealed {
            title: roll.title,
            lines: roll.lines,
        });
        if let Some(rolled) = roll.roll {
            self.campaign.count_luck(&rolled);
            let is_still_here = rolled.rollers().iter().all(|&who| self.get(who).is_ok());
            if roll.secrecy == Secrecy::Blind && is_still_here {
                self.resolve(Rolled {
                    can_earn: roll.can_earn,
                    was_shown: true,
                    ..Rolled::new(rolled, Consequence::Nothing)
                })?;
            }
        }
        if let Some(who) = roll.veils
            && self
                .campaign
                .hidden_rolls
                .values()
                .all(|other| other.veils != roll.veils)
            && let Ok(character) = self.get_mut(who)
        {
            character.story.wounds.reveal();
        }
        Ok(())
    }
}
