//! The ground: a tile map that can change, and shapes of any outline.

mod grid;
mod limit;
mod shape;
mod tileset;

use std::ops::Range;

use ledgehop_sim::Shared;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::grid::TileGrid;
pub(crate) use self::grid::TilePatch;
pub use self::limit::{MAX_CHANGING_CELLS, TooLarge};
pub use self::shape::Surface;
use self::shape::{PlacedShape, Shape, ShapeIndex};
pub use self::tileset::{TileId, TileKind, Tileset};
use crate::geometry::{MAX_COORDINATE, Rect, TILE, Vec2};

/// A level's tile map and collision. Its left and right edges are walls; its top and bottom are open.
///
/// Keep it in the game if it never changes, and in the state if it does. Clones share whatever they
/// have in common, so a tick, a checksum and an update cost only what has just changed.
///
/// A cell is named by its column and row, as a [`Vec2`]. [`Vec2::cell`] gives the one under a point.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terrain {
    #[serde(serialize_with = "write_grid", deserialize_with = "read_grid")]
    grid: TileGrid,
    tileset: Shared<Tileset>,
    shapes: Shared<ShapeIndex>,
    /// Whether any cell has held a tile with shapes. Most terrains are spared the search for them.
    has_shaped_tiles: bool,
    is_generated: bool,
}

fn write_grid<S: Serializer>(grid: &TileGrid, to: S) -> Result<S::Ok, S::Error> {
    TooLarge::check(grid.size).map_err(serde::ser::Error::custom)?;
    grid.serialize(to)
}

fn read_grid<'de, D: Deserializer<'de>>(from: D) -> Result<TileGrid, D::Error> {
    let grid = TileGrid::deserialize(from)?;
    TooLarge::check(grid.size).map_err(serde::de::Error::custom)?;
    Ok(grid)
}

impl Terrain {
    /// A grid of plain tiles, `columns` wide, filled row by row from `cells`.
    pub fn new(columns: u32, cells: impl IntoIterator<Item = Option<Surface>>) -> Self {
        Self::from_tiles(Tileset::default(), columns, cells.into_iter().map(TileId::plain))
    }

    /// A grid `columns` wide, filled row by row from `tiles`. An id that `tileset` lacks is empty.
    pub fn from_tiles(
        tileset: Tileset,
        columns: u32,
        tiles: impl IntoIterator<Item = TileId>,
    ) -> Self {
        let most_tiles = (MAX_COORDINATE / TILE) as usize;
        let columns = (columns as usize).clamp(1, most_tiles);
        let tiles = Vec::from_iter(tiles);
        let rows = tiles.len().div_ceil(columns).clamp(1, most_tiles);
        let tile_at = |cell: Vec2| {
            tiles.get(cell.y as usize * columns + cell.x as usize).copied().unwrap_or_default()
        };
        Self::build(Shared::new(tileset), Vec2::new(columns as i32, rows as i32), tile_at)
    }

    /// A grid drawn as text, a line to a row: `#` solid, `-` one-way, `^` hazard, `H` ladder,
    /// `~` water, and `/` and `\` slopes.
    pub fn from_text(text: &str) -> Self {
        Self::from_letters(Tileset::default(), text, TileId::from_letter)
    }

    /// A grid drawn as text in the game's own letters. A short line ends in empty cells.
    pub fn from_letters(tileset: Tileset, text: &str, legend: impl Fn(char) -> TileId) -> Self {
        let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let row = |line| {
            str::chars(line).map(&legend).chain(std::iter::repeat(TileId::EMPTY)).take(columns)
        };
        Self::from_tiles(tileset, columns as u32, text.lines().flat_map(row))
    }

    /// Another terrain with the same tileset, of `size` columns and rows. `tile_at` fills each cell.
    ///
    /// # Errors
    /// If that is over [`MAX_CHANGING_CELLS`], or a side is negative.
    pub fn generate(
        &self,
        size: Vec2,
        tile_at: impl FnMut(Vec2) -> TileId,
    ) -> Result<Self, TooLarge> {
        TooLarge::check(size)?;
        Ok(Self { is_generated: true, ..Self::build(self.tileset.clone(), size, tile_at) })
    }

    /// Whether it came from [`generate`](Self::generate), so that no level has art for its cells.
    pub fn is_generated(&self) -> bool {
        self.is_generated
    }

    fn build(
        tileset: Shared<Tileset>,
        size: Vec2,
        mut tile_at: impl FnMut(Vec2) -> TileId,
    ) -> Self {
        let mut has_shaped_tiles = false;
        let grid = TileGrid::new(size, |cell| {
            let tile = tile_at(cell);
            has_shaped_tiles |= !tileset.get(tile).shapes.is_empty();
            if tileset.has(tile) { tile } else { TileId::EMPTY }
        });
        let shapes = Shared::new(ShapeIndex::new(size));
        Self { grid, tileset, shapes, has_shaped_tiles, is_generated: false }
    }

    /// Adds a polygon that belongs to no tile, or a polyline if it is not `closed`.
    pub fn add_shape(&mut self, surface: Surface, points: &[Vec2], closed: bool) {
        if let Some(shape) = Shape::new(surface, points, closed) {
            Shared::make_mut(&mut self.shapes).add(shape);
        }
    }

    /// Its columns and rows.
    pub fn size(&self) -> Vec2 {
        self.grid.size
    }

