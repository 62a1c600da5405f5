//! A terrain as an agent sees it, worked out once for each cell.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use ledgehop_physics::{Rect, TILE, Terrain, Vec2};

use crate::kind::Kind;

/// A cell that is only partly filled, as by a slope, is divided into this many columns and rows.
const PARTS: i32 = 8;

/// One cell of a grid.
pub(crate) type Channels = [u8; Kind::COUNT];

fn channels_of(kind: Option<Kind>) -> Channels {
    std::array::from_fn(|channel| kind.is_some_and(|kind| kind as usize == channel).into())
}

/// Clones share their cells until the terrain of one changes.
#[derive(Clone, Default)]
pub(crate) struct TileCache {
    terrain: Option<Terrain>,
    cells: Arc<Cells>,
}

#[derive(Clone, Default)]
struct Cells {
    size: Vec2,
    /// Row by row.
    kinds: Vec<Option<Kind>>,
    /// The same as they are in a grid, whose rows can then be copied whole.
    channels: Vec<Channels>,
    /// For each cell that is only partly filled, a bit for each of its filled parts.
    masks: BTreeMap<Vec2, u64>,
}

impl TileCache {
    /// Makes it show `terrain`, at a cost in proportion to what has changed.
    pub(crate) fn follow(&mut self, terrain: &Terrain) {
        match self.terrain.as_ref().and_then(|known| terrain.changes_since(known)) {
            Some(changed) if changed.is_empty() => return,
            Some(changed) => Arc::make_mut(&mut self.cells).measure(terrain, changed),
            None => {
                let size = terrain.size();
                let kinds = vec![None; size.x as usize * size.y as usize];
                let channels = vec![Channels::default(); kinds.len()];
                let mut cells = Cells { size, kinds, channels, masks: BTreeMap::new() };
                cells.measure(terrain, terrain.cells_under(terrain.bounds()));
                self.cells = Arc::new(cells);
            }
        }
        self.terrain = Some(terrain.clone());
    }

    /// Calls `visit` with each cell that is not empty, from `first` and for `count` columns and rows.
    #[inline]
    pub(crate) fn for_each(&self, first: Vec2, count: Vec2, mut visit: impl FnMut(Vec2, Kind)) {
        let end = first + count;
        for y in first.y..end.y {
            let (columns, places) = self.row(y, first.x..end.x);
            let walls = (first.x..columns.start).chain(columns.end..end.x);
            walls.for_each(|x| visit(Vec2::new(x, y), Kind::Solid));
            for (x, kind) in columns.zip(&self.cells.kinds[places]) {
                if let Some(kind) = *kind {
                    visit(Vec2::new(x, y), kind);
                }
            }
        }
    }

    /// Fills a grid that is `width` cells wide, and whose top left cell is `first`.
    pub(crate) fn write_grid(&self, first: Vec2, width: i32, grid: &mut [Channels]) {
        for (y, row) in (first.y..).zip(grid.chunks_exact_mut(width as usize)) {
            let (columns, places) = self.row(y, first.x..first.x + width);
            let (left, rest) = row.split_at_mut((columns.start - first.x) as usize);
            let (inside, right) = rest.split_at_mut(columns.len());
            left.fill(channels_of(Some(Kind::Solid)));
            right.fill(channels_of(Some(Kind::Solid)));
            match &self.cells.channels[places] {
                [] => inside.as_flattened_mut().fill(0),
                cells => inside.copy_from_slice(cells),
            }
        }
    }

    /// Those of `columns` that are between the level's left and right edges, beyond which are walls.
    /// Also the places of those cells of row `y`, of which there are none above and below the level.
    fn row(&self, y: i32, columns: Range<i32>) -> (Range<i32>, Range<usize>) {
        if self.terrain.is_none() {
            return (columns, 0..0);
        }
        let size = self.cells.size;
        let [left, right] = [0, size.x].map(|x| x.clamp(columns.start, columns.end));
        let place = |x: i32| y as usize * size.x as usize + x as usize;
        let is_inside = (0..size.y).contains(&y) && left < right;
        (left..right, if is_inside { place(left)..place(right) } else { 0..0 })
    }

    /// The filled parts of a cell, if it is only partly filled.
    pub(crate) fn parts_of(&self, cell: Vec2) -> Option<impl Iterator<Item = Rect> + use<>> {
        let mask = *self.cells.masks.get(&cell)?;
        Some(parts(cell).filter(move |(bit, _)| mask & bit != 0).map(|(_, part)| part))
    }
}

impl Cells {
    fn measure(&mut self, terrain: &Terrain, cells: impl IntoIterator<Item = Vec2>) {
        for cell in cells {
            let whole = terrain.cell(cell.x, cell.y);
            let found = Kind::SURFACES.into_iter().find(|&(surface, _)| match whole {
                Some(whole) => whole == surface,
                None => terrain.touches(Rect::of_cell(cell), surface),
            });
            let at = cell.y as usize * self.size.x as usize + cell.x as usize;
            // A terrain from a damaged snapshot may name cells outside itself.
            let Some(kind) = self.kinds.get_mut(at) else { continue };
            *kind = found.map(|(_, kind)| kind);
            self.channels[at] = channels_of(*kind);
            self.masks.remove(&cell);
            if let (None, Some((surface, _))) = (whole, found) {
                let filled = parts(cell).filter(|&(_, part)| terrain.touches(part, surface));
                let mask = filled.map(|(bit, _)| bit).sum();
                self.masks.extend((mask != u64::MAX).then_some((cell, mask)));
            }
        }
    }
}

/// Each part of a cell, with its bit in a mask.
fn parts(cell: Vec2) -> impl Iterator<Item = (u64, Rect)> {
    let size = Vec2::new(TILE, TILE) / PARTS;
    (0..PARTS * PARTS).map(move |at| {
        (1 << at, Rect::new(cell * TILE + Vec2::new(at % PARTS, at / PARTS) * size.x, size))
    })
}
