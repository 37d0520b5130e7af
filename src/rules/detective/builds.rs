//! This module lists ready-made ways to spend a new character's eight skill points.

use super::skill::Skill::{
    *, {self},
};
use crate::text::vocabulary::vocabulary;

vocabulary! {
    pub enum Build {
        Gumshoe = "Gumshoe",
        BeatCop = "Beat cop",
        SmoothTalker = "Smooth talker",
        Bruiser = "Bruiser",
        Marksman = "Marksman",
        Wheelman = "Wheelman",
    }
}

impl Build {
    pub fn levels(self) -> &'static [(Skill, u32)] {
        match self {
            Self::Gumshoe => &[
                (Locate, 3),
                (Observe, 3),
                (Inspect, 3),
                (Intuition, 2),
                (Charm, 2),
            ],
            Self::BeatCop => &[
                (Chase, 3),
                (Wrestle, 3),
                (Observe, 2),
                (Drive, 2),
                (Health, 2),
                (Shoot, 2),
            ],
            Self::SmoothTalker => &[
                (Charm, 3),
                (Lie, 3),
                (Observe, 3),
                (Gamble, 2),
                (Intuition, 2),
            ],
            Self::Bruiser => &[
                (Strike, 3),
                (Health, 3),
                (Intimidate, 3),
                (Block, 2),
                (Wrestle, 2),
            ],
            Self::Marksman => &[
                (Shoot, 3),
                (CoverAndShoot, 3),
                (Observe, 3),
                (Hide, 2),
                (Health, 2),
            ],
            Self::Wheelman => &[
                (Drive, 3),
                (Navigate, 3),
                (Locate, 3),
                (Flee, 2),
                (Shoot, 2),
            ],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rules::detective::{skill::Skills, training::SkillBudget},
        text::vocabulary::Vocabulary,
    };

    #[test]
    fn every_build_spends_the_whole_budget() {
        for build in Build::ALL {
            let mut skills = Skills::default();
            skills.extend(build.levels().iter().copied());
            assert_eq!(
                SkillBudget::default().spend_on(&skills).unwrap().total(),
                0,
                "{build}"
            );
        }
    }
}
