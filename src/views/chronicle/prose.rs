//! The bot's Markdown as HTML. Whatever is not a mark of emphasis stays text.

use maud::{Markup, html};

use crate::text::rich;

/// Longer ones come first. Each is with its class in the style sheet.
const MARKS: [(&str, &str); 6] =
    [("**", "b"), ("__", "u"), ("~~", "s"), ("||", "spoiler"), ("*", "i"), ("_", "i")];

/// Stretches of text, each with the classes that hold for it. A user's own marks are escaped unless they pair up.
fn stretches(markdown: &str) -> Vec<(Vec<&'static str>, String)> {
    let (mut done, mut classes, mut text, mut rest) = (Vec::new(), Vec::new(), String::new(), markdown);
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

pub fn inline(markdown: &str) -> Markup {
    let lines =
        |text: &str| html! { @for (at, line) in text.split('\n').enumerate() { @if at > 0 { br; } (line) } };
    html! {
        @for (classes, text) in stretches(markdown) {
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
        assert_eq!(typed("||a\nb|| <:hat:12>"), r#"<span class="spoiler" tabindex="0">a<br>b</span> :hat:"#);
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
