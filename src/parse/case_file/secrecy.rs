//! This module decides which lines of a case file are only for the GM. The writer uses the same
//! tests as the reader, so that public text is still public after an export and an import.

use super::{
    fields::{CasePart, PROSE},
    lines::{LineKind, SourceLine},
    outline::READ_ALOUD,
    wording,
};
use crate::{rules::case::audit::SecretSyntax, text::names::fold};

/// Public prose may start with these field names, as a quoted letter starts with `From:`. Any other
/// field name makes a line a secret.
const HARMLESS_KEYS: [&str; 11] = [
    "at",
    "from",
    "found",
    "address",
    "age",
    "check",
    "kind",
    "days",
    "picture",
    "police",
    "occupation",
];

/// Returns whether the label names a field whose value would give away part of the mystery.
pub fn is_revealing_key(label: &str) -> bool {
    !HARMLESS_KEYS.contains(&label)
        && CasePart::KINDS
            .iter()
            .any(|part| part.keys().contains(&label))
}

/// Returns whether players may read the line, if it stands directly under a part's heading.
pub fn is_public(line: &SourceLine) -> bool {
    secret_in(line, PROSE).is_none() && !is_a_heading(line) && line.kind == LineKind::Text
}

/// Returns whether a line acts as a heading, because it is entirely bold, is only a label, or only
/// announces a secret.
pub fn is_a_heading(line: &SourceLine) -> bool {
    let is_bold = line.lead_in.as_ref().is_some_and(|(words, is_bold)| {
        *is_bold && words.trim_end_matches(':') == line.plain.trim_end_matches(':')
    });
    let is_a_label = wording::label(line).is_some() && line.plain.ends_with(':');
    !line.escapes.is_verbatim && (is_bold || is_a_label || wording::announces_a_secret(&line.plain))
}

/// Returns the syntax that makes a line a secret under the heading with this key, or `None` if the
/// line is public.
pub fn secret_in(line: &SourceLine, key: &str) -> Option<SecretSyntax> {
    let text = line.plain.as_str();
    let label = wording::label(line).map(fold);
    let is_a_secret = |label: String| match (HARMLESS_KEYS.contains(&label.as_str()), key) {
        (true, _) => !line.is_quoted && key != READ_ALOUD,
        (false, READ_ALOUD) => is_revealing_key(&label),
        (false, _) => true,
    };
    let is_a_tag = text
        .strip_prefix('#')
        .is_some_and(|tag| tag.starts_with(char::is_alphabetic));
    if line.escapes.is_verbatim {
        None
    } else if ["[!", "!!! ", "??? "]
        .iter()
        .any(|mark| text.starts_with(mark))
    {
        Some(SecretSyntax::Callout)
    } else if ["//", "[ ]", "[x]", "[X]", "[^"]
        .iter()
        .any(|mark| text.starts_with(mark))
        || is_a_tag
    {
        Some(SecretSyntax::Other)
    } else {
        (label.is_some_and(is_a_secret) || wording::is_flagged(line)).then_some(SecretSyntax::Note)
    }
}

/// Returns the part of a name or a value that players may read. If an aside such as `(the killer)`
/// was cut off, it also returns the whole text, for the GM.
pub fn split_asides(text: &str) -> (String, Option<String>) {
    let bracket = wording::brackets(text).find(|(inside, _)| wording::speaks_of_secrets(inside));
    let is_an_aside = |at: &usize| wording::speaks_of_secrets(&text[*at..]);
    let dash = [" - ", "—", " – ", "; "]
        .iter()
        .filter_map(|dash| text.find(dash))
        .filter(is_an_aside);
    match dash
        .chain(bracket.map(|(_, span)| span.start))
        .min()
        .filter(|&at| at > 0)
    {
        Some(at) => (text[..at].trim().to_owned(), Some(text.to_owned())),
        None => (text.to_owned(), None),
    }
}
