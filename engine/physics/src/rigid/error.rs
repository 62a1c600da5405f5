//! Why a body or a joint was refused.

use crate::geometry::Vec2;

/// The most bodies in a [`RigidWorld`](crate::RigidWorld).
pub const MAX_RIGID_BODIES: usize = 512;
/// The most joints in a [`RigidWorld`](crate::RigidWorld).
pub const MAX_JOINTS: usize = 1024;

/// Why a body or a joint was not added. The world is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RigidError {
    /// The body, whose size this is, is too small or too large.
    #[error("a body is from 16 to 8,192 units (1/16 to 32 tiles) each way, and not {} by {}", .0.x, .0.y)]
    Size(Vec2),
    /// The corners are not those of a convex polygon.
    #[error("a convex body has 3 to 12 corners, in order around it, with no three in a line")]
    NotConvex,
    /// The world has [`MAX_RIGID_BODIES`] already.
    #[error("a world has at most {MAX_RIGID_BODIES} rigid bodies")]
    TooManyBodies,
    /// The world has [`MAX_JOINTS`] already.
    #[error("a world has at most {MAX_JOINTS} joints")]
    TooManyJoints,
    /// The joint names a body that the world does not have, or does not join a body to something else.
    #[error("a joint needs a body that is in the world, and something else to join it to")]
    NothingToJoin,
    /// A point of the joint is too far from the body that it is on.
    #[error("a joint's point is within 64 tiles of the centre of its body")]
    FarFromBody,
}
