//! This module generates cases. `docs/development/mystery-generator.md` explains how, and why they are fair.
//!
//! The generator first draws what happened (`plot`) and then the clues to it (`sketch`). It keeps
//! the result only if a methodical detective solves it in time (`fairness`), and only then puts it
//! into words (`telling`).

mod cast;
mod city;
mod fairness;
mod plot;
mod prose;
mod rng;
mod sketch;
mod telling;
#[cfg(test)]
mod tests;

pub use self::city::City;
use self::{
    plot::{PlotSource, Twist},
    prose::WORDS,
    rng::SeededRng,
};
use super::case::{Case, Crime, Size};
use crate::rules::safety::Avoided;

/// The generator gives up after this many sketches. A fair case usually takes a hundred or so.
const MOST_TRIES: usize = 50_000;
/// The generator tries this many sketches of one plot before it draws a new plot.
const TRIES_PER_PLOT: usize = 30;
/// A few of the choices that are fixed for a case suit no plot, so they are made again after this
/// many sketches.
const TRIES_PER_SOURCE: usize = 2_000;

#[derive(Clone, Copy, Debug)]
pub struct CaseOptions {
    pub kind: Crime,
    pub size: Size,
    pub cold: bool,
    pub seed: u32,
    pub avoided: Avoided,
}

/// Generates a case. With no city, the same options give the same case, and `names_taken` affects
/// only the names. The result is `None` only if there is a mistake in `assets/mystery`.
pub fn generate(order: CaseOptions, city: Option<&mut City>, names_taken: &[&str]) -> Option<Case> {
    let words = WORDS.without(order.avoided)?;
    let is_in_a_city = city.is_some();
    let mut nowhere = City::default();
    let city = city.unwrap_or(&mut nowhere);
    let rng = &mut SeededRng::new(order.seed.into())
        .fork(order.kind as u64)
        .fork(order.size as u64);
    // A campaign's first case has no twist if it is short, since the players are probably new.
    let is_plain = is_in_a_city && order.size == Size::Short && city.is_new();
    // A short case has two keepers, which is too few to spare one for a bribe.
    let fits = |twist: &Option<Twist>| order.size != Size::Short || *twist != Some(Twist::Bought);
    let twist = if is_plain {
        None
    } else {
        *plot::TWISTS.get(city.deck.draw_where("twist", &plot::TWISTS, fits, rng)?)?
    };
    let mut nights = PlotSource::new(order.size, twist, rng);
    let traits = city.traits_to_tell();

    let mut plot = None;
    for tries in 0..MOST_TRIES {
        if tries % TRIES_PER_SOURCE == TRIES_PER_SOURCE - 1 {
            nights = PlotSource::new(order.size, twist, rng);
        }
        if tries % TRIES_PER_PLOT == 0 || plot.is_none() {
            plot = nights.draw(rng);
        }
        let Some(plot) = &plot else { continue };
        let mut sketch = sketch::draw(plot, traits, rng);
        if let Some(line) = fairness::judge(plot, &mut sketch) {
            return telling::tell(
                words,
                order,
                (city, is_in_a_city),
                names_taken,
                plot,
                (sketch, line),
                rng,
            );
        }
    }
    None
}
