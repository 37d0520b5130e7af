//! Saved rolls.

use crate::{
    campaign::secrets::Audience,
    text::{Name, Phrase, code},
    views::Reply,
};

pub const NONE: &str = "You have none. `/macro save name:sweep roll:locate L3 N2` makes one.";

pub fn saved(audience: Audience, name: &Name, roll: &Phrase) -> Reply {
    let typed = code(&format!("/roll {}", name.as_str()));
    Reply::to(audience).line(format!("Saved: {typed} rolls {}.", code(roll.as_str())))
}

pub fn row(name: &Name, roll: &Phrase) -> String {
    format!("**{name}** · {}", code(roll.as_str()))
}

pub fn deleted(audience: Audience, name: &Name) -> Reply {
    Reply::to(audience).line(format!("**{name}** is deleted."))
}
