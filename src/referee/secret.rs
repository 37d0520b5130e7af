//! Rolls that are made in secret, and revealing them.

use super::{
    Event, Referee, RuleResult,
    pending_roll::{RollError, RollEvent, Rolled},
};
use crate::{
    campaign::{
        hidden_roll::{HiddenRoll, Secrecy},
        pending_roll::Consequence,
    },
    ids::{CharacterId, HiddenRollId},
};

/// For each user.
const MOST_KEPT: usize = 100;

/// What happened behind the GM's screen. Whoever words it keeps the words with the secret roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Concealed {
    pub id: HiddenRollId,
    pub about: About,
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum About {
    Roll {
        who: Option<CharacterId>,
        secrecy: Secrecy,
    },
    Torture {
        by: CharacterId,
        victim: CharacterId,
    },
    /// What the roller did about a secret roll.
    Decision,
}

impl Referee<'_> {
    /// Keeps a secret roll with nothing in it yet. From here on the dice are secret.
    pub(super) fn begin_secret(
        &mut self,
        secrecy: Secrecy,
        veils: Option<CharacterId>,
    ) -> HiddenRollId {
        self.dice.conceal(true);
        let roll = HiddenRoll {
            by: self.mover.user,
            channel: self.mover.channel,
            secrecy,
            title: String::new(),
            lines: Vec::new(),
            trial: None,
            can_earn: false,
            veils,
        };
        let id = self.campaign.new_id();
        self.campaign.hidden_rolls.insert(id, roll);
        self.drop_oldest_secret(id);
        id
    }

    /// Nobody pushes out anyone else's. One that hides a wound goes last, since only its reveal shows that wound.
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

    pub(super) fn in_secret<T>(
        &mut self,
        id: HiddenRollId,
        about: About,
        work: impl FnOnce(&mut Self) -> RuleResult<T>,
    ) -> RuleResult<T> {
        self.dice.conceal(true);
        let result = self.grouped(
            |events| Event::Concealed(Concealed { id, about, events }),
            work,
        );
        self.dice.conceal(false);
        result
    }

    /// A blind roll counts from now on.
    pub fn reveal_roll(&mut self, id: HiddenRollId) -> RuleResult {
        let roll = self
            .campaign
            .hidden_rolls
            .remove(&id)
            .ok_or(RollError::Settled)?;
        self.marks.reveals = true;
        for decision in self.campaign.decisions.values_mut() {
            decision.hidden.take_if(|hidden| *hidden == id);
        }
        self.emit(RollEvent::Revealed {
            title: roll.title,
            lines: roll.lines,
        });
        if let Some(trial) = roll.trial {
            self.campaign.count_luck(&trial);
            let is_still_here = trial.rollers().iter().all(|&who| self.get(who).is_ok());
            if roll.secrecy == Secrecy::Blind && is_still_here {
                self.resolve(Rolled {
                    can_earn: roll.can_earn,
                    is_old: true,
                    ..Rolled::new(trial, Consequence::Nothing)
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
            character.story.wounds.unveil();
        }
        Ok(())
    }
}
