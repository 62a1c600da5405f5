//! Machines that are made of rigid bodies and joints.

use ledgehop_core::physics::{
    Anchor, Chain, Joint, JointId, Rect, RigidBody, RigidError, RigidId, RigidWorld, TILE, Vec2,
};
use serde::{Deserialize, Serialize};

const WHEEL_RADIUS: i32 = TILE * 2 / 5;
const WHEEL_RADIANS_PER_S: f32 = 10.0;
const WHEEL_TORQUE: f32 = 0.5;

pub(crate) fn add_seesaw(world: &mut RigidWorld, rect: Rect) -> Result<(), RigidError> {
    let plank = world.add(RigidBody::rectangle(rect).with_mass(2.0))?;
    world.join(Joint::hinge(plank, Anchor::Level, rect.centre()).with_limits(-0.3, 0.3))?;
    Ok(())
}

pub(crate) fn add_bridge(world: &mut RigidWorld, [from, to]: [Vec2; 2]) -> Result<(), RigidError> {
    Chain::bridge(from, to).between(Anchor::Terrain, Anchor::Terrain).add_to(world)?;
    Ok(())
}

pub(crate) fn add_rope(world: &mut RigidWorld, [top, end]: [Vec2; 2]) -> Result<(), RigidError> {
    Chain::rope(top, end).add_to(world)?;
    Ok(())
}

pub(crate) fn add_ball(world: &mut RigidWorld, [hook, at]: [Vec2; 2]) -> Result<(), RigidError> {
    let ball = world.add(RigidBody::circle(at, TILE).with_mass(30.0))?;
    world.join(Joint::rope(ball, at, Anchor::Level, hook))?;
    Ok(())
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Cart {
    pub(crate) bed: RigidId,
    axles: Vec<JointId>,
    /// -1 for left, 1 for right, or 0 while it brakes.
    direction: i8,
}

impl Cart {
    pub(crate) fn add(world: &mut RigidWorld, rect: Rect) -> Result<Self, RigidError> {
        let bed = world.add(RigidBody::rectangle(rect).with_mass(2.0))?;
        let mut axles = Vec::new();
        for side in [-1, 1] {
            let hub = rect.feet() + Vec2::new(side * rect.size().x / 3, 0);
            let wheel = world.add(RigidBody::circle(hub, WHEEL_RADIUS).with_friction(1.5))?;
            axles.push(world.join(Joint::hinge(wheel, bed, hub).with_motor(0.0, WHEEL_TORQUE))?);
        }
        Ok(Self { bed, axles, direction: 0 })
    }

    /// Taking hold of a joint wakes its bodies, so the motors are set only when they change.
    pub(crate) fn drive(&mut self, world: &mut RigidWorld, direction: i8) {
        if std::mem::replace(&mut self.direction, direction) == direction {
            return;
        }
        for &axle in &self.axles {
            if let Some(joint) = world.joint_mut(axle) {
                joint.set_motor(f32::from(direction) * WHEEL_RADIANS_PER_S, WHEEL_TORQUE);
            }
        }
    }
}
