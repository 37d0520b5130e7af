//! This module defines the types that an option or a case file's field can have.
//! Typed text becomes a checked value here, once.

use crate::{
    campaign::invocation::Invocation,
    card::refusal::{Refusal, Result, refuse},
    ids::{CharacterId, PendingRollId, RoundId, UserId},
    parse,
    referee::dice_pool::RollOptions,
    rules::{
        detective::{check::Difficulty, clock::Span, money::Money},
        dice::MOST_DICE,
    },
    text::{BadText, Text, is_dash, names::fold, quoted, series, vocabulary::Vocabulary},
};

/// This says which kind of input Discord should ask for, and within what limits.
#[derive(Clone, Copy, Debug)]
pub enum ValueKind {
    Text { longest: usize },
    Integer { least: i32, most: i32 },
    Flag,
    User,
    File,
    Picture,
    Choice(fn() -> Vec<&'static str>),
}

/// A value can be parsed from an option's text, and written as text that parses back to it.
pub trait Value: Sized {
    const KIND: ValueKind = ValueKind::Text { longest: 100 };
    /// This is the default help, for a type that means the same in every command.
    const HELP: &'static str = "";

    fn read(typed: &str) -> Result<Self>;
    fn write(&self) -> String;
}

impl<const MAX: usize> Value for Text<MAX> {
    const KIND: ValueKind = ValueKind::Text { longest: MAX };

    fn read(typed: &str) -> Result<Self> {
        let is_blank = |text: &Self| {
            text.as_str()
                .chars()
                .all(|c| c.is_whitespace() || crate::text::is_zero_width(c))
        };
        let text = Self::new(typed).and_then(|text| {
            if is_blank(&text) {
                Err(BadText::Empty)
            } else {
                Ok(text)
            }
        });
        text.map_err(|bad| match bad {
            BadText::Empty => Refusal::new("That is blank. Type something that can be read."),
            BadText::TooLong { length, most } => Refusal::new(format!(
                "That is {length} characters long. Shorten it to {most} or fewer."
            )),
        })
    }

    fn write(&self) -> String {
        self.as_str().to_owned()
    }
}

impl<T: Vocabulary> Value for T {
    const KIND: ValueKind = ValueKind::Choice(|| T::ALL.iter().map(|word| word.name()).collect());

    fn read(typed: &str) -> Result<Self> {
        let choices = || series(T::ALL.iter().map(|word| word.name()), "or");
        T::find(typed).map_err(|_| {
            Refusal::new(format!(
                "{} is not one of the choices. Type {}.",
                quoted(typed),
                choices()
            ))
        })
    }

    fn write(&self) -> String {
        self.name().to_owned()
    }
}

impl Value for bool {
    const KIND: ValueKind = ValueKind::Flag;

