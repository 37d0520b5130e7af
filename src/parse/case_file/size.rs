//! The limits on a case file, which keep its reading quick and small. A case is held to them too, so that whatever
//! can be built exports to a file that imports.

use super::{
    fields,
    fields::{PROSE, Part},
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
/// A case with no more text than this is within the limits, however much of it has to be escaped.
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

/// The bytes of all a case's text.
fn of(script: &Script) -> usize {
    let of_part = |part: Part| {
        let listed = part.keys();
        let keys = listed.iter().chain(part.further()).chain(&[PROSE]);
        let texts = keys.filter_map(|key| fields::get(script, part, key));
        part.name(script).map_or(0, |it| it.as_str().len())
            + texts.map(|text| text.len()).sum::<usize>()
    };
    fields::parts(script)
        .chain([Part::Title, Part::Solution])
        .map(of_part)
        .sum()
}

pub fn check_export(script: &Script) -> Result {
    check_edit(None, script)
}

/// A case that is too large already can still be made smaller.
pub fn check_edit(old: Option<&Script>, new: &Script) -> Result {
    let size = of(new);
    if size <= SURELY_FITS || old.is_some_and(|old| size <= of(old)) {
        Ok(())
    } else {
        check_file(&write(new))
    }
}
