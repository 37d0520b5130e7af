//! How big a case is, and how it ends.

use crate::text::vocabulary::vocabulary;

vocabulary! {
    pub enum Size {
        /// About a quarter of an hour.
        Short = "short",
        Evening = "evening",
        /// Several evenings.
        Long = "long",
    }
}

impl Size {
    /// How many separate things must be worked out about the culprit.
    pub(super) fn threads(self) -> usize {
        match self {
            Self::Short => 2,
            Self::Evening => 3,
            Self::Long => 4,
        }
    }
}

vocabulary! {
    /// What the culprit does when accused.
    pub enum Reaction {
        GivesUp = "gives up",
        Runs = "runs",
        Fights = "fights",
        TakesHostage = "takes a hostage",
    }
}
