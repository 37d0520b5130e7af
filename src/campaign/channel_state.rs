//! This module holds the fight, the chases and the hostage standoff that are going on in one
//! channel or thread.

use serde::{Deserialize, Serialize};

use super::shared::Records;
use crate::{
    ids::CharacterId,
    limit::{AtMost, Few},
    rules::{
        character::Character,
        detective::{
            chase::{Pursuit, Runner},
            combat::Combat,
            hostage::Standoff,
        },
    },
};

pub const MOST_PURSUITS: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChannelState {
    pub combat: Option<Combat>,
    /// A pursuer who was left behind stays in this list until the whole chase is over.
    pub pursuits: Few<Pursuit, MOST_PURSUITS>,
    pub standoff: Option<Standoff>,
}

impl ChannelState {
    pub const EMPTY: &Self = &Self {
        combat: None,
        pursuits: AtMost(Vec::new()),
        standoff: None,
    };

    pub fn is_fighting(&self, who: CharacterId) -> bool {
        self.combat.as_ref().is_some_and(|combat| combat.has(who))
    }

    pub fn whose_turn(&self) -> Option<CharacterId> {
        self.combat.as_ref()?.turn.who
    }

    pub fn hostage_taker(&self) -> Option<CharacterId> {
        self.standoff.as_ref()?.taker()
    }

    pub fn running_pursuits(&self) -> impl Iterator<Item = &Pursuit> + Clone {
        self.pursuits
            .iter()
            .filter(|pursuit| pursuit.winner().is_none())
    }

    /// Removes characters who can no longer take part, and drops chases that are over.
    pub(super) fn tidy(&mut self, characters: &Records<CharacterId, Character>) {
        let present = |who: CharacterId| {
            characters
                .get(&who)
                .is_some_and(|character| !character.retired)
        };
        let up = |who: CharacterId| {
            characters
                .get(&who)
                .is_some_and(|character| !character.is_helpless())
        };
        let alive = |who: CharacterId| {
            present(who)
                && characters
                    .get(&who)
                    .is_some_and(|character| !character.dead)
        };
        self.standoff
            .take_if(|it| !it.taker().is_none_or(up) || !it.people().into_iter().all(alive));
        if let Some(combat) = &mut self.combat {
            let gone: Vec<_> = combat
                .order
                .iter()
                .map(|it| it.who)
                .filter(|&who| !present(who))
                .collect();
            gone.into_iter().for_each(|who| combat.remove(who));
        }
        self.pursuits.retain(|it| {
            [&it.pursuer, &it.quarry]
                .iter()
                .all(|side| side.runner.id().is_none_or(up))
        });
        let chased: Vec<Runner> = self
            .running_pursuits()
            .map(|it| it.quarry.runner.clone())
            .collect();
        self.pursuits
            .retain(|pursuit| chased.contains(&pursuit.quarry.runner));
    }
}
