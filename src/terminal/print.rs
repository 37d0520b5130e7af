//! This module renders a reply as terminal text, and saves the reply's files in the working
//! directory.

use std::{collections::BTreeMap, io::Write};

use crate::{
    card::{
        Attachment, Block, BlockKind, Button, Line, Outlet, Reply, Span, Style, ToLine, Tone,
        mention, text,
    },
    rules::detective::clock,
    text::{dotted, joined},
    views::detective::time,
};

/// These are the ANSI codes that turn a colour or a weight on and off.
type AnsiCodes = (u8, u8);
const DIM: AnsiCodes = (2, 0);

pub struct Printer {
    pub colour: bool,
    /// This maps user and channel ids to their names.
    pub names: BTreeMap<u64, String>,
    /// Times are printed relative to this Unix time, in seconds.
    pub now: i64,
}

/// Saves the file in the working directory, adding a number to the name if it is taken. Returns the
/// line to print.
fn save(file: &Attachment) -> std::io::Result<String> {
    let (stem, ending) = file.name.rsplit_once('.').unwrap_or((&file.name, "txt"));
    let names = [file.name.clone()]
        .into_iter()
        .chain((2..).map(|number| format!("{stem}-{number}.{ending}")));
    let name = names
        .take(100_000)
        .find(|name| !std::path::Path::new(name).exists())
        .unwrap_or_default();
    std::fs::File::create_new(&name)?.write_all(&file.bytes)?;
    Ok(format!("Saved as {name}"))
}

impl Printer {
    pub fn line(&self, line: impl ToLine) -> String {
        line.to_line()
            .spans()
            .iter()
            .map(|span| self.span(span))
            .collect()
    }

    fn span(&self, span: &Span) -> String {
        let name = |id: u64, unknown| self.names.get(&id).map_or(unknown, String::as_str);
        match span {
            Span::Styled(Style::Bold, inner) => self.paint((1, 22), &self.line(inner)),
            Span::Styled(style, inner) => format!("{0}{1}{0}", style.mark(), self.line(inner)),
            Span::Code(code) if self.colour => self.paint((36, 39), code),
            Span::Code(code) => format!("`{code}`"),
            Span::User(user) => format!("@{}", name(user.0, "someone")),
            Span::Channel(channel) => name(channel.0, "#elsewhere").to_owned(),
            Span::Time(unix) => {
                let ahead = unix - self.now;
                let length = time::span(clock::Span::minutes(((ahead.abs() + 30) / 60) as u32));
                match ahead {
                    ..=-30 => format!("{length} ago"),
                    30.. => format!("in {length}"),
                    _ => "just now".to_owned(),
                }
            }
            Span::Words(_) | Span::Emoji(_) | Span::Dice(_) | Span::Link(_) => {
                Line::from(span.clone()).plain()
            }
        }
    }

    fn block(&self, block: Block) -> String {
        match block.kind {
            // A quote is indented, because `> ` starts the echo of a line that was typed.
            BlockKind::Quote => format!("  {}", self.line(block.line)),
            BlockKind::ListItem => format!("- {}", self.line(block.line)),
            BlockKind::SmallPrint => self.paint(DIM, &self.line(block.line)),
            _ => self.line(block.inline()),
        }
    }

    fn paint(&self, (on, off): AnsiCodes, text: &str) -> String {
        if self.colour {
            format!("\x1b[{on}m{text}\x1b[{off}m")
        } else {
            text.to_owned()
        }
    }

    pub fn reply(&self, reply: &Reply) -> String {
        let opening = match reply.card.tone {
            Tone::Refusal => self.paint((31, 0), "Refused: "),
            _ if reply.is_private() => self.paint(DIM, "(only you) "),
            _ => String::new(),
        };
        let labels = |buttons: &[Button]| {
            joined(
                buttons
                    .iter()
                    .map(|it| self.paint((33, 0), &format!("[{}]", it.offer.label))),
                " ",
            )
        };
        let said = match &reply.route.post {
            Some(it) if it.text.is_none() && it.replaces.is_some() => Some(
                it.post
                    .with_results("The post is deleted.", |it| self.line(it)),
            ),
            Some(it) => Some(format!(
                "{}: {}",
                self.line(text!("**{}**", it.post.speaker)),
                it.post
                    .with_results(it.text.as_ref().map_or("", |it| it.as_str()), |it| self
                        .line(it))
            )),
            None => reply
                .card
                .quote
                .as_ref()
                .map(|quote| self.line(text!("“{}”", quote))),
        };
        let mut lines = Vec::from_iter(said);
        lines.extend(
            reply
                .route
                .post
                .iter()
                .filter_map(|it| Some(format!("Portrait: {}", it.portrait.as_ref()?))),
        );
        for row in reply
            .card
            .shown()
            .filter(|row| row.goes_to != Outlet::History)
        {
            let text = joined(row.blocks.lines().map(|it| self.block(it)), "\n");
            lines.push(joined(
                [text]
                    .into_iter()
                    .chain(row.beside.iter().map(|it| labels(std::slice::from_ref(it)))),
                " ",
            ));
        }
        lines.extend(
            reply
                .card
                .portrait
                .iter()
                .map(|link| format!("Portrait: {link}")),
        );
        lines.extend(
            reply
                .card
                .handouts
                .iter()
                .map(|link| format!("Picture: {link}")),
        );
        for file in &reply.card.files {
            lines.push(
                save(file)
                    .unwrap_or_else(|error| format!("{} could not be saved: {error}", file.name)),
            );
            lines.extend(file.alt_text.clone());
        }
        if let Some(form) = &reply.card.form {
            lines.extend(form.fields.iter().map(|field| {
                format!(
                    "  {}: {}",
                    field.option,
                    field
                        .value
                        .as_ref()
                        .filter(|it| !it.is_empty())
                        .unwrap_or(&field.hint)
                )
            }));
            lines.push(self.line(text!(
                    "Fill it in with `:fill {}`",
                    joined(
                        form.fields
                            .iter()
                            .map(|field| format!("{}:…", field.option)),
                        " "
                    )
                )));
        }
        lines.extend(reply.card.menus.iter().map(|menu| {
            format!(
                "{}: {}",
                menu.prompt.trim_end_matches('…'),
                labels(&menu.entries)
            )
        }));
        lines.extend([labels(&reply.card.buttons), labels(&reply.card.more)]);
        let pings = reply
            .route
            .pings
            .iter()
            .map(|&user| self.line(mention(user)));
        let footer = dotted(pings.chain(reply.card.footer.iter().cloned()));
        if !footer.is_empty() {
            lines.push(self.paint(DIM, &footer));
        }
        opening
            + &lines
                .into_iter()
                .filter(|line| !line.is_empty())
                .map(|line| line + "\n")
                .collect::<String>()
    }
}
