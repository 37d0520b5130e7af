//! This module finds the characters that a user names, among those that the user may know about.

use super::Viewer;
use crate::{
    card::{
        refusal::{Refusal, Result, refuse},
        text,
    },
    ids::CharacterId,
    rules::character::{Character, Presence},
    text::{
        Name, Text,
        names::{self, Miss, fold},
    },
};

impl<'a> Viewer<'a> {
    /// Returns the characters that may be shown to the viewer in suggestions and menus.
    pub fn visible_characters(self) -> impl Iterator<Item = &'a Character> + Clone {
        let sees_all = self.is_trusted();
        self.campaign.cast_with_hidden().filter(move |it| {
            sees_all
                || it.presence == Presence::Met
                || (self.may_gm() && it.presence == Presence::Unmet)
        })
    }

    /// Returns the characters that `name` may refer to. These are the visible characters, and any
    /// NPC who has not appeared yet but whose full name or id was typed.
    pub fn nameable(self, name: &Name) -> impl Iterator<Item = &'a Character> + Clone + use<'a> {
        let typed = fold(name.as_str());
        let id = id_in(name);
        let sees_all = self.is_trusted();
        self.campaign
            .cast_with_hidden()
            .filter(move |it| match it.presence {
                Presence::Met => true,
                Presence::Unmet => {
                    self.may_gm() || id == Some(it.id) || fold(it.name.as_str()) == typed
                }
                Presence::Hidden => sees_all,
            })
    }

    /// Finds a character by name or by `#id`, among those that the viewer may know about.
    pub fn find(self, name: &Name) -> Result<&'a Character> {
        self.find_among(name, self.nameable(name))
    }

    /// Returns whether the name is `me`, and no character that the viewer knows of is called that.
    pub fn means_me(self, name: &Name) -> bool {
        let is_me = |name: &Name| name.as_str().eq_ignore_ascii_case("me");
        is_me(name) && !self.nameable(name).any(|it| is_me(&it.name))
    }

    pub fn find_among(
        self,
        name: &Name,
        among: impl Iterator<Item = &'a Character> + Clone,
    ) -> Result<&'a Character> {
        // `me` must not be taken for the start of a name such as Mel.
        if self.means_me(name) {
            let own = self
                .campaign
                .active_character(self.caller.user)
                .ok_or_else(|| self.no_character())?;
            return among.clone().find(|it| it.id == own.id).ok_or_else(|| {
                Refusal::new(text!(
                    "`me` is {}, who cannot be named here. Pick someone from the list.",
                    own.name
                ))
            });
        }
        look_up(name, among.clone()).map_err(|miss| {
            if id_in(name).is_some() {
                return crate::campaign::NoSuchCharacter.into();
            }
            let known: Vec<&Name> = among.map(|it| &it.name).collect();
            let otherwise = match known.len() {
                0 => {
                    text!("There is none yet: `/character create` or `/npc create` makes one.")
                }
                1..=8 => text!("Try {}.", crate::text::series(known, "or")),
                _ => text!("Type a few letters, and pick from the list."),
            };
            let stranger = (!matches!(miss, Miss::Several(_))).then(|| name.clone());
            Refusal {
                unknown_name: stranger,
                ..Refusal::miss(name.as_str(), miss, "character", &otherwise)
            }
        })
    }

    /// Finds each character in a comma-separated list, and drops repeats. Refuses an empty list.
    pub fn find_all<const MAX: usize>(self, list: &Text<MAX>) -> Result<Vec<CharacterId>> {
        let mut found = Vec::new();
        for name in self.split_names(list) {
            let who = self.find(&name)?.id;
            if !found.contains(&who) {
                found.push(who);
            }
        }
        if found.is_empty() {
            refuse!(
                "That list names nobody. Type names with commas between them, such as `Sam, Vera`."
            );
        }
        Ok(found)
    }

    /// Splits a list at its commas, except for a comma that is part of a character's name.
    pub fn split_names<const MAX: usize>(self, list: &Text<MAX>) -> Vec<Name> {
        let with_commas: Vec<String> = self
            .campaign
            .cast()
            .filter(|it| it.name.as_str().contains(','))
            .map(|it| fold(it.name.as_str()))
            .collect();
        let pieces: Vec<&str> = list.as_str().split(',').collect();
        let mut names = Vec::new();
        let mut rest = pieces.as_slice();
        while !rest.is_empty() {
            let length = (2..=rest.len().min(4))
                .rev()
                .find(|&n| with_commas.contains(&fold(&rest[..n].join(","))))
                .unwrap_or(1);
            let (name, after) = rest.split_at(length);
            names.extend(
                Some(Name::clipped(&name.join(","))).filter(|name| !name.as_str().is_empty()),
            );
            rest = after;
        }
        names
    }
}

/// Returns the id if the name has the form `#id`, which buttons use.
fn id_in(name: &Name) -> Option<CharacterId> {
    name.as_str().strip_prefix('#')?.parse().ok()
}

pub fn look_up<'a>(
    name: &Name,
    among: impl Iterator<Item = &'a Character>,
) -> std::result::Result<&'a Character, Miss<&'a Name>> {
    let among: Vec<&Character> = among.collect();
    if let Some(who) = id_in(name) {
        return among
            .into_iter()
            .find(|it| it.id == who)
            .ok_or(Miss::Unknown);
    }
    let named = |found: Vec<usize>| found.into_iter().map(|at| &among[at].name).collect();
    match names::find(
        name.as_str(),
        among
            .iter()
            .enumerate()
            .map(|(at, it)| (it.name.as_str(), at)),
    ) {
        Ok(at) => Ok(among[at]),
        Err(Miss::Several(found)) => Err(Miss::Several(named(found))),
        Err(Miss::Near(found)) => Err(Miss::Near(named(found))),
        Err(Miss::Unknown) => Err(Miss::Unknown),
    }
}
