//! This module shows a case to the GM who runs it, including what the players have not found. The
//! replies are private.

use super::{add_header, ending, lead, status};
use crate::{
    campaign::case::CaseView,
    card,
    ids::ClueId,
    rules::case::{
        Ask, Case, Clue, ClueOrigin, Discovery, Lead, Origin, Proof, RequiredRoll, Script,
        method::{Aim, Move},
    },
    text::{Notes, capitalized},
    views::{self, case::PersonId, name, prelude::*},
};

const MOST_NEXT_STEPS: usize = 6;

/// Returns a clue's name with notes for the GM: what it takes to find the clue, who already has it,
/// and whose lie it breaks.
pub(super) fn clue_with_notes(view: CaseView, id: ClueId, clue: &Clue) -> Line {
    let Case {
        script, progress, ..
    } = view.case;
    let breaks = script
        .people
        .iter()
        .filter(|(_, it)| it.broken_by.iter().any(|set| set.contains(&id)));
    let holders = progress.given.get(&id).map(|holders| {
        text!(
            "only {} has it",
            series(holders.iter().map(|&who| name(view.campaign, who)), "and")
        )
    });
    let finds = view
        .campaign
        .finds_for(view.campaign.listener(view.audience), view.case.id);
    let places = finds
        .filter(|(_, find)| **find == Discovery::Clue(id))
        .map(|(place, _)| card::channel(place));
    let places = Some(series(places, "and"))
        .filter(|it| !it.is_empty())
        .map(|it| text!("known only in {}", it));
    let needs = format!(
        "takes {}",
        if clue.needs == RequiredRoll::Success {
            "a pass"
        } else {
            "every die"
        }
    );
    let notes = [
        (!progress.has(id) && clue.source.is_none()).then(|| text!("hidden")),
        (clue.needs != RequiredRoll::Nothing).then(|| needs.to_line()),
        matches!(clue.source, Some(ClueOrigin::ConfessedBy(_))).then(|| text!("once broken")),
        holders,
        places,
    ];
    let breaks = breaks.map(|(&who, it)| {
        let verb = if it.broken_by.contains(&vec![id]) {
            "breaks"
        } else {
            "helps to break"
        };
        text!("{} {}'s lie", verb, view.name(Lead::Question(who)))
    });
    let notes = joined(notes.into_iter().flatten().chain(breaks), ", ");
    if notes.is_empty() {
        clue.name.to_line()
    } else {
        text!("{} ({})", clue.name, notes)
    }
}

pub(super) fn verdict(script: &Script, accused: PersonId, proof: Proof) -> &'static str {
    match proof {
        _ if script.culprit != Some(accused) => "the wrong one",
        Proof::Lacking => "the right one, without the proof",
        _ => "the right one, with the proof",
    }
}

/// Writes sets of clues of which any one will do, as in `the disc + the ledger, or the key`.
fn any_of(script: &Script, sets: &[Vec<ClueId>]) -> String {
    joined(
        sets.iter().map(|set| joined(script.clue_names(set), " + ")),
        ", or ",
    )
}

/// Says what would open a place or a person. Returns `None` unless it is locked now.
pub(super) fn lock(view: CaseView, at: Lead) -> Option<Line> {
    let script = &view.case.script;
    let keys = script
        .keys_to(at)
        .filter(|_| view.sees_secrets() && view.case.progress.is_locked(script, at))?;
    Some(if keys.is_empty() {
        text!("locked")
    } else {
        text!("locked until they have {}", any_of(script, keys))
    })
}

/// Describes a move in a few words, such as `search the lobby`.
pub(super) fn step(view: CaseView, step: &Move) -> Line {
    match step {
        Move::Follow(ask, _) => text!(
            "{} {}",
            if matches!(ask.lead, Lead::Search(_)) {
                "search"
            } else {
                "question"
            },
            super::moves::asked(view, ask)
        ),
        Move::Confront(who, clues) => text!(
            "show {} to **{}**",
            any_of(&view.case.script, std::slice::from_ref(clues)),
            view.name(Lead::Question(*who))
        ),
        Move::Accuse => text!("make an accusation that is proved"),
    }
}

