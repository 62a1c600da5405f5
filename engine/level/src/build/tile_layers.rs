//! Compares a map's tile layers by what they have at the same places.

use super::plan::{ItemPlan, LayerPlan};
use crate::geometry::{Point, sub};
use crate::raw::Grid;

/// The most layers of one room that are compared with each other.
const MAX_COMPARED_LAYERS: usize = 24;
/// The most cells of a layer that are looked at.
const SAMPLE: usize = 256;

/// A grid of tiles that has no parallax.
#[derive(Clone, Copy)]
pub(super) struct TileLayer<'a> {
    pub(super) plan: &'a LayerPlan<'a>,
    pub(super) grid: &'a Grid,
}

pub(super) fn tile_layers<'a>(plans: &'a [LayerPlan], rooms: usize) -> Vec<TileLayer<'a>> {
    let fixed = plans.iter().filter(|plan| !plan.style.has_parallax());
    let grids = fixed.filter_map(|plan| Some(TileLayer { plan, grid: plan.content.grid()? }));
    grids.take(MAX_COMPARED_LAYERS * rooms.max(1)).collect()
}

impl<'a> TileLayer<'a> {
    /// The tile at a point of the map. Art that fills most of the layer is sky, and does not count.
    pub(super) fn item_at(self, point_px: Point) -> Option<&'a ItemPlan<'a>> {
        let is_sparse = |item: &ItemPlan| 2 * item.count <= self.grid.cells.len();
        self.any_item_at(point_px).filter(|item| item.is_material() || is_sparse(item))
    }

    /// The tile at a point of the map, even if it is sky.
    pub(super) fn any_item_at(self, point_px: Point) -> Option<&'a ItemPlan<'a>> {
        let Self { plan, grid } = self;
        let tile = grid.tile_at(sub(point_px, plan.style.offset_px))?;
        let place = plan.items.binary_search_by_key(&tile.index(), |item| item.index).ok()?;
        Some(&plan.items[place])
    }

    pub(super) fn is_filled(self, point_px: Point) -> bool {
        self.item_at(point_px).is_some()
    }

    pub(super) fn sample(self) -> Vec<Point> {
        self.grid.sample(SAMPLE, self.plan.style.offset_px)
    }

    pub(super) fn above(self, point_px: Point) -> Point {
        sub(point_px, [0.0, self.grid.cell_px[1]])
    }
}

/// The fraction of `all` for which something holds, or 0 if `all` is empty.
pub(super) fn fraction_of<T: Copy>(all: &[T], holds: impl Fn(T) -> bool) -> f64 {
    all.iter().filter(|&&one| holds(one)).count() as f64 / all.len().max(1) as f64
}
