//! Who runs the table, and who may sit at it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{ids::UserId, text::vocabulary::vocabulary};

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
}

impl Rights {
    /// With no GM, anyone may do most of what a GM does.
    pub fn is_open_table(&self) -> bool {
        self.gms.is_empty()
    }

    pub fn admits(&self, user: UserId) -> bool {
        self.gms.contains(&user)
            || (!self.removed.contains(&user) && (self.join == Join::Open || self.approved.contains(&user)))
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
