//! This module parses plain dice, which are arithmetic such as `2d6+1` that uses no sheet. It also
//! recognises the notation of other dice bots, so that a refusal can explain what is unsupported.
//! The grammar is:
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = factor { ("*" | "/") factor }
//! factor  = ("+" | "-") factor | "(" sum ")" | pool | number
//! pool    = [number] "d" (number | "%") [ ("kh" | "kl") [number] ]
//! ```

use super::tokens::{Token, Tokens};
use crate::{
    card::{
        Wording,
        refusal::{Refusal, Result, refuse},
    },
    rules::{
        dice::MOST_DICE,
        plain::{DiceExpr, DiceTerm, Keep, MAX_TOTAL, Operator, RangeError},
    },
    text::{Phrase, quoted},
};

pub const MOST_SIDES: u32 = 1_000_000;
pub const MOST_PARTS: usize = 20;

/// Brackets and signs may be nested this deeply.
const MOST_NESTING: u32 = 20;

/// These letters mean a die in English, German, the Nordic languages, the Slavic languages and
/// Hungarian, Finnish, Turkish, and languages written in Cyrillic.
const LETTERS_FOR_A_DIE: &[&str] = &["d", "w", "t", "k", "n", "z", "к", "д"];

pub const ONE_AT_A_TIME: Wording =
    Wording("I make one roll at a time. Send each by itself, or add them up, as in `1d20+2d6`.");
const EXPLODING: Wording = Wording(
    "I do not explode dice. Roll them without it, as in `3d6`, and then roll the extra ones.",
);
const REROLLED: Wording = Wording(
    "I do not reroll dice. Roll them without it, as in `3d6`, and then roll the low ones again.",
);
const COUNTED: Wording = Wording(
    "I add plain dice up, and do not count or compare them. Type just the dice, as in `6d10`. `6d L4 N2` counts d6s that show 4 or more.",
);
const DROPPED: Wording = Wording(
    "Say which dice to keep: `4d6kh3` keeps the highest three, and `2d20kl1` the lowest one.",
);
const FATE: Wording = Wording("I have no Fate dice. `4d3-8` has the same chances as four of them.");
const TIMES: Wording = Wording(
    "An `x` could multiply, repeat or explode the dice, and I only multiply. Type `*` for that, as in `2d6*10`.",
);
const IN_WORDS: Wording =
    Wording("Write arithmetic with signs, as in `2d6+1` or `2d6*2`. A remark goes after a `#`.");

/// Reads the expression that starts the text. Consumes nothing unless the expression has dice in
/// it.
pub fn leading(tokens: &mut Tokens) -> Option<DiceExpr> {
    tokens.attempt(|it| sum(it, 0).filter(|sum| sum.terms().next().is_some()))
}

fn sum(tokens: &mut Tokens, depth: u32) -> Option<DiceExpr> {
    chain(tokens, "+-", &|it| {
        chain(it, "*×/÷", &|it| factor(it, depth))
    })
}

/// Reads operands that are joined by any of `signs`, and combines them from left to right.
fn chain(
    tokens: &mut Tokens,
    signs: &str,
    operand: &dyn Fn(&mut Tokens) -> Option<DiceExpr>,
) -> Option<DiceExpr> {
    let mut left = operand(tokens)?;
    while let Some((sign, right)) = tokens.attempt(|it| Some((it.mark(signs)?, operand(it)?))) {
        let operator = match sign {
            '+' => Operator::Plus,
            '-' => Operator::Minus,
            '*' | '×' => Operator::Times,
            _ => Operator::Divide,
        };
        left = left.combine(operator, right);
    }
    Some(left)
}

fn factor(tokens: &mut Tokens, depth: u32) -> Option<DiceExpr> {
    match tokens.mark("+-(") {
        _ if depth > MOST_NESTING => None,
        Some('+') => factor(tokens, depth + 1),
        Some('-') => Some(DiceExpr::Negative(factor(tokens, depth + 1)?.into())),
        Some(_) => {
            // `--1` is shown as `-(-1)`, which must not count as deeper.
            let depth = depth + u32::from(tokens.clone().mark("-").is_none());
            sum(tokens, depth).filter(|_| tokens.mark(")").is_some())
        }
        None => tokens
            .attempt(pool)
            .map(DiceExpr::Dice)
            .or_else(|| tokens.number().map(DiceExpr::Number)),
    }
}

fn pool(tokens: &mut Tokens) -> Option<DiceTerm> {
    let count = tokens.number();
    let holds_count = count.is_some() && tokens.is_attached();
    let letter = tokens.word(LETTERS_FOR_A_DIE)?;
    let holds_sides = tokens.is_attached();
    let sides = tokens.number().or_else(|| tokens.mark("%").map(|_| 100))?;
    let is_a_check = match letter {
        // `N2` is a Number.
        "n" => !(holds_count && holds_sides),
        // `w 4` is short for `wrestle L4`.
        "w" => count.is_none() && !holds_sides,
        // `3d 4` is three dice at L4.
        _ => {
            holds_count
                && !holds_sides
                && (sides < 6 || (sides == 6 && tokens.rest().starts_with('/')))
        }
    };
    if is_a_check {
        return None;
    }
    let keep = tokens.word(&["kh", "k", "kl"]).map(|which| {
        let kept = tokens.number().unwrap_or(1);
        if which == "kl" {
            Keep::Lowest(kept)
        } else {
            Keep::Highest(kept)
        }
    });
    Some(DiceTerm {
        count: count.unwrap_or(1),
        sides,
        keep,
    })
}

