//! Taking a step back, and putting it back.

use crate::{
    campaign::archive::{JournalEntry, UndoStep, Way},
    card::brief,
    views::prelude::*,
};

/// Whoever asked for the undo.
pub struct Onlooker<'a, F> {
    pub campaign: &'a Campaign,
    pub audience: Audience,
    pub channel: ChannelId,
    /// Of a command's name.
    pub can_be_typed: F,
}

impl<F: Fn(&str) -> bool> Onlooker<'_, F> {
    /// A step that this audience did not see is named at most by its command.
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
            lasting_since,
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

    /// What the table never heard of stays private.
    pub fn done(&self, way: Way, step: &JournalEntry) -> Reply {
        let audience = if step.audience == Some(Audience::Everyone) {
            Audience::Everyone
        } else {
            self.audience
        };
        let word = if way == Way::Back { "Undone" } else { "Redone" };
        Reply::to(audience).line(text!("**{}**: {}", word, self.describe(step, audience)))
    }
}
