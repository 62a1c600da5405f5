//! Makes sure that every spawn is usable, and that there is one.

use std::collections::HashSet;

use super::choices::Choices;
use super::colliders::Colliders;
use super::entities::labelled;
use super::ground_probe::{BODY, GroundProbe};
use super::placement::Placement;
use super::scaled_map::ScaledMap;
use crate::error::Result;
use crate::geometry::Rect;
use crate::limits::{MAX_SPAWNS, grid_area};
use crate::raw::Labels;
use crate::{CollisionShape, Entity, EntityKind, Material, Report, UNITS_PER_TILE as TILE};

/// How far to each side a bad spawn is moved at most, in half tiles.
const NUDGE_STEPS: i32 = 16;
/// Flat ground that is longer than this many tiles is no better to start on.
const IDEAL_RUN: i32 = 7;
/// Headroom of more than this many tiles is no better to start under.
const IDEAL_HEADROOM: i32 = 4;

/// How a level came by its spawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SpawnSource {
    Marked,
    /// The map marks a spawn, but a player cannot stand near it.
    Displaced,
    Chosen,
}

/// Leaves the level with at least one spawn. Also gives the work that the search took.
pub(super) fn place(
    placed: &mut Placement,
    choices: &Choices,
    report: &mut Report,
) -> Result<(SpawnSource, usize)> {
    let map = placed.map;
    let entities = &mut placed.entities.list;
    report.spawns = entities.iter().filter(|entity| entity.is_spawn()).count();
    if let Some(cell) = map.side_file.spawn() {
        entities.retain(|entity| !entity.is_spawn());
        entities.push(spawn_at(map.feet_in(cell)?));
    }
    if let Some(spawn) = entities.iter().find(|entity| entity.is_spawn())
        && spawn.size[1] > 2 * TILE
        && map.side_file.tile_px().or(choices.tile_px).is_none()
    {
        let tiles = f64::from(spawn.size[1]) / f64::from(TILE);
        let guess = format!("the spawn is {tiles:.1} tiles tall, but a player is one");
        report.guess_with_remedy(&guess, "for a larger player set tile_px");
    }

    let bounds = placed.bounds(None);
    grid_area(bounds.size()[0].into(), bounds.size()[1].into())?;
    let fallback = choices.start_px.map(|feet| map.units(feet)).transpose()?;
    let entities = &mut placed.entities.list;
    let mut probe = GroundProbe::new(&placed.colliders.collision, entities, bounds);
    let source = move_to_safety(map, entities, &mut probe, report);
    if entities.iter().any(Entity::is_spawn) {
        return Ok((source, probe.work));
    }
    let found = match fallback {
        Some(feet) => nearest_usable(&mut probe, feet),
        None => best_ground(&mut probe, entities),
    };
    let work = probe.work;
    let feet = found.map_or_else(|| add_ledge(&mut placed.colliders, bounds, report), Ok)?;
    let fault = if source == SpawnSource::Chosen { "marked" } else { "usable" };
    report.guess(format!("no spawn is {fault}; chose safe ground at {}", pixel(map, feet)));
    entities.push(spawn_at(feet));
    Ok((source, work))
}

/// Moves each spawn to safe ground, and removes those that have none nearby.
fn move_to_safety(
    map: ScaledMap,
    entities: &mut Vec<Entity>,
    probe: &mut GroundProbe,
    report: &mut Report,
) -> SpawnSource {
    let mut seen = 0;
    let mut source = SpawnSource::Displaced;
    entities.retain_mut(|entity| {
        if !entity.is_spawn() {
            return true;
        }
        seen += 1;
        if seen > MAX_SPAWNS {
            report.warn(format!("only the first {MAX_SPAWNS} spawns are used"));
            return false;
        }
        // In an exact map, marked spawns stay where they are, safe or not.
        if map.raw.is_exact() {
            return true;
        }
        let marked = entity.feet();
        let from = pixel(map, marked);
        let Some(usable) = nearest_usable(probe, marked) else {
            report.warn(format!("the spawn at {from} has no safe ground near it"));
            return false;
        };
        if (0..2).all(|axis| (usable[axis] - marked[axis]).abs() <= 2 * TILE) {
            source = SpawnSource::Marked;
        }
        // A spawn that is drawn slightly into the floor is moved without a note.
        if usable[0] != marked[0] || (usable[1] - marked[1]).abs() > TILE / 8 {
            let to = pixel(map, usable);
            report.guess(format!("the spawn at {from} is blocked or unsafe; moved it to {to}"));
        }
        entity.position = [0, 1].map(|axis| entity.position[axis] + usable[axis] - marked[axis]);
        true
    });
    if seen == 0 { SpawnSource::Chosen } else { source }
}

