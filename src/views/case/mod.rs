//! This module holds the views of a case, and the pieces that they share: the heading, the time
//! left, and the descriptions of clues and people.

pub mod accusation;
pub(super) mod arrest;
pub mod board;
pub mod corkboard;
pub mod ending;
mod fate;
pub mod file;
pub mod grid;
pub(super) mod moves;
pub mod report;
pub mod ruling;
mod visit;

use super::{detective::time, name};
use crate::{
    campaign::{case::CaseView, history::Beat},
    ids::{ClueId, PersonId},
    rules::{
        case::{Case, Clue, Ending, Lead, Script, night::Fact},
        detective::clock::{Span, Time},
    },
    text::{capitalized, names::surname},
    views::prelude::*,
};

pub const BETWEEN_CASES: Wording = Wording(
    "No case is open, and the detectives are still on duty. They can make contacts, follow up an old case, or ask the Captain for a cold one with `/case request`.",
);

pub const AWAITS_A_GM: Wording = Wording(
    "This case has lost its GM, so it is sealed and stands still. A new GM takes it over with `/campaign start`, or someone with Manage Server gives it to me with `/case handover`.",
);

pub fn heading(case: &Case) -> String {
    let state = match case.ending {
        None if case.draft => "draft",
        None => "open",
        Some(Ending::Solved) => "solved",
        Some(Ending::Failed) => "failed",
        Some(Ending::Cold) => "shelved",
    };
    let kind = case
        .script
        .crime
        .map(|it| it.to_string())
        .into_iter()
        .chain(case.script.cold.then(|| "cold case".to_owned()));
    dotted(
        [case.title().to_string()]
            .into_iter()
            .chain(kind)
            .chain([state.to_owned()]),
    )
}

/// Describes the legwork that is left and the deadline. Returns `None` if the case is not open or
/// has neither limit.
pub fn time_left(case: &Case, now: Time) -> Option<Line> {
    let legwork = case.legwork_left().map(|left| match left {
        Span::NONE => text!("**No legwork is left.**"),
        left => text!("Legwork left: {}.", time::hours(left)),
    });
    let deadline = case
        .deadline()
        .map(|due| match due.since(now).unwrap_or_default() {
            Span::NONE => text!("The deadline has passed."),
            left if left <= Span::DAY => {
                text!(
                    "**Only {} left**, until {}.",
                    time::span(left),
                    time::brief(due)
                )
            }
            _ => text!("Deadline {}.", time::brief(due)),
        });
    Some(joined(legwork.into_iter().chain(deadline), " "))
        .filter(|it| case.is_open() && !it.is_empty())
}

pub fn deadlines(campaign: &Campaign, now: Time) -> impl Iterator<Item = Line> {
    campaign
        .open_cases()
        .filter(move |case| {
            !campaign.awaits_a_gm(case) && case.deadline().is_some_and(|due| now < due)
        })
        .filter_map(move |case| time_left(case, now))
}

/// Adds the case's heading, the detectives assigned to it, the time, and a note if it is a cold
/// case.
fn add_header(reply: &mut Reply, campaign: &Campaign, case: &Case) {
    reply.headline(heading(case));
    let crew = case.crew.iter().map(|crew| {
        text!(
            "On the case: {}",
            series(crew.iter().map(|&who| name(campaign, who)), "and")
        )
    });
    let now = case
        .is_open()
        .then(|| match time_left(case, campaign.clock) {
            Some(left) => text!("{}. {}", time::brief(campaign.clock), left),
            None => text!(
                "{} · {}",
                time::brief(campaign.clock),
                time::shift(campaign.clock)
            ),
        });
    if campaign.awaits_a_gm(case) && case.ending.is_none() {
        return reply.say(AWAITS_A_GM);
    }
    crew.chain(now).for_each(|line| reply.small(line));
    if case.is_open() && case.script.cold {
        reply.small("A cold trail: checks are one Level harder, and it can be worked off duty.");
    }
}

/// Formats a case's text as a quotation, so that it cannot be mistaken for the bot's own words.
fn prose(text: &Option<Prose>) -> Option<Blocks> {
    text.as_ref().map(quote)
}

fn clue(clue: &Clue) -> Blocks {
    Blocks::from(text!("**{}**", clue.name)).and(prose(&clue.text))
}

/// Names the clues in a list, such as `the receipt and the back door`.
fn clue_list(script: &Script, clues: &[ClueId]) -> String {
    series(script.clue_names(clues), "and")
}

fn add_handout(reply: &mut Reply, picture: &Option<Phrase>) {
    reply
        .card
        .handouts
        .extend(picture.as_ref().map(|it| it.as_str().to_owned()));
}

/// Adds a clue and its picture to the reply, and records the clue as a beat of the story.
pub fn show_clue(reply: &mut Reply, case: &Case, shown: &Clue) {
    reply.say(clue(shown));
    note_clue(reply, case, shown);
}

fn note_clue(reply: &mut Reply, case: &Case, shown: &Clue) {
    reply.facts.beats.push(Beat::Clue(
        Markdown::of(&shown.name),
        Markdown::of(joined(&shown.text, "")),
        Some(case.id),
    ));
    add_handout(reply, &shown.picture);
}

fn lead(view: CaseView, lead: Lead) -> Line {
    text!("**{}**", capitalized(&view.name(lead).to_string()))
}

/// Returns a person's name and occupation.
fn person(view: CaseView, who: PersonId) -> Line {
    let work = view
        .case
        .script
        .people
        .get(&who)
        .and_then(|it| it.occupation.as_ref())
        .map(|it| format!(", {it}"));
    text!(
        "{}{}",
        lead(view, Lead::Question(who)),
        work.unwrap_or_default()
    )
}

/// Returns a label for how far the detectives have got with a person, or `None` if they have done
/// nothing yet.
fn status(case: &Case, who: PersonId) -> Option<&'static str> {
    let progress = &case.progress;
    let standings = [
        (progress.crossed_off.contains(&who), "crossed off"),
        (progress.broken.contains_key(&who), "lie broken"),
        (
            progress.visited.contains(&Lead::Question(who)),
            "questioned",
        ),
    ];
    standings.into_iter().find(|it| it.0).map(|it| it.1)
}

/// Describes a suspect. For a generated case this includes the first line of the suspect's `look`,
/// which holds the features that a witness would notice.
fn suspect(view: CaseView, who: PersonId) -> Blocks {
    let script = &view.case.script;
    let look = script
        .people
        .get(&who)
        .and_then(|it| it.look.as_ref())
        .filter(|_| script.night.is_some());
    let marks = look
        .and_then(|it| it.as_str().lines().next())
        .map(|it| it.trim_end_matches('.').to_owned());
    let gossip = script
        .night
        .as_ref()
        .and_then(|it| it.gossip.get(&who))
        .filter(|&&it| {
            view.case.progress.has_fact(script, Fact::Statements) && !view.case.progress.has(it)
        });
    let knows = gossip
        .and_then(|it| script.clues.get(it)?.lead())
        .map(|it| format!("ask {} about them", surname(view.name(it).as_str())));
    let notes = dotted(
        marks
            .into_iter()
            .chain(knows)
            .chain(status(view.case, who).map(str::to_owned)),
    );
    Blocks::from(person(view, who)).and((!notes.is_empty()).then(|| small(notes)))
}
