//! This module draws the two lists under the map: what each symbol means, and the key to the
//! numbered lines.

use super::{
    LONGEST_TEXT, Person, arrow, card,
    edge::{Edge, EdgeKind},
    tag,
};
use crate::picture::{
    fonts::Font,
    geometry::{Curve, Point, Rect, at},
    palette::{PAPER, SMOKE},
    svg::Svg,
    text::{Block, Style, Typesetter, clip},
};

const STYLE: Style = Style {
    font: Font::SANS,
    size: 24.0,
};
const SYMBOL_GAP: f32 = 12.0;
const GUTTER: f32 = 36.0;
const NARROWEST_COLUMN: f32 = 620.0;

enum Symbol {
    Star,
    Line(EdgeKind),
    Number(EdgeKind, Block),
}

impl Symbol {
    fn width(&self) -> f32 {
        match self {
            Self::Star => 36.0,
            Self::Line(_) => 72.0,
            Self::Number(..) => tag::NUMBER.x,
        }
    }
}

struct LegendEntry {
    symbol: Symbol,
    words: Block,
    corner: Point,
}

/// A legend is a list of entries, positioned relative to its own top left corner.
#[derive(Default)]
pub struct Legend {
    entries: Vec<LegendEntry>,
    pub height: f32,
}

impl Legend {
    /// Lays out the symbols that this map uses, in rows. Death needs no symbol, since a dead
    /// person's card is stamped.
    pub fn symbols(setter: &mut Typesetter, people: &[Person], edges: &[Edge], width: f32) -> Self {
        let tie = |close, secret| EdgeKind::Tie { close, secret };
        let lines = [
            (tie(true, false), "family or lovers"),
            (tie(false, false), "tie"),
            (tie(true, true), "secret family or lovers"),
            (tie(false, true), "secret tie"),
            (EdgeKind::Gift, "Intimacy Points given to"),
            (EdgeKind::Enemy, "betrayed by"),
        ];
        let lines = lines
            .into_iter()
            .filter(|(kind, _)| edges.iter().any(|edge| edge.kind == *kind));
        let star = people
            .iter()
            .any(|person| person.player)
            .then_some((Symbol::Star, "player character"));

        let mut legend = Self::default();
        let mut corner = Point::default();
        for (sign, words) in star
            .into_iter()
            .chain(lines.map(|(kind, words)| (Symbol::Line(kind), words)))
        {
            let words = setter.line(words, STYLE);
            let length = sign.width() + SYMBOL_GAP + words.width;
            if corner.x + length > width {
                corner = at(0.0, corner.y + 44.0);
            }
            legend.add(LegendEntry {
                symbol: sign,
                words,
                corner,
            });
            corner.x += length + GUTTER;
        }
        legend
    }

    /// Lays out the edges in columns, numbered from 1. Each entry names both people, because its
    /// line may be hard to follow.
    pub fn key(setter: &mut Typesetter, people: &[Person], edges: &[&Edge], width: f32) -> Self {
        let columns = (width / NARROWEST_COLUMN)
            .floor()
            .clamp(1.0, edges.len().max(1) as f32);
        let pitch = (width + GUTTER) / columns;
        let room = pitch - GUTTER - tag::NUMBER.x - SYMBOL_GAP;
        let rows = edges.len().div_ceil(columns as usize);
        let mut legend = Self::default();
        let mut corner = Point::default();
        for (index, edge) in edges.iter().enumerate() {
            if index % rows == 0 {
                corner = at(pitch * (index / rows) as f32, 0.0);
            }
            let [from, to] = [edge.from, edge.to].map(|person| clip(&people[person].name, 24));
            let arrow = if edge.mutual { '↔' } else { '→' };
            let label = clip(&edge.label, LONGEST_TEXT);
            // The left-to-right mark (U+200E) stops two right-to-left names from swapping sides.
            let words = setter.wrap(
                &format!("{from} \u{200e}{arrow} {to}: {label}"),
                STYLE,
                room,
            );
            let below = corner + at(0.0, words.height() + 14.0);
            legend.add(LegendEntry {
                symbol: Symbol::Number(edge.kind, tag::number(setter, index + 1)),
                words,
                corner,
            });
            corner = below;
        }
        legend
    }

    fn add(&mut self, entry: LegendEntry) {
        self.height = self.height.max(entry.corner.y + entry.words.height());
        self.entries.push(entry);
    }

    pub fn draw(&self, svg: &mut Svg, origin: Point) {
        for LegendEntry {
            symbol: sign,
            words,
            corner,
        } in &self.entries
        {
            let corner = origin + *corner;
            let half = at(sign.width() / 2.0, 0.0);
            let centre = corner + half + at(0.0, 14.0);
            match sign {
                Symbol::Star => card::star(svg, centre),
                Symbol::Line(kind) => arrow::draw(
                    svg,
                    *kind,
                    Curve::straight(centre - half, centre + half),
                    false,
                ),
                Symbol::Number(kind, number) => {
                    tag::draw(svg, *kind, number, Rect::around(centre, tag::NUMBER))
                }
            }
            let colour = if matches!(sign, Symbol::Number(..)) {
                PAPER
            } else {
                SMOKE
            };
            svg.text(words, corner + at(sign.width() + SYMBOL_GAP, 0.0), colour);
        }
    }
}
