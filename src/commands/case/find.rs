//! This module resolves typed names to cases, places, people and clues, and suggests such names.
//! The name of every part comes from a [`CaseView`], so nothing hidden can appear in a refusal or a
//! suggestion.

use std::collections::BTreeMap;

use crate::{
    handler::prelude::*,
    ids::{CaseId, ClueId},
    parse::case_file::fields::{CasePart, normalised},
    referee::case::CaseError,
    rules::case::Clue,
    text::{Text, names},
};

/// Returns the case as the caller may see it when acting as its GM. A caller who has unsealed the
/// case gets a view for themselves alone, because another GM may be playing it unspoilt.
pub fn gm_view<'a>(viewer: Viewer<'a>, case: &'a Case) -> CaseView<'a> {
    let has_unsealed =
        viewer.campaign.is_sealed(case) && case.read_by.contains(&viewer.caller.user);
    viewer.campaign.case_view(
        case,
        if has_unsealed {
            Audience::User(viewer.caller.user)
        } else {
            viewer.audience()
        },
    )
}

/// Returns the public view of each open case, newest first.
pub fn boards(viewer: Viewer<'_>) -> impl Iterator<Item = CaseView<'_>> {
    viewer
        .campaign
        .open_cases()
        .map(move |case| viewer.campaign.case_view(case, Audience::Everyone))
}

/// Returns the cases, oldest first. Drafts are included only if `with_drafts` is set and the viewer
/// is allowed to prepare them.
pub fn cases(
    viewer: Viewer<'_>,
    with_drafts: bool,
) -> impl DoubleEndedIterator<Item = &Case> + Clone {
    let may_prepare = move |draft| {
        if viewer.campaign.awaits_a_gm(draft) {
            viewer.is_trusted()
        } else {
            viewer.may_gm()
        }
    };
    viewer
        .campaign
        .cases
        .values()
        .filter(move |case| !case.draft || (with_drafts && may_prepare(case)))
}

pub fn complete_case(typing: &Typing) -> Vec<Suggestion> {
    typing.among(
        cases(typing.viewer, false)
            .rev()
            .map(|case| case.title().as_str()),
    )
}

pub fn complete_any_case(typing: &Typing) -> Vec<Suggestion> {
    typing.among(
        cases(typing.viewer, true)
            .rev()
            .map(|case| case.title().as_str()),
    )
}

/// Finds a case by its title, or by the id that a button uses in place of a title.
pub fn titled<'a>(title: &Name, among: impl Iterator<Item = &'a Case> + Clone) -> Result<&'a Case> {
    if let Some(case) = among.clone().find(|case| case_by_id(case.id) == *title) {
        return Ok(case);
    }
    // A title that was used twice means the newer case, but a refusal lists titles oldest first.
    let newest: BTreeMap<&Name, &Case> = among.clone().map(|case| (case.title(), case)).collect();
    let titled: Vec<_> = among
        .map(|case| (case.title(), newest[case.title()]))
        .collect();
    names::pick(title.as_str(), &titled, |title| title.as_str()).map_err(|miss| {
        Refusal::miss(
            title.as_str(),
            miss,
            "case",
            text!("`/case list` shows them."),
        )
    })
}

/// Returns the named case. With no title, a player gets the newest open case that their character
/// is on, and anyone else gets the newest open case.
pub fn case<'a>(viewer: Viewer<'a>, title: &Option<Name>) -> Result<&'a Case> {
    let Some(title) = title else {
        let own = viewer
            .own_character(&None)?
            .filter(|_| !viewer.is_gm())
            .and_then(|it| viewer.campaign.case_of(it));
        return own
            .or(viewer.campaign.open_cases().next())
            .ok_or_else(none_open);
    };
    titled(title, cases(viewer, false))
}

/// Works like [`case`], but can also return a draft.
pub fn any_case<'a>(viewer: Viewer<'a>, title: &Option<Name>) -> Result<&'a Case> {
    match title {
        Some(title) => titled(title, cases(viewer, true)),
        None => case(viewer, title)
            .or_else(|refusal| cases(viewer, true).rfind(|case| case.draft).ok_or(refusal)),
    }
}

pub fn need_open<'a>(ctx: &Context, case: &'a Case) -> Result<&'a Case> {
    if case.ending.is_none() {
        Ok(case)
    } else {
        Err(ctx.refusal(CaseError::Closed))
    }
}

