//! A generated case: its board, its file and its truth.

use super::{briefing, heading};
use crate::{
    campaign::{
        Campaign,
        investigation::{InPlay, Investigation},
        secrets::Audience,
    },
    ids::UserId,
    rules::{
        detective::{
            case::Case,
            chase::Runner,
            clock::{Span, Time},
        },
        mystery::{Board, Evidence, Lead, Link, Person, PersonId, Standing, Truth},
    },
    text::{Name, Prose, capitalized, joined, series},
    views::{Reply, SMALL, dotted, quoted, time},
};

pub fn deadline(now: Time, due: Time) -> String {
    match due.since(now).unwrap_or_default() {
        Span::NONE => "The deadline has passed.".to_owned(),
        left if left <= Span::DAY => {
            format!("**Only {} left**, until {}.", time::span(left), time::brief(due))
        }
        _ => format!("Deadline {}.", time::brief(due)),
    }
}

/// Their look hints at how to talk to them, and their file can matter.
fn card(person: &Person, standing: &str) -> String {
    let file = person.file.as_ref().map(|file| format!(" {file}")).unwrap_or_default();
    format!(
        "**{}**, {}, {} ({standing})\n{SMALL}{}{file}",
        person.name, person.age, person.occupation, person.look
    )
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

pub fn clue(name: &Name, text: &Prose) -> String {
    format!("**{}**\n{}", capitalized(&name.to_string()), quoted(&text.to_string()))
}

pub(super) fn premise(reply: &mut Reply, campaign: &Campaign, play: InPlay) {
    briefing(reply, campaign, play.case);
    reply.say(quoted(&play.mystery.opening.to_string()));
    reply.small(deadline(campaign.clock, play.investigation.deadline));
}

/// The first page of the board.
pub fn lay_of_the_land(campaign: &Campaign, play: InPlay, pinned: &[String]) -> Reply {
    let mut reply = Reply::public();
    premise(&mut reply, campaign, play);
    summary(&mut reply, play, &play.board());
    reply.section("Pinned up", pinned.join("\n"));
    if let Some(arrest) = &play.investigation.arrest {
        let culprit = crate::views::name(campaign, arrest.culprit);
        reply.say(format!("**{culprit}** has been accused, and {}.", arrest.doing));
    }
    reply
}

/// The people and places, with the names of what each gave up.
pub fn summary(reply: &mut Reply, play: InPlay, board: &Board) {
    let suspects = board.suspects().map(|(who, it, how)| card(it, standing(play, who, how)));
    reply.section("Suspects", joined(suspects, "\n"));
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
    reply.section("Witnesses", joined(witnesses, "\n"));
    let places = board
        .places
        .iter()
        .map(|&(id, it)| row(format!("**{}**", capitalized(&it.name.to_string())), Lead::Search(id)));
    reply.section("Places", joined(places, "\n"));
}

pub fn truth(reply: &mut Reply, truth: &Truth) {
    let link = |link: &Link| match (link.found.as_slice(), link.missed.as_slice()) {
        ([], missed) => format!("{} (Never found: {}.)", link.conclusion, series(missed, "or")),
        (found, _) => format!("{} (Shown by {}.)", link.conclusion, series(found, "and")),
    };
    reply.section("The truth", truth.story.to_string());
    reply.section("The chain of clues", joined(truth.chain.iter().map(link), "\n"));
    reply.section("The others", joined(&truth.innocents, "\n"));
}

/// Nothing, until the case has closed.
pub fn ending(reply: &mut Reply, investigation: &Investigation) {
    if let Some(told) = &investigation.truth {
        truth(reply, told);
        reply.footer.push(format!("Size {} · Seed {}", investigation.size, *investigation.seed));
    }
}

pub fn first_case() -> Reply {
    Reply::public().line("No case is open, but the telephone is ringing. `/case quickstart` gives you a ready-made detective and a short mystery: about 15 minutes, and no GM needed.")
}

/// Discord shows a public command's options, and the seed is as good as the solution.
pub fn opened_by_seed(audience: Audience) -> Reply {
    Reply::to(audience).line("The case is on the table. Keep the seed to yourself until it closes.")
}

pub fn room_for_one_more(case: &Case) -> Reply {
    Reply::public().line(format!("{} is open already, and can use another pair of eyes.", case.title))
}

pub fn what_to_show(audience: Audience, against: &Name, statement: Option<&Evidence>) -> Reply {
    let mut reply = Reply::to(audience);
    reply.say_all(statement.map(|it| clue(it.name, it.text)));
    reply.line(format!("What do you show **{against}**? The wrong thing costs an hour."))
}

pub fn confirm_accusation(audience: Audience, who: &Name, clue: Option<&Name>) -> Reply {
    let grounds = clue.map(|clue| format!(", on the strength of {clue}")).unwrap_or_default();
    Reply::to(audience).line(format!("Accuse **{who}**{grounds}? There is one accusation for the whole table. Right or wrong it ends the case, and it cannot be undone."))
}

pub fn confirm_solution(audience: Audience, case: &Case) -> Reply {
    Reply::to(audience).line(format!(
        "This shows you who did it in **{}**. It cannot be undone, and the table is told that you looked.",
        case.title
    ))
}

pub fn solution(reader: UserId, case: &Case, told: &Truth) -> Reply {
    let mut reply = Reply::to(Audience::User(reader)).headed(format!("The solution of {}", case.title));
    truth(&mut reply, told);
    reply
}

pub const SEALED: &str = "What has not been found is sealed, even to a GM. `/case solution` opens it.";

/// For a GM who has read the solution: a heading, then the board with all that has not been found.
pub fn file(campaign: &Campaign, play: InPlay, reader: UserId, unfound: &[Evidence]) -> (Reply, Vec<String>) {
    let row = |clue: &Evidence| {
        let whereabouts = play.mystery.name(clue.from).map(|name| format!(" (not found: {name})"));
        format!("**{}**{}\n{}", clue.name, whereabouts.unwrap_or_default(), clue.text)
    };
    let mut rows = super::board(campaign, play.case, Audience::Gms);
    rows.extend(unfound.iter().map(row));
    (Reply::to(Audience::User(reader)).headed(heading(play.case)), rows)
}

pub fn reworded(reader: UserId, clue: &Name, detail: &Prose) -> Reply {
    Reply::to(Audience::User(reader)).line(format!("**{clue}** now reads: {detail}"))
}
