//! What to draw on one frame.

use std::ops::Deref;
use std::sync::Arc;

use crate::body::{find_body, is_predicted_for};
use crate::moment::Between;
use crate::rules::{Loaded, game_of, state_of};
use crate::{Body, BodyId, Config, Game, PlayerId, Thing};

/// One frame of some game. [`Stage::scene`] gives it its types.
#[derive(Clone)]
pub struct Stage<'a> {
    /// The loaded game.
    pub game: &'a Arc<dyn Loaded>,
    /// What it was loaded from.
    pub config: &'a Config,
    /// The time that local players are drawn at.
    pub predicted: Between<'a>,
    /// The time that everything else is drawn at.
    pub confirmed: Between<'a>,
    /// Every body, placed for this frame.
    pub bodies: Vec<Body>,
    /// Every body where the server last said it was.
    pub newest: &'a [Body],
    /// The players at this machine.
    pub local: &'a [PlayerId],
}

impl<'a> Stage<'a> {
    /// A frame in which nothing is predicted.
    pub fn still(game: &'a Arc<dyn Loaded>, config: &'a Config, at: Between<'a>) -> Self {
        let bodies = at.to.bodies.iter().map(|body| at.place(body)).collect();
        let newest = &at.to.bodies;
        Self { game, config, predicted: at, confirmed: at, bodies, newest, local: &[] }
    }

    /// Whether `body` is drawn from the predicted world.
    pub fn is_predicted(&self, body: &Body) -> bool {
        is_predicted_for(body, self.local)
    }

    fn timeline_of(&self, id: BodyId) -> Between<'a> {
        let predicted = find_body(&self.bodies, id).is_none_or(|body| self.is_predicted(body));
        if predicted { self.predicted } else { self.confirmed }
    }

    /// The frame with its types, if the game is a `G`.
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

    /// The same frame on another level, for a game that works out its level from its state.
    pub fn with_game<'b>(&self, game: &'b G) -> Scene<'b, G>
    where
        'a: 'b,
    {
        Scene { stage: self.stage, game }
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

    /// Each thing in a list that has a body on this frame, once, from whichever state it is drawn from.
    pub fn things<T: Thing + 'a>(
        &self,
        list: impl Fn(&'a G::State) -> &'a [T],
    ) -> impl Iterator<Item = (&'a T, &'a Body)> {
        let stage = self.stage;
        let drawn_from = move |things: &'a [T], predicted: bool| {
            let bodies =
                things.iter().filter_map(move |thing| Some((thing, stage.body(thing.id())?)));
            bodies.filter(move |(_, body)| stage.is_predicted(body) == predicted)
        };
        drawn_from(list(self.confirmed()), false).chain(drawn_from(list(self.state()), true))
    }
}

impl<'a, G> Deref for Scene<'a, G> {
    type Target = Stage<'a>;

    fn deref(&self) -> &Stage<'a> {
        self.stage
    }
}
