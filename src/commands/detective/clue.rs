//! Clues, and `/evidence`.

use super::{
    board::MOST_ON_A_BOARD,
    case::{self, complete_case},
};
use crate::{
    campaign::secrets::Secret,
    commands::{
        complete::{Suggestion, Typing},
        mystery::{confront, solution},
        prelude::*,
        viewer::Viewer,
    },
    rules::{
        detective::case::{Case, Clue},
        mystery::{self, ClueId},
    },
    text::names::{self, fold},
};

fn announce(table: &Table, clue: &Clue, title: &Name) -> Reply {
    Reply::public().line(format!(
        "A clue in {title}: {}",
        views::case::clue(table.campaign, clue, Audience::Everyone).unwrap_or_default()
    ))
}

command! {
    /// Add a clue to the case
    ///
    /// Naming a clue that is there already changes it.
    Add("case clue", Kind::GM.detective()) => add {
        /// A short name for it
        name: Name,
        /// What the detectives learn from it
        detail: Option<Prose>,
        /// Secret: whose lie it breaks
        exposes: Option<Name> => complete::npcs,
        /// Keep it off the board until it is revealed
        hidden: Option<bool>,
        /// Which case, if not the newest open one
        case: Option<Name> => complete_case,
    }
}

fn add(table: &mut Table, options: Add) -> Result {
    if let Some(reply) = solution::reword(table, &options)? {
        return Ok(reply);
    }
    let exposes =
        options.exposes.as_ref().map(|name| table.viewer().find(name).map(|it| it.id)).transpose()?;
    let audience = table.viewer().audience();
    let case = case::open_case(table, &options.case)?;
    // Someone who may not see a hidden clue must not learn of it by naming another the same.
    let known = case.clues.iter().position(|it| {
        audience.may_see(Secret::Clue(it)) && fold(it.name.as_str()) == fold(options.name.as_str())
    });
    if known.is_none() && case.clues.len() >= MOST_ON_A_BOARD {
        refuse!("The board holds {MOST_ON_A_BOARD} clues. Add to one that is there, by naming it.");
    }
    let old = known.map(|at| case.clues.remove(at)).unwrap_or_default();
    let proved = old.proved && exposes.is_none();
    let clue = Clue {
        name: options.name,
        detail: options.detail.or(old.detail),
        exposes: exposes.or(old.exposes),
        hidden: options.hidden.unwrap_or(old.hidden),
        proved,
    };
    case.clues.insert(known.unwrap_or(case.clues.len()), clue.clone());
    let title = case.title.clone();
    let public = announce(table, &clue, &title);
    if exposes.is_none() && !clue.hidden {
        return Ok(public);
    }
    // Discord shows a public command's options, so the table hears of the clue in a message of its own.
    table.later.extend((!clue.hidden).then_some(public));
    let filed =
        views::case::clue(table.campaign, &clue, audience).unwrap_or_else(|| "a hidden clue".to_owned());
    Ok(table.private().line(format!("Filed under {title}: {filed}")))
}

/// The clues of open cases that this audience knows of.
pub fn known<'a>(viewer: Viewer<'a>, audience: Audience) -> impl Iterator<Item = (&'a Case, &'a Clue)> {
    let all = viewer.campaign.open_cases().flat_map(|case| case.clues.iter().map(move |clue| (case, clue)));
    all.filter(move |(_, clue)| audience.may_see(Secret::Clue(clue)))
}

#[derive(Clone, Copy)]
enum Picked<'a> {
    Own(&'a Case, &'a Clue),
    Generated(ClueId),
}

/// Of two with one name, the GM's own wins.
fn pick<'a>(
    typed: &Name,
    own: Vec<(&'a Case, &'a Clue)>,
    generated: impl IntoIterator<Item = mystery::Evidence<'a>>,
    otherwise: &str,
) -> Result<Picked<'a>> {
    let own = own.into_iter().map(|(case, clue)| (&clue.name, Picked::Own(case, clue)));
    let clues: Vec<_> =
        own.chain(generated.into_iter().map(|it| (it.name, Picked::Generated(it.id)))).collect();
    names::pick(typed.as_str(), &clues, |name| name.as_str())
        .map_err(|miss| Refusal::miss(typed.as_str(), miss, "clue", otherwise))
}

