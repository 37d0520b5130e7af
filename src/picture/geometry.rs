//! This module defines points, rectangles and curves. Coordinates are pixels from the top left.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub const fn at(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f32::EPSILON))
    }

    /// Returns this vector turned a quarter turn clockwise on the screen.
    pub fn perpendicular(self) -> Self {
        at(-self.y, self.x)
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        at(
            self.x + (other.x - self.x) * share,
            self.y + (other.y - self.y) * share,
        )
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        at(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        at(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub fn new(min: Point, size: Point) -> Self {
        Self {
            min,
            max: min + size,
        }
    }

    pub fn around(centre: Point, size: Point) -> Self {
        Self::new(centre - size * 0.5, size)
    }

    /// Returns the smallest rectangle that contains all of `boxes`.
    pub fn enclosing(boxes: impl IntoIterator<Item = Self>) -> Self {
        let join = |a: Self, b: Self| Self {
            min: at(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
            max: at(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        };
        boxes.into_iter().reduce(join).unwrap_or_default()
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn centre(self) -> Point {
        self.min.towards(self.max, 0.5)
    }

    pub fn grown(self, by: f32) -> Self {
        Self {
            min: self.min - at(by, by),
            max: self.max + at(by, by),
        }
    }

    pub fn moved(self, by: Point) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    pub fn contains(self, point: Point) -> bool {
        self.min.x <= point.x
            && point.x <= self.max.x
            && self.min.y <= point.y
            && point.y <= self.max.y
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    pub fn nearest(self, point: Point) -> Point {
        at(
            point.x.max(self.min.x).min(self.max.x),
            point.y.max(self.min.y).min(self.max.y),
        )
    }
}

/// This is a quadratic Bézier curve. Its parameter `t` runs from 0 at the start to 1 at the end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    pub start: Point,
    pub control: Point,
    pub end: Point,
}

impl Curve {
    pub fn straight(start: Point, end: Point) -> Self {
        Self {
            start,
            control: start.towards(end, 0.5),
            end,
        }
    }

    /// Evaluates the curve's polar form, or blossom. Equal arguments give a point on the curve, and
    /// different ones give the control point of the part between them.
    fn blossom(self, s: f32, t: f32) -> Point {
        self.start
            .towards(self.control, s)
            .towards(self.control.towards(self.end, s), t)
    }

    pub fn point(self, t: f32) -> Point {
        self.blossom(t, t)
    }

    pub fn direction(self, t: f32) -> Point {
        (self.blossom(t, 1.0) - self.blossom(t, 0.0)).unit()
    }

    pub fn part(self, from: f32, to: f32) -> Self {
        Self {
            start: self.point(from),
            control: self.blossom(from, to),
            end: self.point(to),
        }
    }

    pub fn reversed(self) -> Self {
        Self {
            start: self.end,
            control: self.control,
            end: self.start,
        }
    }

    pub fn moved(self, by: Point) -> Self {
        Self {
            start: self.start + by,
            control: self.control + by,
            end: self.end + by,
        }
    }

    /// Estimates the curve's length, accurately enough for gentle curves.
    pub fn length(self) -> f32 {
        let legs = (self.control - self.start).length() + (self.end - self.control).length();
        (2.0 * (self.end - self.start).length() + legs) / 3.0
    }

    /// Returns points from the start to the end, about `step` pixels apart.
    pub fn points(self, step: f32) -> impl Iterator<Item = Point> {
        let steps = (self.length() / step).ceil().max(1.0);
        (0..=steps as u32).map(move |index| self.point(index as f32 / steps))
    }

    /// Returns the part of the curve after it leaves `area`. The curve must start inside `area`.
    pub fn leaving(self, area: Rect) -> Self {
        let mut inside = 0.0;
        let mut outside = 1.0;
        for _ in 0..11 {
            let middle = (inside + outside) / 2.0;
            *(if area.contains(self.point(middle)) {
                &mut inside
            } else {
                &mut outside
            }) = middle;
        }
        self.part(outside, 1.0)
    }
}
