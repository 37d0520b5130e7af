//! Game time in words.

use crate::{rules::detective::clock::Span, text::counted};

pub fn span(span: Span) -> String {
    let minutes = span.in_minutes();
    let parts = [
        (minutes / 1440, "day", "days"),
        (minutes / 60 % 24, "hour", "hours"),
        (minutes % 60, "minute", "minutes"),
    ];
    let words: Vec<String> =
        parts.iter().filter(|part| part.0 > 0).map(|&(n, one, many)| counted(n, one, many)).collect();
    if words.is_empty() { "0 hours".to_owned() } else { words.join(" ") }
}
