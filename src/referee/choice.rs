//! This module applies a player's choice about a pending roll, whether they answer in person or
//! have left a standing order.

use super::{
    pending_roll::{RollError, RollEvent},
    secret::About,
};
use crate::{
    campaign::{orders::Order, pending_roll::Choice},
    referee::prelude::*,
};

/// One character's chance to change a roll.
#[derive(Clone, Debug, PartialEq)]
pub struct SecondChance {
    pub id: DecisionId,
    pub choice: Choice,
    pub holds_up_play: bool,
    pub is_initiative: bool,
}

impl SecondChance {
    pub(super) fn new(id: DecisionId, decision: &PendingRoll, choice: Choice) -> Self {
        let is_initiative = matches!(decision.stake, Consequence::Initiative(_));
        Self {
            id,
            choice,
            holds_up_play: decision.holds_up_play(),
            is_initiative,
        }
    }

    /// Returns `None` if the roll has been settled, or if nobody can change it any more.
    pub fn open(campaign: &Campaign, id: DecisionId) -> Option<Self> {
        let decision = campaign.decisions.get(&id)?;
        Some(Self::new(id, decision, decision.choice(campaign)?))
    }
}

/// What a player chooses to do about a pending roll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Stand,
    Knack,
    DetectiveDie,
    Force(Point),
}

impl Referee<'_> {
    pub fn decide(&mut self, id: DecisionId, who: CharacterId, pick: Pick) -> RuleResult {
        let decision = self
            .campaign
            .decisions
            .remove(&id)
            .ok_or(RollError::Settled)?;
        match decision.hidden {
            Some(hidden) => self.in_secret(hidden, About::Decision, |referee| {
                referee.apply(decision, who, pick)
            }),
            None => self.apply(decision, who, pick),
        }
    }

    fn apply(&mut self, mut decision: PendingRoll, who: CharacterId, pick: Pick) -> RuleResult {
        match (
            pick,
            decision
                .choice(self.campaign)
                .filter(|choice| choice.who == who),
        ) {
            (Pick::Stand, _) => {
                self.emit(RollEvent::LetStand(who));
                decision.decided.push(who);
            }
            (
                Pick::Knack,
                Some(Choice {
                    knack: Some(knack), ..
                }),
            ) => {
                if knack.is_once_a_day() {
                    self.get_mut(who)?.detective.knacks.used_today.insert(knack);
                }
                self.emit(RollEvent::UsedKnack { who, knack });
                decision.trial.use_knack(who, knack);
            }
            (Pick::DetectiveDie, Some(choice)) if choice.detective_die => {
                self.spend_die(&mut decision, who)?
            }
            (Pick::Force(point), Some(choice)) if choice.force.contains(&point) => {
                self.force(&mut decision, who, point)?
            }
            _ => return Err(RollError::CannotSpend(who).into()),
        }
        let next = self.advance(decision, pick != Pick::Stand)?;
        self.resolve(next)
    }

    /// Repeats the question about a pending roll, if anyone can still change the roll.
    pub fn ask_again(&mut self, id: DecisionId) {
        if let Some(chance) = SecondChance::open(self.campaign, id) {
            self.emit(RollEvent::Asks(chance));
        }
    }

    /// Carries out the standing order of the next player to decide, and returns whether one
    /// applied.
    ///
    /// An order of `always` spends a Detective Die only if that turns a miss or a loss, so that no
    /// die is wasted on a roll that has already passed.
    pub(super) fn follow_orders(&mut self, decision: &mut PendingRoll) -> RuleResult<bool> {
        let Some(choice) = decision.choice(self.campaign) else {
            return Ok(false);
        };
        let Some(seat) = self.campaign.seat_of(self.get(choice.who)?) else {
            return Ok(false);
        };
        let helped = decision
            .trial
            .verdict_after(|trial| trial.spend_detective_die(choice.who));
        let turns_it = match (decision.trial.verdict(), helped) {
            (Verdict::Check(now), Verdict::Check(then)) => !now.passes() && then.passes(),
            (now, _) => !matches!(now, Verdict::Rating(_)),
        };
        let spends = choice.detective_die && seat.detective_dice == Order::Always;
        if spends && turns_it {
            self.spend_die(decision, choice.who)?;
        } else if let Some(&point) = choice.force.first().filter(|_| seat.force == Order::Always) {
            self.force(decision, choice.who, point)?;
        } else if spends
            && decision.holds_up_play()
            && choice.knack.is_none()
            && choice.force.is_empty()
        {
            // The die would not turn the result, and the order means that play need not wait.
            decision.decided.push(choice.who);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn spend_die(&mut self, decision: &mut PendingRoll, who: CharacterId) -> RuleResult {
        let dice = &mut self.get_mut(who)?.detective.detective_dice;
        *dice -= 1;
        let left = *dice;
        self.emit(RollEvent::SpentDie { who, left });
        decision.trial.spend_detective_die(who);
        decision.decided.push(who);
        Ok(())
    }

    fn force(&mut self, decision: &mut PendingRoll, who: CharacterId, point: Point) -> RuleResult {
        let (point, left) = self.spend_ip(who, point)?;
        self.emit(RollEvent::Forced { who, point, left });
        decision.trial.force(who, self.dice);
        decision.decided.push(who);
        Ok(())
    }
}
