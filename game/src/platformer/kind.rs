//! Which mode is being played.

/// One of the platformer's modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Coins and laps, with no matches.
    Free,
    /// Points by finishing order.
    Race,
    /// The least time as "it" wins.
    Tag,
    /// Everyone to the exit, for one total.
    Coop,
}

impl Kind {
    pub(super) fn named(name: &str) -> Result<Self, String> {
        match name {
            "free" => Ok(Self::Free),
            "race" => Ok(Self::Race),
            "tag" => Ok(Self::Tag),
            "coop" => Ok(Self::Coop),
            _ => Err(format!("this version has no mode {name:?}")),
        }
    }

    /// How many rounds make a match.
    pub fn rounds(self) -> u8 {
        match self {
            Self::Race => 3,
            Self::Tag => 2,
            Self::Free | Self::Coop => 1,
        }
    }
}