    fn read(typed: &str) -> Result<Self> {
        match typed.to_lowercase().as_str() {
            "true" | "yes" | "y" | "on" | "1" => Ok(true),
            "false" | "no" | "n" | "off" | "0" => Ok(false),
            _ => refuse!(
                "{} is neither yes nor no. Type `true` or `false`.",
                quoted(typed)
            ),
        }
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

/// This is a whole number from `LEAST` to `MOST`, inclusive.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count<const LEAST: i32, const MOST: i32>(pub i32);

impl<const LEAST: i32, const MOST: i32> Count<LEAST, MOST> {
    /// Returns the number without its sign. Use this only where `LEAST` is not negative.
    pub fn get(self) -> u32 {
        self.0.unsigned_abs()
    }
}

impl<const LEAST: i32, const MOST: i32> Value for Count<LEAST, MOST> {
    const KIND: ValueKind = ValueKind::Integer {
        least: LEAST,
        most: MOST,
    };

    fn read(typed: &str) -> Result<Self> {
        whole_number(typed, LEAST, MOST).map(Self)
    }

    fn write(&self) -> String {
        self.0.to_string()
    }
}

pub fn whole_number(typed: &str, least: i32, most: i32) -> Result<i32> {
    match typed
        .replace(is_dash, "-")
        .replace("- ", "-")
        .replace("+ ", "+")
        .trim_end_matches(".0")
        .parse()
    {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        _ => refuse!(
            "{} will not do. Type a whole number from {} to {}.",
            quoted(typed),
            least,
            most
        ),
    }
}

/// Defines option types that have the same meaning and the same help in every command.
macro_rules! shared_options {
    ($($name:ident($inner:ty), $help:literal;)*) => {$(
        #[derive(Clone, Debug, Default)]
        pub struct $name(pub $inner);

        impl Value for $name {
            const KIND: ValueKind = <$inner as Value>::KIND;
            const HELP: &'static str = $help;

            fn read(typed: &str) -> Result<Self> {
                <$inner>::read(typed).map(Self)
            }

            fn write(&self) -> String {
                self.0.write()
            }
        }
    )*};
}

pub const MOST_MODIFIER: i32 = 99;

shared_options! {
    Modifier(Count<{ -MOST_MODIFIER }, MOST_MODIFIER>), "A penalty such as -1, or a bonus, on top of the sheet's";
    DiceCount(Count<1, { MOST_DICE as i32 }>), "Roll only this many of the character's dice";
    Words(crate::text::Prose), "What your character says or does as they do it";
    Page(Count<1, 9999>), "Which page of the list";
}

impl Modifier {
    /// Returns the modifier, or 0 if none was given.
    pub fn amount(given: &Option<Self>) -> i32 {
        given.as_ref().map_or(0, |Self(Count(amount))| *amount)
    }
}

impl RollOptions {
    pub fn new(modifier: &Option<Modifier>, fewer: &Option<DiceCount>) -> Self {
        Self {
            modifier: Modifier::amount(modifier),
            fewer: fewer.as_ref().map(|it| it.0.get()),
            ..Self::default()
        }
    }
}

impl Page {
    /// Returns the page number, or 1 if none was given.
    pub fn number(given: &Option<Self>) -> usize {
        given.as_ref().map_or(1, |page| page.0.get() as usize)
    }

    pub fn at(number: usize) -> Option<Self> {
        Some(Self(Count(number as i32)))
    }
}

/// Returns whether the text asks to empty a field, as `none` or a lone dash does.
pub fn is_cleared(typed: &str) -> bool {
    ["none", ""].contains(&fold(typed).as_str())
}

impl Value for UserId {
    const KIND: ValueKind = ValueKind::User;

    fn read(typed: &str) -> Result<Self> {
        typed
            .parse()
            .map_err(|_| Refusal::new("Pick a user from the list."))
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

pub const DAMAGED: &str = "That button is damaged. Type the command instead.";

/// Implements [`Value`] for ids, which buttons carry and users never type.
macro_rules! id_values {
    ($($id:ty),*) => {$(
        impl Value for $id {
            fn read(typed: &str) -> Result<Self> {
                typed.parse().map_err(|_| Refusal::new(DAMAGED))
            }

            fn write(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

id_values!(
    CharacterId,
    PendingRollId,
    RoundId,
    crate::ids::CalledRollId,
    crate::ids::RulingId,
    crate::ids::HiddenRollId,
    crate::ids::MessageId,
    crate::ids::InteractionId
);

/// This holds the text of an uploaded file.
#[derive(Clone, Debug, Default)]
pub struct Upload(pub String);

impl Value for Upload {
    const KIND: ValueKind = ValueKind::File;

    fn read(text: &str) -> Result<Self> {
        Ok(Self(text.to_owned()))
    }

    fn write(&self) -> String {
        self.0.clone()
    }
}

/// This holds the name of an uploaded picture. The picture itself goes straight to the reply.
#[derive(Clone, Debug, Default)]
pub struct PictureUpload(String);

impl Value for PictureUpload {
    const KIND: ValueKind = ValueKind::Picture;

    fn read(name: &str) -> Result<Self> {
        let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        if !["png", "jpg", "jpeg", "gif", "webp"].contains(&ending.as_str()) {
            refuse!(
                "{} is not a picture that Discord shows. Upload a PNG, JPEG, GIF or WebP file.",
                quoted(name)
            );
        }
        Ok(Self(name.to_owned()))
    }

    fn write(&self) -> String {
        self.0.clone()
    }
}

/// Implements [`Value`] for data that a button carries as JSON, such as a command to run afterwards.
macro_rules! json_values {
    ($($type:ty),*) => {$(
        impl $crate::parse::value::Value for $type {
            fn read(typed: &str) -> Result<Self> {
                serde_json::from_str(typed).map_err(|_| Refusal::new($crate::parse::value::DAMAGED))
            }

            fn write(&self) -> String {
                serde_json::json!(self).to_string()
            }
        }
    )*};
}
pub(crate) use json_values;

json_values!(
    Invocation,
    Vec<crate::rules::case::Discovery>,
    crate::referee::case::WrongEvidence
);

impl Value for Difficulty {
    const HELP: &'static str =
        "Level and Number, such as L4 N2. The campaign's default unless given";

    fn read(typed: &str) -> Result<Self> {
        parse::roll::difficulty(typed)
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

impl Value for Span {
    fn read(typed: &str) -> Result<Self> {
        parse::time::span(typed)
    }

    fn write(&self) -> String {
        format!("{}m", self.in_minutes())
    }
}

impl Value for Money {
    fn read(typed: &str) -> Result<Self> {
        match parse::money::signed(typed)? {
            Self(..0) => {
                refuse!("An amount cannot be negative. Type it without the minus, such as `12.50`.")
            }
            amount => Ok(amount),
        }
    }

    fn write(&self) -> String {
        self.to_string()
    }
}
