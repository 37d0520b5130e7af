//! This module shows what a search or a question found. The clue leads the card, and the roll is
//! small print, so that a find never reads as a failure.

use std::mem::discriminant;

use super::{add_handout, moves, prose};
use crate::{
    campaign::case::CaseView,
    card::Style,
    referee::case::VisitResult,
    rules::case::{
        Ask, Case, Finding, Lead, RequiredRoll,
        method::{self, Move},
    },
    text::bracketed,
    views::{case::capitalized, prelude::*},
};

pub(super) fn show(reply: &mut Reply, board: CaseView, visit: &VisitResult) {
    let VisitResult {
        lead,
        is_first,
        outcome,
        finding,
        by_knack,
        has_more,
        pointer,
        ..
    } = visit;
    let script = &board.case.script;
    let clues = Vec::from_iter(
        finding
            .clues
            .iter()
            .filter_map(|id| script.clues.get_key_value(id)),
    );
    let speaker = if let Lead::Question(who) = lead {
        script.people.get(who)
    } else {
        None
    };
    let has_spoken = *is_first && speaker.is_some_and(|it| it.says.is_some());
    // A place sets the scene for its clue, but a person's words would be taken for the clue itself.
    let is_met_last = speaker.is_some() && !clues.is_empty();
    let title = clues
        .first()
        .map_or(board.name(*lead), |it| it.1.name.clone());
    reply.headline(capitalized(title.as_str()));
    if *is_first && !is_met_last {
        meet(reply, board, *lead);
    }
    for (at, &(id, clue)) in clues.iter().enumerate() {
        let how = match by_knack {
            Some((knack, found)) if found.contains(id) => Some(format!("found by {knack}")),
            _ => (clue.needs != RequiredRoll::Nothing).then(|| "earned by the roll".to_owned()),
        };
        let name = (at > 0).then(|| text!("**{}**", capitalized(clue.name.as_str())));
        let label = dotted(
            name.into_iter()
                .chain(how.map(|it| it.to_line().styled(Style::Italic))),
        );
        reply.say_all((!label.is_empty()).then_some(label));
        reply.say_all(prose(&clue.text));
        super::note_clue(reply, board.case, clue);
    }
    if *is_first && is_met_last {
        reply.say(super::lead(board, *lead));
        meet(reply, board, *lead);
    }
    opened(reply, board, finding);
    if clues.is_empty() && !has_spoken {
        reply.say(match (speaker, has_more) {
            (Some(_), true) => format!(
                "“I've told you what I know,” says {}, not quite meeting your eye.",
                board.name(*lead)
            ),
            (Some(_), false) => format!(
                "“I'd help you if I could,” says {}, and seems to mean it.",
                board.name(*lead)
            ),
            (None, true) => "Nothing turns up this time.".to_owned(),
            (None, false) => {
                "You go over every inch, and there is nothing to find here for now.".to_owned()
            }
        });
    }
    reply.say_all(
        pointer
            .as_ref()
            .map(|it| text!("Your roll earns a hunch: {}", moves::advice(board, it))),
    );
    if !outcome.passes() && !clues.is_empty() {
        reply.card.footer.push(
            if speaker.is_some() {
                "only what anyone would get"
            } else {
                "only what is in plain sight"
            }
            .to_owned(),
        );
    }

    reply
        .card
        .footer
        .extend(has_more.then(|| "there is more".to_owned()));
    reply.card.tone = if clues.is_empty() {
        Tone::Plain
    } else {
        Tone::Good
    };
}

/// Describes a place or a person for the first time, with what the person says.
pub(super) fn meet(reply: &mut Reply, board: CaseView, met: Lead) {
    let script = &board.case.script;
    match met {
        Lead::Search(place) if let Some(place) = script.places.get(&place) => {
            reply.say_all(prose(&place.look));
            add_handout(reply, &place.picture);
        }
        Lead::Question(who) if let Some(person) = script.people.get(&who) => {
            reply.say_all(prose(&person.look).into_iter().chain(prose(&person.says)));
            reply.card.portrait = person.picture.as_ref().map(|it| it.as_str().to_owned());
        }
        _ => {}
    }
}

/// Names the places and people that have just become known, or been unlocked.
pub(super) fn opened(
    reply: &mut Reply,
    board: CaseView,
    Finding {
        opened: leads,
        unlocked,
        ..
    }: &Finding,
) {
    let work = |lead| match lead {
        // A generated case opens several people at once, and its menu gives their jobs.
        Lead::Question(who) if board.case.size().is_none() => {
            board.case.script.people.get(&who)?.occupation.as_ref()
        }
        _ => None,
    };
    let lock = |lead| board.is_out_of_reach(lead).then(|| "locked".to_owned());
    let each = leads.iter().map(|&it| {
        format!(
            "{}{}",
            board.name(it),
            bracketed(
                work(it)
                    .map(ToString::to_string)
                    .into_iter()
                    .chain(lock(it)),
                ", "
            )
        )
    });
    let open = unlocked.iter().map(|&it| board.name(it));
    reply.say_all(
        (!unlocked.is_empty()).then(|| format!("→ You can now get to {}.", series(open, "and"))),
    );
    reply.say_all(
        (!leads.is_empty()).then(|| format!("→ New on the board: {}.", series(each, "and"))),
    );
}

/// States the goal of a generated case before its first move. In a teaching case, this explains the
/// next move unless the table has made one of its kind.
pub(super) fn lesson(board: CaseView) -> Option<Line> {
    let Case {
        script, progress, ..
    } = board.case;
    if script
        .night
        .as_ref()
        .is_some_and(|it| !it.gossip.is_empty())
        && progress.visited.is_empty()
    {
        return Some(text!(
            "**Your goal** is to find the hour, test the alibis, learn who had a key and a reason, and break that person's lie."
        ));
    }
    let has_tried = |lead: Lead| {
        progress
            .visited
            .iter()
            .any(|it| discriminant(it) == discriminant(&lead))
    };
    Some(
        match script.teaches.then(|| method::next(script, progress))?? {
            Move::Follow(ask, _) if has_tried(ask.lead) => return None,
            Move::Follow(
                Ask {
                    lead: Lead::Search(_),
                    ..
                },
                _,
            ) => text!(
                "**Your goal** is to name the culprit, and prove it. Start with a **search**. Even a bad roll finds what is in plain sight."
            ),
            Move::Follow(..) => {
                text!(
                    "Now **question** people, and listen for a story that a clue contradicts. In the small print, L3 N1 means one die at 3 or more."
                )
            }
            Move::Confront(..) => {
                text!("One of your clues shows that someone lied. **Confront** them with it.")
            }
            Move::Accuse => text!(
                "You can prove it now. **Accuse** the culprit, and pick a clue for each step."
            ),
        },
    )
}
