//! This module sizes and draws tags, which are the boxed labels on the map's lines.

use super::{
    LONGEST_TEXT, arrow,
    edge::{Edge, EdgeKind},
};
use crate::picture::{
    fonts::Font,
    geometry::{Point, Rect, at},
    palette::{BLOOD, BRASS, INK, NEON, NIGHT, PAPER},
    svg::{Svg, dashed, outlined},
    text::{Block, Style, Typesetter, clip},
};

pub const STYLE: Style = Style {
    font: Font::SANS,
    size: 26.0,
};
const PADDING: Point = at(20.0, 10.0);
/// A numbered tag has this size, which fits three digits.
pub const NUMBER: Point = at(66.0, 34.0);

/// Returns the ways to wrap an edge's label, widest first. The list is empty if there is no label.
pub fn shapes(setter: &mut Typesetter, edge: &Edge) -> Vec<Block> {
    let label = clip(&edge.label, LONGEST_TEXT);
    let mut shapes = vec![setter.wrap(&label, STYLE, 290.0)];
    for room in [200.0, 135.0, 100.0] {
        let narrower = setter.wrap(&label, STYLE, room);
        let is_new = shapes
            .last()
            .is_some_and(|last| narrower.width < last.width);
        if is_new && !narrower.splits_a_word && narrower.height() < narrower.width {
            shapes.push(narrower);
        }
    }
    shapes.retain(|shape| !shape.lines.is_empty());
    shapes
}

pub fn size(words: &Block) -> Point {
    words.size() + PADDING
}

/// Lays out a key number with a `#`, so that it is not mistaken for a count of Intimacy Points.
pub fn number(setter: &mut Typesetter, number: usize) -> Block {
    setter.line(
        &format!("#{number}"),
        Style {
            size: 21.0,
            ..STYLE
        },
    )
}

/// Draws a tag in the style of its line, so that it is clear which line the tag belongs to.
pub fn draw(svg: &mut Svg, kind: EdgeKind, words: &Block, area: Rect) {
    let edge = arrow::colour(kind);
    let (radius, paint, ink) = match kind {
        EdgeKind::Gift => (area.size().y / 2.0, outlined(BRASS, NIGHT, 2.0), INK),
        EdgeKind::Enemy => (0.0, outlined(BLOOD, NEON, 2.0), PAPER),
        EdgeKind::Tie { secret: true, .. } => {
            (5.0, dashed(&outlined(NIGHT, edge, 2.0), 7.0, 5.0), edge)
        }
        EdgeKind::Tie { close, .. } => (
            5.0,
            outlined(NIGHT, edge, if close { 3.0 } else { 1.5 }),
            PAPER,
        ),
    };
    svg.rect(area, radius, &paint);
    svg.centred(words, area.centre(), ink);
}
