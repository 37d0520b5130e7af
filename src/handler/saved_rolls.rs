//! This module expands a user's macros, which are rolls that they have saved under a name.

use super::viewer::Viewer;
use crate::{
    card::refusal::Result,
    handler::prelude::refuse,
    parse::{
        contest, plain,
        roll::{
            self,
            line::{self, MOST_ROLLS},
        },
    },
    rules::{Rules, dice::MOST_DICE, plain::DiceExpr, subject::Subject},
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

/// Returns the text of each roll in a line, with the macros written out.
pub fn rolls_in(viewer: Viewer, line: &str) -> Result<Vec<String>> {
    let starts_a_roll = |text: &str| {
        expanded(viewer, text).is_some()
            || match roll::parse(&contest::split(text).map_or(text.to_owned(), |it| it.0)) {
                Ok(typed) => {
                    typed.plain.is_some()
                        || Subject::find(&typed.words, Rules::Both)
                            .is_ok_and(|_| !typed.words.is_empty())
                }
                Err(_) => text.contains(char::is_numeric) || plain::starts_with_dice(text),
            }
    };
    let mut rolls = Vec::new();
    // A macro's name may look like several rolls, as `2x4` does.
    let is_one_macro = saved(viewer).any(|(name, _)| identity(name.as_str()) == identity(line))
        || (!line.contains(';') && expanded(viewer, line).is_some());
    for roll in if is_one_macro {
        vec![line.to_owned()]
    } else {
        line::rolls(line, starts_a_roll)?
    } {
        match expanded(viewer, &roll) {
            Some(saved) => rolls.extend(line::rolls(&saved?, starts_a_roll)?),
            None => rolls.push(roll),
        }
    }
    let dice = rolls
        .iter()
        .filter_map(|it| roll::parse(it).ok())
        .map(|it| it.plain.map_or(it.dice.unwrap_or(0), |it| it.count()));
    // The parser limits the dice of each roll, so only several together need to be counted.
    if rolls.len() > MOST_ROLLS || (rolls.len() > 1 && dice.sum::<u32>() > MOST_DICE) {
        refuse!(
            "One line makes at most {} rolls, with {} dice in all. Send the rest in another.",
            MOST_ROLLS,
            MOST_DICE
        );
    }
    Ok(rolls)
}

pub fn uses_a_macro(viewer: Viewer, line: &str) -> bool {
    line::rolls(line, |_| true)
        .is_ok_and(|rolls| rolls.iter().any(|it| expanded(viewer, it).is_some()))
}

/// Writes out a roll that starts with the name of a macro, or returns `None` if it does not. Any text
/// after the name is appended to the saved roll.
fn expanded(viewer: Viewer, line: &str) -> Option<Result<String>> {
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
    found.map(|(saved, rest)| extended(saved, rest))
}

fn extended(saved: &str, rest: &str) -> Result<String> {
    let (more, remark) = line::split_remark(rest);
    if more.trim().is_empty() {
        return Ok(if remark.is_empty() {
            saved.to_owned()
        } else {
            format!("{} #{remark}", line::split_remark(saved).0)
        });
    }
    let alone = roll::parse(saved)
        .ok()
        .filter(|it| it.against.is_none() && it.plain.as_ref().is_none_or(|it| it.goal.is_none()));
    let Some(alone) = alone.filter(|_| {
        contest::split(saved).is_none()
            && line::rolls(saved, |_| true).is_ok_and(|it| it.len() == 1)
    }) else {
        refuse!(
            "That macro is several rolls, or has a target or an opponent, so only a `# remark` can follow its name."
        );
    };
    let dice = match alone.plain.map(|it| it.sum) {
        Some(sum @ DiceExpr::Binary(..)) if more.trim_start().starts_with(['*', '×', '/', '÷']) =>
        {
            format!("({sum})")
        }
        Some(sum) => sum.to_string(),
        None => line::split_remark(saved).0.to_owned(),
    };
    let roll = format!("{dice} {rest}");
    let has_remark = roll::parse(&roll).is_ok_and(|it| it.comment.is_some());
    Ok(alone
        .comment
        .filter(|_| !has_remark)
        .map_or(roll.clone(), |it| format!("{roll} # {}", it.as_str())))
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
