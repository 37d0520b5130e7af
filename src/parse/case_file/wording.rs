//! This module uses word lists to guess whether a line of a case file is a GM's note.

use super::lines::SourceLine;
use crate::text::names::fold;

/// A line with more than this many words before its colon is a sentence, and has no label.
const LONGEST_LABEL: usize = 5;
/// A label that starts like a question, such as `What he really did that night`, may have this many
/// words.
const LONGEST_QUESTION: usize = 9;

const SECRET_WORDS: &str = "gm gms dm dms mc keeper keepers referee gamemaster master secret secrets secretly hidden \
    spoiler spoilers private truth really actually culprit killer murderer guilty solution twist motive ooc players \
    lying herring";
/// These words may accompany a word about secrets in a line that only announces a secret.
const FILLERS: &str = "a the for of only not no eyes note notes info information game dungeon what happened do read \
    to show start begin top s behind screen";
const SPEECH_WORDS: &str =
    "says said say reads read writes wrote asks adds whispers shouts replies begins";
const QUESTIONS: &str = "what why how who where when if";
const TIME_WORDS: &str = "oclock am pm noon midnight dawn dusk morning afternoon evening night today yesterday one two \
    three four five six seven eight nine ten eleven twelve half quarter thirty monday tuesday wednesday thursday \
    friday saturday sunday january february march april may june july august september october november december \
    jan feb mar apr jun jul aug sep sept oct nov dec st nd rd th h a m p";
const PLACE_WORDS: &str =
    "in inside on under beneath behind among across beside above below between near";
const ARTICLES: &str = "the a an his her its their";
const AROUND_TIME: &str =
    "at on in by the of to past about around before after until last that this next day";

/// Returns the text's words in lower case, without numbers, punctuation or emoji.
pub fn words(text: &str) -> Vec<String> {
    fold(text)
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

pub fn speaks_of_secrets(text: &str) -> bool {
    words(text).iter().any(|word| is_among(SECRET_WORDS, word))
}

/// Returns whether the text only announces a secret, as `GM only` and `What really happened` do.
pub fn announces_a_secret(text: &str) -> bool {
    let is_allowed = |word: &String| is_among(SECRET_WORDS, word) || is_among(FILLERS, word);
    text.len() < 80 && speaks_of_secrets(text) && words(text).iter().all(is_allowed)
}

fn is_a_time(label: &str) -> bool {
    let words = words(label);
    let has_time =
        label.contains(char::is_numeric) || words.iter().any(|word| is_among(TIME_WORDS, word));
    has_time
        && words
            .iter()
            .all(|word| is_among(TIME_WORDS, word) || is_among(AROUND_TIME, word))
}

/// Splits `key: value` or `key:: value`. A colon in a time such as `11:40`, or in a web address, is
/// skipped.
pub fn split_label(text: &str) -> Option<(&str, &str)> {
    let splits = |&(at, colon): &(usize, &str)| {
        let before = &text[..at];
        let after = &text[at + colon.len()..];
        let is_in_a_time =
            before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric);
        !is_in_a_time && !after.starts_with("//")
    };
    let (at, colon) = text.match_indices([':', '：']).find(splits)?;
    let label = text[..at]
        .trim_start_matches(['•', '◦', '▪', '–', '-'])
        .trim();
    Some((
        label,
        text[at + colon.len()..].trim_start_matches(':').trim(),
    ))
}

/// Returns the label before a line's colon. A time, a date, and words that introduce a quotation do
/// not count as labels.
pub fn label(line: &SourceLine) -> Option<&str> {
    let (label, _) = split_label(&line.plain)?;
    let words = words(label);
    let longest = if is_among(QUESTIONS, words.first()?) {
        LONGEST_QUESTION
    } else {
        LONGEST_LABEL
    };
    let is_set_off = line
        .lead_in
        .as_ref()
        .is_some_and(|(lead_in, _)| lead_in.starts_with(label));
    let is_short =
        label.split_whitespace().count() <= longest && !label.contains([',', '!', '"', '“', '<']);
    let has_a_sentence = label.contains(". ") && words.len() > 3;
    let brings_in_speech = words.len() > 1 && is_among(SPEECH_WORDS, words.last()?);
    ((is_set_off || (is_short && !has_a_sentence)) && !brings_in_speech && !is_a_time(label))
        .then_some(label)
}

/// Returns whether a label only says where something lies, as `Inside the piano stool` does.
pub fn says_where(label: &str) -> bool {
    let is_about_play = |word: &String| is_among("screen scenes story case plot end game", word);
    let words = words(label);
    matches!(words.as_slice(), [first, second, _, ..] if is_among(PLACE_WORDS, first) && is_among(ARTICLES, second))
        && !words.iter().any(is_about_play)
        && !speaks_of_secrets(label)
}

/// Returns the text inside each pair of brackets, and the byte range of the pair.
pub fn brackets(text: &str) -> impl Iterator<Item = (&str, std::ops::Range<usize>)> {
    text.match_indices(['(', '[', '{']).map(|(at, _)| {
        let rest = &text[at + 1..];
        let inside = &rest[..rest
            .find(['(', '[', '{', ')', ']', '}'])
            .unwrap_or(rest.len())];
        let is_closed = rest[inside.len()..].starts_with([')', ']', '}']);
        (inside, at..at + 1 + inside.len() + usize::from(is_closed))
    })
}

/// Returns whether anything in the line addresses a GM or flags a secret.
pub fn is_flagged(line: &SourceLine) -> bool {
    let text = line.plain.as_str();
    let is_shouted = |word: &str| {
        word.len() > 1 && word.chars().all(char::is_uppercase) && speaks_of_secrets(word)
    };
    let is_a_tag = |word: &str| word.starts_with('#') && speaks_of_secrets(word);
    let is_a_label = |label: &str| {
        label.split_whitespace().count() <= LONGEST_QUESTION && speaks_of_secrets(label)
    };
    let has_a_label =
        |sentence: &str| split_label(sentence).is_some_and(|(label, _)| is_a_label(label));
    let is_before_a_dash = |dash| {
        text.split_once(dash)
            .is_some_and(|(start, _)| announces_a_secret(start))
    };
    text.split(|c: char| !c.is_alphabetic()).any(is_shouted)
        || text.split_whitespace().any(is_a_tag)
        || text.split(['.', '!', '?', ';']).any(has_a_label)
        || [" - ", "—", "–", ". ", "! ", "=", "→", "->"]
            .into_iter()
            .any(is_before_a_dash)
        || brackets(text)
            .any(|(inside, _)| speaks_of_secrets(inside) || split_label(inside).is_some())
        || line
            .lead_in
            .as_ref()
            .is_some_and(|(lead_in, _)| is_a_label(lead_in))
        || text.contains("::")
        || text.starts_with(['🔒', '🤫', '🔐'])
}
