//! What notes apps add to Markdown: comments, HTML, wiki links and needless escapes.
//!
//! These marks can span headings and paragraphs, so they are dealt with before the Markdown is parsed.

use std::collections::HashMap;

use crate::{budget, rules::case::audit::SecretSyntax};

/// An export starts a line with this invisible character to say that the line means just what it says.
pub const VERBATIM: &str = "&#8288;";
/// This invisible character stands where text was cut out, so that the paragraph around it stays one paragraph.
pub const GAP: char = '\u{2063}';

/// Marks that enclose a secret: the opening, the closing, and how far the secret reaches if it is never closed.
const PAIRS: [(&str, &str, Reach, SecretSyntax); 11] = [
    ("<!--", "-->", Reach::File, SecretSyntax::Comment),
    ("%%", "%%", Reach::Section, SecretSyntax::Comment),
    ("/* ", "*/", Reach::Paragraph, SecretSyntax::Comment),
    ("{{", "}}", Reach::Paragraph, SecretSyntax::Other),
    ("$$", "$$", Reach::Paragraph, SecretSyntax::Other),
    ("==", "==", Reach::Paragraph, SecretSyntax::Other),
    ("~~", "~~", Reach::Paragraph, SecretSyntax::StruckOut),
    ("||", "||", Reach::Paragraph, SecretSyntax::Spoiler),
    (">!", "!<", Reach::Paragraph, SecretSyntax::Spoiler),
    ("^[", "]", Reach::Paragraph, SecretSyntax::Footnote),
    ("![[", "]]", Reach::Paragraph, SecretSyntax::Other),
];
const BLOCK_TAGS: [&str; 6] = ["details", "aside", "div", "section", "blockquote", "secret"];

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Paragraph,
    Section,
    File,
}

/// Text that was taken out of the file for the GM.
pub struct Cut {
    /// Where it stood in [`Unmarked::markdown`].
    pub at: usize,
    pub text: String,
    pub construct: SecretSyntax,
}

/// What the backslashes on one line of the file say about it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Escapes {
    /// An export wrote the line, so its wording does not make it a secret.
    pub is_verbatim: bool,
    /// Its first colon ends no field's name.
    pub has_escaped_colon: bool,
}

#[derive(Default)]
pub struct Unmarked {
    pub markdown: String,
    pub cuts: Vec<Cut>,
    /// Where each line of the file ends in `markdown`.
    line_ends: Vec<usize>,
    escapes: Vec<Escapes>,
}

impl Unmarked {
    /// The line of the file, counted from 1, that an offset in `markdown` came from.
    pub fn line_at(&self, offset: usize) -> (usize, Escapes) {
        let before = self.line_ends.partition_point(|&end| end < offset);
        (
            before + 1,
            self.escapes.get(before).copied().unwrap_or_default(),
        )
    }

    fn keep(&mut self, text: &str) {
        let start = self.markdown.len();
        self.line_ends
            .extend(text.match_indices('\n').map(|(at, _)| start + at));
        self.markdown.push_str(text);
    }

    fn cut(&mut self, whole: &str, text: &str, construct: SecretSyntax) {
        let at = self.markdown.len();
        self.line_ends.extend(whole.matches('\n').map(|_| at));
        self.cuts.push(Cut {
            at,
            text: text.trim().to_owned(),
            construct,
        });
        self.markdown.push(GAP);
    }
}

pub fn remove(file: &str) -> Unmarked {
    let mut unmarked = Unmarked::default();
    let mut text = String::with_capacity(file.len() + 1);
    for line in file.lines() {
        let escapes = escapes_of(line);
        let line = if escapes.is_verbatim {
            line.to_owned()
        } else {
            unescaped(line)
        };
        text.extend([as_a_heading(&line).as_deref().unwrap_or(&line), "\n"]);
        unmarked.escapes.push(escapes);
    }
    let closers = last_closing_tags(&text);
    // With one `%%` missing, each later pair would enclose the prose and leave out the comment.
    let are_comments_paired = text.matches("%%").count().is_multiple_of(2);
    let mut rest = text.as_str();
    // These say whether only quotation marks and spaces have come on this line, and whether the line is a table's.
    let mut is_line_start = true;
    let mut is_in_table = false;
    while let Some(first) = rest.chars().next().filter(|_| budget::spend(1)) {
        is_in_table |= is_line_start && first == '|' && !rest.starts_with("||");
        let is_closed = |tag: &str| {
            closers
                .get(tag)
                .is_some_and(|&at| at > text.len() - rest.len())
        };
        let secret = match first {
            '|' if is_in_table => None,
            _ if first.is_ascii_punctuation() => is_line_start
                .then(|| fenced(rest))
                .flatten()
                .or_else(|| paired(rest, are_comments_paired))
                .or_else(|| tagged(rest, is_closed)),
            _ => None,
        };
        let length = if let Some((length, inside, construct)) = secret {
            unmarked.cut(&rest[..length], &inside, construct);
            length
        } else if let Some((length, link)) = wiki_link(rest) {
            unmarked.keep(&link);
            length
        } else {
            let escaped = rest[first.len_utf8()..]
                .starts_with(|c: char| first == '\\' && c.is_ascii_punctuation());
            let length = first.len_utf8() + usize::from(escaped);
            unmarked.keep(&rest[..length]);
            length
        };
        is_line_start = first == '\n' || (is_line_start && " \t>".contains(first));
        is_in_table &= first != '\n';
        rest = &rest[length..];
    }
    unmarked
}

