//! This module imports and exports cases as Markdown files.

use super::{
    case_list::Start,
    find::{self, complete_any_case},
    gm_file,
};
use crate::{
    campaign::channels::Listener,
    handler::prelude::*,
    parse::{
        case_file::{self, ParsedCase, fields::normalised},
        value::Upload,
    },
    rules::case::{
        Discovery, GENERATED_KEPT, MOST_OF_EACH, Script,
        correction::{Correction, Part},
    },
    text::names::identity,
};

const PARTS_ON_A_PAGE: usize = 6;

command! {
    /// Add a case from a Markdown file, as a private draft
    ///
    /// I show what players will read, count what I kept secret, and report any holes. `/case start` opens it. The same title again replaces the draft, or corrects the running case and keeps what has been found.
    Import("case import", CommandKind::GM.detective()) => import {
        /// The case. /case library has a template
        file: Upload,
    }
}

fn import(ctx: &mut Context, Import { file }: Import) -> Result {
    let name = ctx.env.file_name.map(Phrase::clipped);
    correct(
        ctx,
        Correct {
            file,
            name,
            remove: None,
        },
    )
}

command! {
    /// Correct the running case from a file, once a GM has seen what that would remove
    Correct("case-correct", CommandKind::TRUSTED_GM.detective().unlisted()) => correct {
        file: Upload,
        /// The name of the file, which is the title of a case that has no other
        name: Option<Phrase>,
        /// Whether to remove what the table knows of and the file lacks
        remove: Option<bool>,
    }
}

/// Corrects the running case that has the file's title. If a GM runs no such case, the file becomes
/// a draft.
fn correct(ctx: &mut Context, options: Correct) -> Result {
    let parsed = case_file::read(&options.file.0, options.name.as_ref().map(Phrase::as_str))?;
    let campaign = &*ctx.campaign;
    let is_meant = |it: &&Case| {
        campaign.gm_runs(it)
            && identity(it.title().as_str()) == identity(parsed.script.title.as_str())
    };
    let Some(running) = campaign.open_cases().find(is_meant) else {
        return import_draft(ctx, parsed);
    };
    let mut correction = Correction::new(running, parsed.script, |name| normalised(name.as_str()));
    let Correction { added, changed, .. } = correction;
    let finds = Vec::from_iter(campaign.finds_for(Listener::Gm, running.id).map(|it| it.1));
    let Case {
        script, progress, ..
    } = running;
    let known = Vec::from_iter(
        correction
            .missing
            .iter()
            .copied()
            .filter(|part| match *part {
                Part::Lead(lead) => {
                    progress.knows(script, lead) || finds.contains(&&Discovery::Lead(lead))
                }
                Part::Clue(clue) => {
                    progress.has(clue)
                        || progress.given.contains_key(&clue)
                        || finds.contains(&&Discovery::Clue(clue))
                }
            }),
    );
    let names = |parts: &[Part]| {
        Vec::from_iter(parts.iter().filter_map(|part| match *part {
            Part::Lead(lead) => script.name(lead).cloned(),
            Part::Clue(clue) => script.clue_name(clue).cloned(),
        }))
    };
    if options.remove.is_none() && !known.is_empty() {
        let answer = |label, remove| {
            Button::new(
                label,
                Correct {
                    remove: Some(remove),
                    ..options.clone()
                },
            )
            .until_replaced()
            .in_place()
        };
        let question = views::case::file::confirm_correction(
            ctx.audience(),
            running,
            added,
            changed,
            &names(&known),
        );
        return ctx.answer(question.buttons([
            answer("Keep them", false).primary(),
            answer("Remove them", true),
        ]));
    }
    correction.remove_missing(if options.remove == Some(true) {
        &[]
    } else {
        &known
    });
    let summary = views::case::file::corrected(added, changed, &names(&correction.missing));
    let corrected = &correction.case.script;
    if [
        corrected.places.len(),
        corrected.people.len(),
        corrected.clues.len(),
    ]
    .iter()
    .any(|&it| it > MOST_OF_EACH)
    {
        refuse!(
            "With what you keep, the case would have more than {} places, people or clues. Take some out of the file.",
            MOST_OF_EACH
        );
    }
    case_file::size::check_export(corrected)?;
    let id = running.id;
    ctx.play(|referee| referee.correct_case(correction.case))?;
    let view = find::gm_view(
        ctx.viewer(),
        find::case(ctx.viewer(), &Some(case_by_id(id)))?,
    );
    let reply = views::case::report::show(view, Some(summary), &parsed.secrets, &parsed.warnings);
    ctx.answer(reply.buttons([preview_button(view.case), gm_file::button(id)]))
}

