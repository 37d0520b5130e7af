//! This module parses plain dice, which are arithmetic such as `2d6+1` that uses no sheet. The
//! grammar is:
//!
//! ```text
//! dice    = sum [edge] [goal [edge]]
//! edge    = "adv" | "dis"
//! goal    = "vs" sum | compare
//! compare = ("<" | "<=" | "=" | ">=" | ">" | "t") number
//! sum     = product { ("+" | "-") product }
//! product = factor { ("*" | "/") factor }
//! factor  = ("+" | "-") factor | "(" sum ")" | term | number
//! term    = [number] "d" (number | "%" | "F") { reroll | explode | keep }
//! reroll  = ("r" | "ro" | "rr") (compare | number)
//! explode = "!" [compare | number]
//! keep    = ("k" | "kh" | "kl" | "d" | "dl" | "dh") [number]
//! ```

use super::tokens::{Token, Tokens};
use crate::{
    card::{
        Wording,
        refusal::{Result, refuse},
    },
    rules::{
        dice::MOST_DICE,
        plain::{
            DiceExpr, DiceTerm, Goal, Keep, MAX_TOTAL, Operator, PlainDice, Range, RangeError,
            Reroll,
        },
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

pub const TWO_ROLLS: Wording = Wording(
    "That looks like several rolls. Type `1d20; 2d6` to make two, `6x 4d6` to repeat one, or `1d20+2d6` to add them up.",
);
const NOTATION: Wording = Wording(
    "After the dice, `!` explodes them, `r1` rerolls ones, `kh3` keeps the highest three, `dl1` drops the lowest, and `>=5` counts successes, as in `4d6r1kh3`.",
);
const TIMES: Wording = Wording(
    "An `x` there could mean three things. Type `2d6*10` to multiply, `3x 2d6` to repeat, or `2d6!` to explode.",
);
const IN_WORDS: Wording =
    Wording("Write arithmetic with signs, as in `2d6+1` or `2d6*2`. A remark goes after a `#`.");

/// Reads the expression that starts the text. Consumes nothing unless the expression has dice in
/// it.
pub fn leading(tokens: &mut Tokens) -> Option<DiceExpr> {
    tokens.attempt(|it| sum(it, 0).filter(|sum| sum.terms().next().is_some()))
}

pub fn starts_with_dice(text: &str) -> bool {
    leading(&mut Tokens::new(text)).is_some()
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
    if tokens.word(&["dfate", "dfudge"]).is_some() || tokens.prefix("df").is_some() {
        return Some(with_changes(
            tokens,
            DiceTerm {
                count: count.unwrap_or(1),
                sides: 3,
                is_fate: true,
                ..DiceTerm::default()
            },
        ));
    }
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
    Some(with_changes(
        tokens,
        DiceTerm {
            count: count.unwrap_or(1),
            sides,
            ..DiceTerm::default()
        },
    ))
}

/// Reads a comparison such as `>=7`. `>` and `<` are strict, as they are in arithmetic.
fn compare(tokens: &mut Tokens) -> Option<Range> {
    tokens.attempt(|it| {
        let sign = it.mark("<>=≤≥")?;
        let is_strict = "<>".contains(sign) && it.mark("=").is_none();
        let number = if it.mark("-").is_some() {
            -i64::from(it.number()?)
        } else {
            it.number()?.into()
        };
        Some(match sign {
            '<' | '≤' => Range::at_most(number - i64::from(is_strict)),
            '>' | '≥' => Range::at_least(number + i64::from(is_strict)),
            _ => Range::exactly(number),
        })
    })
}

/// Reads the faces that a reroll or an explosion applies to, which follow it with no space.
fn faces(tokens: &mut Tokens) -> Option<Range> {
    tokens
        .is_attached()
        .then(|| compare(tokens).or_else(|| Some(Range::exactly(tokens.number()?.into()))))?
}

/// Reads the rerolls, explosions and keeps after a term. A second one of a kind is left unread.
fn with_changes(tokens: &mut Tokens, mut term: DiceTerm) -> DiceTerm {
    // Dropping is stored as keeping, which holds only while the count of dice is fixed.
    let mut has_dropped = false;
    let mut change = |it: &mut Tokens, mut term: DiceTerm| {
        let is_attached = it.is_attached();
        let may_explode = term.explodes.is_none() && !has_dropped;
        if is_attached && may_explode && it.mark("!").is_some() {
            term.explodes = faces(it).or(Some(Range::exactly(term.value(term.sides))));
            return Some(term);
        }
        let word = it.any_word()?;
        match word.as_str() {
            "e" | "ie" if may_explode => term.explodes = Some(faces(it)?),
            "r" | "ro" | "rr" | "ir" if term.reroll.is_none() => {
                term.reroll = Some(Reroll {
                    on: faces(it)?,
                    is_once: matches!(word.as_str(), "r" | "ro"),
                })
            }
            "k" | "kh" | "kl" | "d" | "dl" | "dh"
                if term.keep.is_none() && (word.starts_with('k') || term.explodes.is_none()) =>
            {
                let number = it.number().or((word != "d").then_some(1));
                // `2d6 d8` is two rolls, while `4d6d2` and `4d6 d1` drop dice.
                let number = number.filter(|&it| is_attached || word != "d" || it == 1)?;
                has_dropped = word.starts_with('d');
                term.keep = Some(match word.as_str() {
                    "k" | "kh" => Keep::Highest(number),
                    "kl" => Keep::Lowest(number),
                    "dh" => Keep::Lowest(term.count.saturating_sub(number)),
                    _ => Keep::Highest(term.count.saturating_sub(number)),
                });
            }
            _ => return None,
        }
        Some(term)
    };
    while let Some(changed) = tokens.attempt(|it| change(it, term)) {
        term = changed;
    }
    term
}

/// Reads `adv` or `dis`, and returns which of two dice that keeps.
pub fn edge(tokens: &mut Tokens) -> Option<Keep> {
    let word = tokens.word(&["adv", "advantage", "dis", "disadv", "disadvantage"])?;
    Some(if word.starts_with("adv") {
        Keep::Highest(1)
    } else {
        Keep::Lowest(1)
    })
}

/// Throws the first die of the expression twice, and keeps one.
fn with_edge(sum: DiceExpr, mut keep: Option<Keep>) -> Result<DiceExpr> {
    if keep.is_some()
        && sum
            .terms()
            .next()
            .is_some_and(|it| it.count > 1 || it.keep.is_some())
    {
        refuse!(
            "`adv` and `dis` are for one die, as in `1d20+2 adv`. With more, say how many to keep, as in `3d6kh2`."
        );
    }
    Ok(sum.map(&mut |&term| {
        keep.take().map_or(term, |keep| DiceTerm {
            count: 2,
            keep: Some(keep),
            ..term
        })
    }))
}

/// Reads what follows a sum: an edge, unless one came `before` it, and what it is measured against.
pub fn with_goal(sum: DiceExpr, before: Option<Keep>, rest: &mut Tokens) -> Result<PlainDice> {
    let keep = before.or_else(|| edge(rest));
    let versus = rest.attempt(|it| {
        it.word(&["vs", "v", "versus", "against", "dc"])?;
        it.mark(".");
        it.word(&["ac", "dc"]);
        self::sum(it, 0)
    });
    let counted = || {
        rest.attempt(|it| it.word(&["t"]).and(it.number()))
            .map(|it| Range::at_least(it.into()))
            .or_else(|| compare(rest))
    };
    let range = versus.is_none().then(counted).flatten();
    let goal = match versus {
        Some(other) if other.terms().next().is_some() => {
            Some(Goal::Beat(with_edge(other, edge(rest))?))
        }
        Some(number) => Some(Goal::Total(Range::at_least(checked_range(&number)?.0))),
        None if range.is_some_and(|it| sum.is_counted_by(it)) => range.map(Goal::Each),
        None => range.map(Goal::Total),
    };
    Ok(PlainDice {
        sum: with_edge(sum, keep.or_else(|| edge(rest)))?,
        goal,
    })
}

pub fn within_limits(dice: PlainDice) -> Result<PlainDice> {
    let never_ends = |term: &DiceTerm| {
        let again = term.reroll.filter(|it| !it.is_once).map(|it| it.on);
        [term.explodes, again]
            .into_iter()
            .flatten()
            .any(|it| term.faces_in(it) == i64::from(term.sides))
    };
    let never_starts = |term: &DiceTerm| {
        [term.explodes, term.reroll.map(|it| it.on)]
            .into_iter()
            .flatten()
            .any(|it| term.faces_in(it) == 0)
    };
    if dice.count() > MOST_DICE || dice.terms().any(|pool| pool.count == 0) {
        refuse!("A roll takes 1 to {} dice, such as `2d6+1`.", MOST_DICE);
    } else if dice
        .terms()
        .any(|pool| !(2..=MOST_SIDES).contains(&pool.sides))
    {
        refuse!("A die has 2 to {} sides, such as `d20`.", MOST_SIDES);
    } else if dice
        .terms()
        .any(|pool| !(1..=pool.count).contains(&pool.kept()))
    {
        refuse!("Keep at least one die, and no more than are rolled, as in `4d6kh3` or `4d6dl1`.");
    } else if dice.terms().any(never_ends) {
        refuse!(
            "Every face would throw that die again, so it would never stop. Name fewer faces, as in `2d6!>=5`."
        );
    } else if dice.terms().any(never_starts) {
        refuse!(
            "That die has no such face to explode or reroll. Name one that it has, as in `4d6r1`."
        );
    }
    match &dice.goal {
        Some(Goal::Beat(other)) => drop(checked_range(other)?),
        Some(Goal::Total(range) | Goal::Each(range))
            if ![range.low, range.high]
                .iter()
                .any(|it| it.unsigned_abs() <= MOST_SIDES.into()) =>
        {
            refuse!("A target is at most {}, as in `1d20+5 vs 15`.", MOST_SIDES)
        }
        _ => {}
    }
    checked_range(&dice.sum)?;
    Ok(dice)
}

fn checked_range(sum: &DiceExpr) -> Result<(i64, i64)> {
    let is_too_big =
        |part: &&DiceExpr| matches!(part, DiceExpr::Number(number) if *number > MOST_SIDES);
    if sum.parts().len() > MOST_PARTS || sum.parts().iter().any(is_too_big) {
        refuse!(
            "A roll has at most {} parts, of up to {} each, such as `2d6+1`.",
            MOST_PARTS,
            MOST_SIDES
        );
    }
    sum.range().or_else(|why| match why {
    RangeError::DividesByZero => refuse!("What that divides by can be 0, or on either side of it. Divide by something else, as in `4d6/2`."),
    RangeError::TooLarge => refuse!("That could come to more than {}. Multiply by less, as in `2d6*10`.", MAX_TOTAL),
})
}

/// Reads the words after the dice as a remark. Refuses anything that could have been meant to
/// change the roll.
pub fn remark(mut rest: Tokens) -> Result<Option<Phrase>> {
    let whole = rest.rest();
    if let Some(advice) = advice_on(rest) {
        refuse!("I cannot read {} after the dice. {}", quoted(whole), advice);
    }
    let mut words = rest;
    if std::iter::from_fn(|| {
        Some(edge(&mut words).is_some()).filter(|&is_one| is_one || words.next().is_some())
    })
    .any(|is_one| is_one)
    {
        refuse!(
            "I cannot read {} after the dice. Give `adv` or `dis` once, straight after them, as in `1d20+2 adv`. Put any remark after a `#`.",
            quoted(whole)
        );
    }
    let is_attached = rest.is_attached();
    let is_set_off = rest.mark(",;:.").is_some() || !is_attached;
    let starts_as_words = rest.clone().mark("+-*×/÷%^)!<>=≤≥").is_none();
    if is_set_off && starts_as_words && !rest.rest().contains(char::is_numeric) {
        return Ok(Phrase::new(rest.rest()).ok());
    }
    let mut ahead = rest;
    while !ahead.is_empty() && starts_as_words && is_set_off {
        if pool(&mut ahead.clone()).is_some() {
            refuse!("{}", TWO_ROLLS);
        }
        ahead.next();
    }
    refuse!(
        "I cannot read {} after the dice. They take whole numbers, `+ - * /` and brackets, as in `(2d6+1)*10`. {} A remark with a number in it goes after a `#`.",
        quoted(whole),
        NOTATION
    )
}

/// Returns the advice for a word after the dice that would change the roll in another bot, or in
/// plain English.
fn advice_on(mut rest: Tokens) -> Option<Wording> {
    let is_attached = rest.is_attached();
    let word = rest.any_word()?;
    let is_code = is_attached || !matches!(rest.next(), Some(Token::Word(_)));
    Some(match word.as_str() {
        "explode" | "explodes" | "exploding" | "reroll" | "rerolling" | "drop" | "keep" => NOTATION,
        "plus" | "minus" | "times" | "twice" | "doubled" | "halved" | "divided" => IN_WORDS,
        "highest" | "lowest" | "best" | "worst" | "e" | "r" | "t" | "f" | "xo" | "cs" | "cf"
            if is_code =>
        {
            NOTATION
        }
        "half" | "double" if is_code => IN_WORDS,
        "x" if is_code => TIMES,
        _ => return None,
    })
}
