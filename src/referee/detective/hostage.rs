//! This module runs hostage standoffs: it starts and ends them, rolls pleas, and decides whether a
//! hostage is harmed.

use super::{harm::StressCause, turn::TurnPart};
use crate::{
    campaign::channel_state::ChannelState,
    referee::prelude::*,
    rules::{
        detective::{
            chase::Runner,
            hostage::{Risk, SUCCESSES_PER_TAKER, Standoff},
            injury::Damage,
            point_of_view::DifficultyPart,
        },
        dice::Face,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum HostageEvent {
    Taken(Standoff),
    /// The standoff continues, so the players are offered a plea.
    Continues(Standoff),
    TalkedDown {
        taker: CharacterId,
        hostage: Runner,
    },
    GroupProgress {
        gained: u32,
        successes: u32,
        needed: u32,
    },
    Endangered {
        hostage: Runner,
        risk: Risk,
        face: Face,
    },
    /// A hostage who has no character sheet was hit.
    Hit(Name),
    /// The standoff ended by itself, because the taker is down or the hostage is dead.
    Dissolved,
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HostageError {
    NoStandoff,
    UnderWay,
    Oneself(CharacterId),
    IsTheTaker(CharacterId),
    OnlyCharm,
}

pub fn standoff_in(place: &ChannelState) -> RuleResult<&Standoff> {
    Ok(place.standoff.as_ref().ok_or(HostageError::NoStandoff)?)
}

impl Referee<'_> {
    pub fn take_hostages(&mut self, standoff: Standoff) -> RuleResult {
        if let Standoff::Shield {
            taker,
            hostage: Runner::Character(hostage),
            ..
        } = standoff
        {
            can_act::need_alive(self.campaign, hostage)?;
            if hostage == taker {
                return Err(HostageError::Oneself(taker).into());
            }
        }
        self.emit(HostageEvent::Taken(standoff.clone()));
        self.begin_standoff(standoff)
    }

    pub fn begin_standoff(&mut self, standoff: Standoff) -> RuleResult {
        if self.place().standoff.is_some() {
            return Err(HostageError::UnderWay.into());
        }
        self.place_mut().standoff = Some(standoff.clone());
        self.emit(HostageEvent::Continues(standoff));
        Ok(())
    }

    pub fn plead(
        &mut self,
        who: CharacterId,
        skill: Skill,
        difficulty: Option<Difficulty>,
        options: &RollOptions,
    ) -> RuleResult {
        // A waiting roll that was settled just before this move may have ended the standoff.
        let Some(standoff) = self.place().standoff.clone() else {
            return Ok(());
        };
        if standoff.taker() == Some(who) {
            return Err(HostageError::IsTheTaker(who).into());
        } else if skill != Skill::Charm && standoff.taker().is_none() {
            return Err(HostageError::OnlyCharm.into());
        }
        self.spend_turn(who, standoff.taker(), TurnPart::Skill)?;
        let throw = self.throw(who, skill, options)?;
        let roll = match standoff {
            Standoff::Shield {
                taker,
                difficulty: set,
                ..
            } => {
                let difficulty = self.pick_difficulty(
                    difficulty,
                    set.or(self.difficulty_of([taker])),
                    self.campaign.settings.difficulty,
                )?;
                Roll::Check(
                    throw,
                    self.get(taker)?
                        .detective
                        .view_of(who)
                        .adjust(difficulty, DifficultyPart::Level),
                )
            }
            Standoff::Group { level, .. } => Roll::Tally(
                throw,
                Difficulty::nearest(
                    self.pick_difficulty(
                        difficulty,
                        Some(Difficulty::nearest(level, 1)),
                        self.campaign.settings.difficulty,
                    )?
                    .level(),
                    1,
                ),
            ),
        };
        self.resolve(Rolled::new(roll, Consequence::Plea).involving(standoff.people()))?;
        if let Some(taker) = standoff
            .taker()
            .filter(|_| self.campaign.open_cases().all(|case| case.arrest.is_none()))
        {
            self.make_impression(who, skill, taker);
        }
        Ok(())
    }

    pub fn finish_plea(&mut self, pending: &PendingRoll, who: CharacterId) -> RuleResult {
        let channel = pending.channel;
        match (
            self.campaign.channel_state(channel).standoff.clone(),
            pending.roll.verdict(),
        ) {
            (Some(Standoff::Shield { taker, hostage, .. }), Verdict::Check(outcome))
                if outcome.passes() =>
            {
                self.emit(HostageEvent::TalkedDown { taker, hostage });
                self.campaign.channel_state_mut(channel).standoff = None;
                self.stress_if_costly(&pending.roll)?;
            }
            (Some(Standoff::Shield { taker, .. }), Verdict::Check(_)) => {
                self.provoke(who, taker);
                self.endanger_hostage(channel, who, Risk::FailedPlea)?;
            }
            (
                Some(Standoff::Group {
                    takers,
                    level,
                    successes,
                }),
                Verdict::Tally(gained),
            ) => {
                let successes = successes + gained;
                let needed = takers * SUCCESSES_PER_TAKER;
                self.emit(HostageEvent::GroupProgress {
                    gained,
                    successes,
                    needed,
                });
                self.campaign.channel_state_mut(channel).standoff =
                    (successes < needed).then_some(Standoff::Group {
                        takers,
                        level,
                        successes,
                    });
            }
            _ => {}
        }
        self.campaign.tidy();
        match self.place().standoff.clone() {
            Some(standoff) if self.place().combat.is_none() => {
                self.emit(HostageEvent::Continues(standoff))
            }
            _ => self.after_action(who),
        }
        Ok(())
    }

    /// Rolls a die to see whether a failed plea or attack harms the hostage. If it does, the
    /// character who failed, `cause`, takes stress.
    pub(super) fn endanger_hostage(
        &mut self,
        channel: ChannelId,
        cause: CharacterId,
        risk: Risk,
    ) -> RuleResult {
        let Some(Standoff::Shield { hostage, .. }) =
            self.campaign.channel_state(channel).standoff.clone()
        else {
            return Ok(());
        };
        let face = self.dice.face();
        self.emit(HostageEvent::Endangered {
            hostage: hostage.clone(),
            risk,
            face,
        });
        if !risk.harms(face) {
            return Ok(());
        }
        match hostage {
            Runner::Character(who) => _ = self.hurt(who, Damage::HIT, true)?,
            Runner::Ordinary(name) => self.emit(HostageEvent::Hit(name)),
        }
        self.add_stress(cause, StressCause::HostageHurt)
    }

    pub fn end_standoff(&mut self) -> RuleResult {
        let channel = self.mover.channel;
        let people = standoff_in(self.place())?.people();
        self.settle(|it| {
            it.channel == channel
                && (it.consequence == Consequence::Plea || it.involves_any(&people))
        })?;
        self.place_mut().standoff = None;
        self.emit(HostageEvent::Ended);
        Ok(())
    }
}
