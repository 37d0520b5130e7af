//! The words that cases are made of, read from `assets/mystery`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{city::Past, plot::Twist};
use crate::rules::{
    case::{Approach, Crime, Reaction},
    safety::Editions,
};

pub static WORDS: Editions<Words> = Editions::new(|avoided| {
    macro_rules! asset {
        ($file:literal) => {
            avoided.read(include_str!(concat!(
                "../../../assets/mystery/",
                $file,
                ".toml"
            )))?
        };
    }
    Some(Words {
        premises: BTreeMap::from([
            (Crime::Robbery, asset!("premises/robbery")),
            (Crime::CarCrash, asset!("premises/crash")),
            (Crime::Arson, asset!("premises/arson")),
            (Crime::Murder, asset!("premises/murder")),
            (Crime::Vice, asset!("premises/vice")),
        ]),
        cast: asset!("cast"),
        secrets: asset!("secrets"),
        town: asset!("town"),
        lines: asset!("lines"),
    })
});

pub struct Words {
    pub premises: BTreeMap<Crime, Premises>,
    pub cast: Casting,
    pub secrets: Secrets,
    pub town: Town,
    /// Lists of lines that say the same thing, by what that is.
    pub lines: BTreeMap<String, Choice>,
}

/// Declares the shapes of the files. A misspelt field is an error.
macro_rules! shapes {
    ($($(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$meta])* pub $field: $type),* }
    )*};
}

type Choice = Vec<String>;

shapes! {
    Premises { premises: Vec<Premise> }
    Premise { titles: Choice, scene: String, sex: Sex, opening: String, look: String, how: String, roles: Vec<Role> }
    Role { #[serde(default)] job: String, sex: Option<Sex>, victim: Option<Sex>, #[serde(default)] age: u8, motive: String, says: String }

    Casting {
        men: Choice,
        women: Choice,
        surnames: Choice,
        streets: Choice,
        looks: Choice,
        tells: Choice,
        manners: BTreeMap<Approach, Choice>,
        jobs: Jobs,
        roles: Vec<Role>,
        /// For those who come back, and keep the job that they had.
        returning: Vec<Role>,
    }
    Jobs { neighbors: Choice, witnesses: Choice }

    Secrets { secrets: Vec<Secret> }
    Secret {
        haunt: String,
        /// Words in the jobs that this would make no sense for.
        #[serde(default)]
        clashes: Choice,
        clue: String,
        proof: String,
        admits: String,
        gist: String,
    }

    Town { venues: Vec<Venue>, traces: Vec<Trace>, marks: Vec<Mark>, traits: Vec<Trait> }
    /// `did` is what a customer does there.
    Venue { name: String, keeper: String, look: String, did: [String; 2], records: [String; 2] }
    /// What an intruder left, and the news that dates it.
    Trace { name: String, seen: String, news: String }
    /// `means` shows the first side at the scene.
    Mark { sides: [String; 2], name: String, means: String }
    /// What is learnt of the hand behind a run of cases, with someone who fits that and someone who does not.
    Trait { learnt: String, like: String, unlike: String }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sex {
    Man,
    Woman,
}

impl Sex {
    pub fn word(self) -> &'static str {
        if self == Self::Man { "man" } else { "woman" }
    }
}

/// The names of the lists in `lines.toml` that go with a value.
pub trait Listed: std::fmt::Debug {
    fn list(&self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Listed for Twist {}
impl Listed for Reaction {}
impl Listed for Past {}
