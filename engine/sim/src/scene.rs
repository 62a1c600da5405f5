//! What to draw on one frame.

use std::ops::Deref;
use std::sync::Arc;

use crate::rules::{Loaded, game_of, state_of};
use crate::world::World;
use crate::{Body, BodyId, Config, Game, PlayerId};

/// When data runs out, things go on as they were for at most this many ticks.
const EXTRAPOLATION_TICKS: f64 = 6.0;

/// A world with its bodies, in order of id.
#[derive(Clone)]
pub struct Moment {
    pub world: World,
    pub bodies: Vec<Body>,
}

impl Moment {
    pub fn new(game: &dyn Loaded, world: World) -> Self {
        Self { bodies: game.bodies(&*world.state, world.tick), world }
    }
}

pub fn find_body(bodies: &[Body], id: BodyId) -> Option<&Body> {
    bodies.get(bodies.binary_search_by_key(&id, |body| body.id).ok()?)
}

/// A time between two moments, or just after the later one.
#[derive(Clone, Copy)]
pub struct Between<'a> {
    pub from: &'a Moment,
    pub to: &'a Moment,
    pub tick: f64,
}

impl<'a> Between<'a> {
    /// `tick` among `moments`, which are in order.
    pub fn find(moments: &'a [Moment], tick: f64) -> Option<Self> {
        let after = moments.partition_point(|moment| (moment.world.tick as f64) < tick);
        let after = after.min(moments.len().checked_sub(1)?);
        let (from, to) = (&moments[after.saturating_sub(1)], &moments[after]);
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

/// One frame of some game. [`Stage::scene`] gives it its types.
#[derive(Clone)]
pub struct Stage<'a> {
    pub game: &'a Arc<dyn Loaded>,
    pub config: &'a Config,
    pub predicted: Between<'a>,
    pub confirmed: Between<'a>,
    pub bodies: Vec<Body>,
    pub newest: &'a [Body],
    pub local: &'a [PlayerId],
}

impl<'a> Stage<'a> {
    /// A stage where nothing is predicted.
    pub fn still(game: &'a Arc<dyn Loaded>, config: &'a Config, at: Between<'a>) -> Self {
        let bodies = at.to.bodies.iter().map(|body| at.place(body)).collect();
        Self {
            game,
            config,
            predicted: at,
            confirmed: at,
            bodies,
            newest: &at.to.bodies,
            local: &[],
        }
    }

    /// The same, if the game is a `G`.
    pub fn scene<G: Game>(&self) -> Option<Scene<'_, G>> {
        Some(Scene { stage: self, game: game_of(&**self.game)? })
    }

    /// The mode and the level.
    pub fn config(&self) -> &'a Config {
        self.config
    }

    /// The players at this machine.
    pub fn local_players(&self) -> &'a [PlayerId] {
        self.local
    }

    /// Every body, placed for this frame: interpolated or predicted, with corrections smoothed.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// One of [`Stage::bodies`].
    pub fn body(&self, id: impl Into<BodyId>) -> Option<&Body> {
        find_body(&self.bodies, id.into())
    }

    /// Every body where the server last said it was.
    pub fn server_bodies(&self) -> &'a [Body] {
        self.newest
    }

    /// The time that local players are drawn at, in ticks.
    pub fn tick(&self) -> f64 {
        self.predicted.tick
    }

    /// The time that a body is drawn at, in ticks.
    pub fn tick_of(&self, id: impl Into<BodyId>) -> f64 {
        self.timeline_of(id.into()).tick
    }

    pub fn is_predicted(&self, body: &Body) -> bool {
        body.touchable || matches!(body.id, BodyId::Player(player) if self.local.contains(&player))
    }

    fn timeline_of(&self, id: BodyId) -> Between<'a> {
        let predicted = find_body(&self.bodies, id).is_none_or(|body| self.is_predicted(body));
        if predicted { self.predicted } else { self.confirmed }
    }
}

/// One frame of a `G`. It has all of [`Stage`]'s methods too.
pub struct Scene<'a, G> {
    stage: &'a Stage<'a>,
    game: &'a G,
}

impl<'a, G: Game> Scene<'a, G> {
    /// The unchanging level.
    pub fn game(&self) -> &'a G {
        self.game
    }

    /// The state that local players are in. It runs ahead of the server and may be corrected.
    pub fn state(&self) -> &'a G::State {
        state_of::<G>(&*self.stage.predicted.to.world.state)
    }

    /// The state as the server decided it, a moment ago.
    pub fn confirmed(&self) -> &'a G::State {
        state_of::<G>(&*self.stage.confirmed.to.world.state)
    }

    /// Whichever of the two a body is drawn from.
    pub fn state_of(&self, id: impl Into<BodyId>) -> &'a G::State {
        state_of::<G>(&*self.stage.timeline_of(id.into()).to.world.state)
    }
}

impl<'a, G> Deref for Scene<'a, G> {
    type Target = Stage<'a>;

    fn deref(&self) -> &Stage<'a> {
        self.stage
    }
}
