//! The classes of object that the maps use.

use ledgehop_core::physics::{Mover, MoverKind, Rect, TILE, Track, Vec2, units_per_tick};
use ledgehop_core::{LoadError, Tick};
use ledgehop_level::{Object, ObjectId};
use serde::{Deserialize, Serialize};

const LIFT_SIZE: Vec2 = Vec2::new(3 * TILE, TILE / 2);
const LIFT_REST_TICKS: u32 = 40;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Class {
    Spawn,
    Gem,
    Sign { text: String },
    Lever { opens: ObjectId },
    Gate,
    Exit { to: Destination },
    Lift { speed: f32 },
    Frog,
    Bat,
    Block,
    Seesaw,
    Bridge,
    Rope,
    WreckingBall,
    Cart,
    CameraZone,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Destination {
    Yard,
    Cave,
}

impl Destination {
    pub(crate) fn level(self) -> &'static str {
        match self {
            Self::Yard => "yard",
            Self::Cave => "cave",
        }
    }
}

/// The two ends of an object that is drawn as a line.
pub(crate) fn ends(object: &Object<Class>) -> Result<[Vec2; 2], LoadError> {
    let ends = object.points[..].try_into();
    ends.map_err(|_| format!("object {} must be a line of two points", object.editor_id).into())
}

/// Where an object is on this tick, if it is a lift.
pub(crate) fn lift(object: &Object<Class>, tick: Tick) -> Option<Mover> {
    let Class::Lift { speed } = object.data else { return None };
    let speed = units_per_tick(speed);
    let track = Track::new(&object.points, speed, LIFT_REST_TICKS);
    let moved = track.at(tick) - track.at(tick.saturating_sub(1));
    let rect = Rect::around(track.at(tick), LIFT_SIZE);
    Some(Mover::new(object.id.0, MoverKind::OneWay, rect, moved))
}
