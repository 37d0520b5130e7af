//! This module words the confirmation and the result of undoing or redoing a step.

use crate::{
    campaign::archive::{JournalEntry, UndoDirection, UndoStep},
    card::brief,
    views::prelude::*,
};

/// An undo view describes steps to the user who asked for an undo or a redo.
pub struct UndoView<'a, F> {
    pub campaign: &'a Campaign,
    pub audience: Audience,
    pub channel: ChannelId,
    /// This function says whether a name belongs to a slash command, rather than to a button or a
    /// timer.
    pub can_be_typed: F,
}

impl<F: Fn(&str) -> bool> UndoView<'_, F> {
    /// Describes a step. If the audience did not see the step, at most its command is named.
    fn describe(&self, step: &JournalEntry, audience: Audience) -> Line {
        let Some(told) = step.audience else {
            return text!("something that another player did in private");
        };
        let is_typed = (self.can_be_typed)(&step.command);
        let command = if is_typed {
            text!("`/{}`", step.command)
        } else {
            text!("a button or a deadline")
        };
        let seen = match told {
            Audience::Everyone => self.campaign.may_tell(audience, step.channel),
            told => told == audience,
        };
        match brief::two_lines(&step.summary.read())
            .0
            .first()
            .filter(|_| seen)
        {
            Some(summary) => text!("{} · {}", command, brief::cut(&summary.line, 200)),
            None => command,
        }
    }

    pub fn question(
        &self,
        UndoStep {
            entry,
            skipped_entry: lasting_since,
            ..
        }: &UndoStep,
    ) -> Reply {
        let mut reply = Reply::to(self.audience);
        if let Some(lasting) = lasting_since {
            reply.say(text!(
                "This cannot be undone: {}",
                self.describe(lasting, self.audience)
            ));
        }
        let which = if lasting_since.is_some() {
            "The step before it was"
        } else {
            "The last step was"
        };
        let place = if entry.channel == self.channel {
            ""
        } else {
            " in another channel"
        };
        reply.line(text!(
            "{}{}: {}",
            which,
            place,
            self.describe(entry, self.audience)
        ))
    }

    /// Reports that a step was undone or redone. The report is public only if the step was public.
    pub fn done(&self, way: UndoDirection, step: &JournalEntry) -> Reply {
        let audience = if step.audience == Some(Audience::Everyone) {
            Audience::Everyone
        } else {
            self.audience
        };
        let word = if way == UndoDirection::Back {
            "Undone"
        } else {
            "Redone"
        };
        Reply::to(audience).line(text!("**{}**: {}", word, self.describe(step, audience)))
    }
}
