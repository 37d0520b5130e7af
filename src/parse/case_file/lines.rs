//! This module parses Markdown into numbered lines, and records the kind and the formatting of
//! each.

use std::{collections::VecDeque, iter::Peekable, mem::take, ops::Range, slice::Iter};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{
    preprocess,
    preprocess::{Cut, Escapes, GAP, Preprocessed},
    size::MOST_LINES,
};
use crate::{budget, rules::case::audit::SecretSyntax, text::web_address};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum LineKind {
    Heading(usize),
    #[default]
    Text,
    /// A whole table is one line, which holds its rows of cells with the header first.
    Table(Vec<Vec<SourceLine>>),
    /// This is a horizontal rule, such as `---`.
    Rule,
    /// The line's syntax makes it a secret for the GM, whatever its words are.
    Secret(SecretSyntax),
}

/// This says what separates a line from the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Separator {
    /// The line continues the previous one, which was only wrapped.
    Wrap,
    Break,
    #[default]
    Paragraph,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SourceLine {
    /// This is the line's number in the file, counted from 1. It is 0 until the line has text.
    pub number: usize,
    pub kind: LineKind,
    pub separator: Separator,
    /// This is the text without any formatting.
    pub plain: String,
    /// This is the text with its emphasis, and with the address of each web link written out.
    pub prose: String,
    /// This is the text with each link to another note replaced by the link's target.
    pub targets: String,
    /// This is the address of the line's last web link.
    pub link: Option<String>,
    /// These are the bold or italic words that start the line. The flag is true if they are bold.
    pub lead_in: Option<(String, bool)>,
    /// This is the bullet or the number, if the line starts a list item.
    pub bullet: Option<String>,
    pub is_quoted: bool,
    pub is_listed: bool,
    pub is_indented: bool,
    pub escapes: Escapes,
    /// These byte offsets run from the line's start to the end of the list item or quotation that
    /// contains it, or else to the end of its paragraph.
    pub span: Range<usize>,
}

struct LineSplitter<'a> {
    source: &'a Preprocessed,
    cuts: Peekable<Iter<'a, Cut>>,
    /// These lines are finished, and the iterator has yet to return them.
    lines: VecDeque<SourceLine>,
    line: SourceLine,
    /// These are the open blocks and inline elements, outermost first, each with its end offset.
    open: Vec<(Tag<'a>, usize)>,
    /// This holds the next number of each open list, or `None` for a list with bullets.
    lists: Vec<Option<u64>>,
    rows: Vec<Vec<SourceLine>>,
    /// This is the length that the line's `targets` had when the open link began.
    link_start: usize,
}

/// Returns all the lines of a short text, or `None` if there are too many.
pub fn of(text: &str) -> Option<Vec<SourceLine>> {
    each(&preprocess::run(text)).collect()
}

/// Yields one line at a time, because all the lines of a file take ten times its size in memory. An
/// item of `None` means that there are too many lines, or that the work budget has run out.
pub fn each(source: &Preprocessed) -> impl Iterator<Item = Option<SourceLine>> {
    let mut reader = LineSplitter {
        source,
        cuts: source.cuts.iter().peekable(),
        lines: VecDeque::new(),
        line: SourceLine::default(),
        open: Vec::new(),
        lists: Vec::new(),
        rows: Vec::new(),
        link_start: 0,
    };
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES;
    let mut events = Parser::new_ext(&source.markdown, options).into_offset_iter();
    let mut count = 0;
    std::iter::from_fn(move || {
        while reader.lines.is_empty() {
            let Some((event, span)) = events.next() else {
                reader.add_cuts_before(usize::MAX);
                break;
            };
            count += usize::from(matches!(event, Event::Start(Tag::TableCell)));
            if count + reader.cuts.len() > MOST_LINES || !budget::spend(reader.open.len()) {
                return Some(None);
            }
            reader.read(event, span);
        }
        count += 1;
        reader.lines.pop_front().map(Some)
    })
}

