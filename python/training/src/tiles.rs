//! A terrain as an agent sees it, worked out once for each cell.

use std::collections::BTreeMap;
use std::sync::Arc;

use ledgehop_physics::{Rect, TILE, Terrain, Vec2};

use crate::kind::Kind;

/// A cell that is only partly filled, as by a slope, is divided into this many columns and rows.
const PARTS: i32 = 8;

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
                let mut cells = Cells { size, kinds, masks: BTreeMap::new() };
                cells.measure(terrain, terrain.cells_under(terrain.bounds()));
                self.cells = Arc::new(cells);
            }
        }
        self.terrain = Some(terrain.clone());
    }

    /// Calls `visit` with every cell and what is in it, row by row, from `first` and for `count`
    /// columns and rows. The level's left and right edges are walls.
    #[inline]
    pub(crate) fn for_each(
        &self,
        first: Vec2,
        count: Vec2,
        mut visit: impl FnMut(Vec2, Option<Kind>),
    ) {
        let Cells { size, ref kinds, .. } = *self.cells;
        let wall = self.terrain.is_some().then_some(Kind::Solid);
        let end = first + count;
        let [left, right] = [0, size.x].map(|x| x.clamp(first.x, end.x));
        for y in first.y..end.y {
            (first.x..left).for_each(|x| visit(Vec2::new(x, y), wall));
            if (0..size.y).contains(&y) && left < right {
                let row = &kinds[y as usize * size.x as usize..][left as usize..right as usize];
                (left..).zip(row).for_each(|(x, &kind)| visit(Vec2::new(x, y), kind));
            } else {
                (left..right).for_each(|x| visit(Vec2::new(x, y), None));
            }
            (right..end.x).for_each(|x| visit(Vec2::new(x, y), wall));
        }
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
