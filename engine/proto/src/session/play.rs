//! One setup being played: confirmed worlds, the prediction over them, and what to draw.

use super::confirmed::Confirmed;
use super::cues::{Cue, PlayedCues};
use super::desync::Desync;
use super::early_inputs::EarlyInputs;
use super::inputs::LocalInputs;
use super::notice::{Notices, Stats};
use super::prediction::{Prediction, Predictor};
use super::smoothing::Smoothing;
use super::timing::DrawingTimes;
use ledgehop_sim::body::{find_body, is_predicted_for};
use ledgehop_sim::clock::Seconds;
use ledgehop_sim::moment::{Between, Moment};
use ledgehop_sim::rules::AnyPilot;
use ledgehop_sim::scene::Stage;
use ledgehop_sim::world::World;
use ledgehop_sim::{BodyId, Config, PlayerId, Rules, Tick};

/// With no word from the server, prediction stops this far past it.
const MOST_TICKS_AHEAD: Tick = 120;
/// After a longer frame, a computer player steers only this many of the ticks that it skipped.
const MOST_STEERED_TICKS: Tick = 8;
/// A correction is counted as noticeable above this.
const NOTICEABLE_TILES: f32 = 0.125;
/// A highlight is replayed from this long before it to this long after.
const LEAD_UP_TICKS: Tick = 150;
const AFTERMATH_TICKS: Tick = 45;

#[derive(Default)]
pub(super) struct Play {
    pub(super) config: Config,
    pub(super) confirmed: Confirmed,
    prediction: Option<Prediction>,
    pub(super) early_inputs: EarlyInputs,
    pub(super) played_cues: PlayedCues,
    smoothing: Smoothing,
    pilots: Vec<Option<Box<dyn AnyPilot>>>,
    pub(super) coming_highlight: Option<Tick>,
    pub(super) highlight: Vec<Moment>,
    /// What has been found to cause this setup's desyncs.
    desync_cause: Option<&'static str>,
}

/// The parts of a session that playing a frame needs.
pub(super) struct FrameContext<'a> {
    pub(super) local: &'a [PlayerId],
    pub(super) inputs: &'a mut LocalInputs,
    pub(super) notices: &'a mut Notices,
    pub(super) stats: &'a mut Stats,
    pub(super) autopilot: Option<u64>,
    pub(super) lag_ticks: Option<f64>,
}

impl Play {
    pub(super) fn new(config: Config, confirmed: Confirmed) -> Self {
        Self { config, confirmed, ..Self::default() }
    }

    /// Whether any of `local` is in the confirmed world.
    pub(super) fn has_seated(&self, local: &[PlayerId]) -> bool {
        let Some(world) = self.newest_world() else { return false };
        world.inputs.iter().any(|(player, _)| local.contains(player))
    }

    /// The newest world that the server has confirmed.
    pub(super) fn newest_world(&self) -> Option<&World> {
        self.confirmed.moments.last().map(|moment| &moment.world)
    }

    /// The world that a view is given as the state at `times`.
    pub(super) fn shown_world(&self, times: DrawingTimes) -> Option<&World> {
        let confirmed = || Between::find(&self.confirmed.moments, times.confirmed).map(|it| it.to);
        Some(&self.prediction.as_ref().map(Prediction::shown).or_else(confirmed)?.world)
    }

    /// The tick and the field at which a desync showed, and its likely cause.
    pub(super) fn explain(&mut self, desync: &Desync, rules: &Rules) -> String {
        let Some(game) = self.confirmed.game.as_deref() else { return String::new() };
        let cause =
            self.desync_cause.get_or_insert_with(|| desync.cause(game, rules, &self.config));
        format!("{}. {cause}", desync.place(game))
    }

    pub(super) fn stop_predicting(&mut self) {
        self.prediction = None;
    }

    /// Brings the prediction to `tick`, sampling input for it, and shows `shown_tick`. True if the input
    /// changed.
    pub(super) fn predict(
        &mut self,
        tick: Tick,
        shown_tick: Tick,
        context: &mut FrameContext,
    ) -> bool {
        let (Some(game), Some(newest)) = (self.confirmed.game.clone(), self.confirmed.newest)
        else {
            return false;
        };
        let limit = newest + MOST_TICKS_AHEAD;
        self.reconcile((tick - 1).min(limit), shown_tick - 1, context);
        let is_new = tick > context.inputs.sampled;
        let mut changed = false;
        // A person's input is read once a frame, so the ticks that a slow frame skipped keep the old
        // input, as they do on the server. A computer player steers each of them.
        let skipped = if context.autopilot.is_some() { MOST_STEERED_TICKS } else { 0 };
        let unpredicted = self.prediction.as_ref().map_or(tick, |it| tick.min(it.tick() + 1));
        for tick in tick.saturating_sub(skipped).max(unpredicted)..=tick {
            self.advance((tick - 1).min(limit), context);
            if tick > context.inputs.sampled {
                self.steer(context);
                changed |= context.inputs.sample(tick);
            }
        }
        self.advance(tick.min(limit), context);
        let Some(prediction) = &mut self.prediction else { return changed };
        prediction.show(shown_tick);
        for (local, &player) in context.local.iter().enumerate().filter(|_| is_new) {
            let world = &prediction.current().world;
            changed |= context.inputs.claim(local, game.claim(&*world.state, world.tick, player));
        }
        changed
    }

