//! This module draws the story game's Relationship Map.
//!
//! `seating` gives each person's card a position. `routing` then finds room between the cards for
//! the lines and their labels, which are called tags. A label that does not fit is listed in a
//! numbered key, which `legend` draws.

mod arrow;
mod board;
mod card;
mod cost_grid;
mod edge;
mod facts;
mod legend;
mod page;
mod routing;
#[cfg(test)]
mod samples;
mod seating;
mod tag;
#[cfg(test)]
mod tests;

use super::svg::Svg;

/// This is the data for a map. Ties, gifts and enemies refer to people by index in `people`, and
/// are ignored if an index is out of range or both indices are the same.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    pub title: String,
    pub people: Vec<Person>,
    pub ties: Vec<Tie>,
    pub gifts: Vec<Gift>,
    /// Each pair holds the betrayed person and then the betrayer.
    pub enemies: Vec<(usize, usize)>,
    /// Secret ties appear in the picture and its description only if this is true.
    pub is_private: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Person {
    pub name: String,
    /// The caption goes under the name, as in "Femme Fatale, 29". It may be empty.
    pub caption: String,
    pub player: bool,
    pub dead: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tie {
    pub from: usize,
    pub to: usize,
    pub label: String,
    /// A close tie joins relatives or lovers.
    pub close: bool,
    pub secret: bool,
}

/// A gift counts the Intimacy Points that `from` gave and `to` still holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gift {
    pub from: usize,
    pub to: usize,
    pub points: u32,
}

/// The picture leaves out people and edges beyond these limits, and says how many. [`Map::facts`]
/// still lists them all.
const MOST_PEOPLE: usize = 60;
const MOST_EDGES: usize = 480;
/// A name, caption or label is cut to this many characters.
const LONGEST_TEXT: usize = 80;

impl Map {
    pub(super) fn draw(&self) -> Svg {
        page::Page::new(self).draw()
    }
}
