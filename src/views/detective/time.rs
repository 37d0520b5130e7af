//! This module formats the game's times and durations.

use crate::{
    rules::detective::clock::{Shift, Span, Time},
    views::prelude::*,
};

pub fn span(span: Span) -> String {
    in_words(span.in_minutes() / 1440, span.in_minutes() % 1440)
}

/// Formats working time, which is not counted in days.
pub fn hours(span: Span) -> String {
    in_words(0, span.in_minutes())
}

fn in_words(days: u32, minutes: u32) -> String {
    let parts = [
        (days, "day", "days"),
        (minutes / 60, "hour", "hours"),
        (minutes % 60, "minute", "minutes"),
    ];
    let words: Vec<String> = parts
        .iter()
        .filter(|part| part.0 > 0)
        .map(|&(n, one, many)| counted(n, one, many))
        .collect();
    if words.is_empty() {
        "0 hours".to_owned()
    } else {
        words.join(" ")
    }
}

/// Formats a time in the form `Mon 2 Jan, 07:00`.
pub fn brief(time: Time) -> String {
    time.calendar().format("%a %-d %b, %H:%M").to_string()
}

pub fn full(time: Time) -> String {
    time.calendar().format("%A %-d %B %Y, %H:%M").to_string()
}

/// Names the shift that is on duty at this time, and says how that affects work on a case.
pub fn shift(time: Time) -> &'static str {
    match Shift::at(time) {
        Shift::Day => "Day shift: the easiest time to work a case.",
        Shift::Swing => "Swing shift: harder going, as people have gone home.",
        Shift::Night => "Night shift: the hardest going, with darkness and poor witnesses.",
    }
}
