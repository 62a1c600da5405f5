//! Rigid bodies and joints.
//!
//! The state keeps them as whole numbers. On each tick a rapier world is built for the bodies that
//! are awake, stepped once, and rounded back, so the solver hides nothing from a rollback.

mod body;
mod chain;
mod error;
mod fixed;
mod forces;
mod joint;
mod obstacles;
mod shape;
mod sleep;
mod solver;
mod world;

pub use body::{RigidBody, RigidId};
pub use chain::Chain;
pub use error::{MAX_JOINTS, MAX_RIGID_BODIES, RigidError};
pub use joint::{Anchor, Joint, JointId};
pub use shape::RigidShape;
pub use world::{RigidStep, RigidWorld};
