//! This module is the only place that reads Markdown into a card.
//!
//! It reads two things: the emphasis that a user types in prose, and wording that was stored, such
//! as a journal entry. A mark with no partner stays text, so none can reach the bot's own words.

use super::{
    Block,
    BlockKind::{
        *, {self},
    },
    Blocks, Die, Line, Span, Style,
};
use crate::{
    campaign::history::Markdown,
    ids::{ChannelId, UserId},
};

/// Styles nest no deeper than this, so that no text can overflow a renderer's stack.
const DEEPEST: usize = 32;

/// Reads a user's prose, in which only emphasis, spoilers, links and server emoji count.
pub fn typed(text: &str) -> Line {
    read(text, |_| None)
}

/// Reads what [`Markdown::of`] wrote for a line.
pub fn stored(text: &str) -> Line {
    read(text, stored_span)
}

impl Markdown {
    /// Returns the title in a scene's stored heading, such as `Scene 3: The bar`, if it has one.
    pub fn scene_title(&self) -> Option<Self> {
        self.0
            .split_once(": ")
            .map(|(_number, title)| Self(title.to_owned()))
    }

    pub fn read(&self) -> Blocks {
        let kinds = [
            Headline,
            LargeHeadline,
            ListItem,
            Quote,
            Speech,
            SmallPrint,
            Divider,
        ];
        let split = |line| {
            kinds
                .iter()
                .find_map(|&kind| Some((kind, str::strip_prefix(line, kind.mark())?)))
        };
        let lines: Vec<(BlockKind, &str)> = self
            .0
            .lines()
            .map(|line| split(line).unwrap_or((Text, line)))
            .collect();
        // A user's emphasis may run over several lines, so those are read together.
        let blocks = lines.chunk_by(|one, next| one.0 == next.0 && matches!(one.0, Text | Quote));
        let block = |lines: &[(BlockKind, &str)]| Block {
            kind: lines[0].0,
            line: stored(&crate::text::joined(lines.iter().map(|it| it.1), "\n")),
        };
        blocks.map(block).collect()
    }
}

/// Returns the span that only the bot writes, if the text starts with one, and the text after it.
fn stored_span(text: &str) -> Option<(Span, &str)> {
    fn tag<'a>(text: &'a str, opening: &str) -> Option<(u64, &'a str)> {
        let inside = text.strip_prefix(opening)?;
        let after = inside.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = inside[..inside.len() - after.len()].parse().ok()?;
        Some((number, after.trim_start_matches(":R").strip_prefix('>')?))
    }
    if let Some(rest) = text.strip_prefix('\\') {
        let (escaped, rest) = rest.split_at(rest.chars().next()?.len_utf8());
        Some((Span::Words(escaped.to_owned()), rest))
    } else if let Some(rest) = text.strip_prefix('`') {
        rest.split_once('`')
            .map(|(code, rest)| (Span::Code(code.to_owned()), rest))
    } else if let Some(mut rest) = text.strip_prefix("🎲 ") {
        let mut dice = Vec::new();
        while let Some((number, after)) = tag(rest.trim_start(), "<d:") {
            dice.extend(Die::all().nth(number as usize));
            rest = after;
        }
        Some((Span::Dice(dice), rest))
    } else if let Some((unix, rest)) = tag(text, "<t:") {
        Some((Span::Time(unix.cast_signed()), rest))
    } else if let Some((user, rest)) = tag(text, "<@") {
        Some((Span::User(UserId(user)), rest))
    } else {
        tag(text, "<#").map(|(channel, rest)| (Span::Channel(ChannelId(channel)), rest))
    }
}

#[derive(Default)]
struct Parser<'a> {
    spans: Vec<Span>,
    /// Each mark that may yet be closed, with the position in `spans` where it stands as words.
    open: Vec<(&'a str, usize)>,
}

fn read(text: &str, special: fn(&str) -> Option<(Span, &str)>) -> Line {
    let mut parser = Parser::default();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let before = text[..text.len() - rest.len()].chars().next_back();
        let (span, after) = if let Some(found) = special(rest) {
            found
        } else if let Some(tag) = emoji(rest) {
            (Span::Emoji(tag.to_owned()), &rest[tag.len()..])
        } else if let Some(link) = link(rest, before) {
            let after = &rest[link.len()..];
            // A link would swallow a tag that follows it.
            (
                Span::Words(link.to_owned() + if after.starts_with('<') { " " } else { "" }),
                after,
            )
        } else if "*_~|".contains(first) {
            let (run, after) = rest.split_at(rest.len() - rest.trim_start_matches(first).len());
            (parser.marks(run, [before, after.chars().next()]), after)
        } else {
            let next = rest
                .char_indices()
                .skip(1)
                .find(|&(_, c)| "*_~|<h\\`🎲".contains(c));
            let (words, after) = rest.split_at(next.map_or(rest.len(), |(at, _)| at));
            (Span::Words(words.to_owned()), after)
        };
        parser.spans.push(span);
        rest = after;
    }
    parser.spans.into_iter().map(Line::from).collect()
}

