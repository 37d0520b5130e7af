//! Dice in Markdown. Each is a tag, which Discord shows as an emoji and all else as a digit.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Die {
    /// It counts.
    Hit(u32),
    Miss(u32),
    /// The 6 that a Detective Die made.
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

    /// What a screen reader says of its emoji.
    pub fn name(self) -> String {
        match self {
            Self::Hit(pips) => format!("die_{pips}"),
            Self::Miss(pips) => format!("die_{pips}_missed"),
            Self::Detective => "die_6_detective".to_owned(),
        }
    }

    /// Secret rolls store these.
    pub fn tag(self) -> String {
        format!(
            "<d:{}>",
            Self::all().position(|die| die == self).unwrap_or_default()
        )
    }
}
