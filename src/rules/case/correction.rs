//! This module corrects a running case from a new copy of its file, without losing any progress.

use std::collections::{BTreeMap, BTreeSet};

use super::{AllOf, Case, ClueOrigin, Lead, Origin, Script};
use crate::{ids::ClueId, text::Name};

/// A part is a place, a person or a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Lead(Lead),
    Clue(ClueId),
}

pub struct Correction {
    /// This is the corrected case. It still has the parts in `missing`.
    pub case: Case,
    pub added: usize,
    pub changed: usize,
    /// The running case has these parts, and the file does not.
    pub missing: Vec<Part>,
}

/// Maps each id in the file to the id that has the same name in the running case, or to a new id.
/// Progress, waiting rolls and posted buttons all refer to the running case's ids.
fn match_ids<Id: Ord + Copy + From<u64> + Into<u64>, T>(
    running: &BTreeMap<Id, T>,
    file: &BTreeMap<Id, T>,
    name: &dyn Fn(&T) -> String,
) -> impl Fn(Id) -> Id + use<Id, T> {
    let by_name = BTreeMap::from_iter(running.iter().map(|(&id, it)| (name(it), id)));
    let first_free = running
        .keys()
        .next_back()
        .map_or(0, |&last| last.into().saturating_add(1));
    let ids = BTreeMap::from_iter(
        file.iter()
            .filter_map(|(&id, it)| Some((id, *by_name.get(&name(it))?))),
    );
    move |id| {
        ids.get(&id)
            .copied()
            .unwrap_or(first_free.saturating_add(id.into()).into())
    }
}

fn renumbered(mut file: Script, running: &Script, key: fn(&Name) -> String) -> Script {
    let place = match_ids(&running.places, &file.places, &|it| key(&it.name));
    let person = match_ids(&running.people, &file.people, &|it| key(&it.name));
    let clue = match_ids(&running.clues, &file.clues, &|it| key(&it.name));
    let mut sets = Vec::from_iter(file.proved_by.iter_mut().map(|it| &mut it.clues));
    sets.extend(
        file.places
            .values_mut()
            .flat_map(|it| it.opened_by.iter_mut()),
    );
    sets.extend(
        file.people
            .values_mut()
            .flat_map(|it| it.opened_by.iter_mut().chain(it.broken_by.iter_mut())),
    );
    sets.extend(
        file.clues
            .values_mut()
            .flat_map(|it| it.after.iter_mut().map(|AllOf(set)| set)),
    );
    sets.into_iter().flatten().for_each(|id| *id = clue(*id));
    for found in file.clues.values_mut() {
        found.source = found.source.map(|source| match source {
            ClueOrigin::At(id) => ClueOrigin::At(place(id)),
            ClueOrigin::From(id) => ClueOrigin::From(person(id)),
            ClueOrigin::ConfessedBy(id) => ClueOrigin::ConfessedBy(person(id)),
        });
        for lead in found.leads_to.iter_mut() {
            *lead = match *lead {
                Lead::Search(id) => Lead::Search(place(id)),
                Lead::Question(id) => Lead::Question(person(id)),
            };
        }
    }
    file.culprit = file.culprit.map(&person);
    *file.places = file
        .places
        .iter()
        .map(|(&id, it)| (place(id), it.clone()))
        .collect();
    *file.people = file
        .people
        .iter()
        .map(|(&id, it)| (person(id), it.clone()))
        .collect();
    *file.clues = file
        .clues
        .iter()
        .map(|(&id, it)| (clue(id), it.clone()))
        .collect();
    file
}

impl Correction {
    /// Matches the parts of a file with those of the running case. Two parts are the same if `key`
    /// gives the same text for their names.
    pub fn new(running: &Case, file: Script, key: fn(&Name) -> String) -> Self {
        let old = &running.script;
        let mut script = renumbered(file, old, key);
        // A shelved case was made cold and lost its time limits in play, which its file cannot know.
        if old.cold && !script.cold && old.days.or(old.legwork).is_none() {
            (script.cold, script.days, script.legwork) = (true, None, None);
        }
        let mut correction = Self {
            case: running.clone(),
            added: 0,
            changed: 0,
            missing: Vec::new(),
        };
        correction.merge(&old.places, &mut script.places, |id| {
            Part::Lead(Lead::Search(id))
        });
        correction.merge(&old.people, &mut script.people, |id| {
            Part::Lead(Lead::Question(id))
        });
        correction.merge(&old.clues, &mut script.clues, Part::Clue);
        let progress = &mut correction.case.progress;
        let opened = progress
            .found
            .iter()
            .filter_map(|id| script.clues.get(id))
            .flat_map(|it| it.leads_to.iter().copied());
        for lead in BTreeSet::from_iter(
            old.leads()
                .filter(|&it| old.is_known_at_first(it))
                .chain(opened),
        ) {
            progress.add_lead(&script, lead);
        }
        correction.case.script = script;
        correction.case.origin = Origin::File;
        correction
    }

    fn merge<Id: Ord + Copy, T: Clone + PartialEq>(
        &mut self,
        old: &BTreeMap<Id, T>,
        new: &mut BTreeMap<Id, T>,
        part: impl Fn(Id) -> Part,
    ) {
        self.added += new.keys().filter(|id| !old.contains_key(id)).count();
        for (&id, before) in old {
            match new.get(&id) {
                Some(now) => self.changed += usize::from(now != before),
                None => {
                    self.missing.push(part(id));
                    new.insert(id, before.clone());
                }
            }
        }
    }

    /// Removes the missing parts, except those in `kept`. `missing` then lists what was removed.
    pub fn remove_missing(&mut self, kept: &[Part]) {
        self.missing.retain(|it| !kept.contains(it));
        for &part in &self.missing {
            match part {
                Part::Lead(lead) => self.case.script.remove_lead(lead),
                Part::Clue(clue) => self.case.script.remove_clue(clue),
            }
        }
    }
}
