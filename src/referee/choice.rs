//! This module applies a player's choice about a pending roll, whether they answer in person or
//! have left a standing order.

use super::{
    pending_roll::{RollError, RollEvent},
    secret::SecretKind,
};
use crate::{
    campaign::{pending_roll::RollChoice, player_prefs::StandingOrder},
    referee::prelude::*,
};

/// One character's chance to change a roll.
#[derive(Clone, Debug, PartialEq)]
pub struct SecondChance {
    pub id: PendingRollId,
    pub choice: RollChoice,
    pub holds_up_play: bool,
    pub is_initiative: bool,
}

impl SecondChance {
    pub(super) fn new(id: PendingRollId, pending: &PendingRoll, choice: RollChoice) -> Self {
        let is_initiative = matches!(pending.consequence, Consequence::Initiative(_));
        Self {
            id,
            choice,
            holds_up_play: pending.holds_up_play(),
            is_initiative,
        }
    }

    /// Returns `None` if the roll has been settled, or if nobody can change it any more.
    pub fn open(campaign: &Campaign, id: PendingRollId) -> Option<Self> {
        let pending = campaign.pending_rolls.get(&id)?;
        Some(Self::new(id, pending, pending.choice(campaign)?))
    }
}

/// What a player chooses to do about a pending roll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Stand,
    Knack,
    DetectiveDie,
    Force(IntimacyPoint),
}

impl Referee<'_> {
    pub fn decide(&mut self, id: PendingRollId, who: CharacterId, pick: Pick) -> RuleResult {
        let pending = self
            .campaign
            .pending_rolls
            .remove(&id)
            .ok_or(RollError::Settled)?;
        match pending.hidden {
            Some(hidden) => self.in_secret(hidden, SecretKind::Decision, |referee| {
                referee.apply_pick(pending, who, pick)
            }),
            None => self.apply_pick(pending, who, pick),
        }
    }

    fn apply_pick(&mut self, mut pending: PendingRoll, who: CharacterId, pick: Pick) -> RuleResult {
        match (
            pick,
            pending
                .choice(self.campaign)
                .filter(|choice| choice.who == who),
        ) {
            (Pick::Stand, _) => {
                self.emit(RollEvent::LetStand(who));
                pending.decided.push(who);
            }
            (
                Pick::Knack,
                Some(RollChoice {
                    knack: Some(knack), ..
                }),
            ) => {
                if knack.is_once_a_day() {
                    self.get_mut(who)?.detective.knacks.used_today.insert(knack);
                }
                self.emit(RollEvent::UsedKnack { who, knack });
                pending.roll.use_knack(who, knack);
            }
            (Pick::DetectiveDie, Some(choice)) if choice.detective_die => {
                self.spend_die(&mut pending, who)?
            }
            (Pick::Force(point), Some(choice)) if choice.force.contains(&point) => {
                self.force(&mut pending, who, point)?
            }
            _ => return Err(RollError::CannotSpend(who).into()),
        }
        let next = self.advance_roll(pending, pick != Pick::Stand)?;
        self.resolve(next)
    }

    /// Repeats the question about a pending roll, if anyone can still change the roll.
    pub fn ask_again(&mut self, id: PendingRollId) {
        if let Some(chance) = SecondChance::open(self.campaign, id) {
            self.emit(RollEvent::Asks(chance));
        }
    }

    /// Carries out the standing order of the next player to decide, and returns whether one
    /// applied.
    ///
    /// An order of `always` spends a Detective Die only if that turns a miss or a loss, so that no
    /// die is wasted on a roll that has already passed.
    pub(super) fn follow_orders(&mut self, pending: &mut PendingRoll) -> RuleResult<bool> {
        let Some(choice) = pending.choice(self.campaign) else {
            return Ok(false);
        };
        let Some(prefs) = self.campaign.prefs_of(self.get(choice.who)?) else {
            return Ok(false);
        };
        let helped = pending
            .roll
            .verdict_after(|roll| roll.spend_detective_die(choice.who));
        let turns_it = match (pending.roll.verdict(), helped) {
            (Verdict::Check(now), Verdict::Check(then)) => !now.passes() && then.passes(),
            (now, _) => !matches!(now, Verdict::Rating(_)),
        };
        let spends = choice.detective_die && prefs.detective_dice == StandingOrder::Always;
        if spends && turns_it {
            self.spend_die(pending, choice.who)?;
        } else if let Some(&point) = choice
            .force
            .first()
            .filter(|_| prefs.force == StandingOrder::Always)
        {
            self.force(pending, choice.who, point)?;
        } else if spends
            && pending.holds_up_play()
            && choice.knack.is_none()
            && choice.force.is_empty()
        {
            // The die would not turn the result, and the order means that play need not wait.
            pending.decided.push(choice.who);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn spend_die(&mut self, pending: &mut PendingRoll, who: CharacterId) -> RuleResult {
        let dice = &mut self.get_mut(who)?.detective.detective_dice;
        *dice -= 1;
        let left = *dice;
        self.emit(RollEvent::SpentDie { who, left });
        pending.roll.spend_detective_die(who);
        pending.decided.push(who);
        Ok(())
    }

    fn force(
        &mut self,
        pending: &mut PendingRoll,
        who: CharacterId,
        point: IntimacyPoint,
    ) -> RuleResult {
        let (point, left) = self.spend_ip(who, point)?;
        self.emit(RollEvent::Forced { who, point, left });
        pending.roll.force(who, self.dice);
        pending.decided.push(who);
        Ok(())
    }
}
