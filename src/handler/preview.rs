//! This module provides autocomplete for a roll. Each suggestion shows how the line will be read,
//! and its chance of success.

use super::{arguments, prelude::*, saved_rolls};
use crate::{
    campaign::secrets::Secret,
    parse::{contest, roll},
    rules::{story::situation::Straight, subject::Subject},
    text::names::{self, Fit},
};

/// Suggests the line as typed, or each skill, ability or situation that a half-typed name could
/// mean. The caller's matching recent rolls and macros are suggested too.
pub fn complete(typing: &Typing) -> Vec<Suggestion> {
    let viewer = typing.viewer;
    let invocation = typing.invocation;
    let actor = typing.actor();
    let extra = RollOptions::new(
        &arguments::read(invocation, "modifier").unwrap_or(None),
        &arguments::read(invocation, "dice").unwrap_or(None),
    );
    let sees_sheet = actor.is_none_or(|it| viewer.audience().may_see(Secret::Sheet(it)));
    let suggest = |line: String| -> Result<Suggestion> {
        let rolls = saved_rolls::rolls_in(viewer, &line)?;
        let first = rolls.first().map_or("", String::as_str);
        if let Some(opposed) = contest::opposed(first) {
            let (target, answer) = viewer.opponent(&opposed)?;
            let hint = format!(
                "{} vs {}'s {answer}",
                opposed.skill,
                viewer.campaign.get(target)?.name.as_str()
            );
            return Ok(Suggestion::plain(line).hint(hint));
        }
        let typed = roll::parse(first)?;
        rolls
            .iter()
            .filter(|it| contest::split(it).is_none())
            .try_for_each(|it| roll::parse(it).map(drop))?;
        let hint = views::roll::odds::label(
            &viewer.plan(&typed, actor, &extra)?,
            sees_sheet || typed.words.is_empty(),
        );
        Ok(Suggestion::plain(line).hint(if rolls.len() > 1 {
            format!("{} rolls, from {hint}", rolls.len())
        } else {
            hint
        }))
    };
    let as_typed = suggest(typing.typed.to_owned());
    let words = roll::parse(typing.typed)
        .map(|typed| typed.words)
        .unwrap_or_default();
    let lower = typing.typed.to_lowercase();
    let rest = lower
        .strip_prefix(&words)
        .filter(|_| !words.is_empty() || lower.is_empty());
    let mut subjects = names::ranked(&words, Subject::candidates());
    subjects.retain(|(fit, _)| *fit != Fit::Inside);
    subjects.sort_by_key(|(fit, subject)| match (subject, actor) {
        (Subject::Skill(skill), Some(actor)) if sees_sheet => {
            (*fit, u32::MAX - actor.detective.level(*skill))
        }
        _ => (*fit, u32::MAX),
    });
    let situation = |name: &str| suggest(format!("{name}{}", rest?)).ok();
    let situations = names::ranked(
        &words,
        Straight::ALL.iter().map(|it| (it.name(), it.name())),
    );
    let situations: Vec<Suggestion> = situations
        .into_iter()
        .filter(|(fit, _)| *fit <= Fit::Start)
        .filter_map(|(_, name)| situation(name))
        .collect();
    let found = subjects
        .iter()
        .filter_map(|(_, subject)| suggest(format!("{subject}{}", rest?)).ok());
    let found: Vec<Suggestion> = found.chain(situations.clone()).collect();
    let own = saved_rolls::recent_and_saved(viewer).filter(|line| {
        names::fold(line).starts_with(&names::fold(typing.typed)) && *line != typing.typed
    });
    let own: Vec<Suggestion> = own
        .filter_map(|line| suggest(line.to_owned()).ok())
        .collect();
    let read = match as_typed {
        Err(_) if !own.is_empty() => found,
        Ok(_) if !situations.is_empty() && !words.is_empty() => situations,
        Ok(suggestion) => vec![suggestion],
        Err(refusal) if found.is_empty() => {
            vec![Suggestion::plain(typing.typed).hint(refusal.text.plain())]
        }
        _ => found,
    };
    // Once a difficulty is typed, the typed line comes first, so that pressing Enter never picks a
    // recent roll with a different difficulty.
    if typing.typed.contains(|c: char| c.is_ascii_digit()) {
        [read, own].concat()
    } else {
        [own, read].concat()
    }
}
