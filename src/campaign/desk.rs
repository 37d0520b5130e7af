//! What the bot remembers for whoever runs the table. It is no part of the game, so it is not undone or exported.

use serde::{Deserialize, Serialize};

use crate::{ids::InteractionId, text::Name};

const PROMPTS_REMEMBERED: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Desk {
    /// The last step that a GM has marked as needing no answer.
    pub read_up_to: InteractionId,
    /// How the latest prompts began, oldest first.
    prompts: Vec<Name>,
}

impl Desk {
    /// Higher for one that came more lately.
    pub fn last_dealt(&self, prompt: &str) -> Option<usize> {
        let start = Name::clipped(prompt);
        self.prompts.iter().rposition(|it| *it == start)
    }

    pub fn deal(&mut self, prompt: &str) {
        self.prompts.push(Name::clipped(prompt));
        self.prompts
            .drain(..self.prompts.len().saturating_sub(PROMPTS_REMEMBERED));
    }
}
