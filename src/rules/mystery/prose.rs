//! This module loads the text that generated cases are made from, and defines the structure of the
//! files in `assets/mystery`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{city::Past, plot::Twist};
use crate::rules::{
    case::{Approach, Crime, Reaction},
    safety::ProseCache,
};

pub static WORDS: ProseCache<Words> = ProseCache::new(|avoided| {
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
    /// Each key names something to be said, and its list holds different ways to say it.
    pub lines: BTreeMap<String, Variants>,
}

/// Declares the structs that the TOML files are parsed into. A misspelt field is an error.
macro_rules! shapes {
    ($($(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$meta])* pub $field: $type),* }
    )*};
}

type Variants = Vec<String>;

shapes! {
    Premises { premises: Vec<Premise> }
    Premise { titles: Variants, scene: String, sex: Sex, opening: String, look: String, how: String, roles: Vec<Role> }
    Role { #[serde(default)] job: String, sex: Option<Sex>, victim: Option<Sex>, #[serde(default)] age: u8, motive: String, says: String }

    Casting {
        men: Variants,
        women: Variants,
        surnames: Variants,
        streets: Variants,
        looks: Variants,
        tells: Variants,
        manners: BTreeMap<Approach, Variants>,
        jobs: Jobs,
        roles: Vec<Role>,
        /// These roles are for suspects who return from an earlier case, and keep their old job.
        returning: Vec<Role>,
    }
    Jobs { neighbors: Variants, witnesses: Variants }

    Secrets { secrets: Vec<Secret> }
    Secret {
        /// The haunt is the place where the suspect really spent the hour that they lie about.
        haunt: String,
        /// The secret is never given to a suspect whose job contains one of these words.
        #[serde(default)]
        clashes: Variants,
        clue: String,
        proof: String,
        admits: String,
        gist: String,
    }

    Town { venues: Vec<Venue>, traces: Vec<Trace>, marks: Vec<Mark>, traits: Vec<Trait> }
    /// A venue is a place that suspects give as an alibi. `did` says what a customer does there.
    Venue { name: String, keeper: String, look: String, did: [String; 2], records: [String; 2] }
    /// A trace is something the intruder left at the scene. Its `news` item reveals the hour.
    Trace { name: String, seen: String, news: String }
    /// A mark is a visible feature with two alternatives, or `sides`, one of which each suspect
    /// has. `means` is a clue that the culprit has the first side.
    Mark { sides: [String; 2], name: String, means: String }
    /// A trait is a fact about the mastermind behind a series of cases. `like` describes a suspect
    /// who fits the trait, and `unlike` a suspect who does not.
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

/// Each variant of such an enum has a list in `lines.toml`, under the variant's name in lower case.
pub trait HasLines: std::fmt::Debug {
    fn list_name(&self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl HasLines for Twist {}
impl HasLines for Reaction {}
impl HasLines for Past {}
