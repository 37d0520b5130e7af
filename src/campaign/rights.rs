//! This module records who the GMs of a campaign are, and who may play in it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    ids::{CaseId, UserId},
    rules::character::Character,
    text::vocabulary::vocabulary,
};

vocabulary! {
    pub enum Join {
        Open = "open" | "anyone",
        Approval = "approval",
    }
}

/// Rights are never undone, exported or imported.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rights {
    pub gms: BTreeSet<UserId>,
    pub join: Join,
    pub approved: BTreeSet<UserId>,
    pub removed: BTreeSet<UserId>,
    /// This lists every user who has ever had a character, and so has a say in who becomes GM. It
    /// is kept separately because, with no GM, anyone could retire, reassign or undo that
    /// character.
    pub stakeholders: BTreeSet<UserId>,
    /// This maps the id of each recent fight, scene and called roll to the GM who runs it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub running: BTreeMap<u64, UserId>,
    /// The bot runs these written cases while there is no GM. Any other written case waits for a
    /// GM.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub left_to_bot: BTreeSet<CaseId>,
}

const MOST_RUNNING: usize = 50;

impl Rights {
    /// Returns whether the campaign has no GM, in which case anyone may do most of what a GM does.
    pub fn is_open_table(&self) -> bool {
        self.gms.is_empty()
    }

    pub fn admits(&self, user: UserId) -> bool {
        self.gms.contains(&user)
            || (!self.removed.contains(&user)
                && (self.join == Join::Open || self.approved.contains(&user)))
    }

    pub fn put_in_charge(&mut self, id: u64, user: UserId) {
        if self.gms.contains(&user) {
            self.running.insert(id, user);
        }
        if self.running.len() > MOST_RUNNING {
            self.running.pop_first();
        }
    }

    /// Returns the GM who runs the first of these ids that has a GM. Failing that, it returns the
    /// GM of the newest fight, scene or called roll, and failing that any GM.
    pub fn in_charge(&self, ids: impl IntoIterator<Item = u64>) -> Option<UserId> {
        let named = ids.into_iter().filter_map(|id| self.running.get(&id));
        named
            .chain(self.running.values().rev())
            .chain(&self.gms)
            .copied()
            .find(|user| self.gms.contains(user))
    }

    /// Returns whether the character's player has been removed from the table, so that play skips
    /// the character.
    pub fn is_player_removed(&self, character: &Character) -> bool {
        character
            .player
            .is_some_and(|user| self.removed.contains(&user))
    }

    /// Makes the user a GM, and takes every written case back from the bot. Returns `false` if the
    /// user was a GM already.
    pub fn add_gm(&mut self, user: UserId) -> bool {
        self.left_to_bot.clear();
        self.approve(user);
        self.gms.insert(user)
    }

    pub fn approve(&mut self, user: UserId) {
        self.removed.remove(&user);
        self.approved.insert(user);
    }

    pub fn remove(&mut self, user: UserId) {
        self.approved.remove(&user);
        self.removed.insert(user);
    }
}
