//! This module handles `/case file`, the GM's private view of a case, and the commands that read a
//! case's solution or tell it to the table.

use super::{
    case_list::Close,
    edit::{EditCase, EditClue, EditPerson, EditPlace},
    files::{self, Discard, Export},
    find::{self, complete_any_case},
    reveal::{Reveal, is_hidden},
};
use crate::{
    commands::table::form,
    handler::prelude::*,
    ids::CaseId,
    parse::case_file::fields::{self, CasePart, PROSE, SECRET},
    rules::case::Ending,
    text::Notes,
};

pub fn button(case: CaseId) -> Button {
    Button::new(
        "GM's file",
        File {
            case: Some(case_by_id(case)),
            ..File::default()
        },
    )
}

fn any_part(typing: &Typing) -> Vec<Suggestion> {
    typing.among(find::part_names(typing, |_, _| true))
}

command! {
    /// Show the case in private, with all that is still hidden
    File("case file", CommandKind::TRUSTED_GM.detective().reads()) => file {
        /// Which case, if not the newest open one
        case: Option<Name> => complete_any_case,
        page: Option<Page>,
        /// One place, person or clue, in full
        about: Option<Name> => any_part,
    }
}

pub fn reveal_button(view: CaseView, name: &Name, part: CasePart) -> Option<Button> {
    let mut reveal = Reveal {
        case: Some(case_by_id(view.case.id)),
        ..Reveal::default()
    };
    match part {
        CasePart::Place(_) => reveal.place = Some(name.clone()),
        CasePart::Person(_) => reveal.person = Some(name.clone()),
        _ => reveal.clue = Some(Phrase::clipped(name.as_str())),
    }
    (view.case.is_open() && is_hidden(view.case, part))
        .then(|| Button::new(format!("Reveal {}", name.as_str()), reveal))
}

fn file(ctx: &mut Context, File { case, page, about }: File) -> Result {
    let view = find::gm_view(ctx.viewer(), find::any_case(ctx.viewer(), &case)?);
    let id = case_by_id(view.case.id);
    let script = &view.case.script;
    let parts = find::parts(view);
    if let Some(name) = about {
        return ctx.answer(show_part(
            view,
            find::among(name.as_str(), &parts, "place, person or clue")?,
        )?);
    }
    let mut reply = paging::page(views::case::file::screen(view), &page, |page| File {
        case: Some(id.clone()),
        page,
        about: None,
    });
    reply.menu(
        "Reveal…",
        parts
            .iter()
            .rev()
            .filter_map(|(name, part)| reveal_button(view, name, *part)),
    );
    if view.sees_secrets() {
        for (prompt, clues) in [
            ("Read or edit a place or a person…", false),
            ("Read or edit a clue…", true),
        ] {
            let open = |(name, _): &(Name, CasePart)| {
                Button::new(
                    name.as_str(),
                    File {
                        case: Some(id.clone()),
                        page: None,
                        about: Some(name.clone()),
                    },
                )
                .in_place()
            };
            reply.menu(
                prompt,
                parts
                    .iter()
                    .filter(|it| matches!(it.1, CasePart::Clue(_)) == clues)
                    .map(open),
            );
        }
        let secret = script
            .secret
            .as_ref()
            .map(|it| Prose::new(it.as_str()))
            .transpose();
        let boxes = Vec::from_iter(
            ["briefing"]
                .into_iter()
                .chain(secret.is_ok().then_some("secret"))
                .chain(["solution"]),
        );
        let prose = EditCase {
            case: id.clone(),
            briefing: script.briefing.clone(),
            secret: secret.unwrap_or_default(),
            solution: script.solution.clone(),
        };
        reply.offer_all([
            form::button("Edit the briefing", prose, &boxes),
            files::preview_button(view.case),
            Button::new(
                "Export",
                Export {
                    case: Some(id.clone()),
                },
            ),
        ]);
    }
    reply.offer(Button::new(
        "Solution",
        Solution {
            case: Some(id.clone()),
        },
    ));
    if view.campaign.awaits_a_gm(view.case) && view.case.ending.is_none() {
        reply.offer(super::case_list::handover_button(view.case));
    } else if view.case.draft {
        reply.offer_all([
            files::start_button(view.case),
            Button::new("Throw the draft away", Discard { case: id }),
        ]);
    } else if view.case.is_open() && view.case.accusation.is_some() {
        let close = |label, result| {
            Button::new(
                label,
                Close {
                    result,
                    bonus: None,
                    case: Some(id.clone()),
                },
            )
            .one_of(0)
        };
        reply.offer_all([
            close("Close as solved", Ending::Solved),
            close("Close as failed", Ending::Failed),
        ]);
    }
    ctx.answer(reply)
}

