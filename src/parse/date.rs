//! This module parses a point in time, such as `18:00`, `6 pm`, `Friday noon`, `4 March 1951 9am`
//! or `1951-03-04T09:00`.

use chrono::{Datelike, Month, NaiveDate, Weekday};

use super::time::NO_SECONDS;
use crate::{
    card::{
        refusal::{Refusal, Result, refuse},
        text,
    },
    rules::detective::clock::{Span, Time},
    text::{is_dash, quoted},
};

const YEARS: std::ops::RangeInclusive<i32> = 1800..=2200;

/// This holds the parts of a date and time that were typed. [`Self::resolve`] fills in the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PartialTime {
    year: Option<i32>,
    month: Option<u32>,
    day: Option<u32>,
    weekday: Option<Weekday>,
    /// This is 0 for `today` and 1 for `tomorrow`.
    days_ahead: Option<u32>,
    /// This is true if the word `next` was typed, as in `next Friday`.
    is_next: bool,
    /// This is the time since midnight. `24:00` is a whole day, so it means the end of the date.
    time: Option<Span>,
}

fn digits(text: &str) -> Option<u32> {
    text.parse()
        .ok()
        .filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
}

fn time_of_day(word: &str) -> Option<Span> {
    let (figure, half) = match word {
        "noon" | "midday" => return Some(Span::hours(12)),
        "midnight" => return Some(Span::NONE),
        _ => [("am", 0), ("pm", 12)]
            .iter()
            .find_map(|(end, half)| Some((word.strip_suffix(end)?, Some(*half))))
            .unwrap_or((word, None)),
    };
    let (hours, minutes) = match figure.split_once([':', '.', 'h']) {
        Some((hours, "")) => (hours, "00"),
        Some((hours, minutes)) => (hours, minutes.strip_suffix(":00").unwrap_or(minutes)),
        None if figure.len() > 2 => figure.split_at_checked(figure.len() - 2)?,
        None => (figure, "00"),
    };
    let hours = digits(hours)?;
    let minutes = digits(minutes).filter(|&it| it < 60 && minutes.len() == 2)?;
    let hours = match half {
        Some(half) => (1..=12).contains(&hours).then_some(hours % 12 + half)?,
        None => (hours < 24 || (hours, minutes) == (24, 0)).then_some(hours)?,
    };
    Some(Span::minutes(hours * 60 + minutes))
}

fn month(word: &str) -> Option<u32> {
    let name = word.trim_end_matches('.');
    Some(
        if name == "sept" { "sep" } else { name }
            .parse::<Month>()
            .ok()?
            .number_from_month(),
    )
}

/// Returns the three numbers of `1950-01-02` or `2/1/1950`, in the order typed.
fn numeric_date(word: &str) -> Option<[u32; 3]> {
    let split = |mark| {
        word.split(mark)
            .map(digits)
            .collect::<Option<Vec<_>>>()?
            .try_into()
            .ok()
    };
    ['-', '/', '.'].into_iter().find_map(split)
}

/// Splits the text into lower-case words. `am` and `pm` are joined to their time, and
/// `1950-01-02T10:49` is split into a date and a time.
fn words(typed: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let text = typed
        .to_lowercase()
        .replace(is_dash, "-")
        .replace('’', "'")
        .replace(".m.", "m")
        .replace(".m", "m");
    for word in text
        .split([' ', ','])
        .filter(|word| !["", "on", "the", "of"].contains(word))
    {
        match (words.last_mut(), word.split_once('t')) {
            (Some(time), _) if ["am", "pm"].contains(&word) => time.push_str(word),
            (Some(hour), _) if word == "o'clock" => hour.push_str(":00"),
            (_, Some((date, time))) if numeric_date(date).is_some() => {
                words.extend([date, "at", time].map(String::from))
            }
            _ => words.push(word.to_owned()),
        }
    }
    words
}

/// Returns whether a lone number might be a year instead of a time of day. `1951` could be either,
/// but `1830` is on a quarter of an hour and is far more likely to be a time.
fn may_be_a_year(number: u32) -> bool {
    (1901..2000).contains(&number)
        || (YEARS.contains(&number.cast_signed()) && !(number % 100).is_multiple_of(15))
}

/// Sets the slot, and returns false if it already had a value.
fn fill<T>(slot: &mut Option<T>, value: T) -> bool {
    slot.replace(value).is_none()
}

