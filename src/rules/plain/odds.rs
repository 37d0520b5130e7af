//! This module calculates the exact chances of a plain dice expression. It gives up and returns
//! `None` if that would take too long.

use std::collections::BTreeMap;

use super::{DiceExpr, DiceTerm, Keep, Operator, PlainDice, Range};
use crate::rules::{
    dice::MOST_DICE,
    odds::{self, Distribution},
};

/// This limit on the work for one expression is enough for `100d6` and `20d20kh3`.
const MOST_STEPS: usize = 300_000;

/// This counts the steps of work that a calculation may still take.
struct StepBudget(usize);

impl StepBudget {
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.checked_sub(steps)?;
        Some(())
    }

    fn combine(
        &mut self,
        left: &Distribution,
        operator: Operator,
        right: &Distribution,
    ) -> Option<Distribution> {
        self.spend(left.len() * right.len())?;
        let mut spread = Distribution::new();
        for (left, left_chance) in left {
            for (right, right_chance) in right {
                *spread.entry(operator.apply(*left, *right)).or_default() +=
                    left_chance * right_chance;
            }
        }
        Some(spread)
    }

    fn distribution(&mut self, sum: &DiceExpr) -> Option<Distribution> {
        match sum {
            DiceExpr::Number(number) => Some([(i64::from(*number), 1.0)].into()),
            DiceExpr::Dice(pool) if pool.keep.is_some() => self.of_kept(*pool),
            DiceExpr::Dice(pool) => {
                let die = self.of_one_die(*pool)?;
                (0..pool.count).try_fold([(0, 1.0)].into(), |so_far, _| {
                    self.combine(&so_far, Operator::Plus, &die)
                })
            }
            DiceExpr::Negative(sum) => Some(
                self.distribution(sum)?
                    .into_iter()
                    .map(|(total, chance)| (-total, chance))
                    .collect(),
            ),
            DiceExpr::Binary(left, operator, right) => {
                let left = self.distribution(left)?;
                let right = self.distribution(right)?;
                self.combine(&left, *operator, &right)
            }
        }
    }

    /// Returns the distribution of one die, after any reroll. Returns `None` if the die could be
    /// thrown without end, because then its chances depend on the limit on dice.
    fn of_one_die(&mut self, pool: DiceTerm) -> Option<Distribution> {
        self.spend(pool.sides as usize)
            .filter(|()| pool.explodes.is_none() && pool.reroll.is_none_or(|it| it.is_once))?;
        let each = 1.0 / f64::from(pool.sides);
        let again = pool
            .reroll
            .map_or(0.0, |it| pool.faces_in(it.on) as f64 * each);
        let chance =
            |value| each * (again + f64::from(pool.reroll.is_none_or(|it| !it.on.has(value))));
        Some(
            (1..=pool.sides)
                .map(|face| pool.value(face))
                .map(|value| (value, chance(value)))
                .collect(),
        )
    }

    /// Returns the distribution of a term that keeps only its highest or lowest dice. It goes
    /// through the faces, starting with the face that is kept first, and considers how many of the
    /// remaining dice show each. A state is the number of dice kept so far and their total.
    fn of_kept(&mut self, pool: DiceTerm) -> Option<Distribution> {
        let mut states = BTreeMap::from([((0, 0), 1.0)]);
        let mut spread = Distribution::new();
        let mut faces = Vec::from_iter(self.of_one_die(pool)?);
        if matches!(pool.keep, Some(Keep::Lowest(_))) {
            faces.reverse();
        }
        let mut left = 0.0;
        let shares = Vec::from_iter(faces.into_iter().map(|(face, chance)| {
            left += chance;
            (face, chance / left)
        }));
        for (face, share) in shares.into_iter().rev() {
            self.spend(states.len() * (pool.count as usize + 1))?;
            for ((dealt, total), chance) in std::mem::take(&mut states) {
                for (showing, how_likely) in (0..).zip(odds::binomial(pool.count - dealt, share)) {
                    let total = total + face * i64::from(showing.min(pool.kept() - dealt));
                    if dealt + showing >= pool.kept() {
                        *spread.entry(total).or_default() += chance * how_likely;
                    } else {
                        *states.entry((dealt + showing, total)).or_default() += chance * how_likely;
                    }
                }
            }
        }
        Some(spread)
    }

    /// Returns the mean, without building the distribution where possible. The parts of an
    /// expression are independent, so their means can be multiplied as well as added.
    fn mean(&mut self, sum: &DiceExpr) -> Option<f64> {
        Some(match sum {
            DiceExpr::Dice(DiceTerm {
                count,
                sides,
                keep: None,
                is_fate: false,
                reroll: None,
                explodes: None,
            }) => f64::from(*count) * (f64::from(*sides) + 1.0) / 2.0,
            DiceExpr::Negative(sum) => -self.mean(sum)?,
            DiceExpr::Binary(left, Operator::Plus, right) => self.mean(left)? + self.mean(right)?,
            DiceExpr::Binary(left, Operator::Minus, right) => {
                self.mean(left)? - self.mean(right)?
            }
            DiceExpr::Binary(left, Operator::Times, right) => {
                self.mean(left)? * self.mean(right)?
            }
            _ => odds::mean(&self.distribution(sum)?),
        })
    }
}

impl DiceExpr {
    pub fn distribution(&self) -> Option<Distribution> {
        StepBudget(MOST_STEPS).distribution(self)
    }

    pub fn mean(&self) -> Option<f64> {
        StepBudget(MOST_STEPS).mean(self)
    }
}

impl PlainDice {
    /// Returns whether the roll could reach the limit on dice, which would change its chances.
    pub fn may_run_out(&self) -> bool {
        let most = |it: &DiceTerm| match it.reroll {
            None if it.explodes.is_none() => it.count,
            Some(reroll) if it.explodes.is_none() && reroll.is_once => 2 * it.count,
            _ => MOST_DICE + 1,
        };
        self.terms().map(most).sum::<u32>() > MOST_DICE
    }

    /// Returns the distribution of the count of successes, for dice that are counted.
    pub fn successes(&self, range: Range) -> Option<Distribution> {
        let DiceExpr::Dice(term @ DiceTerm { keep: None, .. }) = self.sum else {
            return None;
        };
        let hit = odds::of_wanted(&StepBudget(MOST_STEPS).of_one_die(term)?, |&it| {
            range.has(it)
        });
        Some(
            (0..)
                .zip(odds::binomial(term.count, hit))
                .filter(|it| it.1 > 0.0)
                .collect(),
        )
    }

    /// Returns the chances of winning, tying and losing against the other side's dice.
    pub fn against(&self, other: &DiceExpr) -> Option<[f64; 3]> {
        let (mine, theirs) = (self.sum.distribution()?, other.distribution()?);
        StepBudget(MOST_STEPS)
            .spend(mine.len() * theirs.len())
            .map(|()| odds::of_contest(&mine, &theirs))
    }
}
