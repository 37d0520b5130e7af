//! This module parses a roll that is typed on one line. The roll is either a check, such as
//! `locate L3 N2 -1 [3 5 1] # the trunk`, or plain dice, such as `2d6+1 damage`.

use super::{
    check, plain,
    tokens::{Token, Tokens},
};
use crate::{
    card::{
        refusal::{Refusal, Result, refuse},
        text,
    },
    rules::{
        Rules,
        detective::check::{BadDifficulty, Difficulty},
        dice::MOST_DICE,
        plain::DiceExpr,
        subject::Subject,
    },
    text::{Phrase, names::Miss, vocabulary::find_word},
};

/// This is a roll as it was typed, before any character sheet is consulted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypedRoll {
    /// These words name the skill, ability or situation. They are empty if none was named.
    pub words: String,
    pub level: Option<u32>,
    pub number: Option<u32>,
    pub rating: bool,
    pub dice: Option<u32>,
    /// This is the number of dice to add. It is negative for a change such as `-1d`.
    pub more_dice: i32,
    pub modifier: i32,
    /// This is set for plain dice, in which case all the fields above are empty.
    pub plain: Option<DiceExpr>,
    /// These are the faces that the player rolled with real dice, and typed in square brackets.
    pub entered: Option<Vec<u32>>,
    pub comment: Option<Phrase>,
}

pub fn parse(line: &str) -> Result<TypedRoll> {
    let (roll, comment) = line.split_once('#').unwrap_or((line, ""));
    let (roll, entered) = entered_faces(roll)?;
    let typed = dice(Tokens::new(&roll))?;
    let remark = typed.comment.as_ref().map_or("", Phrase::as_str);
    Ok(TypedRoll {
        entered,
        comment: Phrase::new(&format!("{remark} {comment}")).ok(),
        ..typed
    })
}

fn dice(whole: Tokens) -> Result<TypedRoll> {
    if whole.is_empty() {
        refuse!("Say what to roll, such as `locate L3 N2`, `nose` or `2d6+1`.");
    }
    let mut rest = whole;
    let sum = plain::leading(&mut rest);
    if let Some(why) = plain::foreign_notation(whole)
        .filter(|_| !rest.is_empty() && !check::names_difficulty(whole))
    {
        return Err(Refusal::new(why));
    }
    let Some(sum) = sum else {
        return misplaced_remark(whole).map_or_else(|| check::read(whole), Err);
    };
    // Some checks, such as `4d6 L3` and `3d6 locate`, start like plain dice.
    let names_a_roll = |typed: &TypedRoll| match Subject::find(&typed.words, Rules::Both) {
        Ok(Subject::Ability(_)) => typed.dice == Some(1),
        // The word `test` after plain dice is a remark, since a test needs an ability.
        _ if typed.words.is_empty() => {
            typed.level.is_some() || rest.clone().all(|it| it != Token::Word("test".to_owned()))
        }
        found => found.is_ok(),
    };
    if !rest.is_empty()
        && (check::names_difficulty(rest) || check::read(whole).is_ok_and(|it| names_a_roll(&it)))
    {
        return check::read(whole);
    }
    let comment = plain::remark(rest)?;
    Ok(TypedRoll {
        plain: Some(plain::within_limits(sum)?),
        comment,
        ..TypedRoll::default()
    })
}

/// Returns a refusal if a remark comes before plain dice, as in `damage 2d6`. The line would
/// otherwise be reported as a check on an unknown skill.
fn misplaced_remark(mut tokens: Tokens) -> Option<Refusal> {
    let words = Vec::from_iter(std::iter::from_fn(|| {
        tokens.any_word().filter(|word| word != "and")
    }))
    .join(" ");
    let sum = plain::leading(&mut tokens).filter(|_| tokens.is_empty())?;
    let is_unknown = !words.is_empty()
        && !["check", "test", "rating"]
            .iter()
            .any(|word| words.contains(word))
        && matches!(find_word(&words, Subject::candidates()), Err(Miss::Unknown));
    is_unknown.then(|| {
        Refusal::new(text!(
            "A remark goes after the dice, as in `{} # {}`.",
            sum,
            words
        ))
    })
}

/// Parses a difficulty on its own, such as `L4 N2`, `4/2` or `l4`.
pub fn difficulty(line: &str) -> Result<Difficulty> {
    let is_only_that = |it: &TypedRoll| {
        *it == TypedRoll {
            level: it.level,
            number: it.number,
            ..TypedRoll::default()
        }
    };
    let typed = check::read(Tokens::new(line)).ok().filter(is_only_that);
    let difficulty = typed
        .map(|typed| typed.difficulty(Difficulty::default()))
        .transpose()?
        .flatten();
    difficulty.ok_or_else(|| {
        Refusal::new(text!(
            "A difficulty is a Level and a Number, such as `L4 N2`."
        ))
    })
}

/// Returns the roll without its square brackets, and the faces that were inside them.
fn entered_faces(roll: &str) -> Result<(String, Option<Vec<u32>>)> {
    let Some((before, rest)) = roll.split_once('[') else {
        return Ok((roll.to_owned(), None));
    };
    let (inside, after) = rest.split_once(']').unwrap_or((rest, ""));
    let mut tokens = Tokens::new(inside);
    let mut faces = Vec::new();
    while let Some(face) = tokens.number() {
        faces.push(face);
        tokens.mark(",;/&");
        tokens.word(&["and"]);
    }
    if faces.is_empty() || !tokens.is_empty() || after.contains('[') {
        refuse!(
            "Square brackets hold the faces that you rolled, such as `[3 5 1]`, and come once. A remark goes after a `#`."
        );
    }
    Ok((format!("{before} {after}"), Some(faces)))
}

impl TypedRoll {
    /// Returns `None` if neither a Level nor a Number was typed. A missing Number is 1, and a
    /// missing Level is taken from `default`.
    pub fn difficulty(&self, default: Difficulty) -> Result<Option<Difficulty>> {
        if self.level.or(self.number).is_none() {
            return Ok(None);
        }
        let level = self.level.unwrap_or(default.level());
        let number = self.number.unwrap_or(1);
        let nearest = Difficulty::nearest(level, number);
        match Difficulty::new(level, number) {
            Ok(difficulty) => Ok(Some(difficulty)),
            Err(BadDifficulty::Level) => refuse!(
                "The Level is the face that a die needs, so it is 2 to 6. The nearest is `{}`.",
                nearest
            ),
            Err(BadDifficulty::Number) => refuse!(
                "The Number is how many dice must reach the Level, from 1 to {}. Try `L{} N2`.",
                MOST_DICE,
                level
            ),
        }
    }
}

#[cfg(test)]
mod tests;
