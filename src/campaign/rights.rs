//! Who runs the table, and who may sit at it.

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

/// Never undone, exported or imported.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rights {
    pub gms: BTreeSet<UserId>,
    pub join: Join,
    pub approved: BTreeSet<UserId>,
    pub removed: BTreeSet<UserId>,
    /// Everyone who has had a character. At an open table anyone could retire it, reassign it or undo it,
    /// and that must not take away their say in who becomes GM.
    pub stakeholders: BTreeSet<UserId>,
    /// The GM of each of the latest fights, scenes and calls, by its id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub running: BTreeMap<u64, UserId>,
    /// The written cases that the bot runs while there is no GM. Any other waits for one.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub left_to_bot: BTreeSet<CaseId>,
}

const MOST_RUNNING: usize = 50;

impl Rights {
    /// With no GM, anyone may do most of what a GM does.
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

    /// The GM of the first of these that has one, or else whoever ran anything last.
    pub fn in_charge(&self, ids: impl IntoIterator<Item = u64>) -> Option<UserId> {
        let named = ids.into_iter().filter_map(|id| self.running.get(&id));
        named
            .chain(self.running.values().rev())
            .chain(&self.gms)
            .copied()
            .find(|user| self.gms.contains(user))
    }

    /// Their player has been removed from the table, so play passes them by.
    pub fn benches(&self, character: &Character) -> bool {
        character
            .player
            .is_some_and(|user| self.removed.contains(&user))
    }

    /// A GM takes over every written case. Returns whether they were no GM before.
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