    /// The level's extent.
    pub fn bounds(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.size() * TILE)
    }

    /// The kinds of tile that it can hold.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// The tile in `cell`. Outside the terrain it is [`TileId::EMPTY`].
    pub fn tile(&self, cell: Vec2) -> TileId {
        self.grid.get(cell).unwrap_or_default()
    }

    /// The name and properties of the tile in `cell`.
    pub fn kind(&self, cell: Vec2) -> &TileKind {
        self.tileset.get(self.tile(cell))
    }

    /// What fills the whole tile at `column` and `row`.
    pub fn cell(&self, column: i32, row: i32) -> Option<Surface> {
        self.kind(Vec2::new(column, row)).surface()
    }

    /// Puts `tile` in `cell`, and says whether that changed anything. Nothing changes if the cell is
    /// outside, if the tileset lacks the tile, or if the terrain is over [`MAX_CHANGING_CELLS`].
    pub fn set(&mut self, cell: Vec2, tile: TileId) -> bool {
        let is_allowed = self.tileset.has(tile) && TooLarge::check(self.size()).is_ok();
        let has_changed = is_allowed && self.grid.set(cell, tile);
        self.has_shaped_tiles |= has_changed && !self.tileset.get(tile).shapes.is_empty();
        has_changed
    }

    /// The cells of the terrain that `area` overlaps, row by row.
    pub fn cells_under(&self, area: Rect) -> impl Iterator<Item = Vec2> + use<> {
        let [columns, rows] = self.spans_under(area);
        rows.flat_map(move |row| columns.clone().map(move |column| Vec2::new(column, row)))
    }

    /// The columns and the rows of the terrain that `area` overlaps.
    #[inline]
    fn spans_under(&self, area: Rect) -> [Range<i32>; 2] {
        let span = |min: i32, max: i32, count: i32| {
            min.div_euclid(TILE).max(0)..(max.saturating_sub(1).div_euclid(TILE) + 1).min(count)
        };
        [span(area.min.x, area.max.x, self.size().x), span(area.min.y, area.max.y, self.size().y)]
    }

    /// The cells whose tile is not the one in `earlier`. If that is a clone of this terrain, the cost
    /// is in proportion to the changes. It is `None` if the two differ in size, tileset or shapes.
    pub fn changes_since(&self, earlier: &Self) -> Option<Vec<Vec2>> {
        self.is_same_level(earlier).then(|| self.grid.changes_since(&earlier.grid))
    }

    fn is_same_level(&self, other: &Self) -> bool {
        self.size() == other.size() && self.tileset == other.tileset && self.shapes == other.shapes
    }

    /// Whether the two behave alike wherever they have the same tiles.
    pub(crate) fn differs_only_in_tiles(&self, other: &Self) -> bool {
        self.has_shaped_tiles == other.has_shaped_tiles && self.is_same_level(other)
    }

    /// The tiles under `area`, to be compared later.
    pub(crate) fn patch(&self, area: Rect) -> TilePatch {
        self.grid.patch(area.min.cell(), area.max.cell())
    }

    /// The cells that differ from those of `patch`, which is from a terrain of the same size.
    pub(crate) fn changes_in(&self, patch: &mut TilePatch) -> Vec<Vec2> {
        self.grid.changes_in(patch)
    }

    /// Whether any of `rect` is in `surface`.
    pub fn touches(&self, rect: Rect, surface: Surface) -> bool {
        let rect = rect.clamped();
        let mut is_touched = false;
        self.for_each_cell_in(rect, |_, found| is_touched |= found == surface);
        self.for_each_shape_near(rect, |shape| {
            is_touched = is_touched || (shape.surface() == surface && shape.touches(rect));
        });
        is_touched
    }

    /// About how many edges of shapes a moving box is tested against where they are densest. The
    /// time of a step grows with it.
    pub fn most_crowded_edges(&self) -> usize {
        let edges = |kind: &TileKind| kind.shapes.iter().map(|shape| shape.edges.len()).sum();
        let of_a_tile: Option<usize> = self.tileset.iter().map(|(_, kind)| edges(kind)).max();
        self.shapes.most_crowded_edges() + 4 * of_a_tile.unwrap_or(0)
    }

    /// The tile that a box stands on. If it stands on two, it is the one under its middle.
    pub fn floor_under(&self, rect: Rect) -> &TileKind {
        let places = [rect.centre().x, rect.min.x, rect.max.x.saturating_sub(1)].into_iter();
        let mut kinds = places.map(|x| self.kind(Vec2::new(x, rect.max.y).cell()));
        let is_floor = |kind: &&TileKind| kind.surface().is_some() || !kind.shapes.is_empty();
        kinds.find(is_floor).unwrap_or_else(|| self.tileset.get(TileId::EMPTY))
    }

    /// Calls `visit` with each filled tile that overlaps `rect`, row by row.
    ///
    /// This and [`Self::for_each_shape_near`] take a closure because every move calls them, and for a
    /// few cells a nested iterator takes longer to set up than to run.
    #[inline]
    pub(crate) fn for_each_cell_in(&self, rect: Rect, mut visit: impl FnMut(Vec2, Surface)) {
        self.grid.for_each_filled(self.spans_under(rect), |cell, tile| {
            if let Some(surface) = self.tileset.get(tile).surface() {
                visit(cell, surface);
            }
        });
    }

    /// Calls `visit` with each shape whose bounds touch `rect`. One may come more than once.
    #[inline]
    pub(crate) fn for_each_shape_near(&self, rect: Rect, mut visit: impl FnMut(PlacedShape)) {
        let mut visit_if_near = |shape: PlacedShape| {
            if shape.is_near(rect) {
                visit(shape);
            }
        };
        self.shapes.for_each_candidate(rect, &mut visit_if_near);
        if self.has_shaped_tiles {
            self.grid.for_each_filled(self.spans_under(rect.grown(1)), |cell, tile| {
                for (number, shape) in (0..).zip(&self.tileset.get(tile).shapes) {
                    visit_if_near(PlacedShape::new(shape, Some(cell), number));
                }
            });
        }
    }
}