pub(super) fn import_draft(
    ctx: &mut Context,
    ParsedCase {
        script,
        secrets,
        warnings,
    }: ParsedCase,
) -> Result {
    case_file::size::check_export(&script)?;
    let id = ctx.play(|referee| referee.draft_case(script))?;
    let view = find::gm_view(
        ctx.viewer(),
        find::any_case(ctx.viewer(), &Some(case_by_id(id)))?,
    );
    let mut reply = views::case::report::show(view, None, &secrets, &warnings);
    match ask_about_namesakes(view) {
        Some((text, buttons)) => {
            reply.divider();
            reply.say(text);
            reply.card.buttons = buttons;
        }
        None => reply.offer(start_button(view.case)),
    }
    if view.sees_secrets() {
        reply.offer_all([preview_button(view.case), gm_file::button(id)]);
    }
    ctx.answer(reply)
}

pub fn preview_button(case: &Case) -> Button {
    Button::new(
        "What players can read",
        Preview {
            case: case_by_id(case.id),
            page: None,
        },
    )
}

command! {
    /// Page through everything in a case that players can ever read
    Preview("case-preview", CommandKind::TRUSTED_GM.detective().reads().unlisted()) => preview {
        case: Name,
        page: Option<Page>,
    }
}

fn preview(ctx: &mut Context, Preview { case, page }: Preview) -> Result {
    let view = find::gm_view(
        ctx.viewer(),
        find::any_case(ctx.viewer(), &Some(case.clone()))?,
    );
    if !view.sees_secrets() {
        refuse!("This case is sealed. `/case solution` opens it.");
    }
    let (mut reply, entries) = views::case::report::preview(view);
    let pages = entries.len().div_ceil(PARTS_ON_A_PAGE);
    let page = Page::number(&page).min(pages);
    reply.say_all(
        entries
            .into_iter()
            .skip((page - 1) * PARTS_ON_A_PAGE)
            .take(PARTS_ON_A_PAGE),
    );
    paging::add_footer(&mut reply, page, pages);
    reply.offer_all(paging::page_buttons(page, pages, |page| Preview {
        case: case.clone(),
        page,
    }));
    ctx.answer(reply)
}

pub fn start_button(draft: &Case) -> Button {
    Button::new(
        "Start the case",
        Start {
            case: Some(case_by_id(draft.id)),
            who: None,
        },
    )
    .primary()
}

/// Returns the draft's people who share a name with a character in the campaign, unless a GM has
/// already said whether they are the same people.
fn namesakes<'a>(campaign: &'a Campaign, draft: &Case) -> Vec<(PersonId, &'a Character)> {
    let names = std::collections::BTreeMap::from_iter(
        campaign
            .cast_with_hidden()
            .map(|it| (identity(it.name.as_str()), it)),
    );
    let unsettled =
        draft.script.people.iter().filter(|(who, _)| {
            !draft.progress.namesakes && !draft.progress.sheets.contains_key(who)
        });
    unsettled
        .filter_map(|(&who, person)| Some((who, *names.get(&identity(person.name.as_str()))?)))
        .collect()
}

/// Returns a question, with its buttons, that asks whether the namesakes are the same people. It
/// returns `None` if there are no namesakes, or if the case is sealed from the caller, because the
/// question would reveal who is in the case.
pub fn ask_about_namesakes(view: CaseView) -> Option<(Line, Vec<Button>)> {
    let names = Vec::from_iter(
        namesakes(view.campaign, view.case)
            .into_iter()
            .map(|(_, it)| &it.name),
    );
    let answer = |label, same| {
        Button::new(
            label,
            Namesakes {
                case: case_by_id(view.case.id),
                same,
            },
        )
        .one_of(0)
    };
    (view.sees_secrets() && !names.is_empty()).then(|| {
        (
            views::case::file::namesakes(&names),
            vec![
                answer("Use the same people", true),
                answer("Make new ones", false),
            ],
        )
    })
}

