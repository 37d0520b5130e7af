//! Sums of money: `12`, `$1,200.50`, `25c`.

use crate::{
    rules::detective::money::Money,
    table::refusal::{Result, refuse},
    text::{echo, is_dash},
};

pub fn signed(typed: &str) -> Result<Money> {
    let text: String = typed
        .to_lowercase()
        .replace(is_dash, "-")
        .chars()
        .filter(|&c| c != '$' && !c.is_whitespace())
        .collect();
    let (sign, text) = text.strip_prefix('-').map_or((1, text.trim_start_matches('+')), |text| (-1, text));
    let without = |units: &[&str]| units.iter().find_map(|unit| text.strip_suffix(unit));
    let amount = match without(&["cents", "cent", "¢", "c"]) {
        Some(whole_cents) => digits(whole_cents),
        None => cents(without(&["dollars", "dollar", "bucks", "usd"]).unwrap_or(text)),
    };
    match amount {
        Some(cents) if Money(cents) <= Money::MOST => Ok(Money(sign * cents)),
        Some(_) => refuse!("That is more than {}. Type a smaller sum.", Money::MOST),
        None => refuse!(
            "I cannot read {} as money. Type dollars and cents, such as `12` or `$1,200.50`.",
            echo(typed)
        ),
    }
}

fn digits(text: &str) -> Option<i64> {
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.parse().unwrap_or(i64::MAX))
}

/// One or two digits after the last point or comma are cents. Three after a comma are thousands.
fn cents(text: &str) -> Option<i64> {
    let (whole, fraction) = match text.rsplit_once(['.', ',']) {
        Some((whole, fraction)) if (1..=2).contains(&fraction.len()) => {
            (whole, digits(&format!("{fraction:0<2}"))?)
        }
        _ => (text, 0),
    };
    if whole.split(',').skip(1).any(|group| group.len() != 3) {
        return None;
    }
    let dollars = if whole.is_empty() && !text.is_empty() { 0 } else { digits(&whole.replace(',', ""))? };
    Some(dollars.saturating_mul(100).saturating_add(fraction))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_read_as_people_type_them() {
        for (typed, cents) in [
            ("12", 1200),
            ("$1,200.50", 120_050),
            ("1,200", 120_000),
            ("12,5", 1250),
            (".25", 25),
            ("25c", 25),
            ("5 Dollars", 500),
            ("−$3.1", -310),
        ] {
            assert_eq!(signed(typed).unwrap(), Money(cents), "{typed}");
        }
        for bad in ["$", "1.234", "1,23,4", "1e3", "lots", "1000000000.01", &"9".repeat(30)] {
            assert!(signed(bad).is_err(), "{bad}");
        }
    }
}
