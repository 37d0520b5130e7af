//! The story, as against the bookkeeping: what each step adds to it, and the stories that are over.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Campaign, archive::Happening};
use crate::{ids::ChannelId, rules::story::plot::Story};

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
    Clue(String, String),
    /// A turning point, in a sentence.
    Turn(String),
    /// Whose words the step has.
    Voice(String),
    Narration,
    /// Its words are with the story's record, in their last form.
    Epilogue,
    /// Where it happened, if that was in a thread.
    Thread {
        of: ChannelId,
        is_private: bool,
    },
}

impl Happening {
    pub fn is_of_the_story(&self) -> bool {
        self.words.is_some()
            || self
                .beats
                .iter()
                .any(|it| !matches!(it, Beat::Thread { .. } | Beat::Voice(_) | Beat::Narration))
    }

    /// Whether everyone could have read it, given the channels that they can read.
    pub fn is_open_to(&self, channels: &BTreeSet<ChannelId>) -> bool {
        let in_a_thread = self.beats.iter().find_map(|beat| match beat {
            Beat::Thread { of, is_private } => {
                Some(!is_private && (channels.contains(of) || channels.contains(&self.channel)))
            }
            _ => None,
        });
        in_a_thread.unwrap_or(channels.contains(&self.channel))
    }
}

impl Campaign {
    /// Oldest first, ending with the one being played.
    pub fn stories(&self) -> impl DoubleEndedIterator<Item = &Story> {
        self.told.iter().chain([&*self.story])
    }

    pub fn stories_mut(&mut self) -> impl Iterator<Item = &mut Story> {
        self.told.iter_mut().chain([&mut *self.story])
    }

    /// The table as a story that is over left it.
    pub fn as_told(&self, story: &Story) -> Self {
        let mut then =
            Self { settings: self.settings.clone(), story: story.clone().into(), ..Self::default() };
        for (&who, fate) in &story.fates {
            if let Ok(mut character) = self.get(who).cloned() {
                (character.retired, character.dead) = (false, fate.dead);
                character.story.intimacy = fate.intimacy.clone();
                then.keep(character);
            }
        }
        then
    }
}