pub fn when(typed: &str) -> Result<PartialTime> {
    let words = words(typed);
    let names_month = words.iter().any(|word| month(word).is_some());
    let mut when = PartialTime::default();
    let mut follows_at = false;
    for word in &words {
        let is_time = std::mem::replace(&mut follows_at, word == "at");
        if word != "at" && !when.add_word(word, names_month && !is_time)? {
            return Err(unreadable(typed));
        }
    }
    if let [word] = &words[..]
        && digits(word).is_some_and(may_be_a_year)
    {
        refuse!(
            "Is {} a year or a time of day? Type `January {}` for the year, or a time with its colon, as in `18:00`.",
            word,
            word
        );
    } else if (PartialTime {
        is_next: false,
        ..when
    }) == PartialTime::default()
    {
        return Err(unreadable(typed));
    }
    Ok(when)
}

fn unreadable(typed: &str) -> Refusal {
    let examples = text!("`18:00`, `6pm`, `Friday noon`, `4 March 1950 9am` or `1950-03-04`");
    Refusal::new(text!(
        "I cannot read {} as a time. Type one such as {}.",
        quoted(typed),
        examples
    ))
}

impl PartialTime {
    /// Adds one word. Returns false if the word is unknown, or gives a part that is already set. If
    /// `is_beside_month` is true, a number is read as a day or a year.
    fn add_word(&mut self, word: &str, is_beside_month: bool) -> Result<bool> {
        let ordinal = ["st", "nd", "rd", "th", "."]
            .iter()
            .find_map(|end| word.strip_suffix(end));
        Ok(
            match (
                numeric_date(word),
                digits(ordinal.unwrap_or(word)).filter(|_| is_beside_month),
            ) {
                (Some([year @ 1000..=9999, month, day]), _) => {
                    fill(&mut self.year, year.cast_signed())
                        && fill(&mut self.month, month)
                        && fill(&mut self.day, day)
                }
                (Some(_), _) => refuse!(
                    "Which is the day, and which the month? Type the year first, as in `1950-03-04`, or `4 March 1950`."
                ),
                (_, Some(day @ ..=31)) if self.day.is_none() => fill(&mut self.day, day),
                (_, Some(year)) if self.year.is_none() && YEARS.contains(&year.cast_signed()) => {
                    fill(&mut self.year, year.cast_signed())
                }
                (_, Some(_)) if word.len() <= 2 && self.year.is_none() => refuse!(
                    "Is {} the day, the year or the hour? Type a year in full and a time with its colon, as in `4 March 1950 9:00`.",
                    word
                ),
                _ if let Some(month) = month(word) => fill(&mut self.month, month),
                _ if let Ok(weekday) = word.trim_end_matches('.').parse() => {
                    fill(&mut self.weekday, weekday)
                }
                _ if word == "today" || word == "tomorrow" => {
                    fill(&mut self.days_ahead, (word == "tomorrow").into())
                }
                _ if word == "next" => !std::mem::replace(&mut self.is_next, true),
                _ if let Some(time) = time_of_day(word) => fill(&mut self.time, time),
                _ if word.matches(':').count() == 2 => refuse!("{}", NO_SECONDS),
                _ => false,
            },
        )
    }

    /// Returns the full time, taking missing parts from `now`. With `forward`, a time or a date
    /// that has already passed means its next occurrence.
    pub fn resolve(self, now: Time, forward: bool) -> Result<Time> {
        let today = now.calendar().date();
        let time = self.time.unwrap_or(now.since_midnight());
        let forward = forward || self.is_next;
        let days_on = |days: u32| today + chrono::Days::new(days.into());
        let has_gone = |date: NaiveDate| Time::on(date, time) <= now;
        let date = match (self.month, self.days_ahead, self.weekday) {
            (Some(month), ..) => self.date_in(month, today, forward)?,
            (None, Some(days), _) => days_on(days),
            (None, None, Some(weekday)) => match weekday.days_since(today.weekday()) {
                0 if self.is_next || (forward && has_gone(today)) => days_on(7),
                days => days_on(days),
            },
            (None, None, None) => days_on((forward && has_gone(today)).into()),
        };
        let shown = date.format("%-d %B %Y");
        if self
            .weekday
            .is_some_and(|weekday| weekday != date.weekday())
        {
            refuse!(
                "{} is a {}. Give the date or the day of the week, and leave the other out.",
                shown,
                date.format("%A")
            );
        } else if self.days_ahead.is_some_and(|days| days_on(days) != date) {
            refuse!(
                "Today is {}, so that names two days. Give just one of them.",
                today.format("%-d %B %Y")
            );
        }
        Ok(Time::on(date, time))
    }

