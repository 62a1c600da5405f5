//! The features that the platformer and Burrow share, and their units.

use std::fmt::Display;

use ledgehop_core::physics::{Character, Footing, Rect, TILE, Vec2};
use ledgehop_training::View;

/// A feature of 1 is a speed of 30 tiles a second, which is that of a dash.
pub(crate) const SPEED: i32 = TILE / 2;
/// A feature of 1 is another player who is this far away.
pub(crate) const NEAR: i32 = 16 * TILE;
/// A feature of 1 is a goal that is this far away.
pub(crate) const FAR: i32 = 64 * TILE;

/// Adds the features `NAME_x` and `NAME_y`, in which 1 stands for `unit`.
#[inline(always)]
pub(crate) fn add_vector(view: &mut View, name: impl Display, vector: Vec2, unit: i32) {
    view.feature(format_args!("{name}_x"), vector.x as f32 * (1.0 / unit as f32));
    view.feature(format_args!("{name}_y"), vector.y as f32 * (1.0 / unit as f32));
}

/// How a character who fills `rect` moves, and where they are in a level with these `bounds`.
pub(crate) fn add_movement(view: &mut View, body: &Character, rect: Rect, bounds: Rect) {
    let centre = rect.centre();
    view.feature("level_x", centre.x as f32 / bounds.max.x as f32);
    view.feature("level_y", centre.y as f32 / bounds.max.y as f32);
    add_vector(view, "in_cell", centre - Rect::of_cell(centre.cell()).centre(), TILE / 2);
    add_vector(view, "velocity", body.velocity, SPEED);
    view.feature("faces_left", body.faces_left);
    view.feature("grounded", body.grounded());
    view.feature("climbing", body.footing == Footing::Ladder);
    view.feature("swimming", body.swimming());
    view.feature("wall_sliding", body.wall_sliding());
    view.feature("dashing", body.dashing());
}
