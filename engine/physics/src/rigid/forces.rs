//! What acts on a body besides gravity, contacts and joints: characters, and water.

use rapier2d::prelude::{MassProperties, Rotation, Vector};
use serde::{Deserialize, Serialize};

use super::body::{RigidBody, RigidId};
use super::fixed::{TICK_RATE, tiles};
use super::joint::WEIGHT;
use super::shape::RigidShape;
use crate::character::{Moves, Touch};
use crate::geometry::{Rect, TILE, Vec2};
use crate::terrain::{Surface, Terrain};

/// The mass of one tile of water.
const WATER_DENSITY: f32 = 2.0;
/// How quickly water slows a body that is wholly in it.
const WATER_DRAG: f32 = 5.0;

/// Something that a character has done to a body, which the next tick acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Load {
    pub(super) body: RigidId,
    action: Action,
    /// The character's mass, or for a push their force, in hundredths.
    strength: u16,
    point: Vec2,
    velocity: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Action {
    /// They stand on it or hang from it, so their mass moves with it.
    Ride,
    /// They met it for a moment.
    Knock,
    /// They want it to move across at `velocity`.
    Push,
}

impl Load {
    pub(super) fn all_of(moves: &Moves) -> impl Iterator<Item = Self> {
        let reaction = moves.reaction;
        let load = |action, strength, Touch { mover, point, velocity }| Self {
            body: RigidId(mover),
            action,
            strength,
            point,
            velocity,
        };
        let push =
            |(mover, speed)| Touch { mover, point: Vec2::ZERO, velocity: Vec2::new(speed, 0) };
        let loads = [
            reaction.support.map(|touch| load(Action::Ride, reaction.mass, touch)),
            reaction.knock.map(|touch| load(Action::Knock, reaction.mass, touch)),
            moves.pushing.map(|it| load(Action::Push, reaction.push_force, push(it))),
        ];
        loads.into_iter().flatten()
    }

    fn strength(&self) -> f32 {
        f32::from(self.strength) / 100.0
    }

    /// Its point from the centre of `body`, in tiles. A circle is loaded at its centre, since
    /// characters do not turn with it.
    fn arm(&self, body: &RigidBody) -> Vector {
        match body.shape {
            RigidShape::Circle(_) => Vector::ZERO,
            _ => tiles((self.point - body.position()).clamped(32 * TILE)),
        }
    }
}

/// A body together with the characters that it carries, in tiles and seconds.
pub(super) struct LoadedBody {
    pub(super) mass: MassProperties,
    /// The centre of mass, from the body's centre.
    centre: Vector,
    /// The velocity of the centre of mass.
    pub(super) velocity: Vector,
    pub(super) spin: f32,
    pub(super) drag: f32,
    can_turn: bool,
}

impl LoadedBody {
    /// `unit` is the mass of the body's shape at a density of 1.
    pub(super) fn new(
        body: &RigidBody,
        unit: MassProperties,
        turn: Rotation,
        loads: &[&Load],
    ) -> Self {
        let inertia_scale = f32::from(body.material.inertia_scale.max(1));
        let inertia = unit.principal_inertia() * body.mass() / unit.mass() * inertia_scale;
        let mut mass = MassProperties::new(unit.local_com, body.mass(), inertia);
        for load in loads.iter().filter(|load| load.action == Action::Ride) {
            mass += MassProperties::new(turn.inverse() * load.arm(body), load.strength(), 0.0);
        }
        let can_turn = body.material.inertia_scale > 0;
        let spin = if can_turn { body.angular_velocity() } else { 0.0 };
        let centre = turn * mass.local_com;
        let velocity = body.motion.velocity.tiles_per_second() + centre.perp() * spin;
        let mut loaded =
            Self { mass, centre, velocity, spin, drag: body.material.drag(), can_turn };
        loads.iter().for_each(|load| loaded.take(load, body));
        loaded
    }

    fn strike(&mut self, impulse: Vector, arm: Vector) {
        self.velocity += impulse / self.mass.mass();
        if self.can_turn {
            self.spin += (arm - self.centre).perp_dot(impulse) / self.mass.principal_inertia();
        }
    }

    fn take(&mut self, load: &Load, body: &RigidBody) {
        let velocity = tiles(load.velocity.clamped(TILE)) * TICK_RATE;
        let (own, theirs) = (self.mass.mass(), load.strength());
        match load.action {
            Action::Ride => self.strike(velocity * theirs, load.arm(body)),
            // With the reduced mass, a light body is never sent faster than the character went.
            Action::Knock => {
                self.strike(velocity * (own * theirs / (own + theirs)), load.arm(body))
            }
            Action::Push => {
                let way = velocity.x.signum();
                let needed = (velocity.x - self.velocity.x) * way * own;
                let impulse = needed.clamp(0.0, theirs * WEIGHT / TICK_RATE);
                self.strike(Vector::new(impulse * way, 0.0), self.centre);
            }
        }
    }

    /// Adds a tick of buoyancy, and the water's drag. Each quarter of the body is lifted by itself,
    /// which turns a plank level. `area` is in tiles, and `gravity` in tiles a second each second.
    pub(super) fn float(&mut self, body: &RigidBody, area: f32, gravity: f32, terrain: &Terrain) {
        let size = body.shape.bounds().size();
        let height = size.x.min(size.y).max(TILE / 2);
        for corner in [[-1, -1], [1, -1], [1, 1], [-1, 1]] {
            let point = body.level_point(Vec2::new(corner[0] * size.x, corner[1] * size.y) / 4);
            let share = share_in_water(Rect::around(point, Vec2::new(1, height)), terrain) / 4.0;
            let lift = share * area * WATER_DENSITY * gravity / TICK_RATE;
            self.strike(Vector::new(0.0, -lift), tiles(point - body.position()));
            self.drag += share * WATER_DRAG;
        }
    }
}

/// How much of a thin upright box is in tiles of water.
fn share_in_water(probe: Rect, terrain: &Terrain) -> f32 {
    let depth = |cell: Rect| cell.max.y.min(probe.max.y) - cell.min.y.max(probe.min.y);
    let mut wet = 0;
    terrain.for_each_cell_in(probe, |cell, surface| {
        wet += if surface == Surface::Water { depth(Rect::of_cell(cell)) } else { 0 };
    });
    wet as f32 / probe.size().y as f32
}
