//! This module builds the buttons for a hostage standoff and an arrest. The buttons name no actor,
//! so any player can press them to act as their own character.

use crate::{
    campaign::{channel_state::ChannelState, invocation::Uses},
    commands::{
        case::{accuse::StandDown, gm_file},
        detective::{
            attack::Attack,
            chase::Chase,
            hostage::{Plea, Plead},
        },
    },
    handler::prelude::*,
    referee::case::arrest::ArrestEvent,
    rules::{
        case::{Arrest, Reaction},
        detective::{attack::AttackMeans, hostage::Standoff},
    },
    text::capitalized,
};

/// All of these buttons share this `one_of` group, so pressing one uses up the others.
const NEXT_MOVE: u8 = 9;

pub(super) fn pleas(standoff: &Standoff) -> Vec<Button> {
    let plea = |label, with| {
        Button::new(
            label,
            Plead {
                with: Some(with),
                ..Plead::default()
            },
        )
        .one_of(NEXT_MOVE)
    };
    let mut buttons = vec![plea("Plead with Charm", Plea::Charm).primary()];
    if standoff.taker().is_some() {
        buttons.push(plea("Intimidate", Plea::Intimidate));
    }
    buttons
}

fn attacks(culprit: CharacterId, ways: &[AttackMeans]) -> Vec<Button> {
    let attacks = ways
        .iter()
        .map(|&means| Button::new(capitalized(means.name()), Attack::on(culprit, means)));
    attacks
        .chain([Button::new("Stand down", StandDown { culprit })])
        .map(|it| it.one_of(NEXT_MOVE))
        .collect()
}

fn fight(culprit: CharacterId) -> Vec<Button> {
    attacks(
        culprit,
        &[
            AttackMeans::Strike,
            AttackMeans::Wrestle,
            AttackMeans::Shoot,
        ],
    )
}

fn talk_or_shoot(culprit: CharacterId, standoff: &Standoff) -> Vec<Button> {
    [pleas(standoff), attacks(culprit, &[AttackMeans::Shoot])].concat()
}

pub(super) fn after(event: &ArrestEvent) -> Vec<Button> {
    match event {
        ArrestEvent::OverToTheGm(case, _) => vec![gm_file::button(*case)],
        ArrestEvent::TakesHostage(culprit) => attacks(*culprit, &[AttackMeans::Shoot]),
        ArrestEvent::StartsFight(culprit) | ArrestEvent::FightsOn(culprit) => fight(*culprit),
        ArrestEvent::Provoked {
            culprit, standoff, ..
        } => talk_or_shoot(*culprit, standoff),
        _ => Vec::new(),
    }
}

/// Returns whether the arrest event has made a button out of date.
pub(super) fn makes_stale(event: &ArrestEvent, Button { offer, .. }: &Button) -> bool {
    let is_plea = Plead::COMMAND.is_called_by(&offer.invocation);
    match event {
        ArrestEvent::Provoked { .. } | ArrestEvent::Flees(_) => {
            is_plea || offer.uses == Uses::OneOf(NEXT_MOVE)
        }
        ArrestEvent::Ended { .. } => is_plea,
        _ => false,
    }
}

/// Returns the buttons that the case board shows while an arrest is under way.
pub fn under_way(place: &ChannelState, arrest: &Arrest) -> Vec<Button> {
    match (arrest.doing, &place.standoff) {
        (Reaction::Runs, _) => {
            vec![Button::new("Give chase", Chase::after(by_id(arrest.culprit))).primary()]
        }
        (Reaction::TakesHostage, Some(standoff)) => talk_or_shoot(arrest.culprit, standoff),
        _ => fight(arrest.culprit),
    }
}
