//! Builds a level: places its layers, gives it a spawn and a goal, and moves it to the origin.

use super::choices::Choices;
use super::entities::normalised;
use super::ground_probe::BODY;
use super::placement::Placement;
use super::plan::LayerPlan;
use super::scaled_map::ScaledMap;
use super::spawns::{self, SpawnSource};
use super::visibility::{self, Visibility};
use super::{goal, greybox};
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::loader::Loader;
use crate::stored::validate;
use crate::text::printable;
use crate::{Level, UNITS_PER_TILE};

pub(super) struct BuiltLevel {
    pub(super) level: Level,
    /// The ids of the images that the level uses, in its own order.
    pub(super) image_ids: Vec<usize>,
    pub(super) spawn_source: SpawnSource,
    pub(super) work: usize,
    /// The tile of the map that is the level's top left one.
    pub(super) corner: Point,
}

/// Applies the choices to `plans`, and builds the level that they then describe. A trial is only
/// scored, so it has no grids or backdrops to draw.
pub(super) fn build(
    map: ScaledMap,
    choices: &Choices,
    plans: &mut [LayerPlan],
    is_trial: bool,
    loader: &mut Loader,
) -> Result<BuiltLevel> {
    let map = ScaledMap { tile_px: choices.tile_px.unwrap_or(map.tile_px), ..map };
    choices.apply(plans, map.raw.is_exact(), &mut loader.report);
    let visibility = match is_trial {
        true => vec![Visibility::Hidden; plans.len()],
        false => visibility::decide(plans, map.raw.rooms, &mut loader.report),
    };
    let mut placed = Placement::new(map)?;
    for (plan, shown) in plans.iter().zip(visibility) {
        placed.add(plan, shown, loader)?;
    }
    let (spawn_source, spawn_work) = spawns::place(&mut placed, choices, &mut loader.report)?;
    goal::place(&mut placed, &mut loader.report)?;
    if !is_trial {
        greybox::draw(&placed.colliders, &mut placed.art, loader)?;
    }
    // A spawn that is marked as a point still needs room for a body inside the level.
    let spawns = placed.entities.list.iter().filter(|entity| entity.is_spawn());
    let bodies = spawns.map(|spawn| Rect::standing(spawn.feet(), BODY)).reduce(Rect::union);
    let bounds = placed.bounds(bodies);
    let work = spawn_work + placed.colliders.shape_uses.spent();
    let (level, image_ids) = finish(placed, bounds)?;
    let work = work + level.cells.len();
    loader.report.origin = bounds.min.map(|tile| f64::from(-tile));
    loader.report.cell = map.raw.cell_px.map(|px| px / map.tile_px);
    Ok(BuiltLevel { level, image_ids, spawn_source, work, corner: bounds.min.map(f64::from) })
}

/// The level that covers the tiles `bounds`, and the ids of its images.
fn finish(placed: Placement, bounds: Rect) -> Result<(Level, Vec<usize>)> {
    let mut entities = placed.entities.list;
    let (cells, mut shapes) = placed.colliders.collision.into_parts(bounds)?;
    let corners = shapes.iter_mut().flat_map(|shape| &mut shape.points);
    for point in corners.chain(entities.iter_mut().map(|entity| &mut entity.position)) {
        *point = [0, 1].map(|axis| point[axis] - bounds.min[axis] * UNITS_PER_TILE);
    }
    let (art, image_ids) = placed.art.finish(bounds.min);
    let properties = normalised(&placed.map.raw.properties);
    let title = ["name", "title"].iter().filter_map(|key| properties.get(*key));
    let name = title.map(|name| name.trim()).find(|name| !name.is_empty());
    let name = printable(name.unwrap_or(&placed.map.raw.name));
    let [width, height] = bounds.size().map(|side| side as u32);
    let level = Level { name, width, height, cells, shapes, entities, properties, art };
    // Whatever is imported must also be accepted when it is received.
    validate(&level)?;
    Ok((level, image_ids))
}
