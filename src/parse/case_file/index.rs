//! This module finds the places, people and clues that a field names, such as `leads to`.

use std::collections::BTreeMap;

use super::fields::{CasePart, normalised};
use crate::{
    budget,
    card::refusal::{Refusal, Result, refuse},
    ids::{ClueId, PersonId, PlaceId},
    rules::case::{Lead, MOST_OF_EACH, MOST_TOGETHER, Script},
    text::{
        Name,
        names::{
            Miss, fold, {self},
        },
    },
};

/// This many bytes hold a name of 80 characters in any alphabet, with spaces around it.
const LONGEST_NAME: usize = 400;

/// This maps the names that a field may use to their parts. The keys have no accents, so that one
/// lookup finds a name whether or not its accents were typed.
#[derive(Default)]
pub struct Index(BTreeMap<String, Vec<IndexEntry>>);

struct IndexEntry {
    /// This is the normalised name, which still has its accents.
    normalised: String,
    name: Name,
    part: CasePart,
}

impl Index {
    pub fn of(script: &Script, parts: impl IntoIterator<Item = CasePart>) -> Self {
        let mut index = Self::default();
        parts
            .into_iter()
            .for_each(|part| index.insert(script, part));
        index
    }

    pub fn insert(&mut self, script: &Script, part: CasePart) {
        if let Some(name) = part.name(script) {
            let normalised = normalised(name.as_str());
            self.0
                .entry(fold(&normalised))
                .or_default()
                .push(IndexEntry {
                    normalised,
                    name: name.clone(),
                    part,
                });
        }
    }

    fn candidates(&self, normalised: &str) -> &[IndexEntry] {
        self.0.get(&fold(normalised)).map_or(&[], Vec::as_slice)
    }

    /// Returns the existing part whose name would clash with a new part's. Places and people share
    /// one set of names, and clues have another.
    pub fn name_clash(&self, kind: CasePart, name: &str) -> Option<CasePart> {
        let name = normalised(name);
        let is_a_clue = |part| matches!(part, CasePart::Clue(_));
        self.candidates(&name)
            .iter()
            .find(|it| it.normalised == name && is_a_clue(it.part) == is_a_clue(kind))
            .map(|it| it.part)
    }

    /// Finds the part with this name, among those that `wanted` accepts. Accents may be left out,
    /// unless that makes the name ambiguous.
    fn find_exact<T>(&self, typed: &str, wanted: impl Fn(CasePart) -> Option<T>) -> Option<T> {
        let find = |typed: &str| {
            let like = Vec::from_iter(
                self.candidates(typed)
                    .iter()
                    .filter(|it| wanted(it.part).is_some()),
            );
            wanted(
                like.iter()
                    .find(|it| it.normalised == typed || like.len() == 1)?
                    .part,
            )
        };
        if typed.len() > LONGEST_NAME || !budget::spend(3 * names::FOLD_COST * typed.len()) {
            return None;
        }
        let typed = normalised(typed);
        find(&typed).or_else(|| find(typed.strip_suffix('.')?))
    }

    /// Finds the part with this name, or refuses with up to three similar names.
    fn find<T>(
        &self,
        typed: &str,
        what: &str,
        wanted: impl Fn(CasePart) -> Option<T>,
    ) -> Result<T> {
        self.find_exact(typed, &wanted).ok_or_else(|| {
            let likely = names::ranked(
                &normalised(&crate::text::clip(typed, LONGEST_NAME)),
                self.0
                    .values()
                    .flatten()
                    .filter(|it| wanted(it.part).is_some())
                    .map(|it| (&it.normalised, &it.name)),
            );
            let miss = if likely.is_empty() {
                Miss::Unknown
            } else {
                Miss::Near(likely.into_iter().take(3).map(|it| it.1).collect())
            };
            Refusal::miss(
                typed.trim(),
                miss,
                what,
                "Add it to the case, or correct the name.",
            )
        })
    }

    /// Parses a list such as `a, b + c`, in which commas separate sets and `+` joins the members of
    /// a set. A name may itself contain a comma or a `+`.
    fn sets<T>(
        &self,
        list: &str,
        what: &str,
        wanted: impl Fn(CasePart) -> Option<T>,
    ) -> Result<Vec<Vec<T>>> {
        let pieces = Vec::from_iter(
            list.split_inclusive([',', '+'])
                .filter(|it| !it.trim().is_empty())
                .take(MOST_OF_EACH * MOST_TOGETHER + 1),
        );
        if pieces.len() > MOST_OF_EACH * MOST_TOGETHER {
            refuse!("That list is too long. Keep it to {}.", MOST_OF_EACH);
        }
        let mut sets = Vec::new();
        let mut set = Vec::new();
        let mut rest = pieces.as_slice();
        while !rest.is_empty() {
            let name = |length: usize| {
                rest[..length]
                    .concat()
                    .trim_end_matches([',', '+'])
                    .to_owned()
            };
            let length = (2..=rest.len().min(4))
                .rev()
                .find(|&it| self.find_exact(&name(it), &wanted).is_some())
                .unwrap_or(1);
            set.push(self.find(&name(length), what, &wanted)?);
            if !rest[length - 1].ends_with('+') || length == rest.len() {
                sets.push(std::mem::take(&mut set));
            }
            rest = &rest[length..];
        }
        if sets.len() > MOST_OF_EACH || sets.iter().any(|set| set.len() > MOST_TOGETHER) {
            refuse!(
                "That list is too long. Keep it to {}, with at most {} joined by `+`.",
                MOST_OF_EACH,
                MOST_TOGETHER
            );
        }
        Ok(sets)
    }

    pub fn person(&self, typed: &str) -> Result<PersonId> {
        self.find(typed, "person", |part| {
            if let CasePart::Person(id) = part {
                Some(id)
            } else {
                None
            }
        })
    }

    pub fn place(&self, typed: &str) -> Result<PlaceId> {
        self.find(typed, "place", |part| {
            if let CasePart::Place(id) = part {
                Some(id)
            } else {
                None
            }
        })
    }

    pub fn clues(&self, list: &str) -> Result<Vec<Vec<ClueId>>> {
        self.sets(list, "clue", |part| {
            if let CasePart::Clue(id) = part {
                Some(id)
            } else {
                None
            }
        })
    }

    pub fn leads(&self, list: &str) -> Result<Vec<Lead>> {
        let lead = |part| match part {
            CasePart::Place(id) => Some(Lead::Search(id)),
            CasePart::Person(id) => Some(Lead::Question(id)),
            _ => None,
        };
        Ok(self.sets(list, "place or person", lead)?.concat())
    }
}
