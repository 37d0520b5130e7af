//! This module generates random NPCs, from harmless bystanders to Bosses, for a GM who needs
//! someone at once.

use super::{
    check::Difficulty,
    skill::{
        Skill::{
            *, {self},
        },
        Skills,
    },
};
use crate::{rules::dice::Dice, text::vocabulary::vocabulary};

vocabulary! {
    pub enum Threat {
        Extra = "extra" | "low",
        Bystander = "bystander" | "harmless",
        Tough = "tough" | "thug" | "medium",
        Professional = "professional" | "high",
        Soldier = "soldier Boss" | "soldier",
        Manipulator = "manipulator Boss" | "manipulator",
    }
}

/// An NPC may have to roll these skills against a player, so each gets the threat's base level.
const OPPOSED_SKILLS: [Skill; 10] = [
    Block,
    Chase,
    CoverAndShoot,
    Drive,
    Flee,
    Gamble,
    Observe,
    Shoot,
    Strike,
    Wrestle,
];
const SOLDIER: [Skill; 4] = [CoverAndShoot, Shoot, Strike, Drive];
const MANIPULATOR: [Skill; 4] = [Charm, Lie, Intimidate, Intuition];

const MEN: &[&str] = &[
    "Artie", "Bernard", "Carmine", "Chester", "Clyde", "Dutch", "Earl", "Elmer", "Floyd", "Gus",
    "Harlan", "Homer", "Irving", "Leland", "Lou", "Marvin", "Milton", "Ramón", "Roscoe", "Rudy",
    "Sal", "Sherman", "Vernon", "Virgil", "Wendell", "Abel", "Anton", "Barney", "Calvin", "Cyrus",
    "Desmond", "Emmett", "Felix", "Gideon", "Horace", "Ike", "Jasper", "Julius", "Kenji", "Lionel",
    "Mack", "Nestor", "Orson", "Percy", "Quincy", "Reuben", "Sidney", "Thaddeus", "Walt", "Zeke",
];
const WOMEN: &[&str] = &[
    "Alma",
    "Bernice",
    "Blanche",
    "Connie",
    "Doris",
    "Edna",
    "Faye",
    "Gladys",
    "Hazel",
    "Inez",
    "Irma",
    "Lois",
    "Loretta",
    "Mabel",
    "Maxine",
    "Mildred",
    "Nadine",
    "Opal",
    "Pearl",
    "Rita",
    "Roxie",
    "Thelma",
    "Velma",
    "Wanda",
    "Yolanda",
    "Adele",
    "Beulah",
    "Carmen",
    "Claudette",
    "Della",
    "Dolores",
    "Enid",
    "Flossie",
    "Greer",
    "Harriet",
    "Imogene",
    "Jewel",
    "Kitty",
    "Leona",
    "Lupe",
    "Marguerite",
    "Myrna",
    "Noreen",
    "Odessa",
    "Polly",
    "Rosalind",
    "Sumi",
    "Trudy",
    "Vivian",
    "Willa",
];
const SURNAMES: &[&str] = &[
    "Abruzzo",
    "Baines",
    "Brandt",
    "Cahill",
    "Castellano",
    "Crowley",
    "Delgado",
    "Dombrowski",
    "Dunphy",
    "Eckhart",
    "Feeney",
    "Gant",
    "Greaves",
    "Halloran",
    "Hatch",
    "Ishida",
    "Jessup",
    "Kessler",
    "Kovacs",
    "Lacroix",
    "Lindqvist",
    "Maddox",
    "Mercer",
    "Novak",
    "Ortega",
    "Pruitt",
    "Quill",
    "Rourke",
    "Sandoval",
    "Slattery",
    "Tibbets",
    "Urbanek",
    "Voss",
    "Whitlock",
    "Wong",
    "Yarbrough",
    "Zeller",
    "Amsel",
    "Arnaud",
    "Bascombe",
    "Bellamy",
    "Blaylock",
    "Calder",
    "Carrasco",
    "Chalmers",
    "Daugherty",
    "Devlin",
    "Ellery",
    "Escobar",
    "Fairweather",
    "Ferrante",
    "Garrick",
    "Goldfarb",
    "Haskell",
    "Holloway",
    "Iverson",
    "Janowitz",
    "Kearney",
    "Lattimore",
    "Leung",
    "Loomis",
    "Mazur",
    "Moncrief",
    "Nakamura",
    "Nyquist",
    "Oakes",
    "Pappas",
    "Penhallow",
    "Quintero",
    "Radcliffe",
    "Rusk",
    "Sayer",
    "Stroud",
    "Tremaine",
    "Tolliver",
    "Underhill",
    "Valenti",
    "Weisz",
    "Winslow",
    "Zamora",
];
const HONEST_WORK: &[&str] = &[
    "cab driver",
    "switchboard operator",
    "night clerk",
    "short-order cook",
    "news vendor",
    "pawnbroker",
    "elevator operator",
    "bookkeeper",
    "piano tuner",
    "druggist",
    "ticket taker",
    "laundry hand",
    "photographer",
    "barber",
];
const ROUGH_WORK: &[&str] = &[
    "bouncer",
    "loan collector",
    "numbers runner",
    "prizefighter",
    "strikebreaker",
    "getaway driver",
    "safecracker",
    "bodyguard",
    "fence",
    "dock hand",
    "pool hustler",
    "repossessor",
];
const BOSS_WORK: &[&str] = &[
    "nightclub owner",
    "union boss",
    "ward heeler",
    "importer",
    "racetrack owner",
    "defence attorney",
    "war-surplus dealer",
    "newspaper publisher",
];
const TELLS: &[&str] = &[
    "winds a watch that has stopped",
    "answers a question with a question",
    "gets very polite",
    "lights a match and lets it burn down",
    "looks at the door",
    "calls you friend",
    "turns a ring round and round",
    "laughs a beat too late",
    "straightens whatever is on the table",
    "gives more detail than was asked for",
    "stops blinking",
    "hums two bars of the same song",
    "wipes a clean pair of glasses",
    "repeats your last three words",
];

