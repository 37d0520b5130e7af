//! This module provides copy-on-write containers. Copies of a campaign share each record until one
//! copy changes it, so a command clones only the records that it touches.

use std::{
    collections::BTreeMap,
    ops::{Deref, DerefMut},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

/// This is a copy-on-write value. A mutable borrow clones the value if it is shared, so test with a
/// shared borrow first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Shared<T>(Arc<T>);

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

/// This is a map of all the records of one kind. The map and each record are copy-on-write.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Records<K: Ord, V>(Shared<BTreeMap<K, Shared<V>>>);

impl<K: Ord, V> Default for Records<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new().into())
    }
}

impl<K: Ord + Copy, V: Clone> Records<K, V> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains_key(&self, key: &K) -> bool {
        self.0.contains_key(key)
    }

    pub fn get(&self, key: &K) -> Option<&V> {
        self.0.get(key).map(Deref::deref)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.0.get_mut(key).map(DerefMut::deref_mut)
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> + Clone {
        self.0.values().map(Deref::deref)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&K, &V)> + Clone {
        self.0.iter().map(|(key, record)| (key, &**record))
    }

    /// Borrows mutably the records that match `wanted`. The other records stay shared.
    pub fn filter_mut(&mut self, wanted: impl Fn(&V) -> bool) -> impl Iterator<Item = &mut V> {
        self.0
            .values_mut()
            .filter(move |record| wanted(record))
            .map(DerefMut::deref_mut)
    }

    pub fn insert(&mut self, key: K, record: V) {
        self.0.insert(key, record.into());
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        self.0
            .remove(key)
            .map(|record| Arc::unwrap_or_clone(record.0))
    }

    pub fn retain(&mut self, keep: impl Fn(&V) -> bool) {
        if !self.values().all(&keep) {
            self.0.retain(|_, record| keep(record));
        }
    }

    /// Returns each key whose record the two maps do not share, with the record in `self` and the
    /// record in `other`. It compares pointers, so the two records may still be equal.
    pub fn unshared<'a>(&'a self, other: &'a Self) -> Vec<(K, Option<&'a V>, Option<&'a V>)> {
        if Arc::ptr_eq(&self.0.0, &other.0.0) {
            return Vec::new();
        }
        let mut theirs = other.iter().peekable();
        let mut apart = Vec::new();
        for (key, mine) in self.iter() {
            while let Some((added, record)) = theirs.next_if(|(their_key, _)| *their_key < key) {
                apart.push((*added, None, Some(record)));
            }
            let same_key = theirs
                .next_if(|(their_key, _)| *their_key == key)
                .map(|(_, record)| record);
            if !same_key.is_some_and(|record| std::ptr::eq(record, mine)) {
                apart.push((*key, Some(mine), same_key));
            }
        }
        apart.extend(theirs.map(|(added, record)| (*added, None, Some(record))));
        apart
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_shares_all_that_it_has_not_touched() {
        let mut original = Records::default();
        [2, 4, 6, 8]
            .into_iter()
            .for_each(|key| original.insert(key, key * 10));
        let mut copy = original.clone();
        copy.retain(|_| true);
        assert_eq!(original.unshared(&copy), []);
        copy.filter_mut(|record| *record == 40)
            .for_each(|record| *record += 1);
        copy.remove(&6);
        [1, 9].into_iter().for_each(|key| copy.insert(key, 0));
        assert_eq!(
            original.unshared(&copy),
            [
                (1, None, Some(&0)),
                (4, Some(&40), Some(&41)),
                (6, Some(&60), None),
                (9, None, Some(&0))
            ]
        );
    }
}
