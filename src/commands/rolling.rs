//! Picking up a character's dice.

use super::prelude::*;
use crate::{
    campaign::{Campaign, secrets::Secret},
    rules::{
        detective::{skill::Skill, throw::Throw},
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
}

impl RollOptions {
    pub fn new(modifier: &Option<Modifier>, fewer: &Option<Fewer>) -> Self {
        Self {
            modifier: Modifier::amount(modifier),
            fewer: fewer.as_ref().map(|it| it.0.get()),
            entered: None,
        }
    }
}

/// Dice counted out and not yet rolled.
pub struct Handful {
    pub throw: Throw,
    pub dice: u32,
}

impl Handful {
    pub fn of(
        campaign: &Campaign,
        character: &Character,
        skill: Skill,
        grip: &RollOptions,
        audience: Audience,
    ) -> Result<Self> {
        Self::at_level(campaign, character, skill, character.detective.dice(skill), grip, audience)
    }

    /// For rules that change how many dice the skill gives.
    pub fn at_level(
        campaign: &Campaign,
        character: &Character,
        skill: Skill,
        level: u32,
        grip: &RollOptions,
        audience: Audience,
    ) -> Result<Self> {
        let throw = Throw {
            who: Some(character.id),
            skill: Some(skill),
            modifiers: character.detective.modifiers_for(skill).with(Cause::Situation, grip.modifier),
            penalties: campaign.settings.penalties,
            ..Throw::default()
        };
        let (most, name) = (throw.pool(level), &character.name);
        let dice = grip.entered.as_ref().map(|faces| faces.len() as u32).or(grip.fewer).unwrap_or(most);
        if dice > most && audience.may_see(Secret::Sheet(character)) {
            refuse!(
                "{name} has {} for {skill} here, not {dice}. Roll {most} or fewer, or leave the count out.",
                counted(most, "die", "dice")
            );
        } else if dice > most {
            refuse!("{name} does not have that many dice for {skill}. Leave the count out.");
        }
        Ok(Self { throw, dice })
    }

    pub fn without_sheet(campaign: &Campaign, skill: Option<Skill>, dice: u32, grip: &RollOptions) -> Self {
        let modifiers = Modifiers::default().with(Cause::Situation, grip.modifier);
        let throw = Throw { skill, modifiers, penalties: campaign.settings.penalties, ..Throw::default() };
        Self { dice: throw.pool(dice), throw }
    }

    pub fn roll(self, table: &mut Table, grip: &RollOptions) -> Throw {
        let faces = grip.entered.clone().unwrap_or_else(|| table.dice.faces(self.dice));
        Throw { faces, entered: grip.entered.is_some(), ..self.throw }
    }
}

pub fn throw(table: &mut Table, who: CharacterId, skill: Skill, grip: &RollOptions) -> Result<Throw> {
    Ok(Handful::of(table.campaign, table.get(who)?, skill, grip, table.viewer().audience())?
        .roll(table, grip))
}

/// An ability before its die is rolled.
pub fn unrolled_test(
    character: Option<&Character>,
    ability: Ability,
    score: u32,
    grip: &RollOptions,
) -> Test {
    let wound = character.and_then(|it| it.story.wounds.known.penalty(ability));
    let wounded = wound.map_or_else(Modifiers::default, |(severity, penalty)| {
        Modifiers::default().less(Cause::Wound(severity), penalty)
    });
    Test {
        who: character.map(|it| it.id),
        ability,
        score,
        modifiers: wounded.with(Cause::Situation, grip.modifier),
        face: Face::SIX,
        entered: grip.entered.is_some(),
        forced: false,
    }
}

/// An unrolled test at the score on the sheet.
pub fn test_of(character: &Character, ability: Ability, grip: &RollOptions) -> Test {
    unrolled_test(Some(character), ability, character.story.abilities.score(ability), grip)
}

pub fn roll_test(table: &mut Table, test: Test, grip: &RollOptions) -> Test {
    let entered = grip.entered.as_ref().and_then(|faces| faces.first().copied());
    Test { face: entered.unwrap_or_else(|| table.dice.face()), ..test }
}

/// For picking names and the like. These are not the game's rolls, so they take no numbers.
pub struct SecretDice;

impl crate::rules::dice::Dice for SecretDice {
    fn roll(&mut self, count: u32, sides: u32) -> Vec<u32> {
        (0..count).map(|_| rand::random_range(1..=sides.max(1))).collect()
    }
}
