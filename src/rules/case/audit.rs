//! This module checks a written case for holes, such as a clue that cannot be found. It also
//! defines how an import reports the passages that it kept secret.

use std::collections::{BTreeMap, BTreeSet};

use super::{ClueOrigin, Lead, Progress, Script, topics::KnownTopics};
use crate::{
    ids::{ClueId, PersonId},
    rules::detective::check::Outcome,
};

/// Each conclusion should have three routes to it, since players may miss one clue and misread
/// another.
pub const ROUTES_WANTED: usize = 3;

/// A hole is a flaw in a written case that could stop players from solving it.
#[derive(Clone, Debug, PartialEq)]
pub enum Hole {
    /// No clue that can be found leads to this place or person.
    Unreached(Lead),
    /// This place or person is locked, and no clues that can be found open it.
    StaysLocked(Lead),
    Unfindable(ClueId),
    /// Nothing that players can read mentions the topic that this clue has to be asked about.
    UnheardTopic(ClueId),
    /// This person has something to confess, but no clues that can be found break their lie.
    Unbreakable(PersonId),
    /// Only this many sets of clues break the person's lie, which is fewer than [`ROUTES_WANTED`].
    FewRoutesTo(PersonId, usize),
    /// The proof needs one of these clues, and fewer than [`ROUTES_WANTED`] of them can be found.
    FewProofs(Vec<ClueId>),
    /// The case can be proved, but not by detectives who miss every roll.
    NeedsARoll,
    NoCulprit,
}

/// The import kept this passage of a case file for the GM's eyes only.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SecretPassage {
    pub line: usize,
    pub construct: SecretSyntax,
}

/// This is the markup that made the import treat a passage as secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SecretSyntax {
    Heading,
    /// The line has a label that is not a known field, or it addresses the GM.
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

/// A gain is anything that the detectives obtain, which may in turn unlock other gains.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gain {
    Lead(Lead),
    /// The detectives know of the lead, and have opened any lock on it.
    Access(Lead),
    Clue(ClueId),
    Confession(PersonId),
}

/// Returns the ways to unlock `gain`. Each way is a set of gains that are all needed.
pub(super) fn conditions(script: &Script, gain: Gain, outcome: Outcome) -> Vec<Vec<Gain>> {
    let with = |first: Gain, clues: &[ClueId]| {
        Vec::from_iter(clues.iter().copied().map(Gain::Clue).chain([first]))
    };
    match gain {
        Gain::Access(lead) => match script.keys_to(lead) {
            Some(keys) => keys.iter().map(|set| with(Gain::Lead(lead), set)).collect(),
            None => vec![vec![Gain::Lead(lead)]],
        },
        Gain::Confession(who) if let Some(person) = script.people.get(&who) => person
            .broken_by
            .iter()
            .map(|set| with(Gain::Access(Lead::Question(who)), set))
            .collect(),
        Gain::Clue(id) if let Some(clue) = script.clues.get(&id) => {
            let source = match (clue.source, clue.lead()) {
                (Some(ClueOrigin::ConfessedBy(who)), _) => Gain::Confession(who),
                (_, Some(lead)) if clue.needs.is_met_by(outcome) => Gain::Access(lead),
                _ => return Vec::new(),
            };
            let after = Vec::from_iter(clue.after.iter().map(|set| with(source, &set.0)));
            if after.is_empty() {
                vec![vec![source]]
            } else {
                after
            }
        }
        _ => Vec::new(),
    }
}

