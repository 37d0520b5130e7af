//! Picking up a character's dice.

use super::{Referee, RuleResult, both_games, pending_roll::RollError};
use crate::{
    campaign::Campaign,
    ids::CharacterId,
    rules::{
        character::Character,
        detective::{
            check::Difficulty,
            skill::Skill,
            throw::{Help, Throw},
        },
        dice::Face,
        modifiers::{Cause, Modifiers},
        story::{ability::Ability, test::Test},
    },
};

/// What the roller asked for, on top of the sheet.
#[derive(Clone, Debug, Default)]
pub struct RollOptions {
    pub modifier: i32,
    pub fewer: Option<u32>,
    pub entered: Option<Vec<Face>>,
    /// An IP bought the roll, which counts as Forcing it.
    pub paid: bool,
}

/// Dice counted out and not yet rolled.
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

    /// For rules that change how many dice the skill gives.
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
    /// How many dice were asked for, or entered.
    pub fn count(&self) -> Option<u32> {
        self.entered
            .as_ref()
            .map(|faces| faces.len() as u32)
            .or(self.fewer)
    }
}

/// An ability before its die is rolled.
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
        modifiers = modifiers.less(Cause::Wound(severity), penalty);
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

/// An unrolled test at the score on the sheet.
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
    pub(super) fn roll_handful(&mut self, pool: DicePool, options: &RollOptions) -> Throw {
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

    /// What a GM has `set` on an opponent, a player may make harder and never easier. At a strict table that goes for
    /// the `usual` difficulty too.
    pub(super) fn agree_on(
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

    /// As a GM has set it on the first of these that has one.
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

    /// For a roll that `who` starts.
    pub(super) fn throw(
        &mut self,
        who: CharacterId,
        skill: Skill,
        options: &RollOptions,
    ) -> RuleResult<Throw> {
        let options = self.exert(who, skill, options)?;
        self.answering_throw(who, skill, &options)
    }

    pub(super) fn answering_throw(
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
        Ok(self.roll_handful(pool, options))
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

    /// Rolls one side's die. A test that was paid for in IP counts as Forced.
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