impl<'a> Parser<'a> {
    /// Closes what a run of one mark can close. Returns the rest as words, which may open a style.
    fn marks(&mut self, run: &'a str, sides: [Option<char>; 2]) -> Span {
        let [follows_text, leads_text] =
            sides.map(|c| run.starts_with('|') || c.is_some_and(|c| !c.is_whitespace()));
        // An underscore inside a word is part of the word.
        let [after_word, before_word] =
            sides.map(|c| run.starts_with('_') && c.is_some_and(char::is_alphanumeric));
        let mut rest = run;
        while follows_text
            && !before_word
            && let Some(depth) = self
                .open
                .iter()
                .rposition(|(mark, _)| rest.starts_with(mark))
        {
            let (mark, at) = self.open[depth];
            let inner: Line = self.spans.drain(at..).skip(1).map(Line::from).collect();
            let styled = styles(mark)
                .iter()
                .fold(inner, |line, &style| line.styled(style));
            self.spans.extend_from_slice(styled.spans());
            self.open.truncate(depth);
            rest = &rest[mark.len()..];
        }
        if !styles(rest).is_empty() && leads_text && !after_word {
            self.open.push((rest, self.spans.len()));
            self.open.drain(..self.open.len().saturating_sub(DEEPEST));
        }
        Span::Words(rest.to_owned())
    }
}

/// Returns the styles that a mark applies, innermost first.
fn styles(mark: &str) -> &'static [Style] {
    match mark {
        "*" => &[Style::Italic],
        "**" => &[Style::Bold],
        "***" => &[Style::Italic, Style::Bold],
        "_" => &[Style::Underscored],
        "__" => &[Style::Underline],
        "___" => &[Style::Underscored, Style::Underline],
        "~~" => &[Style::Strike],
        "||" => &[Style::Spoiler],
        _ => &[],
    }
}

/// Returns the server emoji that the text starts with: `<:name:id>`, or `<a:name:id>` if animated.
fn emoji(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("<:").or(text.strip_prefix("<a:"))?;
    let id = rest
        .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_')
        .strip_prefix(':')?;
    let after = id.trim_start_matches(|c: char| c.is_ascii_digit());
    (after.len() < id.len() && after.starts_with('>')).then(|| &text[..=text.len() - after.len()])
}

/// Returns the link that the text starts with, unless the character before makes it part of a word.
pub fn link(text: &str, before: Option<char>) -> Option<&str> {
    if !(text.starts_with("https://") || text.starts_with("http://"))
        || before.is_some_and(char::is_alphanumeric)
    {
        return None;
    }
    let link = text
        .split(|c: char| c.is_whitespace() || "*|`[]<>\\".contains(c))
        .next()?;
    Some(link.split("~~").next()?.trim_end_matches('_'))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::card::ToLine;

    fn rich(text: &str) -> String {
        Markdown::of(typed(text)).0
    }

    proptest! {
        #![proptest_config(crate::rules::seeded(2000))]

        #[test]
        fn what_is_stored_reads_back_as_the_same_words(
            pieces in prop::collection::vec(r"[a *_~|`#>\\\n-]|\*\*|<@1>|<:a:1>|https://a\.b/c_d|🎲 ", 0..14),
        ) {
            let line = typed(&pieces.concat());
            let read = Markdown::of(&line).to_line();
            prop_assert_eq!(read.plain(), line.plain());
            prop_assert_eq!(read.has_style(Style::Spoiler), line.has_style(Style::Spoiler));
        }
    }

    #[test]
    fn a_stored_card_reads_as_its_blocks() {
        let stored = "💬 “Hi”\n### **Sam** \\* <@1>\n-# 🎲 <d:0> <d:12> in <#2>\n---\n> ||a\n> b||\n`/roll` <t:5:R>";
        let blocks = Markdown(stored.to_owned()).read();
        let kinds = Vec::from_iter(blocks.0.iter().map(|it| it.kind));
        assert_eq!(kinds, [Speech, Headline, SmallPrint, Divider, Quote, Text]);
        assert_eq!(
            blocks.0[2].line.spans()[0],
            Span::Dice(vec![Die::Hit(1), Die::Detective])
        );
        assert_eq!(Markdown::of(blocks).0, stored);
    }

    #[test]
    fn role_play_is_kept() {
        for text in [
            "*lights a match* ||the butler|| ~~never~~ __now__ _so_ ***all***",
            "**bold *and both*** || wide ||",
            "*see https://example.org/The_Big_Sleep?a=~b* <:gun:123> <a:big_gun:4>",
            "*two\nlines*",
        ] {
            assert_eq!(rich(text), text);
        }
    }

    #[test]
    fn nothing_pings_hides_an_address_or_stays_open() {
        for (typed, shown) in [
            (
                "<@1> <@&2> <#3> </roll:4> <:x:y>",
                r"\<@1> \<@&2> \<#3> \</roll:4> \<:x:y>",
            ),
            (
                "[safe](https://evil.example)",
                r"\[safe\](https://evil.example)",
            ),
            ("https://a.example<@1>", r"https://a.example \<@1>"),
            (
                "**open ||too 2 * 3 snake_case_name",
                r"\*\*open \|\|too 2 \* 3 snake\_case\_name",
            ),
            ("*a ||b* c||", r"*a \|\|b* c\|\|"),
            (
                "# Total\n-# Roll 7\n>>> ```",
                "\\# Total\n\\-# Roll 7\n\\>>> \\`\\`\\`",
            ),
            (r"*a\*", r"*a\\*"),
        ] {
            assert_eq!(rich(typed), shown);
        }
    }
}
