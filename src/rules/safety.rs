//! This module keeps a table's content limits, and filters the bot's own prose by them. A line is
//! something that must not happen in the story. A veil is something that may happen but is not
//! described.

use std::{collections::BTreeSet, sync::OnceLock};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    limit::Few,
    text::{
        Name,
        names::fold,
        vocabulary::{Vocabulary, vocabulary},
    },
};

/// A campaign may have this many lines, and this many veils as well.
pub const MOST_LIMITS: usize = 30;

/// These words say nothing about which topic is meant.
const FILLERS: [&str; 8] = [
    "the", "and", "any", "with", "for", "against", "harm", "content",
];

vocabulary! {
    /// The bot can recognise these topics by their keywords, both in a limit and in its own prose.
    pub enum SafetyTopic {
        Torture = "torture",
        Drugs = "drugs",
        Sex = "sexual content",
        Children = "harm to children",
    }
}

impl SafetyTopic {
    /// Returns the topic's keywords. A keyword that ends in `-` matches any word with that prefix.
    fn words(self) -> &'static str {
        match self {
            Self::Torture => "tortur- mutilat-",
            Self::Drugs => {
                "drug drugs drugged dope doped narcotic- morphine heroin cocaine opium laudanum marijuana reefer- \
                 amphetamine- benzedrine lsd overdos- addict- junkie- pusher- ampoule- pills"
            }
            Self::Sex => {
                "sex sexual- seduc- rape- brothel- prostitut- madam pimp- mistress- affair lover lovers nude naked \
                 burlesque"
            }
            Self::Children => {
                "child children childhood kid kids minors baby babies infant- orphan- schoolboy- schoolgirl- newsboy-"
            }
        }
    }

    pub fn is_in(self, text: &str) -> bool {
        let is_one = |word: &str| {
            self.words().split(' ').any(|it| {
                it.strip_suffix('-')
                    .map_or(it == word, |stem| word.starts_with(stem))
            })
        };
        fold(text).split(|c: char| !c.is_alphabetic()).any(is_one)
    }
}

/// These are a table's lines and veils. They are anonymous: who asked for each is not stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Limits {
    pub lines: Few<Name, MOST_LIMITS>,
    pub veils: Few<Name, MOST_LIMITS>,
}

fn is_same(one: &Name, other: &Name) -> bool {
    fold(one.as_str()) == fold(other.as_str())
}

impl Limits {
    pub fn all(&self) -> impl Iterator<Item = &Name> {
        self.lines.iter().chain(&self.veils)
    }

    /// Adds a line, which replaces any veil of the same name. Returns false only if the list of
    /// lines is too full to take it.
    pub fn add_line(&mut self, what: Name) -> bool {
        if !self.lines.iter().any(|it| is_same(it, &what)) {
            if self.lines.is_full() {
                return false;
            }
            self.veils.retain(|it| !is_same(it, &what));
            self.lines.push(what);
        }
        true
    }

    /// Adds a veil, unless `what` is already a line or a veil. Returns false only if the list of
    /// veils is too full to take it.
    pub fn add_veil(&mut self, what: Name) -> bool {
        if !self.all().any(|it| is_same(it, &what)) {
            if self.veils.is_full() {
                return false;
            }
            self.veils.push(what);
        }
        true
    }

    /// Removes a line or a veil, and returns whether it existed.
    pub fn remove(&mut self, what: &Name) -> bool {
        let was_there = self.all().any(|it| is_same(it, what));
        self.lines.retain(|it| !is_same(it, what));
        self.veils.retain(|it| !is_same(it, what));
        was_there
    }

    /// Adds the limits of `others`, as far as there is room. A line overrules a veil.
    pub fn merged(mut self, others: Self) -> Self {
        others
            .lines
            .0
            .into_iter()
            .for_each(|it| _ = self.add_line(it));
        others
            .veils
            .0
            .into_iter()
            .for_each(|it| _ = self.add_veil(it));
        self
    }

    pub fn is_a_line(&self, topic: SafetyTopic) -> bool {
        self.lines.iter().any(|it| topic.is_in(it.as_str()))
    }

    pub fn is_a_veil(&self, topic: SafetyTopic) -> bool {
        self.veils.iter().any(|it| topic.is_in(it.as_str()))
    }

    /// Returns whether a line keeps out any of these topics. Two words count as the same topic if
    /// they start with the same few letters, as `gambling` and `gamblers` do.
    pub fn keep_out(&self, topics: &str) -> bool {
        let stems = |text: &str| {
            let text = fold(text);
            let words = text
                .split(|c: char| !c.is_alphabetic())
                .filter(|it| it.len() > 2 && !FILLERS.contains(it));
            BTreeSet::from_iter(
                words.map(|it| String::from_iter(it.trim_end_matches('s').chars().take(5))),
            )
        };
        SafetyTopic::ALL
            .iter()
            .any(|&it| it.is_in(topics) && self.is_a_line(it))
            || self
                .lines
                .iter()
                .any(|line| !stems(line.as_str()).is_disjoint(&stems(topics)))
    }

