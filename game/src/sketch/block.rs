//! What a cell can be painted with, and the looks that a level can have.

use serde::{Deserialize, Serialize};

/// What fills a cell. Each picks its own tile from its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Block {
    /// Nothing.
    Air,
    /// Solid ground.
    Ground,
    /// Ground that rises toward whichever side has more.
    Slope,
    /// A platform to jump through.
    Ledge,
    /// A ladder.
    Ladder,
    /// Spikes, which point away from the ground.
    Spikes,
    /// Deadly water or lava.
    Liquid,
    /// Scenery behind the players.
    Wall,
}

impl Block {
    /// Every block.
    pub const ALL: &[Self] = &[
        Self::Air,
        Self::Ground,
        Self::Slope,
        Self::Ledge,
        Self::Ladder,
        Self::Spikes,
        Self::Liquid,
        Self::Wall,
    ];
    const SYMBOLS: &[u8] = b".#/-H^~:";

    pub(super) fn symbol(self) -> char {
        Self::SYMBOLS[self as usize].into()
    }

    pub(super) fn from_symbol(symbol: u8) -> Option<Self> {
        Self::SYMBOLS.iter().position(|&known| known == symbol).map(|at| Self::ALL[at])
    }

    pub(super) fn is_ground(self) -> bool {
        matches!(self, Self::Ground | Self::Slope)
    }

    pub(super) fn is_habitable(self) -> bool {
        matches!(self, Self::Air | Self::Ledge | Self::Ladder | Self::Wall)
    }
}

/// A tileset with its backdrops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    /// Grass under a blue sky.
    Meadow,
    /// Rock and crystals.
    Cavern,
    /// A castle at dusk.
    Keep,
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Self] = &[Self::Meadow, Self::Cavern, Self::Keep];

    /// What its files are named after.
    pub fn name(self) -> &'static str {
        ["meadow", "cavern", "keep"][self as usize]
    }

    pub(super) fn sky_colour(self) -> &'static str {
        ["#5ca8ec", "#120e26", "#2c2458"][self as usize]
    }

    /// The names of its backdrop layers, from the back to the front.
    pub(super) fn backdrops(self) -> &'static [&'static str] {
        match self {
            Self::Cavern => &["sky", "far", "near"],
            _ => &["sky", "sun", "clouds", "far", "near"],
        }
    }

    /// The files that a saved level needs, from the folder above its own.
    pub fn files(self) -> impl Iterator<Item = String> {
        let name = self.name();
        let backdrops = self.backdrops().iter().map(move |layer| format!("art/{name}-{layer}.png"));
        [format!("tilesets/{name}.tsx"), format!("art/{name}.png")].into_iter().chain(backdrops)
    }
}
