//! Where a map's entities are before it is built, as evidence of where play happens.

use super::plan::{ItemPlan, LayerPlan};
use super::tile_layers::TileLayer;
use crate::EntityKind;
use crate::geometry::{Point, add, mul};
use crate::meaning::Meaning;
use crate::raw::RawMap;

/// The most entities that are looked at, of one layer and in all.
const MAX_IN_LAYER: usize = 64;
const MAX_THINGS: usize = 256;

pub(super) struct Thing {
    pub(super) kind: EntityKind,
    /// Half a cell above the middle of its bottom edge.
    pub(super) body_px: Point,
}

/// The first entities of the wanted kinds.
pub(super) fn things(
    map: &RawMap,
    plans: &[LayerPlan],
    is_wanted: impl Fn(EntityKind) -> bool,
) -> Vec<Thing> {
    let kind_of = |item: &ItemPlan| match item.meaning {
        Some(Meaning::Entity(kind)) if is_wanted(kind) => Some(kind),
        _ => None,
    };
    let mut found = Vec::new();
    for plan in plans.iter().filter(|plan| plan.items.iter().any(|it| kind_of(it).is_some())) {
        let offset = plan.style.offset_px;
        if let Some(grid) = plan.content.grid() {
            let tiles = grid.filled(offset).filter_map(|(_, corner, _)| {
                let body_px = add(corner, mul(grid.cell_px, [0.5; 2]));
                let kind = kind_of(TileLayer { plan, grid }.any_item_at(body_px)?)?;
                Some(Thing { kind, body_px })
            });
            found.extend(tiles.take(MAX_IN_LAYER));
        }
        let objects = plan.items.iter().filter_map(|item| {
            let (kind, [min, max]) = (kind_of(item)?, item.object?.extent_px());
            let body_px = [min[0].midpoint(max[0]), max[1] - map.cell_px[1] / 2.0];
            Some(Thing { kind, body_px: add(body_px, offset) })
        });
        found.extend(objects.take(MAX_IN_LAYER));
    }
    found.sort_by_key(|thing| thing.kind != EntityKind::Spawn);
    found.truncate(MAX_THINGS);
    found
}
