//! Secret rolls, and the words that are kept with them.

use crate::{
    campaign::hidden_roll::HiddenRoll, referee::secret::SecretKind, views, views::prelude::*,
};

/// It is private though it shows nothing, because Discord shows a public command's options.
pub fn rolled_blind(audience: Audience) -> Reply {
    Reply::to(audience).line("Rolled blind. Only a GM can see the result.")
}

/// Who rolled, in words that give nothing away. A decision is part of a roll that has its title.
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

/// For autocomplete.
pub fn label(roll: &HiddenRoll) -> String {
    dotted(
        roll.lines
            .iter()
            .take(3)
            .flat_map(|it| it.read().0)
            .map(|it| it.line.plain()),
    )
}
