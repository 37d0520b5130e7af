//! This module words the replies for saving, listing and deleting a player's saved rolls.

use crate::views::prelude::*;

pub const NONE: Wording =
    Wording("You have none. `/macro save name:sweep roll:locate L3 N2` makes one.");

pub fn saved(audience: Audience, name: &Name, roll: &Phrase) -> Reply {
    Reply::to(audience).line(text!("Saved: `/roll {}` rolls `{}`.", name, roll))
}

pub fn row(name: &Name, roll: &Phrase) -> Line {
    text!("**{}** · `{}`", name, roll)
}

pub fn deleted(audience: Audience, name: &Name) -> Reply {
    Reply::to(audience).line(text!("**{}** is deleted.", name))
}
