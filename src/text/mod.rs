//! This module defines the length-limited types that hold what users type. It also has helpers for
//! tidying, clipping and joining text.

pub mod names;
pub mod vocabulary;

use std::fmt;

use icu_properties::{CodePointSetData, props::DefaultIgnorableCodePoint};
use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// This holds up to `MAX` characters that a user typed, without invisible characters or surplus
/// spaces. Line breaks are kept only if `MAX` is 4000 or more.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Text<const MAX: usize>(String);

impl<const MAX: usize> Serialize for Text<MAX> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        crate::limit::AtMost::<&str, MAX>(&self.0).serialize(serializer)
    }
}

/// Deserialising tidies the text again, because an imported file's text may not be tidy. Printable
/// ASCII that fits is accepted as it is, for speed.
impl<const MAX: usize> TryFrom<String> for Text<MAX> {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        if text.len() <= MAX && text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            return Ok(Self(text));
        }
        match Self::new(&text) {
            Err(BadText::TooLong { length, most }) => Err(format!(
                "a text of {length} characters, where {most} is the most"
            )),
            text => Ok(text.unwrap_or_default()),
        }
    }
}

pub type Name = Text<80>;
pub type Phrase = Text<500>;
/// Prose keeps its line breaks, and is shown with its emphasis, links and emoji.
pub type Prose = Text<4000>;
/// Notes are prose that can be very long, since a GM's notes from a case file are kept whole.
pub type Notes = Text<{ 2 << 20 }>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadText {
    Empty,
    TooLong { length: usize, most: usize },
}

impl<const MAX: usize> Text<MAX> {
    pub fn new(typed: &str) -> Result<Self, BadText> {
        let text = tidy(typed, MAX >= 4000);
        match text.chars().count() {
            _ if text.chars().all(is_joiner) => Err(BadText::Empty),
            length if length > MAX => Err(BadText::TooLong { length, most: MAX }),
            _ => Ok(Self(text)),
        }
    }

