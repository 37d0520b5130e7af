//! This module lists the thirteen substances, with the effect of a dose and how addictive each is.

use super::{check::Difficulty, clock::Span, skill::Skill};
use crate::text::vocabulary::vocabulary;

vocabulary! {
    pub enum Substance {
        Beer = "Beer",
        Whiskey = "Whiskey" | "whisky" | "liquor" | "hard liquor" | "gin" | "bourbon" | "rum",
        Caffeine = "Caffeine" | "coffee",
        Murad = "Murad",
        Yorkshire = "Yorkshire",
        DuMaurier = "Du Maurier",
        Kent = "Kent",
        Parliament = "Parliament",
        Amphetamines = "Amphetamines",
        Cocaine = "Cocaine",
        Lsd = "LSD",
        Marijuana = "Marijuana",
        Morphine = "Morphine",
    }
}

/// This says how many months or uses pass before a Health check against addiction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddictionTimer {
    Months(u32),
    Uses(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoseEffect {
    /// Each dose gives -1 to these two skills.
    Dulls([Skill; 2]),
    /// Each dose lowers the capacity for injuries by this much.
    Capacity(u32),
    /// Each dose gives this penalty to all rolls except checks against addiction.
    AllRolls(u32),
}

impl Substance {
    pub fn timer(self) -> AddictionTimer {
        match self {
            Self::Beer => AddictionTimer::Months(8),
            Self::Whiskey | Self::Kent => AddictionTimer::Months(5),
            Self::Caffeine | Self::Murad => AddictionTimer::Months(3),
            Self::Yorkshire => AddictionTimer::Months(1),
            Self::DuMaurier | Self::Parliament => AddictionTimer::Months(6),
            Self::Amphetamines => AddictionTimer::Uses(4),
            Self::Cocaine => AddictionTimer::Uses(1),
            Self::Lsd | Self::Morphine => AddictionTimer::Uses(3),
            Self::Marijuana => AddictionTimer::Uses(10),
        }
    }

    pub fn health_check(self) -> Difficulty {
        let (level, number) = match self {
            Self::Beer | Self::Caffeine => (3, 2),
            Self::Whiskey | Self::DuMaurier | Self::Kent | Self::Parliament => (4, 2),
            Self::Murad | Self::Yorkshire | Self::Marijuana => (4, 3),
            Self::Amphetamines | Self::Morphine => (5, 3),
            Self::Cocaine => (6, 2),
            Self::Lsd => (5, 2),
        };
        Difficulty::nearest(level, number)
    }

    pub fn effect(self) -> DoseEffect {
        match self {
            Self::Beer | Self::Whiskey => DoseEffect::Dulls([Skill::Drive, Skill::Observe]),
            Self::Caffeine => DoseEffect::Dulls([Skill::Shoot, Skill::CoverAndShoot]),
            Self::Murad | Self::Yorkshire => DoseEffect::Capacity(2),
            Self::DuMaurier | Self::Kent | Self::Parliament => DoseEffect::Capacity(1),
            Self::Amphetamines | Self::Cocaine | Self::Lsd | Self::Marijuana | Self::Morphine => {
                DoseEffect::AllRolls(2)
            }
        }
    }

    pub fn is_tobacco(self) -> bool {
        matches!(self.effect(), DoseEffect::Capacity(_))
    }

    pub fn is_illegal(self) -> bool {
        matches!(self.effect(), DoseEffect::AllRolls(_))
    }

    pub fn lasts(self) -> Span {
        Span::hours(if self.is_illegal() { 4 } else { 1 })
    }

    /// Returns whether this substance satisfies an addiction to `habit`. Any brand of cigarette
    /// satisfies a tobacco addict.
    pub fn satisfies(self, habit: Self) -> bool {
        self == habit || (self.is_tobacco() && habit.is_tobacco())
    }

    pub fn passes_to_quit(self) -> u32 {
        match self.timer() {
            AddictionTimer::Months(months) => months,
            AddictionTimer::Uses(uses) => 4 * uses,
        }
    }
}
