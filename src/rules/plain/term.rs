//! This module rolls one group of like dice, such as `4d6r1kh3`. The dice are rerolled first, then
//! they explode, and last some are dropped.

use std::fmt;

use crate::rules::dice::MOST_DICE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    Highest(u32),
    Lowest(u32),
}

/// A range holds the numbers that meet a comparison such as `>=7`, `<3` or `=1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reroll {
    pub on: Range,
    /// The new face stands, even if it is in the range too.
    pub is_once: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DiceTerm {
    pub count: u32,
    pub sides: u32,
    /// A Fate die has three sides, which are worth -1, 0 and +1.
    pub is_fate: bool,
    pub reroll: Option<Reroll>,
    /// Each die in this range adds another die, which may explode too.
    pub explodes: Option<Range>,
    /// `None` keeps all the dice.
    pub keep: Option<Keep>,
}

/// These are the values rolled for one term. Each list is in the order of rolling.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RolledDice {
    pub kept: Vec<i64>,
    pub dropped: Vec<i64>,
    pub rerolled: Vec<i64>,
    /// The roll ran out of dice while some were still to explode or be rerolled.
    pub was_cut_short: bool,
}

impl Range {
    pub fn at_least(low: i64) -> Self {
        Self {
            low,
            high: i64::MAX,
        }
    }

    pub fn at_most(high: i64) -> Self {
        Self {
            low: i64::MIN,
            high,
        }
    }

    pub fn exactly(value: i64) -> Self {
        Self {
            low: value,
            high: value,
        }
    }

    pub fn has(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self {
                low: i64::MIN,
                high,
            } => write!(f, "<={high}"),
            Self {
                low,
                high: i64::MAX,
            } => write!(f, ">={low}"),
            Self { low, .. } => write!(f, "={low}"),
        }
    }
}

impl DiceTerm {
    pub fn kept(self) -> u32 {
        self.keep
            .map_or(self.count, |(Keep::Highest(kept) | Keep::Lowest(kept))| {
                kept
            })
    }

    /// Returns what a face from 1 to `sides` is worth.
    pub fn value(self, face: u32) -> i64 {
        i64::from(face) - if self.is_fate { 2 } else { 0 }
    }

    /// Counts the faces whose values are in the range.
    pub fn faces_in(self, range: Range) -> i64 {
        (range
            .high
            .min(self.value(self.sides))
            .saturating_sub(range.low.max(self.value(1)))
            + 1)
        .max(0)
    }

    pub(super) fn range(self) -> (i64, i64) {
        let most = if self.explodes.is_some() && self.keep.is_none() {
            MOST_DICE
        } else {
            self.kept()
        };
        (
            i64::from(self.kept()) * self.value(1),
            i64::from(most).saturating_mul(self.value(self.sides)),
        )
    }

    /// Rolls the term with faces from `draw`. Every die after the first throw comes out of `spare`.
    pub(super) fn roll(self, spare: &mut u32, draw: &mut dyn FnMut(u32) -> Vec<u32>) -> RolledDice {
        let mut rolled = RolledDice::default();
        let mut values =
            |count| Vec::from_iter(draw(count).into_iter().map(|face| self.value(face)));
        let mut kept = values(self.count);
        let mut was_cut_short = false;
        let mut more = |wanted: usize| {
            let count = (*spare).min(wanted as u32);
            *spare -= count;
            was_cut_short |= count < wanted as u32;
            if count == 0 {
                Vec::new()
            } else {
                values(count)
            }
        };
        while let Some(Reroll { on, is_once }) = self.reroll {
            let new = more(kept.iter().filter(|&&it| on.has(it)).count());
            let is_over = is_once || new.is_empty();
            let old = kept.iter_mut().filter(|it| on.has(**it)).zip(new);
            rolled
                .rerolled
                .extend(old.map(|(old, new)| std::mem::replace(old, new)));
            if is_over {
                break;
            }
        }
        let mut seen = 0;
        while let Some(on) = self.explodes.filter(|_| seen < kept.len()) {
            let wanted = kept.iter().skip(seen).filter(|&&it| on.has(it)).count();
            seen = kept.len();
            kept.extend(more(wanted));
        }

        let mut ranked = kept.clone();
        ranked.sort_unstable();
        if matches!(self.keep, Some(Keep::Highest(_))) {
            ranked.reverse();
        }
        let mut unwanted = ranked.split_off(
            self.keep
                .map_or(kept.len(), |_| kept.len().min(self.kept() as usize)),
        );
        let is_unwanted = |value: &mut i64| {
            unwanted
                .iter()
                .position(|it| it == value)
                .map(|at| unwanted.remove(at))
                .is_some()
        };
        rolled.dropped = kept.extract_if(.., is_unwanted).collect();
        RolledDice {
            kept,
            was_cut_short,
            ..rolled
        }
    }
}

impl fmt::Display for DiceTerm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}d{}",
            self.count,
            if self.is_fate {
                "F".to_owned()
            } else {
                self.sides.to_string()
            }
        )?;
        if let Some(Reroll { on, is_once }) = self.reroll {
            write!(
                f,
                "{}{}",
                if is_once { "ro" } else { "rr" },
                if on.low == on.high && on.low >= 0 {
                    on.low.to_string()
                } else {
                    on.to_string()
                }
            )?;
        }
        match self.explodes {
            Some(on) if on == Range::exactly(self.value(self.sides)) => f.write_str("!")?,
            Some(on) => write!(f, "!{on}")?,
            None => {}
        }
        match self.keep {
            Some(Keep::Highest(kept)) => write!(f, "kh{kept}"),
            Some(Keep::Lowest(kept)) => write!(f, "kl{kept}"),
            None => Ok(()),
        }
    }
}