    fn date_in(self, month: u32, today: NaiveDate, forward: bool) -> Result<NaiveDate> {
        let on = |year| {
            NaiveDate::from_ymd_opt(year, month, self.day.unwrap_or(1))
                .filter(|_| YEARS.contains(&year))
        };
        let date = match on(self.year.unwrap_or(today.year())) {
            Some(date) if forward && self.year.is_none() && date < today => on(today.year() + 1),
            date => date,
        };
        date.ok_or_else(|| {
            Refusal::new(text!(
                "There is no such date. Type one from {} to {}, such as `4 March 1950`.",
                YEARS.start(),
                YEARS.end()
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded;

    fn read(typed: &str, forward: bool) -> Result<String> {
        Ok(when(typed)?
            .resolve(Time::default(), forward)?
            .calendar()
            .format("%F %R")
            .to_string())
    }

    #[test]
    fn times_read_as_people_type_them() {
        for (typed, then) in [
            ("18:00", "1950-01-02 18:00"),
            ("18:00:00", "1950-01-02 18:00"),
            ("6 PM", "1950-01-02 18:00"),
            ("6.30 p.m.", "1950-01-02 18:30"),
            ("10:00p.m", "1950-01-02 22:00"),
            ("6 o’clock pm", "1950-01-02 18:00"),
            ("1830", "1950-01-02 18:30"),
            ("Friday 1945", "1950-01-06 19:45"),
            ("7", "1950-01-03 07:00"),
            ("12am", "1950-01-03 00:00"),
            ("Friday at noon", "1950-01-06 12:00"),
            ("Friday 24:00", "1950-01-07 00:00"),
            ("mon 6am", "1950-01-09 06:00"),
            ("tomorrow 9pm", "1950-01-03 21:00"),
            ("March 4th, 1951 9am", "1951-03-04 09:00"),
            ("Saturday 4 March at 9", "1950-03-04 09:00"),
            ("9h 4 Sept.", "1950-09-04 09:00"),
            ("1 January", "1951-01-01 07:00"),
            ("1952-02-29 23:59", "1952-02-29 23:59"),
            ("1950-01-02T10:49", "1950-01-02 10:49"),
            ("1950/01/02", "1950-01-02 07:00"),
        ] {
            assert_eq!(read(typed, true).unwrap(), then, "{typed}");
        }
    }

    #[test]
    fn next_is_never_today() {
        assert_eq!(read("Monday 9am", false).unwrap(), "1950-01-02 09:00");
        assert_eq!(read("next Monday 9am", false).unwrap(), "1950-01-09 09:00");
    }

    #[test]
    fn bad_input_is_refused_with_a_specific_reason() {
        for (why, bad) in [
            ("a year or a time of day?", &["1951", "1930", "2026"][..]),
            (
                "the day, the year or the hour?",
                &["25 03 Sep", "4 March 51"],
            ),
            ("which the month?", &["3/4/1950", "03-04-50"]),
            ("is a Saturday", &["Friday 4 March 1950"]),
            ("is a Tuesday", &["tomorrow Friday"]),
            ("names two days", &["tomorrow 4 March"]),
            ("no such date", &["30 February", "9999-05-01", "1950-13-01"]),
            ("whole minutes", &["18:00:30"]),
            (
                "cannot read",
                &[
                    "25:00",
                    "13pm",
                    "6:5",
                    "6:60",
                    "+6",
                    "1 May 9999",
                    "soon",
                    "6pm 7pm",
                    "é🎲",
                    "at",
                    "next",
                ],
            ),
        ] {
            for typed in bad {
                assert!(
                    read(typed, true).unwrap_err().shown().contains(why),
                    "{typed}"
                );
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_time_reads_back_however_it_is_written(minutes in 0..50_000_000u32) {
            let then = (Time::default() + Span::minutes(minutes)).calendar();
            for form in ["%FT%T", "%Y/%m/%d %R", "%A %-d %B %Y, %R", "%-I:%M %p on %b %-d, %Y", "%d %b %Y %H%M"] {
                let typed = then.format(form).to_string();
                prop_assert_eq!(read(&typed, false).unwrap(), then.format("%F %R").to_string(), "{}", typed);
            }
        }
    }
}