impl<'a> LineSplitter<'a> {
    fn read(&mut self, event: Event<'a>, span: Range<usize>) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                let is_a_block =
                    self.is_in(|tag| matches!(tag, Tag::CodeBlock(_) | Tag::HtmlBlock));
                let mut at = span.start;
                for piece in text.split_inclusive('\n') {
                    self.add(piece, at);
                    at += piece.len();
                    if is_a_block && piece.ends_with('\n') {
                        self.end_line(at.min(span.end), Separator::Break);
                    }
                }
            }
            Event::SoftBreak => self.end_line(span.start, Separator::Wrap),
            Event::HardBreak => self.end_line(span.start, Separator::Break),
            Event::Rule => self.add_rule(span.start),
            Event::Start(tag) => {
                self.start(&tag, &span);
                self.open.push((tag, span.end));
            }
            Event::End(tag) => {
                self.end(tag, &span);
                self.open.pop();
            }
            _ => {}
        }
    }

    fn is_in(&self, is_it: impl Fn(&Tag) -> bool) -> bool {
        self.open.iter().any(|(tag, _)| is_it(tag))
    }

    fn start(&mut self, tag: &Tag, span: &Range<usize>) {
        match tag {
            Tag::Emphasis => self.line.prose.push('*'),
            Tag::Strong => self.line.prose.push_str("**"),
            Tag::Link { .. } | Tag::Image { .. } => self.link_start = self.line.targets.len(),
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            Tag::TableCell => {}
            Tag::List(first) => {
                self.end_line(span.start, Separator::Paragraph);
                self.lists.push(*first);
            }
            Tag::Item => {
                let number = self
                    .lists
                    .last_mut()
                    .and_then(|next| next.replace((*next)?.saturating_add(1)));
                self.line.bullet =
                    Some(number.map_or("• ".to_owned(), |number| format!("{number}. ")));
            }
            _ => self.end_line(span.start, Separator::Paragraph),
        }
    }

    fn end(&mut self, tag: TagEnd, span: &Range<usize>) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong => {
                let is_bold = tag == TagEnd::Strong;
                if self.line.prose.starts_with('*') && span.start <= self.line.span.start {
                    let was_bold = self.line.lead_in.as_ref().is_some_and(|it| it.1);
                    self.line.lead_in =
                        Some((self.line.plain.trim().to_owned(), is_bold || was_bold));
                }
                self.line.prose.push_str(if is_bold { "**" } else { "*" });
            }
            TagEnd::Link | TagEnd::Image => self.end_link(),
            TagEnd::TableCell => {
                let cell = self.take_line();
                self.rows
                    .last_mut()
                    .into_iter()
                    .for_each(|row| row.push(cell.clone()));
            }
            TagEnd::TableHead | TagEnd::TableRow => self
                .rows
                .last_mut()
                .into_iter()
                .for_each(Vec::shrink_to_fit),
            TagEnd::Table => {
                self.add_cuts_before(span.end);
                let (number, _) = self.source.line_at(span.start);
                self.rows.shrink_to_fit();
                let kind = LineKind::Table(take(&mut self.rows));
                self.lines.push_back(SourceLine {
                    number,
                    kind,
                    span: span.clone(),
                    ..SourceLine::default()
                });
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Heading(level) if !self.source.markdown[span.clone()].starts_with('#') => {
                // Markdown reads dashes under a line as a heading's underline. Under a sentence or
                // a field, the writer meant them as a horizontal rule.
                let words = self.line.plain.trim_end();
                let is_a_field = words.contains(':') && super::outline::section(words).is_none();
                if level as usize == 1
                    || !(words.is_empty() || is_a_field || words.ends_with(['.', '"', '”']))
                {
                    self.line.kind = LineKind::Heading(level as usize);
                    self.end_line(span.end, Separator::Paragraph);
                } else {
                    self.add_rule(span.end);
                }
            }
            TagEnd::Heading(level) => {
                self.line.kind = LineKind::Heading(level as usize);
                self.end_line(span.end, Separator::Paragraph);
            }
            _ => self.end_line(span.end, Separator::Paragraph),
        }
    }

    fn end_link(&mut self) {
        let Some((tag @ (Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }), _)) =
            self.open.last()
        else {
            return;
        };
        // Notes apps caption a picture with its file name. The GM did not write that for the
        // players, so it is removed.
        let caption = self.line.targets.get(self.link_start..).unwrap_or_default();
        if matches!(tag, Tag::Image { .. }) && dest_url.replace("%20", " ").contains(caption) {
            for words in [&mut self.line.plain, &mut self.line.prose] {
                words.truncate(words.strip_suffix(caption).map_or(words.len(), str::len));
            }
        }
        if web_address(dest_url).is_some() {
            if !self.line.plain.ends_with(&**dest_url) {
                self.line.prose.extend([" ", dest_url]);
            }
            self.line.link = Some(dest_url.to_string());
        } else if self.line.targets.is_char_boundary(self.link_start) {
            self.line.targets.replace_range(self.link_start.., dest_url);
        }
    }

    fn add(&mut self, text: &str, at: usize) {
        if self.line.number == 0 {
            (self.line.number, self.line.escapes) = self.source.line_at(at);
            let mut outward = self.open.iter().rev();
            let container = outward
                .clone()
                .find(|(tag, _)| matches!(tag, Tag::Item | Tag::BlockQuote(_)));
            let block =
                outward.find(|(tag, _)| matches!(tag, Tag::Paragraph | Tag::Heading { .. }));
            self.line.span = at..container.or(block).map_or(at, |(_, end)| *end);
            self.line.is_indented = self
                .source
                .markdown
                .get(..at)
                .is_some_and(|it| it.ends_with([' ', '\t']));
        }
        let text = text.replace([GAP, '\u{2060}'], "");
        for words in [
            &mut self.line.plain,
            &mut self.line.prose,
            &mut self.line.targets,
        ] {
            words.push_str(&text);
        }
    }

    fn add_rule(&mut self, at: usize) {
        self.end_line(at, Separator::Paragraph);
        self.lines.push_back(SourceLine {
            kind: LineKind::Rule,
            ..SourceLine::default()
        });
    }

    /// Emits, as secret lines, the passages that were cut out of the text before this offset.
    fn add_cuts_before(&mut self, offset: usize) {
        while let Some(cut) = self.cuts.next_if(|cut| cut.at < offset) {
            let number = self.source.line_at(cut.at).0;
            let kind = LineKind::Secret(cut.syntax);
            let line = SourceLine {
                number,
                kind,
                plain: cut.text.clone(),
                prose: cut.text.clone(),
                ..SourceLine::default()
            };
            self.lines
                .extend(Some(line).filter(|line| !line.plain.is_empty()));
        }
    }

    fn take_line(&mut self) -> SourceLine {
        let mut line = take(&mut self.line);

        for words in [&mut line.plain, &mut line.prose, &mut line.targets] {
            words.truncate(words.trim_end().len());
            words.drain(..words.len() - words.trim_start().len());
        }
        line
    }

    fn end_line(&mut self, at: usize, next: Separator) {
        let mut line = self.take_line();
        self.line.separator = next;
        if line.prose.is_empty() {
            // A loose list has a paragraph between an item's bullet and its words.
            self.line.bullet = line.bullet.filter(|_| line.number == 0);
            self.line.separator = if line.separator == Separator::Paragraph {
                line.separator
            } else {
                next
            };
            return;
        }
        line.is_quoted = self.is_in(|tag| matches!(tag, Tag::BlockQuote(_)));
        line.is_listed = !self.lists.is_empty();
        let words = line.plain.trim_start_matches('#');
        let hashes = line.plain.len() - words.len();
        // Some headings are not valid Markdown: a word processor can make the hashes bold, and a
        // writer can leave out the space after them.
        let is_a_heading = hashes > 1 || (hashes == 1 && words.starts_with(char::is_whitespace));
        if self.is_in(|tag| matches!(tag, Tag::FootnoteDefinition(_))) {
            line.kind = LineKind::Secret(SecretSyntax::Footnote);
        } else if line.kind == LineKind::Text
            && is_a_heading
            && !line.is_quoted
            && !line.escapes.is_verbatim
        {
            line.kind = LineKind::Heading(hashes);
            line.plain = words.trim().to_owned();
        } else if self.is_in(|tag| matches!(tag, Tag::CodeBlock(_) | Tag::HtmlBlock)) {
            line.kind = LineKind::Secret(SecretSyntax::Indented);
        }
        // A secret that was cut from a heading belongs under it, so it is emitted afterwards. A
        // secret from any other line is emitted first, because it may mark that line as secret too.
        self.add_cuts_before(if matches!(line.kind, LineKind::Heading(_)) {
            line.span.start
        } else {
            at
        });
        self.lines.push_back(line);
    }
}
