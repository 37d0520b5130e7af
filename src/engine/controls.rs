//! What a button's id means.

use std::fmt;

use crate::{
    campaign::{
        Campaign,
        invocation::{Invocation, Moment, Offer, Uses},
    },
    commands::CATALOG,
    ids::{InteractionId, UserId},
    store::offers::{Posted, Shelf},
    table::{Caller, Effect, Refusal, refuse},
    views::{Reply, mention},
};

/// Discord's limit for a `custom_id`.
const LONGEST_ID: usize = 100;

/// One of the stored offers of an interaction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub shelf: Shelf,
    pub interaction: InteractionId,
    pub at: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    Stored(Position),
    /// A command that only reads needs no storing: pressing it is the same as typing it.
    Reading(Invocation),
}

impl Control {
    pub fn parse(id: &str) -> Option<Self> {
        let (shelf, rest) = match id.split_once(':')? {
            ("offer", rest) => (Shelf::Offers, rest),
            ("own", rest) => (Shelf::Journal, rest),
            ("read", call) => {
                let (command, args) = serde_json::from_str(call).ok()?;
                return Self::reading(&Invocation { command, args });
            }
            _ => return None,
        };
        let (interaction, at) = rest.split_once(':')?;
        Some(Self::Stored(Position { shelf, interaction: interaction.parse().ok()?, at: at.parse().ok()? }))
    }

    fn reading(invocation: &Invocation) -> Option<Self> {
        let reads =
            CATALOG.listed(&invocation.command).is_some_and(|command| command.kind.effect != Effect::Changes);
        reads.then(|| Self::Reading(invocation.clone()))
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stored(Position { shelf: Shelf::Offers, interaction, at }) => {
                write!(f, "offer:{interaction}:{at}")
            }
            Self::Stored(Position { shelf: Shelf::Journal, interaction, at }) => {
                write!(f, "own:{interaction}:{at}")
            }
            Self::Reading(invocation) => {
                write!(f, "read:{}", serde_json::json!([invocation.command, invocation.args]))
            }
        }
    }
}

/// Gives every button its id. Returns what has to be stored, on [`Shelf::Offers`] and on [`Shelf::Journal`].
pub fn assign_ids(
    replies: &mut [Reply],
    interaction: InteractionId,
    user: Option<UserId>,
    is_journalled: bool,
) -> [Posted; 2] {
    let mut shelves = [(); 2].map(|()| Posted { viewer: user, ..Posted::default() });
    let mut ids = Vec::new();
    for reply in replies {
        let private = reply.is_private();
        for button in reply.controls_mut() {
            let Offer { only_for, during, uses, .. } = button.offer;
            let reading = Control::reading(&button.offer.invocation).map(|control| control.to_string());
            let is_unguarded = only_for.is_none() && during.is_none();
            button.id = reading
                .filter(|id| is_unguarded && id.len() <= LONGEST_ID && !ids.contains(id))
                .unwrap_or_else(|| {
                    let only_for = if private { user } else { only_for };
                    let is_own = only_for.is_some()
                        && only_for == user
                        && during.is_none()
                        && matches!(uses, Uses::Once | Uses::Shared);
                    let shelf = if is_journalled && is_own { Shelf::Journal } else { Shelf::Offers };
                    let posted = &mut shelves[shelf as usize];
                    posted.viewer = posted.viewer.filter(|_| private);
                    posted.offers.push(Offer { only_for, ..button.offer.clone() });
                    Control::Stored(Position { shelf, interaction, at: posted.offers.len() - 1 }).to_string()
                });
            ids.push(button.id.clone());
        }
    }
    shelves
}

/// Checks a press, and marks what it uses up. Returns the call, and the positions newly spent.
pub fn redeem(
    posted: Option<&mut Posted>,
    position: usize,
    campaign: &Campaign,
    caller: &Caller,
) -> Result<(Invocation, Vec<usize>), Refusal> {
    let Some((offer, posted)) = posted.and_then(|posted| {
        Some((posted.offers.get(position).filter(|it| !it.is_withdrawn())?.clone(), posted))
    }) else {
        refuse!(
            "That button no longer applies: its moment has passed, its step was undone or erased, or this channel plays another campaign now. Type the command instead."
        );
    };
    if let Some(user) = offer.only_for.filter(|user| *user != caller.user) {
        refuse!(
            "That button is for {}. `/help` shows the commands that you can type yourself.",
            mention(user)
        );
    } else if posted.spent.contains(&position) {
        refuse!("That has been done already: a button acts once. Use the newest reply, or type the command.");
    }
    match offer.during.filter(|moment| !moment.is_now(campaign, caller.channel)) {
        Some(Moment::Combat(_)) => refuse!("That fight is over. `/combat start` begins a new one."),
        Some(Moment::Turn(_)) => refuse!("That turn is over. `/combat show` has the buttons for this one."),
        Some(Moment::ChaseRound(_)) => {
            refuse!("That round of the chase is over. `/chase` rolls the next, if there is one.")
        }
        Some(Moment::Scene(_)) => refuse!("That was for a scene that is over. Type the command again."),
        // Their commands say what became of them.
        Some(Moment::Decision(_) | Moment::Call(_)) | None => {}
    }
    let used_up = |&other: &usize| match offer.uses {
        Uses::Once | Uses::Newest => other == position,
        Uses::OneOf(_) => posted.offers.get(other).is_some_and(|other| other.uses == offer.uses),
        Uses::Shared => false,
    };
    let spent: Vec<usize> = (0..posted.offers.len()).filter(used_up).collect();
    posted.spent.extend(&spent);
    Ok((offer.invocation, spent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_can_carry_a_command_that_reads_but_none_that_changes_anything() {
        assert!(matches!(Control::parse(r#"read:["sheet",{}]"#), Some(Control::Reading(_))));
        assert_eq!(Control::parse(r#"read:["stress",{}]"#), None);
        assert_eq!(
            Control::parse("offer:12:3"),
            Some(Control::Stored(Position { shelf: Shelf::Offers, interaction: InteractionId(12), at: 3 }))
        );
    }
}
