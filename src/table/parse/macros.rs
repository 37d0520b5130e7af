//! A roll that starts with the name of a macro.

use super::roll::{self, Typed};
use crate::{
    table::{refusal::Result, viewer::Viewer},
    text::{Line, Name, names::fold},
};

pub fn saved<'a>(viewer: Viewer<'a>) -> impl Iterator<Item = (&'a Name, &'a Line)> {
    viewer.campaign.seats.get(&viewer.caller.user).into_iter().flat_map(|seat| &seat.macros)
}
/// Reads a roll that may start with the name of a macro. What follows the name is added to it.
pub fn parse(viewer: Viewer, line: &str) -> Result<Typed> {
    let words: Vec<&str> = line.split(' ').collect();
    let expanded = saved(viewer).filter_map(|(name, roll)| {
        let (start, rest) = words.split_at_checked(name.as_str().split(' ').count())?;
        (fold(&start.join(" ")) == fold(name.as_str())).then(|| (start.len(), roll.as_str(), rest.join(" ")))
    });
    let Some((_, roll, rest)) = expanded.max() else { return roll::parse(line) };
    let ((roll, remark), (more, own_remark)) =
        (roll.split_once('#').unwrap_or((roll, "")), rest.split_once('#').unwrap_or((&rest, "")));
    roll::parse(&format!("{roll} {more} #{}", if own_remark.is_empty() { remark } else { own_remark }))
}

/// The caller's recent rolls, then their macros.
pub fn familiar<'a>(viewer: Viewer<'a>) -> impl Iterator<Item = &'a str> {
    let recent = viewer.campaign.recent_rolls.get(&viewer.caller.user).map_or(&[][..], Vec::as_slice);
    recent.iter().map(Line::as_str).chain(
        saved(viewer)
            .map(|(name, _)| name.as_str())
            .filter(|name| recent.iter().all(|it| it.as_str() != *name)),
    )
}
