//! This module handles `/case reveal`, which gives hidden parts of a case to the table or to one
//! detective, and the buttons that share private discoveries with the table.

use std::collections::BTreeMap;

use super::find::{
    complete_case, {self},
};
use crate::{
    handler::{Output, prelude::*},
    ids::{CaseId, ClueId},
    parse::case_file::fields::CasePart,
    rules::{case::Discovery, character::Presence},
};

pub fn is_hidden(case: &Case, part: CasePart) -> bool {
    match part {
        CasePart::Clue(clue) => !case.progress.has(clue),
        CasePart::Place(place) => !case.progress.knows(&case.script, Lead::Search(place)),
        CasePart::Person(who) => !case.progress.knows(&case.script, Lead::Question(who)),
        CasePart::Title | CasePart::Solution => false,
    }
}

fn hidden_clues(typing: &Typing) -> Vec<Suggestion> {
    typing.in_list(find::part_names(typing, |case, part| {
        matches!(part, CasePart::Clue(_)) && is_hidden(case, part)
    }))
}

fn hidden_people(typing: &Typing) -> Vec<Suggestion> {
    typing.among(find::part_names(typing, |case, part| {
        matches!(part, CasePart::Person(_)) && is_hidden(case, part)
    }))
}

fn hidden_places(typing: &Typing) -> Vec<Suggestion> {
    typing.among(find::part_names(typing, |case, part| {
        matches!(part, CasePart::Place(_)) && is_hidden(case, part)
    }))
}

command! {
    /// Put hidden clues, a person or a place on the board
    Reveal("case reveal", CommandKind::TRUSTED_GM.detective()) => reveal {
        /// Which clues, with commas between them
        clue: Option<Phrase> => hidden_clues,
        /// Which case, if several have such a name
        case: Option<Name> => complete_case,
        /// Someone whom the players have not heard of
        person: Option<Name> => hidden_people,
        /// A place that they have not heard of
        place: Option<Name> => hidden_places,
        /// Give the clues to this detective alone, who can share them
        to: Option<Name> => complete::characters,
    }
}

fn reveal(
    ctx: &mut Context,
    Reveal {
        clue,
        case,
        person,
        place,
        to,
    }: Reveal,
) -> Result {
    let viewer = ctx.viewer();
    let only = case
        .is_some()
        .then(|| find::case(viewer, &case))
        .transpose()?
        .map(|it| it.id);
    let mut hidden = Vec::new();
    for case in viewer
        .campaign
        .open_cases()
        .filter(|it| only.is_none_or(|id| id == it.id))
    {
        let parts = find::parts(find::gm_view(viewer, case))
            .into_iter()
            .filter(|it| is_hidden(case, it.1));
        hidden.extend(parts.map(|(name, part)| (name, (case.id, part))));
    }
    let of_kind = |kind: &str| {
        Vec::from_iter(
            hidden
                .iter()
                .filter(|it| it.1.1.kind_name() == kind)
                .cloned(),
        )
    };
    let several = |list: &Phrase, among| {
        find::resolve_list(list, among, "hidden clue", |id| {
            (only.unwrap_or_default(), CasePart::Clue(ClueId(id)))
        })
    };
    let clues = of_kind("Clue");
    let mut picked = clue
        .as_ref()
        .map(|list| several(list, &clues).or_else(|_| several(list, &hidden)))
        .transpose();
    // The name may be that of an NPC whom the table has not met, and who is in no case.
    if let (Some(name), None) = (
        person.clone().or(clue
            .as_ref()
            .filter(|_| picked.is_err())
            .map(|it| Name::clipped(it.as_str()))),
        &to,
    ) && find::among(name.as_str(), &of_kind("Person"), "").is_err()
        && let Ok(npc) = viewer.find_among(
            &name,
            viewer
                .campaign
                .cast_with_hidden()
                .filter(|it| it.presence != Presence::Met),
        )
    {
        let who = npc.id;
        let reply = views::character::npc::enters(npc);
        ctx.record(|it| it.introduce(who));
        ctx.undo_flags.reveals = true;
        return ctx.answer(reply);
    }
    for (name, kind) in [(person, "Person"), (place, "Place")] {
        let found = name
            .map(|name| {
                find::among(
                    name.as_str(),
                    &of_kind(kind),
                    &format!("hidden {}", kind.to_lowercase()),
                )
            })
            .transpose()?;
        picked
            .iter_mut()
            .for_each(|picked| picked.get_or_insert_default().extend(found));
    }
    let picked = picked?.unwrap_or_default();
    let Some(&(case, _)) = picked.first() else {
        refuse!(
            "Say what to reveal, such as `/case reveal clue:pawn ticket`. `/case file` lists what is hidden."
        )
    };
    let mut clues = Vec::new();
    let mut leads = Vec::new();
    for (its_case, part) in picked {
        match part {
            _ if its_case != case => {
                refuse!("Those are in two cases. Reveal one case's at a time.")
            }
            CasePart::Place(place) => leads.push(Lead::Search(place)),
            CasePart::Person(who) => leads.push(Lead::Question(who)),
            CasePart::Clue(clue) => clues.push(clue),
            CasePart::Title | CasePart::Solution => {}
        }
    }
    match to.map(|name| viewer.find(&name)).transpose()? {
        Some(_) if !leads.is_empty() => {
            refuse!("Only clues can go to one detective. Leave `to` out for a person or a place.")
        }
        Some(Character { id: to, name, .. }) => {
            let to = *to;
            let reply = Reply::to(ctx.audience())
                .line(text!("Only **{}** has it, until they share it.", name));
            ctx.answer(reply)?;
            ctx.play(|referee| referee.give_privately(case, clues, to))
        }
        None => ctx.play(|referee| referee.reveal_findings(case, &clues, &leads)),
    }
}

