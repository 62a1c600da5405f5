//! The rigid bodies and joints of a game.

use std::collections::{BTreeMap, BTreeSet};

use ledgehop_sim::Body;
use ledgehop_sim::debug::{self, Layer};
use serde::{Deserialize, Serialize};

use super::body::{RigidBody, RigidId};
use super::error::{MAX_JOINTS, MAX_RIGID_BODIES, RigidError};
use super::fixed::{from_fixed, to_fixed, to_steps, wrapped};
use super::forces::Load;
use super::joint::{Anchor, Joint, JointId, WEIGHT};
use super::sleep;
use super::solver::{LONGEST_ARM, Solver};
use crate::character::Moves;
use crate::debug_shapes;
use crate::geometry::{Rect, TILE, Vec2};
use crate::mover::Mover;
use crate::terrain::{Surface, Terrain};

const FIRST_ID: u32 = 1 << 30;
const MAX_LOADS: usize = 1024;
/// A body that has fallen this far below the terrain is removed.
const LOST_DEPTH: i32 = 16 * TILE;
/// The least change of speed in one tick that counts as an impact.
const LEAST_IMPACT: i32 = TILE / 12;

/// Rigid bodies, and the joints between them. Keep it in the state.
///
/// On each tick, call [`RigidWorld::step`], move the characters among the movers that it returns,
/// and pass each character's moves to [`RigidWorld::react_to`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Unchecked")]
pub struct RigidWorld {
    gravity: i32,
    made: u32,
    bodies: Vec<RigidBody>,
    joints: Vec<Joint>,
    loads: Vec<Load>,
}

/// A world as a peer or a replay gives it.
#[derive(Deserialize)]
struct Unchecked {
    gravity: i32,
    made: u32,
    bodies: Vec<RigidBody>,
    joints: Vec<Joint>,
    loads: Vec<Load>,
}

impl From<Unchecked> for RigidWorld {
    fn from(Unchecked { gravity, made, mut bodies, mut joints, mut loads }: Unchecked) -> Self {
        bodies.retain(|body| body.shape.check().is_ok());
        bodies.truncate(MAX_RIGID_BODIES);
        joints.truncate(MAX_JOINTS);
        loads.truncate(MAX_LOADS);
        Self { gravity, made, bodies, joints, loads }
    }
}

/// What happened to the rigid bodies on one tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RigidStep {
    /// The movers that were passed in, and then the bodies. Move characters among these.
    pub movers: Vec<Mover>,
    /// The joints that broke, each with where it was.
    pub broken: Vec<(JointId, Vec2)>,
    /// The bodies that were jolted, each with its change of speed in units a tick. Play a thud for them.
    pub impacts: Vec<(RigidId, i32)>,
    /// The bodies that were removed, because they fell 16 tiles below the terrain.
    pub lost: Vec<RigidBody>,
}

impl Default for RigidWorld {
    fn default() -> Self {
        Self::with_gravity(WEIGHT)
    }
}

impl RigidWorld {
    /// An empty world with this downward gravity, in tiles a second each second. The default is 70.
    pub fn with_gravity(gravity: f32) -> Self {
        let gravity = to_fixed(gravity);
        Self { gravity, made: 0, bodies: Vec::new(), joints: Vec::new(), loads: Vec::new() }
    }

