//! This module handles the commands that open, start, list and close cases, ask for a cold case,
//! and hand a case over to the bot.

use super::{
    files,
    find::{self, complete_case},
};
use crate::{
    handler::prelude::*,
    rules::{
        case::{Crime, Ending, Script},
        detective::{clock::Span, money::Money},
    },
};

command! {
    /// Open a case of your own
    ///
    /// The title of a shelved case reopens it, as a cold one. `/case import` takes a whole case from a file.
    Open("case open", CommandKind::GM.detective().purpose(Purpose::OpenCase)) => open {
        /// What to call it
        title: Name,
        /// What kind of crime
        kind: Option<Crime>,
        /// A cold case: called checks are one step harder
        cold: Option<bool>,
        /// Who works it, with commas between them (default: everyone)
        who: Option<Prose> => complete::character_list,
        /// What the detectives are told
        briefing: Option<Prose>,
        /// How many days they have
        days: Option<Count<1, 366>>,
    }
}

fn open(
    ctx: &mut Context,
    Open {
        title,
        kind,
        cold,
        who,
        briefing,
        days,
    }: Open,
) -> Result {
    let crew = who.map(|list| ctx.viewer().find_all(&list)).transpose()?;
    let days = days.map(|it| Span::days(it.get()));
    ctx.play(|referee| {
        referee.open_case(
            Script {
                title,
                crime: kind,
                cold: cold == Some(true),
                briefing,
                days,
                ..Script::default()
            },
            crew,
        )
    })
}

fn complete_draft(typing: &Typing) -> Vec<Suggestion> {
    typing.among(
        find::cases(typing.viewer, true)
            .rev()
            .filter(|it| it.draft)
            .map(|it| it.title().as_str()),
    )
}

command! {
    /// Open a draft, and tell its briefing
    Start("case start", CommandKind::GM.detective().purpose(Purpose::OpenCase)) => start {
        /// Which draft, if not the newest
        case: Option<Name> => complete_draft,
        /// Who works it, with commas between them (default: everyone)
        who: Option<Prose> => complete::character_list,
    }
}

fn start(ctx: &mut Context, Start { case, who }: Start) -> Result {
    let viewer = ctx.viewer();
    let mut drafts = Vec::from_iter(find::cases(viewer, true).filter(|it| it.draft)).into_iter();
    let draft = match case {
        Some(title) => find::titled(&title, drafts)?,
        None => drafts.next_back().ok_or_else(|| {
            if viewer.campaign.cases.values().any(|it| it.draft) {
                return Refusal::new(views::case::AWAITS_A_GM);
            }
            Refusal::new(text!("There is no draft. `/case import` makes one from a file, and `/case library` has some ready."))
        })?,
    };
    if let Some((text, buttons)) = files::ask_about_namesakes(find::gm_view(viewer, draft)) {
        return Err(Refusal {
            buttons,
            ..Refusal::new(text)
        });
    }
    let id = draft.id;
    let crew = who.map(|list| viewer.find_all(&list)).transpose()?;
    ctx.play(|referee| referee.start_case(id, crew))
}

command! {
    /// List the cases, open and closed
    List("case list", CommandKind::PLAYER.detective().reads()) => list {
        page: Option<Page>,
    }
}

fn list(ctx: &mut Context, List { page }: List) -> Result {
    let mut reply = Reply::to(ctx.audience());
    if ctx.campaign.open_cases().next().is_none() {
        reply.say(views::case::BETWEEN_CASES);
    }
    let rows = find::cases(ctx.viewer(), ctx.viewer().is_trusted())
        .rev()
        .map(views::case::heading)
        .collect();
    ctx.answer(paging::page((reply, rows), &page, |page| List { page }))
}

command! {
    /// Between cases, ask the Captain for a cold one
    Request("case request", CommandKind::PLAYER.detective()) => request {
        r#as: Option<Actor>,
    }
}

fn request(ctx: &mut Context, Request { r#as }: Request) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    ctx.play(|referee| referee.request_cold_case(who))
}

command! {
    /// Close the case, and count it toward careers
    ///
    /// The minor NPCs that came with it are put away. `/npc return` brings one back.
    Close("case close", CommandKind::GM.detective()) => close {
        /// How it ended. Cold shelves it, and counts neither way
        result: Ending,
        /// A bonus or a fee for each detective on it
        bonus: Option<Money>,
        /// Which case, if not the newest open one
        case: Option<Name> => complete_case,
    }
}

fn close(
    ctx: &mut Context,
    Close {
        result,
        bonus,
        case,
    }: Close,
) -> Result {
    let case = find::case(ctx.viewer(), &case)?.id;
    ctx.play(|referee| referee.close_case(case, result, bonus.unwrap_or_default()))
}

command! {
    /// Have me run a case whose GM has gone
    ///
    /// Without its GM a written case is sealed, and stands still. This takes Manage Server, and cannot be undone. I then keep the deadline, play the arrest, and tell the solution at the end.
    Handover("case handover", CommandKind::TRUSTED_GM.detective()) => handover {
        /// Which case or draft, if not the newest open one
        case: Option<Name> => find::complete_any_case,
    }
}

pub fn handover_button(case: &Case) -> Button {
    Button::new(
        "Let the bot run it",
        Handover {
            case: Some(case_by_id(case.id)),
        },
    )
}

fn handover(ctx: &mut Context, Handover { case }: Handover) -> Result {
    let case = find::any_case(ctx.viewer(), &case)?;
    if ctx.campaign.bot_runs(case) {
        refuse!(
            "I run {} already. `/case board` shows how it stands.",
            case.title()
        );
    } else if !ctx.campaign.awaits_a_gm(case) {
        refuse!(
            "I run a written case only where there is no GM. `/campaign gm remove:true` comes first."
        );
    }
    let id = case.id;
    ctx.play(|referee| referee.leave_to_bot(id))
}
