//! Which of the importer's words apply to a game's maps.

use std::ops::BitOr;

use crate::{EntityKind, Material};

/// The words, such as `ground` or `coin`, that the importer looks for in a map's names. Combine them
/// with `|`.
///
/// Only [`Words::ALL`] guesses. With any other choice nothing is moved, added or rescaled, a map needs
/// no spawn, and its collision is what its tiles' shapes and its `collision` properties state,
/// together with the chosen words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Words(u32);

impl Words {
    /// No name has a meaning.
    pub const NONE: Self = Self(0);
    /// Every word, and guesses where a map does not say. It is for playing strangers' maps.
    pub const ALL: Self = Self(u32::MAX);
    /// The words for solid ground.
    pub const SOLID: Self = Self::material(Material::Solid);
    /// The words for one-way platforms, which include `platform` and `ledge`.
    pub const ONE_WAY: Self = Self::material(Material::OneWay);
    /// The words for hazards.
    pub const HAZARD: Self = Self::material(Material::Hazard);
    /// The words for ladders.
    pub const LADDER: Self = Self::material(Material::Ladder);
    /// The words for solid ground, one-way platforms, hazards and ladders.
    pub const TERRAIN: Self =
        Self(Self::SOLID.0 | Self::ONE_WAY.0 | Self::HAZARD.0 | Self::LADDER.0);
    /// The words for spawns.
    pub const SPAWN: Self = Self::entity(EntityKind::Spawn);
    /// The words for coins.
    pub const COIN: Self = Self::entity(EntityKind::Coin);

    /// The words that make an [`Entity`](crate::Entity) of this kind.
    pub const fn entity(kind: EntityKind) -> Self {
        Self(1 << (8 + kind as u32))
    }

    pub(crate) const fn material(material: Material) -> Self {
        Self(1 << material as u32)
    }

    pub(crate) fn has_any_of(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }
}

impl BitOr for Words {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
