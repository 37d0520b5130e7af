//! This module decides whether a sketch is fair enough to become a case.

use super::{
    plot::{Plot, Twist},
    sketch::{ClueKind, Sketch},
};
use crate::{
    ids::ClueId,
    rules::{
        case::{
            Effort, Progress, ProofStep, Script, Size,
            effort::{RIGHT_EVIDENCE, TRAVEL_TIME},
            method::{self, MOST_SHOWN, Move},
            night::{Fact, SuspectSet},
            reasoning::{self, Deductions},
        },
        detective::{check::Outcome, clock::Span},
    },
    text::Name,
};

/// A detective who misses every roll must have this much time left, for a hint and one wasted move.
const SPARE_TIME: Span = Span::minutes(135);

pub fn legwork(size: Size) -> Span {
    Span::hours(match size {
        Size::Short => 18,
        Size::Evening => 25,
        Size::Long => 33,
    })
}

/// Follows the method with every roll missed. Returns `None` if it gets stuck or runs out of time.
pub fn play_out(script: &Script, allowed: Span) -> Option<Progress> {
    let mut progress = Progress::default();
    while progress.spent <= allowed {
        match method::next(script, &progress)? {
            Move::Accuse => return Some(progress),
            Move::Follow(ask, _) => {
                progress.follow(script, &ask, Outcome::TotalFailure);
                progress.spent = progress.spent + Effort::Miss.time(None) + TRAVEL_TIME;
            }
            Move::Confront(who, shown) => {
                progress.break_lie(script, who, &shown);
                progress.spent = progress.spent + RIGHT_EVIDENCE;
            }
        }
    }
    None
}

/// Returns the clues that the method finds, in order, or `None` if the case is unfair.
///
/// A fair sketch is also completed. It gains a second way to clear each suspect who had only one,
/// and the `broken_by` and `proved_by` lists that a case file needs.
pub fn judge(plot: &Plot, sketch: &mut Sketch) -> Option<Vec<ClueId>> {
    let night = &plot.night;
    let script = &sketch.script;
    let all = Vec::from_iter(
        script
            .clues
            .iter()
            .filter(|(_, it)| !it.facts.is_empty())
            .map(|(&id, _)| id),
    );
    // Many sketches fail even with every clue in hand, which is far quicker to find out.
    let everything = Progress {
        found: all.clone(),
        ..Progress::default()
    };
    let is_gossip = |it: &ClueId| {
        matches!(
            sketch.kinds.get(it),
            Some(ClueKind::Key(..) | ClueKind::Grievance(..))
        )
    };
    let is_owned_up = |it: &ClueId| matches!(sketch.kinds.get(it), Some(ClueKind::Confession(..)));
    let alibis = Vec::from_iter(all.iter().copied().filter(|it| !is_gossip(it)));
    let notes = |clues: &[ClueId]| Deductions::of(night, &everything.facts(script, clues));
    // The rival's lie must break too, or the one lie that breaks would give the culprit away.
    let caught = notes(&Vec::from_iter(
        alibis.iter().copied().filter(|it| !is_owned_up(it)),
    ))
    .away[plot.hour.index()];
    if notes(&alibis).uncleared(night) != plot.last_two() || !(plot.last_two() - caught).is_empty()
    {
        return None;
    }
    let end = play_out(script, legwork(plot.size) - SPARE_TIME)?;

    let lacks_twist = |clues: &[ClueId]| {
        matches!(plot.twist, Some(Twist::Clock | Twist::Coats))
            && !clues
                .iter()
                .any(|it| script.clues.get(it).is_some_and(|clue| clue.twisted))
    };

    let left = |clues: &[ClueId]| Deductions::of(night, &end.facts(script, clues)).uncleared(night);
    let is_proof = |clues: &[ClueId]| left(clues) == SuspectSet::one(plot.culprit);
    let proof = reasoning::minimal_set(end.found.clone(), is_proof);
    let is_deep = Deductions::of(night, &end.facts(script, &proof)).depth() > plot.size as usize;
    if !is_proof(&proof) || !is_deep || lacks_twist(&proof) {
        return None;
    }

    // `thin` collects the suspects whose alibi would fail if some single clue were missed.
    let without = |lost: ClueId| {
        left(&Vec::from_iter(
            alibis.iter().copied().filter(|&it| it != lost),
        ))
    };
    let thin = alibis
        .iter()
        .fold(SuspectSet::default(), |thin, &lost| thin | without(lost))
        - plot.last_two();
    // This finds up to three different sets of clues that break a lie, and adds the method's own
    // set.
    let broken_by = |who| {
        let is_broken = |clues: &[ClueId]| {
            Deductions::of(night, &end.facts(script, clues))
                .away
                .iter()
                .any(|it| it.has(who))
        };
        let mut rest = Vec::from_iter(all.iter().copied().filter(|it| {
            !matches!(
                sketch.kinds.get(it),
                Some(ClueKind::Confession(..) | ClueKind::Haunt(..))
            )
        }));
        let mut sets = Vec::new();
        while is_broken(&rest) && sets.len() < 3 {
            let set = reasoning::minimal_set(rest.clone(), is_broken);
            rest.retain(|it| set.last() != Some(it));
            sets.push(set);
        }
        sets.into_iter()
            .filter(|set| set.len() <= MOST_SHOWN)
            .chain(end.broken.get(&who).cloned())
            .collect()
    };
    let lies: Vec<(_, Vec<_>)> = plot
        .lies
        .iter()
        .map(|&(who, _)| (who, broken_by(who)))
        .collect();
    for (who, mut sets) in lies {
        sets.sort();
        sets.dedup();
        *sketch.script.people.entry(who).or_default().broken_by = sets;
    }
    for (id, gist) in &sketch.kinds {
        if let ClueKind::Sighting(who) = *gist
            && thin.has(who)
        {
            let one = SuspectSet::one(who);
            let hour = plot.hour;
            let fact = if plot.liars_at(hour).has(who) {
                Fact::Elsewhere { who: one, hour }
            } else {
                Fact::exactly(1, one, hour)
            };
            sketch.script.clues.entry(*id).or_default().facts.push(fact);
        }
    }
    sketch.script.proved_by = steps(plot, sketch);
    Some(end.found)
}

/// Returns the four steps of the proof, each with every clue that shows it.
fn steps(plot: &Plot, sketch: &Sketch) -> Vec<ProofStep> {
    let step_shown_by = |kind: &ClueKind| match *kind {
        ClueKind::Trace(0) | ClueKind::Column | ClueKind::Heard => Some(0),
        ClueKind::Confession(who, _) if who == plot.culprit => Some(1),
        ClueKind::Key(who, _) if who == plot.culprit => Some(2),
        ClueKind::Grievance(who, _) if who == plot.culprit => Some(3),
        _ => None,
    };
    let step = |(at, name)| ProofStep {
        name: Some(Name::clipped(name)),
        clues: sketch
            .kinds
            .iter()
            .filter(|it| step_shown_by(it.1) == Some(at))
            .map(|it| *it.0)
            .collect(),
    };
    ["The hour", "The lie", "The means", "The reason"]
        .into_iter()
        .enumerate()
        .map(step)
        .collect()
}
