//! Picks each cell's tile from its neighbours. The ids are in `assets/tilesets/README.md`.

use ledgehop_core::Rng;

use crate::sketch::block::Block;
use crate::sketch::model::Sketch;

/// North, east, south and west, and then the corners clockwise from the north-west.
const SIDES: [[i32; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];
const CORNERS: [[i32; 2]; 4] = [[-1, 1], [1, 1], [1, -1], [-1, -1]];
#[rustfmt::skip]
const SIDES_AND_CORNERS: [[u32; 2]; 16] = [
    [1, 4], [1, 8], [1, 12], [2, 1], [2, 8], [2, 9], [4, 1], [4, 2],
    [4, 3], [8, 2], [8, 4], [8, 6], [3, 8], [6, 1], [12, 2], [9, 4],
];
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

/// A bit for each of `steps` for which something holds.
fn mask(steps: [[i32; 2]; 4], holds: impl Fn([i32; 2]) -> bool) -> u32 {
    (0..).zip(steps).map(|(bit, step)| u32::from(holds(step)) << bit).sum()
}

/// Gives the tile for each cell of a level.
pub(super) struct Autotiler<'a>(pub(super) &'a Sketch);

impl Autotiler<'_> {
    /// Cells outside the level count as ground, so that no edge is drawn along its border.
    fn is_ground(&self, cell: [i32; 2]) -> bool {
        self.0.block(cell).is_none_or(Block::is_ground)
    }

    pub(super) fn terrain_tile(&self, [x, y]: [i32; 2]) -> Option<u32> {
        let beside = |[dx, dy]: [i32; 2]| self.0.block([x + dx, y + dy]);
        let is_ground_at = |step| beside(step).is_some_and(Block::is_ground);
        Some(match self.0.block([x, y])? {
            Block::Air => return None,
            Block::Ground if beside([0, 1]) == Some(Block::Slope) => {
                self.slope([x, y + 1]) + BENEATH_SLOPE
            }
            Block::Ground => self.ground([x, y]),
            Block::Slope => self.slope([x, y]),
            Block::Ladder => 67,
            Block::Ledge => {
                let is_joined = |dx| {
                    matches!(beside([dx, 0]), Some(Block::Ledge | Block::Ground | Block::Ladder))
                };
                [[71, 68], [70, 69]][usize::from(is_joined(-1))][usize::from(is_joined(1))]
            }
            Block::Spikes => {
                let roots = [[0, -1], [0, 1], [1, 0], [-1, 0]];
                72 + roots.into_iter().position(is_ground_at).unwrap_or(0) as u32
            }
            Block::Liquid if matches!(beside([0, 1]), Some(Block::Liquid | Block::Ground)) => 140,
            Block::Liquid => 76,
            Block::Wall => 80 + mask(SIDES, |step| beside(step) == Some(Block::Air)),
        })
    }

    fn slope(&self, [x, y]: [i32; 2]) -> u32 {
        let weight = |dx: i32| {
            [[x + dx, y], [x + dx, y + 1]]
                .map(|cell| self.0.block(cell).is_some_and(Block::is_ground))
        };
        if weight(-1) > weight(1) { FALLING } else { RISING }
    }

    fn ground(&self, cell @ [x, y]: [i32; 2]) -> u32 {
        let is_open = |[dx, dy]: [i32; 2]| !self.is_ground([x + dx, y + dy]);
        let sides = mask(SIDES, is_open);
        let corners =
            mask(CORNERS, |[dx, dy]| is_open([dx, dy]) && !is_open([dx, 0]) && !is_open([0, dy]));
        match [sides, corners] {
            [0, 0] if roll(cell, 45) < 3 => 61 + roll(cell, 45),
            [1, 0] if roll(cell, 8) < 3 => 64 + roll(cell, 8),
            [sides, 0] => sides,
            [0, corners] => 16 + corners,
            both => {
                32 + SIDES_AND_CORNERS.iter().position(|&known| known == both).unwrap_or(0) as u32
            }
        }
    }

    /// Grass and flowers here and there on the ground.
    pub(super) fn decor_tile(&self, cell @ [x, y]: [i32; 2]) -> Option<u32> {
        let is_bare = self.0.block(cell) == Some(Block::Air)
            && self.0.block([x, y - 1]) == Some(Block::Ground);
        is_bare.then(|| roll(cell, 24)).filter(|&roll| roll < 6).map(|roll| PLANTS + roll)
    }
}
