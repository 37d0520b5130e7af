//! This module holds what the bot remembers for whoever runs the table. That is not game state, so
//! undo and export leave it out.

use serde::{Deserialize, Serialize};

use crate::{ids::InteractionId, text::Name};

const PROMPTS_REMEMBERED: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GmState {
    /// This is the last step that a GM has marked as needing no answer.
    pub read_up_to: InteractionId,
    /// These are the opening words of the most recent story prompts, oldest first.
    prompts: Vec<Name>,
}

impl GmState {
    /// Returns a number that is higher the more recently the prompt was used, or `None` if it has
    /// not been used recently.
    pub fn last_used(&self, prompt: &str) -> Option<usize> {
        let start = Name::clipped(prompt);
        self.prompts.iter().rposition(|it| *it == start)
    }

    pub fn record_prompt(&mut self, prompt: &str) {
        self.prompts.push(Name::clipped(prompt));
        self.prompts
            .drain(..self.prompts.len().saturating_sub(PROMPTS_REMEMBERED));
    }
}
