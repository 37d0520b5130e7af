//! Applies the rules to a campaign, and reports what happened as events. Nothing here holds a sentence.

pub mod adjust;
pub mod both_games;
pub mod called_roll;
pub mod can_act;
pub mod case;
pub mod cast;
pub mod choice;
pub mod counters;
pub mod detective;
pub mod dice_pool;
mod error;
mod event;
pub mod free_roll;
pub mod pending_roll;
pub mod secret;
pub mod story;
#[cfg(test)]
mod tests;
pub mod timers;

pub use self::{
    error::{RuleError, RuleResult},
    event::Event,
};
use crate::{
    campaign::{Campaign, place::ChannelState, secrets::Audience},
    ids::{ChannelId, CharacterId, UserId},
    rules::{
        character::Character,
        detective::{knack::Knack, money::Money},
        dice::Dice,
    },
};

/// Whoever makes the move.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub channel: ChannelId,
    /// Nobody, for a timer.
    pub user: Option<UserId>,
    /// Of what is for their eyes alone.
    pub audience: Audience,
    /// They are not held to their turn, and may let anyone's roll stand.
    pub is_gm: bool,
}

impl Mover {
    pub fn plays(self, character: &Character) -> bool {
        self.user.is_some() && character.player == self.user
    }
}

/// What a move means for undo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// A roll was made, even if its faces were entered.
    pub rolled: bool,
    /// It showed something that was hidden.
    pub reveals: bool,
    /// Not even a GM may undo this step, or any before it.
    pub is_final: bool,
    /// Undo passes this step by, since there is nothing in it to take back.
    pub is_lasting: bool,
}

impl Marks {
    pub fn add(&mut self, more: Self) {
        self.rolled |= more.rolled;
        self.reveals |= more.reveals;
        self.is_final |= more.is_final;
        self.is_lasting |= more.is_lasting;
    }
}

/// After a foul the campaign may be half changed, so a referee is only ever handed a copy.
pub struct Referee<'a> {
    campaign: &'a mut Campaign,
    dice: &'a mut dyn Dice,
    mover: Mover,
    events: Vec<Event>,
    marks: Marks,
}

impl<'a> Referee<'a> {
    pub fn new(campaign: &'a mut Campaign, dice: &'a mut dyn Dice, mover: Mover) -> Self {
        Self {
            campaign,
            dice,
            mover,
            events: Vec::new(),
            marks: Marks::default(),
        }
    }

    pub fn report(self) -> (Vec<Event>, Marks) {
        (self.events, self.marks)
    }

    fn emit(&mut self, event: impl Into<Event>) {
        self.events.push(event.into());
    }

    /// Reports all that `work` does as one event.
    fn grouped<T>(
        &mut self,
        group: impl FnOnce(Vec<Event>) -> Event,
        work: impl FnOnce(&mut Self) -> RuleResult<T>,
    ) -> RuleResult<T> {
        let from = self.events.len();
        let result = work(self)?;
        let events = self.events.split_off(from);
        self.events.push(group(events));
        Ok(result)
    }

    /// Does the work as if the mover were in that channel, with what is known there, and has it told there.
    fn in_channel<T>(
        &mut self,
        channel: ChannelId,
        work: impl FnOnce(&mut Self) -> RuleResult<T>,
    ) -> RuleResult<T> {
        let here = self.mover.channel;
        if channel == here {
            return work(self);
        }
        self.move_to(channel);
        let result = self.grouped(|events| Event::Elsewhere(channel, events), work);
        self.move_to(here);
        result
    }

    fn move_to(&mut self, channel: ChannelId) {
        self.campaign.leave();
        self.campaign.enter(channel, self.mover.user);
        self.mover.channel = channel;
    }

    /// Does the work where the whole table will hear of it. With no such channel it is done here.
    pub fn before_the_table<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> RuleResult<T>,
    ) -> RuleResult<T> {
        let here = self.mover.channel;
        self.in_channel(
            self.campaign.channel_for_the_table(here).unwrap_or(here),
            work,
        )
    }

    /// A character's IP, as far as those who read this channel know of them.
    fn ip_count(&self, who: CharacterId) -> RuleResult<counters::IpCount> {
        let known = self
            .campaign
            .as_known_to(self.campaign.listener(Audience::Everyone));
        Ok(counters::IpCount::of(known.get(who)?))
    }

    /// Tries a move, and after a foul leaves no trace of it. Returns whether it was made.
    fn attempt(&mut self, moves: impl FnOnce(&mut Self) -> RuleResult) -> bool {
        let before = self.campaign.clone();
        let told = self.events.len();
        let is_made = moves(self).is_ok();
        if !is_made {
            *self.campaign = before;
            self.events.truncate(told);
        }
        is_made
    }

    fn get(&self, who: CharacterId) -> RuleResult<&Character> {
        Ok(self.campaign.get(who)?)
    }

    fn get_mut(&mut self, who: CharacterId) -> RuleResult<&mut Character> {
        Ok(self.campaign.get_mut(who)?)
    }

    fn place(&self) -> &ChannelState {
        self.campaign.place(self.mover.channel)
    }

    fn place_mut(&mut self) -> &mut ChannelState {
        self.campaign.place_mut(self.mover.channel)
    }

    /// A GM who starts a fight, a scene or a call is the one to ping about it.
    fn take_charge(&mut self, id: u64) {
        if let Some(user) = self.mover.user {
            self.campaign.rights.put_in_charge(id, user);
        }
    }

    fn has_knack(&self, who: CharacterId, knack: Knack) -> bool {
        self.get(who).is_ok_and(|it| it.detective.knacks.has(knack))
    }

    /// Books money in or out at the game's time, and returns the balance.
    fn book(&mut self, who: CharacterId, amount: Money, note: &str) -> RuleResult<Money> {
        let now = self.campaign.clock;
        let wallet = &mut self.get_mut(who)?.detective.wallet;
        wallet.book(now, amount, note);
        Ok(wallet.balance)
    }
}
