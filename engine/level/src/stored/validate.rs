//! What games and renderers may take for granted about any level.

use std::ops::RangeInclusive;

use ledgehop_core::physics::{TileId, Tileset};

use super::encoding::Encode;
use crate::error::{Error, Result};
use crate::limits::*;
use crate::tile_map::{FIRST_ID, MapTile};
use crate::value::{Fields, Value};
use crate::{
    Art, CollisionShape, Entity, Layer, LayerContent, Level, Object, Tile, TileRef, UNITS_PER_TILE,
};

const FAR: f32 = (MAX_COORDINATE / UNITS_PER_TILE) as f32;
const POSITIONS: RangeInclusive<f32> = -FAR..=FAR;
const SIZES: RangeInclusive<f32> = 0.0..=FAR;
const CELL_SIZES: RangeInclusive<f32> = 1.0 / UNITS_PER_TILE as f32..=FAR;
/// A repeating image is at least about a tile, so a screen holds a bounded number.
const REPEAT_SIZES: RangeInclusive<f32> = 0.99..=FAR;

fn require(holds: bool, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(format!("the level has {fault}"))) }
}

/// NaN is in no range.
fn all_in(range: RangeInclusive<f32>, values: &[f32]) -> bool {
    values.iter().all(|value| range.contains(value))
}

fn all_near(points: &[[i32; 2]]) -> bool {
    points.as_flattened().iter().all(|value| (-MAX_COORDINATE..=MAX_COORDINATE).contains(value))
}

pub(crate) fn validate(level: &Level) -> Result<()> {
    let area = grid_area(level.width.into(), level.height.into())?;
    require(area > 0 && area == level.cells.len(), "cells that do not match its size")?;
    at_most(level.heap_bytes(), MAX_LEVEL_BYTES, "bytes in a level")?;
    require(!level.name.contains(char::is_control), "control characters in its name")?;
    check_shapes(&level.shapes)?;
    check_entities(level)?;
    check_fields(&level.values)?;
    level.objects.iter().try_for_each(|object| check_object(object, &level.art))?;
    check_tile_map(level)?;
    level.art.check()
}

fn check_shapes(shapes: &[CollisionShape]) -> Result<()> {
    at_most(shapes.len(), MAX_SHAPES, "collision shapes")?;
    let points = shapes.iter().map(|shape| shape.points.len()).sum();
    at_most(points, MAX_SHAPE_POINTS, "corners of collision shapes")?;
    for shape in shapes {
        let least = if shape.closed { 3 } else { 2 };
        require(shape.points.len() >= least, "a shape with too few corners")?;
        require(all_near(&shape.points), "a shape too far out")?;
    }
    Ok(())
}

fn check_entities(Level { entities, art, is_literal, .. }: &Level) -> Result<()> {
    at_most(entities.len(), MAX_ENTITIES, "entities")?;
    if !is_literal {
        let spawns = entities.iter().filter(|entity| entity.is_spawn()).count();
        require(spawns > 0, "no spawn")?;
        at_most(spawns, MAX_SPAWNS, "spawns")?;
    }
    entities.iter().try_for_each(|entity| check_entity(entity, art))
}

fn check_object(object: &Object<Fields>, art: &Art) -> Result<()> {
    let (min, max) = (object.rect.min, object.rect.max);
    let near = object.points.iter().chain([&min, &max]).all(|at| all_near(&[[at.x, at.y]]));
    require(near && object.rotation.is_finite(), "an object too far out")?;
    require(min.x <= max.x && min.y <= max.y, "an object of negative size")?;
    check_fields(&object.data)?;
    art.check_references(object.tile)
}

fn check_fields(Fields(fields): &Fields) -> Result<()> {
    require(fields.is_sorted_by(|a, b| a.0 < b.0), "properties that are out of order")?;
    fields.iter().try_for_each(|(_, value)| check_value(value))
}

fn check_value(value: &Value) -> Result<()> {
    match value {
        Value::Number(number) => require(number.is_finite(), "a property that is not a number"),
        Value::Point(point) => {
            let near = point.iter().all(|units| units.abs() <= MAX_COORDINATE.into());
            require(near, "a point too far out")
        }
        Value::List(items) => items.iter().try_for_each(check_value),
        Value::Record(_, members) => check_fields(members),
        _ => Ok(()),
    }
}

fn check_tile_map(level: &Level) -> Result<()> {
    let tiles = &level.tiles;
    at_most(tiles.kinds.len(), Tileset::MAX_KINDS - 1 - usize::from(FIRST_ID), "kinds of tile")?;
    let fits = tiles.cells.is_empty() || tiles.cells.len() == level.cells.len();
    require(fits, "tiles that do not match its size")?;
    let is_kind = |&id: &u16| tiles.kind(TileId(id)).is_some();
    let is_known = tiles
        .cells
        .iter()
        .chain(&tiles.plain_stand_ins)
        .all(|id| *id == 0 || is_kind(id))
        && tiles.kinds.iter().all(|kind| kind.joins.iter().chain([&kind.mirrored]).all(is_kind));
    require(is_known, "a kind of tile that it lacks")?;
    let layer_count = level.art.layers.len() as u32;
    let drawn_in = tiles.kinds.iter().map(|kind| kind.layer).chain([tiles.main_layer]).max();
    let has_layers = drawn_in <= Some(layer_count)
        && tiles.layers.is_sorted_by(|a, b| a.index < b.index)
        && tiles.layers.iter().all(|layer| layer.index < layer_count && layer.kept.is_sorted());
    require(has_layers, "terrain in a layer that it lacks")?;
    tiles.kinds.iter().try_for_each(|kind| check_kind(kind, &level.art))
}

