//! This module counts, adds and removes a character's belongings.

use super::{Sheet, prices::Item};
use crate::text::{Name, names::are_same, vocabulary::Vocabulary};

/// A character may have this many kinds of belongings, and this many items of duty gear as well.
pub const MOST_KINDS: usize = 200;

impl Sheet {
    /// Returns the spelling under which the character already has `item`, or else `item` itself.
    /// The price list and a player may capitalise a name differently.
    fn stored_name(&self, item: &Name) -> Name {
        self.belongings
            .keys()
            .find(|it| are_same(it.as_str(), item.as_str()))
            .unwrap_or(item)
            .clone()
    }

    pub fn count_of(&self, item: &Name) -> u32 {
        self.belongings
            .get(&self.stored_name(item))
            .copied()
            .unwrap_or(0)
    }

    pub fn suits(&self) -> u32 {
        self.count_of(&Name::clipped(Item::Suit.name()))
    }

    pub fn acquire(&mut self, item: &Name, count: u32) {
        let count = self.count_of(item).saturating_add(count);
        let item = self.stored_name(item);
        self.belongings.insert(item, count);
    }

    pub fn give_up(&mut self, item: &Name, count: u32) {
        let count = self.count_of(item).saturating_sub(count);
        let item = self.stored_name(item);
        self.belongings.insert(item, count);
        self.belongings.retain(|_, held| *held > 0);
    }
}