/// Lists the moves that would get the table further now.
fn next_steps(view: CaseView) -> Option<Blocks> {
    let Case {
        script, progress, ..
    } = view.case;
    let mut steps = Vec::from_iter(progress.is_proved(script).then_some(Move::Accuse));
    for (&who, person) in script.people.iter().filter(|(who, _)| {
        !progress.broken.contains_key(who) && progress.knows(script, Lead::Question(**who))
    }) {
        let held = person
            .broken_by
            .iter()
            .find(|set| set.iter().all(|&it| progress.has(it)));
        steps.extend(held.map(|set| Move::Confront(who, set.clone())));
    }
    let asks = progress.findable(script).filter_map(|(_, it)| {
        Some(Ask {
            lead: it.lead()?,
            topic: it.topic.clone(),
        })
    });
    for ask in
        asks.filter(|it| progress.knows(script, it.lead) && !progress.is_locked(script, it.lead))
    {
        let step = Move::Follow(ask, Aim::Groundwork);
        if steps.len() < MOST_NEXT_STEPS && !steps.contains(&step) {
            steps.push(step);
        }
    }
    let listed = match &steps[..] {
        [] => text!(
            "The table has no way forward in the file. Reveal something, or let them past a lock."
        ),
        steps => text!(
            "Next, they could {}.",
            series(
                steps.iter().take(MOST_NEXT_STEPS).map(|it| step(view, it)),
                "or"
            )
        ),
    };
    (view.sees_secrets()
        && view.case.is_open()
        && view.case.origin != Origin::Typed
        && view.case.accusation.is_none())
    .then(|| listed.into())
}

/// Returns whether the GM's notes are long enough to push the places and people off the screen.
fn has_long_notes(case: &Case) -> bool {
    case.script
        .secret
        .as_ref()
        .is_some_and(|it| it.as_str().len() > 1500)
}

/// Returns the heading of the GM's screen and its rows. Each place and person has a row that lists
/// the clues still to be found there. Clues with no source, and the board's notes, follow.
pub fn screen(view: CaseView) -> (Reply, Vec<Blocks>) {
    let Case {
        script,
        progress,
        accusation,
        ..
    } = view.case;
    let mut reply = Reply::to(view.audience);
    add_header(&mut reply, view.campaign, view.case);
    if !view.sees_secrets() {
        reply.say(text!(
            "What has not been found is sealed, even to a GM. `/case solution` opens it."
        ));
    } else if let Some(accusation) = accusation {
        let verdict = verdict(script, accusation.who, accusation.proof);
        reply.say(text!(
            "{} has been accused: {}.",
            lead(view, Lead::Question(accusation.who)),
            verdict
        ));
        if let Some(culprit) = script
            .people
            .get(&accusation.who)
            .filter(|_| script.culprit == Some(accusation.who) && view.case.is_open())
        {
            reply.say(super::accusation::graded(
                script,
                &progress.grade(script, &view.case.cited),
            ));
            reply.say(format!(
                "When accused, {} {}.",
                culprit.name,
                culprit.when_accused.unwrap_or_default()
            ));
            reply.section("Once caught", script.last_words.as_ref().map(quote));
        }
    }
    if view.sees_secrets() && has_long_notes(view.case) {
        reply.say(text!(
            "Your notes on the whole case are long, so they are under `Solution`."
        ));
    } else {
        reply.say_all(
            script
                .secret
                .as_ref()
                .map(quote)
                .filter(|_| view.sees_secrets()),
        );
    }
    reply.say_all(next_steps(view));
    let clues = view.clues();
    let source = |clue: &Clue| match clue.source {
        Some(ClueOrigin::ConfessedBy(who)) => Some(Lead::Question(who)),
        _ => clue.lead(),
    };
    let row = |at: Lead| {
        let state = match at {
            _ if !progress.knows(script, at) => Some("not known"),
            Lead::Question(who) => status(view.case, who),
            Lead::Search(_) => progress.visited.contains(&at).then_some("searched"),
        };
        let role = (view.sees_secrets() && script.culprit.map(Lead::Question) == Some(at))
            .then_some("the culprit");
        let lie = match at {
            Lead::Question(who) if view.sees_secrets() && !progress.broken.contains_key(&who) => {
                script
                    .people
                    .get(&who)
                    .filter(|it| !it.broken_by.is_empty())
            }
            _ => None,
        };
        let lie = lie.map(|it| text!("The lie breaks on {}", any_of(script, &it.broken_by)));
        let left = clues
            .iter()
            .filter(|(id, it)| source(it) == Some(at) && !progress.has(*id));
        let left = Some(dotted(left.map(|&(id, it)| clue_with_notes(view, id, it))))
            .filter(|it| !it.is_empty());
        Blocks::from(dotted(
            [lead(view, at)]
                .into_iter()
                .chain(role.into_iter().chain(state).map(str::to_line))
                .chain(lock(view, at)),
        ))
        .and(left.map(|it| small(text!("Still to find: {}", it))))
        .and(lie.map(small))
    };
    let loose = clues
        .iter()
        .filter(|(_, it)| it.source.is_none())
        .map(|&(id, it)| text!("Clue: {}", clue_with_notes(view, id, it)));
    let notes = view
        .notes()
        .map(|(at, note)| format!("Note {at}: {}", note.text));
    (
        reply,
        script
            .leads()
            .filter(|&at| view.knows(at))
            .map(row)
            .chain(loose.map(Blocks::from))
            .chain(notes.map(Blocks::from))
            .collect(),
    )
}

