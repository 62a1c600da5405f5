//! One predictor for snapshots and rollback: the confirmed world, stepped with unconfirmed input.

use super::cues::Cue;
use super::early_inputs::EarlyInputs;
use super::inputs::LocalInputs;
use crate::wire::packet::MatchChange;
use ledgehop_sim::body::find_body;
use ledgehop_sim::moment::{Between, Moment};
use ledgehop_sim::rules::Loaded;
use ledgehop_sim::sight::Screen;
use ledgehop_sim::world::World;
use ledgehop_sim::{BodyId, Frame, PlayerId, Tick};

/// The predicted worlds, from just before the one that is shown to the one that input is taken for.
pub(super) struct Prediction {
    moments: Vec<Moment>,
    /// Input delay puts it before the newest tick.
    pub(super) shown_tick: Tick,
    outcome: Outcome,
}

/// What the predicted steps have given out.
#[derive(Default)]
struct Outcome {
    /// Local players'.
    cues: Vec<Cue>,
    /// Whether the last step ended the match.
    is_ending: bool,
}

pub(super) struct Predictor<'a> {
    pub(super) game: &'a dyn Loaded,
    pub(super) inputs: &'a LocalInputs,
    pub(super) early_inputs: &'a EarlyInputs,
    pub(super) local: &'a [PlayerId],
    /// The confirmed moments, and if the game rewinds, how far behind they are drawn.
    pub(super) past: &'a [Moment],
    pub(super) lag_ticks: Option<f64>,
}

/// Where a body was wrongly predicted, relative to where it now is. `None` if it has warped.
pub(super) type Misprediction = (BodyId, Option<[f32; 2]>);

impl Predictor<'_> {
    /// Steps `world` once. Others are taken to hold what they last held, unless more is known.
    fn step(&self, world: &mut World, outcome: &mut Outcome) {
        let tick = world.tick + 1;
        let announced = self.early_inputs.match_change_on(tick);
        let match_change = announced.or(outcome.is_ending.then_some(MatchChange::End));
        let events = Vec::from_iter(match_change.map(MatchChange::event));
        let mut frame = Frame::new(tick, world.inputs.clone(), events);
        for (player, input) in &mut frame.inputs {
            *input = match self.local.iter().position(|id| id == player) {
                Some(local) => self.inputs.predict(local, frame.tick, *input),
                None => self.early_inputs.change(*player, frame.tick).unwrap_or(*input),
            };
        }
        frame.set_screens(self.own_screen(world).into_iter().collect());
        let output = world.step(self.game, &frame, false);
        outcome.is_ending = output.match_ended && world.in_match;
        let is_local = |cue: &Cue| self.local.contains(&cue.player);
        outcome.cues.extend(Cue::all_at(tick, output.cues).filter(is_local));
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

    /// Simulates from the newest confirmed world up to `tick` again.
    pub(super) fn replay(&self, tick: Tick, shown_tick: Tick) -> Option<Prediction> {
        let mut world = self.past.last()?.world.clone();
        let shown_tick = shown_tick.min(tick);
        let first = self.past.partition_point(|moment| moment.world.tick < shown_tick);
        let mut moments = self.past[first.saturating_sub(1)..].to_vec();
        let mut outcome = Outcome::default();
        while world.tick < tick {
            self.step(&mut world, &mut outcome);
            if world.tick + 1 >= shown_tick {
                moments.push(Moment::new(self.game, world.clone()));
            }
        }
        Some(Prediction { moments, shown_tick, outcome })
    }

    /// Simulates on to `tick`.
    pub(super) fn advance(&self, prediction: &mut Prediction, tick: Tick) {
        while prediction.tick() < tick {
            let mut world = prediction.current().world.clone();
            self.step(&mut world, &mut prediction.outcome);
            prediction.moments.push(Moment::new(self.game, world));
        }
    }
}

impl Prediction {
    pub(super) fn current(&self) -> &Moment {
        &self.moments[self.moments.len() - 1]
    }

    pub(super) fn tick(&self) -> Tick {
        self.current().world.tick
    }

    /// Moves on to showing `tick`, and forgets what is no longer drawn.
    pub(super) fn show(&mut self, tick: Tick) {
        self.shown_tick = tick.min(self.tick()).max(self.shown_tick);
        self.moments.drain(..self.shown_at().saturating_sub(1));
    }

    fn shown_at(&self) -> usize {
        let at = self.moments.partition_point(|moment| moment.world.tick < self.shown_tick);
        at.min(self.moments.len() - 1)
    }

    pub(super) fn shown(&self) -> &Moment {
        &self.moments[self.shown_at()]
    }

    /// `time`, between the shown moment and the one before.
    pub(super) fn between(&self, time: f64) -> Between<'_> {
        let from = &self.moments[self.shown_at().saturating_sub(1)];
        let to = self.shown();
        Between { from, to, tick: time.clamp(from.world.tick as f64, to.world.tick as f64) }
    }

    /// Those that have been shown, of the ticks after `settled`.
    pub(super) fn shown_cues(&self, settled: Tick) -> Vec<Cue> {
        let is_shown = |cue: &&Cue| settled < cue.tick && cue.tick <= self.shown_tick;
        self.outcome.cues.iter().filter(is_shown).cloned().collect()
    }

    /// How what this shows differs from `better`, a newer prediction of the same tick.
    pub(super) fn errors<'a>(
        &'a self,
        better: &'a Self,
    ) -> impl Iterator<Item = Misprediction> + 'a {
        self.shown().bodies.iter().filter_map(|old| {
            let new = find_body(&better.shown().bodies, old.id)
                .filter(|new| new.position != old.position)?;
            let offset = [0, 1].map(|axis| old.position[axis] - new.position[axis]);
            Some((old.id, (old.warps == new.warps).then_some(offset)))
        })
    }
}
