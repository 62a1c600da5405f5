//! One match's actions and results as dicts by agent, as PettingZoo has them.
//!
//! They are built here because Python takes longer to build them than the step itself takes.
//! An observation must have the form that `observation_of` in `ledgehop/_matches.py` gives it.

use numpy::ndarray::ArrayView3;
use numpy::{PyArray1, ToPyArray};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::actions::Actions;
use crate::buffers::{RowLengths, Rows};
use crate::environment::EnvironmentSpec;
use crate::error::value_error;
use crate::sensor::Sensor;

/// The observations, rewards, terminations, truncations and infos of a step.
pub(crate) type Results<'py> = [Bound<'py, PyDict>; 5];

/// The keys of the dicts, each made once.
pub(crate) struct Keys {
    pub(crate) agents: Vec<Py<PyString>>,
    reward_parts: Vec<Py<PyString>>,
}

impl Keys {
    pub(crate) fn new(py: Python, spec: &EnvironmentSpec) -> Self {
        let key = |name: &str| PyString::intern(py, name).unbind();
        let agents = (0..spec.scenario().players).map(|at| key(&format!("player_{at}")));
        let reward_parts = spec.reward_parts.iter().map(|(name, _)| key(name));
        Self { agents: agents.collect(), reward_parts: reward_parts.collect() }
    }

    /// Each agent's checked action, in order.
    pub(crate) fn read(&self, given: &Bound<PyDict>, actions: &Actions) -> PyResult<Vec<u16>> {
        let read = |agent: &Py<PyString>| {
            let missing = || value_error(format!("there is no action for {agent}"));
            let action = given.get_item(agent)?.ok_or_else(missing)?;
            let number = action.extract().map_err(|_| {
                PyTypeError::new_err(format!("an action must be a small integer, not {action:?}"))
            })?;
            actions.check(number)
        };
        if given.len() > self.agents.len() {
            let (count, names) = (self.agents.len(), given.keys());
            return Err(value_error(format!("there are {count} agents, but actions for {names}")));
        }
        self.agents.iter().map(read).collect()
    }

    /// Copies what a step has written.
    pub(crate) fn results<'py>(
        &self,
        py: Python<'py>,
        spec: &EnvironmentSpec,
        rows: &Rows,
    ) -> PyResult<Results<'py>> {
        let results = [(); 5].map(|()| PyDict::new(py));
        let [observations, rewards, terminated, truncated, infos] = &results;
        let RowLengths { image, features, reward_parts } = spec.row_lengths();
        for (at, agent) in self.agents.iter().enumerate() {
            let image =
                ArrayView3::from_shape(spec.sensor.shape(), &rows.images[at * image..][..image]);
            let image = image.map_err(value_error)?.to_pyarray(py);
            if let Sensor::Picture(_) = spec.sensor {
                observations.set_item(agent, image)?;
            } else {
                let features =
                    PyArray1::from_slice(py, &rows.features[at * features..][..features]);
                let observation = PyDict::new(py);
                observation.set_item(intern!(py, "grid"), image)?;
                observation.set_item(intern!(py, "features"), features)?;
                observations.set_item(agent, observation)?;
            }
            rewards.set_item(agent, rows.rewards[at])?;
            terminated.set_item(agent, rows.terminated[at])?;
            truncated.set_item(agent, rows.truncated[at])?;
            let [info, parts] = [(); 2].map(|()| PyDict::new(py));
            for (name, part) in
                self.reward_parts.iter().zip(&rows.reward_parts[at * reward_parts..])
            {
                parts.set_item(name, part)?;
            }
            info.set_item(intern!(py, "reward_parts"), parts)?;
            infos.set_item(agent, info)?;
        }
        Ok(results)
    }
}
