//! What an import tells a GM about a written case: its holes, and what was kept secret.

use std::collections::BTreeSet;

use super::{Ask, Lead, Progress, Script, Source, topics::Hearsay};
use crate::{
    ids::{ClueId, PersonId},
    rules::detective::check::Outcome,
};

/// Players miss one clue and misread another.
pub const ROUTES_WANTED: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Hole {
    /// Nothing that can be found leads there.
    Unreached(Lead),
    Unfindable(ClueId),
    /// Nothing that players can read mentions the topic that this clue has to be asked about.
    UnheardTopic(ClueId),
    /// They have something to confess, and nothing that can be found breaks their lie.
    Unbreakable(PersonId),
    FewRoutesTo(PersonId, usize),
    /// To one of the things that the proof needs.
    FewProofs(Vec<ClueId>),
    /// With every roll missed there is no proof.
    HangsOnARoll,
    NoCulprit,
}

/// A passage of a case file that was kept for the GM.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kept {
    pub line: usize,
    pub construct: Construct,
}

/// The way in which a secret passage was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Construct {
    Heading,
    /// A line with a label that is no field, or one that addresses the GM.
    Note,
    Comment,
    Callout,
    Html,
    Code,
    Indented,
    Footnote,
    StruckOut,
    Spoiler,
    Table,
    AboveTheTitle,
    Other,
}

/// Where detectives end who follow everything, and always roll that.
fn played_out(script: &Script, outcome: Outcome) -> Progress {
    let mut progress = Progress::default();
    loop {
        let before = (progress.found.len(), progress.broken.len());
        let asks = progress
            .waiting(script)
            .filter_map(|(_, clue)| Some(Ask { lead: clue.lead()?, topic: clue.topic.clone() }));
        for ask in Vec::from_iter(asks.filter(|ask| progress.knows(script, ask.lead))) {
            progress.follow(script, &ask, outcome);
        }
        for (&who, _) in script.people.iter().filter(|(_, it)| !it.broken_by.is_empty()) {
            if progress.knows(script, Lead::Question(who)) && progress.breaks(script, who, &progress.found) {
                progress.break_lie(script, who, &[]);
            }
        }
        if before == (progress.found.len(), progress.broken.len()) {
            return progress;
        }
    }
}

pub fn holes(script: &Script) -> Vec<Hole> {
    let best = played_out(script, Outcome::TotalSuccess);
    let mut holes =
        Vec::from_iter(script.leads().filter(|&lead| !best.knows(script, lead)).map(Hole::Unreached));
    holes.extend(script.clues.keys().filter(|&&clue| !best.has(clue)).map(|&clue| Hole::Unfindable(clue)));
    let mut unasked = best.clone();
    unasked.found.retain(|id| script.clues.get(id).is_some_and(|it| it.topic.is_none()));
    let raised = Vec::from_iter(unasked.askable(script).map(|(id, _)| id));
    unasked.found.extend(raised);
    let hearsay = Hearsay::of(script, &unasked);
    let unheard = script.clues.iter().filter(|&(&id, clue)| best.has(id) && !hearsay.has_raised(id, clue));
    holes.extend(unheard.map(|(&id, _)| Hole::UnheardTopic(id)));
    let confessed = BTreeSet::from_iter(script.clues.values().filter_map(|clue| match clue.source? {
        Source::ConfessedBy(who) => Some(who),
        _ => None,
    }));
    for (&who, person) in script.people.iter() {
        let lies = person.confesses.is_some() || !person.broken_by.is_empty() || confessed.contains(&who);
        match person.broken_by.iter().filter(|set| set.iter().all(|&it| best.has(it))).count() {
            0 if lies || script.culprit == Some(who) && script.proved_by.is_empty() => {
                holes.push(Hole::Unbreakable(who))
            }
            routes @ 1..ROUTES_WANTED => holes.push(Hole::FewRoutesTo(who, routes)),
            _ => {}
        }
    }
    let is_thin = |routes: &&Vec<ClueId>| routes.iter().filter(|&&it| best.has(it)).count() < ROUTES_WANTED;
    holes.extend(script.proved_by.iter().filter(is_thin).cloned().map(Hole::FewProofs));
    match script.culprit {
        None => holes.push(Hole::NoCulprit),
        Some(_) if played_out(script, Outcome::TotalFailure).proof(script, &[]) < best.proof(script, &[]) => {
            holes.push(Hole::HangsOnARoll)
        }
        Some(_) => {}
    }
    holes
}