    pub fn avoided(&self) -> Avoided {
        SafetyTopic::ALL
            .iter()
            .copied()
            .filter(|&it| self.is_a_line(it) || self.is_a_veil(it))
            .collect()
    }
}

/// This bit set holds the topics that are kept out of whatever the bot makes up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Avoided(u8);

impl FromIterator<SafetyTopic> for Avoided {
    fn from_iter<T: IntoIterator<Item = SafetyTopic>>(topics: T) -> Self {
        Self(
            topics
                .into_iter()
                .fold(0, |bits, topic| bits | 1 << topic as u8),
        )
    }
}

impl Avoided {
    pub fn has(self, topic: SafetyTopic) -> bool {
        self.0 & 1 << topic as u8 != 0
    }

    pub fn allows(self, text: &str) -> bool {
        !SafetyTopic::ALL
            .iter()
            .any(|&topic| self.has(topic) && topic.is_in(text))
    }

    /// Parses the TOML text `file`, leaving out every list entry that mentions an avoided topic. If
    /// the text cannot be parsed, this logs the error and returns `None`.
    pub fn read<T: DeserializeOwned>(self, file: &str) -> Option<T> {
        let read = toml::from_str(file).and_then(|mut prose| {
            self.prune(&mut prose);
            prose.try_into()
        });
        read.inspect_err(|error| tracing::error!(%error, "a file of prose cannot be read"))
            .ok()
    }

    fn allows_all(self, entry: &toml::Value) -> bool {
        match entry {
            toml::Value::Array(list) => list.iter().all(|it| self.allows_all(it)),
            toml::Value::Table(fields) => fields.values().all(|it| self.allows_all(it)),
            text => text.as_str().is_none_or(|it| self.allows(it)),
        }
    }

    fn prune(self, prose: &mut toml::Value) {
        match prose {
            toml::Value::Array(list) => list.retain(|entry| self.allows_all(entry)),
            toml::Value::Table(parts) => parts.iter_mut().for_each(|(_, part)| self.prune(part)),
            _ => {}
        }
    }

    #[cfg(test)]
    pub fn all_sets() -> impl Iterator<Item = Self> {
        (0..1 << SafetyTopic::ALL.len()).map(Self)
    }
}

/// This cache holds a filtered copy of some prose for each set of avoided topics. Each copy is
/// parsed when it is first needed.
pub struct ProseCache<T> {
    read: fn(Avoided) -> Option<T>,
    each: [OnceLock<Option<T>>; 1 << SafetyTopic::ALL.len()],
}

impl<T> ProseCache<T> {
    pub const fn new(read: fn(Avoided) -> Option<T>) -> Self {
        Self {
            read,
            each: [const { OnceLock::new() }; _],
        }
    }

    /// Returns the prose without the avoided topics, or `None` if its file in `assets` is
    /// malformed.
    pub fn without(&self, avoided: Avoided) -> Option<&T> {
        self.each
            .get(usize::from(avoided.0))?
            .get_or_init(|| (self.read)(avoided))
            .as_ref()
    }
}

/// Returns whether a free-text age, such as `9`, `about nine` or `teenager`, is under 18. If the
/// text has digits, its first number decides.
pub fn is_a_childs_age(age: &str) -> bool {
    const YOUNG: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
        sixteen seventeen baby infant toddler child kid boy girl minor teen teens teenager teenage";
    let age = fold(age);
    let words = Vec::from_iter(age.split(|c: char| !c.is_alphabetic()));
    let number = age
        .split(|c: char| !c.is_ascii_digit())
        .find_map(|digits| digits.parse::<u32>().ok());
    let is_in_tens = words
        .iter()
        .any(|word| word.ends_with("ty") || word.ends_with("ties") || *word == "hundred");
    match number {
        Some(number) => number < 18 || (number < 48 && age.contains("month")),
        None => {
            !is_in_tens
                && words
                    .iter()
                    .any(|word| YOUNG.split(' ').any(|young| young == *word))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_age_under_eighteen_is_a_childs_however_it_is_typed() {
        assert!(
            ["9", "17", "about 12", "Nine", "a teenager", "20 months"]
                .into_iter()
                .all(is_a_childs_age)
        );
        assert!(
            !["18", "30s", "twenty-nine", "eighteen", "born 1911", "old"]
                .into_iter()
                .any(is_a_childs_age)
        );
    }

    #[test]
    fn a_topic_is_known_by_whole_words_and_stems() {
        assert!(
            SafetyTopic::Torture.is_in("No TORTURING, please")
                && SafetyTopic::Children.is_in("kids in danger")
        );
        assert!(
            SafetyTopic::ALL
                .iter()
                .all(|topic| topic.is_in(topic.name()))
        );
        assert!(
            !SafetyTopic::Drugs.is_in("the heroine went to the drugstore")
                && !SafetyTopic::Sex.is_in("a sextant")
        );
    }

    #[test]
    fn a_line_overrules_a_veil_in_either_order() {
        let mut one = Limits::default();
        let mut other = Limits::default();
        let drugs = || Name::clipped("Drugs");
        one.add_veil(drugs());
        other.add_line(drugs());
        assert_eq!(
            [one.clone().merged(other.clone()), other.clone().merged(one)],
            [other.clone(), other]
        );
    }
}
