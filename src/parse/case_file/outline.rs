//! The headings of a case file: which part a line is under, and whether any heading above it is a secret one.

use super::{
    fields::{PROSE, Part, SECRET},
    wording,
    wording::words,
};

/// The level of a line that is only bold. Any heading ends what it began.
pub const BOLD: usize = 7;
/// The key of the heading whose text is for the players, labels and all.
pub const READ_ALOUD: &str = "read aloud";

/// What a heading has opened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Part(Part),
    /// A list such as `## NPCs`, in which each heading is a part of this kind.
    Group(Part),
    /// `Says`, `Confesses`, `Read aloud` or `Secret`.
    Prose(&'static str),
    /// A heading that the format does not know.
    Unknown,
    /// What follows a rule or a marker such as `%% secret %%`, up to the next heading.
    Aside,
    /// A part whose heading was a mistake, which has been reported.
    Refused,
}

/// What a heading asks for.
#[derive(Debug, PartialEq)]
pub enum Meaning<'a> {
    /// A new part of this kind, with this name.
    Part(Part, &'a str),
    Scope(Scope),
    /// It stands under a secret heading, so it is only more of that secret.
    MoreSecret,
}

/// The headings that are open, outermost first, each with its level.
#[derive(Default)]
pub struct Outline(Vec<(usize, Scope)>);

/// The kind of part that a word names, and whether the word is a plural.
fn kind_named(word: &str) -> Option<(Part, bool)> {
    let [_, place, person, clue, solution] = Part::KINDS;
    Some(match word {
        "place" | "location" => (place, false),
        "places" | "locations" => (place, true),
        "person" | "npc" | "suspect" | "witness" => (person, false),
        "people" | "persons" | "npcs" | "suspects" | "witnesses" | "characters" | "cast" => {
            (person, true)
        }
        "clue" => (clue, false),
        "clues" | "evidence" => (clue, true),
        "solution" => (solution, false),
        _ => return None,
    })
}

/// Reads `Place: name` and its like.
pub fn section(heading: &str) -> Option<(Part, &str)> {
    let (label, name) = heading.split_once([':', '：']).unwrap_or((heading, ""));
    let (kind, is_plural) = kind_named(&words(label).join(" "))?;
    (!is_plural).then_some((kind, name.trim()))
}

/// Reads `Locations`, `Key NPCs` and their like.
pub fn group(heading: &str) -> Option<Part> {
    let words = words(heading);
    let is_a_filler =
        |word: &&String| ["the", "key", "main", "other", "and"].contains(&word.as_str());
    let mut kinds = words
        .iter()
        .filter(|word| !is_a_filler(word))
        .map(|word| kind_named(word));
    let first = kinds.next()??;
    (first.1 && kinds.all(|other| other == Some(first))).then_some(first.0)
}

/// The key of `Says`, `Confesses`, `Read aloud` or `Secret`.
pub fn prose_key(heading: &str) -> Option<&'static str> {
    let heading = words(heading).join(" ");
    ["says", "confesses", READ_ALOUD, SECRET]
        .into_iter()
        .find(|key| *key == heading)
}

impl Outline {
    /// Closes the headings that this one ends, and says what it is. The caller then opens a scope for it.
    pub fn meet<'a>(&mut self, level: usize, heading: &'a str) -> Meaning<'a> {
        let is_under = |scope: Scope| {
            self.0
                .iter()
                .any(|&(above, it)| it == scope && above < level)
        };
        let section = section(heading);
        // Hashes are easily miscounted, so a heading that names its kind ends a plain `Secret` at any level.
        if is_under(Scope::Unknown) || (is_under(Scope::Prose(SECRET)) && section.is_none()) {
            return Meaning::MoreSecret;
        }
        while self
            .0
            .pop_if(|(_, scope)| matches!(scope, Scope::Prose(_) | Scope::Unknown | Scope::Aside))
            .is_some()
        {}
        if let Some(key) = prose_key(heading) {
            // These belong to the last part, even where that has as many hashes or more.
            let own = self
                .0
                .iter()
                .rposition(|&(above, it)| matches!(it, Scope::Part(_)) && above <= level);
            self.0.truncate(own.map_or(self.0.len(), |at| at + 1));
            let is_in_a_group = matches!(self.0.last(), Some((_, Scope::Group(_))));
            return Meaning::Scope(if is_in_a_group {
                Scope::Unknown
            } else {
                Scope::Prose(key)
            });
        }
        while self.0.pop_if(|(above, _)| *above >= level).is_some() {}
        match (section, group(heading), self.0.last()) {
            (Some((kind, name)), ..)
                if kind == Part::Solution || !name.is_empty() || level < BOLD =>
            {
                Meaning::Part(kind, name)
            }
            (_, Some(kind), _) => Meaning::Scope(Scope::Group(kind)),
            (.., Some(&(_, Scope::Group(kind)))) if !wording::announces_a_secret(heading) => {
                let numbered = heading
                    .split_once(". ")
                    .filter(|(number, _)| number.parse::<u16>().is_ok());
                Meaning::Part(kind, numbered.map_or(heading, |(_, name)| name))
            }
            _ => Meaning::Scope(Scope::Unknown),
        }
    }

    pub fn open(&mut self, level: usize, scope: Scope) {
        // Further bold lines under a bold `Place: name` or `NPCs` belong to it, and do not end it.
        let is_above_bold = match scope {
            Scope::Group(_) => true,
            Scope::Part(_) => !matches!(self.0.last(), Some((_, Scope::Group(_)))),
            _ => false,
        };
        self.0.push((
            if level == BOLD && is_above_bold {
                BOLD - 1
            } else {
                level
            },
            scope,
        ));
    }

    pub fn is_in_an_aside(&self) -> bool {
        matches!(self.0.last(), Some((_, Scope::Aside)))
    }

    /// The part that the next line is in, and the key of the prose that it would add to.
    pub fn position(&self) -> Option<(Part, &'static str)> {
        let part = self.0.iter().rev().find_map(|(_, scope)| match scope {
            Scope::Part(part) => Some(Some(*part)),
            Scope::Refused => Some(None),
            _ => None,
        });
        let key = match self.0.last() {
            None | Some((_, Scope::Part(_))) => PROSE,
            Some((_, Scope::Prose(key))) => key,
            Some(_) => SECRET,
        };
        Some((part.unwrap_or(Some(Part::Title))?, key))
    }
}
