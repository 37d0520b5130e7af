//! This module chooses a position, or seat, for each person's card.
//!
//! Seats lie in staggered rows, so cards cannot overlap and a straight line between two of them
//! usually misses the rest. Simulated annealing swaps people between seats until the lines are
//! short, seldom cross, and avoid other cards.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::edge::Edge;
use crate::picture::geometry::{Curve, Point, Rect, at};

/// This height and the card size below are in units of the distance between neighbouring seats.
const ROW_HEIGHT: f32 = 0.8;
const CARD: Point = at(0.6, 0.4);
const CLOSE_PULL: f32 = 7.0;
/// A small pull towards the middle keeps unconnected groups from drifting apart.
const INWARD_PULL: f32 = 0.3;
const CROSSING: f32 = 1.5;
const THROUGH_A_SEAT: f32 = 2.5;
/// Crossings are ignored above this many linked pairs. By then lines cross whatever the seating,
/// and counting the crossings is most of the work.
const MOST_UNTANGLED: usize = 70;
const TRIES: u64 = 3;

#[derive(Clone, Copy, Debug)]
pub struct GridSeat {
    pub row: usize,
    /// The column is a whole number in odd rows, and is offset by a half in even rows.
    pub column: f32,
}

impl GridSeat {
    fn point(self) -> Point {
        at(self.column, self.row as f32 * ROW_HEIGHT)
    }
}

/// Returns a seat for each of `count` people, or `None` for a person with no edges.
pub fn seat(count: usize, edges: &[Edge]) -> Vec<Option<GridSeat>> {
    let room = SeatPlanner::new(count, edges);
    let tries = (0..TRIES).map(|seed| room.anneal(seed));
    let (_, seat_of) = tries.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    (0..count)
        .map(|person| {
            room.people
                .contains(&person)
                .then(|| room.seats[seat_of[person]])
        })
        .collect()
}

/// Lays out enough seats for `people`, with a few spare for more than four. The grid is no wider
/// than it is tall, to suit a phone.
fn seats(people: usize) -> Vec<GridSeat> {
    let (columns, wanted) = match people {
        0..=4 => (2, people),
        _ => (
            ((people as f32).sqrt() * 0.94).ceil() as usize,
            people + people / 6 + 1,
        ),
    };
    let mut seats = Vec::new();
    let mut row = 0;
    while seats.len() < wanted {
        let inset = 1 - row % 2;
        seats.extend((0..columns - inset).map(|it| GridSeat {
            row,
            column: it as f32 + inset as f32 / 2.0,
        }));
        row += 1;
    }
    seats
}

struct LinkedPair {
    ends: [usize; 2],
    /// A higher pull makes distance between the two people cost more.
    pull: f32,
}

struct SeatPlanner {
    /// These people have at least one edge, and so need a seat.
    people: Vec<usize>,
    pairs: Vec<LinkedPair>,
    /// For each person, this lists the indices of the pairs that they are in.
    pairs_of: Vec<Vec<usize>>,
    seats: Vec<GridSeat>,
    points: Vec<Point>,
    middle: Point,
    /// `spans[a][b]` holds two costs for a line between those seats: the cost of its length for
    /// each unit of pull, and the cost of the seats that it passes through.
    spans: Vec<Vec<(f32, f32)>>,
}

impl SeatPlanner {
    fn new(count: usize, edges: &[Edge]) -> Self {
        let mut pulls = BTreeMap::new();
        for edge in edges {
            let pull: &mut f32 = pulls
                .entry([edge.from.min(edge.to), edge.from.max(edge.to)])
                .or_insert(0.6);
            *pull = (*pull + 0.4).max(if edge.is_close() { CLOSE_PULL } else { 0.0 });
        }
        let pairs: Vec<_> = pulls
            .into_iter()
            .map(|(ends, pull)| LinkedPair { ends, pull })
            .collect();
        let pairs_of = |person| {
            (0..pairs.len())
                .filter(|&pair| pairs[pair].ends.contains(&person))
                .collect()
        };
        let pairs_of: Vec<Vec<_>> = (0..count).map(pairs_of).collect();
        let guests: Vec<_> = (0..count)
            .filter(|&person| !pairs_of[person].is_empty())
            .collect();
        let seats = seats(guests.len());
        let points: Vec<_> = seats.iter().map(|seat| seat.point()).collect();
        let spans = points
            .iter()
            .map(|&a| points.iter().map(|&b| span(a, b, &points)).collect())
            .collect();
        let middle =
            Rect::enclosing(points.iter().map(|&point| Rect::around(point, CARD))).centre();
        Self {
            people: guests,
            pairs,
            pairs_of,
            seats,
            points,
            middle,
            spans,
        }
    }

