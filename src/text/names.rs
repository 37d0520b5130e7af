//! This module finds a thing by its name, allowing for the ways in which people shorten and mistype
//! names.

use unicode_normalization::UnicodeNormalization;

use super::{is_dash, is_ignorable};
use crate::budget;

/// Returns a name in lower case, without apostrophes, and with dashes turned into spaces. Two names
/// count as the same only if their identities are equal.
pub fn identity(name: &str) -> String {
    simplified(name, |letter, simple| simple.push(letter))
}

/// Returns a name's [`identity`] with the accents removed too. Use this to search for a name, and
/// never to decide whether two names are the same.
pub fn fold(name: &str) -> String {
    simplified(name, |letter, folded| match letter {
        // Unicode does not decompose these letters into a base letter and an accent.
        'ø' => folded.push('o'),
        'ł' => folded.push('l'),
        'đ' => folded.push('d'),
        'ı' => folded.push('i'),
        'ß' => folded.push_str("ss"),
        'æ' => folded.push_str("ae"),
        'œ' => folded.push_str("oe"),
        // People often leave out Latin, Greek and Cyrillic accents, and the vowel marks of Hebrew
        // and Arabic. Marks in kana, Devanagari and Thai are kept, because they make a different
        // letter.
        '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}' | '\u{670}' => {}
        letter => folded.push(letter),
    })
}

fn simplified(name: &str, add: fn(char, &mut String)) -> String {
    // This is a fast path for plain ASCII names. Every roll folds the names of all the skills.
    if name
        .split(' ')
        .all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    {
        return name.to_ascii_lowercase();
    }
    let mut simple = String::with_capacity(name.len());
    let letters = name.chars().filter(|c| !"'’‘‛ʼʻ`´′".contains(*c)).nfkd();
    for letter in letters
        .filter(|&c| !is_ignorable(c))
        .flat_map(char::to_lowercase)
    {
        match letter {
            '“' | '”' => simple.push('"'),
            c if is_dash(c) || c == '_' => simple.push(' '),
            c => add(c, &mut simple),
        }
    }
    simple.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Folding one byte costs this many steps of the command's [`budget`].
pub const FOLD_COST: usize = 20;
/// Typed text with more characters than this is never treated as a misspelt name.
const LONGEST_COMPARED: usize = 100;
/// A list of suggestions or of ambiguous matches is cut off at this length.
const MOST_RANKED: usize = 100;

/// This says how well typed text matches a name. The variants are ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// The name, or a word in it, starts with the typed text.
    Start,
    Inside,
    /// The typed text is one or two typing mistakes away from the name, or from a word in it.
    Near,
}

/// Returns how well typed text matches a name, if at all. Both arguments must already be folded.
pub fn fit(typed: &str, name: &str) -> Option<Fit> {
    let typed_length = typed.chars().take(LONGEST_COMPARED + 1).count();
    let near = |word: &str| {
        let length = word.chars().count();
        let typos = (length / 3).min(2);
        // The edit distance costs the product of the lengths, so the lengths are compared first.
        typed_length <= LONGEST_COMPARED
            && typed_length.abs_diff(length) <= typos
            && budget::spend(typed_length * length)
            && strsim::osa_distance(typed, word) <= typos
    };
    fit_as_typed(typed, name)
        .or_else(|| (near(name) || name.split(' ').any(near)).then_some(Fit::Near))
}

