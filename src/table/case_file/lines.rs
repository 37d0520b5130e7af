//! Markdown as numbered lines, without what a notes app or a word processor adds.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    Heading(usize),
    #[default]
    Text,
    /// In a quotation or a fence, where nothing is a field or a heading.
    Quoted,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub number: usize,
    pub kind: Kind,
    /// Without its emphasis.
    pub plain: String,
    /// With it, and with each link's address spelled out.
    pub prose: String,
    pub link: Option<String>,
    /// It only wraps the line before.
    pub runs_on: bool,
}

#[derive(Default)]
struct Reader {
    lines: Vec<Line>,
    line: Line,
    quotes: usize,
    heading: Option<usize>,
    in_comment: bool,
    in_block: bool,
}

pub fn of(markdown: &str) -> Vec<Line> {
    let breaks = Vec::from_iter(markdown.match_indices('\n').map(|(at, _)| at));
    let (mut reader, mut links) = (Reader::default(), Vec::new());
    for (event, span) in Parser::new(markdown).into_offset_iter() {
        let number = breaks.partition_point(|&at| at < span.start) + 1;
        match event {
            Event::Text(text) | Event::Code(text) => reader.add(&text, number),
            Event::Html(html) | Event::InlineHtml(html) => reader.add_html(&html, number),
            Event::SoftBreak => reader.end_line(true),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => reader.line.prose.push('*'),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => reader.line.prose.push_str("**"),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => links.push(dest_url),
            Event::End(TagEnd::Link | TagEnd::Image) => {
                links.pop().into_iter().for_each(|url| reader.add_link(&url, number))
            }
            block => {
                reader.end_line(false);
                reader.in_block = matches!(block, Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock));
                match block {
                    // A rule under a line of prose or a field makes it a heading, which nobody meant.
                    Event::Start(Tag::Heading { level, .. })
                        if level as usize == 1 || markdown[span.start..].starts_with('#') =>
                    {
                        reader.heading = Some(level as usize)
                    }
                    Event::Start(Tag::Heading { .. })
                        if super::read::is_a_section(&markdown[span.clone()]) =>
                    {
                        reader.heading = Some(2)
                    }
                    Event::End(TagEnd::Heading(_)) => reader.heading = None,
                    Event::Start(Tag::BlockQuote(_) | Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                        reader.quotes += 1
                    }
                    Event::End(TagEnd::BlockQuote(_)) => reader.quotes = reader.quotes.saturating_sub(1),
                    Event::End(TagEnd::CodeBlock) if markdown[span.start..].starts_with(['`', '~']) => {
                        reader.quotes = reader.quotes.saturating_sub(1)
                    }
                    _ => {}
                }
            }
        }
    }
    reader.lines
}

impl Reader {
    fn add(&mut self, text: &str, number: usize) {
        for (below, piece) in text.split_inclusive('\n').enumerate() {
            if self.line.number == 0 {
                self.line.number = number + below;
            }
            self.line.plain.push_str(piece);
            self.line.prose.push_str(piece);
            if self.in_block && piece.ends_with('\n') {
                self.end_line(false);
            }
        }
    }

    /// A comment is left out, and any other tag is only text.
    fn add_html(&mut self, html: &str, number: usize) {
        self.in_comment |= html.trim_start().starts_with("<!--");
        match html.split_once("-->") {
            Some((_, after)) if std::mem::take(&mut self.in_comment) => self.add(after, number),
            _ if self.in_comment => {}
            _ => self.add(html, number),
        }
    }

    fn add_link(&mut self, url: &str, number: usize) {
        if !self.line.plain.ends_with(url) {
            self.add(" ", number);
            self.line.prose.push_str(url);
        }
        self.line.link = Some(url.to_owned());
    }

    fn end_line(&mut self, next_runs_on: bool) {
        let mut line = std::mem::replace(&mut self.line, Line { runs_on: next_runs_on, ..Line::default() });
        [line.plain, line.prose] = [&line.plain, &line.prose].map(|it| it.trim().to_owned());
        // Some apps save a typed heading with its hashes escaped.
        let escaped =
            line.plain.split_once([' ', '\u{a0}']).filter(|(marks, _)| ["#", "##", "###"].contains(marks));
        line.kind = match (self.heading, escaped) {
            _ if self.quotes > 0 => Kind::Quoted,
            (Some(level), _) => Kind::Heading(level),
            (None, Some((marks, rest))) => {
                let (level, rest) = (marks.len(), rest.trim().to_owned());
                line.plain = rest;
                Kind::Heading(level)
            }
            (None, None) => Kind::Text,
        };
        if !line.prose.is_empty() {
            self.lines.push(line);
        }
    }
}
