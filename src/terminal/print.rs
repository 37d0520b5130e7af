//! A reply as text.

use std::{collections::BTreeMap, io::Write};

use crate::{
    text::{escape, joined},
    views::{
        Attachment, Button, Reply, Tone, {self},
    },
};

pub struct Printer {
    pub colour: bool,
    /// The names behind user ids.
    pub names: BTreeMap<u64, String>,
    /// Unix seconds.
    pub now: i64,
}

/// Saves it in the working folder, never over another file.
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
    pub fn style(&self, markdown: &str) -> String {
        let text = views::replace_mentions(markdown, |user| {
            format!(
                "@{}",
                escape(self.names.get(&user.0).map_or("someone", String::as_str))
            )
        });
        let text = views::replace_tags(&text, "<#", |channel| {
            escape(
                self.names
                    .get(&channel)
                    .map_or("#elsewhere", String::as_str),
            )
        });
        let text = views::replace_tags(&text, "<t:", |unix| {
            let ahead = unix.cast_signed() - self.now;
            let span = views::detective::time::span(crate::rules::detective::clock::Span::minutes(
                ((ahead.abs() + 30) / 60) as u32,
            ));
            if ahead.abs() < 30 {
                "just now".to_owned()
            } else if ahead < 0 {
                format!("{span} ago")
            } else {
                format!("in {span}")
            }
        });
        if self.colour {
            views::restyle(
                &text,
                |on| if on { "\x1b[1m" } else { "\x1b[22m" },
                |on| if on { "\x1b[36m" } else { "\x1b[39m" },
            )
        } else {
            views::restyle(&text, |_| "", |_| "`")
        }
    }

    fn paint(&self, code: u8, text: &str) -> String {
        if self.colour {
            format!("\x1b[{code}m{text}\x1b[0m")
        } else {
            text.to_owned()
        }
    }

    pub fn reply(&self, reply: &Reply) -> String {
        let opening = match reply.tone {
            Tone::Refusal => self.paint(31, "Refused: "),
            _ if reply.is_private() => self.paint(2, "(only you) "),
            _ => String::new(),
        };
        let labels = |buttons: &[Button]| {
            joined(
                buttons
                    .iter()
                    .map(|it| self.paint(33, &format!("[{}]", it.offer.label))),
                " ",
            )
        };
        let mut lines = Vec::from_iter(
            reply
                .quote
                .iter()
                .map(|quote| self.style(&format!("“{quote}”"))),
        );
        for row in reply.shown().filter(|row| row.is_news()) {
            // `> ` starts the echo of a line that was typed.
            let unquoted = joined(
                row.text.split('\n').map(|line| {
                    line.strip_prefix("> ")
                        .map_or(line.to_owned(), |it| format!("  {it}"))
                }),
                "\n",
            );
            let text = self.style(&unquoted);
            let text = if row.text.starts_with(views::SMALL) {
                self.paint(2, &text)
            } else {
                text
            };
            lines.push(joined(
                [text]
                    .into_iter()
                    .chain(row.beside.iter().map(|it| labels(std::slice::from_ref(it)))),
                " ",
            ));
        }
        lines.extend(
            reply
                .portrait
                .iter()
                .map(|link| format!("Portrait: {link}")),
        );
        lines.extend(reply.handouts.iter().map(|link| format!("Picture: {link}")));
        for file in &reply.files {
            lines.push(
                save(file)
                    .unwrap_or_else(|error| format!("{} could not be saved: {error}", file.name)),
            );
            lines.extend(file.alt_text.clone());
        }
        if let Some(form) = &reply.form {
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
            lines.push(self.style(&format!(
                "Fill it in with `:fill {}`",
                joined(form.fields.iter().map(|field| format!("{}:…", field.option)), " ")
            )));
        }
        lines.extend(reply.menus.iter().map(|menu| {
            format!(
                "{}: {}",
                menu.prompt.trim_end_matches('…'),
                labels(&menu.entries)
            )
        }));
        lines.extend([labels(&reply.buttons), labels(&reply.more)]);
        let pings = reply
            .pings
            .iter()
            .map(|&user| self.style(&views::mention(user)));
        let footer = views::dotted(pings.chain(reply.footer.iter().cloned()));
        if !footer.is_empty() {
            lines.push(self.paint(2, &footer));
        }
        opening
            + &lines
                .into_iter()
                .filter(|line| !line.is_empty())
                .map(|line| line + "\n")
                .collect::<String>()
    }
}
