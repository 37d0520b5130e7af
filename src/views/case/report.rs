//! This module reports on a case that has just been imported, and previews all the text that its
//! players could come to read.

use std::collections::BTreeMap;

use super::{lead, prose};
use crate::{
    campaign::case::CaseView,
    ids::{ClueId, PersonId},
    rules::case::{
        Fate, Lead,
        audit::{self, Hole, ROUTES_WANTED, SecretPassage, SecretSyntax},
        shortest,
    },
    text::vocabulary::Vocabulary,
    views::prelude::*,
};

const MOST_HOLES: usize = 25;
const MOST_LINES_NAMED: usize = 6;

/// Reports on an imported case. `correction` says what the file changed in a running case, `kept`
/// lists the passages that were kept secret, and `doubts` has warnings about lines of the file.
pub fn show(
    view: CaseView,
    correction: Option<Line>,
    kept: &[SecretPassage],
    doubts: &[Line],
) -> Reply {
    let script = &view.case.script;
    let holes = audit::holes(script);
    let mut reply = Reply::to(view.audience).headed(super::heading(view.case));
    let sizes = [
        counted(script.places.len(), "place", "places"),
        counted(script.people.len(), "person", "people"),
        counted(script.clues.len(), "clue", "clues"),
    ];
    reply.say(text!(
        "{}. {}",
        dotted(sizes),
        correction.unwrap_or(text!("Players see nothing of it until `/case start`."))
    ));
    let no_briefing = || "Nothing: there is no plain paragraph under the title.".into();
    reply.section(
        "The briefing, as players will read it",
        [prose(&script.briefing).unwrap_or_else(no_briefing)],
    );
    if !view.sees_secrets() {
        reply.divider();
        reply.say("With no GM I run it myself, and show nobody its secrets.");
        let counts = format!(
            "It has {}. A GM would be shown {} in it.",
            counted(kept.len(), "secret passage", "secret passages"),
            counted(holes.len(), "hole", "holes")
        );
        reply.say_all((kept.len() + holes.len() > 0).then(|| small(counts)));
        reply.section("Check these lines", doubts.iter().take(MOST_HOLES));
        return reply;
    }
    reply.divider();
    if kept.is_empty() {
        reply.say("No passage was kept secret.");
    } else {
        reply.say(text!(
            "**{} kept secret**, for the GM's file.",
            counted(kept.len(), "passage is", "passages are")
        ));
        reply.small(secrets(kept));
    }
    reply.section("Check these lines", doubts.iter().take(MOST_HOLES));
    if let Some(way) = shortest::to_the_proof(script) {
        let certainty = if way.is_certain {
            "The shortest way to the proof"
        } else {
            "The shortest way to the proof that I found"
        };
        let heading = format!(
            "{certainty}: {}, if every roll passes",
            counted(way.moves.len(), "move", "moves")
        );
        reply.section(
            heading,
            (1..)
                .zip(&way.moves)
                .map(|(number, it)| text!("{}. {}", number, super::file::step(view, it))),
        );
    }
    if holes.is_empty() {
        reply.say(format!(
            "Everything can be reached, and every conclusion has {ROUTES_WANTED} routes."
        ));
    } else {
        let more =
            (holes.len() > MOST_HOLES).then(|| text!("And {} more.", holes.len() - MOST_HOLES));
        reply.section(
            "Holes, which do not stop you playing",
            holes
                .iter()
                .take(MOST_HOLES)
                .map(|it| hole(view, it))
                .chain(more),
        );
    }
    reply
}

/// Lists each syntax that marked a secret in the file, with the line numbers where it was used.
fn secrets(kept: &[SecretPassage]) -> String {
    let mut lines_of = BTreeMap::<SecretSyntax, Vec<usize>>::new();
    kept.iter()
        .for_each(|it| lines_of.entry(it.construct).or_default().push(it.line));
    dotted(lines_of.into_iter().map(|(construct, lines)| {
        let what = match construct {
            SecretSyntax::Heading => "Under a heading or a rule",
            SecretSyntax::Note => "Labelled notes",
            SecretSyntax::Comment => "Comments",
            SecretSyntax::Callout => "Callouts",
            SecretSyntax::Html => "HTML",
            SecretSyntax::Code => "Code blocks",
            SecretSyntax::Indented => "Indented text",
            SecretSyntax::Footnote => "Footnotes",
            SecretSyntax::StruckOut => "Struck-out text",
            SecretSyntax::Spoiler => "Spoilers",
            SecretSyntax::Table => "Tables",
            SecretSyntax::AboveTheTitle => "Above the title",
            SecretSyntax::Other => "Marks that I do not know",
        };
        let more = if lines.len() > MOST_LINES_NAMED {
            " and more"
        } else {
            ""
        };
        let named = joined(lines.iter().take(MOST_LINES_NAMED), ", ");
        format!(
            "{what}: line{} {named}{more}",
            if lines.len() > 1 { "s" } else { "" }
        )
    }))
}

