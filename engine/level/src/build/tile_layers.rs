//! Looks at a map's tile layers by place.

use super::plan::{ItemPlan, LayerPlan};
use crate::geometry::{Point, sub};
use crate::raw::{Grid, LayerStyle, RawMap};

/// No more layers are compared with each other than this.
const MAX_COMPARED_LAYERS: usize = 24;
const SAMPLE: usize = 256;

/// A tile layer that keeps its place.
#[derive(Clone, Copy)]
pub(super) struct TileLayer<'a> {
    /// Its index among the draft's layers.
    pub(super) layer: usize,
    pub(super) style: &'a LayerStyle,
    pub(super) grid: &'a Grid,
    pub(super) plan: &'a LayerPlan,
}

pub(super) fn tile_layers<'a>(map: &'a RawMap, plans: &'a [LayerPlan]) -> Vec<TileLayer<'a>> {
    let all = (0..map.layers.len()).filter_map(|layer| TileLayer::of(map, plans, layer));
    all.take(MAX_COMPARED_LAYERS * map.rooms.max(1)).collect()
}

impl<'a> TileLayer<'a> {
    pub(super) fn of(map: &'a RawMap, plans: &'a [LayerPlan], layer: usize) -> Option<Self> {
        let style = &map.layers[layer].style;
        let grid = map.layers[layer].content.grid()?;
        (!style.has_parallax()).then(|| Self { layer, style, grid, plan: &plans[layer] })
    }

    /// What is at a point of the map. A tile that fills most of the layer is its sky, and so nothing.
    pub(super) fn item_at(&self, point_px: Point) -> Option<&'a ItemPlan> {
        let Self { style, grid, plan, .. } = self;
        let tile = grid.tile_at(sub(point_px, style.offset_px))?;
        let place = plan.items.binary_search_by_key(&tile.index(), |item| item.index).ok()?;
        let item = &plan.items[place];
        (item.is_material() || 2 * item.count <= grid.cells.len()).then_some(item)
    }

    /// The centres of some of its filled cells, evenly spread.
    pub(super) fn sample(&self) -> Vec<Point> {
        self.grid.sample(SAMPLE, self.style.offset_px)
    }

    pub(super) fn above(&self, point_px: Point) -> Point {
        sub(point_px, [0.0, self.grid.cell_px[1]])
    }
}

/// The share of `all` for which something holds, or 0 of none.
pub(super) fn fraction_of<T>(all: &[T], holds: impl Fn(&T) -> bool) -> f64 {
    all.iter().filter(|&one| holds(one)).count() as f64 / all.len().max(1) as f64
}
