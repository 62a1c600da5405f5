//! Builds a level: places its layers, gives it a spawn and a goal, and moves it to the origin.

use super::choices::Choices;
use super::entities::{labelled, normalised};
use super::ground_probe::BODY;
use super::placement::Placement;
use super::plan::LayerPlan;
use super::scaled_map::ScaledMap;
use super::spawns::{self, SpawnPlacer, SpawnSource};
use super::visibility::{self, Visibility};
use super::{goal, greybox};
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::level::unlinked_doors;
use crate::limits::grid_area;
use crate::loader::Loader;
use crate::raw::Labels;
use crate::stored::validate;
use crate::text::{printable, quoted};
use crate::{EntityKind, Level, Report, UNITS_PER_TILE};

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
    let (spawn_source, spawn_work) = place_spawns(&mut placed, choices, &mut loader.report)?;
    place_goal(&mut placed, &mut loader.report)?;
    if !is_trial {
        greybox::draw(&placed.colliders, &mut placed.art, loader)?;
    }
    // A spawn that is marked as a point still needs room for a body inside the level.
    let spawns = placed.entities.list.iter().filter(|entity| entity.is_spawn());
    let bodies = spawns.map(|spawn| Rect::standing(spawn.feet(), BODY)).reduce(Rect::union);
    let bounds = bounds(&placed, bodies);
    let work = spawn_work + placed.colliders.shape_uses.spent();
    let (level, image_ids) = finish(placed, bounds)?;
    let work = work + level.cells.len();
    loader.report.origin = bounds.min.map(|tile| f64::from(-tile));
    loader.report.cell = map.raw.cell_px.map(|px| px / map.tile_px);
    Ok(BuiltLevel { level, image_ids, spawn_source, work, corner: bounds.min.map(f64::from) })
}

fn place_spawns(
    placed: &mut Placement,
    choices: &Choices,
    report: &mut Report,
) -> Result<(SpawnSource, usize)> {
    let map = placed.map;
    let entities = &mut placed.entities.list;
    report.spawns = entities.iter().filter(|entity| entity.is_spawn()).count();
    if let Some(cell) = map.side_file.spawn() {
        entities.retain(|entity| !entity.is_spawn());
        entities.push(spawns::spawn_at(map.feet_in(cell)?));
    }
    if let Some(spawn) = entities.iter().find(|entity| entity.is_spawn())
        && spawn.size[1] > 2 * UNITS_PER_TILE
        && map.side_file.tile_px().or(choices.tile_px).is_none()
    {
        let tiles = f64::from(spawn.size[1]) / f64::from(UNITS_PER_TILE);
        let guess = format!("the spawn is {tiles:.1} tiles tall, but a player is one");
        report.guess_with_remedy(&guess, "for a larger player set tile_px");
    }
    let bounds = bounds(placed, None);
    grid_area(bounds.size()[0].into(), bounds.size()[1].into())?;
    let fallback = choices.start_px.map(|feet| map.units(feet)).transpose()?;
    let placer = SpawnPlacer { map, bounds, fallback, report };
    placer.place(&mut placed.entities.list, &mut placed.colliders)
}

fn place_goal(placed: &mut Placement, report: &mut Report) -> Result<()> {
    let map = placed.map;
    let entities = &mut placed.entities.list;
    let exits = std::mem::take(&mut placed.exits);
    if unlinked_doors(entities).next().is_some() {
        report.guess("a door that no plate opens is no wall");
    }
    let goal_at = |rect| labelled(EntityKind::Goal, rect, &Labels::default());
    if let Some(cell) = map.side_file.goal() {
        let rect = Rect::standing(map.feet_in(cell)?, [UNITS_PER_TILE, 2 * UNITS_PER_TILE]);
        entities.retain(|entity| entity.kind != EntityKind::Goal);
        entities.push(goal_at(rect));
    } else if !map.raw.is_exact()
        && entities.iter().all(|entity| entity.kind != EntityKind::Goal)
        && let Some(exit) = goal::guess(exits, entities, map.raw.rooms > 1)
    {
        let guess = format!("no goal is marked, so {} is it", quoted(&exit.name));
        report.guess_with_remedy(&guess, "set goal");
        entities.push(goal_at(exit.rect));
    }
    Ok(())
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
    let grid = (!collision.cells.is_empty()).then_some(collision.grid);
    let bounds = tiles.chain(grid).reduce(Rect::union).unwrap_or_default();
    bounds.union(Rect { min: bounds.min, max: bounds.min.map(|tile| tile + 1) })
}
