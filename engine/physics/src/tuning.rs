//! How a character moves, as data.

use serde::{Deserialize, Serialize};

/// A character's movement, in tiles, seconds and ticks. Read it from a file, where a field that is
/// left out keeps its default, or write `Tuning { jump_speed: 20.0, ..Tuning::default() }`. Always end
/// with `..Tuning::default()`, since a later release may add fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    /// The body's width.
    pub width: f32,
    /// The body's height.
    pub height: f32,
    /// Top running speed.
    pub run_speed: f32,
    /// Acceleration on the ground, for starting, turning and stopping.
    pub run_acceleration: f32,
    /// The share of `run_acceleration` which applies in the air.
    pub air_control: f32,
    /// The share of `run_acceleration` which slows a character who is going faster than they can run.
    pub overspeed_drag: f32,
    /// Downward acceleration.
    pub gravity: f32,
    /// Below this vertical speed gravity is halved, while jump is held.
    pub apex_speed: f32,
    /// Top falling speed.
    pub fall_speed: f32,
    /// Top falling speed while down is held.
    pub fast_fall_speed: f32,
    /// Upward speed of a jump.
    pub jump_speed: f32,
    /// For how long holding jump keeps `jump_speed`.
    pub jump_sustain_ticks: u8,
    /// For how long after leaving the ground a jump still works.
    pub coyote_ticks: u8,
    /// For how long before landing a press of jump still counts.
    pub jump_buffer_ticks: u8,
    /// How far sideways a character is nudged round a corner that their head hits.
    pub corner_correction: f32,
    /// Top falling speed at the start of a wall slide.
    pub wall_slide_speed: f32,
    /// How long `wall_slide_speed` takes to grow to `fall_speed`.
    pub wall_slide_ticks: u8,
    /// How near a wall must be to jump off it. Zero turns wall jumps off.
    pub wall_reach: f32,
    /// Outward speed of a wall jump.
    pub wall_jump_speed: f32,
    /// For how long steering is held after a wall jump.
    pub wall_jump_ticks: u8,
    /// Speed on a ladder or a rope.
    pub climb_speed: f32,
    /// Speed at which crates and rigid bodies are pushed.
    pub push_speed: f32,
    /// How many jumps there are in the air, between landings. One is a double jump.
    pub air_jumps: u8,
    /// How long a dash lasts, such as 9. Zero turns dashes off. There is one between landings.
    pub dash_ticks: u8,
    /// Speed during a dash, in any of eight directions.
    pub dash_speed: f32,
    /// Speed at the end of a dash.
    pub dash_end_speed: f32,
    /// Speed across of a jump out of a dash.
    pub dash_jump_speed: f32,
    /// Top speed in water, in any direction.
    pub swim_speed: f32,
    /// Acceleration in water, which also slows a dive.
    pub swim_acceleration: f32,
    /// How fast a character sinks when they do not swim. Below zero, they float.
    pub sink_speed: f32,
    /// Whether a falling character catches a ledge that they steer toward.
    pub ledge_grabs: bool,
    /// How far the grappling rope reaches, such as 7, and at most 32. Zero turns it off.
    pub rope_length: f32,
    /// Acceleration from steering while hanging from a rope or a rigid body.
    pub swing_acceleration: f32,
    /// The character's mass, as rigid bodies feel it. A body of one tile has 1 by default.
    pub mass: f32,
    /// How hard rigid bodies are pushed, in multiples of the weight of a mass of 1.
    pub push_force: f32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            width: 0.75,
            height: 0.9375,
            run_speed: 11.25,
            run_acceleration: 112.5,
            air_control: 0.65,
            overspeed_drag: 0.4,
            gravity: 112.5,
            apex_speed: 5.0,
            fall_speed: 20.0,
            fast_fall_speed: 30.0,
            jump_speed: 13.1,
            jump_sustain_ticks: 12,
            coyote_ticks: 6,
            jump_buffer_ticks: 6,
            corner_correction: 0.5,
            wall_slide_speed: 2.5,
            wall_slide_ticks: 72,
            wall_reach: 0.1875,
            wall_jump_speed: 16.25,
            wall_jump_ticks: 10,
            climb_speed: 7.0,
            push_speed: 4.7,
            air_jumps: 0,
            dash_ticks: 0,
            dash_speed: 30.0,
            dash_end_speed: 20.0,
            dash_jump_speed: 32.0,
            swim_speed: 6.0,
            swim_acceleration: 56.0,
            sink_speed: 1.0,
            ledge_grabs: false,
            rope_length: 0.0,
            swing_acceleration: 28.0,
            mass: 1.0,
            push_force: 2.0,
        }
    }
}
