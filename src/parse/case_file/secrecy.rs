//! Which lines of text are for the GM. The reader asks this of each line, and the writer asks it too, so that what
//! was public comes back public.

use super::{
    fields::{PROSE, Part},
    lines::{Kind, Line},
    outline::READ_ALOUD,
    wording,
};
use crate::{rules::case::audit::SecretSyntax, text::names::fold};

/// Prose may start with these words, as a letter starts with `From:`. Any other field's name makes a line a secret.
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

/// Whether the label names a field whose value would give something away.
pub fn is_a_telling_key(label: &str) -> bool {
    !HARMLESS_KEYS.contains(&label) && Part::KINDS.iter().any(|part| part.keys().contains(&label))
}

/// Whether players may read the line where it stands under a part.
pub fn is_public(line: &Line) -> bool {
    secret_in(line, PROSE).is_none() && !is_a_heading(line) && line.kind == Kind::Text
}

/// A line that is only bold, only a label, or only an announcement of secrets is a heading.
pub fn is_a_heading(line: &Line) -> bool {
    let is_bold = line.lead_in.as_ref().is_some_and(|(words, is_bold)| {
        *is_bold && words.trim_end_matches(':') == line.plain.trim_end_matches(':')
    });
    let is_a_label = wording::label(line).is_some() && line.plain.ends_with(':');
    !line.escapes.is_verbatim && (is_bold || is_a_label || wording::announces_a_secret(&line.plain))
}

/// What makes a line of text a secret, under the heading with this key.
pub fn secret_in(line: &Line, key: &str) -> Option<SecretSyntax> {
    let text = line.plain.as_str();
    let label = wording::label(line).map(fold);
    let is_a_secret = |label: String| match (HARMLESS_KEYS.contains(&label.as_str()), key) {
        (true, _) => !line.is_quoted && key != READ_ALOUD,
        (false, READ_ALOUD) => is_a_telling_key(&label),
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

/// Splits a name or a value into what players may read and, if there is any, what is for the GM.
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
