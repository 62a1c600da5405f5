//! Which bodies have to be simulated on a tick.

use std::collections::BTreeMap;

use ledgehop_sim::rng::scramble;

use super::body::{Motion, RigidBody, RigidId, SLEEP_TICKS};
use super::fixed::{TICK_RATE, to_radians};
use super::joint::Joint;
use crate::geometry::{Rect, TILE};
use crate::mover::Mover;
use crate::spatial::SpatialIndex;
use crate::terrain::Terrain;

/// A body is still while no part of it moves faster than this, in tiles a second.
const STILL_SPEED: f32 = 0.15;

/// Changes when a tile or a mover near `body` does, nearly always.
pub(super) fn surroundings(body: &RigidBody, terrain: &Terrain, movers: &[Mover]) -> u16 {
    let near = body.rect().grown(TILE / 4);
    let tiles = terrain.cells_under(near).map(|cell| i32::from(terrain.tile(cell).0));
    let movers = movers.iter().filter(|mover| mover.rect.overlaps(near));
    let corners =
        movers.flat_map(|Mover { rect: Rect { min, max }, .. }| [min.x, min.y, max.x, max.y]);
    tiles.chain(corners).fold(0, |sum: u64, value| scramble(sum.wrapping_add(1) ^ value as u64))
        as u16
}

/// The places of the bodies that are awake, and of those that they touch or are joined to.
pub(super) fn active(bodies: &[RigidBody], joints: &[Joint]) -> Vec<usize> {
    let mut active = Vec::from_iter((0..bodies.len()).filter(|&at| !bodies[at].is_asleep()));
    if active.is_empty() || active.len() == bodies.len() {
        return active;
    }
    let asleep = bodies.iter().enumerate().filter(|(_, body)| body.is_asleep());
    let by_place = SpatialIndex::new(asleep.clone().map(|(at, body)| (at, body.rect())));
    let mut waiting = BTreeMap::from_iter(asleep.map(|(at, body)| (body.id, at)));
    let mut joined: BTreeMap<RigidId, Vec<RigidId>> = BTreeMap::new();
    for joint in joints {
        joint.bodies().for_each(|id| joined.entry(id).or_default().extend(joint.bodies()));
    }
    let mut next = 0;
    while let Some(&at) = active.get(next) {
        let touched = by_place.overlapping(bodies[at].reach()).map(|other| bodies[other].id);
        let neighbours = touched.chain(joined.remove(&bodies[at].id).unwrap_or_default());
        active.extend(neighbours.filter_map(|id| waiting.remove(&id)));
        next += 1;
    }
    active.sort_unstable();
    active
}

/// Counts another tick for a body that has just moved from `before`.
pub(super) fn count_stillness(body: &mut RigidBody, before: Motion) {
    let origin = body.position();
    let moved = body.motion.position.tiles_from(origin) - before.position.tiles_from(origin);
    let radius = body.shape.bounds().size().length() as f32 / (2 * TILE) as f32;
    let turned = to_radians(body.motion.angle.wrapping_sub(before.angle)).abs() * radius;
    let is_still = (moved.length() + turned) * TICK_RATE < STILL_SPEED;
    body.still_ticks =
        if is_still { body.still_ticks.saturating_add(1).min(SLEEP_TICKS) } else { 0 };
}
