//! Discord's tags and Markdown: writing them, and rewriting them for where they do not show.

use crate::ids::{ChannelId, UserId};

/// Each starts a line. A user's own are escaped.
pub const HEADLINE: &str = "### ";
pub const SMALL: &str = "-# ";
/// A line to itself.
pub const RULE: &str = "---";

pub fn without_mark(line: &str) -> &str {
    [SMALL, HEADLINE, "## "]
        .iter()
        .find_map(|mark| line.strip_prefix(mark))
        .unwrap_or(line)
}

/// Shows as the user's name. It pings only if the reply lists them in its `pings`.
pub fn mention(user: UserId) -> String {
    if user.is_absent() {
        "a player who has yet to come".to_owned()
    } else {
        format!("<@{user}>")
    }
}

pub fn channel(channel: ChannelId) -> String {
    format!("<#{channel}>")
}

pub fn quoted(words: &str) -> String {
    format!("> {}", words.replace('\n', "\n> "))
}

/// Shows as `in 3 hours`, on each reader's own clock.
pub fn timestamp(unix: i64) -> String {
    format!("<t:{unix}:R>")
}

pub fn without_timestamps(text: &str) -> String {
    replace_tags(text, "<t:", |unix| {
        chrono::DateTime::from_timestamp(unix.cast_signed(), 0)
            .unwrap_or_default()
            .format("%Y-%m-%d %H:%M UTC")
            .to_string()
    })
}

pub fn replace_mentions(text: &str, with: impl Fn(UserId) -> String) -> String {
    replace_tags(text, "<@", |user| with(UserId(user)))
}

/// Puts `with(number)` in the place of each of Discord's tags that opens so. One that a user typed is escaped, and is left alone.
pub fn replace_tags(text: &str, opening: &str, with: impl Fn(u64) -> String) -> String {
    let mut pieces = text.split(opening);
    let mut replaced = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let escaped = replaced.chars().rev().take_while(|&c| c == '\\').count() % 2 == 1;
        match piece
            .split_once('>')
            .and_then(|(user, rest)| Some((user.trim_end_matches(":R").parse().ok()?, rest)))
        {
            Some((user, rest)) if !escaped => replaced.extend([&with(user), rest]),
            _ => replaced.extend([opening, piece]),
        }
    }
    replaced
}

/// Markdown as text, with `bold` and `code` choosing what opens (`true`) and closes (`false`) each.
pub fn restyle(
    markdown: &str,
    bold: fn(bool) -> &'static str,
    code: fn(bool) -> &'static str,
) -> String {
    let unmarked = |line: &str| {
        let stars = if line.starts_with("##") && !line.contains("**") {
            "**"
        } else {
            ""
        };
        format!("{stars}{}{stars}", without_mark(line))
    };
    let markdown = super::dice::as_digits(&crate::text::joined(
        markdown
            .split('\n')
            .filter(|line| *line != RULE)
            .map(unmarked),
        "\n",
    ));
    let mut text = String::with_capacity(markdown.len());
    let mut in_bold = false;
    let mut in_code = false;
    let mut chars = markdown.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '`' => {
                in_code = !in_code;
                text.push_str(code(in_code));
            }
            '\\' if !in_code => text.extend(chars.next()),
            '*' if !in_code && chars.next_if_eq(&'*').is_some() => {
                in_bold = !in_bold;
                text.push_str(bold(in_bold));
            }
            c => text.push(c),
        }
    }
    text
}

/// For places where Markdown does not show, such as autocomplete.
pub fn plain(markdown: &str) -> String {
    restyle(
        &replace_mentions(markdown, |_| "the GM".to_owned()),
        |_| "",
        |_| "",
    )
}
