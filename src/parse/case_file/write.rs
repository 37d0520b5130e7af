//! This module writes a case as Markdown. It escapes text where needed, so that the file reads back
//! as the same case and public text is not mistaken for a secret.

use super::{
    fields,
    fields::{CasePart, PROSE},
    lines,
    preprocess::VERBATIM,
    secrecy, wording,
};
use crate::{
    rules::case::Script,
    text::{capitalized, joined},
};

pub fn write(script: &Script) -> String {
    let mut blocks = Vec::new();
    for part in [CasePart::Title]
        .into_iter()
        .chain(fields::parts(script))
        .chain([CasePart::Solution])
    {
        let name = value(part.name(script).map_or("", |it| it.as_str()));
        let get = |key| fields::get(script, part, key);
        let mut section = vec![match part {
            CasePart::Title => format!("# {name}"),
            CasePart::Solution => "## Solution".to_owned(),
            _ => format!("## {}: {name}", part.kind_name()),
        }];
        let field = |key| {
            Some(joined(
                get(key)?
                    .lines()
                    .map(|it| format!("- {key}: {}", value(it))),
                "\n",
            ))
        };
        section.extend(
            Some(joined(part.keys().iter().copied().filter_map(field), "\n"))
                .filter(|it| !it.is_empty()),
        );
        section.extend(get(PROSE).map(|text| prose(&text)));
        for key in part.subheadings() {
            section.extend(
                get(key).map(|text| format!("### {}\n\n{}", capitalized(key), prose(&text))),
            );
        }
        if part != CasePart::Solution || section.len() > 1 {
            blocks.extend(section);
        }
    }
    blocks.join("\n\n") + "\n"
}

/// Marks the text as literal, and escapes all of its punctuation.
fn verbatim(text: &str) -> String {
    let escaped = text.chars().flat_map(|c| {
        c.is_ascii_punctuation()
            .then_some('\\')
            .into_iter()
            .chain([c])
    });
    VERBATIM.chars().chain(escaped).collect()
}

/// Writes a name or a field's value, escaped only if the reader would otherwise change it.
fn value(text: &str) -> String {
    let is_left_alone = matches!(lines::of(text).as_deref(), Some([line]) if line.plain == text)
        && !text.ends_with(['#', '\\', ':'])
        && secrecy::split_asides(text).1.is_none()
        && super::outline::group(text).is_none()
        && super::outline::section(text).is_none();
    if is_left_alone {
        text.to_owned()
    } else {
        verbatim(text)
    }
}

/// Writes paragraphs of prose. Lines are joined with two trailing spaces, which is Markdown's hard
/// line break.
fn prose(text: &str) -> String {
    let paragraph = |paragraph: &str| {
        let lines = Vec::from_iter(paragraph.lines().filter(|line| !line.is_empty()));
        let tidy = joined(lines.iter().map(|line| plainest(line)), "  \n");
        // Lines that are safe alone can still make a table or a heading together.
        let is_safe = lines.len() == 1 || reads_as(&tidy, &lines);
        if is_safe {
            tidy
        } else {
            joined(lines.into_iter().map(verbatim), "  \n")
        }
    };
    joined(
        text.split("\n\n")
            .map(paragraph)
            .filter(|it| !it.is_empty()),
        "\n\n",
    )
}

/// Returns the least escaped form of a line that still reads back as the same public text.
fn plainest(line: &str) -> String {
    let ways = [
        line.to_owned(),
        line.replacen(':', "\\:", 1),
        format!("{VERBATIM}{line}"),
    ];
    ways.into_iter()
        .find(|way| reads_as(way, &[line]))
        .unwrap_or_else(|| verbatim(line))
}

/// Returns whether the Markdown reads back as exactly these lines of public prose.
fn reads_as(markdown: &str, wanted: &[&str]) -> bool {
    let is_plain = |line: &lines::SourceLine| {
        let could_be_a_field = wording::label(line).is_some() && !line.escapes.has_escaped_colon;
        secrecy::is_public(line)
            && !could_be_a_field
            && !line.is_listed
            && !line.is_quoted
            && !line.prose.ends_with('\\')
    };
    let lines = lines::of(markdown).unwrap_or_default();
    lines.iter().map(|line| &line.prose).eq(wanted) && lines.iter().all(is_plain)
}
