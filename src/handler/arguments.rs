//! This module reads a command's options out of an invocation, and writes them into one.

use super::{complete, complete::Completer, declare::option_name};
use crate::{
    campaign::invocation::Invocation,
    card::refusal::{Result, refuse},
    ids::{CaseId, CharacterId},
    parse::value::{Value, ValueKind},
    text::{Name, Text},
};

/// A field of a `command!` struct has this trait. A [`Value`] is a required option, and an `Option`
/// of a value is an optional one.
pub trait Argument: Sized {
    const REQUIRED: bool;
    const KIND: ValueKind;
    const HELP: &'static str;
    const COMPLETE: Option<Completer> = None;

    /// Parses what was typed. Returns `None` if a required option was left out.
    fn parse_option(typed: Option<&str>) -> Result<Option<Self>>;
    /// Returns the text to store in an invocation, or `None` to leave the option out.
    fn to_text(&self) -> Option<String>;
}

impl<T: Value> Argument for T {
    const REQUIRED: bool = true;
    const KIND: ValueKind = T::KIND;
    const HELP: &'static str = T::HELP;

    fn parse_option(typed: Option<&str>) -> Result<Option<Self>> {
        typed.map(T::read).transpose()
    }

    fn to_text(&self) -> Option<String> {
        Some(self.write())
    }
}

impl<T: Value> Argument for Option<T> {
    const REQUIRED: bool = false;
    const KIND: ValueKind = T::KIND;
    const HELP: &'static str = T::HELP;

    fn parse_option(typed: Option<&str>) -> Result<Option<Self>> {
        T::parse_option(typed).map(Some)
    }

    fn to_text(&self) -> Option<String> {
        self.as_ref().map(T::write)
    }
}

pub fn read<T: Argument>(invocation: &Invocation, field: &str) -> Result<T> {
    let command = &invocation.command;
    let name = option_name(field);
    match T::parse_option(
        invocation
            .args
            .get(&name)
            .map(|typed| typed.trim())
            .filter(|typed| !typed.is_empty()),
    ) {
        Ok(Some(value)) => Ok(value),
        Ok(None) => {
            refuse!(
                "`/{}` needs `{}`. `/help {}` shows how to fill it in.",
                command,
                name,
                command
            )
        }
        Err(refusal) => refuse!("`{}`: {}", name, refusal.text),
    }
}

pub fn write<T: Argument>(value: &T, field: &str) -> Option<(String, String)> {
    Some((option_name(field), value.to_text()?))
}

/// Returns `#id`, which is how a button refers to a case.
pub fn case_by_id(case: CaseId) -> Name {
    Name::clipped(&format!("#{case}"))
}

/// Returns `#id`, which is how a button refers to a character. The button then still works after
/// the character is renamed.
pub fn by_id(who: CharacterId) -> Name {
    Name::clipped(&format!("#{who}"))
}

pub fn list_by_id(list: impl IntoIterator<Item = CharacterId>) -> crate::text::Prose {
    Text::clipped(&crate::text::joined(
        list.into_iter().map(|who| format!("#{who}")),
        ",",
    ))
}

impl From<CharacterId> for Actor {
    fn from(who: CharacterId) -> Self {
        Self(by_id(who))
    }
}

/// This is the `as` option, which names the character who acts.
#[derive(Clone, Debug)]
pub struct Actor(pub Name);

impl Argument for Option<Actor> {
    const REQUIRED: bool = false;
    const KIND: ValueKind = <Name as Value>::KIND;
    const HELP: &'static str = "Who acts, if not your active character. A GM may name anyone";
    const COMPLETE: Option<Completer> = Some(complete::actors);

    fn parse_option(typed: Option<&str>) -> Result<Option<Self>> {
        Ok(Some(Name::parse_option(typed)?.map(Actor)))
    }

    fn to_text(&self) -> Option<String> {
        self.as_ref().map(|it| it.0.write())
    }
}