/// Returns the final progress of detectives who follow every lead and always roll `outcome`. Each
/// gain is processed only once.
fn played_out(script: &Script, outcome: Outcome) -> Progress {
    let goals = script
        .clues
        .keys()
        .copied()
        .map(Gain::Clue)
        .chain(script.people.keys().copied().map(Gain::Confession))
        .chain(script.leads().map(Gain::Access));
    // `ways` lists each way to unlock a goal, with a count of its unmet conditions. `waiting_for`
    // maps each condition to the ways that need it.
    let mut ways = Vec::new();
    let mut waiting_for = BTreeMap::<Gain, Vec<usize>>::new();
    for goal in goals {
        for set in conditions(script, goal, outcome) {
            set.iter()
                .for_each(|&condition| waiting_for.entry(condition).or_default().push(ways.len()));
            ways.push((goal, set.len()));
        }
    }
    let mut queue = Vec::from_iter(
        script
            .leads()
            .filter(|&it| script.is_known_at_first(it))
            .map(Gain::Lead),
    );
    let mut progress = Progress::default();
    let mut gained = BTreeSet::new();
    while let Some(gain) = queue.pop() {
        if !gained.insert(gain) {
            continue;
        }
        match gain {
            Gain::Lead(lead) => _ = progress.add_lead(script, lead),
            Gain::Access(lead) => _ = progress.visited.insert(lead),
            Gain::Confession(who) => drop(progress.broken.insert(who, Vec::new())),
            Gain::Clue(id) => {
                progress.found.push(id);
                queue.extend(
                    script
                        .clues
                        .get(&id)
                        .iter()
                        .flat_map(|it| &it.leads_to)
                        .copied()
                        .map(Gain::Lead),
                );
            }
        }
        for way in waiting_for.remove(&gain).unwrap_or_default() {
            if let Some((goal, unmet)) = ways.get_mut(way) {
                *unmet -= 1;
                queue.extend(Some(*goal).filter(|_| *unmet == 0));
            }
        }
    }
    progress
}

pub fn holes(script: &Script) -> Vec<Hole> {
    let best = played_out(script, Outcome::TotalSuccess);
    let mut holes = Vec::from_iter(
        script
            .leads()
            .filter(|&lead| !best.knows(script, lead))
            .map(Hole::Unreached),
    );
    holes.extend(
        script
            .clues
            .keys()
            .filter(|&&clue| !best.has(clue))
            .map(|&clue| Hole::Unfindable(clue)),
    );
    holes.extend(
        script
            .leads()
            .filter(|&it| best.is_locked(script, it))
            .map(Hole::StaysLocked),
    );
    // A topic counts as heard of only if it is mentioned in what the detectives can read without
    // asking about any topic, or in the answers to the topics that come up there.
    let mut unasked = best.clone();
    unasked
        .found
        .retain(|id| script.clues.get(id).is_some_and(|it| it.topic.is_none()));
    let raised = Vec::from_iter(unasked.askable(script).map(|(id, _)| id));
    unasked.found.extend(raised);
    let hearsay = KnownTopics::of(script, &unasked);
    let unheard = script
        .clues
        .iter()
        .filter(|&(&id, clue)| best.has(id) && !hearsay.has_raised(id, clue));
    holes.extend(unheard.map(|(&id, _)| Hole::UnheardTopic(id)));
    let confessed =
        BTreeSet::from_iter(script.clues.values().filter_map(|clue| match clue.source? {
            ClueOrigin::ConfessedBy(who) => Some(who),
            _ => None,
        }));
    for (&who, person) in script.people.iter() {
        let lies =
            person.confesses.is_some() || !person.broken_by.is_empty() || confessed.contains(&who);
        match person
            .broken_by
            .iter()
            .filter(|set| set.iter().all(|&it| best.has(it)))
            .count()
        {
            0 if lies || script.culprit == Some(who) && script.proved_by.is_empty() => {
                holes.push(Hole::Unbreakable(who))
            }
            routes @ 1..ROUTES_WANTED => holes.push(Hole::FewRoutesTo(who, routes)),
            _ => {}
        }
    }
    let is_thin =
        |routes: &&Vec<ClueId>| routes.iter().filter(|&&it| best.has(it)).count() < ROUTES_WANTED;
    holes.extend(
        script
            .proved_by
            .iter()
            .map(|it| &it.clues)
            .filter(is_thin)
            .cloned()
            .map(Hole::FewProofs),
    );
    match script.culprit {
        None => holes.push(Hole::NoCulprit),
        Some(_)
            if best.is_proved(script)
                && !played_out(script, Outcome::TotalFailure).is_proved(script) =>
        {
            holes.push(Hole::NeedsARoll)
        }
        Some(_) => {}
    }
    holes
}
