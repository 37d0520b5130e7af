//! This module defines a die as a card shows it. Discord shows a die as an emoji, and other outputs
//! show it as a digit.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Die {
    /// The die counts towards the roll's result.
    Hit(u32),
    Miss(u32),
    /// This is a 6 that came from spending a Detective Die.
    Detective,
}

impl Die {
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=6)
            .map(Self::Hit)
            .chain((1..=6).map(Self::Miss))
            .chain([Self::Detective])
    }

    pub fn pips(self) -> u32 {
        match self {
            Self::Hit(pips) | Self::Miss(pips) => pips,
            Self::Detective => 6,
        }
    }

    /// Returns the name of the die's emoji, which a screen reader reads out.
    pub fn name(self) -> String {
        match self {
            Self::Hit(pips) => format!("die_{pips}"),
            Self::Miss(pips) => format!("die_{pips}_missed"),
            Self::Detective => "die_6_detective".to_owned(),
        }
    }

    /// Returns the tag that stands for the die in stored Markdown. The tag holds a position in
    /// [`Self::all`], so that order must not change.
    pub fn tag(self) -> String {
        format!(
            "<d:{}>",
            Self::all().position(|die| die == self).unwrap_or_default()
        )
    }
}