command! {
    /// Read the clues that only you have
    ReadOwn("own-clues", CommandKind::PLAYER.detective().reads().unlisted()) => read_own {
        case: Name,
    }
}

/// Returns a private reply with the clues that only the caller holds, or `None` if there are none.
pub fn own_clues(ctx: &Context, case: &Case) -> Option<Reply> {
    let own = Vec::from_iter(
        find::held_clues(ctx.viewer(), case)
            .into_iter()
            .filter(|it| !case.progress.has(it.0)),
    );
    let mut reply = views::case::board::private_clues(
        Audience::User(ctx.caller.user),
        case,
        own.iter().map(|it| it.1),
    );
    let share = |&(id, clue): &(ClueId, &crate::rules::case::Clue)| {
        Button::new(
            format!("Share {}", clue.name.as_str()),
            Share {
                case: case_by_id(case.id),
                clues: find::clues_by_id(&[id]),
            },
        )
    };
    reply.offer_all(own.iter().map(share));
    (!own.is_empty()).then_some(reply)
}

fn read_own(ctx: &mut Context, ReadOwn { case }: ReadOwn) -> Result {
    let reply = own_clues(ctx, find::case(ctx.viewer(), &Some(case))?);
    ctx.answer(reply.ok_or_else(|| {
        Refusal::new(text!(
            "You have no clue of your own in that case. `/case board` has the table's."
        ))
    })?)
}

command! {
    /// Show the table clues that only you have
    Share("share-clues", CommandKind::PLAYER.detective().unlisted()) => share {
        case: Name,
        clues: Phrase,
    }
}

fn share(ctx: &mut Context, Share { case, clues }: Share) -> Result {
    let case = find::case(ctx.viewer(), &Some(case))?;
    let id = case.id;
    let clues = find::clues(ctx.viewer(), case, &clues)?;
    tell_the_table(
        ctx,
        id,
        &Vec::from_iter(clues.into_iter().map(Discovery::Clue)),
    )
}

fn tell_the_table(ctx: &mut Context, case: CaseId, finds: &[Discovery]) -> Result {
    let here = ctx.caller.channel;
    let there = ctx.campaign.channel_for_the_table(ctx.caller.channel);
    // This channel was private and has since been shared. Any step in it passes its discoveries to
    // the table, so there is nothing more to share.
    if there == Some(here)
        && ctx
            .campaign
            .private
            .contains_key(&ctx.campaign.effective_channel(here))
    {
        return ctx
            .answer(Reply::public().line("All that was found here is on the table's board now."));
    }
    ctx.play(|referee| referee.share(case, finds))?;
    match there.filter(|&there| there != here) {
        Some(there) => ctx.answer(Reply::public().line(text!(
            "The table has been told, in {}.",
            card::channel(there)
        ))),
        None => Ok(()),
    }
}

command! {
    /// Tell the table what was found in a private place
    ShareFinds("share-finds", CommandKind::PLAYER.detective().unlisted()) => share_finds {
        case: Name,
        finds: Vec<Discovery>,
    }
}

fn share_finds(ctx: &mut Context, ShareFinds { case, mut finds }: ShareFinds) -> Result {
    let case = find::case(ctx.viewer(), &Some(case))?.id;
    // Some discoveries may have been undone or hidden again since the button was posted.
    let here = ctx.campaign.finds_here().remove(&case).unwrap_or_default();
    finds.retain(|find| here.contains(find));
    tell_the_table(ctx, case, &finds)
}

pub fn share_button(label: &str, case: CaseId, finds: Vec<Discovery>) -> Button {
    Button::new(
        label,
        ShareFinds {
            case: case_by_id(case),
            finds,
        },
    )
}

/// Adds a `Share` button to the output if the command discovered something in a private place.
/// `known` holds what had been discovered there before the command.
pub fn offer_to_share(
    campaign: &Campaign,
    known: &BTreeMap<CaseId, Vec<Discovery>>,
    output: &mut Output,
) {
    let Some(reply) = output
        .replies
        .iter_mut()
        .find(|it| !it.is_private())
        .filter(|_| output.store_action.is_none())
    else {
        return;
    };
    for (case, mut finds) in campaign.finds_here() {
        finds.retain(|find| {
            !matches!(find, Discovery::Topic(_))
                && known.get(&case).is_none_or(|it| !it.contains(find))
        });
        if !finds.is_empty() {
            reply.show_small(views::case::board::KNOWN_ONLY_HERE);
            reply.offer(share_button("Share", case, finds));
        }
    }
}
