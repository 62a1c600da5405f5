//! Joins the rooms of a world into one draft.

use crate::TileRef;
use crate::error::{Error, Result};
use crate::geometry::{Point, add};
use crate::limits::{MAX_LAYERS, MAX_ROOMS, MAX_TILES, at_most};
use crate::raw::{RawContent, RawLayer, RawMap};

/// Each room comes with the place of its top left corner. The first gives the world its look.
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
            cell_px: *cell_px,
            background: *background,
            parallax_origin_px: add(room.parallax_origin_px, corner_px),
            ..RawMap::default()
        });
        let first_tile = world.tiles.len();
        at_most(first_tile + room.tiles.len(), MAX_TILES, "different tiles")?;
        let renumber = |tile: &mut TileRef| *tile = tile.with_index(tile.index() + first_tile);
        for (frame, _) in room.tiles.iter_mut().flat_map(|tile| &mut tile.frames) {
            renumber(frame);
        }
        // What fills the whole view would cover the other rooms.
        room.layers.retain(|layer| world.rooms == 0 || !is_backdrop_layer(layer));
        for layer in &mut room.layers {
            layer.style.offset_px = add(layer.style.offset_px, corner_px);
            layer.style.room = world.rooms;
            renumber_for_world(&mut layer.content, &room.name, renumber);
        }
        world.tiles.append(&mut room.tiles);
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
fn renumber_for_world(content: &mut RawContent, room: &str, renumber: impl Fn(&mut TileRef)) {
    let qualify = |id: &mut String| {
        if id.parse().is_ok_and(|number: u32| number > 0) {
            *id = format!("{room:.64}:{id}");
        }
    };
    match content {
        RawContent::Grid(grid) => {
            for tile in grid.cells.iter_mut().flatten() {
                renumber(tile);
            }
        }
        RawContent::Image { tile, .. } => renumber(tile),
        RawContent::Objects { objects, .. } => {
            for object in objects {
                if let Some(tile) = &mut object.tile {
                    renumber(tile);
                }
                qualify(&mut object.id);
                for (name, value) in &mut object.labels.properties {
                    if object.references.contains(name) {
                        qualify(value);
                    }
                }
            }
        }
    }
}
