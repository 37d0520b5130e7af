//! This module defines the beats that steps add to the story for chronicles and recaps, and gives
//! access to a campaign's finished stories.

use serde::{Deserialize, Serialize};

use super::{Campaign, archive::JournalEntry};
use crate::{
    ids::{CaseId, ChannelId, CharacterId, UserId},
    rules::story::plot::Story,
    text::Name,
};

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
    /// The step's words are a whisper to this character.
    Whisper(CharacterId),
    /// The step's words are an epilogue. A chronicle takes the latest wording from the story's
    /// record instead of the journal.
    Epilogue,
}

/// This is a step of the story as an export holds it. Its channel decides who may be told of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryStep {
    /// This is a Unix time in seconds.
    pub at: i64,
    pub channel: ChannelId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<UserId>,
    pub command: Name,
    pub summary: Markdown,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub words: Option<Markdown>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub beats: Vec<Beat>,
}

impl JournalEntry {
    /// Returns the character to whom the step was whispered, if it is a whisper.
    pub fn whispered_to(&self) -> Option<CharacterId> {
        self.beats.iter().find_map(|it| {
            if let Beat::Whisper(to) = it {
                Some(*to)
            } else {
                None
            }
        })
    }

    pub fn is_of_the_story(&self) -> bool {
        self.words.is_some()
            || self
                .beats
                .iter()
                .any(|it| !matches!(it, Beat::Voice(_) | Beat::Narration | Beat::Whisper(_)))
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
