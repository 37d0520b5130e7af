//! Points in time: `18:00`, `6 pm`, `Friday noon`, `4 March 1951 9am`, `1951-03-04`.

use chrono::{Datelike, Month, NaiveDate, Weekday};

use crate::{
    rules::detective::clock::{Span, Time},
    table::{Refusal, refusal::Result},
    text::{echo, is_dash},
};

const YEARS: std::ops::RangeInclusive<i32> = 1800..=2200;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct When {
    year: Option<i32>,
    month: Option<u32>,
    day: Option<u32>,
    weekday: Option<Weekday>,
    tomorrow: bool,
    time: Option<Span>,
}

fn time_of_day(word: &str) -> Option<Span> {
    let (digits, half) = match word {
        "noon" | "midday" => return Some(Span::hours(12)),
        "midnight" => return Some(Span::NONE),
        _ => [("am", 0), ("pm", 12)]
            .iter()
            .find_map(|(end, half)| Some((word.strip_suffix(end)?, Some(*half))))
            .unwrap_or((word, None)),
    };
    let (hours, minutes) = match digits.split_once([':', '.', 'h']) {
        Some((hours, "")) => (hours, "00"),
        Some(parts) => parts,
        None if digits.len() > 2 => digits.split_at_checked(digits.len() - 2)?,
        None => (digits, "00"),
    };
    let (hours, minutes): (u32, u32) =
        (hours.parse().ok()?, minutes.parse().ok().filter(|&it| it < 60 && minutes.len() == 2)?);
    let hours = match half {
        Some(half) => (1..=12).contains(&hours).then_some(hours % 12 + half)?,
        None => (hours < 24 || (hours, minutes) == (24, 0)).then_some(hours % 24)?,
    };
    Some(Span::minutes(hours * 60 + minutes))
}

pub fn when(typed: &str) -> Result<When> {
    let text = typed
        .to_lowercase()
        .replace(is_dash, "-")
        .replace("a.m.", "am")
        .replace("p.m.", "pm")
        .replace(" am", "am")
        .replace(" pm", "pm");
    let words: Vec<&str> = text
        .split([' ', ','])
        .filter(|word| !["", "at", "on", "the", "of", "next", "o'clock"].contains(word))
        .collect();
    let names_month = words.iter().any(|word| word.parse::<Month>().is_ok());
    let mut when = When::default();
    let understood = words.iter().all(|&word| {
        let number: Option<u32> =
            word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse().ok().filter(|_| names_month);
        if let Ok(date) = word.parse::<NaiveDate>() {
            [
                when.year.replace(date.year()).is_none(),
                when.month.replace(date.month()).is_none(),
                when.day.replace(date.day()).is_none(),
            ] == [true; 3]
        } else if let Ok(month) = word.parse::<Month>() {
            when.month.replace(month.number_from_month()).is_none()
        } else if let Ok(weekday) = word.parse() {
            when.weekday.replace(weekday).is_none()
        } else if word == "tomorrow" {
            !std::mem::replace(&mut when.tomorrow, true)
        } else if let Some(day @ ..=31) = number.filter(|_| when.day.is_none()) {
            when.day.replace(day).is_none()
        } else if let Some(year @ 1000..=9999) = number.filter(|_| when.year.is_none()) {
            when.year.replace(year.cast_signed()).is_none()
        } else {
            time_of_day(word).is_some_and(|time| when.time.replace(time).is_none())
        }
    });
    if !understood || words.is_empty() {
        let examples = "`18:00`, `6pm`, `Friday noon`, `4 March 1950 9am` or `1950-03-04`";
        return Err(Refusal::new(format!(
            "I cannot read {} as a time. Type one such as {examples}.",
            echo(typed)
        )));
    }
    Ok(when)
}

impl When {
    /// What is left out is taken from `now`. With `forward`, a time or a date that has gone by means the next such.
    pub fn resolve(self, now: Time, forward: bool) -> Result<Time> {
        let (today, time) = (now.calendar().date(), self.time.unwrap_or(now.since_midnight()));
        let same_day = Time::on(today, time);
        let on = |year| {
            let date = NaiveDate::from_ymd_opt(year, self.month?, self.day.unwrap_or(1))
                .filter(|_| YEARS.contains(&year))?;
            Some(Time::on(date, time))
        };
        let then = match (self.month, self.weekday) {
            (Some(_), _) => match on(self.year.unwrap_or(today.year())) {
                Some(then) if forward && self.year.is_none() && then.day() < now.day() => {
                    on(today.year() + 1)
                }
                then => then,
            },
            (None, Some(weekday)) => {
                let then = same_day + Span::days(weekday.days_since(today.weekday()));
                Some(if forward && then <= now { then + Span::WEEK } else { then })
            }
            (None, None) if self.tomorrow => Some(same_day + Span::DAY),
            (None, None) => Some(if forward { now.next(time) } else { same_day }),
        };
        then.ok_or_else(|| {
            Refusal::new(format!(
                "There is no such date. Type one from {} to {}, such as `4 March 1950`.",
                YEARS.start(),
                YEARS.end()
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_as_people_type_them() {
        for (typed, then) in [
            ("18:00", "1950-01-02 18:00"),
            ("6 PM", "1950-01-02 18:00"),
            ("6.30 p.m.", "1950-01-02 18:30"),
            ("1830", "1950-01-02 18:30"),
            ("7", "1950-01-03 07:00"),
            ("12am", "1950-01-03 00:00"),
            ("Friday at noon", "1950-01-06 12:00"),
            ("mon 6am", "1950-01-09 06:00"),
            ("tomorrow 9pm", "1950-01-03 21:00"),
            ("March 4th, 1951 9am", "1951-03-04 09:00"),
            ("1 January", "1951-01-01 07:00"),
            ("1952-02-29 23:59", "1952-02-29 23:59"),
        ] {
            assert_eq!(
                when(typed).unwrap().resolve(Time::default(), true).unwrap().calendar().to_string(),
                format!("{then}:00"),
                "{typed}"
            );
        }
        for bad in [
            "25:00",
            "13pm",
            "6:5",
            "6:60",
            "3/4/1950",
            "30 February",
            "1 May 9999",
            "soon",
            "6pm 7pm",
            "é🎲",
            "at",
        ] {
            assert!(when(bad).and_then(|when| when.resolve(Time::default(), true)).is_err(), "{bad}");
        }
    }
}
