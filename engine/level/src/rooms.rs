//! Joins the rooms of a world into one map.

use crate::error::{Error, Result};
use crate::geometry::{Point, add};
use crate::limits::{MAX_LAYERS, MAX_ROOMS, at_most};
use crate::raw::{Labels, Object, RawContent, RawLayer, RawMap};

/// Each room comes with the place of its top left corner. The first gives the world its backdrop, and the properties that a game reads.
pub(crate) fn join(
    rooms: impl ExactSizeIterator<Item = Result<(Point, RawMap)>>,
) -> Result<RawMap> {
    at_most(rooms.len(), MAX_ROOMS, "rooms in a world")?;
    let mut world: Option<RawMap> = None;
    for room in rooms {
        let (corner_px, mut room) = room?;
        let RawMap { name, cell_px, background, .. } = &room;
        let world = world.get_or_insert_with(|| RawMap {
            name: name.clone(),
            values: room.values.clone(),
            cell_px: *cell_px,
            background: *background,
            parallax_origin_px: add(room.parallax_origin_px, corner_px),
            ..RawMap::default()
        });
        // A later room's backdrop would cover the rooms before it.
        room.layers.retain(|layer| world.rooms == 0 || !is_backdrop_layer(layer));
        for layer in &mut room.layers {
            layer.style.offset_px = add(layer.style.offset_px, corner_px);
            layer.style.room = world.rooms;
            if let RawContent::Objects { objects, .. } = &mut layer.content {
                objects.iter_mut().for_each(|object| qualify_ids(object, &room.name));
            }
        }

        world.layers.append(&mut room.layers);
        at_most(world.layers.len(), MAX_LAYERS, "layers in all rooms")?;
        world.rooms += 1;
    }
    let mut world = world.ok_or_else(|| Error::invalid("the world has no maps"))?;
    let names = Vec::from_iter(world.layers.iter().map(|layer| layer.style.name().to_owned()));
    world
        .layers
        .sort_by_cached_key(|layer| names.iter().position(|name| name == layer.style.name()));
    Ok(world)
}

fn is_backdrop_layer(layer: &RawLayer) -> bool {
    let repeats = matches!(layer.content, RawContent::Image { repeat, .. } if repeat != [false; 2]);
    repeats || layer.style.has_parallax()
}

/// Each of Tiled's maps numbers its objects from 1, so a number is given its room's name.
fn qualify_ids(object: &mut Object, room: &str) {
    let Labels { properties, references, .. } = &mut object.labels;
    let referring = properties.iter_mut().filter(|(name, _)| references.contains(*name));
    for id in referring.map(|(_, id)| id).chain([&mut object.id]) {
        if id.parse().is_ok_and(|number: u32| number > 0) {
            *id = format!("{room:.64}:{id}");
        }
    }
}
