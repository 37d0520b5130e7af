//! From a case to Markdown that reads back the same.

use super::{
    fields::{self, PROSE, Part},
    lines::{self, Kind},
};
use crate::{
    rules::case::Script,
    text::{capitalized, joined, names::fold},
};

pub fn write(script: &Script) -> String {
    let mut blocks = Vec::new();
    for part in [Part::Title].into_iter().chain(fields::parts(script)).chain([Part::Solution]) {
        let name = safe(part.name(script).map_or("", |it| it.as_str()), true);
        let get = |key| fields::get(script, part, key);
        let mut section = vec![match part {
            Part::Title => format!("# {name}"),
            Part::Solution => "## Solution".to_owned(),
            _ => format!("## {}: {name}", part.kind()),
        }];
        let field = |key| {
            Some(joined(get(key)?.lines().map(|value| format!("- {key}: {}", safe(value, true))), "\n"))
        };
        section.extend(
            Some(joined(part.keys().iter().copied().filter_map(field), "\n")).filter(|it| !it.is_empty()),
        );
        section.extend(get(PROSE).map(|text| prose(&text)));
        for key in part.further() {
            section.extend(get(key).map(|text| format!("### {}\n\n{}", capitalized(key), prose(&text))));
        }
        if part != Part::Solution || section.len() > 1 {
            blocks.extend(section);
        }
    }
    blocks.join("\n\n") + "\n"
}

fn prose(text: &str) -> String {
    let paragraph = |line: &str| {
        let word =
            line.split_once([':', '：']).map(|(word, _)| fold(&word.replace('*', ""))).unwrap_or_default();
        let is_like_a_field = Part::KINDS.iter().any(|it| it.keys().contains(&word.as_str()));
        format!("{}{}", if is_like_a_field || line.starts_with('#') { "> " } else { "" }, safe(line, false))
    };
    joined(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(paragraph), "\n\n")
}

/// As it is, if Markdown leaves it alone. `is_plain` text has no emphasis to keep.
fn safe(text: &str, is_plain: bool) -> String {
    match lines::of(text).as_slice() {
        [line]
            if line.kind == Kind::Text
                && (if is_plain { &line.plain } else { &line.prose }) == text
                && !text.ends_with(['#', '\\']) =>
        {
            text.to_owned()
        }
        _ => text
            .chars()
            .flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c]))
            .collect(),
    }
}
