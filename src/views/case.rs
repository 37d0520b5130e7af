//! The case board.

pub mod corkboard;
pub mod mystery;

use super::{Reply, chase, dotted, name, time};
use crate::{
    campaign::{
        Campaign,
        secrets::{Audience, Secret},
    },
    rules::detective::case::{Case, Clue, Ending},
    text::{bracketed, series},
};

pub const BETWEEN_CASES: &str = "No case is open, and the detectives are still on duty. They can make contacts, follow up an old case, or ask the Captain for a cold one with `/case request`.";

pub fn heading(case: &Case) -> String {
    let state = match case.ending {
        None => "open",
        Some(Ending::Solved) => "solved",
        Some(Ending::Failed) => "failed",
        Some(Ending::Cold) => "shelved",
    };
    let kind = case
        .crime
        .map(|crime| crime.to_string())
        .into_iter()
        .chain(case.cold.then(|| "cold case".to_owned()));
    dotted([format!("**{}**", case.title)].into_iter().chain(kind).chain([state.to_owned()]))
}

/// Who is on it, and what makes it hard.
pub fn briefing(reply: &mut Reply, campaign: &Campaign, case: &Case) {
    reply.say(heading(case));
    reply.lines.extend(
        case.crew.as_ref().map(|crew| {
            format!("On the case: {}.", series(crew.iter().map(|&who| name(campaign, who)), "and"))
        }),
    );
    if case.is_open() {
        reply.say(format!("{} · {}", time::brief(campaign.clock), time::shift(campaign.clock)));
        reply.lines.extend(
            case.cold.then(|| {
                "A cold trail: checks are one Level harder, and it can be worked off duty.".to_owned()
            }),
        );
    }
}

pub fn clue(campaign: &Campaign, clue: &Clue, audience: Audience) -> Option<String> {
    let detail = clue.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
    let lie = clue.exposes.filter(|_| audience.may_see(Secret::Exposure(clue)));
    let lie = lie
        .map(|who| format!("{} {}'s lie", if clue.proved { "broke" } else { "breaks" }, name(campaign, who)));
    let notes = bracketed(clue.hidden.then(|| "hidden".to_owned()).into_iter().chain(lie), ", ");
    audience.may_see(Secret::Clue(clue)).then(|| format!("**{}**{detail}{notes}", clue.name))
}

/// The suspects, clues and notes, a row each.
pub fn board(campaign: &Campaign, case: &Case, audience: Audience) -> Vec<String> {
    let suspects = series(case.suspects.iter().map(|it| chase::runner(campaign, it)), "and");
    let clues =
        case.clues.iter().filter_map(|it| clue(campaign, it, audience)).map(|it| format!("Clue: {it}"));
    let notes = case.notes.iter().map(|note| format!("Note: {}", note.text));
    (!suspects.is_empty())
        .then(|| format!("Suspects: {suspects}"))
        .into_iter()
        .chain(clues)
        .chain(notes)
        .collect()
}
