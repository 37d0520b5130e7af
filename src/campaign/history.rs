//! This module defines the beats that steps add to the story for chronicles and recaps, and gives
//! access to a campaign's finished stories.

use serde::{Deserialize, Serialize};

use super::{Campaign, archive::JournalEntry};
use crate::{ids::CaseId, rules::story::plot::Story};

/// A campaign keeps at most this many finished stories, besides the current story.
pub const MOST_STORIES: usize = 100;

/// This is formatted text as the database stores it. Only the `card` module writes and parses the
/// marks.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Markdown(pub String);

/// A beat is what one step adds to the story, and is stored in the journal. A user's own words are
/// never in a beat: they are in the journal entry's `words`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Beat {
    NewStory,
    /// An act, a session or a case begins, with this title.
    Chapter(Markdown),
    Scene(Markdown),
    SideScene(Markdown),
    /// This is a passage of a case's own prose.
    Telling(Markdown),
    /// A clue was found. The fields are its name, its text and its case, which older journal
    /// entries lack.
    Clue(Markdown, Markdown, #[serde(default)] Option<CaseId>),
    /// The step's words are a note on a case's board.
    Note,
    /// This describes a turning point in one sentence.
    Turn(Markdown),
    /// This names the speaker of the step's words.
    Voice(Markdown),
    Narration,
    /// The step's words are an epilogue. A chronicle takes the latest wording from the story's
    /// record instead of the journal.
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

impl Campaign {
    /// Returns the stories oldest first, ending with the current story.
    pub fn stories(&self) -> impl DoubleEndedIterator<Item = &Story> {
        self.past_stories.iter().chain([&*self.story])
    }

    pub fn stories_mut(&mut self) -> impl Iterator<Item = &mut Story> {
        self.past_stories.iter_mut().chain([&mut *self.story])
    }

    /// Builds a campaign that holds a finished story, with its characters as they were when it
    /// ended.
    pub fn at_end_of(&self, story: &Story) -> Self {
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
                then.put_character(character);
            }
        }
        then
    }
}
