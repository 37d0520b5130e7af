//! This module holds the list of all commands, and finds a command by its name.

use super::{
    Command,
    declare::{Purpose, game_prefix},
};
use crate::{handler::declare::AppsMenu, rules::Game};

pub struct Catalog {
    /// The commands of one family, such as `combat start` and `combat end`, are next to each other.
    commands: Vec<&'static Command>,
    families: &'static [(&'static str, &'static str)],
}

impl Catalog {
    /// `families` gives the name and the description of each command that only holds subcommands.
    pub fn new(
        declared: impl Iterator<Item = &'static Command> + Clone,
        families: &'static [(&'static str, &'static str)],
    ) -> Self {
        let mut commands: Vec<&Command> = declared.clone().collect();
        commands.sort_by_cached_key(|command| {
            declared
                .clone()
                .position(|first| first.family() == command.family())
        });
        Self { commands, families }
    }

    pub fn all_listed(&self) -> impl Iterator<Item = &'static Command> + Clone {
        self.commands
            .iter()
            .copied()
            .filter(|command| command.kind.listed)
    }

    /// Returns the commands in the Apps menu, each with its entry there.
    pub fn in_menus(&self) -> impl Iterator<Item = (AppsMenu, &'static Command)> {
        self.commands
            .iter()
            .filter_map(|&it| Some((it.kind.menu?, it)))
    }

    /// Finds a command that users can type.
    pub fn listed(&self, name: &str) -> Option<&'static Command> {
        self.find(name).filter(|command| command.kind.listed)
    }

    /// Finds any command, including the unlisted ones that only a button can run.
    pub fn find(&self, name: &str) -> Option<&'static Command> {
        self.commands
            .iter()
            .copied()
            .find(|command| command.name == name)
    }

    /// Returns the names of the commands that have one of these purposes. The journal stores
    /// commands under these names.
    pub fn names_for(&self, purposes: [Purpose; 2]) -> Vec<&'static str> {
        self.commands
            .iter()
            .filter(|it| purposes.contains(&it.kind.purpose))
            .map(|it| it.name)
            .collect()
    }

    /// Returns the game that all of a family's commands belong to, or `None` if there is no such
    /// game.
    pub fn family_game(&self, family: &str) -> Option<Game> {
        let mut games = self
            .all_listed()
            .filter(|command| command.family() == family)
            .map(|command| command.kind.game);
        let first = games.next()?;
        first.filter(|_| games.all(|game| game == first))
    }

    pub fn family_help(&self, family: &str) -> String {
        let help = self
            .families
            .iter()
            .find(|(name, _)| *name == family)
            .map_or("", |(_, help)| help);
        format!("{}{help}", game_prefix(self.family_game(family)))
    }
}
