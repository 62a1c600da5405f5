//! Builds a level: places its layers, gives it a spawn and a goal, and moves it to the origin.

use super::art::ArtBuilder;
use super::choices::Choices;
use super::entities::normalised;
use super::ground_probe::BODY;
use super::objects::ObjectPlacer;
use super::placement::Placement;
use super::plan::LayerPlan;
use super::scaled_map::ScaledMap;
use super::spawns::{self, SpawnSource};
use super::tile_map::{self, ArtLayers, LevelCells};
use super::tile_owners::Owners;
use super::visibility::{self, Visibility};
use super::{goal, greybox, slopes};
use crate::chunk::marks_chunk;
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
    if map.guesses() {
        choices.apply(map, plans, &mut loader.report);
    }
    let visibility = match is_trial {
        true => vec![Visibility::Hidden; plans.len()],
        false if map.guesses() => visibility::decide(plans, map.raw.rooms, &mut loader.report),
        false => plans.iter().map(visibility::as_in_editor).collect(),
    };
    let mut placed = Placement::new(map)?;
    let owners = match is_trial {
        true => Owners::none(map),
        false => Owners::find(map, plans, &mut placed.colliders, loader)?,
    };
    let mut art_layers = ArtLayers::default();
    for (plan, shown) in plans.iter().zip(visibility) {
        let index = placed.art.layer_count();
        let slopes = slopes::outlines(map, plan, plans, &mut loader.report);
        placed.add(plan, shown, &owners, &slopes, loader)?;
        art_layers.of_map_layers.push((placed.art.layer_count() > index).then_some(index));
    }
    let (spawn_source, spawn_work) = place_ends(&mut placed, choices, loader)?;
    if !is_trial {
        let first = (!placed.art.has_tile_layers()).then(|| placed.art.layer_count());
        greybox::draw(&placed.colliders, &mut placed.art, loader)?;
        art_layers.of_collision.extend(first.map_or(0..0, |it| it..placed.art.layer_count()));
    }
    let bounds = bounds(&placed);
    let work = spawn_work + placed.colliders.shape_uses.spent();
    let (mut level, mut art) = assemble(placed, bounds)?;
    if !is_trial {
        let placer = ObjectPlacer { map, corner: bounds.min };
        level.objects = placer.objects(&mut art, loader)?;
        level.values = placer.properties(map.raw.values.clone(), [0.0; 2])?;
        let has_chunks = level.objects.iter().any(|object| marks_chunk(&object.class));
        let cells = LevelCells { bounds, materials: &level.cells };
        level.tiles =
            tile_map::build(owners, cells, (plans, &art_layers), has_chunks, &mut art, loader)?;
    }
    let image_ids;
    (level.art, image_ids) = art.finish(bounds.min);
    // Whatever is imported must also be accepted when it is received.
    validate(&level)?;
    let work = work + level.cells.len();
    loader.report.origin = bounds.min.map(|tile| f64::from(-tile));
    loader.report.cell = map.raw.cell_px.map(|px| px / map.tile_px);
    Ok(BuiltLevel { level, image_ids, spawn_source, work, corner: bounds.min.map(f64::from) })
}

/// Makes sure of a spawn and a goal, if guesses are allowed. Also gives the work that it took.
fn place_ends(
    placed: &mut Placement,
    choices: &Choices,
    loader: &mut Loader,
) -> Result<(SpawnSource, usize)> {
    if !placed.map.guesses() {
        loader.report.spawns = placed.entities.list.iter().filter(|it| it.is_spawn()).count();
        return Ok((SpawnSource::Marked, 0));
    }
    let spawn = spawns::place(placed, choices, &mut loader.report)?;
    goal::place(placed, &mut loader.report)?;
    Ok(spawn)
}

/// The tiles of the map that the level covers.
fn bounds(placed: &Placement) -> Rect {
    // Growing the level to hold what sticks out of the map would move everything else.
    if !placed.map.guesses()
        && placed.map.raw.size_px.is_some()
        && !placed.colliders.collision.cells.is_empty()
    {
        return placed.colliders.collision.grid;
    }
    // A spawn that is marked as a point still needs room for a body inside the level.
    let spawns = placed.entities.list.iter().filter(|entity| entity.is_spawn());
    placed.bounds(spawns.map(|spawn| Rect::standing(spawn.feet(), BODY)).reduce(Rect::union))
}

/// The collision and entities of the level that covers the tiles `bounds`, and its unfinished art.
fn assemble(placed: Placement<'_>, bounds: Rect) -> Result<(Level, ArtBuilder<'_>)> {
    let mut entities = placed.entities.list;
    let (cells, mut shapes) = placed.colliders.collision.into_parts(bounds)?;
    let corners = shapes.iter_mut().flat_map(|shape| &mut shape.points);
    for point in corners.chain(entities.iter_mut().map(|entity| &mut entity.position)) {
        *point = [0, 1].map(|axis| point[axis] - bounds.min[axis] * UNITS_PER_TILE);
    }
    let properties = normalised(&placed.map.raw.properties);
    let title = ["name", "title"].iter().filter_map(|key| properties.get(*key));
    let name = title.map(|name| name.trim()).find(|name| !name.is_empty());
    let name = printable(name.unwrap_or(&placed.map.raw.name));
    let [width, height] = bounds.size().map(|side| side as u32);
    let level = Level {
        name,
        width,
        height,
        cells,
        shapes,
        entities,
        properties,
        file: placed.map.raw.file.clone(),
        is_literal: !placed.map.guesses(),
        ..Level::default()
    };
    Ok((level, placed.art))
}
