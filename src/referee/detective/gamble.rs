//! This module rolls games of chance, and pays out the winnings and losses.

use super::turn::TurnPart;
use crate::{
    referee::{can_act::Outlay, prelude::*},
    rules::{detective::gamble::settle_pot, roll::Contest},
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
        let trial = Roll::Check(
            throw,
            self.agree_on(difficulty, None, self.campaign.settings.difficulty)?,
        );
        self.resolve(Rolled::new(trial, Consequence::Gamble(stake)))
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
            self.settle_around(who)?;
            can_act::need_money(self.campaign, who, stake, Outlay::Game)?;
            throws.push(self.throw(who, Skill::Gamble, &std::mem::take(&mut options))?);
        }
        self.resolve(Rolled::new(
            Roll::Contest(Contest::Pot, throws),
            Consequence::Gamble(stake),
        ))
    }

    pub fn pay_out(&mut self, decision: &PendingRoll, stake: Money) -> RuleResult {
        let players = decision.trial.rollers();
        let gains = match decision.trial.verdict() {
            Verdict::Winners(winners) => {
                if winners.len() > 1 {
                    self.emit(GambleEvent::Split);
                }
                settle_pot(stake, &players, &winners)
            }
            verdict => players
                .iter()
                .map(|&who| (who, if verdict.passes() { stake } else { -stake }))
                .collect(),
        };
        for (who, gain) in gains {
            let balance = self.book(who, gain, "gambling")?;
            self.emit(GambleEvent::Settled { who, gain, balance });
        }
        Ok(())
    }
}
