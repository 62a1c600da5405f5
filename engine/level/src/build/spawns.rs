//! Makes sure that every spawn is usable, and that there is one.

use std::collections::HashSet;

use super::builder::{Builder, SpawnSource};
use super::ground_probe::{BODY, GroundProbe};
use crate::error::Result;
use crate::geometry::{Rect, add, mul};
use crate::limits::{MAX_SPAWNS, grid_area};
use crate::{Entity, EntityKind, Material, Shape, UNITS_PER_TILE as TILE};

/// How far to each side a bad spawn is moved at most, in half tiles.
const NUDGE_STEPS: i32 = 16;
/// A run of this many tiles with this many clear above is as good as ground gets.
const IDEAL_RUN: i32 = 7;
const IDEAL_HEADROOM: i32 = 4;

impl Builder<'_, '_> {
    pub(super) fn place_spawns(&mut self) -> Result<SpawnSource> {
        self.loader.report.spawns = self.entities.iter().filter(|entity| is_spawn(entity)).count();
        if let Some(cell) = self.side_file.spawn {
            let feet = self.scale.units(mul(add(cell, [0.5, 1.0]), self.map.cell_px))?;
            self.entities.retain(|entity| !is_spawn(entity));
            self.add_entity(spawn_at(feet))?;
        }
        self.suggest_scale();
        let bounds = self.bounds();
        grid_area(bounds.size()[0].into(), bounds.size()[1].into())?;
        let mut probe = GroundProbe::new(&self.terrain, &self.entities);
        let report = &mut self.loader.report;
        let tile_px = self.scale.tile_px;
        let place = |feet: [i32; 2]| {
            let [x, y] = feet.map(|units| f64::from(units) * tile_px / f64::from(TILE));
            format!("pixel {x:.0}, {y:.0}")
        };
        let mut seen = 0;
        let mut start = SpawnSource::Displaced;
        let is_exact = self.map.is_exact();
        self.entities.retain_mut(|entity| {
            if !is_spawn(entity) {
                return true;
            }
            seen += 1;
            if seen > MAX_SPAWNS {
                report.warn(format!("only the first {MAX_SPAWNS} spawns are used"));
                return false;
            }
            if is_exact {
                return true;
            }
            let marked = entity.feet();
            let Some(usable) = nearest_usable(&mut probe, marked, bounds) else {
                report.warn(format!("the spawn at {} has no safe ground near it", place(marked)));
                return false;
            };
            if (0..2).all(|axis| (usable[axis] - marked[axis]).abs() <= 2 * TILE) {
                start = SpawnSource::Marked;
            }
            // Nobody needs to hear of a spawn drawn a hair into the floor.
            if usable[0] != marked[0] || (usable[1] - marked[1]).abs() > TILE / 8 {
                let from = place(marked);
                let to = place(usable);
                report.guess(format!("the spawn at {from} is blocked or unsafe; moved it to {to}"));
            }
            entity.position =
                [0, 1].map(|axis| entity.position[axis] + usable[axis] - marked[axis]);
            true
        });
        let needs_spawn = !self.entities.iter().any(is_spawn);
        let chosen = self.interpretation.start_px.map(|feet| self.scale.units(feet)).transpose()?;
        let found = match chosen {
            _ if !needs_spawn => None,
            Some(feet) => nearest_usable(&mut probe, feet, bounds),
            None => best_ground(&mut probe, bounds, &self.entities),
        };
        self.surveyed = probe.work;
        if needs_spawn {
            let reason = if seen == 0 { "no spawn is marked" } else { "no spawn is usable" };
            let feet = found.map_or_else(|| self.add_ledge(bounds), Ok)?;
            self.loader.report.guess(format!("{reason}; chose safe ground at {}", place(feet)));
            self.add_entity(spawn_at(feet))?;
        }
        // A spawn marked as a point still needs room for a body inside the level.
        let bodies =
            self.entities.iter().filter(|entity| is_spawn(entity)).map(|spawn| body(spawn.feet()));
        self.scenery = bodies.chain(self.scenery).reduce(Rect::union);
        Ok(if seen == 0 { SpawnSource::Chosen } else { start })
    }

    fn suggest_scale(&mut self) {
        let Some(spawn) = self.entities.iter().find(|entity| is_spawn(entity)) else { return };
        if spawn.size[1] > 2 * TILE
            && self.side_file.tile_px.or(self.interpretation.tile_px).is_none()
        {
            let tiles = f64::from(spawn.size[1]) / f64::from(TILE);
            let file = self.side_file.file_name();
            self.loader.report.guess(format!(
                "the spawn is {tiles:.1} tiles tall, but a player is one; \
                 for a larger player set tile_px in {file}"
            ));
        }
    }

    /// Builds somewhere to stand, above a level that has nowhere.
    fn add_ledge(&mut self, bounds: Rect) -> Result<[i32; 2]> {
        self.loader.report.warn("the map has nowhere safe to stand, so a ledge was added above it");
        let min = [bounds.min[0] * TILE, (bounds.min[1] - 1) * TILE];
        let rect = Rect { min, max: [min[0] + IDEAL_RUN * TILE, min[1] + TILE] };
        let material = Material::Solid;
        let points = rect.corners().to_vec();
        self.terrain.add_shape(points.clone(), true, material)?;
        self.unseen_shapes.push(Shape { material, points, closed: true });
        Ok([rect.min[0].midpoint(rect.max[0]), min[1]])
    }
}

fn is_spawn(entity: &Entity) -> bool {
    entity.kind == EntityKind::Spawn
}

fn body([x, y]: [i32; 2]) -> Rect {
    Rect { min: [x - BODY[0] / 2, y - BODY[1]], max: [x + BODY[0] / 2, y] }
}

fn spawn_at(feet: [i32; 2]) -> Entity {
    Entity::filling(EntityKind::Spawn, body(feet))
}

/// `marked` itself if it is safe, and else the closest place to stand.
fn nearest_usable(probe: &mut GroundProbe, marked: [i32; 2], bounds: Rect) -> Option<[i32; 2]> {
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
                foothold.y - BODY[1] < bounds.min[1] * TILE && foothold.y < marked[1] - TILE;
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
fn best_ground(probe: &mut GroundProbe, bounds: Rect, entities: &[Entity]) -> Option<[i32; 2]> {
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
