//! Worlds with their bodies, and the times between them.

use crate::rules::Loaded;
use crate::world::World;
use crate::{Body, BodyId};

/// When data runs out, things go on as they were for at most this many ticks.
const EXTRAPOLATION_TICKS: f64 = 6.0;

/// A world with its bodies, in order of id.
#[derive(Clone)]
pub struct Moment {
    /// The world.
    pub world: World,
    /// Its bodies.
    pub bodies: Vec<Body>,
}

impl Moment {
    /// Asks `game` for the bodies in `world`.
    pub fn new(game: &dyn Loaded, world: World) -> Self {
        Self { bodies: game.bodies(&*world.state, world.tick), world }
    }
}

/// One of `bodies`, which are in order of id.
pub fn find_body(bodies: &[Body], id: BodyId) -> Option<&Body> {
    bodies.get(bodies.binary_search_by_key(&id, |body| body.id).ok()?)
}

/// A time between two moments, or just after the later one.
#[derive(Clone, Copy)]
pub struct Between<'a> {
    /// The earlier moment.
    pub from: &'a Moment,
    /// The later moment.
    pub to: &'a Moment,
    /// The time, in ticks.
    pub tick: f64,
}

impl<'a> Between<'a> {
    /// `tick` among `moments`, which are in order.
    pub fn find(moments: &'a [Moment], tick: f64) -> Option<Self> {
        let after = moments.partition_point(|moment| (moment.world.tick as f64) < tick);
        let after = after.min(moments.len().checked_sub(1)?);
        let from = &moments[after.saturating_sub(1)];
        let to = &moments[after];
        let tick = tick.max(from.world.tick as f64).min(to.world.tick as f64 + EXTRAPOLATION_TICKS);
        Some(Self { from, to, tick })
    }

    /// Where `body`, one of the later moment's, is at this time.
    pub fn place(&self, body: &Body) -> Body {
        let span = self.to.world.tick.saturating_sub(self.from.world.tick);
        let earlier = find_body(&self.from.bodies, body.id)
            .filter(|earlier| earlier.warps == body.warps && span > 0);
        let Some(earlier) = earlier else { return *body };
        let back = ((self.to.world.tick as f64 - self.tick) / span as f64) as f32;
        let position = [0, 1].map(|axis| {
            body.position[axis] + (earlier.position[axis] - body.position[axis]) * back
        });
        Body {
            position,
            angle: body.angle + shorter_turn(earlier.angle - body.angle) * back,
            ..*body
        }
    }
}

fn shorter_turn(angle: f32) -> f32 {
    use std::f32::consts::{PI, TAU};
    (angle + PI).rem_euclid(TAU) - PI
}
