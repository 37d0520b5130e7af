//! This module applies the rules of both games to a campaign, and reports what happened as events.
//! It contains no text for players: `views` puts the events and errors into words.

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
mod prelude;
pub mod secret;
pub mod story;
mod table;
#[cfg(test)]
mod tests;
pub mod timers;

pub use self::{
    error::{RuleError, RuleResult},
    event::Event,
};
use crate::{
    campaign::{Campaign, channel_state::ChannelState, secrets::Audience},
    ids::{ChannelId, CharacterId, UserId},
    rules::{
        character::Character,
        detective::{knack::Knack, money::Money},
        dice::Dice,
    },
};

/// The user or timer that makes a move. A move is one request to the referee, such as an attack.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub channel: ChannelId,
    /// The user is `None` when a timer makes the move.
    pub user: Option<UserId>,
    /// Replies that only the mover should read are addressed to this audience.
    pub audience: Audience,
    /// A GM may act out of turn, and may settle anyone's waiting roll.
    pub is_gm: bool,
}

impl Mover {
    pub fn plays(self, character: &Character) -> bool {
        self.user.is_some() && character.player == self.user
    }
}

/// Flags that a move sets to decide whether it can be undone, and by whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UndoFlags {
    /// The move made a roll, even if its faces were typed in. Only a GM may undo it.
    pub rolled: bool,
    /// The move showed something that was hidden. Only a GM may undo it.
    pub reveals: bool,
    /// Not even a GM may undo this step, or any before it.
    pub blocks_undo: bool,
    /// Undo skips this step, because the step holds nothing that undo should take back.
    pub skips_undo: bool,
}

impl UndoFlags {
    pub fn add(&mut self, more: Self) {
        self.rolled |= more.rolled;
        self.reveals |= more.reveals;
        self.blocks_undo |= more.blocks_undo;
        self.skips_undo |= more.skips_undo;
    }
}

/// Applies moves to a campaign and collects the events that they cause.
///
/// A move that returns a [`RuleError`] may leave the campaign half changed, so callers must pass a
/// copy that they can discard.
pub struct Referee<'a> {
    campaign: &'a mut Campaign,
    dice: &'a mut dyn Dice,
    mover: Mover,
    events: Vec<Event>,
    marks: UndoFlags,
}

impl<'a> Referee<'a> {
    pub fn new(campaign: &'a mut Campaign, dice: &'a mut dyn Dice, mover: Mover) -> Self {
        Self {
            campaign,
            dice,
            mover,
            events: Vec::new(),
            marks: UndoFlags::default(),
        }
    }

    pub fn finish(self) -> (Vec<Event>, UndoFlags) {
        (self.events, self.marks)
    }

    /// Drops records that nothing refers to any more. It runs at the end of every change.
    pub fn tidy(&mut self) {
        self.campaign.tidy();
    }

    fn emit(&mut self, event: impl Into<Event>) {
        self.events.push(event.into());
    }

    /// Runs `work`, and uses `group` to wrap all the events that it emits in a single event.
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

    /// Runs `work` as if the mover were in `channel`. The work sees what is known in that channel,
    /// and its events are posted there.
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

    /// Runs `work` in a channel that the whole table reads, or in the mover's channel if the
    /// campaign has no such channel.
    pub fn in_shared_channel<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> RuleResult<T>,
    ) -> RuleResult<T> {
        let here = self.mover.channel;
        self.in_channel(
            self.campaign.channel_for_the_table(here).unwrap_or(here),
            work,
        )
    }

    /// Returns a character's Intimacy Points (IP), as far as this channel's readers know of them.
    fn ip_count(&self, who: CharacterId) -> RuleResult<counters::IpCount> {
        let known = self
            .campaign
            .as_known_to(self.campaign.listener(Audience::Everyone));
        Ok(counters::IpCount::of(known.get(who)?))
    }

    /// Tries a move, and returns whether the rules allowed it. If they did not, the campaign and
    /// the events are restored, but the dice and the undo flags are not.
    fn try_move(&mut self, moves: impl FnOnce(&mut Self) -> RuleResult) -> bool {
        let before = self.campaign.clone();
        let event_count = self.events.len();
        let is_made = moves(self).is_ok();
        if !is_made {
            *self.campaign = before;
            self.events.truncate(event_count);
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
        self.campaign.channel_state(self.mover.channel)
    }

    fn place_mut(&mut self) -> &mut ChannelState {
        self.campaign.channel_state_mut(self.mover.channel)
    }

    /// Records the mover as the GM to ping about the fight, scene or called roll with this id.
    fn take_charge(&mut self, id: u64) {
        if let Some(user) = self.mover.user {
            self.campaign.rights.put_in_charge(id, user);
        }
    }

    fn has_knack(&self, who: CharacterId, knack: Knack) -> bool {
        self.get(who).is_ok_and(|it| it.detective.knacks.has(knack))
    }

    /// Adds `amount`, which may be negative, to a character's wallet and ledger at the current game
    /// time. Returns the new balance, which may be overdrawn.
    fn add_money(&mut self, who: CharacterId, amount: Money, note: &str) -> RuleResult<Money> {
        let now = self.campaign.clock;
        let wallet = &mut self.get_mut(who)?.detective.wallet;
        wallet.record(now, amount, note);
        Ok(wallet.balance)
    }
}
