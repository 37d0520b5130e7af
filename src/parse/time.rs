//! This module parses a length of time, such as `8`, `7.5`, `1h30`, `8:30:00`, `2 Days` or
//! `an hour and a half`. It calculates in minutes.

use super::tokens::Tokens;
use crate::{
    card::{
        Wording,
        refusal::{Refusal, Result, refuse},
        text,
    },
    rules::detective::clock::Span,
    text::{is_dash, quoted},
};

const HOUR: f64 = 60.0;
const DAY: f64 = 24.0 * HOUR;
/// The longest time that can be typed is a leap year.
pub const LONGEST: Span = Span::hours(366 * 24);
/// A number with no unit means hours, up to this limit. A larger one is refused, since it may well
/// mean minutes or days.
const MOST_BARE_HOURS: f64 = 48.0;

pub const NO_SECONDS: Wording =
    Wording("The game's clock counts whole minutes. Leave the seconds out, as in `8:30`.");

/// Reads a unit such as `h` or `days`, and returns its length in minutes.
fn unit(tokens: &mut Tokens) -> Option<f64> {
    tokens.attempt(|it| {
        Some(match it.any_word()?.as_str() {
            "m" | "min" | "mins" | "minute" | "minutes" => 1.0,
            "h" | "hr" | "hrs" | "hour" | "hours" => HOUR,
            "d" | "day" | "days" => DAY,
            "w" | "wk" | "wks" | "week" | "weeks" => 7.0 * DAY,
            "mo" | "month" | "months" => 30.0 * DAY,
            "y" | "yr" | "yrs" | "year" | "years" => 365.0 * DAY,
            _ => return None,
        })
        .inspect(|_| {
            // An abbreviation may end with a full stop, as in `90 min.`
            it.attempt(|it| it.mark(".").filter(|_| !it.is_attached()));
        })
    })
}

/// Reads the next run of digits, including any of `marks` that is followed by a digit.
fn figure<'a>(tokens: &mut Tokens<'a>, marks: &str) -> Option<&'a str> {
    let text = tokens.rest();
    let joins = |at: usize, c: char| {
        marks.contains(c) && text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    let end = text
        .char_indices()
        .find(|&(at, c)| !c.is_ascii_digit() && !joins(at, c))
        .map_or(text.len(), |(at, _)| at);
    let (figure, rest) = text.split_at(end);
    *tokens = Tokens::new(rest);
    Some(figure).filter(|it| !it.is_empty())
}

fn and_a_half(tokens: &mut Tokens) -> f64 {
    let in_words = |it: &mut Tokens| {
        it.word(&["and"])
            .and(it.word(&["a"]))
            .and(it.word(&["half"]))
    };
    if tokens.mark("½").is_some() || tokens.attempt(in_words).is_some() {
        0.5
    } else {
        0.0
    }
}

