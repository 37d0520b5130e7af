//! This module rolls games of chance, and pays out the winnings and losses.

use super::turn::TurnPart;
use crate::{
    referee::{can_act::Expense, prelude::*},
    rules::{detective::gamble::split_pot, roll::Contest},
};

#[derive(Clone, Debug, PartialEq)]
pub enum GambleEvent {
    Staked {
        who: CharacterId,
        stake: Money,
    },
    Split,
    Settled {
        who: CharacterId,
        gain: Money,
        balance: Money,
    },
}

impl Referee<'_> {
    /// Gambles against ordinary NPCs, as a single check that wins or loses the stake.
    pub fn gamble(
        &mut self,
        who: CharacterId,
        stake: Money,
        difficulty: Option<Difficulty>,
        options: &RollOptions,
    ) -> RuleResult {
        self.spend_turn(who, None, TurnPart::Skill)?;
        let throw = self.throw(who, Skill::Gamble, options)?;
        self.emit(GambleEvent::Staked { who, stake });
        let roll = Roll::Check(
            throw,
            self.pick_difficulty(difficulty, None, self.campaign.settings.difficulty)?,
        );
        self.resolve(Rolled::new(roll, Consequence::Gamble(stake)))
    }

    /// Rolls a Gamble Rating for everyone in `seats`, and the highest takes the pot. `options`
    /// applies only to the first of them.
    pub fn play_for_pot(
        &mut self,
        seats: &[CharacterId],
        stake: Money,
        mut options: RollOptions,
    ) -> RuleResult {
        let mut throws = Vec::new();
        for &who in seats {
            self.settle_for(who)?;
            can_act::need_money(self.campaign, who, stake, Expense::Game)?;
            throws.push(self.throw(who, Skill::Gamble, &std::mem::take(&mut options))?);
        }
        self.resolve(Rolled::new(
            Roll::Contest(Contest::Pot, throws),
            Consequence::Gamble(stake),
        ))
    }

    pub fn pay_out(&mut self, pending: &PendingRoll, stake: Money) -> RuleResult {
        let players = pending.roll.rollers();
        let gains = match pending.roll.verdict() {
            Verdict::Winners(winners) => {
                if winners.len() > 1 {
                    self.emit(GambleEvent::Split);
                }
                split_pot(stake, &players, &winners)
            }
            verdict => players
                .iter()
                .map(|&who| (who, if verdict.passes() { stake } else { -stake }))
                .collect(),
        };
        for (who, gain) in gains {
            let balance = self.add_money(who, gain, "gambling")?;
            self.emit(GambleEvent::Settled { who, gain, balance });
        }
        Ok(())
    }
}
