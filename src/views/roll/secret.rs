//! This module words the replies about secret rolls, and shows the text that is stored with them.

use crate::{
    campaign::hidden_roll::HiddenRoll, referee::secret::SecretKind, views, views::prelude::*,
};

/// This reply reveals nothing itself. It is private because Discord shows everyone the options of a
/// command that has a public reply.
pub fn rolled_blind(audience: Audience) -> Reply {
    Reply::to(audience).line("Rolled blind. Only a GM can see the result.")
}

/// Returns a title that says who rolled without giving away the result. Returns `None` for a
/// decision, which belongs to a roll that already has a title.
pub fn title(campaign: &Campaign, about: SecretKind) -> Option<String> {
    let name = |who| views::name(campaign, who);
    match about {
        SecretKind::Roll { who, .. } => Some(format!(
            "a secret roll by {}",
            who.map_or("a player".to_owned(), name)
        )),
        SecretKind::Torture { by, victim } => {
            Some(format!("what {} got out of {}", name(by), name(victim)))
        }
        SecretKind::Decision => None,
    }
}

pub fn show(user: UserId, roll: &HiddenRoll) -> Reply {
    let mut reply = Reply::to(Audience::User(user));
    reply.say_stored(&roll.lines);
    reply
}

/// Returns the first lines of a secret roll as a label for autocomplete.
pub fn label(roll: &HiddenRoll) -> String {
    dotted(
        roll.lines
            .iter()
            .take(3)
            .flat_map(|it| it.read().0)
            .map(|it| it.line.plain()),
    )
}
