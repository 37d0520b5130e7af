//! Saying no, and what to type instead.

use std::fmt::Display;

use crate::{
    campaign::{Campaign, Gone},
    exchange::BadFile,
    ids::UserId,
    referee::{Mover, RuleError},
    rules::detective::training::CannotTrain,
    text::{Name, Phrase, echo, names::Miss, series},
    views::{
        Button, Reply, {self},
    },
};

pub type Result<T = ()> = std::result::Result<T, Refusal>;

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
        Self {
            text: text.into(),
            buttons: Vec::new(),
            stranger: None,
        }
    }

    pub fn of_error(campaign: &Campaign, mover: Mover, error: &RuleError) -> Self {
        Self::new(views::refusal(campaign, mover, error))
    }

    /// The question for a name that matched several things, nearly matched, or matched nothing.
    pub fn miss<T: Display>(typed: &str, miss: Miss<T>, what: &str, otherwise: &str) -> Self {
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
                format!(
                    "{} could be {}. Which one? Type more of the name.",
                    echo(typed),
                    some(found)
                )
            }
            Miss::Near(found) => {
                format!(
                    "I know no {what} called {}. Did you mean {}?",
                    echo(typed),
                    some(found)
                )
            }
            Miss::Unknown => format!("I know no {what} called {}. {otherwise}", echo(typed)),
        })
    }

    pub fn reply(self, user: UserId) -> Reply {
        Reply {
            buttons: self.buttons,
            ..Reply::refusal(user, &self.text)
        }
    }
}

impl From<BadFile> for Refusal {
    fn from(BadFile(why): BadFile) -> Self {
        Self::new(format!(
            "I cannot import that file: {}. A case is a Markdown file, and a campaign or a character is the file that its `export` command made.",
            Phrase::clipped(&why)
        ))
    }
}

impl From<Gone> for Refusal {
    fn from(_: Gone) -> Self {
        Self::new(views::character::GONE)
    }
}

impl From<CannotTrain> for Refusal {
    fn from(why: CannotTrain) -> Self {
        Self::new(match why {
            CannotTrain::OverCap { skill, cap } => {
                format!(
                    "{skill} cannot go above {cap} with a new character's points. Put them in another skill, or keep them until a case is solved."
                )
            }
            CannotTrain::TooDear { cost: 1, points: 0 } => {
                "There are no skill points left. Solving cases earns more.".to_owned()
            }
            CannotTrain::TooDear { cost, points } => format!(
                "Those skills cost {cost} points, and there are {points}. Every skill starts at 1 and each level costs a point, so take off {}.",
                cost - points
            ),
        })
    }
}

/// Returns a refusal from the enclosing function. Takes what `format!` takes.
macro_rules! refuse {
    ($($text:tt)*) => {
        return Err($crate::handler::Refusal::new(format!($($text)*)))
    };
}
pub(crate) use refuse;