    /// Tidies the text and cuts it to fit. Use this where cutting is better than refusing, such as
    /// for text that the bot generated.
    pub fn clipped(text: &str) -> Self {
        Self(clip(&tidy(text, MAX >= 4000), MAX))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

// Prose has no `Display`, because a card shows it with its emphasis.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe0f}' | ' ' | '\n')
}

/// Returns whether a character has no width of its own. It may still change the letter or the emoji
/// beside it.
pub fn is_zero_width(c: char) -> bool {
    is_ignorable(c) || is_combining_mark(c)
}

fn is_ignorable(c: char) -> bool {
    !c.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

/// Returns whether a character shows nothing or changes the direction of the text, and so is
/// removed from what users type.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(
            c,
            '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}

/// Normalises the text to NFC, removes invisible characters, and collapses runs of white space.
pub fn tidy(typed: &str, keep_lines: bool) -> String {
    let visible: String = typed.nfc().filter(|&c| !is_invisible(c)).collect();
    let squeeze = |line: &str| {
        let words = line.split(|c: char| c.is_whitespace() || c.is_control());
        words
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    };
    if keep_lines {
        visible
            .lines()
            .map(squeeze)
            .collect::<Vec<_>>()
            .join("\n")
            .trim()
            .to_owned()
    } else {
        squeeze(&visible)
    }
}

/// Returns a short, tidied copy of the input in quotation marks, for quoting in a refusal.
pub fn quoted(typed: &str) -> String {
    format!("“{}”", Text::<60>::clipped(typed).0)
}

/// Returns the address in a form that Discord will keep accepting for a picture, or `None` if the
/// text is not a web address.
pub fn web_address(typed: &str) -> Option<String> {
    let is_web = |url: &url::Url| {
        ["https", "http"].contains(&url.scheme()) && url.domain().is_some_and(|it| it.contains('.'))
    };
    let mut url = url::Url::parse(typed)
        .ok()
        .filter(|url| is_web(url) && url.as_str().len() <= 2000)?;
    // A link to a Discord upload expires when its signature does. If the link has no signature,
    // Discord signs it afresh each time it is shown.
    if matches!(
        url.domain(),
        Some("cdn.discordapp.com" | "media.discordapp.net")
    ) {
        let is_kept = |pair: &&str| {
            !["ex", "is", "hm", ""].contains(&pair.split('=').next().unwrap_or_default())
        };
        let query = joined(
            url.query().unwrap_or_default().split('&').filter(is_kept),
            "&",
        );
        url.set_query(Some(query.as_str()).filter(|query| !query.is_empty()));
    }
    Some(url.into())
}

/// Returns the length in UTF-16 code units, which is how Discord measures text.
pub fn utf16_len(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Cuts the text to at most `most` UTF-16 code units, ending in an ellipsis if anything was cut.
pub fn clip(text: &str, most: usize) -> String {
    if utf16_len(text) <= most {
        return text.to_owned();
    }
    let mut used = 1;
    let fits = |c: &char| {
        used += c.len_utf16();
        used <= most
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// This trait lets one function join both plain items, into a `String`, and a card's lines, into a
/// `Line`.
pub trait Joinable {
    type Joined: Default + for<'a> std::ops::AddAssign<&'a str>;

    fn append_to(&self, joined: &mut Self::Joined);
}

impl<T: fmt::Display> Joinable for T {
    type Joined = String;

    fn append_to(&self, joined: &mut String) {
        *joined += &self.to_string();
    }
}

fn list<T: Joinable>(
    items: impl IntoIterator<Item = T>,
    between: &str,
    before_last: &str,
) -> T::Joined {
    let mut joined = T::Joined::default();
    let mut items = items.into_iter().enumerate().peekable();
    while let Some((at, item)) = items.next() {
        if at > 0 {
            joined += if items.peek().is_some() {
                between
            } else {
                before_last
            };
        }
        item.append_to(&mut joined);
    }
    joined
}

pub fn joined<T: Joinable>(items: impl IntoIterator<Item = T>, between: &str) -> T::Joined {
    list(items, between, between)
}

/// Lists items as `a`, `a or b`, or `a, b or c`, where `last` is the word before the last item.
pub fn series<T: Joinable>(items: impl IntoIterator<Item = T>, last: &str) -> T::Joined {
    list(items, ", ", &format!(" {last} "))
}

pub fn dotted<T: Joinable>(items: impl IntoIterator<Item = T>) -> T::Joined {
    joined(items, " · ")
}

/// Returns ` (a, b)`, to follow a word, or an empty string if there are no notes.
pub fn bracketed(notes: impl IntoIterator<Item = impl fmt::Display>, between: &str) -> String {
    let notes = joined(notes, between);
    if notes.is_empty() {
        notes
    } else {
        format!(" ({notes})")
    }
}

/// Sorts the items and names each distinct one, with a count if it is repeated: `a ×2`, `b`.
pub fn grouped<T: Ord + Clone>(items: &[T], name: impl Fn(&T) -> String) -> Vec<String> {
    let mut items = items.to_vec();
    items.sort();
    let group = |same: &[T]| match same.len() {
        1 => name(&same[0]),
        count => format!("{} ×{count}", name(&same[0])),
    };
    items.chunk_by(PartialEq::eq).map(group).collect()
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// Returns a count with its noun, such as `1 die` or `2 dice`.
pub fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, one: &str, many: &str) -> String {
    format!("{count} {}", if count == N::from(1) { one } else { many })
}

/// Returns whether a character is a hyphen, or one of the dashes that phones replace a hyphen with.
pub fn is_dash(c: char) -> bool {
    matches!(
        c,
        '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' | '\u{ff0d}'
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_tidy_line() {
        assert_eq!(
            Name::new("  Sam\n\tSpade\u{202e}\u{1b} ").unwrap().as_str(),
            "Sam Spade"
        );
        assert_eq!(
            Prose::new("one\r\n\r\n two ").unwrap().as_str(),
            "one\n\ntwo"
        );
        assert_eq!(Name::new(" \u{200b}\u{200d} "), Err(BadText::Empty));
    }

    #[test]
    fn the_limit_is_allowed_and_one_more_is_not() {
        assert!(Name::new(&"é".repeat(80)).is_ok());
        assert_eq!(
            Name::new(&"é".repeat(81)),
            Err(BadText::TooLong {
                length: 81,
                most: 80
            })
        );
    }

    #[test]
    fn only_a_link_to_an_upload_loses_its_signature() {
        for (typed, kept) in [
            (
                "https://cdn.discordapp.com/attachments/1/2/a.png?ex=6&is=7&hm=8&",
                "https://cdn.discordapp.com/attachments/1/2/a.png",
            ),
            (
                "https://media.discordapp.net/a.png?ex=6&hm=8&=&width=90",
                "https://media.discordapp.net/a.png?width=90",
            ),
            (
                "https://example.org/a.png?ex=6",
                "https://example.org/a.png?ex=6",
            ),
        ] {
            assert_eq!(web_address(typed).unwrap(), kept);
        }
    }

    #[test]
    fn clipping_counts_as_discord_does() {
        assert_eq!(clip("🎲🎲", 4), "🎲🎲");
        assert_eq!(clip("🎲🎲a", 4), "🎲…");
    }
}
