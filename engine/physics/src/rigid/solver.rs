//! One tick of rapier, in a world that is built anew from the state and then rounded back into it.

use std::collections::BTreeMap;

use rapier2d::prelude::{
    CoefficientCombineRule, ColliderBuilder, ImpulseJointHandle, PhysicsWorld, Pose,
    RigidBodyBuilder, RigidBodyHandle, Vector,
};

use super::body::{Motion, RigidBody, RigidId};
use super::fixed::{Fine, TICK_RATE, angle_of, rotation, tiles, to_steps};
use super::forces::{Load, LoadedBody};
use super::joint::{Anchor, Joint};
use super::obstacles::Obstacles;
use crate::geometry::{Rect, TILE, Vec2};
use crate::mover::Mover;
use crate::terrain::{Surface, Terrain};

const SUBSTEPS: usize = 8;
/// In tiles a second, and radians a second. Anything faster could pass through a wall.
const TOP_SPEED: f32 = 45.0;
const TOP_SPIN: f32 = 40.0;
/// The furthest that a joint's point is from its body's centre.
pub(super) const LONGEST_ARM: i32 = 64 * TILE;

pub(super) struct Solver<'a> {
    world: PhysicsWorld,
    obstacles: Obstacles<'a>,
    handles: BTreeMap<RigidId, RigidBodyHandle>,
    /// What joints to the level are fixed to.
    level: RigidBodyHandle,
    reaches: Vec<Rect>,
}

impl<'a> Solver<'a> {
    /// Positions are taken from `origin`, to keep their precision in a large level.
    pub(super) fn new(terrain: &'a Terrain, origin: Vec2, gravity: f32) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, gravity);
        let parameters = &mut world.integration_parameters;
        parameters.num_solver_iterations = SUBSTEPS;
        parameters.warmstart_joints = true;
        parameters.normalized_prediction_distance = 0.05;
        parameters.max_ccd_substeps = 0;
        // Contacts start afresh on each tick, so softer ones would let a stack sink into itself.
        parameters.contact_softness = parameters.static_contact_softness;
        let level = world.insert_body(RigidBodyBuilder::fixed());
        let obstacles = Obstacles { terrain, origin };
        Self { world, obstacles, handles: BTreeMap::new(), level, reaches: Vec::new() }
    }

    pub(super) fn add_body(&mut self, body: &RigidBody, loads: &[&Load]) {
        let Some(shape) = body.shape.to_rapier() else { return };
        let terrain = self.obstacles.terrain;
        let turn = rotation(body.angle());
        let unit = shape.mass_properties(1.0);
        let mut loaded = LoadedBody::new(body, unit, turn, loads);
        loaded.float(body, unit.mass(), self.world.gravity.y, terrain);
        let velocity = loaded.velocity.clamp_length_max(TOP_SPEED);

        // A body that terrain has been built over stays where it is until it is dug out.
        let is_buried = terrain.kind(body.position().cell()).surface() == Some(Surface::Solid);
        let mut builder =
            if is_buried { RigidBodyBuilder::fixed() } else { RigidBodyBuilder::dynamic() }
                .pose(Pose::from_parts(
                    body.motion.position.tiles_from(self.obstacles.origin),
                    turn,
                ))
                .linear_damping(loaded.drag)
                .angular_damping(loaded.drag)
                .soft_ccd_prediction(TOP_SPEED / TICK_RATE)
                .can_sleep(false);
        if !is_buried {
            builder = builder.linvel(velocity).angvel(loaded.spin.clamp(-TOP_SPIN, TOP_SPIN));
        }
        if body.material.inertia_scale == 0 {
            builder = builder.lock_rotations();
        }
        let collider = ColliderBuilder::new(shape)
            .mass_properties(loaded.mass)
            .friction(body.material.friction())
            .restitution(body.material.bounce())
            .restitution_combine_rule(CoefficientCombineRule::Max);
        self.handles.insert(body.id, self.world.insert(builder, collider).0);
        let gained = (velocity - body.motion.velocity.tiles_per_second()).length().min(TOP_SPEED);
        self.reaches.push(body.reach().grown((gained / TICK_RATE * TILE as f32) as i32));
    }

    /// It is `None` unless the joint's bodies have been added.
    pub(super) fn add_joint(&mut self, joint: &Joint) -> Option<ImpulseJointHandle> {
        let [first, second] = joint.ends.map(|end| match end.anchor {
            Anchor::Body(id) => {
                Some((*self.handles.get(&id)?, tiles(end.point.clamped(LONGEST_ARM))))
            }
            Anchor::Level | Anchor::Terrain => {
                Some((self.level, tiles(end.point - self.obstacles.origin)))
            }
        });
        let (first, second) = first.zip(second).filter(|(first, second)| first.0 != second.0)?;
        let data = joint.to_rapier([first.1, second.1]);
        let handle = self.world.insert_impulse_joint(second.0, first.0, data);
        joint.warm_start(self.world.impulse_joints.get_mut(handle, false)?);
        Some(handle)
    }

    pub(super) fn step(&mut self, movers: &[Mover]) {
        self.obstacles.add_to(&mut self.world, &self.reaches, movers);
        self.world.step_with_events(&self.obstacles, &());
    }

    pub(super) fn motion_of(&self, id: RigidId) -> Option<Motion> {
        let body = &self.world.bodies[*self.handles.get(&id)?];
        let velocity = body.velocity_at_point(body.translation()).clamp_length_max(TOP_SPEED);
        body.translation().is_finite().then(|| Motion {
            position: Fine::at(self.obstacles.origin, body.translation()),
            velocity: Fine::from_tiles_per_second(velocity),
            angle: to_steps(angle_of(body.rotation())),
            spin: to_steps(body.angvel().clamp(-TOP_SPIN, TOP_SPIN) / TICK_RATE),
        })
    }

    /// Keeps a joint's impulses for the next tick. False if it has broken.
    pub(super) fn read_joint(&self, joint: &mut Joint, handle: ImpulseJointHandle) -> bool {
        let solved = self.world.impulse_joints.get(handle);
        solved.is_none_or(|solved| joint.keep_impulses(solved, 1.0 / TICK_RATE / SUBSTEPS as f32))
    }
}