/// Adds a ledge above a level that has nowhere to stand, and gives the middle of its top.
fn add_ledge(colliders: &mut Colliders, bounds: Rect, report: &mut Report) -> Result<[i32; 2]> {
    report.warn("the map has nowhere safe to stand, so a ledge was added above it");
    let min = [bounds.min[0] * TILE, (bounds.min[1] - 1) * TILE];
    let max = [min[0] + IDEAL_RUN * TILE, min[1] + TILE];
    colliders.add_undrawn(CollisionShape::of_rect(Rect { min, max }, Material::Solid))?;
    Ok([min[0].midpoint(max[0]), min[1]])
}

fn pixel(map: ScaledMap, point: [i32; 2]) -> String {
    let [x, y] = point.map(|units| f64::from(units) * map.tile_px / f64::from(TILE));
    format!("pixel {x:.0}, {y:.0}")
}

fn spawn_at(feet: [i32; 2]) -> Entity {
    labelled(EntityKind::Spawn, Rect::standing(feet, BODY), &Labels::default())
}

/// `marked` itself if it is safe, and else the closest place to stand.
fn nearest_usable(probe: &mut GroundProbe, marked: [i32; 2]) -> Option<[i32; 2]> {
    let column = probe.column(marked[0])?;
    if column.is_safe(marked[1]) {
        return Some(marked);
    }
    let mut best = None;
    for step in (0..=NUDGE_STEPS).flat_map(|step| [step, -step]).skip(1) {
        let shift = step * TILE / 2;
        // Straight up or down is likelier to be what the author meant.
        let detour = 2 * shift.abs();
        if best.is_some_and(|(cost, _)| cost <= detour) {
            break;
        }
        let x = marked[0] + shift;
        for foothold in probe.column(x)?.footholds() {
            // The roof of a closed room is a last resort.
            let outside =
                foothold.y - BODY[1] < probe.bounds.min[1] * TILE && foothold.y < marked[1] - TILE;
            let cost = detour + (foothold.y - marked[1]).abs() + i32::from(outside) * (1 << 28);
            let candidate = (cost, [x, foothold.y]);
            if best.is_none_or(|best| candidate < best) {
                best = Some(candidate);
            }
        }
    }
    best.map(|(_, feet)| feet)
}

/// A stretch of level ground that ends in the column being looked at.
#[derive(Clone, Copy)]
struct FlatGround {
    y: i32,
    tiles: i32,
}

/// The middle of the leftmost stretch of ground with the most room to run and jump.
fn best_ground(probe: &mut GroundProbe, entities: &[Entity]) -> Option<[i32; 2]> {
    let bounds = probe.bounds;
    let excluded = tiles_to_avoid(entities);
    let mut best: Option<(i32, [i32; 2])> = None;
    // For each amount of headroom, the runs that have at least that much all along.
    let mut runs: [Vec<FlatGround>; IDEAL_HEADROOM as usize + 1] = Default::default();
    for tile_x in bounds.min[0]..bounds.max[0] {
        let x = tile_x * TILE + TILE / 2;
        let Some(column) = probe.column(x) else { break };
        let footholds = column.footholds();
        for (headroom, runs) in (0..).zip(&mut runs) {
            let roomy = footholds.iter().filter(|foothold| {
                let is_clear = !excluded.contains(&[tile_x, (foothold.y - 1).div_euclid(TILE)]);
                let room = foothold.y - foothold.ceiling.max(bounds.min[1] * TILE);
                headroom == 0 || (is_clear && room >= headroom * TILE)
            });
            let extended = roomy.map(|foothold| {
                let before = runs.binary_search_by_key(&foothold.y, |run| run.y);
                FlatGround { y: foothold.y, tiles: 1 + before.map_or(0, |index| runs[index].tiles) }
            });
            *runs = extended.collect();
            for run in runs.iter().rev() {
                let score = score(run.tiles, headroom);
                if best.is_none_or(|(best, _)| score > best) {
                    best = Some((score, [x - run.tiles / 2 * TILE, run.y]));
                }
            }
        }
        if best.is_some_and(|(best, _)| best == score(IDEAL_RUN, IDEAL_HEADROOM)) {
            break;
        }
    }
    best.map(|(_, feet)| feet)
}

/// Any room to run inside the level beats its roof, which has no headroom.
fn score(run_tiles: i32, headroom: i32) -> i32 {
    let can_run = run_tiles >= 3 && headroom > 0;
    100 * i32::from(can_run) + run_tiles.min(IDEAL_RUN) + 2 * headroom
}

/// Tiles beside things that a player should not start on.
fn tiles_to_avoid(entities: &[Entity]) -> HashSet<[i32; 2]> {
    let avoided = entities.iter().filter(|entity| {
        matches!(entity.kind, EntityKind::Enemy | EntityKind::Goal | EntityKind::Spring)
    });
    let centres = avoided.map(|entity| entity.feet().map(|units| (units - 1).div_euclid(TILE)));
    centres.flat_map(|[x, y]| (-2..=2).flat_map(move |dx| [[x + dx, y], [x + dx, y + 1]])).collect()
}
