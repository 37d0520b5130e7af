//! Names that nobody else in the campaign has.

use std::collections::BTreeSet;

use crate::{
    rules::mystery::{
        chance::Chance,
        prose::{Casting, Sex},
    },
    text::names::fold,
};

pub struct Named<'a> {
    pub first: &'a str,
    pub last: &'a str,
    pub full: String,
}

impl Named<'_> {
    pub fn initials(&self) -> String {
        [self.first, self.last].iter().filter_map(|name| name.chars().next()).flat_map(|c| [c, '.']).collect()
    }
}

pub struct Namer<'a> {
    men: Vec<&'a str>,
    women: Vec<&'a str>,
    surnames: Vec<&'a str>,
    taken: BTreeSet<String>,
}

impl<'a> Namer<'a> {
    pub fn new(casting: &'a Casting, taken: &[&str], mut chance: Chance) -> Self {
        let taken: BTreeSet<String> = taken.iter().map(|name| fold(name)).collect();
        let words: BTreeSet<&str> = taken.iter().flat_map(|name| name.split(' ')).collect();
        // Words already in use go last, so that one word finds one person for as long as that is possible.
        let mut pool = |names: &'a [String]| {
            let mut pool = chance.shuffled(names.iter().map(String::as_str));
            pool.sort_by_cached_key(|name| words.contains(name.to_lowercase().as_str()));
            pool
        };
        Self {
            men: pool(&casting.men),
            women: pool(&casting.women),
            surnames: pool(&casting.surnames),
            taken,
        }
    }

    /// No two surnames in a case start alike, so initials are enough to know a suspect by.
    pub fn name(&mut self, sex: Sex) -> Option<Named<'a>> {
        let last = *self.surnames.first()?;
        self.surnames.retain(|other| other.chars().next() != last.chars().next());
        let firsts = if sex == Sex::Man { &mut self.men } else { &mut self.women };
        let free = |full: &String| !self.taken.contains(&fold(full));
        let place = firsts.iter().position(|first| free(&format!("{first} {last}"))).unwrap_or(0);
        let first = *firsts.get(place)?;
        firsts.remove(place);
        let numbered = (2..).map(|count| format!("{first} {last} {count}"));
        let full = [format!("{first} {last}")].into_iter().chain(numbered).find(free)?;
        Some(Named { first, last, full })
    }
}
