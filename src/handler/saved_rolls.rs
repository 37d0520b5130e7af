//! This module expands a user's macros, which are rolls that they have saved under a name.

use super::viewer::Viewer;
use crate::{
    card::refusal::Result,
    parse::{roll, roll::TypedRoll},
    rules::plain::DiceExpr,
    text::{Name, Phrase, is_dash, names::identity},
};

/// Returns the name and the roll of each of the caller's macros.
pub fn saved<'a>(viewer: Viewer<'a>) -> impl Iterator<Item = (&'a Name, &'a Phrase)> {
    viewer
        .campaign
        .prefs
        .get(&viewer.caller.user)
        .into_iter()
        .flat_map(|prefs| prefs.macros.iter())
}

/// Parses a roll that may start with the name of a macro. Any text after the name is appended to
/// the saved roll.
pub fn parse(viewer: Viewer, line: &str) -> Result<TypedRoll> {
    let ends_a_name = |c: char| " +*×/÷[#".contains(c) || is_dash(c);
    let ends = line
        .match_indices(ends_a_name)
        .map(|(at, _)| at)
        .chain([line.len()]);
    let macros: Vec<(String, &Phrase)> = saved(viewer)
        .map(|(name, roll)| (identity(name.as_str()), roll))
        .collect();
    // The longest name is tried first. Comparing names ignores a dash, but a dash after the name is
    // a minus sign, so a candidate must not end with one.
    let mut starts = ends
        .rev()
        .map(|at| line.split_at(at))
        .filter(|(start, _)| !macros.is_empty() && !start.trim_end().ends_with(is_dash));
    let found = starts.find_map(|(start, rest)| {
        let start = identity(start);
        macros
            .iter()
            .find(|(name, _)| *name == start)
            .map(|(_, roll)| (roll.as_str(), rest))
    });
    let Some((saved, rest)) = found else {
        return roll::parse(line);
    };
    let alone = roll::parse(saved)?;
    let dice = match alone.plain {
        Some(sum @ DiceExpr::Binary(..)) if rest.trim_start().starts_with(['*', '×', '/', '÷']) =>
        {
            format!("({sum})")
        }
        Some(sum) => sum.to_string(),
        None => saved.split('#').next().unwrap_or_default().to_owned(),
    };
    let typed = roll::parse(&format!("{dice} {rest}"))?;
    Ok(TypedRoll {
        comment: typed.comment.or(alone.comment),
        ..typed
    })
}

/// Returns the caller's recent rolls, followed by the names of their macros.
pub fn recent_and_saved<'a>(viewer: Viewer<'a>) -> impl Iterator<Item = &'a str> {
    let recent = viewer
        .campaign
        .recent_rolls
        .get(&viewer.caller.user)
        .map_or(&[][..], Vec::as_slice);
    recent.iter().map(Phrase::as_str).chain(
        saved(viewer)
            .map(|(name, _)| name.as_str())
            .filter(|name| recent.iter().all(|it| it.as_str() != *name)),
    )
}