fn change(table: &mut Table, case: crate::ids::CaseId, clue: &Clue, to: Clue) {
    let clues = table.campaign.cases.get_mut(&case).into_iter().flat_map(|case| &mut case.clues);
    clues.filter(|it| *it == clue).take(1).for_each(|it| *it = to.clone());
}

fn complete_hidden(typing: &Typing) -> Vec<Suggestion> {
    typing.among(
        known(typing.viewer, typing.viewer.audience())
            .filter(|(_, clue)| clue.hidden)
            .map(|(_, clue)| clue.name.as_str())
            .chain(solution::unfound(typing.viewer).into_iter().map(|clue| clue.name.as_str())),
    )
}

command! {
    /// Put a hidden clue on the board
    Reveal("case reveal", Kind::TRUSTED_GM.detective()) => reveal {
        /// Which clue
        clue: Name => complete_hidden,
        /// Which case, if several have such a clue
        case: Option<Name> => complete_case,
    }
}

fn reveal(table: &mut Table, options: Reveal) -> Result {
    let viewer = table.viewer();
    let only =
        options.case.is_some().then(|| case::find(viewer, &options.case)).transpose()?.map(|case| case.id);
    let hidden = known(viewer, viewer.audience())
        .filter(|(case, clue)| clue.hidden && only.is_none_or(|id| id == case.id));
    let hidden: Vec<_> = hidden.collect();
    let generated = solution::unfound(viewer).into_iter();
    let generated =
        generated.filter(|_| only.is_none() || only == viewer.campaign.mystery().map(|it| it.case.id));
    let otherwise = "`/case file` lists the hidden ones.";
    let (case, clue) = match pick(&options.clue, hidden, generated, otherwise)? {
        Picked::Own(case, clue) => (case, clue),
        Picked::Generated(clue) => return solution::reveal(table, clue),
    };
    let (id, hidden, revealed) = (case.id, clue.clone(), Clue { hidden: false, ..clue.clone() });
    let reply = announce(table, &revealed, &case.title);
    change(table, id, &hidden, revealed);
    table.reveals = true;
    Ok(reply)
}

pub fn complete_known(typing: &Typing) -> Vec<Suggestion> {
    let own = known(typing.viewer, Audience::Everyone).map(|(_, clue)| &clue.name);
    typing.among(own.chain(found(typing.viewer).map(|clue| clue.name)).map(Name::as_str))
}

/// What has been found in the generated case, newest first.
pub fn found(viewer: Viewer<'_>) -> impl Iterator<Item = mystery::Evidence<'_>> {
    viewer.campaign.mystery().into_iter().flat_map(|it| it.board().clues).rev()
}

command! {
    /// Confront someone with a clue
    ///
    /// The right clue against someone who is lying breaks the lie, with no roll. The wrong one goes as badly as it could.
    Evidence("evidence", Kind::PLAYER.detective()) => evidence {
        /// Which clue
        clue: Name => complete_known,
        /// Whom
        against: Name => complete::characters,
        r#as: Option<Actor>,
    }
}

fn evidence(table: &mut Table, options: Evidence) -> Result {
    table.identify(&options.r#as)?;
    let (own, otherwise) =
        (known(table.viewer(), Audience::Everyone), "`/case board` lists the clues that you have.");
    let (case, clue) = match pick(&options.clue, own.collect(), found(table.viewer()), otherwise)? {
        Picked::Own(case, clue) => (case.id, clue.clone()),
        Picked::Generated(clue) => return confront::confront(table, clue, &options),
    };
    let me = table.awake_actor(&options.r#as)?;
    let liar = table.viewer().find(&options.against)?.id;
    table.need_awake(liar)?;
    if liar == me {
        refuse!("{} cannot confront themselves. Name someone else.", table.name(me));
    }
    let (outcome, name) = (clue.against(liar), table.name(liar));
    let (tone, result) = if outcome.passes() {
        (Tone::Good, format!("{name}'s story falls apart."))
    } else {
        (Tone::Bad, format!("it proves nothing, and {name} knows it."))
    };
    change(table, case, &clue, Clue { proved: clue.proved || outcome.passes(), ..clue.clone() });
    table.reveals = true;
    let reply = Reply { tone, ..Reply::public() }.line(format!(
        "**{}** confronts **{name}** with: {}.",
        table.name(me),
        clue.name
    ));
    let mut reply = reply.line(format!("**{}**: {result}", views::roll::outcome(outcome)));
    if outcome.passes() {
        solution::break_lie(table, case, liar, &mut reply);
    }
    Ok(reply)
}
