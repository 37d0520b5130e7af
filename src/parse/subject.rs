//! This module finds the skill or the ability that a roll names.

use crate::{
    card::{
        ToLine,
        refusal::{Refusal, Result},
        text,
    },
    rules::{
        Game, Rules,
        detective::skill::Skill,
        story::{ability::Ability, situation::Versus},
        subject::Subject,
    },
    text::{
        joined,
        names::Miss,
        vocabulary::{Vocabulary, find_word},
    },
};

impl Subject {
    /// Finds a skill or an ability, preferring the games in `rules`. A name from the other game is
    /// still found, so that the caller can explain that the campaign does not play that game.
    pub fn find(words: &str, rules: Rules) -> Result<Self> {
        let in_play = || Self::candidates().filter(|(_, subject)| rules.plays(subject.game()));
        // Most rolls give the full name, and need no fuzzy search.
        if let Some((_, subject)) = in_play().find(|(name, _)| name.eq_ignore_ascii_case(words)) {
            return Ok(subject);
        }
        let found = find_word(
            words,
            in_play().filter(|(name, _)| name.contains(' ') == words.contains(' ')),
        );
        found
            .or_else(|_| find_word(words, Self::candidates()))
            .map_err(|miss| {
                let skills = rules
                    .plays(Game::Detective)
                    .then(|| format!("Skills: {}.", joined(Skill::ALL, ", ")));
                let abilities = rules
                    .plays(Game::Story)
                    .then(|| format!("Abilities: {}.", joined(Ability::ALL, ", ")));
                let first = words
                    .split(' ')
                    .next()
                    .and_then(|word| find_word(word, Self::candidates()).ok());
                let otherwise = match (&miss, first) {
                    _ if rules.plays(Game::Story) && Versus::find(words).is_ok() => {
                        text!("That takes an opponent: use `/versus`.")
                    }
                    (Miss::Unknown, Some(first)) => {
                        text!("Put a remark after a `#`: `{} # like this`.", first)
                    }
                    _ => joined(skills.into_iter().chain(abilities), " ").to_line(),
                };
                Refusal::miss(words, miss, "skill or ability", &otherwise)
            })
    }
}