    /// Whether it has no bodies.
    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty()
    }

    /// Removes every body and joint. Those that are added later get new ids, so none is drawn
    /// gliding from where an old one was.
    pub fn clear(&mut self) {
        self.bodies.clear();
        self.joints.clear();
        self.loads.clear();
    }

    fn next_id(&mut self) -> u32 {
        self.made = self.made.wrapping_add(1);
        FIRST_ID | (self.made % FIRST_ID)
    }

    /// Adds a body.
    ///
    /// # Errors
    /// If its shape cannot be simulated, or the world is full.
    pub fn add(&mut self, mut body: RigidBody) -> Result<RigidId, RigidError> {
        body.shape.check()?;
        if self.bodies.len() >= MAX_RIGID_BODIES {
            return Err(RigidError::TooManyBodies);
        }
        let id = RigidId(self.next_id());
        body.id = id;
        body.wake();
        self.bodies.push(body);
        Ok(id)
    }

    /// Adds a joint.
    ///
    /// # Errors
    /// If it joins nothing, if a point is too far from its body, or if the world is full.
    pub fn join(&mut self, mut joint: Joint) -> Result<JointId, RigidError> {
        let [first, second] = joint.anchors();
        if self.joints.len() >= MAX_JOINTS {
            return Err(RigidError::TooManyJoints);
        } else if first == second {
            return Err(RigidError::NothingToJoin);
        }
        let mut angles = [0.0; 2];
        for (end, angle) in joint.ends.iter_mut().zip(&mut angles) {
            let Anchor::Body(id) = end.anchor else { continue };
            let body = self.body(id).ok_or(RigidError::NothingToJoin)?;
            *angle = body.angle();
            end.point = (end.point - body.position()).rotated(-body.angle());
            if end.point.length() > LONGEST_ARM {
                return Err(RigidError::FarFromBody);
            }
        }
        joint.rest_angle = to_steps(wrapped(angles[0] - angles[1]));
        let id = JointId(self.next_id());
        joint.id = id;
        wake_ends(&mut self.bodies, &joint);
        self.joints.push(joint);
        Ok(id)
    }

    /// Removes a body, and its joints.
    pub fn remove(&mut self, id: RigidId) -> Option<RigidBody> {
        let body = self.bodies.remove(self.bodies.iter().position(|body| body.id == id)?);
        self.remove_joints(|joint| joint.bodies().any(|other| other == id));
        self.wake_within(body.reach());
        Some(body)
    }

    fn wake_within(&mut self, area: Rect) {
        let asleep = self.bodies.iter_mut().filter(|body| body.is_asleep());
        asleep.filter(|body| body.rect().overlaps(area)).for_each(RigidBody::wake);
    }

    /// Removes a joint.
    pub fn remove_joint(&mut self, id: JointId) -> Option<Joint> {
        self.remove_joints(|joint| joint.id == id).pop()
    }

    fn remove_joints(&mut self, is_unwanted: impl Fn(&Joint) -> bool) -> Vec<Joint> {
        let removed = Vec::from_iter(self.joints.extract_if(.., |joint| is_unwanted(joint)));
        removed.iter().for_each(|joint| wake_ends(&mut self.bodies, joint));
        removed
    }

    /// Every body, in the order that they were added.
    pub fn bodies(&self) -> &[RigidBody] {
        &self.bodies
    }

    /// Every joint, in the order that they were added.
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The body with this id.
    pub fn body(&self, id: RigidId) -> Option<&RigidBody> {
        self.bodies.iter().find(|body| body.id == id)
    }

    /// The body with this id, to strike or move. Whatever rests on it wakes.
    pub fn body_mut(&mut self, id: RigidId) -> Option<&mut RigidBody> {
        self.wake_within(self.body(id)?.reach());
        self.bodies.iter_mut().find(|body| body.id == id)
    }

    /// The joint with this id, to set its motor or its length. Its bodies wake.
    pub fn joint_mut(&mut self, id: JointId) -> Option<&mut Joint> {
        let joint = self.joints.iter_mut().find(|joint| joint.id == id)?;
        wake_ends(&mut self.bodies, joint);
        Some(joint)
    }

    /// Where in the level the two ends of one of its joints are.
    pub fn ends_of(&self, joint: &Joint) -> [Vec2; 2] {
        joint.ends.map(|end| match end.anchor.body().and_then(|id| self.body(id)) {
            Some(body) => body.level_point(end.point),
            None => end.point,
        })
    }

    /// Throws the bodies within `radius` of `centre` away from it, as an explosion does. A body
    /// of one tile and a mass of 1 that is right beside it gains `speed`, in units a tick.
    pub fn blast(&mut self, centre: Vec2, radius: i32, speed: i32) {
        for body in &mut self.bodies {
            let Rect { min, max } = body.shape.bounds();
            let local = (centre - body.position()).rotated(-body.angle());
            let nearest = body
                .level_point(Vec2::new(local.x.clamp(min.x, max.x), local.y.clamp(min.y, max.y)));
            let distance = (nearest - centre).length();
            if distance < radius {
                // The force is in proportion to the size of the body, up to two tiles each way.
                let size = body.shape.bounds().size();
                let area = (size.x as f32 * size.y as f32 / (TILE * TILE) as f32).min(4.0);
                let impulse = speed as f32 * area * (1.0 - distance as f32 / radius as f32);
                let outward =
                    if distance > 1 { nearest - centre } else { body.position() - centre };
                // A blast from the side also lifts, or friction would soon stop what it throws.
                let way = outward - Vec2::new(0, outward.x.saturating_abs() / 3);
                body.apply_impulse(way.with_length(impulse as i32), nearest);
            }
        }
    }

    /// Lets the bodies feel a character's weight, pushes and pulls, from the next tick on.
    /// `moves` is what [`Controller::step`](crate::Controller::step) has just returned.
    pub fn react_to(&mut self, moves: &Moves) {
        for load in Load::all_of(moves) {
            if self.loads.len() < MAX_LOADS
                && let Some(body) = self.bodies.iter_mut().find(|body| body.id == load.body)
            {
                body.wake();
                self.loads.push(load);
            }
        }
    }

    /// Lists the bodies for [`Game::bodies`](ledgehop_sim::Game::bodies), so that they are drawn smoothly.
    pub fn list_bodies(&self, list: &mut Vec<Body>) {
        list.extend(self.bodies.iter().map(RigidBody::to_drawn));
    }

    /// The bodies as characters would meet them if they stood still, for planning a route among them.
    pub fn resting_movers(&self) -> impl Iterator<Item = Mover> {
        self.bodies.iter().filter_map(|body| body.to_mover(body.motion))
    }

    /// Advances the bodies by one tick. `movers` are the game's own platforms and doors, which have
    /// already moved for this tick. Only the bodies that are awake, or touch one that is, are simulated.
    pub fn step(&mut self, terrain: &Terrain, movers: &[Mover]) -> RigidStep {
        let mut step = RigidStep::default();
        step.movers.reserve_exact(movers.len() + self.bodies.len());
        step.movers.extend_from_slice(movers);
        let is_lost = |body: &&RigidBody| body.position().y > terrain.bounds().max.y + LOST_DEPTH;
        let lost = Vec::from_iter(self.bodies.iter().filter(is_lost).map(RigidBody::id));
        step.lost.extend(lost.into_iter().filter_map(|id| self.remove(id)));
        for body in self.bodies.iter_mut().filter(|body| body.is_asleep()) {
            if body.surroundings != sleep::surroundings(body, terrain, movers) {
                body.wake();
            }
        }
        for joint in self.joints.iter().filter(|joint| joint.is_driven()) {
            wake_ends(&mut self.bodies, joint);
        }

        let before = Vec::from_iter(self.bodies.iter().map(|body| body.motion));
        let mut broken = self.simulate(terrain, movers);
        broken.extend(self.joints.iter().filter(|it| is_dug_out(it, terrain)).map(Joint::id));
        for joint in self.remove_joints(|joint| broken.contains(&joint.id)) {
            step.broken.push((joint.id, self.ends_of(&joint)[0]));
        }
        for (body, before) in self.bodies.iter().zip(before) {
            step.movers.extend(body.to_mover(before));
            let jolt = (body.velocity() - before.velocity.rounded()).length();
            step.impacts.extend((jolt >= LEAST_IMPACT).then_some((body.id, jolt)));
        }
        debug::draw(|drawing| {
            debug_shapes::add_surroundings(drawing, terrain, movers);
            self.bodies.iter().for_each(|body| body.draw(drawing));
            for ends in self.joints.iter().map(|joint| self.ends_of(joint)) {
                drawing.add(Layer::Joints, debug_shapes::path(ends));
                drawing.add(Layer::Joints, debug::Shape::Circle(ends[0].in_tiles(), 0.1));
            }
        });
        step
    }

    /// Moves the bodies that are awake, and returns the joints that this has broken.
    fn simulate(&mut self, terrain: &Terrain, movers: &[Mover]) -> BTreeSet<JointId> {
        let loads = std::mem::take(&mut self.loads);
        let active = sleep::active(&self.bodies, &self.joints);
        let Some(&first) = active.first() else { return BTreeSet::new() };
        let mut loads_on: BTreeMap<RigidId, Vec<&Load>> = BTreeMap::new();
        loads.iter().for_each(|load| loads_on.entry(load.body).or_default().push(load));

        let mut solver =
            Solver::new(terrain, self.bodies[first].position(), from_fixed(self.gravity));
        for body in active.iter().map(|&at| &self.bodies[at]) {
            solver.add_body(body, loads_on.get(&body.id).map_or(&[], Vec::as_slice));
        }
        let handles = Vec::from_iter(self.joints.iter().map(|joint| solver.add_joint(joint)));
        solver.step(movers);

        for at in active {
            let body = &mut self.bodies[at];
            let before = body.motion;
            body.motion = solver.motion_of(body.id).unwrap_or(before);
            sleep::count_stillness(body, before);
            if body.is_asleep() {
                body.surroundings = sleep::surroundings(body, terrain, movers);
            }
        }

        let solved = self.joints.iter_mut().zip(handles);
        solved
            .filter_map(|(joint, handle)| (!solver.read_joint(joint, handle?)).then_some(joint.id))
            .collect()
    }
}

fn wake_ends(bodies: &mut [RigidBody], joint: &Joint) {
    let is_end = |body: &&mut RigidBody| joint.bodies().any(|id| id == body.id);
    bodies.iter_mut().filter(is_end).for_each(RigidBody::wake);
}

fn is_dug_out(joint: &Joint, terrain: &Terrain) -> bool {
    let is_loose =
        |point| !terrain.touches(Rect::new(point, Vec2::ZERO).grown(TILE / 4), Surface::Solid);
    joint.ends.iter().any(|end| end.anchor == Anchor::Terrain && is_loose(end.point))
}