/// Shows one place, person or clue in full, with buttons to reveal, edit and remove it.
fn show_part(view: CaseView, part: CasePart) -> Result<Reply> {
    if !view.sees_secrets() {
        refuse!("This case is sealed. `/case solution` opens it.");
    }
    let script = &view.case.script;
    let case = Some(case_by_id(view.case.id));
    let name = part.name(script).cloned().unwrap_or_default();
    let given = |key: &&'static str| Some((*key, fields::get(script, part, key)?));
    let texts = [PROSE]
        .iter()
        .chain(part.subheadings())
        .filter_map(given)
        .map(|(key, text)| (key, Notes::clipped(&text)));
    let mut reply = views::case::file::part(
        view,
        &name,
        part.keys().iter().filter_map(given).collect(),
        texts.collect(),
    );
    reply.offer_all(reveal_button(view, &name, part).map(Button::primary));
    let (mut call, boxes): (Invocation, &[&str]) = match part {
        CasePart::Place(_) => (
            EditPlace {
                name,
                case,
                ..Default::default()
            }
            .into(),
            &[PROSE, "secret", "address", "check", "picture"],
        ),
        CasePart::Person(_) => (
            EditPerson {
                name,
                case,
                ..Default::default()
            }
            .into(),
            &[PROSE, "says", "confesses", "broken-by", "secret"],
        ),
        _ => (
            EditClue {
                name,
                case,
                ..Default::default()
            }
            .into(),
            &[PROSE, "secret", "leads-to", "picture"],
        ),
    };
    // Imported notes can be too long for a form's box. Such notes have to be edited in the file.
    let is_too_long = fields::get(script, part, SECRET).is_some_and(|it| Prose::new(&it).is_err());
    let boxes = Vec::from_iter(
        boxes
            .iter()
            .copied()
            .filter(|&option| option != SECRET || !is_too_long),
    );
    let mut remove = call.clone();
    remove.args.insert("remove".to_owned(), "true".to_owned());
    call.args.extend(boxes.iter().filter_map(|option| {
        Some((
            option.to_string(),
            fields::get(script, part, &option.replace('-', " "))?,
        ))
    }));
    if view.case.ending.is_none() && !view.campaign.awaits_a_gm(view.case) {
        reply.offer(form::button("Edit", call, &boxes));
        // A generated case's solution refers to all of its people and places, so only its clues can
        // be removed.
        if script.night.is_none() || matches!(part, CasePart::Clue(_)) {
            reply.offer(Button::new("Remove", remove));
        }
    }
    Ok(reply.button(
        Button::new(
            "Back",
            File {
                case: Some(case_by_id(view.case.id)),
                ..File::default()
            },
        )
        .in_place(),
    ))
}

command! {
    /// Read the solution of a case, in private
    ///
    /// If I am running the case I ask you to confirm, and tell the table that you have. Then `/case file` shows all of it.
    Solution("case solution", CommandKind::TRUSTED_GM.detective().reads()) => solution {
        /// Which case, if not the newest open one
        case: Option<Name> => complete_any_case,
    }
}

fn solution(ctx: &mut Context, Solution { case }: Solution) -> Result {
    let viewer = ctx.viewer();
    let newest = |refusal| {
        find::cases(viewer, false)
            .next_back()
            .filter(|_| case.is_none())
            .ok_or(refusal)
    };
    let view = find::gm_view(viewer, find::any_case(viewer, &case).or_else(newest)?);
    ctx.answer(if view.sees_secrets() {
        views::case::file::solution(view).button(button(view.case.id))
    } else {
        let unseal = Button::new(
            "Show the solution",
            Unseal {
                case: case_by_id(view.case.id),
            },
        );
        views::case::file::confirm_solution(ctx.audience(), view.case).button(unseal)
    })
}

command! {
    /// Show a solution to a GM who has confirmed that they want it
    Unseal("unseal", CommandKind::TRUSTED_GM.detective().unlisted()) => unseal {
        case: Name,
    }
}

fn unseal(ctx: &mut Context, Unseal { case }: Unseal) -> Result {
    let id = find::any_case(ctx.viewer(), &Some(case.clone()))?.id;
    let user = ctx.caller.user;
    ctx.play(|referee| referee.read_solution(id, user))?;
    solution(ctx, Solution { case: Some(case) })
}

command! {
    /// Tell the table the solution of a closed case
    Tell("tell-solution", CommandKind::TRUSTED_GM.detective().unlisted()) => tell {
        case: Name,
    }
}

fn tell(ctx: &mut Context, Tell { case }: Tell) -> Result {
    let case = find::case(ctx.viewer(), &Some(case))?;
    if case.is_open() {
        refuse!("That case is open. `/case close` comes first.");
    }
    let id = case.id;
    ctx.answer(Reply::to(ctx.audience()).line("The table has it now."))?;
    ctx.play(|referee| referee.tell_solution(id))
}
