//! Saying no, and what to type instead.

use std::fmt::Display;

use crate::{
    campaign::Gone,
    exchange::BadFile,
    ids::UserId,
    text::{Line, Name, echo, names::Miss, series},
    views::{Button, Reply},
};

pub type Result<T = Reply> = std::result::Result<T, Refusal>;

const MOST_NAMED: usize = 8;

#[derive(Clone, Debug)]
pub struct Refusal {
    /// Markdown.
    pub text: String,
    pub buttons: Vec<Button>,
    /// A name that nobody in the campaign has.
    pub stranger: Option<Name>,
}

impl Refusal {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), buttons: Vec::new(), stranger: None }
    }

    /// The question for a name that matched several things, nearly matched, or matched nothing.
    pub fn miss<T: Display>(typed: &str, miss: Miss<T>, what: &str, otherwise: &str) -> Self {
        let some = |found: Vec<T>| {
            let more = (found.len() > MOST_NAMED).then(|| format!("{} others", found.len() - MOST_NAMED));
            series(found.iter().take(MOST_NAMED).map(ToString::to_string).chain(more), "or")
        };
        Self::new(match miss {
            Miss::Several(found) => {
                format!("{} could be {}. Which one? Type more of the name.", echo(typed), some(found))
            }
            Miss::Near(found) => {
                format!("I know no {what} called {}. Did you mean {}?", echo(typed), some(found))
            }
            Miss::Unknown => format!("I know no {what} called {}. {otherwise}", echo(typed)),
        })
    }

    pub fn reply(self, user: UserId) -> Reply {
        Reply { buttons: self.buttons, ..Reply::refusal(user, &self.text) }
    }
}

impl From<BadFile> for Refusal {
    fn from(BadFile(why): BadFile) -> Self {
        Self::new(format!(
            "I cannot import that file: {}. Use one made by `/campaign export` or `/character export`.",
            Line::clipped(&why)
        ))
    }
}

impl From<Gone> for Refusal {
    fn from(_: Gone) -> Self {
        Self::new("That character is no longer in this campaign. `/character list` shows who is.")
    }
}

/// Returns a refusal from the enclosing function. Takes what `format!` takes.
macro_rules! refuse {
    ($($text:tt)*) => {
        return Err($crate::commands::Refusal::new(format!($($text)*)))
    };
}
pub(crate) use refuse;
