//! `/case`: finding, opening and closing cases.

use std::collections::BTreeMap;

use super::{board, career, stress};
use crate::{
    commands::{
        complete::{Suggestion, Typing},
        deciding, paging,
        prelude::*,
        viewer::Viewer,
    },
    ids::CaseId,
    rules::detective::{
        case::{Case, Crime, Ending},
        money::Money,
    },
    text::names,
};

const MOST_CASES: usize = 500;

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

pub fn reference(id: CaseId) -> Option<Name> {
    Some(Name::clipped(&format!("#{id}")))
}

pub fn open_case<'a>(table: &'a mut Table, title: &Option<Name>) -> Result<&'a mut Case> {
    let id = find(table.viewer(), title)?.id;
    table.campaign.cases.get_mut(&id).filter(|case| case.is_open()).ok_or_else(|| {
        Refusal::new(
            "That case is closed. `/case open` starts another, or reopens a shelved one by its title.",
        )
    })
}

/// A case with nothing on its board, not yet in the campaign.
pub fn blank(
    table: &mut Table,
    title: Name,
    crime: Option<Crime>,
    cold: bool,
    who: &Option<Prose>,
) -> Result<Case> {
    let crew = who.as_ref().map(|list| table.viewer().find_all(list)).transpose()?;
    if let Some(&npc) = crew.iter().flatten().find(|&&who| table.get(who).is_ok_and(Character::is_npc)) {
        refuse!(
            "{} is an NPC, and only players' characters work a case. Use `/case suspect` for them.",
            table.name(npc)
        );
    } else if table.campaign.cases.len() >= MOST_CASES {
        refuse!("A campaign holds {MOST_CASES} cases. Start another with `/campaign start here:true`.");
    }
    let crew = crew.map(|crew| crew.into_iter().collect());
    Ok(Case {
        id: table.campaign.new_id(),
        title,
        crime,
        cold,
        opened: table.campaign.clock,
        crew,
        ..Case::default()
    })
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

fn open(table: &mut Table, options: Open) -> Result {
    let mut case = blank(table, options.title, options.kind, options.cold == Some(true), &options.who)?;
    match table
        .campaign
        .cases
        .values()
        .rev()
        .find(|old| names::fold(old.title.as_str()) == names::fold(case.title.as_str()))
    {
        Some(old) if old.is_open() => refuse!("{} is open already. `/case board` shows it.", old.title),
        Some(old) if old.ending == Some(Ending::Cold) => {
            case = Case { cold: true, ending: None, crew: case.crew, ..old.clone() }
        }
        _ => {}
    }
    let mut reply = Reply::public();
    views::case::briefing(&mut reply, table.campaign, &case);
    reply.buttons.push(board::button(case.id));
    table.campaign.cases.insert(case.id, case);
    Ok(reply)
}

command! {
    /// List the cases, open and closed
    List("case list", Kind::PLAYER.detective().reads()) => list {
        page: Option<Page>,
    }
}

fn list(table: &mut Table, List { page }: List) -> Result {
    let mut reply = table.private();
    reply
        .lines
        .extend(table.campaign.open_cases().next().is_none().then(|| views::case::BETWEEN_CASES.to_owned()));
    paging::show(
        &mut reply,
        table.campaign.cases.values().rev().map(views::case::heading).collect(),
        &page,
        |page| List { page },
    );
    Ok(reply)
}

command! {
    /// Between cases, ask the Captain for a cold one
    Request("case request", Kind::PLAYER.detective()) => request {
        r#as: Option<Actor>,
    }
}

fn request(table: &mut Table, Request { r#as }: Request) -> Result {
    let who = table.awake_actor(&r#as)?;
    let character = table.get(who)?;
    if let Some(case) = table.campaign.case_of(character) {
        refuse!("{} is still on {}. The Captain wants that closed first.", character.name, case.title);
    }
    let career = &character.detective.career;
    let mut reply = Reply::public().line(format!("**{}** asks the Captain for a cold case.", character.name));
    reply.say(format!(
        "That takes good standing, which is for the GM to judge: {} solved and {} failed at this rank.",
        career.solved, career.failed
    ));
    reply.ping(table.campaign.rights.gms.first().copied().filter(|_| !table.viewer().is_gm()));
    let hand_over = |title: &Name| Open {
        title: title.clone(),
        kind: None,
        cold: Some(true),
        who: Some(list_by_id([who])),
    };
    let shelved = table.campaign.cases.values().rev().filter(|case| case.ending == Some(Ending::Cold));
    reply.menu(
        "GM: reopen a case",
        shelved.map(|case| {
            Button::new(format!("Reopen {}", case.title.as_str()), hand_over(&case.title)).one_of(0)
        }),
    );
    Ok(reply)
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
    let id = open_case(table, &case)?.id;
    let mut reply = Reply::public();
    wind_up(table, id, result, bonus.unwrap_or_default(), &mut reply)?;
    Ok(reply)
}

/// Ends a case, and pays out what it earned.
pub fn wind_up(table: &mut Table, id: CaseId, ending: Ending, bonus: Money, reply: &mut Reply) -> Result<()> {
    let case = open_case(table, &reference(id))?;
    case.ending = Some(ending);
    let case = case.clone();
    let crew: Vec<CharacterId> =
        table.campaign.cast().filter(|it| case.has_on_it(it)).map(|it| it.id).collect();
    deciding::settle(table, |decision| decision.involved.iter().any(|who| crew.contains(who)))?;
    reply.tone = if ending == Ending::Solved { Tone::Good } else { Tone::Bad };
    reply.say(views::case::heading(&case));
    for who in crew {
        table.book(who, bonus, &format!("for {}", case.title.as_str()))?;
        let character = table.get_mut(who)?;
        let mut news = Vec::from_iter((bonus.0 > 0).then(|| format!("{bonus} for the work")));
        if ending == Ending::Solved {
            let reward = character.detective.solve_case();
            let sheet = &character.detective;
            news.push(format!("{} solved", counted(sheet.career.solved_in_all, "case", "cases")));
            news.extend(
                reward.skill_point.then(|| format!("Skill points {} (+1)", sheet.skill_points.total())),
            );
            news.extend(reward.noir_point.then(|| format!("Noir Points {} (+1)", sheet.career.noir_points)));
            news.extend(sheet.career.next_rank().ok().map(|rank| format!("may try for {rank}")));
            if !reply.buttons.iter().any(|it| it.offer.label == "Career") {
                reply.buttons.push(Button::new("Career", career::Show::default()));
            }
        }
        reply.lines.extend((!news.is_empty()).then(|| format!("**{}** · {}", character.name, dotted(news))));
        if ending == Ending::Failed {
            character.detective.career.failed += 1;
            stress::strike(table, who, "the failed case", reply)?;
        }
    }
    Ok(())
}
