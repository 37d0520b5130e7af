//! This module lets a GM set the numbers and conditions on a character's sheet directly. Every
//! value is handled as an integer: a condition is 0 or 1, money is in cents, and a rank is its
//! position in the list of ranks.

use std::fmt;

use crate::{
    referee::prelude::*,
    rules::{
        detective::{
            career::Rank,
            injury::{Damage, LastingWound},
            skill::HIGHEST_LEVEL,
            stance::Stance,
            substance::Substance,
        },
        story::{ability::SCORES, wound::Severity},
    },
    text::vocabulary::vocabulary,
};

/// A GM may set an ordinary counter to at most this value.
pub const MOST_COUNT: i32 = 9999;

vocabulary! {
    pub enum Counter {
        Injuries = "Injuries" | "injury",
        Stress = "Stress",
        DetectiveDice = "Detective Dice" | "detective die",
        Money = "Money" | "cash",
        SkillPoints = "Skill points",
        NoirPoints = "Noir Points",
        Rank = "Rank",
        Solved = "Solved cases" | "cases solved",
        Failed = "Failed cases" | "cases failed",
        LostSleep = "Lost sleep" | "sleep penalty",
        Hunger = "Hunger" | "food penalty",
        Thirst = "Thirst" | "drink penalty",
        OwnIp = "Own IP",
        HeldIp = "Held IP",
        PlotPoints = "Plot Points",
    }
}

vocabulary! {
    pub enum Condition {
        Dead = "Dead",
        Unconscious = "Unconscious",
        Subdued = "Subdued",
        InCover = "In cover",
        MinorWound = "Minor Wound",
        MajorWound = "Major Wound",
        MortalWound = "Mortal Wound",
        Veiled = "Hidden wounds",
        Enemies = "Enemies",
    }
}

impl Condition {
    fn severity(self) -> Severity {
        match self {
            Self::MortalWound => Severity::Mortal,
            Self::MajorWound => Severity::Major,
            _ => Severity::Minor,
        }
    }
}

/// One value on a character's sheet that a GM can set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SheetField {
    Counter(Counter),
    Condition(Condition),
    Lasting(LastingWound),
    Addiction(Substance),
    Skill(Skill),
    Ability(Ability),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Adjusted {
    pub entry: SheetField,
    pub before: Box<Character>,
    pub after: Box<Character>,
    pub value: i64,
}

impl Referee<'_> {
    /// Sets a value on a character's sheet. The caller must check it against
    /// [`SheetField::bounds`].
    pub fn adjust(&mut self, who: CharacterId, entry: SheetField, value: i64) -> RuleResult {
        let now = self.campaign.clock;
        let character = self.get_mut(who)?;
        let before = Box::new(character.clone());
        entry.set(character, value, now);
        let after = Box::new(character.clone());
        self.emit(Adjusted {
            entry,
            before,
            after,
            value,
        });
        Ok(())
    }
}

impl SheetField {
    /// Returns every name that a GM can type, with the field that the name means.
    pub fn candidates() -> impl Iterator<Item = (String, Self)> {
        fn each<T: Vocabulary>(
            entry: fn(T) -> SheetField,
        ) -> impl Iterator<Item = (String, SheetField)> {
            T::candidates().map(move |(name, word)| (name.to_owned(), entry(word)))
        }
        each(Self::Counter)
            .chain(each(Self::Condition))
            .chain(each(Self::Lasting))
            .chain(
                Substance::ALL
                    .iter()
                    .map(|&it| (format!("Addicted to {it}"), Self::Addiction(it))),
            )
            .chain(each(Self::Skill))
            .chain(each(Self::Ability))
    }

    pub fn is_condition(self) -> bool {
        matches!(
            self,
            Self::Condition(_) | Self::Lasting(_) | Self::Addiction(_)
        )
    }

    pub fn is_wound(self) -> bool {
        matches!(
            self,
            Self::Condition(Condition::MinorWound | Condition::MajorWound | Condition::MortalWound)
        )
    }

