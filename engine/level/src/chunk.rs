//! Hand-made pieces of a map, which a game joins into a level of its own.

use std::marker::PhantomData;

use ledgehop_core::physics::{Rect, TILE, Terrain, TileId, Vec2};
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::limits::{MAX_AREA, MAX_CHUNKS, MAX_LEVEL_BYTES, Quota, at_most};
use crate::text::quoted;
use crate::typed::ObjectReader;
use crate::value::{Fields, Value};
use crate::{CollisionShape, Level, Object, ObjectId, ObjectShape, geometry};

/// Which way round a chunk is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    /// As it is in the map.
    AsDrawn,
    /// With left and right swapped, for its slopes, conveyors and objects too.
    Mirrored,
}

/// A rectangle of a map, with its tiles and its objects. `T` is the game's type for objects.
pub struct Chunk<T> {
    file: String,
    /// The rectangle that marks the chunk.
    marker: Object<Fields>,
    /// Row by row, each tile with the one that mirrors it.
    tiles: Vec<[TileId; 2]>,
    /// Collision that belongs to no tile. Like the objects, it is still where the map has it.
    shapes: Vec<CollisionShape>,
    objects: Vec<Object<Fields>>,
    object_type: PhantomData<fn() -> T>,
}

impl<T: DeserializeOwned> Chunk<T> {
    pub(crate) fn all_in(level: &Level) -> Result<Vec<Self>> {
        let markers = Vec::from_iter(level.objects.iter().filter(|it| marks_chunk(&it.class)));
        let in_file = |error: Error| error.in_file(level.file.as_ref());
        at_most(markers.len(), MAX_CHUNKS, "chunks").map_err(in_file)?;
        let mut cells = Quota::new(MAX_AREA, "cells in all chunks");
        let mut memory = Quota::new(MAX_LEVEL_BYTES, "bytes of objects and shapes in all chunks");
        let shapes = level.shapes.iter().filter(|shape| !shape.belongs_to_tiles);
        let shapes = Vec::from_iter(shapes.map(|shape| (bounds(shape), shape)));
        let mut chunks = Vec::new();
        for marker in markers {
            let chunk = Self::cut(level, marker, &shapes)?;
            cells.spend(chunk.tiles.len()).map_err(in_file)?;
            memory.spend(chunk.bytes()).map_err(in_file)?;
            chunk.read(&chunk.objects)?;
            chunks.push(chunk);
        }
        Ok(chunks)
    }

