//! This module rolls the detective game's attacks (striking, shooting, wrestling and running
//! someone down with a car), and applies the injuries and holds that result.

use std::cmp::Ordering;

use super::{harm::StressCause, hostage::HostageEvent, turn::TurnPart};
use crate::{
    campaign::channel_state::ChannelState,
    referee::{both_games, prelude::*},
    rules::{
        detective::{
            attack::{self, AttackKind, AttackMeans, AttackPlan, AttackPool, Fighter},
            hostage::Risk,
            injury::{Damage, InjuryResult},
            knack::WIDE_MARGIN,
            stance,
        },
        roll::Contest,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum AttackEvent {
    Begun {
        by: CharacterId,
        target: CharacterId,
        means: AttackMeans,
        plan: AttackPlan,
        named_difficulty: bool,
    },
    Missed(CharacterId),
    Blocked(CharacterId),
    Unopposed(CharacterId),
    Haymaker,
    /// A Blind Fire shot missed. The target cannot hit back.
    BlindFireMissed,
    TiedGunfight,
    TiedBout,
    /// The Come-Along Hold knack made one wrestling win count as two.
    CountsTwice,
    Bout {
        winner: CharacterId,
        loser: CharacterId,
        subdued: bool,
    },
    /// The attack can be offered again, because neither side is helpless and the attacker is not in
    /// a turn order.
    CanRepeat {
        by: CharacterId,
        target: CharacterId,
        means: AttackMeans,
        difficulty: Option<Difficulty>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AttackError {
    Oneself(CharacterId),
    DeadAlready(CharacterId),
    NothingToWrestle(CharacterId),
    BehindHostage(CharacterId),
    CannotFireBlind,
}

/// An attack that a character wants to make, before the rules have checked it.
#[derive(Clone, Debug, Default)]
pub struct AttackRequest {
    pub by: CharacterId,
    pub target: CharacterId,
    pub means: AttackMeans,
    pub blind_fire: bool,
    pub difficulty: Option<Difficulty>,
    pub options: RollOptions,
}

pub fn can_fire_blind(character: &Character) -> bool {
    character.detective.knacks.has(Knack::BlindFire) && character.detective.stance.in_cover
}

fn fighter<'a>(place: &ChannelState, character: &'a Character) -> Fighter<'a> {
    Fighter {
        character,
        has_hostage: place.hostage_taker() == Some(character.id),
    }
}

/// Returns the skill and level that `me` and `them` would each roll in a contest, in that order.
/// Returns `None` if the opponent would not roll.
pub fn opposed(
    place: &ChannelState,
    skill: Skill,
    me: &Character,
    them: &Character,
) -> Option<[(Skill, u32); 2]> {
    let answer = match skill {
        Skill::Strike | Skill::Shoot | Skill::CoverAndShoot => {
            let means = if skill == Skill::Strike {
                AttackMeans::Strike
            } else {
                AttackMeans::Shoot
            };
            let plan = attack::plan(means, fighter(place, me), fighter(place, them), false);
            if let Some(defence) = plan.defender {
                return Some([
                    (plan.attacker.skill, plan.attacker.level(me)),
                    (defence.skill, defence.level(them)),
                ]);
            }
            Some(skill).filter(|&skill| skill == Skill::CoverAndShoot)?
        }
        _ => skill.opposite(),
    };
    Some([
        (skill, me.detective.dice(skill)),
        (answer, them.detective.dice(answer)),
    ])
}

impl Referee<'_> {
    pub fn attack(&mut self, attempt: &AttackRequest) -> RuleResult {
        let plan = self.plan_attack(attempt)?;
        self.spend_turn(attempt.by, Some(attempt.target), TurnPart::Skill)?;
        let bystanders = match &self.place().standoff {
            Some(standoff) if plan.form == AttackKind::PastHostage => standoff.people(),
            _ => Vec::new(),
        };
        self.settle_for_all(&bystanders)?;
        let set = self.difficulty_of([attempt.target]);
        self.pick_difficulty(attempt.difficulty, set, self.campaign.settings.difficulty)?;
        let options = self.pay_for_skill(attempt.by, plan.attacker.skill, &attempt.options)?;
        let rolled = self.roll_attack(
            &AttackRequest {
                options,
                ..*attempt
            },
            plan,
            bystanders,
        )?;
        self.resolve(rolled)
    }

    /// Rolls a Strike for an NPC whom the bot plays, without using a turn. The caller resolves it.
    pub fn roll_npc_strike(&mut self, by: CharacterId, target: CharacterId) -> RuleResult<Rolled> {
        let attempt = AttackRequest {
            by,
            target,
            means: AttackMeans::Strike,
            ..AttackRequest::default()
        };
        self.roll_attack(&attempt, self.plan_attack(&attempt)?, Vec::new())
    }

    fn plan_attack(&self, attempt: &AttackRequest) -> RuleResult<AttackPlan> {
        let &AttackRequest {
            by, target, means, ..
        } = attempt;
        let place = self.place();
        let [attacker, defender] =
            [self.get(by)?, self.get(target)?].map(|it| self.campaign.as_played(it));
        let attacker = fighter(place, &attacker);
        let defender = fighter(place, &defender);
        let is_hostage = place
            .standoff
            .as_ref()
            .is_some_and(|it| it.people().contains(&by));
        let is_shielded =
            means == AttackMeans::Car || (means == AttackMeans::Wrestle && !is_hostage);
        let shoots_back = !defender.has_hostage && !defender.character.is_helpless();
        let error = match means {
            _ if by == target => AttackError::Oneself(target),
            _ if defender.character.dead => AttackError::DeadAlready(target),
            AttackMeans::Wrestle if defender.character.is_helpless() => {
                AttackError::NothingToWrestle(target)
            }
            _ if defender.has_hostage && is_shielded => AttackError::BehindHostage(target),
            _ if !attempt.blind_fire => {
                return Ok(attack::plan(
                    means,
                    attacker,
                    defender,
                    attempt.difficulty.is_some(),
                ));
            }
            _ if can_fire_blind(attacker.character) && shoots_back => {
                return Ok(attack::blind_fire(defender));
            }
            _ => AttackError::CannotFireBlind,
        };
        Err(error.into())
    }

    fn roll_attack(
        &mut self,
        attempt: &AttackRequest,
        plan: AttackPlan,
        bystanders: Vec<CharacterId>,
    ) -> RuleResult<Rolled> {
        let &AttackRequest {
            by,
            target,
            means,
            difficulty,
            ..
        } = attempt;
        self.emit(AttackEvent::Begun {
            by,
            target,
            means,
            plan,
            named_difficulty: difficulty.is_some(),
        });
        if means != AttackMeans::Shoot {
            self.break_cover(by)?;
        }
        if means == AttackMeans::Wrestle {
            self.break_cover(target)?;
        }
        if both_games::plays_both(self.campaign) {
            self.raise_level(by, means.violence_level());
        }
        let throw = self.roll_pool(by, plan.attacker, &attempt.options)?;
        let roll = match (plan.form, plan.defender) {
            (AttackKind::Check, _) => {
                let difficulty = difficulty.or(self.difficulty_of([target]));
                Roll::Check(
                    throw,
                    difficulty.unwrap_or(self.campaign.settings.difficulty),
                )
            }
            (_, None) => Roll::Rating(throw),
            (form, Some(defence)) => {
                let is_blow = matches!(form, AttackKind::Blow | AttackKind::BlindFire);
                let defence = self.roll_pool(target, defence, &RollOptions::default())?;
                Roll::Contest(
                    if is_blow {
                        Contest::Blow
                    } else {
                        Contest::Even
                    },
                    vec![throw, defence],
                )
            }
        };
        let rolled = Rolled::new(
            roll,
            Consequence::Attack {
                means,
                form: plan.form,
                target,
            },
        );
        Ok(Rolled {
            stands_at_once: plan.form == AttackKind::Unopposed,
            ..rolled.involving(bystanders).involving([target])
        })
    }

    fn roll_pool(
        &mut self,
        who: CharacterId,
        pool: AttackPool,
        options: &RollOptions,
    ) -> RuleResult<Throw> {
        self.throw_at(who, pool.skill, pool.level(self.get(who)?), options)
    }

    /// Applies the consequences of an attack whose roll stands.
    pub fn finish_attack(
        &mut self,
        pending: &PendingRoll,
        means: AttackMeans,
        form: AttackKind,
        target: CharacterId,
    ) -> RuleResult {
        let Some(by) = pending.roll.throws().first().and_then(|throw| throw.who) else {
            return Ok(());
        };
        let won = pending.roll.verdict().passes();
        self.deal_damage(&pending.roll, by, target, means, form)?;
        if form == AttackKind::PastHostage && !won {
            self.endanger_hostage(pending.channel, by, Risk::MissedAttack)?;
        }
        let had_hostage = self
            .campaign
            .channel_state(pending.channel)
            .standoff
            .is_some();
        self.campaign.tidy();
        if had_hostage
            && self
                .campaign
                .channel_state(pending.channel)
                .standoff
                .is_none()
        {
            self.emit(HostageEvent::Dissolved);
        }
        let is_arrest = self.note_attack(by, target);
        if self.place().is_fighting(by) {
            self.after_action(by);
        } else if !is_arrest && !self.get(by)?.is_helpless() && !self.get(target)?.is_helpless() {
            self.emit(AttackEvent::CanRepeat {
                by,
                target,
                means,
                difficulty: pending.roll.difficulty(),
            });
        }
        Ok(())
    }

    fn deal_damage(
        &mut self,
        roll: &Roll,
        by: CharacterId,
        target: CharacterId,
        means: AttackMeans,
        form: AttackKind,
    ) -> RuleResult {
        let result = match roll.verdict() {
            Verdict::Check(outcome) => {
                match means.damage(outcome, roll.throws().first().map_or(0, Throw::dice)) {
                    Some(damage) => self.hit(by, target, means, damage)?,
                    None => self.emit(AttackEvent::Missed(target)),
                }
                return Ok(());
            }
            Verdict::Against(results) => results.first().copied().unwrap_or(Ordering::Equal),
            _ => Ordering::Greater,
        };
        let by_far = roll.margin() >= WIDE_MARGIN;
        match (form, result) {
            (AttackKind::Bout, Ordering::Equal) => self.emit(AttackEvent::TiedBout),
            (AttackKind::Bout, Ordering::Greater) => self.win_bout(by, target, by_far)?,
            (AttackKind::Bout, Ordering::Less) => self.win_bout(target, by, by_far)?,
            (AttackKind::Blow, Ordering::Greater)
                if by_far && self.has_knack(by, Knack::Haymaker) =>
            {
                self.emit(AttackEvent::Haymaker);
                self.hit(by, target, means, Damage::of(2))?;
            }
            (AttackKind::Unopposed, _) => {
                self.emit(AttackEvent::Unopposed(target));
                self.hit(by, target, means, Damage::HIT)?;
            }
            (_, Ordering::Greater) => self.hit(by, target, means, Damage::HIT)?,
            (AttackKind::Blow, _) => self.emit(AttackEvent::Blocked(target)),
            (AttackKind::BlindFire, _) => self.emit(AttackEvent::BlindFireMissed),
            (_, Ordering::Less) => self.hit(target, by, AttackMeans::Shoot, Damage::HIT)?,
            (_, Ordering::Equal) => self.emit(AttackEvent::TiedGunfight),
        }
        Ok(())
    }

    fn hit(
        &mut self,
        by: CharacterId,
        victim: CharacterId,
        means: AttackMeans,
        damage: Damage,
    ) -> RuleResult {
        match self.hurt(victim, damage, true)? {
            InjuryResult::Killed => self.add_stress(by, StressCause::Killing),
            _ if means == AttackMeans::Shoot => self.add_stress(by, StressCause::Shooting),
            _ => Ok(()),
        }
    }

    fn win_bout(&mut self, winner: CharacterId, loser: CharacterId, by_far: bool) -> RuleResult {
        if by_far
            && self.has_knack(winner, Knack::ComeAlongHold)
            && self
                .get_mut(loser)?
                .detective
                .stance
                .losing_to
                .insert(winner)
        {
            self.emit(AttackEvent::CountsTwice);
        }
        let mut on_top = self.get(winner)?.clone();
        let subdued = stance::win_round(&mut on_top, self.get_mut(loser)?);
        self.campaign.characters.insert(winner, on_top);
        self.emit(AttackEvent::Bout {
            winner,
            loser,
            subdued,
        });
        Ok(())
    }
}