    /// Runs one annealing search, and returns the result's cost and each person's seat index.
    fn anneal(&self, seed: u64) -> (f32, Vec<usize>) {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut seat_of = vec![0; self.pairs_of.len()];
        let mut sitter = vec![None; self.seats.len()];
        for (seat, &guest) in self.people.iter().enumerate() {
            seat_of[guest] = seat;
            sitter[seat] = Some(guest);
        }
        let steps = (self.people.len().pow(2) * 14).min(20_000);
        for step in 0..steps {
            let heat = 4.0 * (1.0 - step as f32 / steps as f32).powi(2);
            let mover = self.people[chance.random_range(..self.people.len())];
            let from = seat_of[mover];
            let to = chance.random_range(..self.seats.len());
            let other = sitter[to];
            let cost = |seat_of: &[usize]| {
                self.cost(mover, seat_of) + other.map_or(0.0, |other| self.cost(other, seat_of))
            };
            let place = |seat_of: &mut [usize], movers: usize, others: usize| {
                seat_of[other.unwrap_or(mover)] = others;
                seat_of[mover] = movers;
            };
            let before = cost(&seat_of);
            place(&mut seat_of, to, from);
            if cost(&seat_of) - before <= -heat * chance.random::<f32>().ln() {
                sitter.swap(from, to);
            } else {
                place(&mut seat_of, from, to);
            }
        }
        (
            self.people
                .iter()
                .map(|&guest| self.cost(guest, &seat_of))
                .sum(),
            seat_of,
        )
    }

    /// Returns the cost of one person's position and of all their lines.
    fn cost(&self, person: usize, seat_of: &[usize]) -> f32 {
        let mut cost = INWARD_PULL * (self.points[seat_of[person]] - self.middle).length();
        for &pair in &self.pairs_of[person] {
            let LinkedPair { ends: [a, b], pull } = self.pairs[pair];
            let (distance, between) = self.spans[seat_of[a]][seat_of[b]];
            cost += pull * distance + between;
            if self.pairs.len() <= MOST_UNTANGLED {
                let point = |person: usize| self.points[seat_of[person]];
                let a = point(a);
                let b = point(b);
                for &LinkedPair { ends: [c, d], .. } in &self.pairs {
                    let c = point(c);
                    let d = point(d);
                    if separates(a, b, c, d) && separates(c, d, a, b) {
                        cost += CROSSING;
                    }
                }
            }
        }
        cost
    }
}

fn span(a: Point, b: Point, seats: &[Point]) -> (f32, f32) {
    let line: Vec<_> = Curve::straight(a, b).points(0.2).collect();
    let others = seats
        .iter()
        .filter(|&&seat| seat != a && seat != b)
        .map(|&seat| Rect::around(seat, CARD));
    let between = others
        .filter(|card| line.iter().any(|&point| card.contains(point)))
        .count();
    ((b - a).length().powf(1.5), THROUGH_A_SEAT * between as f32)
}

/// Returns whether the line through `a` and `b` has `c` on one side and `d` on the other.
fn separates(a: Point, b: Point, c: Point, d: Point) -> bool {
    let x = b.x - a.x;
    let y = b.y - a.y;
    (x * (c.y - a.y) - y * (c.x - a.x)) * (x * (d.y - a.y) - y * (d.x - a.x)) < -1e-4
}
