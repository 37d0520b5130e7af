//! This module starts a chase, rolls it round by round, and decides whether the quarry is caught. A
//! chase has one quarry, and a separate `Pursuit` with its own score for each pursuer.

use super::harm::StressCause;
use crate::{
    campaign::channel_state::ChannelState,
    ids::RoundId,
    referee::{RuleError, prelude::*},
    rules::{
        detective::chase::{Pursuit, ROUNDS_TO_WIN, Role, Runner, Side, Vehicle},
        roll::Contest,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum ChaseEvent {
    Begun {
        pursuer: Runner,
        quarry: Runner,
    },
    HeadStart(Runner),
    /// The quarry's Slippery knack costs this pursuer a die.
    Slowed(CharacterId),
    Tie,
    GaveUp(CharacterId),
    /// The event lists every pursuit of one quarry, to show the scores.
    Scores(Vec<Pursuit>),
    GoesOn(Pursuit),
    Caught {
        quarry: Runner,
        by: Vec<Runner>,
    },
    Escaped(Runner),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ChaseError {
    Oneself(CharacterId),
    /// This pursuer has already lost the quarry, and cannot rejoin the chase.
    LeftBehind(Runner),
    TooMany,
    Busy {
        pursuer: Runner,
        quarry: Runner,
    },
}

/// One runner's part in the next round of one or more pursuits.
#[derive(Clone, Debug)]
pub struct Leg {
    pub who: CharacterId,
    pub role: Role,
    pub rounds: Vec<RoundId>,
}

impl Leg {
    /// Returns the character's next leg, in the preferred role if they have a pursuit in that role
    /// and otherwise in the other. Returns `None` if they are in no chase.
    pub fn next(place: &ChannelState, who: CharacterId, preferred: Role) -> Option<Self> {
        [preferred, preferred.other()].into_iter().find_map(|role| {
            let theirs = place
                .running_pursuits()
                .filter(|it| it.role_of(who) == Some(role));
            let rounds: Vec<RoundId> = theirs.map(|pursuit| pursuit.round).collect();
            (!rounds.is_empty()).then_some(Self { who, role, rounds })
        })
    }
}

impl Referee<'_> {
    /// Returns the current round of the pursuit between two runners, starting the pursuit if
    /// needed.
    pub fn begin_chase(
        &mut self,
        who: CharacterId,
        role: Role,
        other: Runner,
    ) -> RuleResult<RoundId> {
        for runner in [Some(who), other.id()].into_iter().flatten() {
            can_act::need_free(self.campaign, runner)?;
        }
        let me = Runner::Character(who);
        if me == other {
            return Err(ChaseError::Oneself(who).into());
        }
        let (pursuer, quarry) = if role == Role::Pursuer {
            (me, other)
        } else {
            (other, me)
        };
        if let Some(round) = self.running_between(&pursuer, &quarry)? {
            return Ok(round);
        }
        let joined = self
            .place()
            .running_pursuits()
            .find(|it| it.quarry.runner == quarry);
        let driving = joined.is_some_and(|it| it.quarry.driving);
        let set = self.difficulty_of(quarry.id().into_iter().chain(pursuer.id()));
        let difficulty = joined
            .map(|it| it.difficulty)
            .or(set)
            .unwrap_or(self.campaign.settings.difficulty);
        self.emit(ChaseEvent::Begun {
            pursuer: pursuer.clone(),
            quarry: quarry.clone(),
        });
        let runners: Vec<CharacterId> = pursuer.id().into_iter().chain(quarry.id()).collect();
        self.hand_over_to_chase(who, &runners)?;
        for runner in runners {
            self.leave_position(runner)?;
        }
        let head_start = pursuer
            .id()
            .is_some_and(|who| self.has_knack(who, Knack::Bloodhound));
        if head_start {
            self.emit(ChaseEvent::HeadStart(pursuer.clone()));
        }
        let round = self.campaign.new_id();
        let pursuer = Side {
            runner: pursuer,
            driving: false,
            wins: head_start.into(),
        };
        let quarry = Side {
            runner: quarry,
            driving,
            wins: 0,
        };
        self.place_mut().pursuits.push(Pursuit {
            round,
            pursuer,
            quarry,
            difficulty,
        });
        Ok(round)
    }

    /// Returns the current round if the pursuit is running, or `None` if it is free to start.
    fn running_between(
        &self,
        pursuer: &Runner,
        quarry: &Runner,
    ) -> Result<Option<RoundId>, ChaseError> {
        let place = self.place();
        match place
            .pursuits
            .iter()
            .find(|it| it.is_between(pursuer, quarry))
        {
            Some(pursuit) if pursuit.winner().is_none() => return Ok(Some(pursuit.round)),
            Some(_) => return Err(ChaseError::LeftBehind(pursuer.clone())),
            None if place.pursuits.is_full() => return Err(ChaseError::TooMany),
            None => {}
        }
        match place
            .running_pursuits()
            .find(|it| it.pursuer.runner == *pursuer || it.is_between(quarry, pursuer))
        {
            Some(busy) => Err(ChaseError::Busy {
                pursuer: busy.pursuer.runner.clone(),
                quarry: busy.quarry.runner.clone(),
            }),
            None => Ok(None),
        }
    }

    /// Starts a chase without rolling, so that the pursuer's player rolls the first round.
    pub fn announce_chase(&mut self, pursuer: CharacterId, quarry: CharacterId) -> RuleResult {
        self.settle_for(quarry)?;
        let round = self.begin_chase(pursuer, Role::Pursuer, Runner::Character(quarry))?;
        self.report_chase(self.mover.channel, &[round])
    }

    fn pursuits_of<'a>(&'a mut self, leg: &'a Leg) -> impl Iterator<Item = &'a mut Pursuit> {
        self.place_mut()
            .pursuits
            .iter_mut()
            .filter(|it| leg.rounds.contains(&it.round))
    }

    /// Sets the difficulty and who is driving, for the rest of the chase. `None` changes nothing.
    pub fn set_chase_terms(
        &mut self,
        leg: &Leg,
        difficulty: Option<Difficulty>,
        vehicle: Option<Vehicle>,
    ) -> RuleResult {
        for pursuit in self
            .place()
            .pursuits
            .iter()
            .filter(|it| leg.rounds.contains(&it.round))
        {
            let set = self.difficulty_of(
                pursuit
                    .quarry
                    .runner
                    .id()
                    .into_iter()
                    .chain(pursuit.pursuer.runner.id()),
            );
            self.pick_difficulty(
                difficulty,
                set.map(|_| pursuit.difficulty),
                pursuit.difficulty,
            )?;
        }
        for pursuit in self.pursuits_of(leg) {
            pursuit.difficulty = difficulty.unwrap_or(pursuit.difficulty);
            if let Some(vehicle) = vehicle {
                pursuit.side_mut(leg.role).driving = matches!(vehicle, Vehicle::Me | Vehicle::Both);
                pursuit.side_mut(leg.role.other()).driving =
                    matches!(vehicle, Vehicle::Them | Vehicle::Both);
            }
        }
        Ok(())
    }

    pub fn give_up(&mut self, leg: &Leg) -> RuleResult {
        for pursuit in self.pursuits_of(leg) {
            pursuit.side_mut(leg.role.other()).wins = ROUNDS_TO_WIN;
        }
        self.emit(ChaseEvent::GaveUp(leg.who));
        self.report_chase(self.mover.channel, &leg.rounds)
    }

    /// Rolls one round. Players' characters and Bosses roll Ratings against each other, and make a
    /// check against anyone else.
    pub fn run_leg(&mut self, leg: &Leg, options: &RollOptions) -> RuleResult {
        let role = leg.role;
        let pursuits: Vec<Pursuit> = self.pursuits_of(leg).map(|it| it.clone()).collect();
        let opponent = |pursuit: &Pursuit| pursuit.side(role.other()).runner.id();
        self.settle_for_all(&pursuits.iter().filter_map(opponent).collect::<Vec<_>>())?;
        let Some(skill) = pursuits.first().map(|it| it.skill(role)) else {
            return Ok(());
        };
        let options = &self.pay_for_skill(leg.who, skill, options)?;
        let is_rated = |who: CharacterId| self.get(who).is_ok_and(Character::rolls_ratings);
        let (rated, ordinary): (Vec<&Pursuit>, Vec<&Pursuit>) = pursuits
            .iter()
            .partition(|it| opponent(it).is_some_and(is_rated));
        let consequence = |role, pursuits: &[&Pursuit]| Consequence::Chase {
            role,
            rounds: pursuits.iter().map(|it| it.round).collect(),
        };
        let rolled = match (rated.first(), ordinary.first()) {
            (Some(first), _) if is_rated(leg.who) => {
                let mut throws = vec![self.roll_runner(first, role, options)?];
                for pursuit in &rated {
                    throws.push(self.roll_runner(
                        pursuit,
                        role.other(),
                        &RollOptions::default(),
                    )?);
                }
                Rolled::new(
                    Roll::Contest(Contest::Even, throws),
                    consequence(role, &rated),
                )
            }
            // An ordinary NPC does not roll against a player's character or a Boss.
            (Some(first), _) => {
                let options = RollOptions {
                    paid: false,
                    ..options.clone()
                };
                let roll = Roll::Check(
                    self.roll_runner(first, role.other(), &options)?,
                    first.difficulty,
                );
                Rolled::new(roll, consequence(role.other(), &[first])).involving([leg.who])
            }
            (None, Some(first)) => {
                let roll = Roll::Check(self.roll_runner(first, role, options)?, first.difficulty);
                Rolled::new(roll, consequence(role, &ordinary))
                    .involving(ordinary.iter().filter_map(|it| opponent(it)))
            }
            (None, None) => return Ok(()),
        };
        self.resolve(rolled)
    }

    /// Rolls for the runner who has `role` in the pursuit.
    fn roll_runner(
        &mut self,
        pursuit: &Pursuit,
        role: Role,
        options: &RollOptions,
    ) -> RuleResult<Throw> {
        let who = pursuit.side(role).runner.id().ok_or(RuleError::Gone)?;
        let skill = pursuit.skill(role);
        let is_slippery = pursuit
            .quarry
            .runner
            .id()
            .is_some_and(|it| self.has_knack(it, Knack::Slippery));
        let slowed = skill == Skill::Chase && is_slippery;
        if slowed {
            self.emit(ChaseEvent::Slowed(who));
        }
        let level = (self.get(who)?.detective.dice(skill) - u32::from(slowed)).max(1);
        self.throw_at(who, skill, level, options)
    }

    pub fn score_chase(
        &mut self,
        pending: &PendingRoll,
        role: Role,
        rounds: &[RoundId],
    ) -> RuleResult {
        let verdict = pending.roll.verdict();
        let mut scored = Vec::new();
        for (at, round) in rounds.iter().enumerate() {
            let next = self.campaign.new_id();
            let pursuits = &mut self.campaign.channel_state_mut(pending.channel).pursuits;
            let Some(pursuit) = pursuits.iter_mut().find(|it| it.round == *round) else {
                continue;
            };
            pursuit.round = next;
            scored.push(next);
            match &verdict {
                Verdict::Check(outcome) => pursuit.score_check(
                    role,
                    *outcome,
                    pending.roll.throws().first().map_or(0, Throw::dice),
                ),
                Verdict::Against(results) if let Some(&result) = results.get(at) => {
                    pursuit.score_ratings(role, result);
                    if result.is_eq() {
                        self.emit(ChaseEvent::Tie);
                    }
                }
                _ => {}
            }
        }
        self.stress_if_costly(&pending.roll)?;
        self.report_chase(pending.channel, &scored)
    }

    /// Reports the scores of the chase that these rounds belong to. Ends the chase if any pursuer
    /// has won, or if all of them have lost.
    fn report_chase(&mut self, channel: ChannelId, rounds: &[RoundId]) -> RuleResult {
        let mut chase = self.campaign.channel_state(channel).pursuits.clone();
        let Some(latest) = chase.iter().find(|it| rounds.contains(&it.round)).cloned() else {
            return Ok(());
        };
        let quarry = &latest.quarry.runner;
        chase.retain(|it| it.quarry.runner == *quarry);
        self.emit(ChaseEvent::Scores(chase.to_vec()));
        let catchers = chase.iter().filter(|it| it.winner() == Some(Role::Pursuer));
        let by: Vec<Runner> = catchers.map(|it| it.pursuer.runner.clone()).collect();
        let caught = !by.is_empty();
        if caught {
            self.emit(ChaseEvent::Caught {
                quarry: quarry.clone(),
                by,
            });
        } else if let Some(running) = [&latest]
            .into_iter()
            .chain(&chase)
            .find(|it| it.winner().is_none())
        {
            self.emit(ChaseEvent::GoesOn(running.clone()));
            return Ok(());
        } else {
            self.emit(ChaseEvent::Escaped(quarry.clone()));
            for pursuer in chase.iter().filter_map(|it| it.pursuer.runner.id()) {
                self.add_stress(pursuer, StressCause::QuarryLost)?;
            }
        }
        self.note_chase(quarry, caught);
        self.campaign
            .channel_state_mut(channel)
            .pursuits
            .retain(|it| it.quarry.runner != *quarry);
        Ok(())
    }
}
