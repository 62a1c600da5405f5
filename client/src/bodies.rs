//! Points on the bodies that views draw.

use ledgehop_core::Body;

/// The middle of its bottom edge, in tiles.
pub(crate) fn feet_of(body: &Body) -> [f32; 2] {
    [body.position[0], body.position[1] + body.size[1] / 2.0]
}
