//! Many environments that are stepped by one call from Python.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use ledgehop_sim::PlayerId;
use numpy::{PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::buffers::{Buffers, Rows};
use crate::by_agent::{Keys, Results};
use crate::environment::{Checkpoint, Environment, EnvironmentSpec};
use crate::erased::TaskSpec;
use crate::error::{lock_now, reset_needed, value_error};
use crate::replay;
use crate::sensor::Sensor;
use crate::settings::Settings;
use crate::workers::Workers;

/// An environment at one step. It can be restored any number of times.
#[pyclass(frozen, module = "ledgehop")]
pub(crate) struct State(Mutex<Checkpoint>);

/// A state never changes, so it can stand for its own copy.
#[pymethods]
impl State {
    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }
}

#[pyclass(frozen, module = "ledgehop._native")]
pub(crate) struct Batch {
    spec: EnvironmentSpec,
    buffers: Buffers,
    keys: Keys,
    group: Mutex<Group>,
}

/// The environments, and the threads that work on them.
struct Group {
    environments: Vec<Environment>,
    workers: Workers,
    /// Whether a call has stopped with only some of the environments done.
    is_interrupted: bool,
    /// Whether every environment has been reset. Without this, each step would check them all on one thread.
    have_all_begun: bool,
}

impl Group {
    /// Calls `work` with each environment, its index and its rows.
    fn for_each(
        &mut self,
        spec: &EnvironmentSpec,
        mut rows: Rows,
        work: impl Fn(&mut Environment, usize, &mut Rows) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let (players, lengths) = (spec.scenario().players, spec.row_lengths());
        let at_once = self.workers.share_of(self.environments.len());
        let mut jobs = Vec::with_capacity(self.environments.len().div_ceil(at_once));
        for (first, environments) in
            (0..).step_by(at_once).zip(self.environments.chunks_mut(at_once))
        {
            jobs.push((first, rows.take(players * environments.len(), lengths)?, environments));
        }
        let was_interrupted = std::mem::replace(&mut self.is_interrupted, true);
        self.workers.run(jobs, |(first, mut rows, environments)| {
            (first..).zip(environments).try_for_each(|(at, environment)| {
                work(environment, at, &mut rows.take(players, lengths)?)
            })
        })?;
        self.is_interrupted = was_interrupted;
        Ok(())
    }

    fn get(&mut self, at: usize) -> PyResult<&mut Environment> {
        self.environments.get_mut(at).ok_or_else(|| value_error(format!("there is no match {at}")))
    }

    fn check_ready(&self, autoreset: bool) -> PyResult<()> {
        if self.is_interrupted {
            return Err(reset_needed("the last call stopped part of the way through"));
        }
        if autoreset && self.have_all_begun {
            return Ok(());
        }
        for (at, environment) in self.environments.iter().enumerate() {
            if environment.episode()?.is_over && !autoreset {
                return Err(reset_needed(format!("the episode of match {at} has ended")));
            }
        }
        Ok(())
    }
}

impl Batch {
    pub(crate) fn new(
        py: Python,
        task: TaskSpec,
        settings: &Settings,
        matches: usize,
    ) -> PyResult<Self> {
        let spec = py.detach(|| EnvironmentSpec::new(task, settings))?;
        let buffers = Buffers::new(py, matches * spec.scenario().players, spec.row_lengths())?;
        let environments = (0..matches).map(|_| Environment::default()).collect();
        let workers = Workers::new(settings.threads);
        let group = Mutex::new(Group {
            environments,
            workers,
            is_interrupted: false,
            have_all_begun: false,
        });
        Ok(Self { keys: Keys::new(py, &spec), spec, buffers, group })
    }

    fn check_actions(&self, actions: &[i64], matches: usize) -> PyResult<Vec<u16>> {
        let wanted = matches * self.spec.scenario().players;
        if actions.len() != wanted {
            return Err(value_error(format!("{wanted} actions are needed, not {}", actions.len())));
        }
        let mut checked = Vec::with_capacity(wanted);
        for &action in actions {
            checked.push(self.spec.episodes.actions.check(action)?);
        }
        Ok(checked)
    }
}

#[pymethods]
impl Batch {
    #[getter]
    fn buffers(&self) -> &Buffers {
        &self.buffers
    }

    #[getter]
    fn agents(&self) -> &[Py<PyString>] {
        &self.keys.agents
    }

    #[getter]
    fn image_shape(&self) -> [usize; 3] {
        self.spec.sensor.shape()
    }

    #[getter]
    fn feature_names(&self) -> &[String] {
        &self.spec.feature_names
    }

    #[getter]
    fn reward_weights(&self) -> Vec<(&'static str, f64)> {
        self.spec.reward_parts.clone()
    }

