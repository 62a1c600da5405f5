//! Which tile is in each cell, kept so that a change costs the same in a map of any size.
//!
//! Cells are grouped into chunks, which are the leaves of a tree with three levels of branches. Each
//! chunk and branch is [`Shared`], so a change copies only one chunk and the branches above it.

use std::collections::BTreeMap;
use std::ops::Range;

use ledgehop_sim::Shared;
use serde::{Deserialize, Serialize};

use super::tileset::TileId;
use crate::geometry::Vec2;

const CHUNK_SIDE: usize = 16;
const CHUNK_CELLS: usize = CHUNK_SIDE * CHUNK_SIDE;
/// How many children a branch has. The root may have more.
const FAN_OUT: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "PackedChunk", try_from = "PackedChunk")]
struct Chunk([TileId; CHUNK_CELLS]);

/// A chunk with each cell as an index into `tiles`, in as few bits as will do.
#[derive(Serialize, Deserialize)]
struct PackedChunk {
    tiles: Vec<TileId>,
    words: Vec<u64>,
}

/// The bits that an index into so many tiles takes. It divides 64, so no index spans two words.
fn index_bits(tiles: usize) -> usize {
    [0, 1, 2, 4].into_iter().find(|&bits| tiles <= 1 << bits).unwrap_or(8)
}

impl From<Chunk> for PackedChunk {
    fn from(Chunk(cells): Chunk) -> Self {
        let mut tiles = Vec::new();
        let indexes = cells.map(|tile| {
            tiles.iter().position(|&known| known == tile).unwrap_or_else(|| {
                tiles.push(tile);
                tiles.len() - 1
            })
        });
        let bits = index_bits(tiles.len());
        let mut words = vec![0; CHUNK_CELLS * bits / 64];
        for (at, index) in indexes.into_iter().enumerate().filter(|&(_, index)| index > 0) {
            words[at * bits / 64] |= (index as u64) << (at * bits % 64);
        }
        Self { tiles, words }
    }
}

impl TryFrom<PackedChunk> for Chunk {
    type Error = &'static str;

    fn try_from(PackedChunk { tiles, words }: PackedChunk) -> Result<Self, Self::Error> {
        let bits = index_bits(tiles.len());
        let mut cells = [TileId::EMPTY; CHUNK_CELLS];
        for (at, cell) in cells.iter_mut().enumerate() {
            let word = words.get(at * bits / 64).copied().unwrap_or(0);
            let index = (word >> (at * bits % 64)) as usize & ((1 << bits) - 1);
            *cell = *tiles.get(index).ok_or("a chunk of terrain names a tile that it lacks")?;
        }
        Ok(Self(cells))
    }
}

type Branch<T> = Shared<Vec<T>>;

fn branches<T: Clone>(children: &[T]) -> Vec<Branch<T>> {
    children.chunks(FAN_OUT).map(|group| Shared::new(group.to_vec())).collect()
}

/// The child to take at each level, on the way from the root to a chunk.
fn path(chunk: usize) -> [usize; 3] {
    [chunk / FAN_OUT / FAN_OUT, chunk / FAN_OUT % FAN_OUT, chunk % FAN_OUT]
}

