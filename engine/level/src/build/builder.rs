//! Completes a level once its layers are placed: gives it a spawn and a goal, and moves its top left
//! corner to the origin.

use super::entities::{labelled, normalised};
use super::goal::{self, Exit};
use super::greybox;
use super::interpretation::Interpretation;
use super::placement::Placement;
use super::plan::LayerPlan;
use super::scale::Scale;
use super::spawns::{self, SpawnPlacer, SpawnSource, is_spawn};
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::level::unlinked_doors;
use crate::limits::grid_area;
use crate::loader::Loader;
use crate::meaning::SideFile;
use crate::raw::{Labels, RawMap};
use crate::stored::validate;
use crate::text::{printable, quoted};
use crate::{Entity, EntityKind, Level, Material, Report, UNITS_PER_TILE};

/// The settings for building a map in one interpretation.
pub(super) struct LevelBuilder<'a> {
    pub(super) map: &'a RawMap,
    pub(super) side_file: &'a SideFile,
    pub(super) interpretation: &'a Interpretation,
    pub(super) scale: Scale,
    /// Whether the level is built only to be scored, and so needs no images.
    pub(super) is_trial: bool,
}

pub(super) struct BuiltLevel {
    pub(super) level: Level,
    pub(super) images: Vec<Vec<u8>>,
    pub(super) spawn_source: SpawnSource,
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

impl LevelBuilder<'_> {
    pub(super) fn build(&self, plans: &[LayerPlan], loader: &mut Loader) -> Result<BuiltLevel> {
        let Self { map, side_file, scale, is_trial, .. } = *self;
        let mut placed = Placement::new(map, side_file, plans, scale, is_trial, loader)?;
        let (spawn_source, spawn_work) = self.place_spawns(&mut placed, &mut loader.report)?;
        let exits = std::mem::take(&mut placed.exits);
        self.place_goal(&mut placed.entities.list, exits, &mut loader.report)?;
        if !is_trial {
            greybox::draw(&placed.colliders, &mut placed.art, scale, loader)?;
            side_file.report_unused(&mut loader.report);
        }
        // A spawn that is marked as a point still needs room for a body inside the level.
        let spawns = placed.entities.list.iter().filter(|entity| is_spawn(entity));
        let bodies = spawns.map(|spawn| spawns::body(spawn.feet())).reduce(Rect::union);
        let bounds = bounds(&placed, bodies);
        let work = spawn_work + placed.colliders.shape_uses.spent();
        let (level, image_ids) = self.finish(placed, bounds)?;
        let mut images = Vec::new();
        for id in image_ids.into_iter().filter(|_| !is_trial) {
            let image = loader.images.take(id);
            images.push(image.bytes);
            loader.sent.extend(image.file);
        }
        summarise(&level, &mut loader.report);
        loader.report.origin = bounds.min.map(|tile| f64::from(-tile));
        loader.report.cell = map.cell_px.map(|px| px / scale.tile_px);
        let work = work + level.cells.len();
        Ok(BuiltLevel {
            level,
            images,
            spawn_source,
            work,
            corner: bounds.min,
            tile_px: scale.tile_px,
        })
    }

    fn place_spawns(
        &self,
        placed: &mut Placement,
        report: &mut Report,
    ) -> Result<(SpawnSource, usize)> {
        let Self { map, side_file, interpretation, scale, .. } = *self;
        let entities = &mut placed.entities.list;
        report.spawns = entities.iter().filter(|entity| is_spawn(entity)).count();
        if let Some(cell) = side_file.spawn {
            entities.retain(|entity| !is_spawn(entity));
            entities.push(spawns::spawn_at(scale.feet_in(cell)?));
        }
        if let Some(spawn) = entities.iter().find(|entity| is_spawn(entity))
            && spawn.size[1] > 2 * UNITS_PER_TILE
            && side_file.tile_px.or(interpretation.tile_px).is_none()
        {
            let tiles = f64::from(spawn.size[1]) / f64::from(UNITS_PER_TILE);
            let file = side_file.file_name();
            report.guess(format!(
                "the spawn is {tiles:.1} tiles tall, but a player is one; \
                 for a larger player set tile_px in {file}"
            ));
        }
        let bounds = bounds(placed, None);
        grid_area(bounds.size()[0].into(), bounds.size()[1].into())?;
        let fallback = interpretation.start_px.map(|feet| scale.units(feet)).transpose()?;
        let placer = SpawnPlacer { scale, bounds, is_exact: map.is_exact(), fallback, report };
        placer.place(&mut placed.entities.list, &mut placed.colliders)
    }

