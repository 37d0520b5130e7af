//! This module gives ids to buttons, menu entries and forms, reads those ids back, and checks
//! whether a press is still allowed.

use std::fmt;

use crate::{
    campaign::{
        Campaign,
        invocation::{Invocation, Offer, Uses, ValidWhile},
    },
    card::{
        Reply, mention,
        refusal::{Refusal, refuse},
    },
    commands::CATALOG,
    handler::{Caller, Effect},
    ids::{CampaignId, InteractionId, UserId},
    store::offers::{OfferLocation, PostedOffers},
};

/// Discord allows 100 characters in a `custom_id`, and a form's id may get a one-character prefix.
const LONGEST_ID: usize = 99;

/// This identifies one of the offers that were stored for an interaction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OfferRef {
    pub location: OfferLocation,
    pub interaction: InteractionId,
    pub index: usize,
}

/// This is the parsed id of a button, a menu entry or a form.
#[derive(Clone, Debug, PartialEq)]
pub enum ControlId {
    Stored(OfferRef),
    /// The id contains the command itself. Nothing is stored, because pressing the button is the
    /// same as typing the command.
    Inline(Invocation, PressOptions),
}

/// These are the details that a button press has and a typed command does not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PressOptions {
    /// The reply replaces the card that the button is on.
    pub in_place: bool,
    pub during: Option<ValidWhile>,
    /// If this is set, the button works only in this campaign. A command that changes something
    /// names characters by ids, which mean nothing in another campaign.
    pub campaign: Option<CampaignId>,
}

impl ControlId {
    pub fn parse(id: &str) -> Option<Self> {
        let (kind, rest) = id.split_once(':')?;
        let stored = |location| {
            let (interaction, at) = rest.split_once(':')?;
            Some(Self::Stored(OfferRef {
                location,
                interaction: interaction.parse().ok()?,
                index: at.parse().ok()?,
            }))
        };
        let (call, press) = match kind {
            "offer" => return stored(OfferLocation::Offers),
            "own" => return stored(OfferLocation::Journal),
            "read" | "turn" => (
                rest,
                PressOptions {
                    in_place: kind == "turn",
                    ..PressOptions::default()
                },
            ),
            "do" | "pick" => {
                let (campaign, call) = rest.split_once(':')?;
                (
                    call,
                    PressOptions {
                        campaign: Some(campaign.parse().ok()?),
                        in_place: kind == "pick",
                        ..PressOptions::default()
                    },
                )
            }
            _ => return None,
        };
        let (command, args) = serde_json::from_str(call).ok()?;
        Self::inline(Invocation { command, args }, press)
    }

    /// Builds an id that contains its command, if that is safe. An id can be forged, so a command
    /// that changes anything is accepted only if anyone could type it.
    fn inline(invocation: Invocation, press: PressOptions) -> Option<Self> {
        let kind = CATALOG.find(&invocation.command)?.kind;
        match kind.effect {
            Effect::Changes => {
                (kind.listed && press.campaign.is_some()).then_some(Self::Inline(invocation, press))
            }
            _ => Some(Self::Inline(
                invocation,
                PressOptions {
                    campaign: None,
                    ..press
                },
            )),
        }
    }
}

impl fmt::Display for ControlId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stored(OfferRef {
                location: OfferLocation::Offers,
                interaction,
                index: at,
            }) => {
                write!(f, "offer:{interaction}:{at}")
            }
            Self::Stored(OfferRef {
                location: OfferLocation::Journal,
                interaction,
                index: at,
            }) => {
                write!(f, "own:{interaction}:{at}")
            }
            Self::Inline(Invocation { command, args }, press) => {
                let call = serde_json::to_string(&(command, args)).unwrap_or_default();
                match press.campaign {
                    Some(campaign) => write!(
                        f,
                        "{}:{campaign}:{call}",
                        if press.in_place { "pick" } else { "do" }
                    ),
                    None => write!(f, "{}:{call}", if press.in_place { "turn" } else { "read" }),
                }
            }
        }
    }
}

