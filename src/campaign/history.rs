//! The story, as against the bookkeeping: what each step adds to it, and the stories that are over.

use std::{
    cell::LazyCell,
    collections::{BTreeMap, BTreeSet},
};

use serde::{Deserialize, Serialize};

use super::{Campaign, archive::JournalEntry, channels::Listener, secrets::Audience};
use crate::{
    ids::CaseId,
    rules::{
        case::{Case, Discovery},
        story::plot::Story,
    },
    text::joined,
};

/// That a campaign keeps, besides the one being played.
pub const MOST_STORIES: usize = 100;

/// It is stored in the journal. All its text is Markdown, and none is a user's own words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Beat {
    NewStory,
    /// An act, a session or a case.
    Chapter(String),
    Scene(String),
    SideScene(String),
    /// A case's own prose.
    Telling(String),
    /// Its name, its text and its case. Older journals do not give the case.
    Clue(String, String, #[serde(default)] Option<CaseId>),
    /// The step's words are a note on a case's board.
    Note,
    /// A turning point, in a sentence.
    Turn(String),
    /// Whose words the step has.
    Voice(String),
    Narration,
    /// Its words are with the story's record, in their last form.
    Epilogue,
}

impl JournalEntry {
    pub fn is_of_the_story(&self) -> bool {
        self.words.is_some()
            || self
                .beats
                .iter()
                .any(|it| !matches!(it, Beat::Voice(_) | Beat::Narration))
    }
}

/// The steps that someone may be retold.
pub struct Retelling {
    pub steps: Vec<JournalEntry>,
    /// How many of them came before the last public step that had to be left out, if any was.
    pub last_left_out: Option<usize>,
}

/// The notes and the clues that are on a board now, as the journal words them.
#[derive(Default)]
struct Pinned {
    notes: BTreeSet<String>,
    clues: BTreeSet<(CaseId, String, String)>,
    found_names: BTreeSet<String>,
    hidden_names: BTreeSet<String>,
}

impl Pinned {
    fn of(campaign: &Campaign) -> Self {
        let mut pinned = Self::default();
        for case in campaign.cases.values().filter(|it| !it.draft) {
            pinned
                .notes
                .extend(case.notes.iter().map(|note| note.text.to_string()));
            let aside = campaign
                .finds_for(Listener::Gm, case.id)
                .map(|(_, find)| find.clone());
            let found = BTreeSet::from_iter(case.progress.discoveries().chain(aside));
            for (&id, clue) in case.script.clues.iter() {
                let name = clue.name.to_string();
                if found.contains(&Discovery::Clue(id)) {
                    pinned
                        .clues
                        .insert((case.id, name.clone(), joined(&clue.text, "")));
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
                    || self.cases.get(case).is_some_and(Case::is_filed_away)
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
                    step.summary.clear();
                }
                retelling.steps.push(step);
            }
        }
        retelling
    }

    /// Oldest first, ending with the one being played.
    pub fn stories(&self) -> impl DoubleEndedIterator<Item = &Story> {
        self.told.iter().chain([&*self.story])
    }

    pub fn stories_mut(&mut self) -> impl Iterator<Item = &mut Story> {
        self.told.iter_mut().chain([&mut *self.story])
    }

    /// The table as a story that is over left it.
    pub fn as_told(&self, story: &Story) -> Self {
        let mut then = Self {
            settings: self.settings.clone(),
            story: story.clone().into(),
            ..Self::default()
        };
        for (&who, fate) in &story.fates {
            if let Ok(mut character) = self.get(who).cloned() {
                character.retired = false;
                character.dead = fate.dead;
                character.story.intimacy = fate.intimacy.clone();
                then.keep(character);
            }
        }
        then
    }
}
