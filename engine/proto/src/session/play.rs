//! One setup being played: confirmed worlds, the prediction over them, and what to draw.

use std::sync::Arc;

use super::confirmed::Confirmed;
use super::inputs::LocalInputs;
use super::notice::{Notice, Notices, Stats};
use super::prediction::{Prediction, Predictor};
use super::smoothing::Smoothing;
use super::timing::DrawingTimes;
use ledgehop_sim::body::{find_body, is_predicted_for};
use ledgehop_sim::clock::Seconds;
use ledgehop_sim::moment::{Between, Moment};
use ledgehop_sim::rules::{AnyPilot, Loaded};
use ledgehop_sim::scene::{Stage, Staging};
use ledgehop_sim::world::World;
use ledgehop_sim::{BodyId, Config, PlayerId, Tick, packed};

/// With no word from the server, prediction stops this far past it.
const MOST_TICKS_AHEAD: Tick = 120;
/// A correction is counted as noticeable above this.
const NOTICEABLE_TILES: f32 = 0.125;
/// A highlight is replayed from this long before it to this long after.
const HIGHLIGHT_TICKS: (Tick, Tick) = (150, 45);

pub(super) struct Play {
    pub(super) config: Config,
    pub(super) game: Option<Arc<dyn Loaded>>,
    pub(super) confirmed: Confirmed,
    prediction: Option<Prediction>,
    /// Local players' cues up to here have been heard.
    cued_until: Tick,
    smoothing: Smoothing,
    pilots: Vec<Option<AnyPilot>>,
    pub(super) coming_highlight: Option<Tick>,
    pub(super) highlight: Vec<Moment>,
}

/// The parts of a session that playing a frame needs.
pub(super) struct Turn<'a> {
    pub(super) local: &'a [PlayerId],
    pub(super) inputs: &'a mut LocalInputs,
    pub(super) notices: &'a mut Notices,
    pub(super) stats: &'a mut Stats,
    pub(super) autopilot: Option<u64>,
    pub(super) lag_ticks: Option<f64>,
}

impl Play {
    pub(super) fn new(config: Config, game: Option<Arc<dyn Loaded>>, confirmed: Confirmed) -> Self {
        Self {
            config,
            game,
            confirmed,
            prediction: None,
            cued_until: 0,
            smoothing: Smoothing::default(),
            pilots: Vec::new(),
            coming_highlight: None,
            highlight: Vec::new(),
        }
    }

    /// Whether any of `local` is in the confirmed world.
    pub(super) fn has_seated(&self, local: &[PlayerId]) -> bool {
        let inputs =
            self.confirmed.moments.last().into_iter().flat_map(|newest| &newest.world.inputs);
        inputs.into_iter().any(|(player, _)| local.contains(player))
    }

    /// The newest world that the server has confirmed.
    pub(super) fn newest_world(&self) -> Option<&World> {
        self.confirmed.moments.last().map(|moment| &moment.world)
    }

    pub(super) fn stop_predicting(&mut self) {
        self.prediction = None;
    }

    /// Brings the prediction to `tick`, sampling input for it. True if the input changed.
    pub(super) fn predict(&mut self, tick: Tick, turn: &mut Turn) -> bool {
        let (Some(game), Some(newest)) = (self.game.clone(), self.confirmed.newest) else {
            return false;
        };
        let limit = newest + MOST_TICKS_AHEAD;
        self.reconcile(&*game, (tick - 1).min(limit), turn);
        // Ticks that a slow frame skipped keep the old input, as they do on the server.
        self.advance(&*game, (tick - 1).min(limit), turn);
        if tick <= turn.inputs.sampled {
            self.advance(&*game, tick.min(limit), turn);
            return false;
        }
        self.steer(turn);
        let mut changed = turn.inputs.sample(tick);
        self.advance(&*game, tick.min(limit), turn);
        let Some(prediction) = &self.prediction else { return changed };
        for (local, &player) in turn.local.iter().enumerate() {
            let world = &prediction.current().world;
            changed |= turn.inputs.claim(local, game.claim(&*world.state, world.tick, player));
        }
        changed
    }

    /// Lets computer players set the input, if they are at the controls.
    pub(super) fn steer(&mut self, turn: &mut Turn) {
        let latest =
            self.prediction.as_ref().map(Prediction::current).or(self.confirmed.moments.last());
        let (Some(seed), Some(game), Some(Moment { world, .. })) =
            (turn.autopilot, &self.game, latest)
        else {
            return;
        };
        if self.pilots.is_empty() {
            self.pilots = turn
                .local
                .iter()
                .map(|player| game.pilot(seed.wrapping_add(player.0.into())))
                .collect();
        }
        for (local, (pilot, &player)) in self.pilots.iter_mut().zip(turn.local).enumerate() {
            if let Some(steer) = pilot {
                turn.inputs.set(local, steer(&**game, &*world.state, world.tick, player));
            }
        }
    }

