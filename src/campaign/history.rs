//! The story, as against the bookkeeping: what each step adds to it, and the stories that are over.

use serde::{Deserialize, Serialize};

use super::{Campaign, archive::JournalEntry};
use crate::{ids::CaseId, rules::story::plot::Story};

/// That a campaign keeps, besides the one being played.
pub const MOST_STORIES: usize = 100;

/// Wording as the database stores it. Only the `card` module writes it and reads it back.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Markdown(pub String);

/// It is stored in the journal. All its text is Markdown, and none is a user's own words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Beat {
    NewStory,
    /// An act, a session or a case.
    Chapter(Markdown),
    Scene(Markdown),
    SideScene(Markdown),
    /// A case's own prose.
    Telling(Markdown),
    /// Its name, its text and its case. Older journals do not give the case.
    Clue(Markdown, Markdown, #[serde(default)] Option<CaseId>),
    /// The step's words are a note on a case's board.
    Note,
    /// A turning point, in a sentence.
    Turn(Markdown),
    /// Whose words the step has.
    Voice(Markdown),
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

impl Campaign {
    /// Oldest first, ending with the one being played.
    pub fn stories(&self) -> impl DoubleEndedIterator<Item = &Story> {
        self.past_stories.iter().chain([&*self.story])
    }

    pub fn stories_mut(&mut self) -> impl Iterator<Item = &mut Story> {
        self.past_stories.iter_mut().chain([&mut *self.story])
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
                then.put_character(character);
            }
        }
        then
    }
}