/// Gives every button its id. Returns the offers that have to be stored: first those for
/// [`OfferLocation::Offers`], then those for [`OfferLocation::Journal`].
pub fn assign_ids(
    replies: &mut [Reply],
    campaign: CampaignId,
    interaction: InteractionId,
    user: Option<UserId>,
    is_journalled: bool,
) -> [PostedOffers; 2] {
    let mut by_location = [(); 2].map(|()| PostedOffers {
        viewer: user,
        ..PostedOffers::default()
    });
    let mut ids = Vec::new();
    for reply in replies {
        let private = reply.is_private();
        for button in reply.card.controls_mut() {
            let Offer {
                only_for,
                during,
                uses,
                in_place,
                ..
            } = button.offer;
            let press = PressOptions {
                in_place,
                during,
                campaign: button.is_as_typed.then_some(campaign),
            };
            let carried = ControlId::inline(button.offer.invocation.clone(), press)
                .map(|control| control.to_string());
            let is_unguarded = only_for.is_none() && during.is_none();
            button.id = carried
                .filter(|id| is_unguarded && id.len() <= LONGEST_ID && !ids.contains(id))
                .unwrap_or_else(|| {
                    let only_for = if private { user } else { only_for };
                    let is_own = only_for.is_some()
                        && only_for == user
                        && during.is_none()
                        && matches!(uses, Uses::Once | Uses::Shared);
                    let location = if is_journalled && is_own {
                        OfferLocation::Journal
                    } else {
                        OfferLocation::Offers
                    };
                    let posted = &mut by_location[location as usize];
                    posted.viewer = posted.viewer.filter(|_| private);
                    posted.offers.push(Offer {
                        only_for,
                        ..button.offer.clone()
                    });
                    ControlId::Stored(OfferRef {
                        location,
                        interaction,
                        index: posted.offers.len() - 1,
                    })
                    .to_string()
                });
            ids.push(button.id.clone());
        }
    }
    by_location
}

/// Checks that the caller may press a stored button, and marks the offers that the press uses up.
/// Returns the pressed offer and the positions of the newly spent offers.
pub fn redeem(
    posted: Option<&mut PostedOffers>,
    position: usize,
    campaign: &Campaign,
    caller: &Caller,
) -> Result<(Offer, Vec<usize>), Refusal> {
    let Some((offer, posted)) = posted.and_then(|posted| {
        Some((
            posted
                .offers
                .get(position)
                .filter(|it| !it.is_withdrawn())?
                .clone(),
            posted,
        ))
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
        refuse!(
            "That has been done already: a button acts once. Use the newest reply, or type the command."
        );
    }
    match offer
        .during
        .filter(|condition| !condition.is_current(campaign, caller.channel))
    {
        Some(ValidWhile::Combat(_)) => {
            refuse!("That fight is over. `/combat start` begins a new one.")
        }
        Some(ValidWhile::Turn(_)) => {
            refuse!("That turn is over. `/combat show` has the buttons for this one.")
        }
        Some(ValidWhile::ChaseRound(_)) => {
            refuse!("That round of the chase is over. `/chase` rolls the next, if there is one.")
        }
        Some(ValidWhile::Scene(_)) => {
            refuse!("That was for a scene that is over. Type the command again.")
        }
        // For a roll or a ruling that is over, the command itself explains what happened.
        Some(ValidWhile::Decision(_) | ValidWhile::Call(_) | ValidWhile::Ruling(_)) | None => {}
    }
    let used_up = |&other: &usize| match offer.uses {
        Uses::Once | Uses::Newest => other == position,
        Uses::OneOf(_) => posted
            .offers
            .get(other)
            .is_some_and(|other| other.uses == offer.uses),
        Uses::Shared => false,
    };
    let spent: Vec<usize> = (0..posted.offers.len()).filter(used_up).collect();
    posted.spent.extend(&spent);
    Ok((offer, spent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_can_carry_a_command_that_reads_or_that_could_be_typed() {
        assert!(matches!(
            ControlId::parse(r#"read:["sheet",{}]"#),
            Some(ControlId::Inline(..))
        ));
        assert_eq!(ControlId::parse(r#"read:["stress",{}]"#), None);
        assert!(ControlId::parse(r#"do:1:["stress",{}]"#).is_some());
        assert_eq!(ControlId::parse(r#"do:1:["consent",{}]"#), None);
        assert_eq!(
            ControlId::parse("offer:12:3"),
            Some(ControlId::Stored(OfferRef {
                location: OfferLocation::Offers,
                interaction: InteractionId(12),
                index: 3
            }))
        );
    }
}