    /// Begins an episode in each match that `mask` picks, from its seed if it has one.
    fn reset(&self, py: Python, seeds: Vec<Option<u64>>, mask: Vec<bool>) -> PyResult<()> {
        let group = &mut *lock_now(&self.group)?;
        let is_picked = |at: usize| mask.get(at) == Some(&true);
        self.buffers.write(py, |rows| {
            group.for_each(&self.spec, rows, |environment, at, rows| match is_picked(at) {
                true => environment.reset(&self.spec, seeds.get(at).copied().flatten(), rows),
                false => Ok(()),
            })
        })?;
        group.is_interrupted &= !(0..group.environments.len()).all(is_picked);
        group.have_all_begun = group.environments.iter().all(|it| it.episode().is_ok());
        Ok(())
    }

    /// Steps every match, and says whether any episode has ended. If an action is wrong, none is stepped.
    fn step(&self, py: Python, actions: PyReadonlyArray1<i64>, autoreset: bool) -> PyResult<bool> {
        let group = &mut *lock_now(&self.group)?;
        let actions = self.check_actions(actions.as_slice()?, group.environments.len())?;
        group.check_ready(autoreset)?;
        let players = self.spec.scenario().players;
        let has_any_ended = AtomicBool::new(false);
        self.buffers.write(py, |rows| {
            group.for_each(&self.spec, rows, |environment, at, rows| {
                environment.step(&self.spec, &actions[at * players..][..players], rows)?;
                if environment.episode()?.is_over {
                    has_any_ended.store(true, Ordering::Relaxed);
                }
                Ok(())
            })
        })?;
        Ok(has_any_ended.into_inner())
    }

    /// Steps the first match. Says whether its episode has ended, and returns copies of its results.
    fn step_by_agent<'py>(
        &self,
        py: Python<'py>,
        actions: &Bound<PyDict>,
    ) -> PyResult<(bool, Results<'py>)> {
        let group = &mut *lock_now(&self.group)?;
        group.check_ready(false)?;
        let actions = self.keys.read(actions, &self.spec.episodes.actions)?;
        let environment = group.get(0)?;
        let results = self.buffers.lend(py, |mut rows| {
            let mut rows = rows.take(actions.len(), self.spec.row_lengths())?;
            py.detach(|| environment.step(&self.spec, &actions, &mut rows))?;
            self.keys.results(py, &self.spec, &rows)
        })?;
        Ok((environment.episode()?.is_over, results))
    }

    fn render<'py>(
        &self,
        py: Python<'py>,
        at: usize,
        agent: u32,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let pixels = lock_now(&self.group)?.get(at)?.render(PlayerId(agent + 1))?;
        PyArray1::from_vec(py, pixels).reshape(Sensor::RENDER.shape())
    }

    fn save(&self, at: usize) -> PyResult<State> {
        Ok(State(Mutex::new(lock_now(&self.group)?.get(at)?.save(&self.spec)?)))
    }

    /// Says whether the restored episode is over.
    fn restore(&self, py: Python, at: usize, state: &State) -> PyResult<bool> {
        let group = &mut *lock_now(&self.group)?;
        let environment = group.get(at)?;
        let (players, lengths) = (self.spec.scenario().players, self.spec.row_lengths());
        self.buffers.write(py, |mut rows| {
            rows.take(at * players, lengths)?;
            let saved = state.0.lock().unwrap_or_else(PoisonError::into_inner);
            environment.restore(&self.spec, &saved, &mut rows.take(players, lengths)?)
        })?;
        Ok(environment.episode()?.is_over)
    }

    /// The bytes of a replay of a match's episode so far, or of the one before.
    fn replay(&self, py: Python, at: usize, previous: bool) -> PyResult<Vec<u8>> {
        let group = &mut *lock_now(&self.group)?;
        let environment = group.get(at)?;
        let log = if previous { environment.previous()? } else { &environment.episode()?.log };
        py.detach(|| replay::record(&self.spec.episodes, log))
    }

    /// The plain protocol's `world`, as MessagePack.
    fn world(&self, at: usize) -> PyResult<Vec<u8>> {
        let group = &mut *lock_now(&self.group)?;
        let episode = group.get(at)?.episode()?;
        Ok(episode.level.setup.game.observe(&*episode.world().state, episode.world().tick))
    }

    /// The level's name, and the plain protocol's `level` as MessagePack.
    fn level(&self, at: usize) -> PyResult<(String, Vec<u8>)> {
        let group = &mut *lock_now(&self.group)?;
        let episode = group.get(at)?.episode()?;
        let setup = &episode.level.setup;
        Ok((setup.config.level.clone(), setup.game.describe(&*episode.world().state)))
    }
}
