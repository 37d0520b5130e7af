//! This module parses lists of skill levels or ability scores, such as `locate 3, shoot 2`.

use std::{fmt::Display, ops::RangeInclusive};

use super::tokens::{Token, Tokens};
use crate::{
    card::{
        refusal::{Refusal, Result, refuse},
        text,
    },
    rules::{
        detective::skill::{HIGHEST_LEVEL, Skill},
        story::ability::{Ability, SCORES},
    },
    text::{Phrase, joined, vocabulary::Vocabulary},
};

pub fn skills(list: &Phrase) -> Result<Vec<(Skill, u32)>> {
    levels(list, "skill", 1..=HIGHEST_LEVEL, "skills:locate 3, shoot 2")
}

pub fn abilities(list: &Phrase) -> Result<Vec<(Ability, u32)>> {
    levels(list, "ability", SCORES, "abilities:nose 4, fists 2")
}

fn levels<T: Vocabulary + Display>(
    list: &Phrase,
    what: &str,
    range: RangeInclusive<u32>,
    example: &str,
) -> Result<Vec<(T, u32)>> {
    let malformed = || {
        Refusal::new(text!(
            "Give each {} a number after it, such as `{}`.",
            what,
            example
        ))
    };
    let mut levels: Vec<(T, u32)> = Vec::new();
    for item in list.as_str().split([',', ';']) {
        let mut words = Vec::new();
        for token in Tokens::new(item) {
            match token {
                Token::Word(word) if word == "and" => {}
                Token::Word(word) => words.push(word),
                Token::Number(level) if !words.is_empty() => {
                    let typed = std::mem::take(&mut words).join(" ");
                    let choices = format!("They are {}.", joined(T::ALL, ", "));
                    let word = T::find(&typed)
                        .map_err(|miss| Refusal::miss(&typed, miss, what, &choices))?;
                    if !range.contains(&level) {
                        refuse!(
                            "{} can be {} to {}. Type it as in `{}`.",
                            word,
                            range.start(),
                            range.end(),
                            example
                        );
                    } else if levels.iter().any(|(seen, _)| *seen == word) {
                        refuse!(
                            "{} is listed twice. Give it one number, as in `{}`.",
                            word,
                            example
                        );
                    }
                    levels.push((word, level));
                }
                Token::Mark('-') if !item.contains(" -") || item.contains(" - ") => {}
                Token::Mark('/' | '&' | ':' | '=' | '.' | '·' | '(' | ')') => {}
                _ => return Err(malformed()),
            }
        }
        if !words.is_empty() {
            return Err(malformed());
        }
    }
    Ok(levels)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_read_with_or_without_punctuation() {
        for list in [
            "locate 3, cover & shoot 2",
            "Locate:3; cover-shoot=2",
            "loc3 and cns 2,",
        ] {
            assert_eq!(
                skills(&Phrase::clipped(list)).unwrap(),
                [(Skill::Locate, 3), (Skill::CoverAndShoot, 2)],
                "{list}"
            );
        }
        for bad in [
            "locate",
            "locate, shoot 2",
            "locate 0",
            "locate -2",
            "locate 31",
            "locate 2, locate 3",
            "3",
            "flying 2",
        ] {
            assert!(skills(&Phrase::clipped(bad)).is_err(), "{bad}");
        }
    }
}
