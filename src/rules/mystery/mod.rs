//! Cases that the bot makes up. `docs/mystery-generator.md` says how they are built and why they are fair.
//!
//! A night comes first, with what could be observed of it. It is kept if a methodical detective solves it in time, and
//! only then put into words.

mod cast;
mod chance;
mod city;
mod fairness;
mod plot;
mod prose;
mod sketch;
mod telling;
#[cfg(test)]
mod tests;

pub use self::city::City;
use self::{chance::Chance, plot::Nights, prose::WORDS};
use super::case::{Case, Crime, Size};
use crate::rules::safety::Avoided;

/// A fair night takes a few dozen.
const MOST_TRIES: usize = 20_000;
/// How often the observations are drawn again, before the night is.
const TRIES_AT_A_NIGHT: usize = 200;

#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub kind: Crime,
    pub size: Size,
    pub cold: bool,
    pub seed: u32,
    pub avoided: Avoided,
}

/// With no city, the same order gives the same case, and `names_taken` changes nothing but names. Only a mistake in
/// `assets/mystery` gives nothing.
pub fn generate(order: Order, city: Option<&mut City>, names_taken: &[&str]) -> Option<Case> {
    let words = WORDS.without(order.avoided)?;
    let is_in_a_city = city.is_some();
    let mut nowhere = City::default();
    let city = city.unwrap_or(&mut nowhere);
    let chance = &mut Chance::new(order.seed.into())
        .fork(order.kind as u64)
        .fork(order.size as u64);
    // A campaign's first short case is a newcomer's.
    let is_plain = is_in_a_city && order.size == Size::Short && city.is_new();
    let twist = if is_plain {
        None
    } else {
        *city.deck.draw("twist", &plot::TWISTS, chance)?
    };
    let mut nights = Nights::new(order.size, twist, chance);
    let traits = city.traits_to_tell();
    // Few of a larger cast are ever caught out, so the last to confess would be the culprit more often than by chance.
    let may_confess_last = order.size == Size::Short || chance.below(3) == 0;
    let mut plot = None;
    for tries in 0..MOST_TRIES {
        if tries % TRIES_AT_A_NIGHT == 0 || plot.is_none() {
            plot = nights.draw(chance);
        }
        let Some(plot) = &plot else { continue };
        let mut sketch = sketch::draw(plot, traits, chance);
        if let Some(line) = fairness::judge(plot, &mut sketch, may_confess_last) {
            return telling::tell(
                words,
                order,
                (city, is_in_a_city),
                names_taken,
                plot,
                (sketch, line),
                chance,
            );
        }
    }
    None
}
