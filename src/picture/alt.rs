//! This module fits sentences into the length that Discord allows for a picture's alt text.

use crate::text::utf16_len;

/// Discord measures this limit in UTF-16 code units.
pub const MOST_UNITS: usize = 1024;

/// Joins all the sentences, or returns `None` if they do not fit.
pub fn join_all(sentences: &[String]) -> Option<String> {
    Some(sentences.join(" ")).filter(|text| utf16_len(text) <= MOST_UNITS)
}

/// Joins as many whole sentences as fit, and ends by saying how many were left out.
pub fn join_fitting(sentences: &[String]) -> String {
    join_all(sentences).unwrap_or_else(|| {
        let rest = |count: usize| format!("And {count} more.");
        let mut room = MOST_UNITS - utf16_len(&rest(sentences.len()));
        let fits = |sentence: &&String| {
            room.checked_sub(utf16_len(sentence) + 1)
                .map(|left| room = left)
                .is_some()
        };
        let mut kept: Vec<_> = sentences.iter().take_while(fits).cloned().collect();
        kept.push(rest(sentences.len() - kept.len()));
        kept.join(" ")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_at_the_limit_is_whole_and_one_unit_more_loses_a_sentence() {
        let with = |last: usize| ["😀".repeat(250), "x".repeat(last)];
        assert_eq!(utf16_len(&join_fitting(&with(523))), MOST_UNITS);
        assert_eq!(
            join_fitting(&with(524)),
            format!("{} And 1 more.", "😀".repeat(250))
        );
    }
}
