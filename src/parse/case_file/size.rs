//! This module limits the size of a case file, which bounds the time and memory needed to read it.
//! Edits to a case have the same limits, so that any case can be exported and imported again.

use super::{
    fields,
    fields::{CasePart, PROSE},
    write,
};
use crate::{
    card::refusal::{Result, refuse},
    exchange::LARGEST_FILE,
    rules::case::Script,
};

/// Each cell of a table counts as a line.
pub const MOST_LINES: usize = 60_000;
/// The Markdown parser keeps about 100 bytes for each mark.
const MOST_MARKS: usize = 200_000;
const MARKS: &[u8] = b"*_[]<>\\`&|~!#%=-+\n";
/// A case with at most this many bytes of text is within the limits, however much of it is escaped.
const SURELY_FITS: usize = 30_000;

fn fits(markdown: &str) -> bool {
    markdown.len() <= LARGEST_FILE
        && markdown
            .split(['\n', '\r'])
            .filter(|line| !line.is_empty())
            .count()
            <= MOST_LINES
        && markdown.bytes().filter(|byte| MARKS.contains(byte)).count() <= MOST_MARKS
}

pub fn check_file(markdown: &str) -> Result {
    if fits(markdown) { Ok(()) } else { too_large() }
}

pub fn too_large<T>() -> Result<T> {
    refuse!(
        "A case file has at most {} MiB, {} lines or table cells, and {} line breaks and marks of Markdown such as `*`. Split it into two cases.",
        LARGEST_FILE >> 20,
        MOST_LINES,
        MOST_MARKS
    );
}

/// Returns the total length of a case's text, in bytes.
fn text_bytes(script: &Script) -> usize {
    let of_part = |part: CasePart| {
        let listed = part.keys();
        let keys = listed.iter().chain(part.subheadings()).chain(&[PROSE]);
        let texts = keys.filter_map(|key| fields::get(script, part, key));
        part.name(script).map_or(0, |it| it.as_str().len())
            + texts.map(|text| text.len()).sum::<usize>()
    };
    fields::parts(script)
        .chain([CasePart::Title, CasePart::Solution])
        .map(of_part)
        .sum()
}

pub fn check_export(script: &Script) -> Result {
    check_edit(None, script)
}

/// Refuses an edit that would make the case too large to export. An edit that does not grow the
/// case is always allowed, so that a case that is already too large can be cut down.
pub fn check_edit(old: Option<&Script>, new: &Script) -> Result {
    let size = text_bytes(new);
    if size <= SURELY_FITS || old.is_some_and(|old| size <= text_bytes(old)) {
        Ok(())
    } else {
        check_file(&write(new))
    }
}
