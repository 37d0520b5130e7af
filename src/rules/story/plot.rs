//! This module holds the story that a group makes together: its setting, its plot, the ties between
//! its characters, and the act that it has reached.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::intimacy::Intimacy;
use crate::{
    ids::{CharacterId, UserId},
    limit::Few,
    text::{
        Name, Phrase, Prose,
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

/// A tie whose description has any of these words is taken to be between relatives or lovers.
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

/// A tie is a relationship between two characters, as drawn on the Relationship Map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tie {
    pub from: CharacterId,
    pub to: CharacterId,
    /// This describes the tie in the user's words, such as "sister" or "owes money to".
    pub how: Name,
    /// This is true for relatives and lovers, past or present.
    pub close: bool,
    pub secret: bool,
    /// This is true if the tie is secret but the players of the two characters know about it.
    #[serde(default, skip_serializing_if = "crate::limit::is_default")]
    pub known: bool,
    /// This is the private channel where the tie was made, or `None` if the whole table saw it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub made_in: Option<crate::ids::ChannelId>,
}

impl Tie {
    pub fn sounds_close(how: &Name) -> bool {
        fold(how.as_str())
            .split(|c: char| !c.is_alphabetic())
            .any(|word| KIN.contains(&word) || KIN.contains(&word.trim_end_matches('s')))
    }

    /// Returns the tie as plain text, such as `Vera owes money to Lefty` or
    /// `Vera is Lefty's sister`. The grammar is guessed from the first and last words of `how`.
    pub fn as_a_clause(&self, from: &str, to: &str) -> String {
        let how = self.how.as_str();
        let folded = fold(self.how.as_str());
        let first = folded.split(' ').next().unwrap_or_default();
        let last = folded.rsplit(' ').next().unwrap_or_default();
        let has_an_object =
            ["to", "of", "for", "with", "on", "by", "from", "after"].contains(&last);
        let is_a_verb = ["is", "was", "has", "had", "cannot"].contains(&first)
            || (first.ends_with('s') && !first.ends_with("ss"));
        let is_a_state = [
            "married", "engaged", "related", "indebted", "in", "afraid", "jealous",
        ]
        .contains(&first)
            || KIN.contains(&first) && first != "loved";
        match (is_a_verb, has_an_object) {
            (false, true) if is_a_state => format!("{from} is {how} {to}"),
            (true, _) | (_, true) => format!("{from} {how} {to}"),
            _ if first.ends_with("ed") => format!("{from} {how} {to}"),
            _ => format!("{from} is {to}'s {how}"),
        }
    }

    pub fn involves(&self, who: CharacterId) -> bool {
        self.from == who || self.to == who
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Story {
    pub place: Option<Phrase>,
    pub time: Option<Phrase>,
    pub macguffin: Option<Phrase>,
    pub victim: Option<CharacterId>,
    /// This says why the victim died.
    pub reason: Option<Phrase>,
    /// These characters were created for the story, and no player has claimed them yet.
    pub unclaimed: BTreeSet<CharacterId>,
    pub ties: Few<Tie, MOST_TIES>,
    /// This is `None` while the story is still being set up.
    pub act: Option<Act>,
    pub epilogues: BTreeMap<CharacterId, Prose>,
    /// This holds each user's favourite scene, which they name at the Conclusion.
    pub favourites: BTreeMap<UserId, Phrase>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub closing: BTreeMap<UserId, Closing>,
    /// This records how each character ended the story. It is filled in when the next story starts.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fates: BTreeMap<CharacterId, FinalState>,
}

/// This holds what one user said at the Conclusion, besides an epilogue and a favourite scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Closing {
    pub loose_ends: Option<Prose>,
    /// This is the user's answer to "What worked?".
    pub worked: Option<Phrase>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FinalState {
    pub dead: bool,
    pub intimacy: Intimacy,
}

impl Story {
    pub fn next_act(&self) -> Option<Act> {
        Act::ALL
            .get(self.act.map_or(0, |act| act as usize + 1))
            .copied()
    }

    /// Returns whether the character has a tie that is not secret.
    pub fn has_open_tie(&self, who: CharacterId) -> bool {
        self.ties.iter().any(|tie| !tie.secret && tie.involves(who))
    }

    /// Removes the ties, unclaimed characters and victim that involve anyone who fails
    /// `is_present`.
    pub fn retain_people(&mut self, is_present: impl Fn(CharacterId) -> bool) {
        self.ties
            .retain(|tie| is_present(tie.from) && is_present(tie.to));
        self.unclaimed.retain(|&who| is_present(who));
        self.victim.take_if(|who| !is_present(*who));
    }

    /// Returns every character that [`Self::retain_people`] would test, possibly with repeats.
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
        assert!(
            ["ex-wife", "Fiancée", "secretly loves", "half brothers"]
                .into_iter()
                .all(close)
        );
        assert!(
            !["owes money to", "boss", "did time in prison with"]
                .into_iter()
                .any(close)
        );
    }

    #[test]
    fn a_tie_reads_as_a_clause_however_it_was_put() {
        let clause = |how| {
            let tie = Tie {
                from: CharacterId(1),
                to: CharacterId(2),
                how: Name::clipped(how),
                close: false,
                secret: false,
                known: false,
                made_in: None,
            };
            tie.as_a_clause("Vera", "Sam")
        };
        assert_eq!(
            [
                "sister",
                "boss",
                "married to",
                "sister of",
                "owes money to",
                "hates",
                "lied in court for",
                "jilted"
            ]
            .map(clause),
            [
                "Vera is Sam's sister",
                "Vera is Sam's boss",
                "Vera is married to Sam",
                "Vera is sister of Sam",
                "Vera owes money to Sam",
                "Vera hates Sam",
                "Vera lied in court for Sam",
                "Vera jilted Sam"
            ]
        );
    }
}
