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
pub struct Position {
    pub shelf: OfferLocation,
    pub interaction: InteractionId,
    pub at: usize,
}

/// This is the parsed id of a button, a menu entry or a form.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    Stored(Position),
    /// The id contains the command itself. Nothing is stored, because pressing the button is the
    /// same as typing the command.
    Carried(Invocation, Tap),
}

/// These are the details that a button press has and a typed command does not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tap {
    /// The reply replaces the card that the button is on.
    pub in_place: bool,
    pub during: Option<ValidWhile>,
    /// If this is set, the button works only in this campaign. A command that changes something
    /// names characters by ids, which mean nothing in another campaign.
    pub campaign: Option<CampaignId>,
}

impl Control {
    pub fn parse(id: &str) -> Option<Self> {
        let (kind, rest) = id.split_once(':')?;
        let stored = |shelf| {
            let (interaction, at) = rest.split_once(':')?;
            Some(Self::Stored(Position {
                shelf,
                interaction: interaction.parse().ok()?,
                at: at.parse().ok()?,
            }))
        };
        let (call, tap) = match kind {
            "offer" => return stored(OfferLocation::Offers),
            "own" => return stored(OfferLocation::Journal),
            "read" | "turn" => (
                rest,
                Tap {
                    in_place: kind == "turn",
                    ..Tap::default()
                },
            ),
            "do" => {
                let (campaign, call) = rest.split_once(':')?;
                (
                    call,
                    Tap {
                        campaign: Some(campaign.parse().ok()?),
                        ..Tap::default()
                    },
                )
            }
            _ => return None,
        };
        let (command, args) = serde_json::from_str(call).ok()?;
        Self::carried(Invocation { command, args }, tap)
    }

    /// Builds an id that contains its command, if that is safe. An id can be forged, so a command
    /// that changes anything is accepted only if anyone could type it.
    fn carried(invocation: Invocation, tap: Tap) -> Option<Self> {
        let kind = CATALOG.offered(&invocation.command)?.kind;
        match kind.effect {
            Effect::Changes => {
                (kind.listed && tap.campaign.is_some()).then_some(Self::Carried(invocation, tap))
            }
            _ => Some(Self::Carried(
                invocation,
                Tap {
                    campaign: None,
                    ..tap
                },
            )),
        }
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stored(Position {
                shelf: OfferLocation::Offers,
                interaction,
                at,
            }) => {
                write!(f, "offer:{interaction}:{at}")
            }
            Self::Stored(Position {
                shelf: OfferLocation::Journal,
                interaction,
                at,
            }) => {
                write!(f, "own:{interaction}:{at}")
            }
            Self::Carried(Invocation { command, args }, tap) => {
                let call = serde_json::to_string(&(command, args)).unwrap_or_default();
                match tap.campaign {
                    Some(campaign) => write!(f, "do:{campaign}:{call}"),
                    None => write!(f, "{}:{call}", if tap.in_place { "turn" } else { "read" }),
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
    let mut shelves = [(); 2].map(|()| PostedOffers {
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
            let tap = Tap {
                in_place,
                during,
                campaign: button.is_as_typed.then_some(campaign),
            };
            let carried = Control::carried(button.offer.invocation.clone(), tap)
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
                    let shelf = if is_journalled && is_own {
                        OfferLocation::Journal
                    } else {
                        OfferLocation::Offers
                    };
                    let posted = &mut shelves[shelf as usize];
                    posted.viewer = posted.viewer.filter(|_| private);
                    posted.offers.push(Offer {
                        only_for,
                        ..button.offer.clone()
                    });
                    Control::Stored(Position {
                        shelf,
                        interaction,
                        at: posted.offers.len() - 1,
                    })
                    .to_string()
                });
            ids.push(button.id.clone());
        }
    }
    shelves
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
        .filter(|moment| !moment.is_current(campaign, caller.channel))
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
        // For a pending or called roll that is over, the command itself explains what happened to
        // the roll.
        Some(ValidWhile::Decision(_) | ValidWhile::Call(_)) | None => {}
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
            Control::parse(r#"read:["sheet",{}]"#),
            Some(Control::Carried(..))
        ));
        assert_eq!(Control::parse(r#"read:["stress",{}]"#), None);
        assert!(Control::parse(r#"do:1:["stress",{}]"#).is_some());
        assert_eq!(Control::parse(r#"do:1:["consent",{}]"#), None);
        assert_eq!(
            Control::parse("offer:12:3"),
            Some(Control::Stored(Position {
                shelf: OfferLocation::Offers,
                interaction: InteractionId(12),
                at: 3
            }))
        );
    }
}
