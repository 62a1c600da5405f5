//! One predictor for snapshots and rollback: the confirmed world, stepped with unconfirmed input.

use super::inputs::LocalInputs;
use ledgehop_sim::body::find_body;
use ledgehop_sim::frame::set_screens;
use ledgehop_sim::moment::{Between, Moment};
use ledgehop_sim::rules::Loaded;
use ledgehop_sim::sight::Screen;
use ledgehop_sim::world::World;
use ledgehop_sim::{BodyId, Frame, PlayerId, Tick};

/// The predicted world at its newest tick and the one before, for drawing between them.
pub(super) struct Prediction {
    pub(super) moments: [Moment; 2],
}

pub(super) struct Predictor<'a> {
    pub(super) game: &'a dyn Loaded,
    pub(super) inputs: &'a LocalInputs,
    pub(super) local: &'a [PlayerId],
    /// The confirmed moments, and if the game rewinds, how far behind they are drawn.
    pub(super) past: &'a [Moment],
    pub(super) lag_ticks: Option<f64>,
}

/// Where a body was wrongly predicted, relative to where it now is. `None` if it has warped.
pub(super) type Misprediction = (BodyId, Option<[f32; 2]>);

impl Predictor<'_> {
    /// Steps `world` once. Others are taken to hold what they last held.
    fn step(&self, world: &mut World, muted: bool) -> Vec<(PlayerId, Vec<u8>)> {
        let mut frame = Frame::new(world.tick + 1, world.inputs.clone(), Vec::new());
        for (player, input) in &mut frame.inputs {
            if let Some(local) = self.local.iter().position(|id| id == player) {
                *input = self.inputs.predict(local, frame.tick, *input);
            }
        }
        set_screens(&mut frame, self.own_screen(world).into_iter().collect());
        world.step(self.game, &frame, muted).cues
    }

    /// What this client shows as it plays the tick after `world`'s.
    fn own_screen(&self, world: &World) -> Option<Screen> {
        let drawn = Between::find(self.past, (world.tick + 1) as f64 - self.lag_ticks?)?;
        Some(Screen {
            players: self.local.into(),
            past: [drawn.from.bodies.clone(), drawn.to.bodies.clone()],
            back: drawn.back(),
            present: self.game.bodies(&*world.state, world.tick).into(),
        })
    }

    /// Simulates from `confirmed` up to `tick` again, in silence.
    pub(super) fn replay(&self, confirmed: &Moment, tick: Tick) -> Prediction {
        let mut world = confirmed.world.clone();
        while world.tick + 1 < tick {
            self.step(&mut world, true);
        }
        let previous = Moment::new(self.game, world.clone());
        if world.tick < tick {
            self.step(&mut world, true);
        }
        Prediction { moments: [previous, Moment::new(self.game, world)] }
    }

    /// Simulates one more tick for the first time, and returns local players' cues.
    pub(super) fn advance(&self, prediction: &mut Prediction) -> Vec<(PlayerId, Vec<u8>)> {
        let mut world = prediction.current().world.clone();
        let mut cues = self.step(&mut world, false);
        cues.retain(|(player, _)| self.local.contains(player));
        prediction.moments.swap(0, 1);
        prediction.moments[1] = Moment::new(self.game, world);
        cues
    }
}

impl Prediction {
    pub(super) fn current(&self) -> &Moment {
        &self.moments[1]
    }

    pub(super) fn tick(&self) -> Tick {
        self.current().world.tick
    }

    /// How this differs from `better`, a newer prediction of the same tick.
    pub(super) fn errors<'a>(
        &'a self,
        better: &'a Self,
    ) -> impl Iterator<Item = Misprediction> + 'a {
        self.current().bodies.iter().filter_map(|old| {
            let new = find_body(&better.current().bodies, old.id)
                .filter(|new| new.position != old.position)?;
            let offset = [0, 1].map(|axis| old.position[axis] - new.position[axis]);
            Some((old.id, (old.warps == new.warps).then_some(offset)))
        })
    }
}
