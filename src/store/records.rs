//! This module splits a campaign into named JSON records, so that a command writes only the records
//! that it changed.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use serde::{Serialize, de::DeserializeOwned};

use super::{Error, Result};
use crate::{
    campaign::{Campaign, person::NamesUsers, shared::Records},
    ids::UserId,
    limit::AtMost,
};

/// This is one record before and after a command. `None` means that the record does not exist.
#[derive(Clone, Debug)]
pub struct Change {
    pub name: String,
    pub before: Option<String>,
    pub after: Option<String>,
    /// The record mentions these users after the command, and did not before.
    pub new_users: Vec<UserId>,
}

impl Change {
    pub fn is_of_rights(&self) -> bool {
        self.name == "rights"
    }

    pub fn is_of_settings(&self) -> bool {
        self.name == "settings"
    }

    pub fn can_be_undone(&self) -> bool {
        !matches!(
            self.name.split('/').next(),
            Some(
                "rights"
                    | "timers"
                    | "revealed-seeds"
                    | "luck"
                    | "recent-rolls"
                    | "card"
                    | "desk"
                    | "channel"
                    | "limits"
                    | "notebook"
            )
        )
    }
}

/// Generates `changes` and `apply` from a list of the campaign's fields and their stored names. A
/// `one` field is a single record, and a `many` field has a record called `name/key` for each
/// entry. Leaving a field out of the list is a compile error.
macro_rules! records {
    (one { $($one:ident: $one_name:literal,)* } many { $($many:ident: $many_name:literal,)* }) => {
        pub fn changes(before: &Campaign, after: &Campaign) -> Result<Vec<Change>> {
            let Campaign { serial: _, visit: _, $($one,)* $($many,)* } = after;
            let mut changes = Vec::new();
            $(changes.extend(compare(|| $one_name.to_owned(), Some(&before.$one), Some($one))?);)*
            $(compare_each($many_name, &before.$many, $many, &mut changes)?;)*
            Ok(changes)
        }

        /// Puts a stored record into a campaign, or with no body takes it out.
        pub fn apply(campaign: &mut Campaign, name: &str, body: Option<&str>) -> Result<()> {
            match (name, name.split_once('/')) {
                $(($one_name, _) => campaign.$one = body.map(serde_json::from_str).transpose()?.unwrap_or_default(),)*
                $((_, Some(($many_name, key))) => apply_one(&mut campaign.$many, key, body)?,)*
                _ => return Err(Error::RecordName(name.to_owned())),
            }
            Ok(())
        }
    };
}

records! {
    one {
        settings: "settings",
        rights: "rights",
        timers: "timers",
        revealed_seeds: "revealed-seeds",
        clock: "clock",
        scenes: "scenes",
        story: "story",
        past_stories: "told",
        limits: "limits",
        gm_state: "desk",
        addresses: "addresses",
        city: "city",
        owed_posts: "owed-posts",
    }
    many {
        characters: "character",
        cards: "card",
        channels: "channel",
        private: "aside",
        prefs: "seat",
        notebooks: "notebook",
        luck: "luck",
        recent_rolls: "recent-rolls",
        places: "place",
        pending_rolls: "decision",
        called_rolls: "summons",
        rulings: "ruling",
        cases: "case",
        hidden_rolls: "hidden-roll",
    }
}

/// Returns the names of the records whose key is the user's id.
pub fn named_after(user: UserId) -> [String; 3] {
    ["seat", "recent-rolls", "notebook"].map(|kind| format!("{kind}/{user}"))
}

fn compare<T: PartialEq + Serialize + NamesUsers>(
    name: impl FnOnce() -> String,
    before: Option<&T>,
    after: Option<&T>,
) -> Result<Option<Change>> {
    if before == after {
        return Ok(None);
    }
    let json = |record: Option<&T>| record.map(serde_json::to_string).transpose();
    let [known, named] = [before, after].map(|record| record.map(T::users).unwrap_or_default());
    let new_users = named.difference(&known).copied().collect();
    Ok(Some(Change {
        name: name(),
        before: json(before)?,
        after: json(after)?,
        new_users,
    }))
}

/// This trait covers the maps in which a campaign holds many records of one kind.
trait RecordMap {
    type Key: Display + FromStr + NamesUsers;
    type Record: PartialEq + Serialize + DeserializeOwned + NamesUsers;

    /// Returns every key whose record may differ, with the record in `self` and in `other`.
    fn pairs<'a>(&'a self, other: &'a Self) -> Vec<RecordPair<'a, Self>>;
    fn put(&mut self, key: Self::Key, record: Option<Self::Record>);
}

type RecordPair<'a, K> = (
    <K as RecordMap>::Key,
    Option<&'a <K as RecordMap>::Record>,
    Option<&'a <K as RecordMap>::Record>,
);

macro_rules! kind {
    ($map:ident, $pairs:expr) => {
        impl<K, T> RecordMap for $map<K, T>
        where
            K: Ord + Copy + Display + FromStr + NamesUsers,
            T: Clone + PartialEq + Serialize + DeserializeOwned + NamesUsers,
        {
            type Key = K;
            type Record = T;

            fn pairs<'a>(&'a self, other: &'a Self) -> Vec<RecordPair<'a, Self>> {
                $pairs(self, other)
            }

            fn put(&mut self, key: K, record: Option<T>) {
                match record {
                    Some(record) => _ = self.insert(key, record),
                    None => _ = self.remove(&key),
                }
            }
        }
    };
}

kind!(Records, Records::unshared);
kind!(BTreeMap, all_pairs);

impl<T: RecordMap, const MOST: usize> RecordMap for AtMost<T, MOST> {
    type Key = T::Key;
    type Record = T::Record;

    fn pairs<'a>(&'a self, other: &'a Self) -> Vec<RecordPair<'a, Self>> {
        self.0.pairs(other)
    }

    fn put(&mut self, key: T::Key, record: Option<T::Record>) {
        self.0.put(key, record);
    }
}

fn all_pairs<'a, K: Ord + Copy, T>(
    one: &'a BTreeMap<K, T>,
    other: &'a BTreeMap<K, T>,
) -> Vec<(K, Option<&'a T>, Option<&'a T>)> {
    let keys = one
        .keys()
        .chain(other.keys().filter(|key| !one.contains_key(key)));
    keys.map(|key| (*key, one.get(key), other.get(key)))
        .collect()
}

fn compare_each<K: RecordMap>(
    kind: &str,
    before: &K,
    after: &K,
    changes: &mut Vec<Change>,
) -> Result<()> {
    for (key, before, after) in before.pairs(after) {
        if let Some(mut change) = compare(|| format!("{kind}/{key}"), before, after)? {
            if change.before.is_none() {
                change.new_users.extend(key.users());
            }
            changes.push(change);
        }
    }
    Ok(())
}

fn apply_one(records: &mut impl RecordMap, key: &str, body: Option<&str>) -> Result<()> {
    let key = key.parse().map_err(|_| Error::RecordName(key.to_owned()))?;
    records.put(key, body.map(serde_json::from_str).transpose()?);
    Ok(())
}
