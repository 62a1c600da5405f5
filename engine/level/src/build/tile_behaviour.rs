//! Works out what the rules know of one tile: its name, its collision and its properties.

use std::collections::BTreeMap;

use super::colliders::Colliders;
use super::scaled_map::ScaledMap;
use crate::error::{Error, Result};
use crate::geometry::{Rect, add, mul};
use crate::limits::MAX_TILE_CORNERS;
use crate::text::quoted;
use crate::tile_map::Behaviour;
use crate::value::Fields;
use crate::{CollisionShape, Material, TileRef, UNITS_PER_TILE as TILE};

const CELL: Rect = Rect { min: [0; 2], max: [TILE; 2] };
/// How far a shape that is drawn by hand may stick out of its cell, and still be cut to fit it.
const SLACK: i32 = TILE / 8;

/// The behaviour of `tile` where it is made of `material` and inherits a layer's properties.
///
/// It has shapes only if it can have all of the tile's. Otherwise they stay with the level.
pub(super) fn describe(
    map: ScaledMap,
    colliders: &mut Colliders,
    tile: TileRef,
    material: Option<Material>,
    inherited: &Fields,
) -> Result<Behaviour> {
    let source = map.tile(tile);
    let mut properties = BTreeMap::new();
    source.labels.values.or(inherited).flatten("", &mut properties);
    let name = source.name().to_owned();
    let mut behaviour = Behaviour { name, material, shapes: Vec::new(), properties };
    for property in [Behaviour::GRIP, Behaviour::CONVEYOR] {
        if let Some(text) = behaviour.properties.get(property)
            && behaviour.number(property).is_none()
            && !map.guesses()
        {
            let [tile, text] = [&source.address, text].map(|text| quoted(text));
            let message = format!("tile {tile}: field '{property}': {text} is not a number");
            return Err(Error::invalid(message));
        }
    }
    if tile.flip_x() && !tile.flip_diagonal() {
        behaviour.reverse_conveyor();
    }
    let Some(material) = material.filter(|_| !source.colliders.is_empty()) else {
        return Ok(behaviour);
    };
    let (at, size) = source.drawn_box(tile, [0.0; 2], [map.tile_px; 2]);
    let pieces = colliders.pieces(tile.index(), material)?;
    let shapes = pieces.iter().map(|piece| piece.shape(map, tile, |it| add(at, mul(it, size))));
    let (whole, parts): (Vec<_>, Vec<_>) =
        shapes.collect::<Result<Vec<_>>>()?.into_iter().partition(fills_cell);
    behaviour.material = whole.first().map(|shape| shape.material);
    // A row of boxes plays as one long box. In a stranger's map it stays one unless the tile has
    // properties, since crates can catch on the seams.
    let is_literal = !map.guesses() || !behaviour.properties.is_empty();
    let can_own = |shape: &CollisionShape| {
        let slack = if is_literal { SLACK } else { 0 };
        let is_inside =
            shape.points.as_flattened().iter().all(|it| (-slack..=TILE + slack).contains(it));
        is_inside && (is_literal || shape.as_rect().is_none() || shape.material == Material::Hazard)
    };
    let corners: usize = parts.iter().map(|shape| shape.points.len()).sum();
    if corners <= MAX_TILE_CORNERS && parts.iter().all(can_own) {
        behaviour.shapes = parts.into_iter().filter_map(fit_to_cell).collect();
    }
    Ok(behaviour)
}

fn fills_cell(shape: &CollisionShape) -> bool {
    shape.as_rect() == Some(CELL)
}

fn fit_to_cell(mut shape: CollisionShape) -> Option<CollisionShape> {
    shape.points.as_flattened_mut().iter_mut().for_each(|it| *it = (*it).clamp(0, TILE));
    match shape.as_rect() {
        Some(rect) => Some(CollisionShape::of_rect(rect, shape.material)),
        None => shape.simplified(),
    }
}

/// The same behaviour with left and right swapped.
pub(super) fn mirrored(behaviour: &Behaviour) -> Behaviour {
    let mut mirrored = behaviour.clone();
    for point in mirrored.shapes.iter_mut().flat_map(|shape| &mut shape.points) {
        point[0] = TILE - point[0];
    }
    mirrored.reverse_conveyor();
    mirrored
}