fn none_open() -> Refusal {
    Refusal::new(text!(
        "No case is open. `/case library` and `/case generate` have some ready, and `/case open title:The pawnshop` starts a GM's own."
    ))
}

/// Finds the entry of `known` that a typed name means. `what` names the kind of thing for a
/// refusal.
pub fn among<T: Copy>(typed: &str, known: &[(Name, T)], what: &str) -> Result<T> {
    let known = Vec::from_iter(known.iter().map(|(name, it)| (name, *it)));
    let otherwise = match known.len() {
        1..=16 => text!("Try {}.", series(known.iter().map(|it| it.0), "or")),
        _ => text!("`/case board` shows what is known."),
    };
    names::pick(&normalised(typed), &known, |name| normalised(name.as_str()))
        .map_err(|miss| Refusal::miss(typed, miss, what, &otherwise))
}

fn leads(
    viewer: Viewer,
    is_wanted: impl Fn(CaseView, Lead) -> bool,
) -> Vec<(Name, (CaseId, Lead))> {
    let mut leads = Vec::new();
    for board in boards(viewer) {
        let known = board
            .case
            .script
            .leads()
            .filter(|&lead| board.knows(lead) && is_wanted(board, lead));
        leads.extend(known.map(|lead| (board.name(lead), (board.case.id, lead))));
    }
    leads
}

fn is_a_person(_: CaseView, lead: Lead) -> bool {
    matches!(lead, Lead::Question(_))
}

pub fn place(viewer: Viewer, typed: &Name) -> Result<(CaseId, Lead)> {
    boards(viewer).next().ok_or_else(none_open)?;
    among(
        typed.as_str(),
        &leads(viewer, |board, lead| !is_a_person(board, lead)),
        "place in this case",
    )
}

/// Finds a known person in an open case. If a GM has renamed the person's NPC, both the new name
/// and the name in the script match.
pub fn person<'a>(viewer: Viewer<'a>, typed: &Name) -> Result<(CaseView<'a>, PersonId)> {
    let people = leads(viewer, is_a_person);
    let as_written = |&(_, (case, lead)): &(Name, (CaseId, Lead))| {
        Some((
            viewer.campaign.cases.get(&case)?.script.name(lead)?.clone(),
            (case, lead),
        ))
    };
    boards(viewer).next().ok_or_else(none_open)?;
    let found = among(typed.as_str(), &people, "person in this case");
    match found.or_else(|refusal| {
        among(
            typed.as_str(),
            &Vec::from_iter(people.iter().filter_map(as_written)),
            "",
        )
        .or(Err(refusal))
    })? {
        (case, Lead::Question(who)) if let Some(board) = viewer.campaign.public_view(case) => {
            Ok((board, who))
        }
        _ => Err(none_open()),
    }
}

/// Returns the clues that the table has found, and the clues that only the caller holds.
pub fn held_clues<'a>(viewer: Viewer<'a>, case: &'a Case) -> Vec<(ClueId, &'a Clue)> {
    let own = viewer
        .campaign
        .case_view(case, Audience::User(viewer.caller.user));
    own.clues()
        .into_iter()
        .filter(|&(id, _)| case.progress.has(id) || own.holds_privately(id))
        .collect()
}

/// Resolves a list of names separated by commas or `+`, and drops repeats. A name may itself
/// contain either separator, so the longest known name is tried first. `by_id` resolves an entry
/// such as `#3`.
pub fn resolve_list<T: Copy + PartialEq, const MAX: usize>(
    list: &Text<MAX>,
    known: &[(Name, T)],
    what: &str,
    by_id: impl Fn(u64) -> T,
) -> Result<Vec<T>> {
    let pieces = Vec::from_iter(list.as_str().split_inclusive([',', '+']));
    let mut found = Vec::new();
    let mut rest = pieces.as_slice();
    while !rest.is_empty() {
        let name = |length: usize| {
            rest[..length]
                .concat()
                .trim()
                .trim_end_matches([',', '+'])
                .to_owned()
        };
        let length = (2..=rest.len().min(4))
            .rev()
            .find(|&it| {
                known
                    .iter()
                    .any(|(known, _)| normalised(known.as_str()) == normalised(&name(it)))
            })
            .unwrap_or(1);
        let name = name(length);
        let numbered = name
            .strip_prefix('#')
            .and_then(|id| id.parse().ok())
            .map(&by_id)
            .filter(|it| known.iter().any(|known| known.1 == *it));
        let it = numbered.map_or_else(|| among(&name, known, what), Ok)?;
        found.extend(Some(it).filter(|it| !found.contains(it)));
        rest = &rest[length..];
    }
    Ok(found)
}

