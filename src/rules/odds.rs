//! This module calculates the exact chances of the results of checks, Ratings and tests. Every
//! chance is a number from 0 to 1.

use std::collections::BTreeMap;

use super::detective::check::Outcome;

/// Returns the chance of each number of successes, from 0 to `dice`, when a die needs `face` or
/// more.
fn successes(dice: u32, face: u32) -> Vec<f64> {
    binomial(dice, f64::from(7 - face) / 6.0)
}

/// Returns the chance of each number of hits, from 0 to `dice`, when each die hits with the chance
/// `hit`.
pub fn binomial(dice: u32, hit: f64) -> Vec<f64> {
    (0..dice).fold(vec![1.0], |before, _| {
        let missed = before
            .iter()
            .map(|chance| chance * (1.0 - hit))
            .chain([0.0]);
        let made = [0.0]
            .into_iter()
            .chain(before.iter().map(|chance| chance * hit));
        missed
            .zip(made)
            .map(|(missed, made)| missed + made)
            .collect()
    })
}

/// Returns the chance of each outcome of a check in which `number` dice must show `face` or more. A
/// Detective Die adds one success, if any die missed.
pub fn of_outcomes(
    dice: u32,
    face: u32,
    number: u32,
    detective_die: bool,
) -> BTreeMap<Outcome, f64> {
    let mut chances = BTreeMap::new();
    for (count, chance) in (0..).zip(successes(dice, face)) {
        *chances
            .entry(Outcome::of(
                dice,
                dice.min(count + u32::from(detective_die)),
                number,
            ))
            .or_default() += chance;
    }
    chances
}

/// Adds up the chances of the wanted results. The sum is exactly 1 only if no other result is
/// possible, so rounding never makes a roll look certain.
pub fn of_wanted<'a, T: 'a>(
    chances: impl IntoIterator<Item = (T, &'a f64)>,
    is_wanted: impl Fn(T) -> bool,
) -> f64 {
    let mut wanted = 0.0;
    let mut other = 0.0;
    for (result, chance) in chances {
        *if is_wanted(result) {
            &mut wanted
        } else {
            &mut other
        } += chance;
    }
    if other > 0.0 {
        f64::min(wanted, 1.0_f64.next_down())
    } else {
        1.0
    }
}

pub fn passing(outcomes: &BTreeMap<Outcome, f64>) -> f64 {
    of_wanted(outcomes, |outcome| outcome.passes())
}

pub fn of_passing(dice: u32, face: u32, number: u32) -> f64 {
    passing(&of_outcomes(dice, face, number, false))
}

/// Returns the chance of passing a Straight Test, which needs a die at or under the ability.
pub fn of_straight_test(ability: i32) -> f64 {
    f64::from(ability.clamp(0, 6)) / 6.0
}

/// A distribution maps each possible total to its chance.
pub type Distribution = BTreeMap<i64, f64>;

pub fn mean(spread: &Distribution) -> f64 {
    spread
        .iter()
        .map(|(&total, chance)| total as f64 * chance)
        .sum()
}

/// Returns the distribution of a Rating. `shift` is added to the sum, which stops at 0.
pub fn of_rating(dice: u32, shift: i32, detective_die: bool) -> Distribution {
    // A state is the sum so far and the lowest die, which a Detective Die would turn into a 6.
    let mut states = BTreeMap::from([((0, 6), 1.0)]);
    for _ in 0..dice {
        for ((sum, lowest), chance) in std::mem::take(&mut states) {
            (1..=6).for_each(|face| {
                *states.entry((sum + face, face.min(lowest))).or_default() += chance / 6.0
            });
        }
    }
    let mut spread = Distribution::new();
    for ((sum, lowest), chance) in states {
        let lifted = if detective_die { 6 - lowest } else { 0 };
        *spread
            .entry(0.max(sum + lifted + i64::from(shift)))
            .or_default() += chance;
    }
    spread
}

pub fn of_versus_total(ability: i32) -> Distribution {
    (1..=6)
        .map(|face| (i64::from(ability) + face, 1.0 / 6.0))
        .collect()
}

/// Returns the chances that `mine` wins, ties and loses, in that order.
pub fn of_contest(mine: &Distribution, theirs: &Distribution) -> [f64; 3] {
    let mut chances = [0.0; 3];
    for ((my_total, my_chance), (their_total, their_chance)) in mine
        .iter()
        .flat_map(|mine| theirs.iter().map(move |theirs| (mine, theirs)))
    {
        chances[(their_total.cmp(my_total) as i8 + 1) as usize] += my_chance * their_chance;
    }
    [0, 1, 2].map(|result| of_wanted(chances.iter().enumerate(), |other| other == result))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{
        detective::{check::Difficulty, throw::Throw},
        dice::faces,
        modifiers::{Cause, Modifiers},
    };

    /// Returns every way that the dice can fall, as `Throw`s, so that the tests score them with the
    /// same code as real rolls.
    fn every_throw(dice: u32, modifier: i32, detective_die: bool) -> Vec<Throw> {
        let throw = |roll: u32| {
            let pips: Vec<u32> = (0..dice).map(|die| roll / 6_u32.pow(die) % 6 + 1).collect();
            let mut throw = Throw {
                faces: faces(&pips),
                modifiers: Modifiers::default().with(Cause::Situation, modifier),
                ..Throw::default()
            };
            if detective_die {
                throw.spend_detective_die();
            }
            throw
        };
        (0..6_u32.pow(dice)).map(throw).collect()
    }

    #[test]
    fn each_outcomes_chance_equals_a_count_of_every_roll() {
        for (dice, modifier, helped) in
            (1..=4).flat_map(|dice| [(dice, 0, false), (dice, -2, true), (dice, 1, true)])
        {
            let throws = every_throw(dice, modifier, helped);
            for difficulty in (2..=6)
                .flat_map(|level| (1..=5).map(move |number| Difficulty::nearest(level, number)))
            {
                let chances = of_outcomes(
                    dice,
                    difficulty.face_needed(modifier),
                    difficulty.number(),
                    helped,
                );
                assert!((chances.values().sum::<f64>() - 1.0).abs() < 1e-12);
                for (outcome, chance) in chances {
                    let counted = throws
                        .iter()
                        .filter(|throw| throw.outcome(difficulty) == outcome)
                        .count() as f64
                        / throws.len() as f64;
                    assert!(
                        (chance - counted).abs() < 1e-12,
                        "{dice}d {difficulty} {outcome:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_contests_chances_equal_a_count_of_every_pair_of_rolls() {
        for (dice, modifier, helped) in [(1, 0, false), (3, -4, false), (2, 1, true), (3, 0, true)]
        {
            let mine = every_throw(dice, modifier, helped);
            let theirs = every_throw(2, -3, false);
            let results: Vec<_> = mine
                .iter()
                .flat_map(|my| theirs.iter().map(|their| my.rating().cmp(&their.rating())))
                .collect();
            let counted = [1, 0, -1].map(|sign| {
                results.iter().filter(|&&it| it as i8 == sign).count() as f64 / results.len() as f64
            });
            let chances = of_contest(&of_rating(dice, modifier, helped), &of_rating(2, -3, false));
            assert!(
                chances
                    .iter()
                    .zip(counted)
                    .all(|(chance, counted)| (chance - counted).abs() < 1e-12),
                "{chances:?} {counted:?}"
            );
        }
    }
}
