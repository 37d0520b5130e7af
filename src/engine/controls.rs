//! What a button's id means.

use std::fmt;

use crate::{
    campaign::{
        Campaign,
        invocation::{Invocation, Moment, Offer, Uses},
    },
    commands::CATALOG,
    ids::{InteractionId, UserId},
    store::offers::Posted,
    table::{Caller, Effect, Refusal, refuse},
    views::{Reply, mention},
};

/// Discord's limit for a `custom_id`.
const LONGEST_ID: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// A position among the stored offers of an interaction.
    Stored(InteractionId, usize),
    /// A command that only reads needs no storing: pressing it is the same as typing it.
    Reading(Invocation),
}

impl Control {
    pub fn parse(id: &str) -> Option<Self> {
        if let Some((interaction, position)) = id.strip_prefix("offer:").and_then(|rest| rest.split_once(':'))
        {
            return Some(Self::Stored(interaction.parse().ok()?, position.parse().ok()?));
        }
        let (command, args) = serde_json::from_str(id.strip_prefix("read:")?).ok()?;
        Self::reading(&Invocation { command, args })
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
            Self::Stored(interaction, position) => write!(f, "offer:{interaction}:{position}"),
            Self::Reading(invocation) => {
                write!(f, "read:{}", serde_json::json!([invocation.command, invocation.args]))
            }
        }
    }
}

/// Gives every button its id, and returns the offers that have to be stored.
pub fn assign_ids(replies: &mut [Reply], interaction: InteractionId, user: Option<UserId>) -> Option<Posted> {
    let mut posted = Posted { viewer: user, ..Posted::default() };
    let mut ids = Vec::new();
    for reply in replies {
        let private = reply.is_private();
        for button in reply.controls_mut() {
            let unguarded = button.offer.only_for.is_none() && button.offer.during.is_none();
            let reading = Control::reading(&button.offer.invocation).map(|control| control.to_string());
            button.id = reading
                .filter(|id| unguarded && id.len() <= LONGEST_ID && !ids.contains(id))
                .unwrap_or_else(|| {
                    let only_for = if private { user } else { button.offer.only_for };
                    posted.viewer = posted.viewer.filter(|_| private);
                    posted.offers.push(Offer { only_for, ..button.offer.clone() });
                    Control::Stored(interaction, posted.offers.len() - 1).to_string()
                });
            ids.push(button.id.clone());
        }
    }
    (!posted.offers.is_empty()).then_some(posted)
}

/// Checks a press, and marks what it uses up. Returns the call, and the positions newly spent.
pub fn redeem(
    posted: Option<&mut Posted>,
    position: usize,
    campaign: &Campaign,
    caller: &Caller,
) -> Result<(Invocation, Vec<usize>), Refusal> {
    let Some((offer, posted)) =
        posted.and_then(|posted| Some((posted.offers.get(position)?.clone(), posted)))
    else {
        refuse!(
            "That button no longer applies: its step was undone or erased, or this channel plays another campaign now. Type the command instead."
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
        None => {}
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
        assert_eq!(Control::parse("offer:12:3"), Some(Control::Stored(InteractionId(12), 3)));
    }
}
