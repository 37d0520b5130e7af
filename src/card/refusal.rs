//! This module defines a refusal, which is the error that a command returns. A refusal tells the
//! user why nothing was done, and what to type instead.

use std::fmt::Display;

use super::{Button, Line, Reply, ToLine};
use crate::{
    card::text,
    ids::UserId,
    text::{Name, names::Miss, quoted, series},
};

pub type Result<T = ()> = std::result::Result<T, Refusal>;

const MOST_NAMED: usize = 8;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub text: Line,
    pub buttons: Vec<Button>,
    /// This is set if the cause was a name that matches no character, so that a GM can be offered
    /// an extra with that name.
    pub unknown_name: Option<Name>,
}

impl Refusal {
    pub fn new(text: impl ToLine) -> Self {
        Self {
            text: text.to_line(),
            buttons: Vec::new(),
            unknown_name: None,
        }
    }

    /// Builds the refusal for a name that matched several things, nearly matched, or matched
    /// nothing. `what` is the kind of thing sought, and `otherwise` is the advice for when nothing
    /// matched.
    pub fn miss<T: Display>(
        typed: &str,
        miss: Miss<T>,
        what: &str,
        otherwise: impl ToLine,
    ) -> Self {
        let some = |found: Vec<T>| {
            let more =
                (found.len() > MOST_NAMED).then(|| format!("{} others", found.len() - MOST_NAMED));
            series(
                found
                    .iter()
                    .take(MOST_NAMED)
                    .map(ToString::to_string)
                    .chain(more),
                "or",
            )
        };
        Self::new(match miss {
            Miss::Several(found) => {
                text!(
                    "{} could be {}. Which one? Type more of the name.",
                    quoted(typed),
                    some(found)
                )
            }
            Miss::Near(found) => {
                text!(
                    "I know no {} called {}. Did you mean {}?",
                    what,
                    quoted(typed),
                    some(found)
                )
            }
            Miss::Unknown => text!("I know no {} called {}. {}", what, quoted(typed), otherwise),
        })
    }

    /// Returns the text as Markdown.
    #[cfg(test)]
    pub fn shown(self) -> String {
        crate::campaign::history::Markdown::of(self.text).0
    }

    pub fn reply(self, user: UserId) -> Reply {
        Reply::refusal(user, self.text).buttons(self.buttons)
    }
}

/// Returns a refusal from the enclosing function. Takes what `text!` takes.
macro_rules! refuse {
    ($($text:tt)*) => {
        return Err($crate::card::refusal::Refusal::new($crate::card::text!($($text)*)))
    };
}
pub(crate) use refuse;
