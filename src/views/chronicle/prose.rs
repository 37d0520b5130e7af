//! This module renders a line of text as HTML for the chronicle. Emphasis is kept, and everything
//! else is escaped.

use maud::{Markup, html};

use crate::{
    card::{Span, Style},
    views::prelude::*,
};

/// Replaces the markup that only Discord or the bot can display with plain words. This covers
/// times, mentions, server emoji, and rolls inside a post.
fn readable(text: &str) -> String {
    let mut done = String::new();
    let mut rest = text;
    while let Some(at) = rest.find(['<', '[']) {
        let (before, marked) = rest.split_at(at);
        let roll = || {
            marked
                .strip_prefix("[[")?
                .split_once("]]")
                .map(|(roll, after)| (format!("(rolls {roll})"), after))
        };
        let tag = || {
            let (tag, after) = marked.strip_prefix('<')?.split_once('>')?;
            Some((tag_in_words(tag)?, after))
        };
        let (words, after) = roll()
            .or_else(tag)
            .unwrap_or_else(|| (marked[..1].to_owned(), &marked[1..]));
        done.extend([before, &words]);
        rest = after;
    }
    done + rest
}

fn tag_in_words(tag: &str) -> Option<String> {
    let is_an_id = |id: &str| id.parse::<u64>().is_ok();
    Some(match Vec::from_iter(tag.split(':')).as_slice() {
        ["t", unix] | ["t", unix, _] => chrono::DateTime::from_timestamp(unix.parse().ok()?, 0)?
            .format("%-d %B %Y, %H:%M UTC")
            .to_string(),
        ["" | "a", name, id] if is_an_id(id) => format!(":{name}:"),
        [command, id] if command.starts_with('/') && is_an_id(id) => (*command).to_owned(),
        [user] if user.starts_with('@') && is_an_id(user.trim_start_matches(['@', '!', '&'])) => {
            "someone".to_owned()
        }
        [channel] if is_an_id(channel.strip_prefix('#')?) => "a channel".to_owned(),
        _ => return None,
    })
}

fn class(style: Style) -> &'static str {
    match style {
        Style::Bold => "b",
        Style::Italic | Style::Underscored => "i",
        Style::Underline => "u",
        Style::Strike => "s",
        Style::Spoiler => "spoiler",
    }
}

pub fn inline(line: impl ToLine) -> Markup {
    styled(&line.to_line(), &[])
}

/// `classes` are the style sheet's names for the styles that enclose the line.
fn styled(line: &Line, classes: &[&str]) -> Markup {
    let words = |words: &str| {
        let lines = html! { @for (at, line) in readable(words).split('\n').enumerate() { @if at > 0 { br; } (line) } };
        if classes.is_empty() {
            return lines;
        }
        html! { span class=(classes.join(" ")) tabindex=[classes.contains(&"spoiler").then_some(0)] { (lines) } }
    };
    let span = |span: &Span| match span {
        Span::Styled(style, inner) => styled(inner, &[classes, &[class(*style)]].concat()),
        Span::Words(text) => words(text),
        // Any other span is written as its Discord markup, so that it is turned into the same words
        // as markup that a user typed.
        _ => words(&Markdown::of(Line::from(span.clone())).0),
    };
    html! { @for it in line.spans() { (span(it)) } }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Prose;

    fn typed(text: &str) -> String {
        inline(Prose::clipped(text)).into_string()
    }

    #[test]
    fn emphasis_is_kept() {
        assert_eq!(typed("a ***b*** c"), r#"a <span class="b i">b</span> c"#);
        assert_eq!(
            typed("||a\nb|| <:hat:12>"),
            r#"<span class="spoiler" tabindex="0">a<br>b</span> :hat:"#
        );
    }

    #[test]
    fn what_only_discord_can_show_is_put_in_words() {
        assert_eq!(
            typed("<@1> <@&2> <#3> <t:0:R> [[nose]] [x] <y>"),
            "someone someone a channel 1 January 1970, 00:00 UTC (rolls nose) [x] &lt;y&gt;"
        );
        assert_eq!(inline("<a:big_gun:4>").into_string(), ":big_gun:");
    }

    #[test]
    fn all_else_is_as_it_was_typed() {
        assert_eq!(
            typed(r#"<b x="1">&amp; 2*3 a_b \ [c](d)"#),
            r"&lt;b x=&quot;1&quot;&gt;&amp;amp; 2*3 a_b \ [c](d)"
        );
        assert_eq!(typed("https://a.example/b_c_d"), "https://a.example/b_c_d");
    }
}