/// Reads a count in words, such as `a`, `two`, `half an` or `a quarter of an`.
fn count_in_words(tokens: &mut Tokens) -> Option<f64> {
    const COUNTS: &[&str] = &[
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    let article = tokens.word(&["a", "an"]);
    if let Some(part) = tokens
        .word(&["half", "quarter"])
        .or_else(|| tokens.mark("½").map(|_| "half"))
    {
        tokens.word(&["of"]);
        tokens.word(&["a", "an"]);
        return Some(if part == "half" { 0.5 } else { 0.25 });
    }
    let word = article.map_or_else(|| tokens.word(COUNTS), |_| Some("one"))?;
    (1..)
        .zip(COUNTS)
        .find(|(_, it)| **it == word)
        .map(|(count, _)| f64::from(count))
}

/// Converts `8:30` or `8:30:00` to minutes.
fn clock(figure: &str) -> Result<Option<f64>> {
    let sixtieths = |digits: &str| {
        digits
            .parse()
            .ok()
            .filter(|&it: &u32| it < 60 && digits.len() == 2)
    };
    let (hours, minutes) = match figure.split(':').collect::<Vec<_>>()[..] {
        [hours, minutes] | [hours, minutes, "00"] => (hours, minutes),
        [_, _, seconds] if sixtieths(seconds).is_some() => refuse!("{}", NO_SECONDS),
        _ => return Ok(None),
    };
    Ok(hours
        .parse::<u32>()
        .ok()
        .zip(sixtieths(minutes))
        .map(|(hours, minutes)| f64::from(hours) * HOUR + f64::from(minutes)))
}

/// Parses a count such as `7`, `7.5` or `7,5`, of a unit that is `size` minutes long. Refuses an
/// ambiguous count, such as `1,000` or `8.30` hours.
fn decimal(figure: &str, size: f64) -> Result<Option<f64>> {
    let (whole, decimals) = figure.split_once(['.', ',']).unwrap_or((figure, ""));
    if decimals.len() == 3 && (figure.contains(',') || decimals.ends_with('0')) {
        refuse!(
            "Is `{}` thousands or a fraction? Type it as `{}{}`, or with fewer decimals.",
            figure,
            whole,
            decimals
        );
    } else if size == HOUR
        && decimals.len() == 2
        && decimals < "60"
        && !["00", "25", "50"].contains(&decimals)
    {
        refuse!(
            "Is `{}` hours and minutes, or a fraction of an hour? Type it as in `{}h{}` or `90m`.",
            figure,
            whole,
            decimals
        );
    }
    Ok(figure.replace(',', ".").parse().ok())
}

/// Reads one count and its unit. Returns the total and the length of the unit, both in minutes. A
/// count with no unit means hours if it stands alone, and minutes if it follows hours.
fn part(tokens: &mut Tokens, last_unit: Option<f64>) -> Result<Option<(f64, f64)>> {
    let figure = figure(tokens, ".,:");
    if let Some(figure) = figure.filter(|it| it.contains(':')) {
        let is_hours = unit(tokens).is_none_or(|size| size == HOUR);
        return Ok(clock(figure)?
            .filter(|_| is_hours)
            .map(|minutes| (minutes, 1.0)));
    }
    let in_words = if figure.is_none() {
        count_in_words(tokens)
    } else {
        None
    };
    let half = and_a_half(tokens);
    if tokens
        .word(&["s", "sec", "secs", "second", "seconds"])
        .is_some()
    {
        refuse!("{}", NO_SECONDS);
    }
    let named = unit(tokens);
    let size = match (named, last_unit, figure) {
        (Some(size), ..) => size,
        (None, None, Some(_)) if tokens.is_empty() => HOUR,
        (None, Some(HOUR), Some(figure)) if tokens.is_empty() && !figure.contains(['.', ',']) => {
            1.0
        }
        _ => return Ok(None),
    };
    let Some(count) = figure.map_or(Ok(in_words), |figure| decimal(figure, size))? else {
        return Ok(None);
    };
    if named.or(last_unit).is_none() && count > MOST_BARE_HOURS {
        refuse!("Is that minutes, hours or days? Add the unit, as in `90m`, `72h` or `60 days`.");
    }
    // In `a day and a half hour`, the half belongs to the hour and not to the day.
    let last_half =
        tokens.attempt(|it| Some(and_a_half(it)).filter(|_| it.clone().any_word().is_none()));
    Ok(Some((
        (count + half + last_half.unwrap_or_default()) * size,
        size,
    )))
}

pub fn span(typed: &str) -> Result<Span> {
    if typed.trim_start().starts_with(is_dash) {
        refuse!("Time does not run backwards. Type a length such as `2h` or `3 days`.");
    }
    let unreadable = || {
        Refusal::new(text!(
            "I cannot read {} as a length of time. Type one such as `8`, `1h30` or `2 days`.",
            quoted(typed)
        ))
    };
    let mut tokens = Tokens::new(typed);
    let mut minutes = 0.0;
    let mut last_unit = None;
    loop {
        let (more, size) = part(&mut tokens, last_unit)?.ok_or_else(unreadable)?;
        minutes += more;
        last_unit = Some(size);
        if tokens.is_empty() {
            break;
        }
        tokens.mark(",");
        tokens.word(&["and"]);
    }
    if minutes > f64::from(LONGEST.in_minutes()) {
        refuse!("That is more than a year. Type `1 year` or less.");
    } else if minutes > 0.0 && minutes < 1.0 {
        refuse!("The game's clock counts whole minutes. Type `1m` or more.");
    }
    Ok(Span::minutes(minutes.round() as u32))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded;

    #[test]
    fn lengths_read_as_people_type_them() {
        for (typed, minutes) in [
            ("8", 480),
            ("7.5", 450),
            ("7,5", 450),
            ("7.25", 435),
            (".5h", 30),
            ("1h30", 90),
            ("1h,30m", 90),
            ("1:30", 90),
            ("8:30:00", 510),
            ("8:30 hours", 510),
            ("2 days 8:30", 3390),
            ("90m", 90),
            ("1 hr. 30 min.", 90),
            ("2 Days", 2880),
            ("1 week, 1 day and 2 hours", 11_640),
            ("half an hour", 30),
            ("a quarter of an hour", 15),
            ("an hour and a half", 90),
            ("two and a half hours", 150),
            ("1½ days", 2160),
            ("a day and a half hour", 1470),
            ("a year", 525_600),
            ("366d", 527_040),
        ] {
            assert_eq!(span(typed).unwrap(), Span::minutes(minutes), "{typed}");
        }
    }

    #[test]
    fn bad_input_is_refused_with_a_specific_reason() {
        for (why, bad) in [
            ("backwards", &["-1"][..]),
            ("minutes, hours or days?", &["90"]),
            (
                "more than a year",
                &["367 days", "2 years", "99999999999999999999h"],
            ),
            ("thousands or a fraction?", &["1,000 hours", "1.500m"]),
            ("hours and minutes, or a fraction", &["8.30", "1,45h"]),
            ("whole minutes", &["8:30:15", "90s", "1h 30m 10s", "0.1m"]),
            (
                "cannot read",
                &[
                    "", "soon", "1 2", "h", "1e9", "1..2", "2 days 3", "and", "a", "2h and", "8:",
                    "1:5",
                ],
            ),
            (
                "cannot read",
                &[
                    "1:75", "1:30m", "1:2:3:4", "1.5:30", "1h 30 2m", "1h.5", "1/2 hour", "2h-1h",
                    "1.2.3h",
                ],
            ),
        ] {
            for typed in bad {
                assert!(span(typed).unwrap_err().shown().contains(why), "{typed}");
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn every_digit_of_a_length_counts(typed in "([1-8]|[1-5][1-8]|[:,. ]|h|m|d| and ){1,6}") {
            let Ok(read) = span(&typed) else { return Ok(()) };
            // Digits after a decimal mark are skipped, since they may change less than a minute.
            for (at, digit) in typed.char_indices().filter(|&(at, c)| c.is_ascii_digit() && !typed[..at].contains(['.', ','])) {
                let changed = format!("{}{}{}", &typed[..at], char::from(digit as u8 + 1), &typed[at + 1..]);
                prop_assert!(span(&changed).ok().is_none_or(|it| it > read), "{typed} and {changed}");
            }
        }
    }
}
