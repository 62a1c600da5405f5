//! One episode: a match from its start until its agents are done.

use std::sync::Arc;

use ledgehop_sim::runner::Seeds;
use ledgehop_sim::world::World;
use ledgehop_sim::{MatchRunner, PlayerId};
use pyo3::PyResult;

use crate::actions::Actions;
use crate::erased::{AnyAgent, TaskSpec};
use crate::error::value_error;
use crate::levels::Level;
use crate::settings::Scenario;
use crate::task::Status;

/// A task that never lets play begin must not hang a reset.
const MOST_WAITING_TICKS: u32 = 3600;

/// What all the episodes of a batch have in common.
pub(crate) struct EpisodeSpec {
    pub(crate) task: TaskSpec,
    pub(crate) actions: Actions,
    pub(crate) scenario: Scenario,
}

/// All that decides an episode, so that it can be played again.
#[derive(Clone)]
pub(crate) struct EpisodeLog {
    pub(crate) level: Arc<Level>,
    seed: u64,
    /// Each step's action for each agent.
    actions: Vec<u16>,
}

pub(crate) struct Episode {
    pub(crate) log: EpisodeLog,
    /// The level that it is on now. The rules may have moved on from the first.
    pub(crate) level: Arc<Level>,
    runner: MatchRunner,
    /// The ticks since play began.
    ticks: u32,
    pub(crate) is_over: bool,
}

/// Steps a runner by one tick.
pub(crate) trait Stepper: FnMut(&mut MatchRunner) -> PyResult<()> {}
impl<F: FnMut(&mut MatchRunner) -> PyResult<()>> Stepper for F {}

pub(crate) fn step_muted(runner: &mut MatchRunner) -> PyResult<()> {
    runner.step_muted().map_err(value_error)
}

impl Episode {
    /// Seats the players, starts a match, and steps it until play has begun.
    pub(crate) fn begin(
        spec: &EpisodeSpec,
        level: Arc<Level>,
        seed: u64,
        stepper: &mut impl Stepper,
    ) -> PyResult<Self> {
        let runner = start_match(&spec.scenario, &level, seed)?;
        let log = EpisodeLog { level: level.clone(), seed, actions: Vec::new() };
        let mut episode = Self { log, level, runner, ticks: 0, is_over: false };
        for _ in 0..MOST_WAITING_TICKS {
            episode.tick(spec, stepper)?;
            if spec.scenario.agents().all(|id| episode.status(id) != Status::Waiting) {
                return Ok(episode);
            }
        }
        let id = spec.task.id;
        Err(value_error(format!("{id} is still waiting after {MOST_WAITING_TICKS} ticks")))
    }

    /// Plays a logged episode again, as far as it has got.
    pub(crate) fn repeat(
        spec: &EpisodeSpec,
        log: &EpisodeLog,
        stepper: &mut impl Stepper,
    ) -> PyResult<Self> {
        let mut episode = Self::begin(spec, log.level.clone(), log.seed, stepper)?;
        for actions in log.actions.chunks(spec.scenario.players) {
            episode.step(spec, actions, stepper)?;
        }
        Ok(episode)
    }

    /// It is `None` if the episode has computer players, which cannot be copied.
    pub(crate) fn try_clone(&self) -> Option<Self> {
        let runner = self.runner.try_clone()?;
        Some(Self { runner, log: self.log.clone(), level: self.level.clone(), ..*self })
    }

    /// Holds an action for each agent, for as many ticks as a step takes.
    pub(crate) fn step(
        &mut self,
        spec: &EpisodeSpec,
        actions: &[u16],
        stepper: &mut impl Stepper,
    ) -> PyResult<()> {
        let scenario = &spec.scenario;
        self.log.actions.extend_from_slice(actions);
        for (id, &action) in scenario.agents().zip(actions).filter(|_| !scenario.autopilot) {
            self.runner.set_input(id, spec.actions.input(action));
        }
        for _ in 0..scenario.frame_skip {
            self.tick(spec, stepper)?;
            self.ticks += 1;
            let has_ended = |id| matches!(self.status(id), Status::Done | Status::TimedOut);
            self.is_over = self.ticks >= scenario.max_ticks || scenario.agents().all(has_ended);
            if self.is_over {
                break;
            }
        }
        Ok(())
    }

    fn tick(&mut self, spec: &EpisodeSpec, stepper: &mut impl Stepper) -> PyResult<()> {
        stepper(&mut self.runner)?;
        if !self.runner.level().is(&self.level.setup) {
            self.level = Level::new(&spec.task, self.runner.level().clone());
        }
        Ok(())
    }

    pub(crate) fn world(&self) -> &World {
        self.runner.world()
    }

    pub(crate) fn agent(&self, id: PlayerId) -> AnyAgent<'_> {
        AnyAgent { game: &*self.level.setup.game, world: self.world(), id }
    }

    pub(crate) fn status(&self, id: PlayerId) -> Status {
        self.level.task.status(self.agent(id))
    }
}

fn start_match(scenario: &Scenario, level: &Level, seed: u64) -> PyResult<MatchRunner> {
    let setup = &level.setup;
    let world = World::start(&*setup.game, seed, 0);
    let seeds = Seeds::new(seed, setup.rules.has_secrets);
    let mut runner = MatchRunner::resume(setup.clone(), setup.clone(), world, seeds);
    for (name, value) in &scenario.options {
        runner.set_option(name, value).map_err(value_error)?;
    }
    for (id, slot) in scenario.seats() {
        match scenario.is_computer(slot) {
            true => runner.add_computer(id, slot),
            false => runner.add_player(id, slot),
        }
    }
    if setup.mode.has_matches {
        runner.start_match();
    }
    Ok(runner)
}
