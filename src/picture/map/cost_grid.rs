//! This module keeps a coarse grid of what is already on the board, so that routing can quickly
//! price a new line or tag. A higher price means more clutter.

use crate::picture::geometry::{Curve, Point, Rect, at};

const CELL: f32 = 10.0;
/// These prices are charged for each cell. Crossing another line touches only a few of its cells,
/// while running along it touches many.
const UNDER_A_CARD: f32 = 40.0;
const UNDER_A_TAG: f32 = 14.0;
const BESIDE_A_LINE: f32 = 2.5;
const OVER_A_LINE: f32 = 1.3;
/// A line pays extra for ending near another, since it is then unclear which has the arrowhead.
const CROWDED_END: f32 = 14.0;

#[derive(Clone, Copy, Default)]
struct Cell {
    card: Option<u8>,
    lines: i16,
    tags: i16,
}

pub struct CostGrid {
    area: Rect,
    columns: usize,
    cells: Vec<Cell>,
}

impl CostGrid {
    pub fn new(area: Rect, cards: &[Rect]) -> Self {
        let [columns, rows] =
            [area.size().x, area.size().y].map(|length| (length / CELL) as usize + 1);
        let mut field = Self {
            area,
            columns,
            cells: vec![Cell::default(); columns * rows],
        };
        for (card, index) in cards.iter().zip(0..=u8::MAX) {
            for cell in field.under(card.grown(CELL)) {
                field.cells[cell].card = Some(index);
            }
        }
        field
    }

    /// Returns the column and row of the cell nearest to a point.
    fn locate(&self, point: Point) -> (usize, usize) {
        let point = self.area.nearest(point);
        (
            ((point.x - self.area.min.x) / CELL) as usize,
            ((point.y - self.area.min.y) / CELL) as usize,
        )
    }

    fn cell(&self, point: Point) -> Cell {
        let (column, row) = self.locate(point);
        self.cells[row * self.columns + column]
    }

    fn under(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (left, top) = self.locate(area.min);
        let (right, bottom) = self.locate(area.max);
        let columns = self.columns;
        (top..=bottom).flat_map(move |row| row * columns + left..=row * columns + right)
    }

    /// Adds a line and its tag when `count` is 1, and removes them when it is -1.
    pub fn mark(&mut self, curve: Curve, tag: Option<Rect>, count: i16) {
        let near = |point| self.under(Rect::around(point, at(2.0 * CELL, 2.0 * CELL)));
        let mut cells: Vec<_> = curve.points(CELL).flat_map(near).collect();
        cells.sort_unstable();
        cells.dedup();
        for cell in cells {
            self.cells[cell].lines += count;
        }
        for cell in tag
            .map(|tag| self.under(tag.grown(CELL / 2.0)))
            .into_iter()
            .flatten()
        {
            self.cells[cell].tags += count;
        }
    }

    /// Returns a line's price, or `None` if it leaves the grid. `ends` are the indices of the two
    /// cards that the line may touch at no cost.
    pub fn line_price(&self, curve: Curve, ends: [usize; 2]) -> Option<f32> {
        let mut price =
            CROWDED_END * f32::from(self.cell(curve.start).lines + self.cell(curve.end).lines);
        for point in curve.points(CELL) {
            if !self.area.contains(point) {
                return None;
            }
            let cell = self.cell(point);
            price += BESIDE_A_LINE * f32::from(cell.lines) + UNDER_A_TAG * f32::from(cell.tags);
            if cell.card.is_some_and(|card| !ends.contains(&card.into())) {
                price += UNDER_A_CARD;
            }
        }
        Some(price)
    }

    pub fn tag_price(&self, area: Rect) -> f32 {
        self.under(area)
            .map(|cell| OVER_A_LINE * f32::from(self.cells[cell].lines))
            .sum()
    }
}
