//! This module turns the errors of lower layers into refusals, so that a handler can use `?` on
//! them.

use crate::{
    campaign::NoSuchCharacter,
    card::{refusal::Refusal, text},
    exchange::BadFile,
    rules::detective::training::CannotTrain,
    text::Phrase,
    views,
};

impl From<BadFile> for Refusal {
    fn from(BadFile(why): BadFile) -> Self {
        Self::new(text!(
            "I cannot import that file: {}. A case is a Markdown file, and a campaign or a character is the file that its `export` command made.",
            Phrase::clipped(&why)
        ))
    }
}

impl From<NoSuchCharacter> for Refusal {
    fn from(_: NoSuchCharacter) -> Self {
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
            CannotTrain::TooFewPoints { cost: 1, points: 0 } => {
                "There are no skill points left. Solving cases earns more.".to_owned()
            }
            CannotTrain::TooFewPoints { cost, points } => format!(
                "Those skills cost {cost} points, and there are {points}. Every skill starts at 1 and each level costs a point, so take off {}.",
                cost - points
            ),
        })
    }
}
