//! This module draws the grid of a generated case, with the marks that players have made on it.

use std::collections::BTreeMap;

use super::board::surnames;
use crate::{
    campaign::case::CaseView,
    card::Span,
    rules::case::{
        Lead,
        night::{Belief, CrimeNight},
    },
    views::prelude::*,
};

/// Draws the grid of suspects and hours. A letter stands for each place, so that it fits a phone.
pub(super) fn draw(board: CaseView, night: &CrimeNight) -> Blocks {
    let letters = BTreeMap::from_iter(night.keepers.keys().copied().zip('A'..));
    let names = surnames(board, night.suspects());
    let width = names
        .iter()
        .map(|it| it.chars().count())
        .max()
        .unwrap_or(0)
        .clamp(4, 11);
    let row = |name: &str, cells: Vec<String>| {
        Line::from(Span::Code(format!(
            "{name:width$.width$} {}",
            joined(cells.iter().map(|it| format!("{it:6.6}")), " ")
        )))
    };
    let cell = |who, hour| {
        let mark = match board
            .case
            .progress
            .marks
            .get(&who)
            .and_then(|it| it.get(&hour))
        {
            Some(Belief::True) => " ✓",
            Some(Belief::False) => " ✗",
            Some(Belief::Doubtful) => " ?",
            _ => "",
        };
        format!(
            "{}{mark}",
            joined(night.claim(who, hour).and_then(|it| letters.get(&it)), "")
        )
    };
    let hours = night
        .hours
        .iter()
        .map(|it| it.as_str().split(' ').next().unwrap_or_default().to_owned());
    let rows = night.suspects().iter().zip(&names).map(|(who, name)| {
        row(
            name,
            night.all_hours().map(|hour| cell(who, hour)).collect(),
        )
    });
    let places = letters
        .iter()
        .map(|(&place, letter)| format!("{letter}: {}", board.name(Lead::Search(place))));
    Blocks::from(row("Hour", hours.collect())).and(rows).and([
        small(dotted(places)),
        small("Your marks: ✓ true, ✗ false, ? doubtful"),
    ])
}

pub fn what_to_mark(audience: Audience, board: CaseView, night: &CrimeNight) -> Reply {
    Reply::to(audience)
        .headed("Mark the grid")
        .line(draw(board, night))
        .line(small("The whole table sees the marks. I never check them."))
}
