//! A case: its heading, its clues and its time.

pub(super) mod arrest;
pub mod board;
pub mod corkboard;
pub mod ending;
pub mod file;
pub(super) mod moves;
pub mod report;

use super::{Reply, detective::time, dotted, name};
use crate::{
    campaign::{Campaign, case::CaseView, history::Beat},
    card::markup::quoted,
    ids::PersonId,
    rules::{
        case::{Case, Clue, Ending, Lead},
        detective::clock::{Span, Time},
    },
    text::{Phrase, Text, capitalized, joined, series},
};

pub const BETWEEN_CASES: &str = "No case is open, and the detectives are still on duty. They can make contacts, follow up an old case, or ask the Captain for a cold one with `/case request`.";

pub const AWAITS_A_GM: &str = "This case has lost its GM, so it is sealed and stands still. A new GM takes it over with `/campaign start`, or someone with Manage Server gives it to me with `/case handover`.";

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

/// How long an open case has left, if that is counted.
pub fn time_left(case: &Case, now: Time) -> Option<String> {
    let legwork = case.legwork_left().map(|left| match left {
        Span::NONE => "**No legwork is left.**".to_owned(),
        left => format!("Legwork left: {}.", time::span(left)),
    });
    let deadline = case
        .deadline()
        .map(|due| match due.since(now).unwrap_or_default() {
            Span::NONE => "The deadline has passed.".to_owned(),
            left if left <= Span::DAY => {
                format!(
                    "**Only {} left**, until {}.",
                    time::span(left),
                    time::brief(due)
                )
            }
            _ => format!("Deadline {}.", time::brief(due)),
        });
    Some(joined(legwork.into_iter().chain(deadline), " "))
        .filter(|it| case.is_open() && !it.is_empty())
}

pub fn deadlines(campaign: &Campaign, now: Time) -> impl Iterator<Item = String> {
    campaign
        .open_cases()
        .filter(move |case| {
            !campaign.awaits_a_gm(case) && case.deadline().is_some_and(|due| now < due)
        })
        .filter_map(move |case| time_left(case, now))
}

/// Who is on it, and what makes it hard.
fn masthead(reply: &mut Reply, campaign: &Campaign, case: &Case) {
    reply.headline(heading(case));
    let crew = case.crew.iter().map(|crew| {
        format!(
            "On the case: {}",
            series(crew.iter().map(|&who| name(campaign, who)), "and")
        )
    });
    let now = case
        .is_open()
        .then(|| match time_left(case, campaign.clock) {
            Some(left) => format!("{}. {left}", time::brief(campaign.clock)),
            None => format!(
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

/// A case's own words are always a quotation, so that none can pass for the bot's.
fn prose<const MAX: usize>(text: &Option<Text<MAX>>) -> Option<String> {
    text.as_ref().map(|it| quoted(&it.to_string()))
}

fn clue(clue: &Clue) -> String {
    joined(
        [format!("**{}**", clue.name)]
            .into_iter()
            .chain(prose(&clue.text)),
        "\n",
    )
}

fn hand_out(reply: &mut Reply, picture: &Option<Phrase>) {
    reply
        .handouts
        .extend(picture.as_ref().map(|it| it.as_str().to_owned()));
}

pub fn show_clue(reply: &mut Reply, case: &Case, shown: &Clue) {
    reply.say(clue(shown));
    reply.beats.push(Beat::Clue(
        shown.name.to_string(),
        joined(&shown.text, ""),
        Some(case.id),
    ));
    hand_out(reply, &shown.picture);
}

fn lead(sight: CaseView, lead: Lead) -> String {
    format!("**{}**", capitalized(&sight.name(lead).to_string()))
}

/// Their name and their work.
fn person(sight: CaseView, who: PersonId) -> String {
    let work = sight
        .case
        .script
        .people
        .get(&who)
        .and_then(|it| it.occupation.as_ref())
        .map(|it| format!(", {it}"));
    lead(sight, Lead::Question(who)) + &work.unwrap_or_default()
}

/// How far the detectives have got with someone.
fn standing(case: &Case, who: PersonId) -> Option<&'static str> {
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

/// In a generated case, what a witness would notice is the first line of a suspect's look.
fn suspect(sight: CaseView, who: PersonId) -> String {
    let script = &sight.case.script;
    let look = script
        .people
        .get(&who)
        .and_then(|it| it.look.as_ref())
        .filter(|_| script.night.is_some());
    let marks = look
        .and_then(|it| it.as_str().lines().next())
        .map(|it| crate::text::escape(it.trim_end_matches('.')));
    let notes = dotted(
        marks
            .into_iter()
            .chain(standing(sight.case, who).map(str::to_owned)),
    );
    joined(
        [person(sight, who)]
            .into_iter()
            .chain((!notes.is_empty()).then(|| format!("{}{notes}", super::SMALL))),
        "\n",
    )
}