/// Our exports escape all of a line's punctuation or none. Word processors never escape these marks.
fn escapes_of(line: &str) -> Escapes {
    let is_ours = |(at, _): (usize, &str)| {
        let after = &line[at + 1..];
        after.starts_with([',', '\'', '"', ':', ';', '?', '/', '@'])
            || (after.starts_with('.') && line[..at].ends_with(char::is_alphabetic))
    };
    Escapes {
        is_verbatim: line.contains(VERBATIM) || line.match_indices('\\').any(is_ours),
        has_escaped_colon: line
            .split_once(':')
            .is_some_and(|(before, _)| before.ends_with('\\')),
    }
}

/// Google Docs escapes every mark that was typed, although whoever typed it meant the mark.
fn unescaped(line: &str) -> String {
    let is_a_row = line.trim_start().starts_with('|');
    let mut plain = String::with_capacity(line.len());
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        match letters.next_if(|next| letter == '\\' && next.is_ascii_punctuation()) {
            Some(mark) if mark == '\\' || (mark == '|' && is_a_row) => plain.extend([letter, mark]),
            Some(mark) => plain.push(mark),
            None => plain.push(letter),
        }
    }
    plain
}

/// Rewrites a line that is one `<h3>`, `<u>` or `<b>` element as the Markdown that means the same.
fn as_a_heading(line: &str) -> Option<String> {
    let (tag, rest) = line
        .trim_matches([' ', '\t', '*', '_'])
        .strip_prefix('<')?
        .split_once('>')?;
    let name = tag.split(' ').next()?.to_lowercase();
    let (words, closing) = rest.rsplit_once("</")?;
    let words = without_tags(words);
    match name.as_bytes() {
        _ if !closing.ends_with('>')
            || rest.to_lowercase().matches(&format!("</{name}>")).count() != 1 =>
        {
            None
        }
        [b'h', level @ b'1'..=b'6'] => {
            Some(format!("{} {words}", "#".repeat(usize::from(level - b'0'))))
        }
        b"u" | b"b" | b"strong" => Some(format!("**{}**", words.trim_matches([' ', '*']))),
        _ => None,
    }
}

/// How many bytes a secret takes up, its words, and what it is.
type Found = (usize, String, SecretSyntax);

/// Where a secret ends whose closing mark is missing.
fn end_of(text: &str, reach: Reach) -> usize {
    let ends = |&(at, _): &(usize, &str)| {
        let next = &text[at + 1..];
        match reach {
            Reach::Paragraph => {
                next.starts_with('#') || next.trim_start_matches([' ', '\t']).starts_with('\n')
            }
            Reach::Section => next.starts_with("# ") || next.starts_with("## "),
            Reach::File => false,
        }
    };
    text.match_indices('\n')
        .find(ends)
        .map_or(text.trim_end().len(), |(at, _)| at)
}

/// A block of code, a `:::` container, or the old way to write a comment as a link that leads nowhere.
fn fenced(text: &str) -> Option<Found> {
    let mark = text.chars().next().filter(|mark| "`~:[".contains(*mark))?;
    let (first_line, body) = text.split_once('\n')?;
    if first_line.starts_with("[//]:") || first_line.starts_with("[comment]:") {
        let words = first_line
            .split_once(':')?
            .1
            .trim_matches([' ', '#', '<', '>', '(', ')', '"']);
        return Some((first_line.len(), words.to_owned(), SecretSyntax::Comment));
    }
    let fence = &text[..first_line.len() - first_line.trim_start_matches(mark).len()];
    if mark == '[' || fence.len() < 3 {
        return None;
    }
    // A fence that closes on its own line encloses only that line.
    if let Some((inside, _)) = first_line[fence.len()..].split_once(fence) {
        return Some((first_line.len(), inside.to_owned(), SecretSyntax::Code));
    }
    let mut inside = 0;
    for line in body.split_inclusive('\n') {
        let bare = line.trim_start_matches([' ', '\t', '>']).trim_end();
        if bare.starts_with(fence) && bare.chars().all(|it| it == mark) {
            let length = first_line.len() + 1 + inside + line.trim_end().len();
            return Some((length, body[..inside].to_owned(), SecretSyntax::Code));
        }
        inside += line.len();
    }
    Some((text.trim_end().len(), body.to_owned(), SecretSyntax::Code))
}