/// Works like [`fit`], but skips the search for typing mistakes, which costs far more.
pub fn fit_as_typed(typed: &str, name: &str) -> Option<Fit> {
    if name == typed {
        Some(Fit::Exact)
    } else if !name.contains(typed) {
        None
    } else if name.starts_with(typed) || name.contains(&format!(" {typed}")) {
        Some(Fit::Start)
    } else {
        Some(Fit::Inside)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Miss<T> {
    Several(Vec<T>),
    Near(Vec<T>),
    Unknown,
}

/// Returns the candidates that match, best first. A candidate may be passed under several names,
/// but is returned only once.
pub fn ranked<T: PartialEq, S: AsRef<str>>(
    typed: &str,
    candidates: impl IntoIterator<Item = (S, T)>,
) -> Vec<(Fit, T)> {
    rank(&fold(typed), folded(candidates), fit)
}

fn folded<T, S: AsRef<str>>(candidates: impl IntoIterator<Item = (S, T)>) -> Vec<(String, T)> {
    let within_budget = candidates
        .into_iter()
        .take_while(|(name, _)| budget::spend(FOLD_COST * name.as_ref().len()));
    within_budget
        .map(|(name, it)| (fold(name.as_ref()), it))
        .collect()
}

fn rank<T: PartialEq>(
    typed: &str,
    candidates: Vec<(String, T)>,
    fit: fn(&str, &str) -> Option<Fit>,
) -> Vec<(Fit, T)> {
    let mut fits: Vec<(Fit, T)> = candidates
        .into_iter()
        .filter_map(|(name, it)| Some((fit(typed, &name)?, it)))
        .collect();
    fits.sort_by_key(|(fit, _)| *fit);
    let mut once: Vec<(Fit, T)> = Vec::new();
    for (fit, it) in fits {
        if once.len() < MOST_RANKED && !once.iter().any(|(_, seen)| *seen == it) {
            once.push((fit, it));
        }
    }
    once
}

/// Finds the one candidate that the typed text means. An exact match wins, and then a partial match
/// if there is only one. A misspelling is never accepted, but is returned as a suggestion.
pub fn find<T: PartialEq, S: AsRef<str>>(
    typed: &str,
    candidates: impl IntoIterator<Item = (S, T)>,
) -> Result<T, Miss<T>> {
    let mut candidates = Vec::from_iter(candidates);
    // Among names that differ only in their accents, the name that was typed exactly wins.
    if candidates
        .iter()
        .any(|(name, _)| are_same(typed, name.as_ref()))
    {
        candidates.retain(|(name, _)| are_same(typed, name.as_ref()));
    }
    let typed = fold(typed);
    let candidates = folded(candidates);
    if typed.is_empty() {
        return Err(Miss::Unknown);
    }
    let allow_typos = candidates.iter().all(|(name, _)| !name.contains(&typed));
    let fits = rank(
        &typed,
        candidates,
        if allow_typos { fit } else { fit_as_typed },
    );
    let best = fits.first().ok_or(Miss::Unknown)?.0;
    let worst_rival = if best == Fit::Start {
        Fit::Inside
    } else {
        best
    };
    let mut found: Vec<T> = fits
        .into_iter()
        .filter(|(fit, _)| *fit <= worst_rival)
        .map(|(_, it)| it)
        .collect();
    match (best, found.len()) {
        (Fit::Near, _) => Err(Miss::Near(found)),
        (_, 1) => Ok(found.remove(0)),
        _ => Err(Miss::Several(found)),
    }
}

/// Works like [`find`] on pairs of a name and a value, and returns the value. If two pairs share
/// the name, the first wins. A failure lists names instead of values.
pub fn pick<N: PartialEq + Copy, S: AsRef<str>, T: Copy>(
    typed: &str,
    among: &[(N, T)],
    spell: impl Fn(N) -> S,
) -> Result<T, Miss<N>> {
    let name = find(typed, among.iter().map(|&(name, _)| (spell(name), name)))?;
    among
        .iter()
        .find(|it| it.0 == name)
        .map(|it| it.1)
        .ok_or(Miss::Unknown)
}

/// Returns whether two names have the same [`identity`]. It is quick for names that start with
/// different ASCII letters.
pub fn are_same(one: &str, other: &str) -> bool {
    let first = |text: &str| {
        text.bytes()
            .next()
            .filter(u8::is_ascii_alphabetic)
            .map(|it| it.to_ascii_lowercase())
    };
    one == other
        || (first(one).zip(first(other)).is_none_or(|(a, b)| a == b)
            && budget::spend(FOLD_COST * (one.len() + other.len()))
            && identity(one) == identity(other))
}

/// Returns the second word of a name, or its only word. A later word may be a namesake's number.
pub fn surname(full: &str) -> &str {
    full.split(' ').nth(1).unwrap_or(full)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look(typed: &str) -> Result<&'static str, Miss<&'static str>> {
        find(
            typed,
            ["Dan", "Daniel", "Vera O'Malley", "Zoë Sørensen", "Mary-Lou"].map(|name| (name, name)),
        )
    }

    #[test]
    fn an_exact_match_wins_then_a_single_partial_one() {
        assert_eq!(look("dan"), Ok("Dan"));
        assert_eq!(look("dani"), Ok("Daniel"));
        assert_eq!(look("da"), Err(Miss::Several(vec!["Dan", "Daniel"])));
    }

    #[test]
    fn case_accents_apostrophes_and_dashes_do_not_matter() {
        assert_eq!(look("VERA o’malley"), Ok("Vera O'Malley"));
        assert_eq!(look("omalley"), Ok("Vera O'Malley"));
        assert_eq!(look("zoe sorensen"), Ok("Zoë Sørensen"));
        assert_eq!(look("mary lou"), Ok("Mary-Lou"));
    }

    #[test]
    fn names_that_differ_by_a_mark_are_two_names_and_each_finds_itself() {
        for pair in [
            ["ケン", "ゲン"],
            ["राम", "रम"],
            ["ปา", "ป่า"],
            ["حَسَن", "حُسْن"],
            ["Mã", "Ma"],
            ["Zoë", "Zoe"],
        ] {
            assert!(!are_same(pair[0], pair[1]), "{pair:?}");
            assert_eq!(
                pair.map(|typed| find(typed, pair.map(|name| (name, name)))),
                pair.map(Ok)
            );
        }
        assert!(are_same("Zo\u{eb}", "ZOE\u{308}") && are_same("ｹﾞﾝ", "ゲン"));
        assert!(find("ゲン", [("ケン", ())]).is_err());
    }

    #[test]
    fn a_misspelt_name_is_suggested_and_not_accepted() {
        assert_eq!(look("verra"), Err(Miss::Near(vec!["Vera O'Malley"])));
        assert_eq!(look("Quentin"), Err(Miss::Unknown));
        assert_eq!(look("'"), Err(Miss::Unknown));
    }
}