    /// Predicts again from the newest confirmed world, and notes how wrong the last try was.
    fn reconcile(&mut self, game: &dyn Loaded, first_tick: Tick, turn: &mut Turn) {
        let stale = std::mem::take(&mut self.confirmed.changed) || self.prediction.is_none();
        let Some(newest) = self.confirmed.moments.last().filter(|_| stale) else { return };
        let tick = self.prediction.as_ref().map_or(first_tick, Prediction::tick);
        let Turn { local, lag_ticks, .. } = *turn;
        let past = &self.confirmed.moments;
        let predictor = Predictor { game, inputs: turn.inputs, local, past, lag_ticks };
        let better = predictor.replay(newest, tick.min(newest.world.tick + MOST_TICKS_AHEAD));
        let comparable = self.prediction.take().filter(|old| old.tick() == better.tick());
        for (id, offset) in comparable.iter().flat_map(|old| old.errors(&better)) {
            let is_local = matches!(id, BodyId::Player(player) if turn.local.contains(&player));
            if is_local {
                turn.stats.mispredictions += 1;
                turn.stats.corrections +=
                    u64::from(offset.is_none_or(|[x, y]| x.hypot(y) > NOTICEABLE_TILES));
            }
            let body = find_body(&better.current().bodies, id);
            let body = body.filter(|body| is_predicted_for(body, turn.local));
            if let Some((body, offset)) = body.zip(offset) {
                self.smoothing.add(body, offset);
            }
        }
        if let Some(old) = &comparable {
            self.smoothing.launch_new_shots(old.current(), better.current(), turn.local);
        }
        self.prediction = Some(better);
    }

    fn advance(&mut self, game: &dyn Loaded, tick: Tick, turn: &mut Turn) {
        let Turn { local, lag_ticks, .. } = *turn;
        let past = &self.confirmed.moments;
        let predictor = Predictor { game, inputs: turn.inputs, local, past, lag_ticks };
        while let Some(prediction) =
            self.prediction.as_mut().filter(|prediction| prediction.tick() < tick)
        {
            let cues = predictor.advance(prediction);
            if prediction.tick() > self.cued_until {
                self.cued_until = prediction.tick();
                for (player, data) in cues {
                    turn.notices.push(cue(player, data));
                }
            }
        }
    }

    /// Does what follows the drawn time: others' cues, fading corrections, and keeping a highlight.
    pub(super) fn follow(&mut self, drawn_tick: f64, passed: Seconds, turn: &mut Turn) {
        self.smoothing.fade(passed);
        while let Some((_, player, data)) =
            self.confirmed.cues.pop_front_if(|(tick, ..)| *tick as f64 <= drawn_tick + 1.0)
        {
            if self.prediction.is_none() || !turn.local.contains(&player) {
                turn.notices.push(cue(player, data));
            }
        }
        let Some(newest) = self.confirmed.newest else { return };
        turn.stats.frames += 1;
        turn.stats.starved_frames += u64::from(drawn_tick > newest as f64 + 1e-3);
        let (before, after) = HIGHLIGHT_TICKS;
        if let Some(tick) =
            self.coming_highlight.take_if(|tick| newest >= tick.saturating_add(after))
        {
            let near = |moment: &&Moment| {
                (tick.saturating_sub(before)..=tick + after).contains(&moment.world.tick)
            };
            self.highlight = self.confirmed.moments.iter().filter(near).cloned().collect();
        }
    }

    pub(super) fn stage<'a>(
        &'a mut self,
        times: DrawingTimes,
        local: &'a [PlayerId],
    ) -> Option<Stage<'a>> {
        let moments = &self.confirmed.moments;
        let confirmed = Between::find(moments, times.confirmed)?;
        let mut stage = Staging::still(self.game.as_ref()?, &self.config, confirmed);
        stage.local = local;
        stage.newest = &moments.last()?.bodies;
        if let Some(Prediction { moments: [from, to] }) = &self.prediction {
            let tick = times.predicted.clamp(from.world.tick as f64, to.world.tick as f64);
            stage.predicted = Between { from, to, tick };
            stage.bodies = self.smoothing.place(&stage);
        }
        Some(stage.finish())
    }
}

fn cue(player: PlayerId, data: Vec<u8>) -> Notice {
    Notice::Signal(packed::Signal { player: Some(player), data }.into())
}
