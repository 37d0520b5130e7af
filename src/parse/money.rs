//! This module parses a sum of money, such as `12`, `$1,200.50`, `1.200,50` or `25c`.

use crate::{
    card::refusal::{Result, refuse},
    rules::detective::money::Money,
    text::{is_dash, quoted},
};

/// Any of these characters may separate thousands.
const SEPARATORS: [char; 4] = [',', '.', ' ', '\''];

/// Parses a sum of money, which may be negative.
pub fn signed(typed: &str) -> Result<Money> {
    let lower = typed.to_lowercase().replace(is_dash, "-");
    let start = lower
        .find(|c: char| c.is_ascii_digit() || ".,".contains(c))
        .unwrap_or(lower.len());
    let end = lower
        .rfind(|c: char| c.is_ascii_digit())
        .map_or(start, |last| last + 1);
    let before = lower[..start].replace(' ', "");
    let figure = &lower[start..end];
    let unit = lower[end..].trim();
    let amount = match (before.as_str(), unit) {
        ("" | "+" | "-", "cents" | "cent" | "¢" | "c") => digits(figure),
        ("" | "+" | "-", "$")
        | (
            "" | "+" | "-" | "$" | "+$" | "-$" | "$+" | "$-",
            "" | "dollars" | "dollar" | "bucks" | "usd",
        ) => cents(figure),
        _ => None,
    };
    match amount {
        Some(cents) if Money(cents) <= Money::MOST => {
            Ok(Money(if before.contains('-') { -cents } else { cents }))
        }
        Some(_) => refuse!("That is more than {}. Type a smaller sum.", Money::MOST),
        None if let Some((one, other)) = figure.split_once(SEPARATORS)
            && digits(one).and(digits(other)).is_some() =>
        {
            refuse!(
                "Is {} one sum, or dollars and cents? Type dollars alone, as in `1250`, or with a point and two digits, as in `12.50`.",
                quoted(typed)
            )
        }
        None => refuse!(
            "I cannot read {} as money. Type dollars and cents, such as `12` or `$1,200.50`.",
            quoted(typed)
        ),
    }
}

fn digits(text: &str) -> Option<i64> {
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.parse().unwrap_or(i64::MAX))
}

/// Converts a figure in dollars to cents. One or two digits after the last point or comma are the
/// cents.
fn cents(figure: &str) -> Option<i64> {
    let (dollars, cents) = match figure.rsplit_once(['.', ',']) {
        Some(("", cents)) if cents.len() <= 2 => (0, cents),
        Some((whole, cents)) if cents.len() <= 2 => {
            let point = &figure[whole.len()..=whole.len()];
            (dollars(whole).filter(|_| !whole.contains(point))?, cents)
        }
        // `1.500` is ambiguous: it means 1.5 in some countries and 1500 in others.
        _ if figure.matches('.').count() == 1 => return None,
        _ => (dollars(figure)?, "00"),
    };
    Some(
        dollars
            .saturating_mul(100)
            .saturating_add(digits(&format!("{cents:0<2}"))?),
    )
}

/// Parses whole dollars, written as plain digits or in groups of three with one kind of separator.
fn dollars(whole: &str) -> Option<i64> {
    let Some(separator) = whole.chars().find(|c| SEPARATORS.contains(c)) else {
        return digits(whole);
    };
    let mut groups = whole.split(separator);
    let starts_well = groups
        .next()
        .is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    digits(&whole.replace(separator, ""))
        .filter(|_| starts_well && groups.all(|group| group.len() == 3))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded;

    #[test]
    fn sums_read_as_people_type_them() {
        for (typed, cents) in [
            ("12", 1200),
            ("$1,200.50", 120_050),
            ("1,200", 120_000),
            ("1.500,00", 150_000),
            ("1.500.000", 150_000_000),
            ("1 500", 150_000),
            ("12,5", 1250),
            (".25", 25),
            ("25c", 25),
            ("5 Dollars", 500),
            ("5 $", 500),
            ("−$3.1", -310),
            ("$ -3", -300),
        ] {
            assert_eq!(signed(typed).unwrap(), Money(cents), "{typed}");
        }
    }

    #[test]
    fn bad_input_is_refused_with_a_specific_reason() {
        for (why, bad) in [
            (
                "one sum, or dollars and cents?",
                &["12 50", "0,125", "1.234", "1234,567", "1 2"][..],
            ),
            ("more than", &["1000000000.01", &"9".repeat(30)]),
            (
                "cannot read",
                &[
                    "$",
                    "1,23,4",
                    "1,500,00",
                    "1,500.000",
                    "1e3",
                    "lots",
                    "1$2",
                    "$25c",
                    "++5",
                    "5-",
                    "€5",
                    "5k",
                    "5.",
                    ".",
                ],
            ),
        ] {
            for typed in bad {
                assert!(signed(typed).unwrap_err().shown().contains(why), "{typed}");
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_sum_reads_back_as_it_is_shown(cents in -Money::MOST.0..=Money::MOST.0, scale in 0..10u32) {
            let sum = Money(cents / 10i64.pow(scale));
            prop_assert_eq!(signed(&sum.to_string()).unwrap(), sum);
        }

        #[test]
        fn a_sum_has_the_digits_that_were_typed(typed in "([1-9]{1,3}|[-+$,. c]){1,6}") {
            let Ok(Money(cents)) = signed(&typed) else { return Ok(()) };
            let typed_digits: String = typed.matches(char::is_numeric).collect();
            prop_assert_eq!(cents.abs().to_string().replace('0', ""), typed_digits);
            prop_assert_eq!(cents < 0, typed.contains('-'));
        }
    }
}
