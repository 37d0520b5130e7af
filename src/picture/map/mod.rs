//! The Relationship Map. Cards take seats (`seating`), lines and their tags find room between them
//! (`routing`), and a tag that finds none goes to the key (`legend`).

mod board;
mod card;
mod facts;
mod field;
mod legend;
mod page;
mod routing;
#[cfg(test)]
mod samples;
mod seating;
mod strand;
mod tag;
#[cfg(test)]
mod tests;
mod thread;

use super::svg::Svg;

/// People are named by their index in `people`. Whatever names nobody, or one person twice, is ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    pub title: String,
    pub people: Vec<Person>,
    pub ties: Vec<Tie>,
    pub gifts: Vec<Gift>,
    /// The betrayed, then the betrayer.
    pub enemies: Vec<(usize, usize)>,
    /// Without it, secret ties leave no trace in the picture or its words.
    pub is_private: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Person {
    pub name: String,
    /// Such as "Femme Fatale, 29". May be empty.
    pub caption: String,
    pub player: bool,
    pub dead: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tie {
    pub from: usize,
    pub to: usize,
    pub label: String,
    /// Relatives and lovers.
    pub close: bool,
    pub secret: bool,
}

/// Intimacy Points that `from` gave and `to` still holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gift {
    pub from: usize,
    pub to: usize,
    pub points: u32,
}

/// The picture says how much it left out past these. The facts are always whole.
const MOST_PEOPLE: usize = 60;
const MOST_STRANDS: usize = 480;
/// Of a name, a caption or a label.
const LONGEST_TEXT: usize = 80;

impl Map {
    pub(super) fn draw(&self) -> Svg {
        page::Page::new(self).draw()
    }
}