    /// Lets computer players set the input, if they are at the controls.
    pub(super) fn steer(&mut self, context: &mut FrameContext) {
        let latest =
            self.prediction.as_ref().map(Prediction::current).or(self.confirmed.moments.last());
        let (Some(seed), Some(game), Some(Moment { world, .. })) =
            (context.autopilot, &self.confirmed.game, latest)
        else {
            return;
        };
        if self.pilots.is_empty() {
            let pilot_for = |player: &PlayerId| game.pilot(seed.wrapping_add(player.0.into()));
            self.pilots = context.local.iter().map(pilot_for).collect();
        }
        for (local, (pilot, &player)) in self.pilots.iter_mut().zip(context.local).enumerate() {
            if let Some(pilot) = pilot {
                context.inputs.set(local, pilot.steer(&**game, &*world.state, world.tick, player));
            }
        }
    }

    fn predictor<'a>(&'a self, context: &'a FrameContext) -> Option<Predictor<'a>> {
        let FrameContext { local, lag_ticks, ref inputs, .. } = *context;
        let Self { confirmed, early_inputs, .. } = self;
        let game = confirmed.game.as_deref()?;
        Some(Predictor { game, inputs, early_inputs, local, past: &confirmed.moments, lag_ticks })
    }

    /// Predicts again if more is known, and notes how wrong the last try was. A first prediction
    /// reaches `first_tick`, and shows `first_shown`.
    fn reconcile(&mut self, first_tick: Tick, first_shown: Tick, context: &mut FrameContext) {
        let has_news = self.confirmed.changed || self.early_inputs.changed;
        self.confirmed.changed = false;
        self.early_inputs.changed = false;
        let is_stale = has_news || self.prediction.is_none();
        let Some(newest) = self.confirmed.newest.filter(|_| is_stale) else { return };
        let tick = self.prediction.as_ref().map_or(first_tick, Prediction::tick);
        let shown_tick = self.prediction.as_ref().map_or(first_shown, |it| it.shown_tick);
        let tick = tick.min(newest + MOST_TICKS_AHEAD);
        let better = self.predictor(context).and_then(|it| it.replay(tick, shown_tick));
        let Some(better) = better else { return };
        let old = self.prediction.take();
        let comparable = old.filter(|old| old.shown().world.tick == better.shown().world.tick);
        for (id, offset) in comparable.iter().flat_map(|old| old.errors(&better)) {
            let is_local = matches!(id, BodyId::Player(player) if context.local.contains(&player));
            if is_local {
                context.stats.mispredictions += 1;
                context.stats.corrections +=
                    u64::from(offset.is_none_or(|[x, y]| x.hypot(y) > NOTICEABLE_TILES));
            }
            let body = find_body(&better.shown().bodies, id);
            let body = body.filter(|body| is_predicted_for(body, context.local));
            if let Some((body, offset)) = body.zip(offset) {
                self.smoothing.add(body, offset);
            }
        }
        if let Some(old) = &comparable {
            self.smoothing.launch_new_shots(old.shown(), better.shown(), context.local);
        }
        self.prediction = Some(better);
    }

    fn advance(&mut self, tick: Tick, context: &FrameContext) {
        let Some(mut prediction) = self.prediction.take() else { return };
        if let Some(predictor) = self.predictor(context) {
            predictor.advance(&mut prediction, tick);
        }
        self.prediction = Some(prediction);
    }

    /// The cues that have come due: those of predicted players as they are shown, and the rest at
    /// `drawn_tick`.
    fn due_cues(&mut self, drawn_tick: f64, local: &[PlayerId]) -> Vec<Cue> {
        let Confirmed { game, cues, cued_until, .. } = &mut self.confirmed;
        let mut due = Vec::new();
        if let (Some(prediction), Some(game)) = (&self.prediction, game) {
            let shown_tick = prediction.shown_tick;
            let is_due = |cue: &mut Cue| local.contains(&cue.player) && cue.tick <= shown_tick;
            let confirmed = cues.extract_if(.., is_due).collect();
            let settled = shown_tick.min(*cued_until);
            let predicted = prediction.shown_cues(settled);
            due = self.played_cues.sift(confirmed, predicted, settled, |it| game.is_same_kind(it));
        }
        let is_predicted = |cue: &Cue| self.prediction.is_some() && local.contains(&cue.player);
        due.extend(
            cues.extract_if(.., |cue| !is_predicted(cue) && cue.tick as f64 <= drawn_tick + 1.0),
        );
        due
    }

    /// Does what follows the drawn time: cues, fading corrections, and keeping a highlight.
    pub(super) fn follow(&mut self, drawn_tick: f64, passed: Seconds, context: &mut FrameContext) {
        self.smoothing.fade(passed);
        for cue in self.due_cues(drawn_tick, context.local) {
            context.notices.push(cue.into_notice());
        }
        let Some(newest) = self.confirmed.newest else { return };
        self.early_inputs.forget_until(newest);
        context.stats.frames += 1;
        context.stats.starved_frames +=
            u64::from(drawn_tick > newest as f64 + 1e-3 && !self.confirmed.is_at_rest);
        let is_over = |tick: &mut Tick| newest >= tick.saturating_add(AFTERMATH_TICKS);
        if let Some(tick) = self.coming_highlight.take_if(is_over) {
            let span = tick.saturating_sub(LEAD_UP_TICKS)..=tick + AFTERMATH_TICKS;
            let near = |moment: &&Moment| span.contains(&moment.world.tick);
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
        let mut stage = Stage::still(self.confirmed.game.as_ref()?, &self.config, confirmed);
        stage.local = local;
        stage.newest = &moments.last()?.bodies;
        if let Some(prediction) = &self.prediction {
            stage.predicted = prediction.between(times.shown);
            stage.bodies = self.smoothing.place(&stage);
        }
        Some(stage)
    }
}
