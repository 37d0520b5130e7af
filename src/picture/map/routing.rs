//! This module chooses a curve for each line on the map, and a position for its tag.
//!
//! A line avoids other things where it can, but may cross them. A tag never touches a card, an
//! arrowhead or another tag.

use super::{arrow, cost_grid::CostGrid, edge::Edge, tag};
use crate::picture::{
    geometry::{Curve, Point, Rect},
    text::Block,
};

/// A line may swing this many pixels beyond the outermost cards.
const OUTER_MARGIN: f32 = 70.0;
const CARD_TO_LINE: f32 = 3.0;
/// Tags keep this far from a card, which leaves room for the arrowheads.
const CARD_TO_TAG: f32 = CARD_TO_LINE + arrow::HEAD + 3.0;
const TAG_TO_TAG: f32 = 8.0;

/// The ends of a line may be shifted sideways from the cards' centres by these numbers of pixels.
const SHIFTS: [f32; 9] = [0.0, 22.0, -22.0, 48.0, -48.0, 76.0, -76.0, 110.0, -110.0];
/// A line's control point may be moved sideways by these fractions of the line's length.
const BENDS: [f32; 9] = [0.0, 0.12, -0.12, 0.26, -0.26, 0.42, -0.42, 0.62, -0.62];
/// A tag is tried at these fractions of the way along its line, from the middle outwards.
const PLACES: [f32; 13] = [
    0.5, 0.44, 0.56, 0.38, 0.62, 0.32, 0.68, 0.26, 0.74, 0.2, 0.8, 0.13, 0.87,
];
/// Moving a label to the key has the first price if its number fits on the line, and the second if
/// not. Both are on the same scale as the prices in [`CostGrid`].
const NUMBERED: f32 = 240.0;
const UNMARKED: f32 = 900.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// The tag shows the label itself, in the wrapping that has this index.
    Words(usize, Rect),
    /// The tag shows a number, which the key explains.
    Number(Rect),
    /// The line has no tag. Either it has no label, or there was no room even for a number.
    Bare,
}

impl Mark {
    pub fn area(self) -> Option<Rect> {
        match self {
            Self::Words(_, area) | Self::Number(area) => Some(area),
            Self::Bare => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub curve: Curve,
    pub mark: Mark,
    /// A higher price means a more cluttered route.
    pub price: f32,
}

/// Returns a route for each edge. `shapes` holds the ways to wrap each edge's label. Every pass
/// after the first removes each line in turn and routes it again.
pub fn route(cards: &[Rect], edges: &[Edge], shapes: &[Vec<Block>], passes: usize) -> Vec<Route> {
    let area = Rect::enclosing(cards.iter().copied()).grown(OUTER_MARGIN);
    let keep_out = cards.iter().map(|card| card.grown(CARD_TO_TAG)).collect();
    let mut router = Router {
        cards,
        keep_out,
        grid: CostGrid::new(area, cards),
        tags: vec![None; edges.len()],
    };
    // Short lines have the fewest choices, so they choose first.
    let length = |it: &Edge| (cards[it.from].centre() - cards[it.to].centre()).length();
    let mut order: Vec<_> = (0..edges.len()).collect();
    order.sort_by(|&a, &b| length(&edges[a]).total_cmp(&length(&edges[b])));

    let mut routes: Vec<Option<Route>> = vec![None; edges.len()];
    for &index in order.iter().cycle().take(passes * order.len()) {
        if let Some(old) = routes[index] {
            router.grid.mark(old.curve, router.tags[index].take(), -1);
        }
        let new = router.best(&edges[index], &shapes[index]);
        router.grid.mark(new.curve, new.mark.area(), 1);
        routes[index] = Some(new);
        router.tags[index] = new.mark.area();
    }
    routes.into_iter().flatten().collect()
}

struct Router<'a> {
    cards: &'a [Rect],
    keep_out: Vec<Rect>,
    grid: CostGrid,
    tags: Vec<Option<Rect>>,
}

impl Router<'_> {
    fn best(&self, edge: &Edge, shapes: &[Block]) -> Route {
        let courses = self.curves(edge);
        let (price, curve) = courses
            .first()
            .copied()
            .unwrap_or_else(|| (0.0, self.curve(edge, 0.0, 0.0)));
        if shapes.is_empty() {
            return Route {
                curve,
                mark: Mark::Bare,
                price,
            };
        }
        let mut best = Route {
            curve,
            mark: Mark::Bare,
            price: f32::INFINITY,
        };
        let words = shapes
            .iter()
            .enumerate()
            .map(|(shape, it)| (Some(shape), tag::size(it), 4.0 * shape as f32));
        for (shape, size, extra) in words.chain([(None, tag::NUMBER, NUMBERED)]) {
            for &(price, curve) in &courses {
                if let Some((place, area)) = self.place(curve, size, best.price - price - extra) {
                    let mark = shape.map_or(Mark::Number(area), |shape| Mark::Words(shape, area));
                    best = Route {
                        curve,
                        mark,
                        price: price + extra + place,
                    };
                }
            }
        }
        if best.mark == Mark::Bare {
            best.price = price + UNMARKED;
        }
        best
    }

    /// Returns the candidate curves for an edge with their prices, cheapest first.
    fn curves(&self, edge: &Edge) -> Vec<(f32, Curve)> {
        let choices = BENDS
            .into_iter()
            .flat_map(|bend| SHIFTS.map(|shift| (shift, bend)));
        let priced = choices.filter_map(|(shift, bend)| {
            let curve = self.curve(edge, shift, bend);
            let clutter = self.grid.line_price(curve, [edge.from, edge.to])?;
            Some((clutter + 0.06 * shift.abs() + 40.0 * bend.abs(), curve))
        });
        let mut courses: Vec<_> = priced.collect();
        courses.sort_by(|a, b| a.0.total_cmp(&b.0));
        courses
    }

    fn curve(&self, edge: &Edge, shift: f32, bend: f32) -> Curve {
        let from = self.cards[edge.from];
        let to = self.cards[edge.to];
        let across = (to.centre() - from.centre()).perpendicular();
        let [start, end] = [from, to].map(|card| {
            card.grown(-20.0)
                .nearest(card.centre() + across.unit() * shift)
        });
        let whole = Curve {
            start,
            control: start.towards(end, 0.5) + across * bend,
            end,
        };
        whole
            .leaving(from.grown(CARD_TO_LINE))
            .reversed()
            .leaving(to.grown(CARD_TO_LINE))
            .reversed()
    }

    /// Returns the price and area of the cheapest free position for a tag along a curve, if any
    /// costs less than `budget`.
    fn place(&self, curve: Curve, size: Point, mut budget: f32) -> Option<(f32, Rect)> {
        let mut best = None;
        for t in PLACES {
            let off_centre = 24.0 * (t - 0.5).abs();
            if off_centre >= budget {
                break;
            }
            let area = Rect::around(curve.point(t), size);
            if self.is_free(area) {
                let price = off_centre + self.grid.tag_price(area);
                if price < budget {
                    budget = price;
                    best = Some((price, area));
                }
            }
        }
        best
    }

    fn is_free(&self, area: Rect) -> bool {
        let spaced = area.grown(TAG_TO_TAG);
        !self.keep_out.iter().any(|card| card.overlaps(area))
            && !self.tags.iter().flatten().any(|tag| tag.overlaps(spaced))
    }
}
