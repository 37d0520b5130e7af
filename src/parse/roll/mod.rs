//! This module parses a roll that is typed on one line. The roll is either a check, such as
//! `locate L3 N2 -1 [3 5 1] # the trunk`, or plain dice, such as `2d6+1 damage`.

pub mod line;

use super::{
    check, contest, plain,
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
        plain::PlainDice,
        subject::Subject,
    },
    text::{
        Phrase,
        names::{Miss, fold},
        vocabulary::find_word,
    },
};

/// This is a roll as it was typed, before any character sheet is consulted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypedRoll {
    /// These words name the skill, ability or situation. They are empty if none was named.
    pub words: String,
    pub level: Option<u32>,
    pub number: Option<u32>,
    /// The Level is the only number, and had no label. After an ability it is the score instead.
    pub is_bare: bool,
    pub rating: bool,
    pub dice: Option<u32>,
    /// This is the number of dice to add. It is negative for a change such as `-1d`.
    pub more_dice: i32,
    pub modifier: i32,
    /// This is set for plain dice, in which case all the fields above are empty.
    pub plain: Option<PlainDice>,
    /// This is the other side of a contest with no sheets, such as `face 4 vs spine 3`.
    pub against: Option<Box<Self>>,
    /// These are the faces that the player rolled with real dice, and typed in square brackets.
    pub entered: Option<Vec<u32>>,
    pub comment: Option<Phrase>,
}

pub fn parse(line: &str) -> Result<TypedRoll> {
    let line = line::narrow(line);
    let (roll, comment) = line::split_remark(&line);
    let Bracketed {
        roll,
        entered,
        label,
    } = brackets(roll)?;
    let typed = contest(&roll)?.map_or_else(|| dice(Tokens::new(&roll)), Ok)?;
    let remark = typed.comment.as_ref().map_or("", Phrase::as_str);
    Ok(TypedRoll {
        entered,
        comment: Phrase::new(&format!("{label} {remark} {comment}")).ok(),
        ..typed
    })
}

fn dice(whole: Tokens) -> Result<TypedRoll> {
    if whole.is_empty() {
        refuse!("Say what to roll, such as `locate L3 N2`, `nose` or `2d6+1`.");
    }
    let mut rest = whole;
    let edge = plain::edge(&mut rest);
    let sum = plain::leading(&mut rest);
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
    let has_goal =
        plain::with_goal(sum.clone(), edge, &mut rest.clone()).is_ok_and(|it| it.goal.is_some());
    if !rest.is_empty()
        && !has_goal
        && (check::names_difficulty(rest) || check::read(whole).is_ok_and(|it| names_a_roll(&it)))
    {
        return check::read(whole);
    }
    let dice = plain::with_goal(sum, edge, &mut rest)?;
    let comment = plain::remark(rest)?;
    Ok(TypedRoll {
        plain: Some(plain::within_limits(dice)?),
        comment,
        ..TypedRoll::default()
    })
}

/// Parses a contest in which each side gives its own score or dice, such as `chase 3 vs flee 2`.
/// Returns `None` for any other line, including a roll against a character.
fn contest(roll: &str) -> Result<Option<TypedRoll>> {
    let side = |text: &str| {
        let typed = check::read(Tokens::new(text)).ok()?;
        // A misspelling is not forgiven here, since `Driver 2` is more likely to be a person.
        let is_named = !typed.words.is_empty()
            && Subject::candidates().any(|(name, _)| fold(name).starts_with(&typed.words));
        let is_a_pool =
            typed.words.is_empty() && typed.dice.is_some() && !plain::starts_with_dice(text);
        (is_named || is_a_pool).then_some(typed)
    };
    let Some((mine, theirs)) =
        contest::sides(roll).and_then(|(mine, theirs)| side(&mine).zip(side(&theirs)))
    else {
        return Ok(None);
    };
    let counted = |typed: TypedRoll| match (typed.level.filter(|_| typed.is_bare), typed.dice) {
        (Some(count), None) | (None, Some(count))
            if (typed.is_bare || typed.level.or(typed.number).is_none())
                && (1..=MOST_DICE).contains(&count) =>
        {
            Ok(TypedRoll {
                dice: Some(count),
                level: None,
                is_bare: false,
                ..typed
            })
        }
        _ => refuse!(
            "Give each side one number, which is its score or its dice, as in `face 4 vs spine 3` or `chase 3 vs flee 2`."
        ),
    };
    Ok(Some(TypedRoll {
        against: Some(counted(theirs)?.into()),
        ..counted(mine)?
    }))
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
            is_bare: it.is_bare,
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

/// This is a roll with its square brackets taken out, and what they held.
#[derive(Default)]
struct Bracketed {
    roll: String,
    entered: Option<Vec<u32>>,
    label: String,
}

/// Square brackets hold either the faces that a player rolled, or a label such as `[fire]`.
fn brackets(whole: &str) -> Result<Bracketed> {
    let mut pieces = whole.split('[');
    let mut found = Bracketed {
        roll: pieces.next().unwrap_or_default().to_owned(),
        ..Bracketed::default()
    };
    for piece in pieces {
        let (inside, after) = piece.split_once(']').unwrap_or((piece, ""));
        found.roll += &format!(" {after}");
        let mut tokens = Tokens::new(inside);
        let mut faces = Vec::new();
        while let Some(face) = tokens.number() {
            faces.push(face);
            tokens.mark(",;/&");
            tokens.word(&["and"]);
        }
        if piece.contains(']')
            && faces.is_empty()
            && tokens.clone().any_word().is_some()
            && plain::leading(&mut tokens).is_none()
        {
            // A label in the middle belongs to one part of the roll, so the whole roll is quoted.
            found.label = if found.label.is_empty() && after.trim().is_empty() {
                inside
            } else {
                whole
            }
            .to_owned();
        } else if faces.is_empty() || !tokens.is_empty() || found.entered.replace(faces).is_some() {
            refuse!(
                "Square brackets hold a label such as `[fire]`, or, once, the faces that you rolled, such as `[3 5 1]`."
            );
        }
    }
    Ok(found)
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