pub fn clues(viewer: Viewer, case: &Case, list: &Phrase) -> Result<Vec<ClueId>> {
    let known = Vec::from_iter(
        held_clues(viewer, case)
            .into_iter()
            .map(|(id, it)| (it.name.clone(), id)),
    );
    resolve_list(list, &known, "clue", ClueId)
}

/// Writes clue ids as a list such as `#1,#4`, which is how a button refers to clues.
pub fn clues_by_id(clues: &[ClueId]) -> Phrase {
    Phrase::clipped(&joined(clues.iter().map(|id| format!("#{id}")), ","))
}

/// Returns every place, person and clue that the view may show.
pub fn parts(view: CaseView) -> Vec<(Name, CasePart)> {
    let leads = view
        .case
        .script
        .leads()
        .filter(|&lead| view.knows(lead))
        .map(|lead| (view.name(lead), lead.into()));
    leads
        .chain(
            view.clues()
                .into_iter()
                .map(|(id, it)| (it.name.clone(), CasePart::Clue(id))),
        )
        .collect()
}

/// Returns the names of the wanted parts for autocomplete, from the case in the `case` option or
/// else from the default case.
pub fn part_names(typing: &Typing, is_wanted: impl Fn(&Case, CasePart) -> bool) -> Vec<String> {
    let title = typing
        .invocation
        .args
        .get("case")
        .map(|it| Name::clipped(it));
    let Ok(case) = any_case(typing.viewer, &title) else {
        return Vec::new();
    };
    parts(gm_view(typing.viewer, case))
        .into_iter()
        .filter(|it| is_wanted(case, it.1))
        .map(|it| it.0.as_str().to_owned())
        .collect()
}

/// Returns whether the caller has no character for a case that the bot runs, and so is given one.
pub fn needs_a_detective(ctx: &Context, case: CaseId, named: &Option<Actor>) -> Result<bool> {
    let is_the_bots = ctx
        .campaign
        .cases
        .get(&case)
        .is_some_and(|it| ctx.campaign.is_sealed(it) && ctx.campaign.bot_runs(it));
    Ok(is_the_bots
        && named.is_none()
        && !ctx.viewer().is_gm()
        && ctx.viewer().own_character(&None)?.is_none())
}

/// Settles the acting detective's waiting roll and returns the detective, or `None` if that roll
/// used up the case's time. Callers must look names up first: a refusal undoes the settling, so it
/// must not list names that the settled roll discovered.
pub fn settle_detective(
    ctx: &mut Context,
    case: CaseId,
    named: &Option<Actor>,
) -> Result<Option<CharacterId>> {
    if needs_a_detective(ctx, case, named)? {
        super::generate::ready_made(ctx)?;
    }
    let who = ctx.settle_actor(named)?;
    Ok(ctx
        .play(|referee| referee.has_time_for_a_move(who, case))?
        .then_some(who))
}

/// Suggests the known places or people that `is_wanted` accepts, with open leads first.
fn complete(typing: &Typing, is_wanted: impl Fn(CaseView, Lead) -> bool) -> Vec<Suggestion> {
    let open = Vec::from_iter(boards(typing.viewer).flat_map(|it| {
        it.case
            .progress
            .leads(&it.case.script)
            .into_iter()
            .map(move |lead| (it.case.id, lead))
    }));
    let mut leads = leads(typing.viewer, is_wanted);
    leads.sort_by_key(|(_, lead)| !open.contains(lead));
    typing.among(leads.iter().map(|(name, _)| name.as_str()))
}

pub fn complete_place(typing: &Typing) -> Vec<Suggestion> {
    complete(typing, |board, lead| !is_a_person(board, lead))
}

pub fn complete_person(typing: &Typing) -> Vec<Suggestion> {
    complete(typing, is_a_person)
}

pub fn complete_suspect(typing: &Typing) -> Vec<Suggestion> {
    complete(typing, |board, lead| {
        board.suspects().any(|(who, _)| lead == Lead::Question(who))
    })
}

pub fn complete_clues(typing: &Typing) -> Vec<Suggestion> {
    let clues = typing
        .viewer
        .campaign
        .open_cases()
        .flat_map(|case| held_clues(typing.viewer, case).into_iter().rev());
    typing.in_list(clues.map(|(_, clue)| clue.name.as_str()))
}
