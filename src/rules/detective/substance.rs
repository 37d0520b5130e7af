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
pub enum Timer {
    Months(u32),
    Uses(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Each dose gives -1 to these two skills.
    Dulls([Skill; 2]),
    /// Each dose lowers the capacity for injuries by this much.
    Capacity(u32),
    /// Each dose gives this penalty to all rolls except checks against addiction.
    AllRolls(u32),
}

impl Substance {
    pub fn timer(self) -> Timer {
        match self {
            Self::Beer => Timer::Months(8),
            Self::Whiskey | Self::Kent => Timer::Months(5),
            Self::Caffeine | Self::Murad => Timer::Months(3),
            Self::Yorkshire => Timer::Months(1),
            Self::DuMaurier | Self::Parliament => Timer::Months(6),
            Self::Amphetamines => Timer::Uses(4),
            Self::Cocaine => Timer::Uses(1),
            Self::Lsd | Self::Morphine => Timer::Uses(3),
            Self::Marijuana => Timer::Uses(10),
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

    pub fn effect(self) -> Effect {
        match self {
            Self::Beer | Self::Whiskey => Effect::Dulls([Skill::Drive, Skill::Observe]),
            Self::Caffeine => Effect::Dulls([Skill::Shoot, Skill::CoverAndShoot]),
            Self::Murad | Self::Yorkshire => Effect::Capacity(2),
            Self::DuMaurier | Self::Kent | Self::Parliament => Effect::Capacity(1),
            Self::Amphetamines | Self::Cocaine | Self::Lsd | Self::Marijuana | Self::Morphine => {
                Effect::AllRolls(2)
            }
        }
    }

    pub fn is_tobacco(self) -> bool {
        matches!(self.effect(), Effect::Capacity(_))
    }

    pub fn is_illegal(self) -> bool {
        matches!(self.effect(), Effect::AllRolls(_))
    }

    pub fn lasts(self) -> Span {
        Span::hours(if self.is_illegal() { 4 } else { 1 })
    }

    /// Returns whether this substance satisfies an addiction to `habit`. Any brand of cigarette
    /// satisfies a tobacco addict.
    pub fn serves(self, habit: Self) -> bool {
        self == habit || (self.is_tobacco() && habit.is_tobacco())
    }

    pub fn passes_to_quit(self) -> u32 {
        match self.timer() {
            Timer::Months(months) => months,
            Timer::Uses(uses) => 4 * uses,
        }
    }
}
