//! This module resolves a typed name to a person who need not have a character sheet, such as the
//! quarry in a chase, a suspect, a hostage or a card player.

use super::{
    arguments::by_id,
    viewer::{Viewer, look_up},
};
use crate::{
    campaign::NoSuchCharacter,
    card::refusal::{Refusal, Result, refuse},
    rules::{character::Character, detective::chase::Runner},
    text::{
        Name,
        names::{self, Fit, Miss, fold},
    },
};

/// Finds the character with this name, or else returns an ordinary person with no sheet. A name in
/// quotes is always an ordinary person, even if it resembles a character's name.
pub fn find(viewer: Viewer, name: &Name) -> Result<Runner> {
    let typed = name.as_str();
    let unquoted = name.as_str().trim_matches(['"', '“', '”']);
    if let Some(name) = Name::new(unquoted).ok().filter(|_| unquoted != typed) {
        return Ok(Runner::Ordinary(name));
    }
    let begins =
        |it: &&Character| names::fit(&fold(typed), &fold(it.name.as_str())) != Some(Fit::Inside);
    if viewer.means_me(name) {
        return viewer.find(name).map(|it| Runner::Character(it.id));
    }
    match look_up(name, viewer.nameable(name).filter(begins)) {
        Ok(character) => Ok(Runner::Character(character.id)),
        Err(Miss::Unknown) if typed.starts_with('#') => Err(NoSuchCharacter.into()),
        Err(Miss::Unknown) => {
            let words = format!(" {} ", fold(&typed.replace('.', " ")));
            let is_in_it =
                |it: &&Character| words.contains(&format!(" {} ", fold(it.name.as_str())));
            if let Some(it) = viewer
                .campaign
                .cast_with_hidden()
                .filter(is_in_it)
                .find_map(|it| viewer.find(&it.name).ok().filter(is_in_it))
            {
                refuse!(
                    "Did you mean {}? Type just that name. For someone with no sheet, put theirs in quotes.",
                    it.name
                );
            }
            Ok(Runner::Ordinary(name.clone()))
        }
        Err(miss) => refuse!(
            "{} For someone with no sheet, put the name in quotes.",
            Refusal::miss(typed, miss, "character", "").text
        ),
    }
}

/// Writes a runner for a button, in a form that [`find`] reads back as the same person.
impl From<&Runner> for Name {
    fn from(runner: &Runner) -> Self {
        match runner {
            Runner::Character(who) => by_id(*who),
            Runner::Ordinary(name) => Self::clipped(&format!("\"{}\"", name.as_str())),
        }
    }
}
