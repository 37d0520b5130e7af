//! This module lays out the map's cards and lines together, as tightly as the labels allow.

use super::{
    card,
    card::PersonCard,
    edge::Edge,
    routing,
    routing::{Mark, Route},
    seating,
    seating::GridSeat,
};
use crate::picture::{
    geometry::{Point, Rect, at},
    text::Block,
};

/// The layout tries these horizontal and vertical gaps between cards, from the tightest.
const GAPS: [Point; 3] = [at(180.0, 140.0), at(230.0, 200.0), at(310.0, 270.0)];
/// Each wider gap must lower the average price of a line by this much, because a larger picture has
/// smaller text on a screen.
const WIDENING: f32 = 14.0;
/// A map with more edges than this gets a single quick layout, to save time.
const QUICK_ABOVE: usize = 110;
const UNSEATED_GAP: f32 = 28.0;

#[derive(Default)]
pub struct Board {
    /// This holds the area of each person's card, in the order of the people.
    pub cards: Vec<Rect>,
    /// This holds the route of each edge, in the order of the edges.
    pub routes: Vec<Route>,
}

impl Board {
    pub fn new(cards: &[PersonCard], edges: &[Edge], shapes: &[Vec<Block>]) -> Self {
        let seats = seating::seat(cards.len(), edges);
        let (gaps, passes) = if edges.len() > QUICK_ABOVE {
            (&GAPS[1..2], 1)
        } else {
            (&GAPS[..], 3)
        };
        let mut best = Self::default();
        let mut best_price = f32::INFINITY;
        for (step, &gap) in gaps.iter().enumerate() {
            let widening = WIDENING * step as f32 * edges.len() as f32;
            if widening >= best_price {
                break;
            }
            let cards = card_areas(cards, &seats, gap);
            let routes = routing::route(&cards, edges, shapes, passes);
            let price = widening + routes.iter().map(|route| route.price).sum::<f32>();
            if price < best_price {
                best = Self { cards, routes };
                best_price = price;
            }
        }
        best
    }

    pub fn bounds(&self) -> Rect {
        let points = self
            .routes
            .iter()
            .flat_map(|route| route.curve.points(30.0));
        let lines = points.map(|point| Rect::around(point, at(12.0, 12.0)));
        let tags = self.routes.iter().filter_map(|route| route.mark.area());
        Rect::enclosing(self.cards.iter().copied().chain(lines).chain(tags))
    }

    pub fn shift(&mut self, by: Point) {
        for card in &mut self.cards {
            *card = card.moved(by);
        }
        for route in &mut self.routes {
            route.curve = route.curve.moved(by);
            if let Mark::Words(_, area) | Mark::Number(area) = &mut route.mark {
                *area = area.moved(by);
            }
        }
    }
}

/// Turns seats into card areas. People with no seat go in tightly packed rows underneath.
fn card_areas(cards: &[PersonCard], seats: &[Option<GridSeat>], gap: Point) -> Vec<Rect> {
    let mut areas = vec![Rect::default(); cards.len()];
    let mut top = 0.0;
    let mut pin_row = |row: &[(usize, f32)], gap_below: f32| {
        let height = row
            .iter()
            .map(|&(person, _)| cards[person].size().y)
            .fold(0.0, f32::max);
        for &(person, x) in row {
            areas[person] = Rect::around(at(x, top + height / 2.0), cards[person].size());
        }
        top += height + gap_below;
    };

    let place = |(person, seat): (usize, &Option<GridSeat>)| {
        seat.map(|it| (it.row, person, it.column * (card::WIDTH + gap.x)))
    };
    let mut seated: Vec<_> = seats.iter().enumerate().filter_map(place).collect();
    seated.sort_by_key(|&(row, ..)| row);
    let mut rows = seated.chunk_by(|a, b| a.0 == b.0).peekable();
    while let Some(row) = rows.next() {
        let row: Vec<_> = row.iter().map(|&(_, person, x)| (person, x)).collect();
        pin_row(&row, if rows.peek().is_some() { gap.y } else { 80.0 });
    }

    let span = Rect::enclosing(
        seated
            .iter()
            .map(|&(.., x)| Rect::around(at(x, 0.0), at(card::WIDTH, 0.0))),
    );
    let loners: Vec<_> = (0..cards.len())
        .filter(|&person| seats[person].is_none())
        .collect();
    let pitch = card::WIDTH + UNSEATED_GAP;
    let across = ((span.size().x + UNSEATED_GAP) / pitch)
        .max((loners.len() as f32 * 0.6).sqrt().ceil())
        .max(2.0);
    for row in loners.chunks(across as usize) {
        let left = span.centre().x - pitch * (row.len() - 1) as f32 / 2.0;
        let row: Vec<_> = row
            .iter()
            .enumerate()
            .map(|(index, &it)| (it, left + pitch * index as f32))
            .collect();
        pin_row(&row, UNSEATED_GAP);
    }
    areas
}