pub fn within_limits(sum: DiceExpr) -> Result<DiceExpr> {
    let count: u64 = sum.terms().map(|pool| u64::from(pool.count)).sum();
    let is_too_big =
        |part: &&DiceExpr| matches!(part, DiceExpr::Number(number) if *number > MOST_SIDES);
    if count > MOST_DICE.into() || sum.terms().any(|pool| pool.count == 0) {
        refuse!("A roll takes 1 to {} dice, such as `2d6+1`.", MOST_DICE);
    } else if sum
        .terms()
        .any(|pool| !(2..=MOST_SIDES).contains(&pool.sides))
    {
        refuse!("A die has 2 to {} sides, such as `d20`.", MOST_SIDES);
    } else if sum
        .terms()
        .any(|pool| !(1..=pool.count).contains(&pool.kept()))
    {
        refuse!("Keep at least one die, and no more than are rolled, as in `4d6kh3`.");
    } else if sum.parts().len() > MOST_PARTS || sum.parts().iter().any(is_too_big) {
        refuse!(
            "A roll has at most {} parts, of up to {} each, such as `2d6+1`.",
            MOST_PARTS,
            MOST_SIDES
        );
    }
    match sum.range() {
        Ok(_) => Ok(sum),
        Err(RangeError::DividesByZero) => refuse!(
            "What that divides by can be 0, or on either side of it. Divide by something else, as in `4d6/2`."
        ),
        Err(RangeError::TooLarge) => {
            refuse!(
                "That could come to more than {}. Multiply by less, as in `2d6*10`.",
                MAX_TOTAL
            )
        }
    }
}

/// Reads the words after the dice as a remark. Refuses anything that could have been meant to
/// change the roll.
pub fn remark(mut rest: Tokens) -> Result<Option<Phrase>> {
    if let Some(why) = unsupported(rest) {
        return Err(Refusal::new(why));
    }
    let whole = rest.rest();
    let is_attached = rest.is_attached();
    let is_set_off = rest.mark(",;:.").is_some() || !is_attached;
    let starts_as_words = rest.clone().mark("+-*×/÷%^)").is_none();
    if is_set_off && starts_as_words && !rest.rest().contains(char::is_numeric) {
        return Ok(Phrase::new(rest.rest()).ok());
    }
    let mut ahead = rest;
    while !ahead.is_empty() && starts_as_words && is_set_off {
        if pool(&mut ahead.clone()).is_some() {
            refuse!("{}", ONE_AT_A_TIME);
        }
        ahead.next();
    }
    refuse!(
        "I cannot read {} after the dice. They take whole numbers, `+ - * /` and brackets, as in `(2d6+1)*10`. A remark with a number in it goes after a `#`.",
        quoted(whole)
    )
}

/// Returns the reason for refusing, if the text after the dice starts with another bot's notation.
fn unsupported(mut rest: Tokens) -> Option<Wording> {
    let is_attached = rest.is_attached();
    let first = rest.next()?;

    let is_code = is_attached || rest.is_empty() || !matches!(rest.next(), Some(Token::Word(_)));
    let word = match first {
        Token::Mark('!') => return Some(EXPLODING),
        Token::Mark('<' | '>' | '=' | '≤' | '≥') => return Some(COUNTED),
        Token::Word(word) => word,
        _ => return None,
    };
    Some(match word.as_str() {
        "explode" | "explodes" | "exploding" => EXPLODING,
        "reroll" | "rerolling" => REROLLED,
        "drop" | "keep" | "adv" | "advantage" | "dis" | "disadv" | "disadvantage" => DROPPED,
        "plus" | "minus" | "times" | "twice" | "doubled" | "halved" | "divided" => IN_WORDS,
        "highest" | "lowest" | "best" | "worst" if is_code => DROPPED,
        "half" | "double" if is_code => IN_WORDS,
        "e" | "ie" | "xo" if is_code => EXPLODING,
        "r" | "rr" | "ro" | "ra" | "ir" if is_code => REROLLED,
        "t" | "f" | "b" | "cs" | "cf" if is_code => COUNTED,
        "dl" | "dh" | "p" | "pl" | "ph" if is_code => DROPPED,

        "x" if is_code => TIMES,
        _ => return None,
    })
}

/// Returns the reason for refusing, if another bot's notation appears anywhere in the text.
pub fn foreign_notation(mut tokens: Tokens) -> Option<Wording> {
    while !tokens.is_empty() {
        if tokens.word(&["df", "dfate", "dfudge"]).is_some() {
            return Some(FATE);
        } else if tokens
            .attempt(|it| it.number().and(it.word(&["x", "xd"])))
            .is_some()
        {
            return Some(TIMES);
        } else if tokens.attempt(pool).is_none() {
            tokens.next();
        } else if let Some(why) = unsupported(tokens).filter(|_| tokens.is_attached()) {
            return Some(why);
        } else if tokens.is_attached()
            && tokens
                .clone()
                .attempt(|it| it.word(&["d"]).and(it.number()))
                .is_some()
        {
            return Some(DROPPED);
        }
    }
    None
}
