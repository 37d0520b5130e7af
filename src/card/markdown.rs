//! This module writes a card as Discord's Markdown. Discord is sent it, the recap's file holds it,
//! and the database stores wording in it.

use super::{Block, BlockKind, Blocks, Line, Span, Style, read};
use crate::{
    campaign::history::Markdown,
    text::{joined, utf16_len},
};

/// Gives the text to write in place of a span, where a renderer has its own way to show it.
pub type Custom<'a> = &'a dyn Fn(&Span) -> Option<String>;

impl BlockKind {
    pub fn mark(self) -> &'static str {
        match self {
            Self::Headline => "### ",
            Self::LargeHeadline => "## ",
            Self::Text => "",
            Self::ListItem => "- ",
            Self::Quote => "> ",
            Self::Speech => "💬 ",
            Self::SmallPrint => "-# ",
            Self::Divider => "---",
        }
    }
}

impl Style {
    pub fn mark(self) -> &'static str {
        match self {
            Self::Bold => "**",
            Self::Italic => "*",
            Self::Underscored => "_",
            Self::Underline => "__",
            Self::Strike => "~~",
            Self::Spoiler => "||",
        }
    }
}

/// Appends text so that Markdown, mentions and links with a hidden target show as they were typed.
fn escape(written: &mut String, mut text: &str) {
    let mut before = None;
    while let Some(c) = text.chars().next() {
        // A backslash inside a link would become part of its address.
        let length = if let Some(link) = read::link(text, before) {
            *written += link;
            // A link would swallow the backslash that disarms a mention.
            written.extend(text[link.len()..].starts_with('<').then_some(' '));
            link.len()
        } else {
            let starts_a_line = written.is_empty() || written.ends_with('\n');
            written.extend(
                ("\\*_~`|[]<".contains(c) || (starts_a_line && "#>-+".contains(c))).then_some('\\'),
            );
            written.push(c);
            c.len_utf8()
        };
        before = text[..length].chars().next_back();
        text = &text[length..];
    }
}

fn write(written: &mut String, line: &Line, custom: Custom) {
    for span in line.spans() {
        match span {
            _ if let Some(own) = custom(span) => *written += &own,
            Span::Words(words) => escape(written, words),
            Span::Styled(style, inner) => {
                *written += style.mark();
                write(written, inner, custom);
                *written += style.mark();
            }
            Span::Code(code) => written.extend(["`", code, "`"]),
            Span::Emoji(tag) => *written += tag,
            Span::Link(address) => *written += &format!("[↗]({address})"),
            Span::User(user) => *written += &format!("<@{user}>"),
            Span::Channel(channel) => *written += &format!("<#{channel}>"),
            Span::Time(unix) => *written += &format!("<t:{unix}:R>"),
            Span::Dice(dice) => {
                *written += &format!("🎲 {}", joined(dice.iter().map(|die| die.tag()), " "))
            }
        }
    }
}

pub fn block(Block { kind, line }: &Block, custom: Custom) -> String {
    let mut written = String::new();
    write(&mut written, line, custom);
    if *kind == BlockKind::Quote {
        written = written.replace('\n', "\n> ");
    }
    kind.mark().to_owned() + &written
}

impl Markdown {
    pub fn of(blocks: impl Into<Blocks>) -> Self {
        Self(joined(
            blocks.into().0.iter().map(|it| block(it, &|_| None)),
            "\n",
        ))
    }

    /// Returns its length as Discord counts it, in UTF-16 units.
    pub fn units(&self) -> usize {
        utf16_len(&self.0)
    }
}

/// Returns a user's stored words as they typed them, so that they can be edited.
pub fn as_typed(words: &Line) -> String {
    let unescaped = |span: &Span| {
        if let Span::Words(words) = span {
            Some(words.clone())
        } else {
            None
        }
    };
    let mut typed = String::new();
    write(&mut typed, words, &unescaped);
    typed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{card::text, text::Name};

    #[test]
    fn a_value_adds_no_mark_and_no_mention() {
        let shown = |typed: &str| Markdown::of(typed).0;
        assert_eq!(
            shown("# **a** <@1> [b](c)\n> d-e"),
            "\\# \\*\\*a\\*\\* \\<@1> \\[b\\](c)\n\\> d-e"
        );
        assert_eq!(
            shown("_a_ https://b.example/c_d_e<@1>"),
            "\\_a\\_ https://b.example/c_d_e \\<@1>"
        );
        let line = text!("**{}** types `/roll {}`.", Name::clipped("*{}`"), "a`b\nc");
        assert_eq!(Markdown::of(line).0, r"**\*{}\`** types `/roll a'b c`.");
    }
}
