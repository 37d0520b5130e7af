//! The game's own time, which only the GM moves.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::text::vocabulary::vocabulary;

/// A length of time, in minutes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span(u32);

impl Span {
    pub const DAY: Self = Self::hours(24);

    pub const fn minutes(minutes: u32) -> Self {
        Self(minutes)
    }

    pub const fn hours(hours: u32) -> Self {
        Self(hours * 60)
    }

    pub const fn in_minutes(self) -> u32 {
        self.0
    }

    /// How many whole `part`s this holds.
    pub fn fits(self, part: Self) -> u32 {
        self.0.checked_div(part.0).unwrap_or(0)
    }
}

impl Sub for Span {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// Minutes since the midnight that began Monday 2 January 1950.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(i64);

impl Time {
    /// Days since the first.
    pub fn day(self) -> i64 {
        self.0.div_euclid(Span::DAY.0.into())
    }
}

impl Default for Time {
    fn default() -> Self {
        Self(0) + Span::hours(7)
    }
}

impl Add<Span> for Time {
    type Output = Self;
    fn add(self, span: Span) -> Self {
        Self(self.0 + i64::from(span.0))
    }
}

vocabulary! {
    pub enum Shift {
        Day = "Day",
        Swing = "Swing",
        Night = "Night",
    }
}
