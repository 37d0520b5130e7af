//! This module handles `/evidence`, which confronts someone with clues, and the menus for choosing
//! those clues without typing.

use super::find;
use crate::{
    campaign::ruling::Request,
    handler::prelude::*,
    ids::ClueId,
    referee::case::Confronted,
    rules::case::{MOST_TOGETHER, method::MOST_SHOWN},
};

fn most_shown(case: &Case) -> usize {
    if case.script.night.is_some() {
        MOST_SHOWN
    } else {
        MOST_TOGETHER
    }
}

command! {
    /// Confront someone with a clue, or several together
    ///
    /// The right ones against someone who is lying break the lie, with no roll. The wrong ones go as badly as they could.
    Evidence("evidence", CommandKind::PLAYER.detective()) => evidence {
        /// Which clues, with commas between them
        clue: Phrase => find::complete_clues,
        /// Whom
        against: Name => complete::characters,
        r#as: Option<Actor>,
    }
}

fn evidence(
    ctx: &mut Context,
    Evidence {
        clue,
        against,
        r#as,
    }: Evidence,
) -> Result {
    ctx.identify(&r#as)?;
    let viewer = ctx.viewer();
    let person = find::person(viewer, &against).ok();
    let newest = find::case(viewer, &None)?;
    let theirs = person.map(|it| it.0.case);
    let case = theirs
        .into_iter()
        .chain(viewer.campaign.open_cases())
        .find(|case| find::clues(viewer, case, &clue).is_ok());
    let case = case.or(theirs).unwrap_or(newest);
    let id = case.id;
    let shown = find::clues(viewer, case, &clue)?;
    if shown.len() > most_shown(case) {
        refuse!(
            "Show at most {} clues at once. Pick those that break the story.",
            most_shown(case)
        );
    }
    let liar = match person.filter(|it| it.0.case.id == id) {
        Some((_, who)) => Confronted::Person(who),
        None => {
            let sheet = viewer.find(&against)?.id;
            case.progress
                .sheets
                .iter()
                .find(|it| *it.1 == sheet)
                .map_or(Confronted::Outsider(sheet), |it| Confronted::Person(*it.0))
        }
    };
    let me = if case.script.days.or(case.script.legwork).is_some() {
        find::settle_detective(ctx, id, &r#as)?
    } else {
        Some(ctx.settle_awake_actor(&r#as)?)
    };
    me.map_or(Ok(()), |me| {
        ctx.play(|referee| match liar {
            Confronted::Person(who) => referee.attempt(me, id, Request::Evidence(who, shown), None),
            Confronted::Outsider(_) => referee.confront(me, id, liar, &shown),
        })
    })
}

/// Adds menus of the caller's clues that are not in `picked`, newest first. `with` builds an
/// entry's button from the list of the picked clues plus that entry's clue.
pub fn add_menus(
    reply: &mut Reply,
    viewer: Viewer,
    case: &Case,
    (prompt, verb, picked): (&str, &str, &[ClueId]),
    with: impl Fn(Phrase) -> Button,
) {
    let mut rest = find::held_clues(viewer, case);
    rest.retain(|it| !picked.contains(&it.0));
    rest.reverse();
    for (clues, which) in rest
        .chunks(Menu::MOST_ENTRIES)
        .zip(["a clue…", "an older clue…"])
    {
        let entry = |&(id, clue): &(ClueId, &crate::rules::case::Clue)| {
            let mut button = with(find::clues_by_id(&[picked, &[id]].concat())).in_place();
            button.offer.label = format!("{verb} {}", clue.name.as_str());
            Button {
                hint: clue
                    .text
                    .as_ref()
                    .and_then(|it| it.as_str().lines().next_back())
                    .map(str::to_owned),
                ..button
            }
        };
        reply.menu(format!("{prompt} {which}"), clues.iter().map(entry));
    }
}

command! {
    /// Choose what to show someone
    PickEvidence("pick-evidence", CommandKind::PLAYER.detective().reads().unlisted()) => pick_evidence {
        against: Name,
        with: Option<Phrase>,
        /// Whether to gather several clues before showing them
        several: Option<bool>,
    }
}

fn pick_evidence(
    ctx: &mut Context,
    PickEvidence {
        against,
        with,
        several,
    }: PickEvidence,
) -> Result {
    let viewer = ctx.viewer();
    let (board, who) = find::person(viewer, &against)?;
    let picked = with
        .as_ref()
        .map(|list| find::clues(viewer, board.case, list))
        .transpose()?
        .unwrap_or_default();
    let names = Vec::from_iter(board.case.script.clue_names(&picked));
    let mut reply = views::case::board::what_to_show(ctx.audience(), board, who, &names);
    let pick = |label, with| {
        Button::new(
            label,
            PickEvidence {
                against: against.clone(),
                with,
                several: Some(true),
            },
        )
        .in_place()
    };
    let show = |clue| {
        Button::new(
            "Show it",
            Evidence {
                clue,
                against: against.clone(),
                r#as: None,
            },
        )
    };
    // A lie in a generated case usually takes two clues to break.
    let is_gathering = with.is_some() || several == Some(true) || board.case.script.night.is_some();
    if !is_gathering {
        add_menus(
            &mut reply,
            viewer,
            board.case,
            ("Show", "Show", &[]),
            |it| show(it).one_of(0),
        );
        reply.offer_all(
            (find::held_clues(viewer, board.case).len() > 1)
                .then(|| pick("Several together", None)),
        );
    } else if picked.len() < most_shown(board.case) {
        add_menus(
            &mut reply,
            viewer,
            board.case,
            ("Take", "Take", &picked),
            |with| pick("", Some(with)),
        );
    }
    match with {
        Some(clue) => reply.offer_all([show(clue).in_place().primary(), pick("Start over", None)]),
        None if reply.card.menus.is_empty() => refuse!(
            "You have nothing to show {} yet. `/search` turns things up.",
            against
        ),
        None => {}
    }
    ctx.answer(reply)
}
