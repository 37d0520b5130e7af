//! `/macro`, and the rolls that a player has made lately.

use super::{preview, roll_plan};
use crate::{
    commands::{
        complete::{Suggestion, Typing},
        paging,
        parse::{
            roll::{self, Typed},
            subject::Subject,
        },
        prelude::*,
        viewer::Viewer,
    },
    text::names::{self, fold},
};

const MOST_MACROS: usize = 100;
const RECENT: usize = 5;
/// Every command in a campaign reads them all, so a crowd's are not kept.
const MOST_REMEMBERED: usize = 200;

fn saved<'a>(viewer: Viewer<'a>) -> impl Iterator<Item = (&'a Name, &'a Line)> {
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

pub fn remember(table: &mut Table, line: &Line) {
    let (user, all) = (table.caller.user, &mut table.campaign.recent_rolls);
    let line = Line::clipped(line.as_str().split('#').next().unwrap_or_default());
    if all.len() < MOST_REMEMBERED || all.contains_key(&user) {
        let recent = all.entry(user).or_default();
        recent.retain(|old| fold(old.as_str()) != fold(line.as_str()));
        recent.insert(0, line);
        recent.truncate(RECENT);
    }
}

command! {
    /// Save a roll under a name, to use as /roll name
    Save("macro save", Kind::PLAYER.anywhere()) => save {
        /// What to call it
        name: Name,
        /// The roll, such as locate L3 N2
        roll: Line => preview::complete,
    }
}

fn save(table: &mut Table, Save { name, roll }: Save) -> Result {
    let (viewer, typed) = (table.viewer(), roll::parse(roll.as_str())?);
    roll_plan::read(viewer, &typed, viewer.own_character(&None)?, &Default::default())?;
    let is_a_roll =
        |it: Typed| it.words.is_empty() || Subject::candidates().any(|(known, _)| fold(known) == it.words);
    if typed.entered.is_some() {
        refuse!("A macro is rolled afresh each time. Leave out the faces in brackets.");
    } else if name.as_str().contains('#') || roll::parse(name.as_str()).is_ok_and(is_a_roll) {
        refuse!("`/roll` has its own meaning for {name}. Pick another name, such as `sweep`.");
    }
    let reply = table.private().line(format!(
        "Saved: {} rolls {}.",
        code(&format!("/roll {}", name.as_str())),
        code(roll.as_str())
    ));
    let macros = &mut table.campaign.seats.entry(table.caller.user).or_default().macros;
    macros.retain(|old, _| fold(old.as_str()) != fold(name.as_str()));
    macros.insert(name, roll);
    if macros.len() > MOST_MACROS {
        refuse!("You have {MOST_MACROS} macros already. Make room with `/macro delete`.");
    }
    Ok(reply)
}

command! {
    /// List your saved rolls
    List("macro list", Kind::PLAYER.reads().anywhere()) => list {
        page: Option<Page>,
    }
}

fn list(table: &mut Table, List { page }: List) -> Result {
    let rows: Vec<String> =
        saved(table.viewer()).map(|(name, roll)| format!("**{name}** · {}", code(roll.as_str()))).collect();
    let mut reply = table.private();
    reply.lines.extend(
        rows.is_empty()
            .then(|| "You have none. `/macro save name:sweep roll:locate L3 N2` makes one.".to_owned()),
    );
    paging::show(&mut reply, rows, &page, |page| List { page });
    Ok(reply)
}

fn complete_macro(typing: &Typing) -> Vec<Suggestion> {
    typing.among(saved(typing.viewer).map(|(name, _)| name.as_str()))
}

command! {
    /// Delete a saved roll
    Delete("macro delete", Kind::PLAYER.anywhere()) => delete {
        /// Which
        name: Name => complete_macro,
    }
}

fn delete(table: &mut Table, Delete { name }: Delete) -> Result {
    let found = names::find(name.as_str(), saved(table.viewer()).map(|(name, _)| (name.as_str(), name)));
    let name = found
        .map_err(|miss| Refusal::miss(name.as_str(), miss, "macro", "`/macro list` shows yours."))?
        .clone();
    table.campaign.seats.entry(table.caller.user).or_default().macros.remove(&name);
    Ok(table.private().line(format!("**{name}** is deleted.")))
}