    /// `shapes` are the level's that belong to no tile, each with its bounds.
    fn cut(
        level: &Level,
        marker: &Object<Fields>,
        shapes: &[(Rect, &CollisionShape)],
    ) -> Result<Self> {
        let area = marker.rect;
        let [first, end] = [area.min, area.max].map(Vec2::cell);
        let is_on_grid = marker.shape == ObjectShape::Rectangle
            && marker.rotation == 0.0
            && (first * TILE, end * TILE) == (area.min, area.max);
        let last = end - Vec2::new(1, 1);
        let is_inside = level.cell_index(first).and(level.cell_index(last)).is_some();
        if !is_on_grid || !is_inside || last.x < first.x || last.y < first.y {
            let fault = "a chunk must be an upright rectangle of whole cells, inside the map";
            return Err(ObjectReader::new(&level.file, &[], "").error(marker, fault));
        }
        let cells = (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| Vec2::new(x, y)));
        let tiles = cells
            .map(|cell| level.tile(cell))
            .map(|tile| [tile, level.tiles.kind(tile).map_or(tile, |kind| TileId(kind.mirrored))]);
        let is_held =
            |object: &&Object<Fields>| holds(area, object.rect) && !marks_chunk(&object.class);
        Ok(Self {
            file: level.file.clone(),
            marker: marker.clone(),
            tiles: tiles.collect(),
            shapes: shapes.iter().filter_map(|&(rect, it)| part_within(area, rect, it)).collect(),
            objects: level.objects.iter().filter(is_held).cloned().collect(),
            object_type: PhantomData,
        })
    }

    fn bytes(&self) -> usize {
        let shapes = self.shapes.iter().map(|it| size_of_val(it) + size_of_val(&it.points[..]));
        let objects = self.objects.iter().map(|it| size_of_val(it) + it.heap_size());
        shapes.chain(objects).sum()
    }

    fn read(&self, objects: &[Object<Fields>]) -> Result<Vec<Object<T>>> {
        let scope = format!("its chunk {}", quoted(self.name()));
        let reader = ObjectReader::new(&self.file, objects, &scope);
        objects.iter().map(|object| reader.read(object)).collect()
    }

    /// The name of its rectangle. LDtk's entities have no names, so there it is the field `name`.
    pub fn name(&self) -> &str {
        match self.marker.data.get("name") {
            Some(Value::Text(name)) if self.marker.name.is_empty() => name,
            _ => &self.marker.name,
        }
    }

    /// Its columns and rows.
    pub fn size(&self) -> Vec2 {
        self.marker.rect.size().cell()
    }

    /// The tile in one of its cells, counted from its top left. Outside it is [`TileId::EMPTY`].
    pub fn tile(&self, cell: Vec2) -> TileId {
        let size = self.size();
        let is_inside = (0..size.x).contains(&cell.x) && (0..size.y).contains(&cell.y);
        if is_inside { self.tiles[(cell.y * size.x + cell.x) as usize][0] } else { TileId::EMPTY }
    }

    /// The properties of its rectangle, read as those of an [object](Level::objects) are.
    ///
    /// # Errors
    /// If they do not fit `P`.
    pub fn properties<P: DeserializeOwned>(&self) -> Result<P, Error> {
        let reader = ObjectReader::new(&self.file, &[], "a chunk's own properties");
        Ok(reader.read(&self.marker)?.data)
    }

    /// Copies the chunk into `terrain` with its top left cell at `cell`, and appends its objects to
    /// `objects`. Their ids, and their references to each other, are indexes into that list.
    ///
    /// # Errors
    /// If the chunk does not lie wholly inside the terrain. Nothing changes then.
    pub fn place(
        &self,
        terrain: &mut Terrain,
        objects: &mut Vec<Object<T>>,
        cell: Vec2,
        facing: Facing,
    ) -> Result<(), Error> {
        let size = self.size();
        let room = terrain.size() - size;
        if !(0..=room.x).contains(&cell.x) || !(0..=room.y).contains(&cell.y) {
            let Vec2 { x: columns, y: rows } = terrain.size();
            return Err(Error::invalid(format!(
                "chunk {} does not fit at {}, {} in a terrain of {columns} by {rows} cells",
                quoted(self.name()),
                cell.x,
                cell.y
            )));
        }
        let is_mirrored = facing == Facing::Mirrored;
        let source = self.marker.rect;
        let to = |point: Vec2| {
            let x = if is_mirrored { source.max.x - point.x } else { point.x - source.min.x };
            cell * TILE + Vec2::new(x, point.y - source.min.y)
        };
        let ids = (objects.len() as u32..).map(ObjectId);
        let moved = self.objects.iter().zip(ids).map(|(it, id)| moved(it, id, is_mirrored, &to));
        objects.extend(self.read(&Vec::from_iter(moved))?);
        for (index, tiles) in (0..).zip(&self.tiles) {
            let x = if is_mirrored { size.x - 1 - index % size.x } else { index % size.x };
            terrain.set(cell + Vec2::new(x, index / size.x), tiles[usize::from(is_mirrored)]);
        }
        for shape in &self.shapes {
            let points = Vec::from_iter(shape.points.iter().map(|&point| to(point.into())));
            terrain.add_shape(shape.material.surface(), &points, shape.closed);
        }
        Ok(())
    }
}

impl<T> std::fmt::Debug for Chunk<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Chunk").field("name", &self.marker.name).finish_non_exhaustive()
    }
}

/// LDtk starts an entity's identifier with a capital unless it is told not to.
pub(crate) fn marks_chunk(class: &str) -> bool {
    matches!(class, "chunk" | "Chunk")
}

/// Whether the centre of `rect` is in `area`.
fn holds(area: Rect, rect: Rect) -> bool {
    let centre = rect.centre();
    (area.min.x..area.max.x).contains(&centre.x) && (area.min.y..area.max.y).contains(&centre.y)
}

fn bounds(shape: &CollisionShape) -> Rect {
    let around = geometry::Rect::around(shape.points.iter().copied()).unwrap_or_default();
    Rect { min: around.min.into(), max: around.max.into() }
}

/// A box is cut to the chunk's `area`, since one box may cover a row of tiles in several chunks.
fn part_within(area: Rect, bounds: Rect, shape: &CollisionShape) -> Option<CollisionShape> {
    if !area.overlaps(bounds.grown(1)) {
        return None;
    }
    if shape.as_rect().is_none() {
        return holds(area, bounds).then(|| shape.clone());
    }
    let clip =
        |&[x, y]: &[i32; 2]| [x.clamp(area.min.x, area.max.x), y.clamp(area.min.y, area.max.y)];
    let points = shape.points.iter().map(clip).collect();
    area.overlaps(bounds).then(|| CollisionShape::new(shape.material, points, true))
}

fn moved(
    object: &Object<Fields>,
    id: ObjectId,
    is_mirrored: bool,
    to: &dyn Fn(Vec2) -> Vec2,
) -> Object<Fields> {
    let mut moved = Object { id, is_mirrored, ..object.clone() };
    let [a, b] = [object.rect.min, object.rect.max].map(to);
    moved.rect = Rect::new(Vec2::new(a.x.min(b.x), a.y), object.rect.size());
    moved.points.iter_mut().for_each(|point| *point = to(*point));
    moved.data.move_points(&mut |[x, y]| {
        let point = to(Vec2::new(x as i32, y as i32));
        [point.x.into(), point.y.into()]
    });
    if is_mirrored {
        moved.rotation = 0.0 - object.rotation;
        moved.tile = object.tile.map(crate::TileRef::mirrored);
    }
    moved
}
