//! A marked stretch, played over and over under the newest rules beside the path that it first took.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use ledgehop_core::{Body, BodyId, Config, LoadError, Replay, Signal, Tick};
use ledgehop_platform::development;
use ledgehop_sim::body::find_body;
use ledgehop_sim::debug::Shape;
use ledgehop_sim::moment::{Between, Moment};
use ledgehop_sim::replay::Stretch;
use ledgehop_sim::rules::{LevelChange, Loaded};

use super::history::History;
use super::shapes::draw_shape;
use super::subject::Subject;
use crate::{Canvas, Color};

/// The last picture stays for this long before the loop starts again.
const REST_TICKS: f64 = 30.0;
/// Bodies whose paths are drawn.
const MOST_PATHS: usize = 16;
const OLD: Color = Color::RED;
const NEW: Color = Color::GREEN;

/// Every body, on each tick that is known.
type Track = Vec<(Tick, Arc<[Body]>)>;

fn track<'a>(moments: impl IntoIterator<Item = &'a Moment>) -> Track {
    moments.into_iter().map(|moment| (moment.world.tick, moment.bodies.clone())).collect()
}

fn path_of(track: &Track, id: BodyId) -> impl Iterator<Item = &Body> {
    track.iter().filter_map(move |(_, bodies)| find_body(bodies, id))
}

/// What a stretch comes to under one loaded game.
struct Run {
    game: Arc<dyn Loaded>,
    /// The stretch, as that game has adopted it.
    stretch: Stretch,
    moments: Vec<Moment>,
    signals: Vec<(Tick, Signal)>,
    track: Track,
}

impl Run {
    fn new(marked: &Stretch, marked_on: &Config, subject: &Subject) -> Self {
        let game = subject.live.stage.game.clone();
        let mut stretch = marked.clone();
        let start = &mut stretch.start;
        if marked_on.level_parts() != subject.live.stage.config.level_parts()
            && let Some(state) = game.adopt(&*start.state, start.tick, LevelChange::Reload)
        {
            start.state = state;
        }
        let mut moments = vec![Moment::new(&*game, start.clone())];
        let mut signals = Vec::new();
        stretch.play(&*game, |_, world, output| {
            moments.push(Moment::new(&*game, world.clone()));
            signals.extend(Signal::all_in(output).map(|signal| (world.tick, signal)));
        });
        Self { game, stretch, track: track(&moments), moments, signals }
    }
}

pub(super) struct StretchLoop {
    marked: Stretch,
    marked_on: Config,
    old: Track,
    run: Run,
    /// Ticks into the loop, on the last frame and on this one.
    played: [f64; 2],
}

/// Where a window that `dev` has started leaves its stretch for the window that replaces it.
fn stored_path() -> Option<PathBuf> {
    let launch = development::launch()?;
    Some(launch.folder.join(format!("stretch-{}.replay", launch.tile[0])))
}

impl StretchLoop {
    fn new(marked: Stretch, marked_on: Config, old: Track, subject: &Subject) -> Self {
        let run = Run::new(&marked, &marked_on, subject);
        Self { marked, marked_on, old, run, played: [0.0; 2] }
    }

    pub(super) fn begin(stretch: Stretch, subject: &Subject, history: &History) -> Self {
        let config = subject.live.stage.config.clone();
        let mut looped = Self::new(stretch, config, Vec::new(), subject);
        let [from, to] = looped.span();
        looped.old = track(history.between(from, to).map(|entry| &entry.moment));
        // The last few ticks of a live stretch have yet to be confirmed.
        let seen = looped.old.last().map(|(tick, _)| *tick);
        looped.old.extend(looped.run.track.iter().filter(|(tick, _)| Some(*tick) > seen).cloned());
        if let Some(Err(error)) = stored_path().map(|path| fs::write(path, looped.record(subject)))
        {
            tracing::warn!("the stretch will not outlast the next build: {error}");
        }
        looped
    }

    /// The loop that this window's last run was showing, if it was showing one.
    pub(super) fn resume(subject: &Subject) -> Result<Option<Self>, LoadError> {
        let Some(file) = stored_path().and_then(|path| fs::read(path).ok()) else {
            return Ok(None);
        };
        let mut replay = Replay::open(file, &[subject.rules])?;
        let mut old = Track::new();
        let mut config = Config::default();
        for position in 0..=replay.ticks() {
            let (stage, _) = replay.seek(position as f64)?;
            old.push((stage.tick() as Tick, stage.bodies().into()));
            config.clone_from(stage.config());
        }
        Ok(Some(Self::new(replay.stretch(0..replay.ticks())?, config, old, subject)))
    }