    /// Returns the lowest and the highest value allowed, both inclusive.
    pub fn bounds(self, character: &Character) -> (i64, i64) {
        let heart = character.story.heart();
        let intimacy = &character.story.intimacy;
        match self {
            Self::Counter(Counter::Money) => (-Money::MOST.0, Money::MOST.0),
            Self::Counter(Counter::OwnIp) => {
                (0, heart.saturating_sub(intimacy.held_count()).into())
            }
            Self::Counter(Counter::HeldIp) => (0, heart.saturating_sub(intimacy.own).into()),
            Self::Counter(Counter::Rank) => (0, Rank::Agent as i64),
            Self::Counter(_) => (0, MOST_COUNT.into()),
            Self::Condition(_) | Self::Addiction(_) => (0, 1),
            Self::Lasting(_) => (0, 20),
            Self::Skill(_) => (1, HIGHEST_LEVEL.into()),
            Self::Ability(_) => ((*SCORES.start()).into(), (*SCORES.end()).into()),
        }
    }

    pub fn get(self, character: &Character) -> i64 {
        let detective = &character.detective;
        let story = &character.story;
        i64::from(match self {
            Self::Counter(Counter::Money) => return detective.wallet.balance.0,
            Self::Counter(Counter::Injuries) => detective.injuries.count,
            Self::Counter(Counter::Stress) => detective.stress.0,
            Self::Counter(Counter::DetectiveDice) => detective.detective_dice,
            Self::Counter(Counter::SkillPoints) => detective.skill_points.total(),
            Self::Counter(Counter::NoirPoints) => detective.career.noir_points,
            Self::Counter(Counter::Rank) => detective.career.rank as u32,
            Self::Counter(Counter::Solved) => detective.career.solved,
            Self::Counter(Counter::Failed) => detective.career.failed,
            Self::Counter(Counter::LostSleep) => detective.sleep.penalty,
            Self::Counter(Counter::Hunger) => detective.food.missed,
            Self::Counter(Counter::Thirst) => detective.drink.missed,
            Self::Addiction(substance) => detective
                .habits
                .each
                .get(&substance)
                .is_some_and(|it| it.is_addicted())
                .into(),
            Self::Counter(Counter::OwnIp) => story.intimacy.own,
            Self::Counter(Counter::HeldIp) => story.intimacy.held_count(),
            Self::Counter(Counter::PlotPoints) => story.plot_points,
            Self::Condition(Condition::Dead) => character.dead.into(),
            Self::Condition(Condition::Unconscious) => character.is_unconscious().into(),
            Self::Condition(Condition::Subdued) => detective.stance.held_by.is_some().into(),
            Self::Condition(Condition::InCover) => detective.stance.in_cover.into(),
            Self::Condition(Condition::Veiled) => story.wounds.veiled.is_some().into(),
            Self::Condition(Condition::Enemies) => (!story.intimacy.enemies.is_empty()).into(),
            Self::Condition(wound) => story.wounds.actual().0.contains(&wound.severity()).into(),
            Self::Lasting(wound) => detective
                .injuries
                .lasting
                .iter()
                .filter(|it| **it == wound)
                .count() as u32,
            Self::Skill(skill) => detective.level(skill),
            Self::Ability(ability) => story.abilities.score(ability),
        })
    }

