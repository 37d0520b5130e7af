//! Clues, and `/evidence`.

use super::case::{self, complete_case};
use crate::{
    campaign::{investigation::Casefile, secrets::Secret},
    commands::mystery::known,
    ids::CaseId,
    rules::{
        detective::case::{Case, Clue, MOST_ON_A_BOARD},
        mystery::{self, ClueId},
    },
    table::{prelude::*, viewer::Viewer},
    text::names::{self, fold},
};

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
    let viewer = table.viewer();
    let play = table.campaign.in_play(case::find(viewer, &options.case)?.id);
    if let Some((play, unfound)) = play.and_then(|play| Some((play, play.unfound(known::reader(viewer))?)))
        && let Some(clue) =
            play.board().clues.iter().chain(&unfound).find(|it| is_same(it.name, &options.name))
    {
        return reword(table, play.case.id, (clue.id, clue.name.clone()), options);
    }
    let exposes = options.exposes.map(|name| viewer.find(&name).map(|it| it.id)).transpose()?;
    let audience = viewer.audience();
    let case = case::find_open(table, &options.case)?;
    // Someone who may not see a hidden clue must not learn of it by naming another the same.
    let known = case
        .clues
        .iter()
        .position(|it| audience.may_see(Secret::Clue(it)) && is_same(&it.name, &options.name));
    if known.is_none() && case.clues.is_full() {
        refuse!("The board holds {MOST_ON_A_BOARD} clues. Add to one that is there, by naming it.");
    }
    let old = known.map(|at| case.clues.remove(at)).unwrap_or_default();
    let clue = Clue {
        name: options.name,
        detail: options.detail.or(old.detail),
        exposes: exposes.or(old.exposes),
        hidden: options.hidden.unwrap_or(old.hidden),
        proved: old.proved && exposes.is_none(),
    };
    let at = known.unwrap_or(case.clues.len());
    case.clues.insert(at, clue.clone());
    let case = case.id;
    if !clue.hidden {
        table.answer(views::case::clue_shown(table.campaign, case, &clue))?;
    }
    // Discord shows a public command's options, so a secret among them makes the answer private.
    if exposes.is_some() || clue.hidden {
        table.answer(views::case::clue_filed(table.campaign, case, &clue, audience))?;
    }
    Ok(())
}

fn is_same(one: &Name, other: &Name) -> bool {
    fold(one.as_str()) == fold(other.as_str())
}

/// A GM who has read the solution gives new words to one of a generated case's own clues.
fn reword(table: &mut Table, case: CaseId, (clue, name): (ClueId, Name), options: Add) -> Result {
    let (Some(detail), None, None) = (options.detail, options.exposes, options.hidden) else {
        refuse!(
            "{name} is one of the case's own clues, and only its `detail` can change. `/case reveal` hands it over, and a new name makes a clue of yours."
        )
    };
    if let Some(Casefile(mystery)) = table.campaign.casefiles.get_mut(&case) {
        mystery.reword(clue, detail.clone());
    }
    table.answer(views::case::mystery::reworded(table.caller.user, &name, &detail))
}

/// The clues of open cases that this audience knows of.
fn own<'a>(viewer: Viewer<'a>, audience: Audience) -> impl Iterator<Item = (&'a Case, &'a Clue)> {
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

fn complete_hidden(typing: &Typing) -> Vec<Suggestion> {
    let hidden = own(typing.viewer, typing.viewer.audience()).filter(|(_, clue)| clue.hidden);
    let unfound = known::unfound(typing.viewer).into_iter().map(|clue| clue.name);
    typing.among(hidden.map(|(_, clue)| &clue.name).chain(unfound).map(Name::as_str))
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
    let only = if options.case.is_some() { Some(case::find(viewer, &options.case)?.id) } else { None };
    let is_meant = |case: &Case| only.is_none_or(|id| id == case.id);
    let hidden = own(viewer, viewer.audience()).filter(|(case, clue)| clue.hidden && is_meant(case));
    let is_generated = viewer.campaign.mystery().is_some_and(|it| is_meant(it.case));
    let generated = if is_generated { known::unfound(viewer) } else { Vec::new() };
    match pick(&options.clue, hidden.collect(), generated, "`/case file` lists the hidden ones.")? {
        Picked::Own(case, clue) => {
            let (case, clue) = (case.id, clue.clone());
            table.play(|referee| referee.reveal_clue(case, &clue))
        }
        Picked::Generated(clue) => table.play(|referee| referee.hand_over_clue(clue)),
    }
}

fn complete_known(typing: &Typing) -> Vec<Suggestion> {
    let own = own(typing.viewer, Audience::Everyone).map(|(_, clue)| &clue.name);
    typing.among(own.chain(known::found(typing.viewer).map(|clue| clue.name)).map(Name::as_str))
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

fn evidence(table: &mut Table, Evidence { clue, against, r#as }: Evidence) -> Result {
    table.identify(&r#as)?;
    let (viewer, otherwise) = (table.viewer(), "`/case board` lists the clues that you have.");
    match pick(&clue, own(viewer, Audience::Everyone).collect(), known::found(viewer), otherwise)? {
        Picked::Own(case, clue) => {
            let (case, clue) = (case.id, clue.clone());
            let (me, liar) = (table.settle_awake_actor(&r#as)?, table.viewer().find(&against)?.id);
            table.play(|referee| referee.show_evidence(me, liar, case, &clue))
        }
        Picked::Generated(clue) => {
            let person = known::person(table, &against)?;
            let Some(me) = known::settle_detective(table, &r#as)? else { return Ok(()) };
            table.play(|referee| referee.confront(me, person, clue))
        }
    }
}
