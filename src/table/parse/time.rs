//! Lengths of time: `8`, `7.5`, `1h30`, `2 Days`.

use crate::{
    rules::detective::clock::Span,
    table::{
        Refusal,
        refusal::{Result, refuse},
    },
    text::{echo, is_dash},
};

const HOUR: f64 = 60.0;
const DAY: f64 = 24.0 * HOUR;
/// A leap year.
pub const LONGEST: Span = Span::hours(366 * 24);

fn unit(word: &str) -> Option<f64> {
    Some(match word {
        "m" | "min" | "mins" | "minute" | "minutes" => 1.0,
        "h" | "hr" | "hrs" | "hour" | "hours" => HOUR,
        "d" | "day" | "days" => DAY,
        "w" | "wk" | "wks" | "week" | "weeks" => 7.0 * DAY,
        "mo" | "month" | "months" => 30.0 * DAY,
        "y" | "yr" | "yrs" | "year" | "years" => 365.0 * DAY,
        _ => return None,
    })
}

/// A small number on its own is hours, and one after hours is minutes.
pub fn span(typed: &str) -> Result<Span> {
    if typed.trim_start().starts_with(is_dash) {
        refuse!("Time does not run backwards. Type a length such as `2h` or `3 days`.");
    }
    let unreadable = || {
        Refusal::new(format!(
            "I cannot read {} as a length of time. Type one such as `8`, `1h30` or `2 days`.",
            echo(typed)
        ))
    };
    let text = format!(" {} ", typed.to_lowercase().replace(':', "h").replace(", ", " ").replace(',', "."));
    let text = text
        .replace(" half an ", " 0.5 ")
        .replace(" half a ", " 0.5 ")
        .replace(" an ", " 1 ")
        .replace(" a ", " 1 ")
        .replace(" and ", " ");
    let (mut rest, mut minutes, mut last_unit) = (text.trim(), 0.0, None);
    while !rest.is_empty() {
        let (number, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len()));
        let after = after.trim_start();
        let (word, after) = after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        let size = match (word, last_unit) {
            ("", None) if after.is_empty() && number.parse().is_ok_and(|it: f64| it > 48.0) => {
                refuse!("Is that minutes, hours or days? Add the unit, as in `90m`, `72h` or `60 days`.");
            }
            ("", None) if after.is_empty() => Some(HOUR),
            ("", Some(HOUR)) => Some(1.0),
            _ => unit(word),
        };
        // `1,000` could be one or a thousand.
        let ambiguous =
            typed.contains(',') && number.split_once('.').is_some_and(|(_, decimals)| decimals.len() > 2);
        minutes += number.parse::<f64>().ok().filter(|_| !ambiguous).ok_or_else(unreadable)?
            * size.ok_or_else(unreadable)?;
        (rest, last_unit) = (after.trim_start(), size);
    }
    if last_unit.is_none() {
        return Err(unreadable());
    } else if minutes > f64::from(LONGEST.in_minutes()) {
        refuse!("That is more than a year. Type `1 year` or less.");
    }
    Ok(Span::minutes(minutes.round() as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_read_as_people_type_them() {
        for (typed, minutes) in [
            ("8", 480),
            ("7.5", 450),
            ("7,5", 450),
            ("1h30", 90),
            ("1:30", 90),
            ("90m", 90),
            ("2 Days", 2880),
            ("1 week, 1 day and 2 hours", 11_640),
            ("half an hour", 30),
            ("a year", 525_600),
            ("366d", 527_040),
        ] {
            assert_eq!(span(typed).unwrap(), Span::minutes(minutes), "{typed}");
        }
        for bad in [
            "-1",
            "90",
            "soon",
            "367 days",
            "2 years",
            "1 2",
            "h",
            "1e9",
            "1,000 hours",
            "1..2",
            "2 days 3",
            "and",
        ] {
            assert!(span(bad).is_err(), "{bad}");
        }
    }
}
