//! Which mode is being played.

use serde::{Deserialize, Serialize};

/// One of the platformer's modes. A party is a series of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Coins and laps, with no matches.
    Free,
    /// Points by finishing order.
    Race,
    /// The least time as "it" wins.
    Tag,
    /// Everyone to the exit, for one total.
    Coop,
    /// The last one standing wins a round.
    Brawl,
    /// Everyone adds to the level, and then races across it.
    Traps,
}

impl Kind {
    const ALL: [Self; 6] =
        [Self::Free, Self::Race, Self::Tag, Self::Coop, Self::Brawl, Self::Traps];

    pub(super) fn named(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|kind| kind.name() == name);
        found.ok_or_else(|| format!("this version has no mode {name:?}"))
    }

    /// Its name for `--mode`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Race => "race",
            Self::Tag => "tag",
            Self::Coop => "coop",
            Self::Brawl => "brawl",
            Self::Traps => "traps",
        }
    }

    /// Whether one hurt ends a player's round.
    pub fn has_one_life(self) -> bool {
        matches!(self, Self::Brawl | Self::Traps)
    }
}
