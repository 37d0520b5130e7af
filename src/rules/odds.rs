//! Exact chances.

use super::detective::check::Outcome;

/// The chance of each count of successes, from none to all, when a die needs `face` or more.
fn successes(dice: u32, face: u32) -> Vec<f64> {
    let hit = f64::from(7 - face) / 6.0;
    (0..dice).fold(vec![1.0], |before, _| {
        let missed = before.iter().map(|chance| chance * (1.0 - hit)).chain([0.0]);
        let made = [0.0].into_iter().chain(before.iter().map(|chance| chance * hit));
        missed.zip(made).map(|(missed, made)| missed + made).collect()
    })
}

pub fn of_passing(dice: u32, face: u32, number: u32) -> f64 {
    let passes = |count: u32| Outcome::of(dice, count, number).passes();
    (0..)
        .zip(successes(dice, face))
        .filter(|(count, _)| passes(*count))
        .fold(0.0, |sum, (_, chance)| sum + chance)
}

/// A Straight Test passes at or under the ability.
pub fn of_straight_test(ability: i32) -> f64 {
    f64::from(ability.clamp(0, 6)) / 6.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_of_passing_equals_a_count_of_every_roll() {
        for (dice, face, number) in
            (1..=5).flat_map(|d| (2..=6).flat_map(move |f| (1..=6).map(move |n| (d, f, n))))
        {
            let rolls = 6_u32.pow(dice);
            let made =
                |roll: &u32| (0..dice).filter(|die| roll / 6_u32.pow(*die) % 6 + 1 >= face).count() as u32;
            let passing = (0..rolls).filter(|roll| made(roll) >= number).count();
            let counted = passing as f64 / f64::from(rolls);
            assert!((of_passing(dice, face, number) - counted).abs() < 1e-12, "{dice}d L{face} N{number}");
        }
    }
}