pub struct Stranger {
    pub name: String,
    pub gender: &'static str,
    pub age: u32,
    pub occupation: &'static str,
    pub tell: &'static str,
    pub skills: Skills,
}

fn pick<T: Copy + Default>(dice: &mut dyn Dice, from: &[T]) -> T {
    let face = dice.roll(1, from.len() as u32).pop().unwrap_or(1);
    from.get(face as usize - 1).copied().unwrap_or_default()
}

impl Threat {
    pub fn is_boss(self) -> bool {
        matches!(self, Self::Soldier | Self::Manipulator)
    }

    /// Returns the difficulty of checks against an NPC of this threat. The figures are a house
    /// rule.
    pub fn difficulty(self) -> Difficulty {
        let (level, number) = match self {
            Self::Bystander => (3, 1),
            Self::Extra => (4, 1),
            Self::Tough => (4, 2),
            Self::Professional | Self::Soldier | Self::Manipulator => (5, 2),
        };
        Difficulty::nearest(level, number)
    }

    pub fn skills(self, dice: &mut dyn Dice) -> Skills {
        let mut skills = Skills::default();
        let (base, health) = match self {
            Self::Bystander => (1, 1),
            Self::Extra => (2, 1),
            Self::Tough | Self::Manipulator => (2, 2),
            Self::Professional | Self::Soldier => (3, 3),
        };
        skills.extend(
            OPPOSED_SKILLS
                .map(|skill| (skill, base))
                .into_iter()
                .chain([(Health, health)]),
        );
        let mut style = |level: u32| {
            pick(
                dice,
                &[
                    [Strike, Block, Wrestle],
                    [Shoot, CoverAndShoot, Observe],
                    [Drive, Flee, Shoot],
                ],
            )
            .map(|it| (it, level))
        };
        match self {
            Self::Bystander | Self::Extra => {}
            Self::Tough => skills.extend(style(3)),
            Self::Professional => skills.extend(style(5)),
            Self::Soldier => skills.extend(SOLDIER.map(|skill| (skill, 6))),
            Self::Manipulator => skills.extend(MANIPULATOR.map(|skill| (skill, 6))),
        }
        skills
    }

    pub fn stranger(self, dice: &mut dyn Dice) -> Stranger {
        let (gender, first_names) = pick(dice, &[("man", MEN), ("woman", WOMEN)]);
        let (work, youngest) = match self {
            Self::Bystander | Self::Extra => (HONEST_WORK, 18),
            Self::Tough | Self::Professional => (ROUGH_WORK, 20),
            Self::Soldier | Self::Manipulator => (BOSS_WORK, 34),
        };
        Stranger {
            name: format!("{} {}", pick(dice, first_names), pick(dice, SURNAMES)),
            gender,
            age: youngest + dice.roll(2, 16).iter().sum::<u32>(),
            occupation: pick(dice, work),
            tell: pick(dice, TELLS),
            skills: self.skills(dice),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{rules::dice::LoadedDice, text::vocabulary::Vocabulary};

    #[test]
    fn only_the_bosses_reach_six_and_in_their_own_four_skills() {
        for threat in Threat::ALL {
            let skills = threat.stranger(&mut LoadedDice(vec![2; 9])).skills;
            let mut best: Vec<Skill> = skills
                .trained()
                .into_iter()
                .filter(|(_, level)| *level >= 6)
                .map(|(skill, _)| skill)
                .collect();
            best.sort();
            let expected = match threat {
                Threat::Soldier => vec![CoverAndShoot, Drive, Shoot, Strike],
                Threat::Manipulator => vec![Charm, Intimidate, Intuition, Lie],
                _ => vec![],
            };
            assert_eq!(best, expected, "{threat}");
        }
    }
}
