//! This module picks the steps of the journal that someone may be retold.

use std::{
    cell::LazyCell,
    collections::{BTreeMap, BTreeSet},
};

use crate::{
    campaign::{archive::JournalEntry, channels::Listener, history::Beat},
    ids::CaseId,
    rules::case::{Case, Discovery},
    views::prelude::*,
};

/// The steps that someone may be retold.
pub struct Retelling {
    pub steps: Vec<JournalEntry>,
    /// How many of them came before the last public step that had to be left out, if any was.
    pub last_left_out: Option<usize>,
}

/// The notes and the clues that are on a board now, as the journal words them.
#[derive(Default)]
struct Pinned {
    notes: BTreeSet<Markdown>,
    clues: BTreeSet<(CaseId, Markdown, Markdown)>,
    found_names: BTreeSet<Markdown>,
    hidden_names: BTreeSet<Markdown>,
}

impl Pinned {
    fn of(campaign: &Campaign) -> Self {
        let mut pinned = Self::default();
        for case in campaign.cases.values().filter(|it| !it.draft) {
            pinned
                .notes
                .extend(case.notes.iter().map(|note| Markdown::of(&note.text)));
            let aside = campaign
                .finds_for(Listener::Gm, case.id)
                .map(|(_, find)| find.clone());
            let found = BTreeSet::from_iter(case.progress.discoveries().chain(aside));
            for (&id, clue) in case.script.clues.iter() {
                let name = Markdown::of(&clue.name);
                if found.contains(&Discovery::Clue(id)) {
                    pinned.clues.insert((
                        case.id,
                        name.clone(),
                        Markdown::of(joined(&clue.text, "")),
                    ));
                    pinned.found_names.insert(name);
                } else if case.size().is_none() {
                    pinned.hidden_names.insert(name);
                }
            }
        }
        pinned
    }
}

impl Campaign {
    /// The steps that every one of the listeners may be told, less any note or clue that has been taken off its board.
    pub fn retell(&self, listeners: &[Listener], journal: &[JournalEntry]) -> Retelling {
        let pinned = LazyCell::new(|| Pinned::of(self));
        let stands = |beat: &Beat| match beat {
            Beat::Clue(name, text, Some(case)) => {
                pinned.clues.contains(&(*case, name.clone(), text.clone()))
                    || self.cases.get(case).is_some_and(Case::is_pruned)
            }
            Beat::Clue(name, ..) => {
                pinned.found_names.contains(name) || !pinned.hidden_names.contains(name)
            }
            _ => true,
        };
        let mut is_told = BTreeMap::new();
        let mut retelling = Retelling {
            steps: Vec::new(),
            last_left_out: None,
        };
        for step in journal {
            let may_retell = || {
                listeners
                    .iter()
                    .all(|&it| self.may_retell(it, step.channel))
            };
            let is_unpinned = step.beats.contains(&Beat::Note)
                && step
                    .words
                    .as_ref()
                    .is_none_or(|it| !pinned.notes.contains(it));
            if !*is_told.entry(step.channel).or_insert_with(may_retell) {
                if step.audience == Some(Audience::Everyone) {
                    retelling.last_left_out = Some(retelling.steps.len());
                }
                // The chronicle pairs each story with its steps by this beat.
                if step.beats.contains(&Beat::NewStory) {
                    retelling.steps.push(JournalEntry {
                        at: step.at,
                        beats: vec![Beat::NewStory],
                        ..JournalEntry::default()
                    });
                }
            } else if !is_unpinned {
                let mut step = step.clone();
                if !step.beats.iter().all(stands) {
                    step.beats.retain(stands);
                    step.summary.0.clear();
                }
                retelling.steps.push(step);
            }
        }
        retelling
    }
}
