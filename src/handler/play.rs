//! This module lets a handler make moves through the referee, and turns the resulting events into
//! replies.

use super::{AnyCaller, Context};
use crate::{
    campaign::{Campaign, history::Markdown, secrets::Audience},
    card::{
        Reply,
        refusal::{Refusal, Result},
    },
    ids::CharacterId,
    referee::{
        Event, Mover, Referee, RuleError, RuleResult, can_act, can_act::Expense, secret::Concealed,
    },
    rules::detective::money::Money,
    views::{
        Slot, {self},
    },
};

impl<C: AnyCaller> Context<'_, C> {
    /// Makes a move, and reports its events in the public answer.
    pub fn play<T>(&mut self, moves: impl FnOnce(&mut Referee) -> RuleResult<T>) -> Result<T> {
        self.play_to(Audience::Everyone, moves)
    }

    pub fn play_to<T>(
        &mut self,
        audience: Audience,
        moves: impl FnOnce(&mut Referee) -> RuleResult<T>,
    ) -> Result<T> {
        self.play_in((Slot::Answer, audience), moves)
    }

    /// Makes a move that the command has triggered, and reports it after the main answer.
    pub fn play_follow_up<T>(
        &mut self,
        moves: impl FnOnce(&mut Referee) -> RuleResult<T>,
    ) -> Result<T> {
        self.play_in((Slot::FollowUp, Audience::Everyone), moves)
    }

    /// Works like [`Self::play`], for a move that cannot break a rule.
    pub fn announce(&mut self, moves: impl FnOnce(&mut Referee)) -> Result {
        self.play(|referee| {
            moves(referee);
            Ok(())
        })
    }

    /// Has the referee make a change that needs no report, such as saving an edited sheet. Any
    /// events are discarded.
    pub fn record<T>(&mut self, change: impl FnOnce(&mut Referee) -> T) -> T {
        let mover = self.mover();
        let mut referee = Referee::new(self.campaign.0, self.dice, mover);
        let result = change(&mut referee);
        self.undo_flags.add(referee.finish().1);
        result
    }

    /// Replaces the whole campaign, as undo does, and returns the old one.
    pub fn swap_campaign(&mut self, other: Campaign) -> Campaign {
        std::mem::replace(self.campaign.0, other)
    }

    fn play_in<T>(
        &mut self,
        place: (Slot, Audience),
        moves: impl FnOnce(&mut Referee) -> RuleResult<T>,
    ) -> Result<T> {
        let (result, events) = self.run_referee(moves)?;
        self.replies
            .tell(&self.campaign, self.mover(), place, events);
        Ok(result)
    }

    /// Makes a move, and returns its report for the handler to place. The move's buttons still go
    /// on the answer.
    pub fn play_inline(&mut self, moves: impl FnOnce(&mut Referee) -> RuleResult) -> Result<Reply> {
        let ((), events) = self.run_referee(moves)?;
        let (elsewhere, events): (Vec<_>, Vec<_>) = events
            .into_iter()
            .partition(|it| matches!(it, Event::Elsewhere(..)));
        self.replies.tell(
            &self.campaign,
            self.mover(),
            (Slot::Separate, Audience::Everyone),
            elsewhere,
        );
        let words = views::describe_events(&self.campaign, self.mover(), &events);
        self.replies.queue_buttons(events);
        Ok(words)
    }

    /// Makes a move, and returns its result with its events, which the caller must report.
    fn run_referee<T>(
        &mut self,
        moves: impl FnOnce(&mut Referee) -> RuleResult<T>,
    ) -> Result<(T, Vec<Event>)> {
        let mover = self.mover();
        let mut referee = Referee::new(self.campaign.0, self.dice, mover);
        let ruling = moves(&mut referee);
        let (mut events, marks) = referee.finish();
        self.undo_flags.add(marks);
        store_secret_rolls(self.campaign.0, mover, &events);
        match ruling {
            Ok(result) => Ok((result, events)),
            Err(error) => {
                // The refusal may depend on a roll that the move settled, so that roll is still
                // reported.
                events.retain(|event| matches!(event, Event::Settled(_) | Event::Elsewhere(..)));
                self.replies.tell(
                    &self.campaign,
                    mover,
                    (Slot::Earlier, Audience::Everyone),
                    events,
                );
                Err(self.refusal(error))
            }
        }
    }

    pub fn refusal(&self, error: impl Into<RuleError>) -> Refusal {
        Refusal::new(views::refusal(&self.campaign, self.mover(), &error.into()))
    }

    /// Turns the error of a rule check into a refusal, for a check that was made without a move.
    pub fn or_refuse<T>(&self, ruling: RuleResult<T>) -> Result<T> {
        ruling.map_err(|error| self.refusal(error))
    }

    pub fn need_alive(&self, who: CharacterId) -> Result {
        self.or_refuse(can_act::need_alive(&self.campaign, who))
    }

    pub fn need_awake(&self, who: CharacterId) -> Result {
        self.or_refuse(can_act::need_awake(&self.campaign, who))
    }

    pub fn need_free(&self, who: CharacterId) -> Result {
        self.or_refuse(can_act::need_free(&self.campaign, who))
    }

    pub fn need_money(&self, who: CharacterId, amount: Money, expense: Expense) -> Result {
        self.or_refuse(can_act::need_money(&self.campaign, who, amount, expense))
    }
}

/// Stores each secret roll's report as the table would have seen it, so that it can be revealed
/// later.
fn store_secret_rolls(campaign: &mut Campaign, mover: Mover, events: &[Event]) {
    for event in events {
        match event {
            Event::Settled(events) | Event::Separate(events) | Event::Elsewhere(_, events) => {
                store_secret_rolls(campaign, mover, events)
            }
            Event::Concealed(Concealed { id, about, events }) => {
                let title = views::roll::secret::title(campaign, *about);
                let lines = views::describe_events(campaign, mover, events)
                    .card
                    .into_stored();
                if let Some(roll) = campaign.hidden_rolls.get_mut(id) {
                    roll.title.0.extend(title.map(|it| Markdown::of(it).0));
                    roll.lines.extend(lines);
                }
            }
            _ => {}
        }
    }
}
