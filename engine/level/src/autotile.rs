//! Auto-tiling: picks a cell's picture from what is around it.

use ledgehop_core::Rng;
use ledgehop_core::physics::Vec2;
use serde::{Deserialize, Serialize};

use crate::TileRef;

/// The steps to a cell's neighbours, clockwise from the top as in Tiled. Odd ones are corners.
pub(crate) const AROUND: [Vec2; 8] = [
    Vec2::new(0, -1),
    Vec2::new(1, -1),
    Vec2::new(1, 0),
    Vec2::new(1, 1),
    Vec2::new(0, 1),
    Vec2::new(-1, 1),
    Vec2::new(-1, 0),
    Vec2::new(-1, -1),
];

/// The pictures that one kind of tile can be drawn with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pictures {
    /// The number of its Tiled terrain, or 0 if it is not auto-tiled.
    pub(crate) terrain: u32,
    /// The rarest first.
    pub(crate) choices: Vec<Picture>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Picture {
    pub(crate) tile: TileRef,
    /// The terrain that it shows toward each of [`AROUND`], or 0 for open space.
    pub(crate) sides: [u32; 8],
    /// How often it is picked among those that fit equally well.
    pub(crate) weight: u32,
}

/// What lies beside a cell.
#[derive(Clone, Copy)]
pub(crate) struct Neighbour {
    pub(crate) terrain: u32,
    /// Whether the cell should run on into it with no edge.
    pub(crate) is_joined: bool,
}

impl Pictures {
    /// The picture that fits best. Its choice among equals depends only on `cell`.
    pub(crate) fn pick(&self, cell: Vec2, beside: impl Fn(Vec2) -> Neighbour) -> Option<TileRef> {
        if self.terrain == 0 {
            return self.choices.first().map(|picture| picture.tile);
        }
        let wanted = self.wanted(AROUND.map(beside));
        let misfit = |picture: &Picture| self.misfit(picture, &wanted);
        let least = self.choices.iter().map(misfit).min()?;
        let best = Vec::from_iter(self.choices.iter().filter(|picture| misfit(picture) == least));
        let unit = best.iter().map(|picture| picture.weight).reduce(common_divisor)?.max(1);
        let total: u64 = best.iter().map(|picture| u64::from(picture.weight / unit)).sum();
        // Levels that were saved in the editor have the variants that this seed gives.
        let seed = (cell.x as u64) << 16 ^ (cell.y as u64) << 8 ^ total;
        let mut roll = Rng::new(seed).range(0..total as i32);
        let chosen = best.into_iter().find(|picture| {
            roll -= (picture.weight / unit) as i32;
            roll < 0
        });
        chosen.map(|picture| picture.tile)
    }

    /// What each side and corner should show. A corner is joined only if all three cells at it are.
    fn wanted(&self, around: [Neighbour; 8]) -> [Neighbour; 8] {
        let wanted: [Neighbour; 8] = std::array::from_fn(|at| {
            if at % 2 == 0 {
                return around[at];
            }
            let cells = [around[at - 1], around[(at + 1) % 8], around[at]];
            let other =
                cells.into_iter().min_by_key(|it| (it.is_joined, it.terrain == self.terrain));
            other.unwrap_or(around[at])
        });
        // A set of corners has nothing for ground that is one cell thick, so that is drawn full.
        let is_thin = || wanted.iter().skip(1).step_by(2).all(|corner| !corner.is_joined);
        let shows_only_corners = |picture: &Picture| {
            picture.sides.contains(&self.terrain)
                && picture.sides.iter().step_by(2).all(|&it| it == 0)
        };
        if self.choices.iter().all(shows_only_corners) && is_thin() {
            return [Neighbour { terrain: self.terrain, is_joined: true }; 8];
        }
        wanted
    }

    fn misfit(&self, picture: &Picture, wanted: &[Neighbour; 8]) -> u32 {
        let costs = picture.sides.iter().zip(wanted).map(|(&shown, wanted)| {
            let is_exact = shown == wanted.terrain && (shown != 0 || !wanted.is_joined);
            match (is_exact, (shown == self.terrain) == wanted.is_joined) {
                (true, _) => 0,
                (false, true) => 1,
                (false, false) => 10,
            }
        });
        // A wrong side is more visible than a wrong corner.
        costs.zip([5, 1].into_iter().cycle()).map(|(cost, weight)| cost * weight).sum()
    }
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
