//! This module tracks the headings of a case file while it is read. It says which part of the case
//! a line belongs to, and whether the line is under a secret heading.

use super::{
    fields::{CasePart, PROSE, SECRET},
    wording::{self, words},
};

/// A line that is entirely bold counts as a heading of this level, below all six real levels.
pub const BOLD: usize = 7;
/// Text under this heading is for the players, even if it has labels that look like a GM's notes.
pub const READ_ALOUD: &str = "read aloud";

/// This says what the text under a heading belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Part(CasePart),
    /// The heading starts a list such as `## NPCs`, in which each subheading is a part of this
    /// kind.
    Group(CasePart),
    /// The heading is one that the format knows, such as `Says` or `Secret`.
    Prose(&'static str),
    /// The format does not know the heading, so its text is kept as a secret.
    Unknown,
    /// The text follows a horizontal rule or a marker such as `%% secret %%`, and is secret up to
    /// the next heading.
    Aside,
    /// The part's heading had a mistake, which has been reported. The text under it is ignored.
    Refused,
}

/// This tells the reader what to do with a heading.
#[derive(Debug, PartialEq)]
pub enum HeadingMeaning<'a> {
    /// The heading starts a new part of this kind, with this name.
    Part(CasePart, &'a str),
    Scope(Scope),
    /// The heading is under a secret heading, so it is only more text of that secret.
    MoreSecret,
}

/// This is the stack of open headings, outermost first, each with its level.
#[derive(Default)]
pub struct Outline(Vec<(usize, Scope)>);

/// Returns the kind of part that a word names, and whether the word is a plural.
fn kind_named(word: &str) -> Option<(CasePart, bool)> {
    let [_, place, person, clue, solution] = CasePart::KINDS;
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

/// Parses a heading such as `Place: name` into the kind of part and its name.
pub fn section(heading: &str) -> Option<(CasePart, &str)> {
    let (label, name) = heading.split_once([':', '：']).unwrap_or((heading, ""));
    let (kind, is_plural) = kind_named(&words(label).join(" "))?;
    (!is_plural).then_some((kind, name.trim()))
}

/// Parses a heading such as `Locations` or `Key NPCs` into the kind of part that it lists.
pub fn group(heading: &str) -> Option<CasePart> {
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

/// Returns the key for a subheading that the format knows, such as `Says` or `Secret`.
pub fn prose_key(heading: &str) -> Option<&'static str> {
    let heading = words(heading).join(" ");
    CasePart::KINDS
        .iter()
        .flat_map(|it| it.subheadings())
        .copied()
        .chain([READ_ALOUD])
        .find(|key| *key == heading)
}

impl Outline {
    /// Closes the open headings that a new heading ends, and returns what the new one means. The
    /// caller then opens a scope for it.
    pub fn classify<'a>(&mut self, level: usize, heading: &'a str) -> HeadingMeaning<'a> {
        let is_under = |scope: Scope| {
            self.0
                .iter()
                .any(|&(above, it)| it == scope && above < level)
        };
        let section = section(heading);
        // Writers often miscount hashes, so a heading such as `Place: name` ends a `Secret` section
        // whatever its level.
        if is_under(Scope::Unknown) || (is_under(Scope::Prose(SECRET)) && section.is_none()) {
            return HeadingMeaning::MoreSecret;
        }
        while self
            .0
            .pop_if(|(_, scope)| matches!(scope, Scope::Prose(_) | Scope::Unknown | Scope::Aside))
            .is_some()
        {}
        if let Some(key) = prose_key(heading) {
            // A heading such as `Says` belongs to the last part, even if the part's heading is at
            // the same level or deeper.
            let own = self
                .0
                .iter()
                .rposition(|&(above, it)| matches!(it, Scope::Part(_)) && above <= level);
            self.0.truncate(own.map_or(self.0.len(), |at| at + 1));
            let is_in_a_group = matches!(self.0.last(), Some((_, Scope::Group(_))));
            return HeadingMeaning::Scope(if is_in_a_group {
                Scope::Unknown
            } else {
                Scope::Prose(key)
            });
        }
        while self.0.pop_if(|(above, _)| *above >= level).is_some() {}
        match (section, group(heading), self.0.last()) {
            (Some((kind, name)), ..)
                if kind == CasePart::Solution || !name.is_empty() || level < BOLD =>
            {
                HeadingMeaning::Part(kind, name)
            }
            (_, Some(kind), _) => HeadingMeaning::Scope(Scope::Group(kind)),
            (.., Some(&(_, Scope::Group(kind)))) if !wording::announces_a_secret(heading) => {
                let numbered = heading
                    .split_once(". ")
                    .filter(|(number, _)| number.parse::<u16>().is_ok());
                HeadingMeaning::Part(kind, numbered.map_or(heading, |(_, name)| name))
            }
            _ => HeadingMeaning::Scope(Scope::Unknown),
        }
    }

    pub fn open(&mut self, level: usize, scope: Scope) {
        // A bold `Place: name` or `NPCs` is raised one level, so that later bold lines fall under
        // it and do not end it.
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

    /// Returns the part that the next line is in, and the key of the prose that it would add to.
    /// Returns `None` under a heading that was refused.
    pub fn position(&self) -> Option<(CasePart, &'static str)> {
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
        Some((part.unwrap_or(Some(CasePart::Title))?, key))
    }
}
