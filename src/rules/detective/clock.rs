//! This module defines time in the game world, and the police shifts. Game time is unrelated to
//! real time, and moves only when a GM advances it.

use std::ops::{Add, Sub};

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use serde::{Deserialize, Serialize};

use crate::text::vocabulary::vocabulary;

/// A span is a length of game time, in minutes. Its arithmetic saturates, so it is never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span(u32);

impl Span {
    pub const NONE: Self = Self(0);
    pub const HOUR: Self = Self::hours(1);
    pub const DAY: Self = Self::days(1);
    pub const WEEK: Self = Self::days(7);

    pub const fn minutes(minutes: u32) -> Self {
        Self(minutes)
    }

    pub const fn hours(hours: u32) -> Self {
        Self(hours.saturating_mul(60))
    }

    pub const fn days(days: u32) -> Self {
        Self::hours(days.saturating_mul(24))
    }

    pub const fn in_minutes(self) -> u32 {
        self.0
    }

    pub fn times(self, count: u32) -> Self {
        Self(self.0.saturating_mul(count))
    }

    /// Returns how many whole `part`s fit in this span, or 0 if `part` is zero.
    pub fn div_floor(self, part: Self) -> u32 {
        self.0.checked_div(part.0).unwrap_or(0)
    }

    /// Returns how many `part`s it takes to cover this span.
    pub fn div_ceil(self, part: Self) -> u32 {
        self.0.div_ceil(part.0.max(1))
    }
}

impl Add for Span {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Span {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// A time is the number of minutes since the start of Monday 2 January 1950.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(i64);

fn first_midnight() -> NaiveDateTime {
    NaiveDate::from_ymd_opt(1950, 1, 2)
        .unwrap_or_default()
        .and_time(NaiveTime::MIN)
}

impl Time {
    pub fn on(date: NaiveDate, since_midnight: Span) -> Self {
        Self((date.and_time(NaiveTime::MIN) - first_midnight()).num_minutes()) + since_midnight
    }

    pub fn calendar(self) -> NaiveDateTime {
        TimeDelta::try_minutes(self.0)
            .and_then(|since| first_midnight().checked_add_signed(since))
            .unwrap_or_default()
    }

    /// Returns the number of whole days since Monday 2 January 1950.
    pub fn day(self) -> i64 {
        self.0.div_euclid(Span::DAY.0.into())
    }

    pub fn since_midnight(self) -> Span {
        Span(self.0.rem_euclid(Span::DAY.0.into()) as u32)
    }

    /// Returns the hour of the day, or `None` if this time is not exactly on the hour.
    pub fn exact_hour(self) -> Option<u32> {
        let minutes = self.since_midnight().0;
        minutes.is_multiple_of(60).then_some(minutes / 60)
    }

    pub fn to_next_hour(self) -> Span {
        Span(60 - self.since_midnight().0 % 60)
    }

    /// Returns the first time strictly after `self` at which the clock shows this time of day.
    pub fn next(self, since_midnight: Span) -> Self {
        let today = self - self.since_midnight() + since_midnight;
        if today > self {
            today
        } else {
            today + Span::DAY
        }
    }

    /// Returns the time that has passed since `earlier`, or `None` if `earlier` is after `self`.
    pub fn since(self, earlier: Self) -> Option<Span> {
        let minutes = self.0.saturating_sub(earlier.0);
        (minutes >= 0).then(|| Span(u32::try_from(minutes).unwrap_or(u32::MAX)))
    }

    pub fn is_weekday(self) -> bool {
        self.day().rem_euclid(7) < 5
    }

    /// Returns whether it is exactly 17:00 on a Friday, when wages are paid.
    pub fn is_payday(self) -> bool {
        self.day().rem_euclid(7) == 4 && self.exact_hour() == Some(17)
    }

    /// Returns whether it is exactly the midnight between two months, when rent is due.
    pub fn ends_a_month(self) -> bool {
        self.exact_hour() == Some(0) && self.calendar().day() == 1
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
        Self(self.0.saturating_add(span.0.into()))
    }
}

impl Sub<Span> for Time {
    type Output = Self;
    fn sub(self, span: Span) -> Self {
        Self(self.0.saturating_sub(span.0.into()))
    }
}

vocabulary! {
    pub enum Shift {
        Day = "Day",
        Swing = "Swing",
        Night = "Night",
    }
}

impl Shift {
    pub const LENGTH: Span = Span::hours(8);

    /// Returns the shift that is on duty at `time`.
    pub fn at(time: Time) -> Self {
        match time.since_midnight().div_floor(Span::HOUR) {
            1..9 => Self::Night,
            9..17 => Self::Day,
            _ => Self::Swing,
        }
    }

    pub fn start_hour(self) -> u32 {
        match self {
            Self::Day => 9,
            Self::Swing => 17,
            Self::Night => 1,
        }
    }

    /// Returns when this shift next starts, or `None` if it is on duty at `now`.
    pub fn next_start(self, now: Time) -> Option<Time> {
        (Self::at(now) != self).then(|| now.next(Span::hours(self.start_hour())))
    }

    pub fn end_hour(self) -> u32 {
        (self.start_hour() + 8) % 24
    }

    /// Returns the hours of the day by which breakfast, lunch and dinner are due, in that order.
    pub fn meal_hours(self) -> [u32; 3] {
        [23, 4, 9].map(|after| (self.start_hour() + after) % 24)
    }

    pub fn next_meal(self, now: Time) -> Time {
        self.meal_hours()
            .map(|hour| now.next(Span::hours(hour)))
            .into_iter()
            .min()
            .unwrap_or(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_campaign_starts_on_a_monday_morning() {
        let start = Time::default().calendar();
        assert_eq!(
            (start.to_string().as_str(), start.weekday()),
            ("1950-01-02 07:00:00", chrono::Weekday::Mon)
        );
    }

    #[test]
    fn each_shift_has_its_meal_times() {
        assert_eq!(
            [Shift::Day, Shift::Swing, Shift::Night].map(Shift::meal_hours),
            [[8, 13, 18], [16, 21, 2], [0, 5, 10]]
        );
    }
}