fn check_kind(MapTile { behaviour, pictures, joins, .. }: &MapTile, art: &Art) -> Result<()> {
    check_shapes(&behaviour.shapes)?;
    let corners = || behaviour.shapes.iter().flat_map(|shape| &shape.points);
    at_most(corners().count(), MAX_TILE_CORNERS, "corners on a tile")?;
    let is_inside = corners().flatten().all(|units| (0..=UNITS_PER_TILE).contains(units));
    require(is_inside, "a tile whose shape is outside its cell")?;
    at_most(pictures.choices.len(), MAX_TERRAIN_PICTURES, "pictures of a terrain")?;
    let can_pick = pictures.choices.iter().all(|it| (1..=MAX_PICTURE_WEIGHT).contains(&it.weight));
    require(can_pick && joins.is_sorted(), "a terrain that cannot be auto-tiled")?;
    art.check_references(pictures.choices.iter().map(|picture| picture.tile))
}

fn check_entity(entity: &Entity, art: &Art) -> Result<()> {
    let near = all_near(&[entity.position, entity.size]) && all_near(&entity.path);
    require(near, "an entity too far out")?;
    require(entity.size.iter().all(|&side| side >= 0), "an entity of negative size")?;
    let sound_path = matches!(entity.path[..], [] | [[0, 0], _, ..])
        && entity.path.windows(2).all(|leg| leg[0] != leg[1]);
    require(sound_path, "a path that starts elsewhere or has a leg of no length")?;
    art.check_references(entity.tile)
}

impl Art {
    fn check(&self) -> Result<()> {
        require(all_in(1.0..=FAR, &[self.pixels_per_tile]), "an impossible tile size")?;
        at_most(self.tiles.len(), MAX_TILES, "different tiles")?;
        at_most(self.layers.len(), MAX_LAYERS, "layers")?;
        for tile in &self.tiles {
            self.check_tile(tile)?;
        }
        let mut cells = Quota::new(MAX_LAYER_CELLS, "cells in tile layers");
        for layer in &self.layers {
            self.check_layer(layer, &mut cells)?;
        }
        Ok(())
    }

    fn check_references(&self, tiles: impl IntoIterator<Item = TileRef>) -> Result<()> {
        let known = tiles.into_iter().all(|tile| tile.index() < self.tiles.len());
        require(known, "a reference to a tile that it lacks")
    }

    fn check_tile(&self, tile: &Tile) -> Result<()> {
        require(tile.image.is_none_or(|index| (index as usize) < MAX_IMAGES), "too many images")?;
        let [x, y, width, height] = tile.source_px;
        let cut = x.saturating_add(width).max(y.saturating_add(height)) <= MAX_IMAGE_SIDE
            && (tile.image.is_none() || width.min(height) > 0);
        require(cut, "a tile that no image can hold")?;
        let sound = all_in(SIZES, &tile.size) && all_in(POSITIONS, &tile.offset);
        require(sound, "a tile of impossible size or offset")?;
        at_most(tile.frames.len(), MAX_FRAMES, "frames in an animation")?;
        let plays = tile.frames.iter().all(|&(index, ms)| {
            self.tiles.get(index as usize).is_some_and(|frame| frame.frames.is_empty())
                && (1..=MAX_FRAME_MS).contains(&ms)
        });
        require(plays, "an animation that cannot be played")
    }

    fn check_layer(&self, layer: &Layer, budget: &mut Quota) -> Result<()> {
        let placed = all_in(POSITIONS, [layer.offset, layer.parallax_origin].as_flattened());
        require(placed && all_in(-1000.0..=1000.0, &layer.parallax), "a layer too far out")?;
        match &layer.content {
            LayerContent::Grid { columns, cell_size, cells } => {
                let whole_rows = *columns > 0 && cells.len().is_multiple_of(*columns as usize);
                require(whole_rows, "a tile layer with a broken row")?;
                grid_area((*columns).into(), (cells.len() / *columns as usize) as i64)?;
                budget.spend(cells.len())?;
                let sound = all_in(CELL_SIZES, cell_size);
                require(sound, "a tile layer with an impossible cell size")?;
                self.check_references(cells.iter().flatten().copied())
            }
            LayerContent::Sprites(sprites) => {
                let sound = sprites.iter().all(|sprite| {
                    all_in(POSITIONS, &[sprite.centre[0], sprite.centre[1], sprite.rotation])
                        && all_in(SIZES, &sprite.size)
                        && all_in(0.0..=1.0, &[sprite.opacity])
                });
                require(sound, "a sprite of impossible size or place")?;
                self.check_references(sprites.iter().map(|sprite| sprite.tile))
            }
            LayerContent::Image { tile, repeat } => {
                self.check_references([*tile])?;
                let size = self.tiles[tile.index()].size;
                let sound = (0..2).all(|axis| !repeat[axis] || REPEAT_SIZES.contains(&size[axis]));
                require(sound, "a repeating image that is too small")
            }
        }
    }
}
