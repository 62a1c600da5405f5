//! Picks each cell's tile. The ids are in `assets/tilesets/README.md`.
//!
//! Edges and variants come from the tilesets' terrain sets. The choices here are those that a terrain
//! set cannot make: tiles that differ in their collision, and plants.

use ledgehop_core::Rng;
use ledgehop_core::physics::Vec2;

use super::theme_tiles::{ThemeTerrain, auto_tile};
use crate::sketch::block::Block;
use crate::sketch::model::Sketch;

const RISING: u32 = 48;
const FALLING: u32 = 49;
const BENEATH_SLOPE: u32 = 6;
const PLANTS: u32 = 96;

/// The block that a tile of the built-in tilesets is drawn for.
pub(super) fn block_of(tile: u32) -> Block {
    match tile {
        48..=53 => Block::Slope,
        0..=66 => Block::Ground,
        67 => Block::Ladder,
        68..=71 => Block::Ledge,
        72..=75 => Block::Spikes,
        76..=79 | 140..=143 => Block::Liquid,
        80..=95 => Block::Wall,
        _ => Block::Air,
    }
}

/// A random number below `sides` that depends only on the cell, so that an edit changes no tile
/// elsewhere in the level.
fn roll([x, y]: [i32; 2], sides: i32) -> u32 {
    Rng::new((x as u64) << 16 | (y as u64) << 8 | sides as u64).range(0..sides) as u32
}

/// Gives the tile for each cell of a level.
pub(super) struct Autotiler<'a>(pub(super) &'a Sketch);

impl Autotiler<'_> {
    pub(super) fn terrain_tile(&self, [x, y]: [i32; 2]) -> Option<u32> {
        let beside = |[dx, dy]: [i32; 2]| self.0.block([x + dx, y + dy]);
        let is_ground_at = |step| beside(step).is_some_and(Block::is_ground);
        // A sketch counts its rows upward.
        let fitted = |terrain, joins: fn(Option<Block>) -> bool| {
            auto_tile(terrain, Vec2::new(x, y), &|step| joins(beside([step.x, -step.y])))
        };
        Some(match self.0.block([x, y])? {
            Block::Air => return None,
            Block::Ground if beside([0, 1]) == Some(Block::Slope) => {
                self.slope([x, y + 1]) + BENEATH_SLOPE
            }
            // Cells outside the level count as ground, so that no edge is drawn along its border.
            Block::Ground => fitted(ThemeTerrain::Ground, |it| it.is_none_or(Block::is_ground))?,
            Block::Slope => self.slope([x, y]),
            Block::Ladder => 67,
            Block::Ledge => fitted(ThemeTerrain::Ledge, |block| {
                matches!(block, Some(Block::Ledge | Block::Ground | Block::Ladder))
            })?,
            Block::Spikes => {
                let roots = [[0, -1], [0, 1], [1, 0], [-1, 0]];
                72 + roots.into_iter().position(is_ground_at).unwrap_or(0) as u32
            }
            Block::Liquid if matches!(beside([0, 1]), Some(Block::Liquid | Block::Ground)) => 140,
            Block::Liquid => 76,
            Block::Wall => fitted(ThemeTerrain::Wall, |block| block != Some(Block::Air))?,
        })
    }

    fn slope(&self, [x, y]: [i32; 2]) -> u32 {
        let weight = |dx: i32| {
            [[x + dx, y], [x + dx, y + 1]]
                .map(|cell| self.0.block(cell).is_some_and(Block::is_ground))
        };
        if weight(-1) > weight(1) { FALLING } else { RISING }
    }

    /// Grass and flowers here and there on the ground.
    pub(super) fn decor_tile(&self, cell @ [x, y]: [i32; 2]) -> Option<u32> {
        let is_bare = self.0.block(cell) == Some(Block::Air)
            && self.0.block([x, y - 1]) == Some(Block::Ground);
        is_bare.then(|| roll(cell, 24)).filter(|&roll| roll < 6).map(|roll| PLANTS + roll)
    }
}