/// Shows one place, person or clue: first its fields, then each passage under a heading.
pub fn part(
    view: CaseView,
    name: &Name,
    fields: Vec<(&str, String)>,
    texts: Vec<(&str, Notes)>,
) -> Reply {
    let mut reply = Reply::to(view.audience).headed(name.to_string());
    fields
        .into_iter()
        .for_each(|(key, value)| reply.small(format!("{key}: {}", value.replace('\n', "; "))));
    texts
        .into_iter()
        .for_each(|(heading, text)| reply.section(capitalized(heading), [quote(text)]));
    reply
}

pub fn filed(view: CaseView, clue: ClueId) -> Reply {
    let seen = view
        .clues()
        .into_iter()
        .find(|it| it.0 == clue)
        .filter(|_| view.sees_secrets() || view.audience == Audience::Gms);
    let filed = seen.map_or(text!("a clue"), |(id, it)| clue_with_notes(view, id, it));
    Reply::to(view.audience).line(text!("Filed under {}: {}", view.case.title(), filed))
}

pub fn changed(view: CaseView, name: &Name, is_removed: bool) -> Reply {
    Reply::to(view.audience).line(text!(
        "**{}** is {} {}.",
        name,
        if is_removed {
            "gone from"
        } else {
            "filed under"
        },
        view.case.title()
    ))
}

/// Asks whether the people in an imported case are the campaign's characters of the same names.
pub fn namesakes(names: &[&Name]) -> Line {
    text!(
        "This campaign has {} already. Are the case's people the same ones?",
        series(names.iter().map(|it| text!("**{}**", it)), "and")
    )
}

/// Attaches `text` as a Markdown case file. `what` is a phrase that describes the file.
pub fn markdown(audience: Audience, title: &Name, text: String, what: &str) -> Reply {
    let mut reply = Reply::to(audience);
    reply.attach(views::table::files::stem(Some(title), "case") + ".md", text);
    reply.line(text!(
        "**{}**, {}. `/case import` brings it into any campaign.",
        title,
        what
    ))
}

pub fn confirm_solution(audience: Audience, case: &Case) -> Reply {
    let told = if case.draft {
        ""
    } else {
        ", and the table is told that you looked"
    };
    Reply::to(audience).line(text!(
        "This shows you who did it in **{}**. It cannot be undone{}.",
        case.title(),
        told
    ))
}

pub fn solution(view: CaseView) -> Reply {
    let mut reply =
        Reply::to(view.audience).headed(format!("The solution of {}", view.case.title()));
    ending::truth(&mut reply, view);
    reply.section(
        "Secret",
        view.case
            .script
            .solution_secret
            .as_ref()
            .map(quote)
            .filter(|_| view.sees_secrets()),
    );
    let notes = view
        .case
        .script
        .secret
        .as_ref()
        .map(quote)
        .filter(|_| view.sees_secrets() && has_long_notes(view.case));
    reply.section("Your notes", notes);
    reply
}

/// Lists the ready-made cases, each with its title, its blurb and its hard topics. `left_out` counts
/// the cases that cross the table's lines.
pub fn library<'a>(
    audience: Audience,
    cases: impl Iterator<Item = (&'a str, &'a str, &'a str)>,
    left_out: usize,
) -> Reply {
    let mut reply = Reply::to(audience)
        .headed("The library")
        .line("Each takes an evening, with a GM or without.");
    for (title, blurb, topics) in cases {
        reply.say(
            Blocks::from(text!("**{}**", title))
                .and([small(format!("{blurb} Touches on {topics}."))]),
        );
    }
    reply.say_all((left_out > 0).then(|| {
        small(text!(
            "Your `/lines` leave out {}.",
            counted(left_out, "case", "cases")
        ))
    }));
    reply
}

/// Reports what a new copy of a running case's file has changed.
pub fn corrected(added: usize, changed: usize, removed: &[Name]) -> Line {
    let removed = (!removed.is_empty()).then(|| format!(" Removed: {}.", some_of(removed)));
    text!(
        "**The running case is corrected**, and what has been found stays. Places, people and clues: {} added, {} changed.{}",
        added,
        changed,
        removed.unwrap_or_default()
    )
}

pub fn confirm_correction(
    audience: Audience,
    case: &Case,
    added: usize,
    changed: usize,
    on_the_board: &[Name],
) -> Reply {
    Reply::to(audience).headed(format!("Correct {}?", case.title())).line(text!("The table knows of these, and the file does not have them: **{}**.", some_of(on_the_board)))
.line(small(format!("The file also adds {added} and changes {changed} of the places, people and clues. Nothing has changed yet.")))
}

fn some_of(names: &[Name]) -> String {
    const MOST: usize = 20;
    let more = (names.len() > MOST).then(|| format!("{} more", names.len() - MOST));
    series(
        names.iter().take(MOST).map(ToString::to_string).chain(more),
        "and",
    )
}
