//! This module defines the subject of a roll, which is a detective-game skill or a story-game
//! ability.

use std::fmt;

use super::{
    Game,
    detective::skill::Skill,
    story::{ability::Ability, situation::Straight},
};
use crate::text::vocabulary::Vocabulary;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Skill(Skill),
    Ability(Ability),
}

impl Subject {
    pub fn game(self) -> Game {
        match self {
            Self::Skill(_) => Game::Detective,
            Self::Ability(_) => Game::Story,
        }
    }

    /// Returns every name that a user may type for a subject. A named situation, such as "dance",
    /// stands for the ability that it tests.
    pub fn candidates() -> impl Iterator<Item = (&'static str, Self)> {
        let skills = Skill::candidates().map(|(name, skill)| (name, Self::Skill(skill)));
        let abilities = Ability::candidates().map(|(name, ability)| (name, Self::Ability(ability)));
        let situations =
            Straight::candidates().map(|(name, it)| (name, Self::Ability(it.ability())));
        skills.chain(abilities).chain(situations)
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skill(skill) => skill.fmt(f),
            Self::Ability(ability) => ability.fmt(f),
        }
    }
}
