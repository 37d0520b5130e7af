//! The words that cases are made of, read from `assets/mystery`.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use super::{Approach, Crime, Reaction};

macro_rules! asset {
    ($file:literal) => {
        toml::from_str(include_str!(concat!("../../../assets/mystery/", $file, ".toml")))
    };
}

pub static WORDS: LazyLock<Result<Words, toml::de::Error>> = LazyLock::new(|| {
    Ok(Words {
        premises: BTreeMap::from([
            (Crime::Robbery, asset!("premises/robbery")?),
            (Crime::CarCrash, asset!("premises/crash")?),
            (Crime::Arson, asset!("premises/arson")?),
            (Crime::Murder, asset!("premises/murder")?),
            (Crime::Vice, asset!("premises/vice")?),
        ]),
        cast: asset!("cast")?,
        secrets: asset!("secrets")?,
        marks: asset!("marks")?,
        twists: asset!("twists")?,
        lines: asset!("lines")?,
    })
});

pub struct Words {
    pub premises: BTreeMap<Crime, Premises>,
    pub cast: Casting,
    pub secrets: Secrets,
    pub marks: Marks,
    pub twists: Twists,
    pub lines: Lines,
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
    Role { job: String, sex: Option<Sex>, victim: Option<Sex>, age: u8, motive: String, says: String }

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
    }
    Jobs { neighbors: Choice, witnesses: Choice }

    Secrets { secrets: Vec<Secret> }
    Secret {
        haunt: String,
        /// Words in the jobs that this would make no sense for.
        #[serde(default)]
        clashes: Choice,
        lie: String,
        clue: String,
        proof: String,
        admits: String,
        gist: String,
    }

    Marks { marks: Vec<Mark> }
    Mark {
        #[serde(default)]
        clashes: Choice,
        look: String,
        truth: [String; 2],
        remarks: [Choice; 2],
        keys: Vec<Key>,
        papers: Vec<SidedPaper>,
    }
    /// Says which side the culprit is on.
    Key { name: String, at: Spot, sides: [String; 2] }
    /// Says which side some suspects are on.
    SidedPaper { name: String, at: Spot, frame: String, sides: [String; 2] }
    Paper { name: String, at: Spot, frame: String }

    Twists { hour: Hour, story: Story, slip: Slip, swaps: Vec<Swap> }
    Hour { pairs: Vec<[String; 2]>, remarks: Choice, seen: Choice, papers: Vec<Paper>, puzzles: Vec<Puzzle> }
    Puzzle { opening: String, truth: [String; 2], keys: Vec<Key> }
    Story {
        opening: String,
        claim: String,
        report: String,
        truth: String,
        rattled: Choice,
        venues: Vec<Venue>,
        papers: Vec<Paper>,
    }
    Venue { name: String, events: [String; 2] }
    Slip {
        opening: String,
        look: String,
        truth: String,
        peeked: String,
        details: Choice,
        remarks: Choice,
        seen: Choice,
        papers: Vec<Paper>,
        leaks: Vec<Paper>,
    }
    Swap {
        look: String,
        sorts: [String; 2],
        colors: Choice,
        owns: String,
        borrowed: Choice,
        kept: Choice,
        remarks: Choice,
        truth: [String; 2],
        keys: Vec<Key>,
        papers: Vec<Paper>,
    }

    Lines {
        cold: Choice,
        prompts: Choice,
        asides: Choice,
        tell: Choice,
        breaks: Choice,
        owning_up: Choice,
        shrugs: Choice,
        rumors: Choice,
        elsewhere: Choice,
        tips: BTreeMap<Spot, Choice>,
        reactions: BTreeMap<Reaction, Choice>,
        ending: Ending,
        names: Names,
    }
    Ending { culprit: String, cleared: String, innocent: String, guilty: String }
    Names {
        scene_clue: String,
        statement: String,
        tell: String,
        confession: String,
        home: String,
        lab: String,
        station: String,
        newspaper: String,
        headquarters: String,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sex {
    Man,
    Woman,
}

/// Where a clue turns up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spot {
    Scene,
    Home,
    Station,
    Lab,
    Newspaper,
    /// Told by someone close to the victim.
    Neighbor,
    /// Told by a stranger, who has nothing else to tell.
    Witness,
}
