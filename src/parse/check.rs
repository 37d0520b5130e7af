//! This module parses a roll that uses a sheet or a difficulty, such as `locate L3 N2 -1 2d`.

use super::{
    plain::TWO_ROLLS,
    roll::TypedRoll,
    tokens::{Token, Tokens},
};
use crate::{
    card::refusal::{Result, refuse},
    parse::value::MOST_MODIFIER,
    rules::dice::MOST_DICE,
    text::quoted,
};

/// These marks separate the parts of a roll, and have no other meaning.
const PUNCTUATION: &str = ",;/&:=.·()";

enum RollPart {
    Word(String),
    Level(u32),
    Number(u32),
    /// A number with no label is the Level if the roll has none, and otherwise the Number.
    Bare(u32),
    Modifier(i32),
    Dice {
        count: u32,
        sides: Option<u32>,
    },
    /// This adds or removes dice, as in `+1d` or `-2d`.
    MoreDice(i32),
    Punctuation,
}

fn labelled(tokens: &mut Tokens, labels: &[&'static str]) -> Option<u32> {
    tokens.attempt(|it| {
        it.word(labels)?;
        it.mark(":=.");
        it.number()
    })
}

fn difficulty_part(tokens: &mut Tokens) -> Option<RollPart> {
    let level = labelled(tokens, &["l", "lv", "lvl", "level"]).map(RollPart::Level);
    level.or_else(|| labelled(tokens, &["n", "num", "number"]).map(RollPart::Number))
}

/// Returns whether the tokens name a Level, a Number or a Rating anywhere.
pub fn names_difficulty(mut tokens: Tokens) -> bool {
    while !tokens.is_empty() {
        if difficulty_part(&mut tokens).is_some()
            || tokens.next() == Some(Token::Word("rating".to_owned()))
        {
            return true;
        }
    }
    false
}

/// Reads `3d`, `3 dice`, `3d6` or `d6`. Returns the count, and the sides if they were given.
fn dice(tokens: &mut Tokens) -> Option<(u32, Option<u32>)> {
    tokens.attempt(|it| {
        let count = it.number();
        let unit = it.word(&["d", "die", "dice"])?;
        let sides = if unit == "d" && it.is_attached() {
            it.number()
        } else {
            None
        };
        count.or(sides).map(|_| (count.unwrap_or(1), sides))
    })
}

fn six_sided(sides: Option<u32>) -> Result {
    if sides.is_some_and(|sides| sides != 6) {
        refuse!("Checks use six-sided dice. Roll others on their own, such as `d20+1 # a remark`.");
    }
    Ok(())
}

fn signed(sign: char, amount: u32) -> i32 {
    i32::try_from(amount).unwrap_or(i32::MAX) * if sign == '-' { -1 } else { 1 }
}

fn part(tokens: &mut Tokens, follows_level: bool) -> Result<RollPart> {
    let start = tokens.rest();
    let is_attached = tokens.is_attached();
    if let Some(part) = difficulty_part(tokens) {
        return Ok(part);
    } else if let Some((count, sides)) = dice(tokens) {
        if sides.is_none()
            && tokens.is_attached()
            && tokens
                .clone()
                .attempt(|it| it.mark("(").and(it.number()))
                .is_some()
        {
            refuse!(
                "The sides of a die are a plain number, as in `3d6`. For a check, type `3d L5 N2`."
            );
        }
        return Ok(RollPart::Dice { count, sides });
    }
    let digit_follows = |tokens: &Tokens| tokens.clone().number().is_some();
    Ok(match tokens.next() {
        Some(Token::Word(word)) => RollPart::Word(word),
        Some(Token::Number(number)) => RollPart::Bare(number),
        Some(Token::Mark(sign @ ('+' | '-'))) if let Some((count, sides)) = dice(tokens) => {
            six_sided(sides).map(|()| RollPart::MoreDice(signed(sign, count)))?
        }
        Some(Token::Mark(sign @ ('+' | '-'))) if let Some(amount) = tokens.number() => {
            RollPart::Modifier(signed(sign, amount))
        }
        // A hyphen before a word only separates, as in `cover-shoot` and `L3-N2`.
        Some(Token::Mark('-')) if tokens.clone().any_word().is_some() => RollPart::Punctuation,
        // A plus straight after a Level means "or more", as in `4+`, and changes nothing.
        Some(Token::Mark('+')) if follows_level && is_attached => RollPart::Punctuation,
        Some(Token::Mark('.')) if is_attached && tokens.is_attached() && digit_follows(tokens) => {
            refuse!("A roll takes whole numbers only, such as `locate L3 N2`.")
        }
        Some(Token::Mark(mark))
            if PUNCTUATION.contains(mark)
                && !(mark == '/' && digit_follows(tokens) && !follows_level) =>
        {
            RollPart::Punctuation
        }
        _ => refuse!(
            "I cannot read {} in a roll. Type one such as `locate L3 N2 -1`, and put any remark after a `#`.",
            quoted(start)
        ),
    })
}

fn set_once(slot: &mut Option<u32>, value: u32, what: &str) -> Result {
    if slot.replace(value).is_some() {
        refuse!(
            "That gives {} twice. Type it once, as in `locate L3 N2 2d`.",
            what
        );
    }
    Ok(())
}

pub fn read(mut tokens: Tokens) -> Result<TypedRoll> {
    let mut typed = TypedRoll::default();
    let mut words = Vec::new();
    let mut bare = Vec::new();
    let mut follows_level = false;
    let mut looks_plain = false;
    let mut is_named = false;
    let whole = tokens.rest();
    while !tokens.is_empty() {
        let is_fraction = tokens.rest().starts_with(',')
            && tokens.rest()[1..].starts_with(|c: char| c.is_ascii_digit());
        let part = part(&mut tokens, follows_level)?;
        if is_fraction && typed.modifier != 0 && !follows_level {
            refuse!("A roll takes whole numbers only, such as `locate L3 N2 -1`.");
        }
        follows_level = matches!(part, RollPart::Level(_) | RollPart::Bare(_));
        match part {
            RollPart::Word(word) => match word.as_str() {
                "rating" => typed.rating = true,
                "check" | "test" => is_named = true,
                "and" => {}
                _ => words.push(word),
            },
            RollPart::Level(level) => set_once(&mut typed.level, level, "the Level")?,
            RollPart::Number(number) => set_once(&mut typed.number, number, "the Number")?,
            RollPart::Bare(number) => bare.push(number),
            RollPart::Modifier(amount) => typed.modifier = typed.modifier.saturating_add(amount),
            RollPart::Dice { sides: Some(_), .. }
                if words.is_empty() && (looks_plain || bare.len() == 1) =>
            {
                refuse!("{}", TWO_ROLLS)
            }
            RollPart::Dice { count, sides } => {
                six_sided(sides)?;
                looks_plain = sides.is_some();
                set_once(&mut typed.dice, count, "the dice")?;
            }
            RollPart::MoreDice(count) => typed.more_dice = typed.more_dice.saturating_add(count),
            RollPart::Punctuation => {}
        }
    }
    typed.is_bare = bare.len() == 1 && typed.level.or(typed.number).is_none();
    for number in bare {
        let slot = if typed.level.is_none() {
            &mut typed.level
        } else {
            &mut typed.number
        };
        set_once(slot, number, "the Number")?;
    }
    typed.words = words.join(" ");
    if looks_plain
        && !is_named
        && !typed.rating
        && words.is_empty()
        && typed.level.or(typed.number).is_none()
    {
        refuse!(
            "I cannot read {} as dice. See that each bracket and sign has both its sides, as in `(2d6+1)*10`.",
            quoted(whole)
        );
    }
    within_limits(typed)
}

fn within_limits(typed: TypedRoll) -> Result<TypedRoll> {
    if typed.modifier.unsigned_abs() > MOST_MODIFIER.unsigned_abs() {
        refuse!(
            "A modifier is -{} to +{}, such as `-1`.",
            MOST_MODIFIER,
            MOST_MODIFIER
        );
    } else if typed
        .dice
        .is_some_and(|dice| !(1..=MOST_DICE).contains(&dice))
        || typed.more_dice.unsigned_abs() > MOST_DICE
    {
        refuse!("A roll takes 1 to {} dice, such as `3d`.", MOST_DICE);
    } else if typed.rating && typed.level.or(typed.number).is_some() {
        refuse!(
            "A Rating has no Level or Number. Type `observe rating` for a Rating, or `observe L3 N2` for a check."
        );
    }
    Ok(typed)
}