command! {
    /// Say whether a draft's people are the characters who have their names
    Namesakes("case-namesakes", CommandKind::TRUSTED_GM.detective().unlisted()) => resolve_namesakes {
        case: Name,
        same: bool,
    }
}

fn resolve_namesakes(ctx: &mut Context, Namesakes { case, same }: Namesakes) -> Result {
    let mut draft =
        find::titled(&case, find::cases(ctx.viewer(), true).filter(|it| it.draft))?.clone();
    for (who, character) in namesakes(&ctx.campaign, &draft)
        .into_iter()
        .filter(|_| same)
    {
        draft.progress.sheets.insert(who, character.id);
        draft.progress.borrowed.insert(who);
    }
    draft.progress.namesakes = !same;
    let said = if same {
        text!("They keep the sheets that they have.")
    } else {
        text!("The new ones get a number after their names, until `/npc edit` gives them others.")
    };
    ctx.answer(
        Reply::to(ctx.audience())
            .line(said)
            .button(start_button(&draft)),
    )?;
    ctx.record(|it| it.save_case(draft));
    Ok(())
}

command! {
    /// Throw a draft away
    Discard("case-discard", CommandKind::TRUSTED_GM.detective().unlisted()) => discard {
        case: Name,
    }
}

fn discard(ctx: &mut Context, Discard { case }: Discard) -> Result {
    let draft = find::titled(&case, find::cases(ctx.viewer(), true).filter(|it| it.draft))?.clone();
    ctx.record(|it| it.discard_draft(draft.id));
    ctx.answer(
        Reply::to(ctx.audience()).line(text!("The draft of **{}** is thrown away.", draft.title())),
    )
}

command! {
    /// Save a case as a file, unplayed
    Export("case export", CommandKind::TRUSTED_GM.detective().reads()) => export {
        /// Which case, if not the newest
        case: Option<Name> => complete_any_case,
    }
}

fn export(ctx: &mut Context, Export { case }: Export) -> Result {
    let viewer = ctx.viewer();
    let found = find::any_case(viewer, &case).or_else(|refusal| {
        find::cases(viewer, true)
            .next_back()
            .filter(|_| case.is_none())
            .ok_or(refusal)
    });
    let view = find::gm_view(viewer, found?);
    if !view.sees_secrets() {
        refuse!(
            "The file would give {} away. Read its solution first, with `/case solution`.",
            view.case.title()
        );
    } else if view.case.is_pruned() {
        refuse!(
            "Only the ending of {} is left, since I keep the last {} generated cases whole.",
            view.case.title(),
            GENERATED_KEPT
        );
    } else if case_file::fields::parts(&view.case.script).next().is_none() {
        refuse!(
            "{} has no place, person or clue to save yet. `/case clue` adds one.",
            view.case.title()
        );
    }
    ctx.answer(views::case::file::markdown(
        view.audience,
        view.case.title(),
        case_file::write(&with_sheets(view)),
        "as a file, spoilers and all",
    ))
}

/// Returns the script to export. In a case that was typed in, each person who is only a name gets
/// the details from their NPC's sheet.
fn with_sheets(view: CaseView) -> Script {
    let mut script = view.case.script.clone();
    for (&who, person) in script
        .people
        .iter_mut()
        .filter(|(_, it)| it.is_only_a_name() && view.case.origin == Default::default())
    {
        let Some(npc) = view.sheet(who).filter(|it| it.is_npc()) else {
            continue;
        };
        let sheet = &npc.detective;
        let line = |detail| {
            npc.details
                .get(&detail)
                .map(|it| Phrase::clipped(it.as_str()))
        };
        person.name = view.name(Lead::Question(who));
        person.look = npc.details.get(&Detail::Look).cloned();
        person.occupation = line(Detail::Occupation);
        person.address = line(Detail::Address);
        person.skills = sheet.skills.clone();
        person.boss = sheet.boss;
        person.police = sheet.police;
        person.difficulty = sheet.difficulty;
    }
    script
}
