//! This module rolls and prints plain dice expressions, such as `2d6+1`, `4d6kh3` or `(d4+1)*10`,
//! which belong to neither game.

mod odds;
mod term;

pub use self::term::{DiceTerm, Keep, Range, Reroll, RolledDice};

use std::fmt;

use super::dice::Dice;
use crate::rules::dice::MOST_DICE;

/// An expression is refused if any part of it could be above this value or below its negative.
pub const MAX_TOTAL: i64 = 1_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    /// Division rounds down, towards negative infinity.
    Divide,
}

/// This is an expression tree. Its dice are [`DiceTerm`]s before the roll, and [`RolledDice`] after
/// it.
#[derive(Clone, Debug, PartialEq)]
pub enum DiceExpr<D = DiceTerm> {
    Number(u32),
    Dice(D),
    Negative(Box<Self>),
    Binary(Box<Self>, Operator, Box<Self>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlainDice {
    pub sum: DiceExpr,
    pub goal: Option<Goal>,
}

/// A goal is what plain dice are measured against.
#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// The roll succeeds if its total is in the range.
    Total(Range),
    /// Each kept die in the range is a success.
    Each(Range),
    /// The higher of the two totals wins.
    Beat(DiceExpr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlainRoll {
    pub asked: PlainDice,
    pub thrown: DiceExpr<RolledDice>,
    /// These are the other side's dice, in a contest.
    pub other: Option<DiceExpr<RolledDice>>,
    /// This is true if the player rolled real dice and typed in the faces.
    pub entered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RangeError {
    DividesByZero,
    TooLarge,
}

impl Operator {
    /// Applies the operator without reporting errors, because [`DiceExpr::range`] refuses any
    /// expression that could overflow or divide by zero.
    fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Plus => left.saturating_add(right),
            Self::Minus => left.saturating_sub(right),
            Self::Times => left.saturating_mul(right),
            Self::Divide => (left * right.signum())
                .checked_div_euclid(right.abs())
                .unwrap_or_default(),
        }
    }

    fn binds_tightly(self) -> bool {
        matches!(self, Self::Times | Self::Divide)
    }

    fn sign(self) -> char {
        match self {
            Self::Plus => '+',
            Self::Minus => '-',
            // Discord would read an asterisk as Markdown.
            Self::Times => '×',
            Self::Divide => '/',
        }
    }
}

impl<D> DiceExpr<D> {
    pub fn combine(self, operator: Operator, right: Self) -> Self {
        Self::Binary(self.into(), operator, right.into())
    }

    /// Returns the numbers and the dice in the expression, from left to right.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Negative(sum) => sum.parts(),
            Self::Binary(left, _, right) => [left.parts(), right.parts()].concat(),
            part => vec![part],
        }
    }

    pub fn terms(&self) -> impl Iterator<Item = &D> {
        self.parts().into_iter().filter_map(|part| {
            if let Self::Dice(pool) = part {
                Some(pool)
            } else {
                None
            }
        })
    }

    pub fn map<T>(&self, each: &mut impl FnMut(&D) -> T) -> DiceExpr<T> {
        match self {
            Self::Number(number) => DiceExpr::Number(*number),
            Self::Dice(pool) => DiceExpr::Dice(each(pool)),
            Self::Negative(sum) => DiceExpr::Negative(sum.map(each).into()),
            Self::Binary(left, operator, right) => {
                left.map(each).combine(*operator, right.map(each))
            }
        }
    }

    /// Formats the expression with the brackets that it needs, and with `gap` on both sides of each
    /// operator. `dice` formats one term, and is told whether that term is multiplied, divided or
    /// negated.
    pub fn format(&self, gap: &str, dice: &impl Fn(&D, bool) -> String) -> String {
        let operand = |sum: &Self, is_factor: bool, is_first: bool| match sum {
            Self::Dice(pool) => dice(pool, is_factor),
            Self::Binary(_, inner, _) if !inner.binds_tightly() && (is_factor || !is_first) => {
                format!("({})", sum.format(gap, dice))
            }
            Self::Binary(..) | Self::Negative(_)
                if !is_first && (is_factor || sum.starts_negative()) =>
            {
                format!("({})", sum.format(gap, dice))
            }
            _ => sum.format(gap, dice),
        };
        match self {
            Self::Number(number) => number.to_string(),
            Self::Dice(pool) => dice(pool, false),
            Self::Negative(sum) => format!("-{}", operand(sum, true, false)),
            Self::Binary(left, operator, right) => {
                let is_factor = operator.binds_tightly();
                let left = operand(left, is_factor, true);
                let right = operand(right, is_factor, false);
                format!("{left}{gap}{}{gap}{right}", operator.sign())
            }
        }
    }