fn paired(text: &str, are_comments_paired: bool) -> Option<Found> {
    let &(opening, closing, reach, construct) =
        PAIRS.iter().find(|pair| text.starts_with(pair.0))?;
    let rest = &text[opening.len()..];
    // A row of equals signs underlines a title.
    if opening == "==" && rest.starts_with(['=', '\n', ' ']) {
        return None;
    }
    // The search below reads to the end of the line, so a long line with many openings has to count against the budget.
    budget::spend(rest.find('\n').unwrap_or(rest.len()) / 16);
    // The search stops where an unclosed secret would end, so that a file of openings is read in one pass.
    if opening == "%%" && !are_comments_paired {
        let line = rest.lines().next().unwrap_or_default();
        let closed = line.find(closing).map(|at| at + closing.len());
        let section = &rest[..closed.unwrap_or_else(|| end_of(rest, reach))];
        return Some((
            opening.len() + section.len(),
            section.replace(closing, ""),
            construct,
        ));
    }
    let mut searched = 0;
    for line in rest.split_inclusive('\n') {
        if let Some(at) = line.find(closing) {
            let end = searched + at;
            return Some((
                opening.len() + end + closing.len(),
                rest[..end].to_owned(),
                construct,
            ));
        } else if reach == Reach::Paragraph && searched > 0 && line.trim().is_empty() {
            break;
        }
        searched += line.len();
    }
    let end = end_of(&rest[..searched], reach);
    Some((opening.len() + end, rest[..end].to_owned(), construct))
}

/// The name of the HTML or BBCode tag that the text starts with, and the length of the whole tag.
fn tag(text: &str) -> Option<(&str, usize)> {
    let end = if text.starts_with('<') { '>' } else { ']' };
    let inside = text.strip_prefix(['<', '['])?;
    let name = inside.strip_prefix('/').unwrap_or(inside);
    let after = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    let is_a_tag = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && after.starts_with([' ', '/', '=', '\n', end]);
    let rest = after
        .find(['<', '[', end])
        .filter(|&at| is_a_tag && after[at..].starts_with(end))?;
    Some((
        &inside[..inside.len() - after.len()],
        text.len() - after.len() + rest + 1,
    ))
}

/// Each tag in the text: where it starts, its name in lower case, and its length.
fn tags(text: &str) -> impl Iterator<Item = (usize, String, usize)> {
    let read = |(at, _)| tag(&text[at..]).map(|(name, length)| (at, name.to_lowercase(), length));
    text.match_indices(['<', '[']).filter_map(read)
}

fn last_closing_tags(text: &str) -> HashMap<String, usize> {
    tags(text)
        .filter_map(|(at, name, _)| Some((name.strip_prefix('/')?.to_owned(), at)))
        .collect()
}

fn without_tags(html: &str) -> String {
    let mut words = String::new();
    let mut from = 0;
    for (at, _, length) in tags(html).filter(|(at, ..)| html[*at..].starts_with('<')) {
        words.extend([&html[from..at], " "]);
        from = at + length;
    }
    (words + &html[from..]).trim().to_owned()
}

/// An element of HTML, or a `[spoiler]` that has its `[/spoiler]`.
fn tagged(text: &str, is_closed: impl Fn(&str) -> bool) -> Option<Found> {
    let (name, length) = tag(text)?;
    let name = name.to_lowercase();
    let end = if is_closed(&name) {
        let mut open = 0;
        let closes = |(_, other, _): &(usize, String, usize)| {
            open += i32::from(*other == name) - i32::from(other.strip_prefix('/') == Some(&name));
            open == 0
        };
        tags(text)
            .find(closes)
            .map_or(text.trim_end().len(), |(at, _, length)| at + length)
    } else if text.starts_with('[') {
        return None;
    } else if name.starts_with('/') || ["br", "hr", "img"].contains(&name.as_str()) {
        length
    } else {
        end_of(
            text,
            if BLOCK_TAGS.contains(&name.as_str()) {
                Reach::Section
            } else {
                Reach::Paragraph
            },
        )
    };
    Some((end, without_tags(&text[..end]), SecretSyntax::Html))
}

/// Rewrites `[[target|words]]` as an ordinary link, which shows only its words.
fn wiki_link(text: &str) -> Option<(usize, String)> {
    let rest = text.strip_prefix("[[")?;
    let end = rest
        .find(['[', ']', '\n'])
        .filter(|&at| rest[at..].starts_with("]]"))?;
    let (target, words) = rest[..end].split_once('|').unwrap_or((&rest[..end], ""));
    // A note's folder and the heading within it are no part of its name.
    let note = target
        .trim_end_matches('\\')
        .split(['#', '^'])
        .next()?
        .rsplit('/')
        .next()?
        .trim();
    let words = if words.trim().is_empty() {
        note
    } else {
        words.trim()
    };
    Some((
        end + 4,
        format!("[{words}](<{}>)", note.replace(['<', '>', '|', '\\'], "")),
    ))
}
