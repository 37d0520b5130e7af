//! This module works out which dice and modifiers a character rolls with, and rolls them. A `Throw`
//! is a skill roll in the detective game, and a `Test` is an ability roll in the story game.

use super::{both_games, pending_roll::RollError};
use crate::{
    referee::prelude::*,
    rules::{
        detective::throw::Help,
        dice::Face,
        modifiers::{Cause, Modifiers},
        story::test::Test,
    },
};

/// The choices that a roller makes in addition to what is on the character's sheet.
#[derive(Clone, Debug, Default)]
pub struct RollOptions {
    pub modifier: i32,
    /// The roller chose to roll this many dice, rather than the whole pool.
    pub fewer: Option<u32>,
    /// The roller threw real dice and typed in these faces.
    pub entered: Option<Vec<Face>>,
    /// A dying character paid an IP for the roll, so it counts as Forced already.
    pub paid: bool,
}

/// A skill roll whose modifiers and number of dice are known, but which has not been rolled.
#[derive(Clone, Debug)]
pub struct DicePool {
    pub throw: Throw,
    pub dice: u32,
}

impl DicePool {
    pub fn of(
        campaign: &Campaign,
        character: &Character,
        skill: Skill,
        options: &RollOptions,
    ) -> RuleResult<Self> {
        Self::at_level(
            campaign,
            character,
            skill,
            character.detective.dice(skill),
            options,
        )
    }

    /// Builds the pool from `level` instead of the sheet's level, for rules that add or remove
    /// dice.
    pub fn at_level(
        campaign: &Campaign,
        character: &Character,
        skill: Skill,
        level: u32,
        options: &RollOptions,
    ) -> RuleResult<Self> {
        let throw = Throw {
            who: Some(character.id),
            skill: Some(skill),
            modifiers: both_games::modifiers_for(campaign, character, skill)
                .with(Cause::Situation, options.modifier),
            penalties: campaign.settings.penalties,
            ..Throw::default()
        };
        let most = throw.pool(level);
        let dice = options.count().unwrap_or(most);
        if dice > most {
            return Err(RollError::TooManyDice {
                who: character.id,
                skill,
                most,
                dice,
            }
            .into());
        }
        Ok(Self { throw, dice })
    }

    pub fn without_sheet(
        campaign: &Campaign,
        skill: Option<Skill>,
        dice: u32,
        options: &RollOptions,
    ) -> Self {
        let modifiers = Modifiers::default().with(Cause::Situation, options.modifier);
        let throw = Throw {
            skill,
            modifiers,
            penalties: campaign.settings.penalties,
            ..Throw::default()
        };
        Self {
            dice: throw.pool(dice),
            throw,
        }
    }
}

impl RollOptions {
    /// Returns the number of dice that the roller entered or asked for, or `None` for the full
    /// pool.
    pub fn count(&self) -> Option<u32> {
        self.entered
            .as_ref()
            .map(|faces| faces.len() as u32)
            .or(self.fewer)
    }
}

/// Builds an ability test with its modifiers. Its face is a placeholder until the test is rolled.
pub fn unrolled_test(
    character: Option<&Character>,
    ability: Ability,
    score: u32,
    options: &RollOptions,
) -> Test {
    let mut modifiers = Modifiers::default();
    if let Some((severity, penalty)) =
        character.and_then(|it| it.story.wounds.known.penalty(ability))
    {
        modifiers = modifiers.with_penalty(Cause::Wound(severity), penalty);
    }
    Test {
        who: character.map(|it| it.id),
        ability,
        score,
        modifiers: modifiers.with(Cause::Situation, options.modifier),
        face: Face::SIX,
        entered: options.entered.is_some(),
        forced: false,
    }
}

/// Builds an unrolled test from the ability score on the character's sheet.
pub fn test_of(
    campaign: &Campaign,
    character: &Character,
    ability: Ability,
    options: &RollOptions,
) -> Test {
    unrolled_test(
        Some(&campaign.as_played(character)),
        ability,
        character.story.abilities.score(ability),
        options,
    )
}

impl Referee<'_> {
    pub(super) fn roll_dice_pool(&mut self, pool: DicePool, options: &RollOptions) -> Throw {
        let faces = options
            .entered
            .clone()
            .unwrap_or_else(|| self.dice.faces(pool.dice));
        Throw {
            faces,
            entered: options.entered.is_some(),
            help: options.paid.then_some(Help::Forced),
            ..pool.throw
        }
    }

    /// Returns the difficulty to roll against: the one `named` in the command, or else the one that
    /// a GM has `set`, or else the `usual` one.
    ///
    /// Fails if a player names an easier difficulty than the GM set. Under the `strict` setting, a
    /// player may not go below the usual difficulty either.
    pub(super) fn pick_difficulty(
        &self,
        named: Option<Difficulty>,
        set: Option<Difficulty>,
        usual: Difficulty,
    ) -> RuleResult<Difficulty> {
        let standing = set.unwrap_or(usual);
        let is_easier = |named: Difficulty| {
            named.level() < standing.level() || named.number() < standing.number()
        };
        if (self.campaign.settings.strict || set.is_some())
            && !self.mover.is_gm
            && named.is_some_and(is_easier)
        {
            return Err(RollError::TooEasy(standing).into());
        }
        Ok(named.unwrap_or(standing))
    }

    /// Returns the difficulty that a GM has set on the first of these NPCs that has one.
    pub(super) fn difficulty_of(
        &self,
        opponents: impl IntoIterator<Item = CharacterId>,
    ) -> Option<Difficulty> {
        opponents
            .into_iter()
            .filter_map(|who| self.get(who).ok())
            .filter(|it| it.is_npc())
            .find_map(|it| it.detective.difficulty)
    }

    /// Rolls a skill for the character who starts an action. A dying character pays an IP for it.
    pub(super) fn throw(
        &mut self,
        who: CharacterId,
        skill: Skill,
        options: &RollOptions,
    ) -> RuleResult<Throw> {
        let options = self.pay_for_skill(who, skill, options)?;
        self.unpaid_throw(who, skill, &options)
    }

    /// Rolls a skill at no cost to a dying character, as for a defence or for initiative.
    pub(super) fn unpaid_throw(
        &mut self,
        who: CharacterId,
        skill: Skill,
        options: &RollOptions,
    ) -> RuleResult<Throw> {
        self.throw_at(who, skill, self.get(who)?.detective.dice(skill), options)
    }

    pub(super) fn throw_at(
        &mut self,
        who: CharacterId,
        skill: Skill,
        level: u32,
        options: &RollOptions,
    ) -> RuleResult<Throw> {
        let pool = DicePool::at_level(self.campaign, self.get(who)?, skill, level, options)?;
        Ok(self.roll_dice_pool(pool, options))
    }

    pub(super) fn roll_test(&mut self, test: Test, options: &RollOptions) -> Test {
        let entered = options
            .entered
            .as_ref()
            .and_then(|faces| faces.first().copied());
        Test {
            face: entered.unwrap_or_else(|| self.dice.face()),
            ..test
        }
    }

    /// Rolls one character's ability test. A test that was `paid` for with an IP counts as Forced.
    pub(super) fn test(
        &mut self,
        who: CharacterId,
        ability: Ability,
        modifier: i32,
        paid: bool,
    ) -> RuleResult<Test> {
        let options = RollOptions {
            modifier,
            ..RollOptions::default()
        };
        let test = test_of(self.campaign, self.get(who)?, ability, &options);
        Ok(Test {
            forced: paid,
            ..self.roll_test(test, &options)
        })
    }
}
