//! This module picks the steps of the journal that a recap or a chronicle may show to its readers.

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

/// A retelling holds the journal's steps that a set of listeners may be told.
pub struct Retelling {
    pub steps: Vec<JournalEntry>,
    /// This is how many of `steps` came before the last public step that was left out. It is `None`
    /// if no public step was left out.
    pub last_left_out: Option<usize>,
}

/// This holds the notes and clues that are on the cases' boards, in the form that the journal
/// stores, so that the two can be compared.
#[derive(Default)]
struct BoardContents {
    notes: BTreeSet<Markdown>,
    clues: BTreeSet<(CaseId, Markdown, Markdown)>,
    found_names: BTreeSet<Markdown>,
    hidden_names: BTreeSet<Markdown>,
}

impl BoardContents {
    fn of(campaign: &Campaign) -> Self {
        let mut pinned = Self::default();
        for case in campaign.cases.values().filter(|it| !it.draft) {
            pinned
                .notes
                .extend(case.notes.iter().map(|note| Markdown::of(&note.text)));
            let private_finds = campaign
                .finds_for(Listener::Gm, case.id)
                .map(|(_, find)| find.clone());
            let found = BTreeSet::from_iter(case.progress.discoveries().chain(private_finds));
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
    /// Returns the steps that all of the listeners may be told, without any note or clue that has
    /// since been taken off its board. A whisper is for its author, its addressee and GMs, wherever
    /// it was made.
    pub fn retell(&self, listeners: &[Listener], journal: &[JournalEntry]) -> Retelling {
        let pinned = LazyCell::new(|| BoardContents::of(self));
        let is_current = |beat: &Beat| match beat {
            Beat::Clue(name, text, Some(case)) => {
                pinned.clues.contains(&(*case, name.clone(), text.clone()))
                    || self.cases.get(case).is_some_and(Case::is_pruned)
            }
            // Older journals do not record a clue's case, so the clue is matched by name alone.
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
            if let Some(to) = step.whispered_to() {
                let is_for = |user| {
                    step.by == Some(user) || self.get(to).is_ok_and(|it| it.player == Some(user))
                };
                if listeners.iter().all(|it| {
                    matches!(*it, Listener::User(user) if is_for(user)) || *it == Listener::Gm
                }) {
                    retelling.steps.push(step.clone());
                }
            } else if !*is_told.entry(step.channel).or_insert_with(may_retell) {
                if step.audience == Some(Audience::Everyone) {
                    retelling.last_left_out = Some(retelling.steps.len());
                }
                // This beat is kept because the chronicle uses it to pair each story with its
                // steps.
                if step.beats.contains(&Beat::NewStory) {
                    retelling.steps.push(JournalEntry {
                        at: step.at,
                        beats: vec![Beat::NewStory],
                        ..JournalEntry::default()
                    });
                }
            } else if !is_unpinned {
                let mut step = step.clone();
                if !step.beats.iter().all(is_current) {
                    step.beats.retain(is_current);
                    step.summary.0.clear();
                }
                retelling.steps.push(step);
            }
        }
        retelling
    }
}
