//! Belongings.

use super::{Sheet, prices::Item};
use crate::text::{Name, names::are_same, vocabulary::Vocabulary};

/// Of belongings, and of duty gear.
pub const MOST_KINDS: usize = 200;

impl Sheet {
    /// The spelling that they have it under, since the price list and a player may differ in case.
    fn as_held(&self, item: &Name) -> Name {
        self.belongings
            .keys()
            .find(|it| are_same(it.as_str(), item.as_str()))
            .unwrap_or(item)
            .clone()
    }

    pub fn count_of(&self, item: &Name) -> u32 {
        self.belongings
            .get(&self.as_held(item))
            .copied()
            .unwrap_or(0)
    }

    pub fn suits(&self) -> u32 {
        self.count_of(&Name::clipped(Item::Suit.name()))
    }

    pub fn acquire(&mut self, item: &Name, count: u32) {
        let count = self.count_of(item).saturating_add(count);
        let item = self.as_held(item);
        self.belongings.insert(item, count);
    }

    pub fn give_up(&mut self, item: &Name, count: u32) {
        let count = self.count_of(item).saturating_sub(count);
        let item = self.as_held(item);
        self.belongings.insert(item, count);
        self.belongings.retain(|_, held| *held > 0);
    }
}
