//! Turns a live room's snapshots into the observations that training gives.

use std::sync::{Arc, Mutex};

use ledgehop_sim::codec::{self, Baselines};
use ledgehop_sim::rules::AnyPilot;
use ledgehop_sim::setup::Setup;
use ledgehop_sim::world::World;
use ledgehop_sim::{Blob, Config, Content, Input, PlayerId, Tick};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;

use crate::actions::{Actions, NamedInput};
use crate::erased::{AnyAgent, TaskSpec};
use crate::error::{lock_now, value_error};
use crate::levels::Level;
use crate::sensor::Sensor;
use crate::task::Status;
use crate::view::View;

type Observation<'py> = (Bound<'py, PyArray3<u8>>, Bound<'py, PyArray1<f32>>);

/// One player on one level of a live room.
#[pyclass(frozen, module = "ledgehop._native")]
pub(crate) struct LivePlayer {
    id: PlayerId,
    level: Arc<Level>,
    sensor: Sensor,
    actions: Actions,
    latest: Mutex<Latest>,
}

/// What changes with each snapshot.
struct Latest {
    world: Option<World>,
    view: View,
    pilot: Option<Box<dyn AnyPilot>>,
}

/// The keys of the reply to a plain `setup`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct SetupReply {
    version: u32,
    mode: String,
    name: String,
    parts: Vec<Vec<u8>>,
}

impl LivePlayer {
    pub(crate) fn new(
        task: &TaskSpec,
        sensor: Sensor,
        reply: SetupReply,
        id: PlayerId,
    ) -> PyResult<Self> {
        let SetupReply { version, mode, name, parts } = reply;
        let rules = task.rules;
        if version != rules.version {
            return Err(value_error(format!(
                "the room plays version {version} of the rules, and this package has version {}",
                rules.version
            )));
        }
        let mut content = Content::default();
        content.parts = parts.into_iter().map(Blob::new).collect();
        let config = Config::new(&mode, &name, content);
        let game = rules.load(&config).map_err(value_error)?;
        let latest = Latest { world: None, view: View::default(), pilot: game.pilot(id.0.into()) };
        let level = Level::new(task, Setup::new(rules, config, game).map_err(value_error)?);
        Ok(Self { id, level, sensor, actions: Actions::new(task)?, latest: Mutex::new(latest) })
    }
}

#[pymethods]
impl LivePlayer {
    /// Takes in a snapshot, and gives the image and the features if the task is being played.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        snapshot: &[u8],
        tick: Tick,
    ) -> PyResult<Option<Observation<'py>>> {
        let Latest { world, view, .. } = &mut *lock_now(&self.latest)?;
        let (game, task) = (&*self.level.setup.game, &*self.level.task);
        let read = codec::decode(snapshot, Baselines::default())
            .and_then(|tree| World::from_tree(game, &tree, tick))
            .map_err(|why| value_error(format!("the room's snapshot cannot be read: {why}")))?;
        let agent = AnyAgent { game, world: world.insert(read), id: self.id };
        if task.status(agent) != Status::Playing {
            return Ok(None);
        }
        let mut image = vec![0; self.sensor.image_bytes()];
        self.sensor.observe(task, agent, view, &mut image);
        let image = PyArray1::from_vec(py, image).reshape(self.sensor.shape())?;
        Ok(Some((image, PyArray1::from_slice(py, &view.features))))
    }

    /// The input that an action stands for.
    fn act(&self, action: i64) -> PyResult<NamedInput> {
        Ok(self.actions.named(self.actions.input(self.actions.check(action)?)))
    }

    /// What the game's computer player would do after the latest snapshot.
    fn steer(&self) -> PyResult<NamedInput> {
        let Latest { world, pilot, .. } = &mut *lock_now(&self.latest)?;
        let input = match (world, pilot) {
            (Some(world), Some(pilot)) => {
                pilot.steer(&*self.level.setup.game, &*world.state, world.tick, self.id)
            }
            _ => Input::default(),
        };
        Ok(self.actions.named(input))
    }
}
