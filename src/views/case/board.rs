//! This module shows a case's board, which lists what the table knows and draws no conclusions. It
//! also holds the prompts and confirmations for working a case.

use std::collections::BTreeMap;

use super::{add_header, clue, ending, lead, person, prose, show_clue, suspect};
use crate::{
    campaign::{case::CaseView, history::Beat},
    ids::{ClueId, PersonId},
    rules::case::{
        Case, Clue, Lead,
        night::{CrimeNight, Fact, SuspectSet},
    },
    text::{capitalized, names::surname},
    views::{name, prelude::*},
};

/// The board's first page shows at most this many entries in full. If there are more, the page
/// gives only the names of the clues.
const MOST_IN_FULL: usize = 5;

/// Returns the full text of each clue, statement and note on the board. A generated case's briefing
/// comes first.
pub fn entries(board: CaseView) -> Vec<Blocks> {
    let Case {
        script, progress, ..
    } = board.case;
    let said = board.people().filter_map(|(who, it)| {
        let says = prose(&it.says).filter(|_| progress.visited.contains(&Lead::Question(who)));
        let words = Blocks::from_iter(says)
            .and(prose(&it.confesses).filter(|_| progress.broken.contains_key(&who)));
        (!words.is_empty())
            .then(|| Blocks::from(text!("{} says", lead(board, Lead::Question(who)))).and([words]))
    });
    let broke = |id: ClueId| {
        progress
            .broken
            .iter()
            .filter(move |it| it.1.contains(&id))
            .map(|(&who, _)| {
                small(format!(
                    "It broke {}'s lie.",
                    board.name(Lead::Question(who))
                ))
            })
    };
    let clues = board
        .clues()
        .into_iter()
        .map(|(id, it)| clue(it).and(broke(id)));
    let briefing = prose(&script.briefing).filter(|_| script.night.is_some());
    briefing
        .into_iter()
        .chain(clues)
        .chain(said)
        .chain(
            board
                .notes()
                .map(|(at, note)| format!("Note {at}: {}", note.text).into()),
        )
        .collect()
}

/// Writes the board's first page. Returns whether that page shows all of `entries` in full.
pub fn overview(reply: &mut Reply, board: CaseView, entries: &[Blocks]) -> bool {
    let Case {
        script,
        progress,
        accusation,
        arrest,
        ..
    } = board.case;
    add_header(reply, board.campaign, board.case);
    let night = script
        .night
        .as_ref()
        .filter(|_| progress.has_fact(script, Fact::Statements));
    reply.say_all(prose(&script.briefing).filter(|_| night.is_none()));
    reply.section(
        "Suspects",
        board.suspects().map(|(who, _)| suspect(board, who)),
    );
    let is_all_here = script.night.is_none() && entries.len() <= MOST_IN_FULL;
    if let Some(night) = night {
        reply.section(
            "Where each claims to have been",
            [super::grid::draw(board, night)],
        );
        clues_by_hour(reply, board, night);
    } else {
        let leads = progress.leads(script);
        let row = |name: Line, at: Lead| {
            let found = board
                .clues()
                .into_iter()
                .filter(|(_, it)| it.lead() == Some(at) && !is_all_here)
                .map(|(_, it)| it.name.to_line());
            dotted(
                [name]
                    .into_iter()
                    .chain(found)
                    .chain(leads.contains(&at).then(|| {
                        if board.is_out_of_reach(at) {
                            text!("locked")
                        } else {
                            text!("open lead")
                        }
                    })),
            )
        };
        let others = board
            .people()
            .filter(|(_, it)| !it.suspect && !it.is_only_a_name());
        reply.section(
            "Also in it",
            others.map(|(who, _)| {
                row(
                    dotted(
                        [person(board, who)]
                            .into_iter()
                            .chain(super::status(board.case, who).map(str::to_line)),
                    ),
                    Lead::Question(who),
                )
            }),
        );
        reply.section(
            "Places",
            board
                .places()
                .map(|(at, _)| row(lead(board, Lead::Search(at)), Lead::Search(at))),
        );
        let loose = board
            .clues()
            .into_iter()
            .filter(|(_, it)| !matches!(it.lead(), Some(Lead::Search(_))));
        reply.section(
            "Pinned up",
            [if is_all_here {
                entries.iter().cloned().collect()
            } else {
                Blocks::from(dotted(loose.map(|(_, it)| &it.name)))
            }],
        );
    }
    match (arrest, accusation.filter(|_| board.case.is_open())) {
        (Some(arrest), _) => reply.say(text!(
            "**{}** has been accused, and {}.",
            name(board.campaign, arrest.culprit),
            arrest.doing
        )),
        (None, Some(it)) => reply.say(text!(
            "{} has been accused.",
            lead(board, Lead::Question(it.who))
        )),
        _ if entries.is_empty() && script.briefing.is_none() && board.people().next().is_none() => {
            reply.say(text!(
                "The board is bare. `/case note` pins something to it."
            ))
        }
        _ => {}
    }
    if board.case.told {
        reply.divider();
        ending::truth(reply, board);
    }
    is_all_here
}

pub(super) fn surnames(board: CaseView, suspects: SuspectSet) -> Vec<String> {
    suspects
        .iter()
        .map(|who| surname(board.name(Lead::Question(who)).as_str()).to_owned())
        .collect()
}