    fn starts_negative(&self) -> bool {
        match self {
            Self::Binary(left, ..) => left.starts_negative(),
            sum => matches!(sum, Self::Negative(_)),
        }
    }
}

impl DiceExpr {
    /// Returns whether a comparison counts single dice rather than judging their total. It does if
    /// these are several like dice, and some of their faces meet it and some do not.
    pub fn is_counted_by(&self, range: Range) -> bool {
        matches!(self, Self::Dice(term) if term.kept() > 1 && (1..term.sides.into()).contains(&term.faces_in(range)))
    }

    /// Returns the lowest and the highest possible total.
    pub fn range(&self) -> Result<(i64, i64), RangeError> {
        let (low, high) = match self {
            Self::Number(number) => (i64::from(*number), i64::from(*number)),
            Self::Dice(term) => term.range(),
            Self::Negative(sum) => sum.range().map(|(low, high)| (-high, -low))?,
            Self::Binary(left, operator, right) => {
                let (a, b) = left.range()?;
                let (c, d) = right.range()?;
                if *operator == Operator::Divide && (c..=d).contains(&0) {
                    return Err(RangeError::DividesByZero);
                }
                let mut ends = [(a, c), (a, d), (b, c), (b, d)]
                    .map(|(left, right)| operator.apply(left, right));
                ends.sort_unstable();
                (ends[0], ends[3])
            }
        };
        if low < -MAX_TOTAL || high > MAX_TOTAL {
            Err(RangeError::TooLarge)
        } else {
            Ok((low, high))
        }
    }
}

impl DiceExpr<RolledDice> {
    pub fn total(&self) -> i64 {
        match self {
            Self::Number(number) => (*number).into(),
            Self::Dice(thrown) => thrown.kept.iter().sum(),
            Self::Negative(sum) => -sum.total(),
            Self::Binary(left, operator, right) => operator.apply(left.total(), right.total()),
        }
    }
}

/// The text can be parsed back into an equivalent expression.
impl fmt::Display for DiceExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format("", &|term, _| term.to_string()))
    }
}

/// The text can be parsed back into the same dice.
impl fmt::Display for PlainDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.goal {
            None => write!(f, "{}", self.sum),
            Some(Goal::Total(range)) if self.sum.is_counted_by(*range) => {
                write!(f, "{} vs {}", self.sum, range.low)
            }
            Some(Goal::Total(range) | Goal::Each(range)) => write!(f, "{} {range}", self.sum),
            Some(Goal::Beat(other)) => write!(f, "{} vs {other}", self.sum),
        }
    }
}

impl PlainDice {
    pub fn terms(&self) -> impl Iterator<Item = &DiceTerm> {
        let other = if let Some(Goal::Beat(other)) = &self.goal {
            Some(other)
        } else {
            None
        };
        self.sum
            .terms()
            .chain(other.into_iter().flat_map(DiceExpr::terms))
    }

    /// Counts the dice that are thrown before any explodes or is rerolled.
    pub fn count(&self) -> u32 {
        self.terms()
            .fold(0, |count, term| count.saturating_add(term.count))
    }
}

impl PlainRoll {
    /// Rolls the dice. If faces were `entered`, they are used from left to right instead.
    pub fn new(asked: PlainDice, entered: Option<Vec<u32>>, dice: &mut dyn Dice) -> Self {
        let mut entered = entered.map(Vec::into_iter);
        let mut spare = MOST_DICE.saturating_sub(asked.count());
        let mut throw = |sum: &DiceExpr| {
            sum.map(&mut |term| {
                term.roll(&mut spare, &mut |count| match &mut entered {
                    Some(entered) => entered.take(count as usize).collect(),
                    None => dice.roll(count, term.sides),
                })
            })
        };
        let thrown = throw(&asked.sum);
        let other = if let Some(Goal::Beat(other)) = &asked.goal {
            Some(throw(other))
        } else {
            None
        };
        Self {
            asked,
            thrown,
            other,
            entered: entered.is_some(),
        }
    }
}
