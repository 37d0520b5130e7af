//! This module handles the syntax that notes apps add to Markdown. It cuts out comments, HTML and
//! other secret passages, rewrites wiki links, and removes needless escapes.
//!
//! This syntax can span headings and paragraphs, so it is handled before the Markdown is parsed.

use std::collections::HashMap;

use crate::{budget, rules::case::audit::SecretSyntax};

/// An export puts this invisible character at the start of a line to say that the line must be read
/// literally, and not taken for a heading or a secret.
pub const VERBATIM: &str = "&#8288;";
/// This invisible character replaces text that was cut out, so that the paragraph around it stays
/// one paragraph.
pub const GAP: char = '\u{2063}';

/// These marks enclose a secret. Each row has the opening mark, the closing mark, how far the
/// secret reaches if it is never closed, and the syntax to report.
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

/// This is a passage that was cut out of the file, to be kept as a secret for the GM.
pub struct Cut {
    /// This is the byte offset in `markdown` at which the passage stood.
    pub at: usize,
    pub text: String,
    pub syntax: SecretSyntax,
}

/// This records what the escapes on one line of the file say about how to read it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Escapes {
    /// An export wrote the line, so its wording does not make it a secret.
    pub is_verbatim: bool,
    /// The line's first colon is escaped, so the line is not a field.
    pub has_escaped_colon: bool,
}

/// This is a file with its secret passages cut out, ready for the Markdown parser.
#[derive(Default)]
pub struct Preprocessed {
    pub markdown: String,
    pub cuts: Vec<Cut>,
    /// These are the offsets in `markdown` at which each line of the original file ends.
    line_ends: Vec<usize>,
    escapes: Vec<Escapes>,
}

impl Preprocessed {
    /// Returns the number (from 1) and the escapes of the original line that an offset in
    /// `markdown` came from.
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
            syntax: construct,
        });
        self.markdown.push(GAP);
    }
}

pub fn run(file: &str) -> Preprocessed {
    let mut unmarked = Preprocessed::default();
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
    // If one `%%` is missing, each later pair would enclose the prose and expose the comment.
    let are_comments_paired = text.matches("%%").count().is_multiple_of(2);
    let mut rest = text.as_str();
    // `is_line_start` stays true while the line has had only spaces and `>` marks.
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

/// Works out whether the bot's own export wrote the line. An export escapes punctuation such as
/// commas and colons, which word processors never escape.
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

/// Removes backslash escapes. Google Docs escapes every Markdown mark that was typed, even though
/// the writer meant it as Markdown.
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

/// This holds a secret's length in bytes including its marks, its text, and its syntax.
type FoundSecret = (usize, String, SecretSyntax);

/// Returns the offset at which a secret ends if its closing mark is missing.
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

/// Matches a code block, a `:::` container, or a comment written as `[//]: # (text)`, at the start
/// of the text.
fn fenced(text: &str) -> Option<FoundSecret> {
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

/// Matches a secret that is enclosed by one of [`PAIRS`], at the start of the text.
fn paired(text: &str, are_comments_paired: bool) -> Option<FoundSecret> {
    let &(opening, closing, reach, construct) =
        PAIRS.iter().find(|pair| text.starts_with(pair.0))?;
    let rest = &text[opening.len()..];
    // A row of equals signs underlines a title.
    if opening == "==" && rest.starts_with(['=', '\n', ' ']) {
        return None;
    }
    // The search below reads to the end of the line, so a long line with many opening marks must
    // count against the work budget.
    budget::spend(rest.find('\n').unwrap_or(rest.len()) / 16);
    // If the file's `%%` marks do not pair up, a comment must close on its own line. Otherwise it
    // runs to the end of its section.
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

/// Returns the name of the HTML or BBCode tag that starts the text, and the length of the whole
/// tag. The name of a closing tag starts with `/`.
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

/// Returns the offset, the lower-case name and the length of each tag in the text.
fn tags(text: &str) -> impl Iterator<Item = (usize, String, usize)> {
    let read = |(at, _)| tag(&text[at..]).map(|(name, length)| (at, name.to_lowercase(), length));
    text.match_indices(['<', '[']).filter_map(read)
}

/// Maps each tag name to the offset of its last closing tag.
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

/// Matches an HTML element at the start of the text, or a BBCode element such as `[spoiler]` if it
/// has a closing tag.
fn tagged(text: &str, is_closed: impl Fn(&str) -> bool) -> Option<FoundSecret> {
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
    // The note's folder, and any heading within the note, are not part of its name.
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