    pub(super) fn forget_stored() {
        stored_path().map(fs::remove_file);
    }

    /// The replay file of the stretch as it now plays.
    pub(super) fn record(&self, subject: &Subject) -> Vec<u8> {
        let Subject { live, rules, .. } = subject;
        self.run.stretch.record(rules, live.stage.config, &*self.run.game, live.room)
    }

    /// Its first and last tick.
    pub(super) fn span(&self) -> [Tick; 2] {
        let first = self.marked.start.tick;
        [first, first + self.marked.frames.len() as Tick]
    }

    fn time_of(&self, played: f64) -> f64 {
        let [first, last] = self.span().map(|tick| tick as f64);
        (first + played).min(last)
    }

    pub(super) fn tick(&self) -> Tick {
        self.time_of(self.played[1]) as Tick
    }

    /// Plays on, or from the start if the rules have changed. False if the room has left its level.
    pub(super) fn advance(&mut self, ticks: f64, subject: &Subject) -> bool {
        let stage = subject.live.stage;
        if (&stage.config.mode, &stage.config.level)
            != (&self.marked_on.mode, &self.marked_on.level)
        {
            return false;
        }
        self.played = [self.played[1], self.played[1] + ticks];
        if self.played[1] > self.marked.frames.len() as f64 + REST_TICKS {
            self.played = [0.0; 2];
        }
        if !Arc::ptr_eq(&self.run.game, stage.game) {
            self.run = Run::new(&self.marked, &self.marked_on, subject);
            self.played = [0.0; 2];
        }
        true
    }

    pub(super) fn now(&self) -> Option<Between<'_>> {
        Between::find(&self.run.moments, self.time_of(self.played[1]))
    }

    /// Those since the last frame.
    pub(super) fn new_signals(&self) -> Vec<Signal> {
        let [before, now] = self.played.map(|played| self.time_of(played) as Tick);
        let new = self.run.signals.iter().filter(|(tick, _)| before < *tick && *tick <= now);
        new.map(|(_, signal)| signal.clone()).collect()
    }

    /// Every player, and whatever else has ended up in another place than it first did.
    fn compared_bodies(&self) -> impl Iterator<Item = BodyId> {
        let ends = [&self.old, &self.run.track].map(|it| it.last().map_or(&[][..], |it| &it.1));
        let ids = BTreeSet::from_iter(ends.iter().flat_map(|bodies| *bodies).map(|body| body.id));
        let is_compared = move |id: &BodyId| {
            let [old, new] = ends.map(|bodies| find_body(bodies, *id).map(|body| body.position));
            matches!(id, BodyId::Player(_)) || old != new
        };
        ids.into_iter().filter(is_compared).take(MOST_PATHS)
    }

    pub(super) fn draw_paths(&self, canvas: &Canvas) {
        let reached = self.old.partition_point(|(tick, _)| *tick <= self.tick());
        for id in self.compared_bodies() {
            for (track, color) in [(&self.old, OLD), (&self.run.track, NEW)] {
                let steps = path_of(track, id).zip(path_of(track, id).skip(1));
                for (from, to) in steps.filter(|(from, to)| from.warps == to.warps) {
                    canvas.line(from.position, to.position, color);
                }
            }
            if let Some(old) = self.old[..reached].last().and_then(|it| find_body(&it.1, id)) {
                draw_shape(&Shape::rect(old.position, old.size), OLD, canvas);
            }
        }
    }

    /// How high and how far the watched player gets, now and at first.
    pub(super) fn comparison(&self, subject: &Subject) -> Option<String> {
        let player = *subject.live.watched.first()?;
        let reach = |track: &Track| {
            let path = Vec::from_iter(path_of(track, player.into()).map(|body| body.position));
            let ([start_x, start_y], [end_x, _]) = (*path.first()?, *path.last()?);
            let top = path.iter().map(|[_, y]| *y).fold(start_y, f32::min);
            Some([start_y - top, (end_x - start_x).abs()])
        };
        let ([old_up, old_across], [up, across]) = (reach(&self.old)?, reach(&self.run.track)?);
        Some(format!(
            "Green rises {up:.2} tiles and goes {across:.2} across. Red, as it was played: \
             {old_up:.2} and {old_across:.2}."
        ))
    }
}