    fn place_goal(
        &self,
        entities: &mut Vec<Entity>,
        exits: Vec<Exit>,
        report: &mut Report,
    ) -> Result<()> {
        if unlinked_doors(entities).next().is_some() {
            report.guess("a door that no plate opens is no wall");
        }
        let goal_at = |rect| labelled(EntityKind::Goal, rect, &Labels::default());
        if let Some(cell) = self.side_file.goal {
            let [x, y] = self.scale.feet_in(cell)?;
            let min = [x - UNITS_PER_TILE / 2, y - 2 * UNITS_PER_TILE];
            entities.retain(|entity| entity.kind != EntityKind::Goal);
            entities.push(goal_at(Rect { min, max: [x + UNITS_PER_TILE / 2, y] }));
        } else if !self.map.is_exact()
            && entities.iter().all(|entity| entity.kind != EntityKind::Goal)
            && let Some(exit) = goal::guess(exits, entities, self.map.rooms > 1)
        {
            let file = self.side_file.file_name();
            let name = quoted(&exit.name);
            report.guess(format!("no goal is marked, so {name} is it; set goal in {file}"));
            entities.push(goal_at(exit.rect));
        }
        Ok(())
    }

    /// The level that covers the tiles `bounds`, and the ids of its images.
    fn finish(&self, placed: Placement, bounds: Rect) -> Result<(Level, Vec<usize>)> {
        let mut entities = placed.entities.list;
        let (cells, mut shapes) = placed.colliders.collision.into_parts(bounds)?;
        let corners = shapes.iter_mut().flat_map(|shape| &mut shape.points);
        for point in corners.chain(entities.iter_mut().map(|entity| &mut entity.position)) {
            *point = [0, 1].map(|axis| point[axis] - bounds.min[axis] * UNITS_PER_TILE);
        }
        let (art, image_ids) = placed.art.finish(bounds.min);
        let properties = normalised(&self.map.properties);
        let title = ["name", "title"].iter().filter_map(|key| properties.get(*key));
        let name = title.map(|name| name.trim()).find(|name| !name.is_empty());
        let name = printable(name.unwrap_or(&self.map.name));
        let [width, height] = bounds.size().map(|side| side as u32);
        let level = Level { name, width, height, cells, shapes, entities, properties, art };
        // Whatever is imported must also be accepted when it is received.
        validate(&level)?;
        Ok((level, image_ids))
    }
}

/// The tiles that hold everything that has been placed, and the box `extra`.
fn bounds(placed: &Placement, extra: Option<Rect>) -> Rect {
    let entities = placed.entities.list.iter().flat_map(|entity| {
        let [x, y] = entity.position;
        let stops = [[0, 0]].iter().chain(&entity.path);
        stops.flat_map(move |[dx, dy]| {
            [[x + dx, y + dy], [x + dx + entity.size[0], y + dy + entity.size[1]]]
        })
    });
    let collision = &placed.colliders.collision;
    let shapes = collision.shapes.iter().flat_map(|shape| shape.points.iter().copied());
    let boxes = [Rect::around(entities.chain(shapes)), placed.art.sprite_bounds, extra];
    let tiles = boxes.into_iter().flatten().map(|rect| rect.in_steps(UNITS_PER_TILE));
    let bounds = tiles.chain(collision.extent()).reduce(Rect::union).unwrap_or_default();
    bounds.union(Rect { min: bounds.min, max: bounds.min.map(|tile| tile + 1) })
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
