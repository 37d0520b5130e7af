//! This module remembers the ids of recent interactions, so that a repeated interaction is ignored.
//! The journal alone cannot detect every repeat, because refusals and reads leave no entry.

use std::{
    collections::{HashSet, VecDeque},
    sync::{Mutex, PoisonError},
};

use crate::ids::InteractionId;

const IDS_REMEMBERED: usize = 8192;

#[derive(Default)]
pub struct RecentIds(Mutex<(HashSet<InteractionId>, VecDeque<InteractionId>)>);

impl RecentIds {
    /// Remembers the id, and returns whether it is new.
    pub fn insert(&self, interaction: InteractionId) -> bool {
        let (ids, order) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !ids.insert(interaction) {
            return false;
        }
        if order.len() == IDS_REMEMBERED {
            order.pop_front().map(|oldest| ids.remove(&oldest));
        }
        order.push_back(interaction);
        true
    }
}
