//! This module makes the rolls that have no automatic consequences, such as those from `/roll`.

use super::{
    Event,
    dice_pool::{DicePool, RollOptions},
    pending_roll::{RollError, RollEvent, Rolled},
    secret::SecretKind,
};
use crate::{
    campaign::hidden_roll::Secrecy,
    ids::HiddenRollId,
    referee::prelude::*,
    rules::{
        plain::{PlainDice, PlainRoll},
        roll::Contest,
        story::test::Test,
        subject::Subject,
    },
};

/// What a typed roll means for a particular character, worked out before any die is rolled.
#[derive(Clone, Debug)]
pub enum RollPlan {
    /// These are plain dice such as `2d6+1`, with their faces if the roller threw real dice.
    Plain(PlainDice, Option<Vec<u32>>),
    /// These are two tests or two Ratings, and neither side has a sheet.
    Contest(Box<[Self; 2]>),
    /// This is a skill roll: a check if it has a difficulty, and otherwise a Rating.
    Dice(DicePool, Option<Difficulty>, RollOptions),
    Test(Test, RollOptions),
    /// The roller has no sheet to give their level in this skill or ability.
    NoSheet(Subject),
}

#[derive(Clone, Copy, PartialEq)]
pub enum RollOccasion {
    Free,
    /// A GM called for the roll. `target` is the character whom the roll is aimed at.
    Called {
        target: Option<CharacterId>,
    },
    Secret(Secrecy),
}

pub struct FreeRoll {
    /// The character is `None` for a roll that is made without a sheet.
    pub who: Option<CharacterId>,
    pub plan: RollPlan,
    /// This character resists the roll with this skill.
    pub against: Option<(CharacterId, Skill)>,
    pub remark: Option<Phrase>,
    pub occasion: RollOccasion,
}

impl Referee<'_> {
    pub fn roll(&mut self, roll: FreeRoll) -> RuleResult {
        let (RollOccasion::Secret(secrecy), who) = (roll.occasion, roll.who) else {
            return self.make_roll(roll, None);
        };
        let id = self.begin_secret(secrecy, None);
        // With `gm` secrecy the roll belongs to the character's player, even if a GM made it, so
        // that the player can see the result.
        let player = who
            .and_then(|who| self.get(who).ok()?.player)
            .filter(|_| secrecy == Secrecy::Gm);
        if let Some(roll) = self.campaign.hidden_rolls.get_mut(&id) {
            roll.by = player.or(roll.by);
        }
        self.in_secret(id, SecretKind::Roll { who, secrecy }, |referee| {
            referee.make_roll(roll, Some(id))
        })?;
        if secrecy != Secrecy::Me {
            self.emit(Event::Separate(vec![
                RollEvent::InSecret { id, who }.into(),
            ]));
        }
        Ok(())
    }

    fn make_roll(&mut self, roll: FreeRoll, hidden: Option<HiddenRollId>) -> RuleResult {
        let FreeRoll {
            who,
            plan,
            against,
            remark,
            occasion,
        } = roll;
        if let Some(remark) = remark {
            self.emit(RollEvent::Remark(remark));
        }
        if let (Some(who), Some(against), RollPlan::Dice(pool, _, options)) = (who, against, &plan)
            && let Some(skill) = pool.throw.skill
        {
            return self.oppose((who, skill), against, options);
        }
        let Some(mut rolled) = self.roll_plan(who, plan)? else {
            return Ok(());
        };
        if let (Some(who), RollOccasion::Called { target: Some(_) }) = (who, occasion)
            && self.has_knack(who, Knack::ColdRead)
        {
            rolled.use_knack(who, Knack::ColdRead);
        }
        let can_earn =
            !self.campaign.settings.strict || matches!(occasion, RollOccasion::Called { .. });
        if let Some(kept) = hidden.and_then(|id| self.campaign.hidden_rolls.get_mut(&id)) {
            kept.roll = Some(rolled.clone());
            kept.can_earn = can_earn;
        }
        let blind = occasion == RollOccasion::Secret(Secrecy::Blind);
        let skill = rolled.throws().first().and_then(|throw| throw.skill);
        self.resolve(Rolled {
            can_earn: can_earn && !blind,
            stands_at_once: blind,
            hidden,
            ..Rolled::new(rolled, Consequence::Nothing)
        })?;
        if let (
            Some(who),
            Some(skill),
            RollOccasion::Called {
                target: Some(target),
            },
        ) = (who, skill, occasion)
        {
            self.make_impression(who, skill, target);
        }
        Ok(())
    }

    /// Rolls the dice of a plan. Plain dice are reported at once and give `None`, because nobody
    /// can change them afterwards.
    fn roll_plan(&mut self, who: Option<CharacterId>, plan: RollPlan) -> RuleResult<Option<Roll>> {
        Ok(Some(match plan {
            RollPlan::NoSheet(_) => return Err(RollError::NoSheet.into()),
            RollPlan::Contest(sides) => {
                let [mine, theirs] = *sides;
                match (self.roll_plan(None, mine)?, self.roll_plan(None, theirs)?) {
                    (Some(Roll::Straight(mine)), Some(Roll::Straight(theirs))) => Roll::Versus {
                        tests: [mine, theirs],
                        slack: 0,
                    },
                    (mine, theirs) => Roll::Contest(
                        Contest::Opposed,
                        mine.iter()
                            .chain(&theirs)
                            .flat_map(Roll::throws)
                            .cloned()
                            .collect(),
                    ),
                }
            }
            RollPlan::Plain(sum, entered) => {
                self.marks.rolled = true;
                let rolled = PlainRoll::new(sum, entered, self.dice);
                self.emit(RollEvent::Plain(rolled));
                return Ok(None);
            }
            RollPlan::Dice(pool, difficulty, mut options) => {
                if let Some((who, skill)) = who.zip(pool.throw.skill) {
                    if skill.is_physical() {
                        can_act::need_free(self.campaign, who)?;
                    }
                    options = self.pay_for_skill(who, skill, &options)?;
                }
                let throw = self.roll_dice_pool(pool, &options);
                match difficulty {
                    Some(difficulty) => Roll::Check(throw, difficulty),
                    None => Roll::Rating(throw),
                }
            }
            RollPlan::Test(mut test, options) => {
                if let Some(who) = who {
                    test.forced = self.begin_test(who, test.ability)?;
                }
                Roll::Straight(self.roll_test(test, &options))
            }
        }))
    }
}
