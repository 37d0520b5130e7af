//! The story that a group makes together: its setting, plot, ties and acts.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    ids::{CharacterId, UserId},
    limit::Few,
    text::{
        Line, Name, Prose,
        names::fold,
        vocabulary::{Vocabulary, vocabulary},
    },
};

pub const MOST_TIES: usize = 1000;

vocabulary! {
    pub enum Act {
        Introduction = "Introduction",
        One = "Act I" | "1" | "I" | "act 1",
        Two = "Act II" | "2" | "II" | "act 2",
        Three = "Act III" | "3" | "III" | "act 3",
        Conclusion = "Conclusion" | "end",
    }
}

/// Words that make a tie one between relatives or lovers.
const KIN: &[&str] = &[
    "mother",
    "father",
    "parent",
    "son",
    "daughter",
    "child",
    "sister",
    "brother",
    "sibling",
    "twin",
    "cousin",
    "aunt",
    "uncle",
    "niece",
    "nephew",
    "grandmother",
    "grandfather",
    "grandson",
    "granddaughter",
    "stepmother",
    "stepfather",
    "stepson",
    "stepdaughter",
    "family",
    "relative",
    "wife",
    "husband",
    "spouse",
    "married",
    "widow",
    "widower",
    "divorced",
    "ex",
    "lover",
    "love",
    "loved",
    "mistress",
    "affair",
    "fiance",
    "fiancee",
    "engaged",
    "sweetheart",
    "girlfriend",
    "boyfriend",
    "flame",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tie {
    pub from: CharacterId,
    pub to: CharacterId,
    pub how: Name,
    /// Relatives and lovers, past or present.
    pub close: bool,
    pub secret: bool,
}

impl Tie {
    pub fn sounds_close(how: &Name) -> bool {
        fold(how.as_str())
            .split(|c: char| !c.is_alphabetic())
            .any(|word| KIN.contains(&word) || KIN.contains(&word.trim_end_matches('s')))
    }

    pub fn touches(&self, who: CharacterId) -> bool {
        self.from == who || self.to == who
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Story {
    pub place: Option<Line>,
    pub time: Option<Line>,
    pub macguffin: Option<Line>,
    pub victim: Option<CharacterId>,
    pub reason: Option<Line>,
    /// Cast for the story, and not yet picked by a player.
    pub unclaimed: BTreeSet<CharacterId>,
    pub ties: Few<Tie, MOST_TIES>,
    /// None while the story is being made.
    pub act: Option<Act>,
    pub epilogues: BTreeMap<CharacterId, Prose>,
    pub favourites: BTreeMap<UserId, Line>,
}

impl Story {
    pub fn next_act(&self) -> Option<Act> {
        Act::ALL.get(self.act.map_or(0, |act| act as usize + 1)).copied()
    }

    /// Whether they have a tie that the table knows of.
    pub fn has_open_tie(&self, who: CharacterId) -> bool {
        self.ties.iter().any(|tie| !tie.secret && tie.touches(who))
    }

    pub fn forget(&mut self, is_present: impl Fn(CharacterId) -> bool) {
        self.ties.retain(|tie| is_present(tie.from) && is_present(tie.to));
        self.unclaimed.retain(|&who| is_present(who));
        self.victim.take_if(|who| !is_present(*who));
    }

    /// All whom [`Self::forget`] asks about.
    pub fn people(&self) -> impl Iterator<Item = CharacterId> {
        self.ties
            .iter()
            .flat_map(|tie| [tie.from, tie.to])
            .chain(self.unclaimed.iter().copied())
            .chain(self.victim)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relatives_and_lovers_are_known_by_their_words() {
        let close = |how| Tie::sounds_close(&Name::clipped(how));
        assert!(["ex-wife", "Fiancée", "secretly loves", "half brothers"].into_iter().all(close));
        assert!(!["owes money to", "boss", "did time in prison with"].into_iter().any(close));
    }
}
