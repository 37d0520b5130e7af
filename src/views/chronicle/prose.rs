//! The bot's Markdown as HTML. Whatever is not a mark of emphasis stays text.

use maud::{Markup, html};

use crate::text::rich;

/// Longer ones come first. Each is with its class in the style sheet.
const MARKS: [(&str, &str); 6] = [
    ("**", "b"),
    ("__", "u"),
    ("~~", "s"),
    ("||", "spoiler"),
    ("*", "i"),
    ("_", "i"),
];

/// Stretches of text, each with the classes that hold for it. A user's own marks are escaped unless they pair up.
fn stretches(markdown: &str) -> Vec<(Vec<&'static str>, String)> {
    let mut done = Vec::new();
    let mut classes = Vec::new();
    let mut text = String::new();
    let mut rest = markdown;
    while let Some(first) = rest.chars().next() {
        let mut taken = first.len_utf8();
        if first == '\\' {
            let escaped = rest[1..].chars().next();
            text.extend(escaped);
            taken += escaped.map_or(0, char::len_utf8);
        } else if let Some(emoji) = rich::emoji(rest) {
            text += &format!(":{}:", emoji.split(':').nth(1).unwrap_or_default());
            taken = emoji.len();
        } else if let Some(link) = rich::link(rest) {
            text += link;
            taken = link.len();
        } else if let Some(&(mark, class)) = MARKS.iter().find(|it| rest.starts_with(it.0)) {
            done.push((classes.clone(), std::mem::take(&mut text)));
            match classes.iter().position(|it| *it == class) {
                Some(at) => _ = classes.remove(at),
                None => classes.push(class),
            }
            taken = mark.len();
        } else {
            text.push(first);
        }
        rest = &rest[taken..];
    }
    done.push((classes, text));
    done.retain(|it| !it.1.is_empty());
    done
}

/// Rewrites what only Discord or the bot can show: times, mentions, server emoji, and rolls inside a post.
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

pub fn inline(markdown: &str) -> Markup {
    let lines = |text: &str| html! { @for (at, line) in text.split('\n').enumerate() { @if at > 0 { br; } (line) } };
    html! {
        @for (classes, text) in stretches(markdown) {
            @let text = readable(&text);
            @if classes.is_empty() {
                (lines(&text))
            } @else {
                span class=(classes.join(" ")) tabindex=[classes.contains(&"spoiler").then_some(0)] { (lines(&text)) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Prose;

    fn typed(text: &str) -> String {
        inline(&Prose::clipped(text).to_string()).into_string()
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
        assert_eq!(
            inline(&crate::text::Name::clipped("<a:big_gun:4>").to_string()).into_string(),
            ":big_gun:"
        );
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
