//! A generated case in words.

use crate::{
    campaign::investigation::{InPlay, Investigation},
    rules::{
        detective::{
            chase::Runner,
            clock::{Span, Time},
        },
        mystery::{Board, Evidence, Finding, Lead, Link, Person, PersonId, Standing, Truth},
    },
    text::{capitalized, joined, series},
    views::{Reply, dotted, time},
};

/// The label of the button that a newcomer is offered.
pub const FIRST_CASE: &str = "Take the case";

pub fn deadline(now: Time, play: InPlay) -> String {
    let due = play.investigation.deadline;
    match due.since(now).unwrap_or_default() {
        Span::NONE => "The deadline has passed.".to_owned(),
        left if left <= Span::DAY => {
            format!("**Only {} left**, until {}.", time::span(left), time::brief(due))
        }
        _ => format!("Deadline {}.", time::brief(due)),
    }
}

/// Their file can matter, so it always follows their name.
pub fn card(person: &Person) -> String {
    let file = person.file.as_ref().map(|file| format!(" {file}")).unwrap_or_default();
    format!("**{}**, {}, {}. {}{file}", person.name, person.age, person.occupation, person.look)
}

/// How far the detectives have got with a suspect.
pub fn standing(play: InPlay, who: PersonId, standing: Standing) -> &'static str {
    let is_listed = |npc| play.case.suspects.contains(&Runner::Character(npc));
    match standing {
        _ if !play.npc(who).is_none_or(is_listed) => "crossed off",
        Standing::Unheard => "not questioned",
        Standing::Heard | Standing::Witness => "questioned",
        Standing::Broken => "lie broken",
    }
}

pub fn clue(clue: &Evidence) -> String {
    format!("**{}**\n{}", capitalized(&clue.name.to_string()), clue.text)
}

/// Why a miss still gets a clue.
pub fn slow_going(lead: Lead) -> &'static str {
    match lead {
        Lead::Search(_) => "You look in all the wrong places first, and get there in the end.",
        Lead::Question(_) => "It is like pulling teeth, but you get one.",
    }
}

pub fn finding(reply: &mut Reply, finding: &Finding) {
    reply.lines.extend(finding.clues.iter().map(clue));
    reply.lines.extend(finding.tips.iter().map(|tip| format!("→ {tip}")));
}

/// The people and places, with the names of what each gave up.
pub fn summary(reply: &mut Reply, play: InPlay, board: &Board) {
    let suspects =
        board.suspects().map(|(who, it, how)| format!("{} ({})", card(it), standing(play, who, how)));
    reply.field("Suspects", joined(suspects, "\n"));
    let row = |heading: String, lead: Lead| {
        let found = joined(board.clues.iter().filter(|it| it.from == lead).map(|it| it.name), ", ");
        let found = Some(found).filter(|it| !it.is_empty());
        dotted(
            [heading]
                .into_iter()
                .chain(found)
                .chain(board.leads.contains(&lead).then(|| "open lead".to_owned())),
        )
    };
    let witnesses = board.people.iter().filter(|it| it.2 == Standing::Witness);
    let witnesses = witnesses
        .map(|&(who, it, _)| row(format!("**{}**, {}", it.name, it.occupation), Lead::Question(who)));
    reply.field("Witnesses", joined(witnesses, "\n"));
    let places = board
        .places
        .iter()
        .map(|&(id, it)| row(format!("**{}**", capitalized(&it.name.to_string())), Lead::Search(id)));
    reply.field("Places", joined(places, "\n"));
}

pub fn truth(reply: &mut Reply, truth: &Truth) {
    let link = |link: &Link| match (link.found.as_slice(), link.missed.as_slice()) {
        ([], missed) => format!("{} (Never found: {}.)", link.conclusion, series(missed, "or")),
        (found, _) => format!("{} (Shown by {}.)", link.conclusion, series(found, "and")),
    };
    reply.field("The truth", truth.story.to_string());
    reply.field("The chain of clues", joined(truth.chain.iter().map(link), "\n"));
    reply.field("The others", joined(&truth.innocents, "\n"));
}

/// Nothing, until the case has closed.
pub fn ending(reply: &mut Reply, investigation: &Investigation) {
    if let Some(told) = &investigation.truth {
        truth(reply, told);
        reply.footer.push(format!("Size {} · Seed {}", investigation.size, investigation.seed));
    }
}
