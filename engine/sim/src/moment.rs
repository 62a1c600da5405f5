//! Worlds with their bodies, and the times between them.

use std::sync::Arc;

use crate::Body;
use crate::body::{blend, find_body};
use crate::rules::Loaded;
use crate::world::World;

/// When data runs out, things go on as they were for at most this many ticks.
const EXTRAPOLATION_TICKS: f64 = 6.0;
/// A shot that first shows further from its maker than this for each tick has not just left them.
const FASTEST_SHOT_TILES: f32 = 1.5;

/// A world with its bodies, in order of id.
#[derive(Clone)]
pub struct Moment {
    /// The world.
    pub world: World,
    /// Its bodies.
    pub bodies: Arc<[Body]>,
}

impl Moment {
    /// Asks `game` for the bodies in `world`.
    pub fn new(game: &dyn Loaded, world: World) -> Self {
        Self { bodies: game.bodies(&*world.state, world.tick).into(), world }
    }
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

    fn span(&self) -> u64 {
        self.to.world.tick.saturating_sub(self.from.world.tick)
    }

    /// How far this time is before the later moment, as a share of the gap between the two.
    pub fn back(&self) -> f32 {
        match self.span() {
            0 => 0.0,
            span => ((self.to.world.tick as f64 - self.tick) / span as f64) as f32,
        }
    }

    /// Where `body`, one of the later moment's, is at this time.
    pub fn place(&self, body: &Body) -> Body {
        let earlier =
            find_body(&self.from.bodies, body.id).copied().or_else(|| self.muzzle_of(body));
        earlier.map_or(*body, |earlier| blend(&earlier, body, self.back()))
    }

    /// A shot that was fired between the two moments, back where its maker was.
    fn muzzle_of(&self, shot: &Body) -> Option<Body> {
        let maker = find_body(&self.from.bodies, shot.fired_by?.into())?;
        let [across, down] = [0, 1].map(|axis| shot.position[axis] - maker.position[axis]);
        let is_near = across.hypot(down) <= FASTEST_SHOT_TILES * self.span() as f32;
        is_near.then_some(Body { position: maker.position, ..*shot })
    }
}
