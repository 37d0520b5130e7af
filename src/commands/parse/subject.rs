//! The skill or the ability that a roll names.

use std::fmt;

use crate::{
    commands::refusal::{Refusal, Result},
    rules::{
        Game, Rules,
        detective::skill::Skill,
        story::{
            ability::Ability,
            situation::{Straight, Versus},
        },
    },
    text::{
        joined,
        names::Miss,
        vocabulary::{Vocabulary, find_word},
    },
};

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

    pub fn candidates() -> impl Iterator<Item = (&'static str, Self)> {
        let skills = Skill::candidates().map(|(name, skill)| (name, Self::Skill(skill)));
        let abilities = Ability::candidates().map(|(name, ability)| (name, Self::Ability(ability)));
        skills
            .chain(abilities)
            .chain(Straight::candidates().map(|(name, it)| (name, Self::Ability(it.ability()))))
    }

    /// A word of the game that is not played is still found, so that the refusal can say so.
    pub fn find(words: &str, rules: Rules) -> Result<Self> {
        let in_play = Self::candidates().filter(|(_, subject)| rules.plays(subject.game()));
        let found = find_word(words, in_play.filter(|(name, _)| name.contains(' ') == words.contains(' ')));
        found.or_else(|_| find_word(words, Self::candidates())).map_err(|miss| {
            let skills =
                rules.plays(Game::Detective).then(|| format!("Skills: {}.", joined(Skill::ALL, ", ")));
            let abilities =
                rules.plays(Game::Story).then(|| format!("Abilities: {}.", joined(Ability::ALL, ", ")));
            let first = words.split(' ').next().and_then(|word| find_word(word, Self::candidates()).ok());
            let otherwise = match (&miss, first) {
                _ if rules.plays(Game::Story) && Versus::find(words).is_ok() => {
                    "That takes an opponent: use `/versus`.".to_owned()
                }
                (Miss::Unknown, Some(first)) => format!("Put a remark after a `#`: `{first} # like this`."),
                _ => joined(skills.into_iter().chain(abilities), " "),
            };
            Refusal::miss(words, miss, "skill or ability", &otherwise)
        })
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
