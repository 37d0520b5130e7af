//! `/case`: finding, opening and closing cases.

use std::collections::BTreeMap;

use crate::{
    referee::detective::case::CaseFoul,
    rules::detective::{
        case::{Case, Crime, Ending},
        money::Money,
    },
    table::{prelude::*, viewer::Viewer},
    text::names,
};

pub fn complete_case(typing: &Typing) -> Vec<Suggestion> {
    typing.among(typing.viewer.campaign.cases.values().rev().map(|case| case.title.as_str()))
}

/// The case that is named, or else the newest open one, and for a player the newest that they are on.
pub fn find<'a>(viewer: Viewer<'a>, title: &Option<Name>) -> Result<&'a Case> {
    let campaign = viewer.campaign;
    let Some(title) = title else {
        let own =
            viewer.own_character(&None)?.filter(|_| !viewer.is_gm()).and_then(|it| campaign.case_of(it));
        return own.or(campaign.open_cases().next()).ok_or_else(|| {
            Refusal::new("No case is open. A GM starts one with `/case open title:The pawnshop`.")
        });
    };
    if let Some(case) = title.as_str().strip_prefix('#').and_then(|id| campaign.cases.get(&id.parse().ok()?))
    {
        return Ok(case);
    }
    // A title that was used twice means the newer case, but a miss lists titles oldest first.
    let newest: BTreeMap<&Name, &Case> = campaign.cases.values().map(|case| (&case.title, case)).collect();
    let titled: Vec<_> = campaign.cases.values().map(|case| (&case.title, newest[&case.title])).collect();
    names::pick(title.as_str(), &titled, |title| title.as_str())
        .map_err(|miss| Refusal::miss(title.as_str(), miss, "case", "`/case list` shows them."))
}

pub fn find_open<'a>(table: &'a mut Table, title: &Option<Name>) -> Result<&'a mut Case> {
    let (id, closed) = (find(table.viewer(), title)?.id, table.refusal(CaseFoul::Closed));
    table.campaign.cases.get_mut(&id).filter(|case| case.is_open()).ok_or(closed)
}

command! {
    /// Open a case of your own
    ///
    /// The title of a shelved case reopens it, as a cold one.
    Open("case open", Kind::GM.detective()) => open {
        /// What to call it
        title: Name,
        /// What kind of crime
        kind: Option<Crime>,
        /// A cold case: called checks are one step harder
        cold: Option<bool>,
        /// Who works it, with commas between them. Everyone, unless told
        who: Option<Prose> => complete::character_list,
    }
}

fn open(table: &mut Table, Open { title, kind, cold, who }: Open) -> Result {
    let crew = who.map(|list| table.viewer().find_all(&list)).transpose()?;
    table.play(|referee| {
        referee.open_case(Case { title, crime: kind, cold: cold == Some(true), ..Case::default() }, crew)
    })
}

command! {
    /// List the cases, open and closed
    List("case list", Kind::PLAYER.detective().reads()) => list {
        page: Option<Page>,
    }
}

fn list(table: &mut Table, List { page }: List) -> Result {
    let mut reply = Reply::to(table.audience());
    if table.campaign.open_cases().next().is_none() {
        reply.say(views::case::BETWEEN_CASES);
    }
    let rows = table.campaign.cases.values().rev().map(views::case::heading).collect();
    table.answer(paging::page((reply, rows), &page, |page| List { page }))
}

command! {
    /// Between cases, ask the Captain for a cold one
    Request("case request", Kind::PLAYER.detective()) => request {
        r#as: Option<Actor>,
    }
}

fn request(table: &mut Table, Request { r#as }: Request) -> Result {
    let who = table.settle_awake_actor(&r#as)?;
    table.play(|referee| referee.request_cold_case(who))
}

command! {
    /// Close the case, and count it toward careers
    Close("case close", Kind::GM.detective()) => close {
        /// How it ended. Cold shelves it, and counts neither way
        result: Ending,
        /// A bonus or a fee for each detective on it
        bonus: Option<Money>,
        /// Which case, if not the newest open one
        case: Option<Name> => complete_case,
    }
}

fn close(table: &mut Table, Close { result, bonus, case }: Close) -> Result {
    let case = find(table.viewer(), &case)?.id;
    table.play(|referee| referee.close_case(case, result, bonus.unwrap_or_default()))
}
