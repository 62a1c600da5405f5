//! Joints between rigid bodies, as the state keeps them.

use rapier2d::prelude::{
    GenericJoint, GenericJointBuilder, ImpulseJoint, JointAxesMask, JointAxis, MotorModel, Pose,
    RopeJoint, SpringJoint, Vector,
};
use serde::{Deserialize, Serialize};

use super::body::RigidId;
use super::fixed::{from_fixed, rotation, to_fixed, to_radians, to_steps};
use crate::geometry::{TILE, Vec2};

/// Names a joint.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct JointId(pub u32);

/// What one end of a joint is fixed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Anchor {
    /// A point in the level that never gives way.
    Level,
    /// The solid terrain within a quarter of a tile. The joint breaks when that is dug away.
    Terrain,
    /// A body.
    Body(RigidId),
}

impl From<RigidId> for Anchor {
    fn from(id: RigidId) -> Self {
        Self::Body(id)
    }
}

impl Anchor {
    pub(super) fn body(self) -> Option<RigidId> {
        if let Self::Body(id) = self { Some(id) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct End {
    pub(super) anchor: Anchor,
    /// A point in the level. Once the joint is in a world, an end on a body has a local point instead.
    pub(super) point: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Constraint {
    Hinge { limits: Option<[i32; 2]>, motor: Option<Motor> },
    Weld,
    Rope { length: i32 },
    Spring { length: i32, stiffness: i32, damping: i32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Motor {
    radians_per_second: i32,
    torque: i32,
}

/// A hinge, weld, rope or spring. Add it to a [`RigidWorld`](crate::RigidWorld).
///
/// Its points are in the level, with the bodies where they are when it is added. Forces are in
/// multiples of the weight of a mass of 1 under the usual gravity, which is one character's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Joint {
    pub(super) id: JointId,
    pub(super) ends: [End; 2],
    constraint: Constraint,
    /// How far the first body was turned from the second when they were joined.
    pub(super) rest_angle: i32,
    breaking_force: Option<i32>,
    /// What the solver applied across, down and to turn, and then through a limit and a motor.
    /// Starting the next tick from these keeps a loaded chain from stretching.
    impulses: [i32; 5],
}

/// The weight of a mass of 1 under the usual gravity, in the solver's units.
pub(super) const WEIGHT: f32 = 70.0;
const LONGEST: i32 = 4096 * TILE;

fn tiles(length: i32) -> f32 {
    length.clamp(1, LONGEST) as f32 / TILE as f32
}

impl Joint {
    fn new(ends: [(Anchor, Vec2); 2], constraint: Constraint) -> Self {
        Self {
            id: JointId::default(),
            ends: ends.map(|(anchor, point)| End { anchor, point }),
            constraint,
            rest_angle: 0,
            breaking_force: None,
            impulses: [0; 5],
        }
    }

    /// Pins `body` to `other` at `point`, about which it turns. The two do not collide.
    pub fn hinge(body: RigidId, other: impl Into<Anchor>, point: Vec2) -> Self {
        let constraint = Constraint::Hinge { limits: None, motor: None };
        Self::new([(body.into(), point), (other.into(), point)], constraint)
    }

    /// Fixes `body` to `other` at `point`, so that it neither moves nor turns. The two do not collide.
    pub fn weld(body: RigidId, other: impl Into<Anchor>, point: Vec2) -> Self {
        Self::new([(body.into(), point), (other.into(), point)], Constraint::Weld)
    }

    /// Keeps the point `from` on `body` no further from the point `to` on `other` than it is now.
    /// The rope has no weight, and nothing collides with it.
    pub fn rope(body: RigidId, from: Vec2, other: impl Into<Anchor>, to: Vec2) -> Self {
        let constraint = Constraint::Rope { length: (to - from).length() };
        Self::new([(body.into(), from), (other.into(), to)], constraint)
    }

    /// Pulls or pushes the point `from` on `body` back to its present distance from the point `to` on
    /// `other`. `stiffness` is the force for each tile of stretch.
    pub fn spring(
        body: RigidId,
        from: Vec2,
        other: impl Into<Anchor>,
        to: Vec2,
        stiffness: f32,
    ) -> Self {
        let length = (to - from).length();
        let [stiffness, damping] = [stiffness, stiffness / 40.0].map(to_fixed);
        let constraint = Constraint::Spring { length, stiffness, damping };
        Self::new([(body.into(), from), (other.into(), to)], constraint)
    }

    /// Has a hinge's body turn only from `least` to `most` radians clockwise of how it lies now.
    #[must_use]
    pub fn with_limits(mut self, least: f32, most: f32) -> Self {
        if let Constraint::Hinge { limits, .. } = &mut self.constraint {
            *limits = Some([least, most].map(to_steps));
        }
        self
    }

    /// The same with a [motor](Self::set_motor).
    #[must_use]
    pub fn with_motor(mut self, radians_per_second: f32, torque: f32) -> Self {
        self.set_motor(radians_per_second, torque);
        self
    }

    /// Sets a spring's force against each tile a second of motion. The default is 1/40 of its stiffness.
    #[must_use]
    pub fn with_damping(mut self, force: f32) -> Self {
        if let Constraint::Spring { damping, .. } = &mut self.constraint {
            *damping = to_fixed(force);
        }
        self
    }

    /// Has it break under more than `force`.
    #[must_use]
    pub fn breaking_at(self, force: f32) -> Self {
        Self { breaking_force: Some(to_fixed(force)), ..self }
    }

    /// Drives a hinge's body clockwise at this speed, with at most `torque`: a force at one tile from
    /// the hinge. With a speed of zero it is a brake. Other joints have no motor.
    pub fn set_motor(&mut self, radians_per_second: f32, torque: f32) {
        if let Constraint::Hinge { motor, .. } = &mut self.constraint {
            let [radians_per_second, torque] = [radians_per_second, torque].map(to_fixed);
            *motor = Some(Motor { radians_per_second, torque });
        }
    }

    /// Sets the length of a rope, or the length at which a spring rests. Other joints have none.
    pub fn set_length(&mut self, new_length: i32) {
        if let Constraint::Rope { length } | Constraint::Spring { length, .. } =
            &mut self.constraint
        {
            *length = new_length;
        }
    }

    /// Its id, once it has been added to a world.
    pub fn id(&self) -> JointId {
        self.id
    }

    /// What its two ends are fixed to.
    pub fn anchors(&self) -> [Anchor; 2] {
        self.ends.map(|end| end.anchor)
    }

    /// The length of a rope or a spring, which a view would draw as a line.
    pub fn length(&self) -> Option<i32> {
        match self.constraint {
            Constraint::Rope { length } | Constraint::Spring { length, .. } => Some(length),
            Constraint::Hinge { .. } | Constraint::Weld => None,
        }
    }

    pub(super) fn bodies(&self) -> impl Iterator<Item = RigidId> + use<> {
        self.anchors().into_iter().filter_map(Anchor::body)
    }

    pub(super) fn is_driven(&self) -> bool {
        matches!(self.constraint, Constraint::Hinge { motor: Some(it), .. } if it.radians_per_second != 0)
    }

    /// The solver's joint from the second end to the first, so that angles are the first body's.
    /// `points` are the ends in their bodies' frames.
    pub(super) fn to_rapier(&self, points: [Vector; 2]) -> GenericJoint {
        let force = |fixed: i32| from_fixed(fixed).max(0.0) * WEIGHT;
        let mut joint = match self.constraint {
            Constraint::Weld => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
            Constraint::Rope { length } => RopeJoint::new(tiles(length)).data,
            Constraint::Spring { length, stiffness, damping } => {
                SpringJoint::new(tiles(length), force(stiffness), force(damping)).data
            }
            Constraint::Hinge { limits, motor } => {
                let mut hinge = GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES);
                if let Some(limits) = limits {
                    let [one, other] = limits.map(|limit| to_radians(limit).clamp(-3.1, 3.1));
                    hinge = hinge.limits(JointAxis::AngX, [one.min(other), one.max(other)]);
                }
                if let Some(Motor { radians_per_second, torque }) = motor {
                    // The gain is so high that only the torque holds the motor back.
                    hinge = hinge
                        .motor_model(JointAxis::AngX, MotorModel::ForceBased)
                        .motor_velocity(JointAxis::AngX, from_fixed(radians_per_second), 1e5)
                        .motor_max_force(JointAxis::AngX, force(torque));
                }
                hinge.build()
            }
        };
        joint.contacts_enabled = self.length().is_some();
        joint.local_frame1 = Pose::from_parts(points[1], rotation(to_radians(self.rest_angle)));
        joint.local_frame2 = Pose::from_translation(points[0]);
        joint
    }

    /// The axis that its limit and its motor act on.
    fn axis(&self) -> usize {
        (if self.length().is_some() { JointAxis::LinX } else { JointAxis::AngX }) as usize
    }

    pub(super) fn warm_start(&self, solved: &mut ImpulseJoint) {
        let [across, down, turning, limit, motor] = self.impulses.map(from_fixed);
        solved.impulses = [across, down, turning].into();
        solved.data.limits[self.axis()].impulse = limit;
        solved.data.motors[self.axis()].impulse = motor;
    }

    /// Keeps the impulses of a substep that lasted `seconds`. False if they have broken the joint.
    pub(super) fn keep_impulses(&mut self, solved: &ImpulseJoint, seconds: f32) -> bool {
        let [across, down, turning] = solved.impulses.into();
        let limit = solved.data.limits[self.axis()].impulse;
        let motor = solved.data.motors[self.axis()].impulse;
        self.impulses = [across, down, turning, limit, motor].map(to_fixed);
        let pull = match self.length() {
            Some(_) => (limit + motor).abs(),
            None => Vector::new(across, down).length(),
        };
        self.breaking_force.is_none_or(|most| pull / seconds <= from_fixed(most) * WEIGHT)
    }
}