/// The children in which two branches differ, each with its number among all those of its level.
fn differing<'a, T: PartialEq>(
    (number, ours, theirs): (usize, &'a Branch<T>, &'a Branch<T>),
) -> impl Iterator<Item = (usize, &'a T, &'a T)> {
    let pairs = (number * FAN_OUT..).zip(ours.iter().zip(theirs.iter()));
    pairs
        .filter(|(_, (ours, theirs))| ours != theirs)
        .map(|(at, (ours, theirs))| (at, ours, theirs))
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TileGrid {
    /// Columns and rows.
    pub(super) size: Vec2,
    root: Branch<Branch<Branch<Shared<Chunk>>>>,
}

/// The tiles in a box of cells, as they once were. It shares its chunks with the grid that it is from.
pub(crate) struct TilePatch {
    /// The top left cell and the bottom right one.
    corners: [Vec2; 2],
    /// Each chunk that the box touches, with its number. A damaged grid may lack some.
    chunks: Vec<(usize, Option<Shared<Chunk>>)>,
}

impl TileGrid {
    /// `tile_at` is asked only for cells within `size`, which must not be negative.
    pub(super) fn new(size: Vec2, mut tile_at: impl FnMut(Vec2) -> TileId) -> Self {
        let mut grid = Self { size, root: Shared::default() };
        let count = grid.chunk_columns() * (size.y as usize).div_ceil(CHUNK_SIDE);
        // Most of a large level is sky or solid rock, which then takes no memory.
        let mut uniform = BTreeMap::new();
        let mut chunks = Vec::with_capacity(count);
        for chunk in 0..count {
            let cells = std::array::from_fn(|at| {
                let cell = grid.cell_at(chunk, at);
                if grid.contains(cell) { tile_at(cell) } else { TileId::EMPTY }
            });
            let fresh = || Shared::new(Chunk(cells));
            let is_uniform = cells.iter().all(|&tile| tile == cells[0]);
            chunks.push(match is_uniform {
                true => uniform.entry(cells[0]).or_insert_with(fresh).clone(),
                false => fresh(),
            });
        }
        grid.root = Shared::new(branches(&branches(&chunks)));
        grid
    }

    fn chunk_columns(&self) -> usize {
        (self.size.x as usize).div_ceil(CHUNK_SIDE)
    }

    pub(super) fn contains(&self, cell: Vec2) -> bool {
        (0..self.size.x).contains(&cell.x) && (0..self.size.y).contains(&cell.y)
    }

    /// The number of the chunk that holds `cell`, and the cell's place in that chunk.
    fn locate(&self, cell: Vec2) -> Option<(usize, usize)> {
        self.contains(cell).then(|| self.locate_inside(cell.x as usize, cell.y as usize))
    }

    fn locate_inside(&self, x: usize, y: usize) -> (usize, usize) {
        let chunk = y / CHUNK_SIDE * self.chunk_columns() + x / CHUNK_SIDE;
        (chunk, y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE)
    }

    fn cell_at(&self, chunk: usize, at: usize) -> Vec2 {
        let columns = self.chunk_columns().max(1);
        let x = chunk % columns * CHUNK_SIDE + at % CHUNK_SIDE;
        let y = chunk / columns * CHUNK_SIDE + at / CHUNK_SIDE;
        Vec2::new(x as i32, y as i32)
    }

    pub(super) fn get(&self, cell: Vec2) -> Option<TileId> {
        let (chunk, at) = self.locate(cell)?;
        Some(self.chunk(chunk)?.0[at])
    }

    /// Calls `visit` with each cell of these `columns` and `rows` that is not empty, row by row. They
    /// must be within the grid.
    #[inline]
    pub(super) fn for_each_filled(
        &self,
        [columns, rows]: [Range<i32>; 2],
        mut visit: impl FnMut(Vec2, TileId),
    ) {
        // Finding a chunk takes seven reads, and a small box is usually within one.
        let mut last = (usize::MAX, None);
        for y in rows {
            for x in columns.clone() {
                let (number, at) = self.locate_inside(x as usize, y as usize);
                if last.0 != number {
                    last = (number, self.chunk(number));
                }
                if let Some(tile) = last.1.map(|it| it.0[at]).filter(|&it| it != TileId::EMPTY) {
                    visit(Vec2::new(x, y), tile);
                }
            }
        }
    }

    fn chunk(&self, number: usize) -> Option<&Shared<Chunk>> {
        let [top, middle, bottom] = path(number);
        self.root.get(top)?.get(middle)?.get(bottom)
    }

    /// The tiles from the cell `min` to the cell `max`.
    pub(super) fn patch(&self, min: Vec2, max: Vec2) -> TilePatch {
        let span = |min: i32, max: i32, cells: i32| {
            let end = (max + 1).min(cells).max(0) as usize;
            min.max(0) as usize / CHUNK_SIDE..end.div_ceil(CHUNK_SIDE)
        };
        let numbers = span(min.y, max.y, self.size.y).flat_map(|row| {
            span(min.x, max.x, self.size.x).map(move |column| row * self.chunk_columns() + column)
        });
        let chunks = numbers.map(|number| (number, self.chunk(number).cloned())).collect();
        TilePatch { corners: [min, max], chunks }
    }

    /// The cells of `patch` that hold another tile now. A chunk that has changed only outside the
    /// patch is taken into it, so the next check is quick.
    pub(super) fn changes_in(&self, patch: &mut TilePatch) -> Vec<Vec2> {
        let [min, max] = patch.corners;
        let is_inside =
            |cell: &Vec2| (min.x..=max.x).contains(&cell.x) && (min.y..=max.y).contains(&cell.y);
        let mut changed = Vec::new();
        for (number, then) in &mut patch.chunks {
            let now = self.chunk(*number);
            if then.as_ref().zip(now).is_some_and(|(then, now)| Shared::ptr_eq(then, now)) {
                continue;
            }
            let [old, new] = [then.as_ref(), now].map(|chunk| chunk.map(|chunk| &chunk.0));
            let places =
                (0..CHUNK_CELLS).filter(|&at| old.map(|it| it[at]) != new.map(|it| it[at]));
            let before = changed.len();
            changed.extend(places.map(|at| self.cell_at(*number, at)).filter(is_inside));
            if changed.len() == before {
                *then = now.cloned();
            }
        }
        changed
    }

    /// False if the cell is outside, or holds that tile already.
    pub(super) fn set(&mut self, cell: Vec2, tile: TileId) -> bool {
        let differs = self.get(cell).is_some_and(|old| old != tile);
        let Some((chunk, at)) = self.locate(cell).filter(|_| differs) else { return false };
        let [top, middle, bottom] = path(chunk);
        let branch = &mut Shared::make_mut(&mut self.root)[top];
        let branch = &mut Shared::make_mut(branch)[middle];
        Shared::make_mut(&mut Shared::make_mut(branch)[bottom]).0[at] = tile;
        true
    }

    /// The cells that hold another tile than in `earlier`, which has the same size.
    pub(super) fn changes_since(&self, earlier: &Self) -> Vec<Vec2> {
        let mut changed = Vec::new();
        if Shared::ptr_eq(&self.root, &earlier.root) {
            return changed;
        }
        let chunks =
            differing((0, &self.root, &earlier.root)).flat_map(differing).flat_map(differing);
        for (chunk, ours, theirs) in chunks {
            let places = (0..CHUNK_CELLS).filter(|&at| ours.0[at] != theirs.0[at]);
            changed.extend(places.map(|at| self.cell_at(chunk, at)));
        }
        changed
    }
}