fn hole(view: CaseView, hole: &Hole) -> Line {
    let clue = |&id: &ClueId| view.case.script.clue_name(id).cloned().unwrap_or_default();
    let person = |&who: &PersonId| lead(view, Lead::Question(who));
    match hole {
        Hole::Unreached(at) => {
            text!(
                "{} cannot be reached. Add `known: yes`, or a clue that `leads to` it.",
                lead(view, *at)
            )
        }
        Hole::StaysLocked(at) => text!(
            "Only a GM can open {}. List a clue under `opened by`.",
            lead(view, *at)
        ),
        Hole::Unfindable(id) => {
            text!("**{}** cannot be reached, unless you reveal it.", clue(id))
        }
        Hole::UnheardTopic(id) => text!(
            "Players have to guess the topic of **{}**. Mention it where they will read it, or add `only after`.",
            clue(id)
        ),
        Hole::Unbreakable(who) => {
            text!(
                "Nothing that can be found breaks {}'s lie. List a clue under `broken by`.",
                person(who)
            )
        }
        Hole::FewRoutesTo(who, routes) => {
            text!(
                "{}'s lie has {}, and three are safer.",
                person(who),
                counted(*routes, "route", "routes")
            )
        }
        Hole::FewProofs(routes) => {
            text!(
                "Fewer than three clues show one step of the proof, and three are safer. It has {}.",
                series(routes.iter().map(clue), "or")
            )
        }
        Hole::NeedsARoll => {
            text!(
                "The case cannot be proved if every roll fails. Mark one route to the proof `found: always`."
            )
        }
        Hole::NoCulprit => text!("No `culprit` is named, so `/accuse` will not work."),
    }
}

/// Returns a heading and an entry for each part of the case. An entry has all the text of that part
/// that players could see in play.
pub fn preview(view: CaseView) -> (Reply, Vec<Blocks>) {
    let script = &view.case.script;
    let mut reply =
        Reply::to(view.audience).headed(format!("All that players can read of {}", script.title));
    reply.small(
        "Each part reaches them only once they find it. Anything that is not here stays with you.",
    );
    let entry = |name: &Name, facts: &[&Option<Phrase>], texts: &[(&str, &Option<Prose>)]| {
        let facts = Some(dotted(
            facts.iter().copied().flatten().map(ToString::to_string),
        ))
        .filter(|it| !it.is_empty());
        let texts = texts
            .iter()
            .filter_map(|(when, text)| Some(small(when).and([prose(text)?])));
        Blocks::from(text!("**{}**", name)).and(facts).and(texts)
    };
    let as_a_line = |name: &Option<Name>| name.as_ref().map(|it| Phrase::clipped(it.as_str()));
    let mut entries = vec![entry(
        &script.title,
        &[],
        &[("When the case starts", &script.briefing)],
    )];
    let places = script.places.values();
    entries.extend(places.map(|it| {
        entry(
            &it.name,
            &[&it.address, &it.picture],
            &[("When searched", &it.look)],
        )
    }));
    entries.extend(script.people.values().map(|it| {
        entry(
            &it.name,
            &[
                &it.occupation,
                &as_a_line(&it.age),
                &it.address,
                &it.picture,
            ],
            &[
                ("When met", &it.look),
                ("When questioned", &it.says),
                ("When their lie breaks", &it.confesses),
            ],
        )
    }));
    let clues = script.clues.values();
    entries.extend(clues.map(|it| {
        entry(
            &it.name,
            &[&as_a_line(&it.topic), &it.picture],
            &[("When found", &it.text)],
        )
    }));
    let steps = Some(joined(script.steps().iter().flat_map(|it| &it.name), ", "))
        .filter(|it| !it.is_empty());
    let steps = steps.map(|it| Prose::clipped(&it));
    let endings = Fate::ALL
        .iter()
        .map(|it| (format!("If they {it}"), script.endings.get(it).cloned()));
    let endings = Vec::from_iter(endings);
    let mut texts = vec![
        ("When they accuse someone", &steps),
        ("When the culprit is caught", &script.last_words),
        ("When it is told, at the end", &script.solution),
    ];
    texts.extend(endings.iter().map(|(when, text)| (when.as_str(), text)));
    if texts.iter().any(|it| it.1.is_some()) {
        entries.push(entry(&Name::clipped("The solution"), &[], &texts));
    }
    (reply, entries)
}
