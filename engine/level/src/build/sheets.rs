//! Looks at a map's tile layers by place.

use super::plan::{Part, Plan};
use crate::draft::{Draft, DraftContent, Grid, LayerStyle};
use crate::geometry::{Point, add, mul, sub};

/// No more layers are compared with each other than this.
const MOST_SHEETS: usize = 24;
const SAMPLE: usize = 256;

/// A tile layer that keeps its place.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    /// Its index among the draft's layers.
    pub(super) layer: usize,
    pub(super) style: &'a LayerStyle,
    pub(super) grid: &'a Grid,
    pub(super) plan: &'a Plan,
}

pub(super) fn sheets<'a>(draft: &'a Draft, plans: &'a [Plan]) -> Vec<Sheet<'a>> {
    let all = (0..draft.layers.len()).filter_map(|layer| Sheet::of(draft, plans, layer));
    all.take(MOST_SHEETS * draft.rooms.max(1)).collect()
}

impl<'a> Sheet<'a> {
    pub(super) fn of(draft: &'a Draft, plans: &'a [Plan], layer: usize) -> Option<Self> {
        let style = &draft.layers[layer].style;
        let DraftContent::Grid(grid) = &draft.layers[layer].content else { return None };
        (!style.has_parallax()).then(|| Self { layer, style, grid, plan: &plans[layer] })
    }

    /// What is at a point of the map. A tile that fills most of the layer is its sky, and so nothing.
    pub(super) fn part_at(&self, point_px: Point) -> Option<&'a Part> {
        let Self { style, grid, plan, .. } = self;
        let tile = grid.tile_at(sub(point_px, style.offset_px))?;
        let place = plan.parts.binary_search_by_key(&tile.index(), |part| part.index).ok()?;
        let part = &plan.parts[place];
        (part.is_material() || 2 * part.count <= grid.cells.len()).then_some(part)
    }

    /// The centres of some of its filled cells, evenly spread.
    pub(super) fn sample(&self) -> Vec<Point> {
        let Self { style, grid, plan, .. } = self;
        let count: usize = plan.parts.iter().map(|part| part.count).sum();
        let filled = grid.cells.iter().enumerate().filter(|(_, cell)| cell.is_some());
        let centre = |(index, _)| {
            let corner = grid.corner_px(index % grid.columns, index / grid.columns);
            add(add(style.offset_px, corner), mul(grid.cell_px, [0.5; 2]))
        };
        filled.step_by(count / SAMPLE + 1).map(centre).collect()
    }

    pub(super) fn above(&self, point_px: Point) -> Point {
        sub(point_px, [0.0, self.grid.cell_px[1]])
    }
}

/// The share of `all` for which something holds, or 0 of none.
pub(super) fn share<T>(all: &[T], holds: impl Fn(&T) -> bool) -> f64 {
    all.iter().filter(|&one| holds(one)).count() as f64 / all.len().max(1) as f64
}