/// Lists the last line of each clue, which is the one that matters, under the hour that it names.
fn clues_by_hour(reply: &mut Reply, board: CaseView, night: &CrimeNight) {
    let mut groups = BTreeMap::<usize, Vec<Blocks>>::new();
    for (_, clue) in board
        .clues()
        .into_iter()
        .filter(|(_, it)| !it.facts.contains(&Fact::Statements))
    {
        let line = clue
            .text
            .as_ref()
            .and_then(|it| it.as_str().lines().next_back())
            .unwrap_or_default();
        let named = Vec::from_iter(
            (0..)
                .zip(&night.hours)
                .filter(|(_, it)| line.contains(it.as_str())),
        );
        let group = if let [(at, _)] = named[..] {
            at
        } else {
            usize::MAX
        };
        groups
            .entry(group)
            .or_default()
            .push(small(text!("**{}**: {}", clue.name, line)));
    }
    for (at, clues) in groups {
        reply.section(
            night
                .hours
                .get(at)
                .map_or("Other clues".to_owned(), |it| format!("About {it}")),
            clues,
        );
    }
}

pub fn suspect_listed(case: &Case, name: &str, is_listed: bool) -> Reply {
    Reply::public().line(text!(
        "**{}** {} in {}.",
        name,
        if is_listed {
            "is a suspect"
        } else {
            "is in the clear"
        },
        case.title()
    ))
}

/// Confirms that a note was added to the board, or was removed if `note` is `None`.
pub fn note_changed(case: &Case, note: Option<&Phrase>, number: usize) -> Reply {
    let done = if note.is_some() {
        "is pinned to"
    } else {
        "is taken off"
    };
    Reply::public()
        .quoting(note)
        .beats(note.map(|_| Beat::Note))
        .line(text!("Note {} {} **{}**.", number, done, case.title()))
}

pub fn clue_added(case: &Case, added: &Clue) -> Reply {
    let mut reply = Reply::public().headed(format!("A clue in {}", case.title()));
    show_clue(&mut reply, case, added);
    reply
}

pub fn private_clues<'a>(
    audience: Audience,
    case: &Case,
    clues: impl Iterator<Item = &'a Clue>,
) -> Reply {
    let mut reply = Reply::to(audience).headed("The table does not know this");
    clues.for_each(|clue| show_clue(&mut reply, case, clue));
    reply
}

/// Asks which clues to show to `who`, and repeats that person's statement for comparison. `picked`
/// names the clues that have been chosen so far.
pub fn what_to_show(audience: Audience, board: CaseView, who: PersonId, picked: &[&Name]) -> Reply {
    let script = &board.case.script;
    let mut reply = Reply::to(audience).headed(format!(
        "What do you show {}?",
        board.name(Lead::Question(who))
    ));
    match &script.night {
        Some(night) => {
            let claim = |hour| {
                Some(format!(
                    "{}: {}",
                    capitalized(&night.name(hour).to_string()),
                    board.name(Lead::Search(night.claim(who, hour)?))
                ))
            };
            reply.say_all(night.all_hours().filter_map(claim));
        }
        None => reply.say_all(
            script
                .people
                .get(&who)
                .filter(|_| board.case.progress.visited.contains(&Lead::Question(who)))
                .and_then(|it| prose(&it.says)),
        ),
    }
    reply.say_all(
        (!picked.is_empty()).then(|| text!("**In your hand**: {}.", series(picked, "and"))),
    );
    reply.small(if board.case.script.days.is_some() {
        "It may take several clues together. The wrong ones cost an hour."
    } else {
        "It may take several clues together."
    });
    reply
}

/// Lists, for each hour, the place that `who` can testify about and the suspects who claim to have
/// been there.
pub fn claims_for(reply: &mut Reply, board: CaseView, night: &CrimeNight, who: PersonId) {
    let works_at = night.keepers.iter().find(|it| *it.1 == who).map(|it| *it.0);
    for (hour, place) in night
        .all_hours()
        .filter_map(|hour| Some((hour, works_at.or(night.claim(who, hour))?)))
    {
        let claimants = Some(surnames(board, night.claimants(place, hour)).join(", "))
            .filter(|it| !it.is_empty());
        reply.say(text!(
            "**{}**, {}: {}",
            capitalized(&night.name(hour).to_string()),
            board.name(Lead::Search(place)),
            claimants.as_deref().unwrap_or("nobody claims it")
        ));
    }
}

pub fn what_to_ask(audience: Audience, who: &Name) -> Reply {
    Reply::to(audience).headed(format!("What do you ask {who} about?"))
}

pub fn no_case_yet() -> Reply {
    Reply::public().line(text!(
        "No case is open, but the telephone is ringing. `/case quickstart` gives you a ready-made detective and a short mystery: about 15 minutes, and no GM needed."
    ))
}

/// This reply is private because Discord shows everyone the options of a command that has a public
/// reply, and the seed would give away the solution.
pub fn opened_by_seed(audience: Audience) -> Reply {
    Reply::to(audience).line("The case is on the table. Keep the seed to yourself until it closes.")
}

pub fn already_open(case: &Case) -> Reply {
    Reply::public().line(format!(
        "{} is open already, and can use another pair of eyes.",
        case.title()
    ))
}

pub const KNOWN_ONLY_HERE: &str =
    "Only those who have been here know this, until one of them shares it.";