    /// Sets the field to `value`, which must be within [`Self::bounds`].
    fn set(self, character: &mut Character, value: i64, now: Time) {
        let count = u32::try_from(value).unwrap_or(0);
        let detective = &mut character.detective;
        let story = &mut character.story;
        story.intimacy.moved |= matches!(self, Self::Counter(Counter::OwnIp | Counter::HeldIp));
        match self {
            Self::Counter(Counter::Money) => detective.wallet.record(
                now,
                Money(value.saturating_sub(detective.wallet.balance.0)),
                "set by the GM",
            ),
            Self::Counter(Counter::Injuries) => {
                detective.injuries.count = count;
                // Dealing no damage applies the effects of the new count, such as death.
                character.injure(Damage::of(0));
            }
            Self::Counter(Counter::Stress) => detective.stress.0 = count,
            Self::Counter(Counter::DetectiveDice) => detective.detective_dice = count,
            Self::Counter(Counter::SkillPoints) => detective.skill_points.set_total(count),
            Self::Counter(Counter::NoirPoints) => detective.career.noir_points = count,
            Self::Counter(Counter::Rank) => detective.career.set_rank(rank(value)),
            Self::Counter(Counter::Solved) => {
                (detective.career.solved, detective.career.tried) = (count, false)
            }
            Self::Counter(Counter::Failed) => detective.career.failed = count,
            Self::Counter(Counter::LostSleep) => detective.sleep.penalty = count,
            Self::Counter(Counter::Hunger) => detective.food.missed = count,
            Self::Counter(Counter::Thirst) => detective.drink.missed = count,
            Self::Addiction(substance) if count > 0 => detective
                .habits
                .each
                .entry(substance)
                .or_default()
                .apply_check(false),
            Self::Addiction(substance) => drop(detective.habits.each.remove(&substance)),
            Self::Counter(Counter::OwnIp) => story.intimacy.own = count,
            Self::Counter(Counter::HeldIp) => story
                .intimacy
                .held
                .resize(count as usize, IntimacyPoint::Granted),
            Self::Counter(Counter::PlotPoints) => story.plot_points = count,
            Self::Condition(Condition::Dead) if count > 0 => character.die(),
            // Reviving a character also removes whatever would kill them again.
            Self::Condition(Condition::Dead) => {
                detective.injuries.count = detective
                    .injuries
                    .count
                    .min(detective.lethal_injuries() - 1);
                if detective.is_starved() {
                    detective.food.missed = 0;
                    detective.drink.missed = 0;
                    detective.sleep.penalty = 0;
                }
                story.wounds.reveal();
                story.wounds.known.0.remove(&Severity::Mortal);
                character.dead = false;
            }
            Self::Condition(Condition::Unconscious) => detective.set_knocked_out(count > 0),
            Self::Condition(Condition::Subdued) => {
                detective.stance.held_by =
                    (count > 0).then(|| detective.stance.held_by.unwrap_or(Stance::BONDS))
            }
            Self::Condition(Condition::InCover) => detective.stance.in_cover = count > 0,
            Self::Condition(Condition::Veiled) if count > 0 => {
                story.wounds.veiled = Some(story.wounds.actual().clone())
            }
            Self::Condition(Condition::Veiled) => story.wounds.reveal(),
            Self::Condition(Condition::Enemies) => story.intimacy.enemies.retain(|_| count > 0),
            Self::Condition(wound) if count > 0 => {
                _ = story.wounds.actual_mut().0.insert(wound.severity())
            }
            Self::Condition(wound) => _ = story.wounds.actual_mut().0.remove(&wound.severity()),
            Self::Lasting(wound) => {
                detective.injuries.lasting.retain(|it| *it != wound);
                detective
                    .injuries
                    .lasting
                    .extend(vec![wound; count as usize]);
            }
            Self::Skill(skill) => detective.skills.set(skill, count),
            Self::Ability(ability) => {
                let mut abilities = story.abilities.clone();
                abilities.set(ability, count);
                story.set_abilities(abilities);
            }
        }
    }
}

pub fn rank(step: i64) -> Rank {
    Rank::ALL.get(step as usize).copied().unwrap_or_default()
}

impl fmt::Display for SheetField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Counter(it) => it.fmt(f),
            Self::Condition(it) => it.fmt(f),
            Self::Lasting(it) => it.fmt(f),
            Self::Addiction(it) => write!(f, "Addicted to {it}"),
            Self::Skill(it) => it.fmt(f),
            Self::Ability(it) => it.fmt(f),
        }
    }
}
