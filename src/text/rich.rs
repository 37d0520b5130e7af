//! The Markdown that a storyteller may use: emphasis, spoilers, plain links and server emoji. Each pair closes within
//! the text, so none can reach the bot's own words. Everything else shows as it was typed.

use super::escape_after;

/// A stretch of the text, and whether Discord may act on it.
struct Piece<'a> {
    text: &'a str,
    is_live: bool,
}

pub fn rich(text: &str) -> String {
    let mut pieces = Vec::new();
    let mut open = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let before = text[..at].chars().next_back();
        let whole = emoji(rest)
            .or_else(|| link(rest).filter(|_| !before.is_some_and(char::is_alphanumeric)));
        let length = if let Some(whole) = whole {
            pieces.push(Piece {
                text: whole,
                is_live: true,
            });
            // A link would swallow the backslash that disarms a mention.
            if !whole.starts_with('<') && rest[whole.len()..].starts_with('<') {
                pieces.push(Piece {
                    text: " ",
                    is_live: true,
                });
            }
            whole.len()
        } else if "*_~|".contains(first) {
            let (run, after) = rest.split_at(rest.len() - rest.trim_start_matches(first).len());
            mark(run, [before, after.chars().next()], &mut pieces, &mut open);
            run.len()
        } else {
            pieces.push(Piece {
                text: &rest[..first.len_utf8()],
                is_live: false,
            });
            first.len_utf8()
        };
        at += length;
    }
    pieces
        .into_iter()
        .fold(String::new(), |mut written, Piece { text, is_live }| {
            if is_live {
                written.push_str(text)
            } else {
                escape_after(&mut written, text)
            }
            written
        })
}

/// A run of one mark closes what it can, or else may open. `open` has the places in `pieces` of those that may.
fn mark<'a>(
    run: &'a str,
    sides: [Option<char>; 2],
    pieces: &mut Vec<Piece<'a>>,
    open: &mut Vec<usize>,
) {
    let [follows_text, leads_text] =
        sides.map(|c| run.starts_with('|') || c.is_some_and(|c| !c.is_whitespace()));
    // An underscore inside a word is part of it.
    let [after_word, before_word] =
        sides.map(|c| run.starts_with('_') && c.is_some_and(char::is_alphanumeric));
    let mut rest = run;
    while follows_text
        && !before_word
        && let Some(depth) = open
            .iter()
            .rposition(|&it| rest.starts_with(pieces[it].text))
    {
        let opener = &mut pieces[open[depth]];
        let (closer, left) = rest.split_at(opener.text.len());
        opener.is_live = true;
        rest = left;
        open.truncate(depth);
        pieces.push(Piece {
            text: closer,
            is_live: true,
        });
    }
    let is_a_mark = if run.starts_with(['~', '|']) {
        rest.len() == 2
    } else {
        (1..=3).contains(&rest.len())
    };
    if is_a_mark && leads_text && !after_word {
        open.push(pieces.len());
    }
    pieces.push(Piece {
        text: rest,
        is_live: false,
    });
}

/// `<:name:id>`, or `<a:name:id>` for one that moves.
pub fn emoji(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("<:").or(text.strip_prefix("<a:"))?;
    let id = rest
        .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_')
        .strip_prefix(':')?;
    let after = id.trim_start_matches(|c: char| c.is_ascii_digit());
    (after.len() < id.len() && after.starts_with('>')).then(|| &text[..=text.len() - after.len()])
}

pub fn link(text: &str) -> Option<&str> {
    if !(text.starts_with("https://") || text.starts_with("http://")) {
        return None;
    }
    let link = text
        .split(|c: char| c.is_whitespace() || "*|`[]<>\\".contains(c))
        .next()?;
    Some(link.split("~~").next()?.trim_end_matches('_'))
}

#[cfg(test)]
mod tests {
    use super::*;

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
