//! A level while its parts are being placed.

use std::collections::BTreeMap;

use super::art::ArtBuilder;
use super::collision::CollisionMap;
use super::interpretation::Interpretation;
use super::plan::LayerPlan;
use super::scale::Scale;
use crate::error::Result;
use crate::geometry::{Point, Rect, add};
use crate::limits::{MAX_ENTITIES, Quota, at_most};
use crate::loader::Loader;
use crate::meaning::SideFile;
use crate::raw::{Object, Properties, RawMap};
use crate::text::{normalise, printable};
use crate::{Entity, EntityKind, Level, Material, Report, Shape, UNITS_PER_TILE};

pub(super) struct Builder<'a, 'b> {
    pub(super) map: &'a RawMap,
    pub(super) side_file: &'a SideFile,
    pub(super) plans: &'a [LayerPlan],
    pub(super) interpretation: &'a Interpretation,
    /// Whether it is built only to be judged, and so needs no art.
    pub(super) is_trial: bool,
    pub(super) loader: &'a mut Loader<'b>,
    pub(super) scale: Scale,
    pub(super) terrain: CollisionMap,
    pub(super) entities: Vec<Entity>,
    pub(super) gallery: ArtBuilder,
    /// Collision that the map has no picture for.
    pub(super) unseen_shapes: Vec<Shape>,
    /// The box around the scenery that is not on a grid.
    pub(super) scenery: Option<Rect>,
    /// What could be the goal, each with its name.
    pub(super) exits: Vec<(String, Rect)>,
    pub(super) home_room: Option<usize>,
    /// The work that the search for spawns took.
    pub(super) surveyed: usize,
    /// Shapes that land on the same cell take no memory, but still take time.
    pub(super) placed_pieces: Quota,
}

/// How a level came by its spawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SpawnSource {
    Marked,
    /// It is marked, but there is no standing there.
    Displaced,
    Chosen,
}

pub(super) struct BuiltLevel {
    pub(super) level: Level,
    pub(super) images: Vec<Vec<u8>>,
    pub(super) start: SpawnSource,
    pub(super) work: usize,
    /// The map's tile that is the level's first.
    corner: [i32; 2],
    tile_px: f64,
}

impl BuiltLevel {
    /// Where a point of the level is in the map.
    pub(super) fn map_px(&self, point: [i32; 2]) -> Point {
        let tiles = |axis: usize| {
            f64::from(point[axis]) / f64::from(UNITS_PER_TILE) + f64::from(self.corner[axis])
        };
        [0, 1].map(|axis| tiles(axis) * self.tile_px)
    }
}

impl Builder<'_, '_> {
    pub(super) fn add_entity(&mut self, entity: Entity) -> Result<()> {
        at_most(self.entities.len() + 1, MAX_ENTITIES, "entities")?;
        self.entities.push(entity);
        Ok(())
    }

    pub(super) fn corners(&self, object: &Object, offset: Point) -> Result<Vec<[i32; 2]>> {
        self.scale.all_units(object.corners().into_iter().map(|corner| add(corner, offset)))
    }

    /// The tiles that hold everything placed so far.
    pub(super) fn bounds(&self) -> Rect {
        let entities = self.entities.iter().flat_map(|entity| {
            let [x, y] = entity.position;
            let stops = [[0, 0]].iter().chain(&entity.path);
            stops.flat_map(move |[dx, dy]| {
                [[x + dx, y + dy], [x + dx + entity.size[0], y + dy + entity.size[1]]]
            })
        });
        let shapes = self.terrain.shapes.iter().flat_map(|shape| shape.points.iter().copied());
        let loose = [Rect::around(entities.chain(shapes)), self.scenery].into_iter().flatten();
        let bounds = loose.map(|rect| rect.in_steps(UNITS_PER_TILE)).chain(self.terrain.extent());
        let bounds = bounds.reduce(Rect::union).unwrap_or(Rect { min: [0; 2], max: [0; 2] });
        bounds.union(Rect { min: bounds.min, max: bounds.min.map(|tile| tile + 1) })
    }

    pub(super) fn finish(self, start: SpawnSource) -> Result<BuiltLevel> {
        let bounds = self.bounds();
        let Self { map, loader, terrain, mut entities, gallery, is_trial, scale, .. } = self;
        let (cells, mut shapes) = terrain.into_parts(bounds)?;
        let corners = shapes.iter_mut().flat_map(|shape| &mut shape.points);
        for point in corners.chain(entities.iter_mut().map(|entity| &mut entity.position)) {
            *point = [0, 1].map(|axis| point[axis] - bounds.min[axis] * UNITS_PER_TILE);
        }
        let (art, image_ids) = gallery.finish(bounds.min);
        let mut images = Vec::new();
        for id in image_ids.into_iter().filter(|_| !is_trial) {
            let image = loader.images.take(id);
            images.push(image.bytes);
            loader.sent.extend(image.file);
        }
        let properties = normalised(&map.properties);
        let title = ["name", "title"].iter().filter_map(|key| properties.get(*key));
        let name = title.map(|name| name.trim()).find(|name| !name.is_empty());
        let name = printable(name.unwrap_or(&map.name));
        let [width, height] = bounds.size().map(|side| side as u32);
        let level = Level { name, width, height, cells, shapes, entities, properties, art };
        // Whatever is imported must also be accepted when it is received.
        level.check()?;
        summarise(&level, &mut loader.report);
        loader.report.origin = bounds.min.map(|tile| f64::from(-tile));
        loader.report.cell = map.cell_px.map(|px| px / scale.tile_px);
        let work = self.surveyed + self.placed_pieces.spent() + level.cells.len();
        Ok(BuiltLevel { level, images, start, work, corner: bounds.min, tile_px: scale.tile_px })
    }
}

impl Entity {
    pub(super) fn filling(kind: EntityKind, rect: Rect) -> Self {
        Self {
            kind,
            id: String::new(),
            name: String::new(),
            class: String::new(),
            position: rect.min,
            size: rect.size(),
            path: Vec::new(),
            properties: BTreeMap::new(),
            tile: None,
        }
    }
}

pub(super) fn normalised(properties: &Properties) -> BTreeMap<String, String> {
    properties.iter().map(|(name, value)| (normalise(name), value.clone())).collect()
}

fn summarise(level: &Level, report: &mut Report) {
    report.name = level.name.clone();
    report.width = level.width;
    report.height = level.height;
    let shapes = level.shapes.iter().map(|shape| &shape.material);
    for material in level.cells.iter().flatten().chain(shapes) {
        match material {
            Material::Solid => report.solids += 1,
            Material::OneWay => report.one_ways += 1,
            Material::Hazard => report.hazards += 1,
            Material::Ladder => report.ladders += 1,
        }
    }
    report.solids += report.one_ways;
}
