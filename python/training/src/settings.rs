//! What the user has asked for. The Python package has checked each value's type and range.

use std::collections::BTreeMap;

use ledgehop_physics::Vec2;
use ledgehop_sim::{Picks, PlayerId};
use pyo3::{FromPyObject, PyResult};

use crate::erased::TaskSpec;
use crate::error::value_error;
use crate::sensor::Sensor;

/// The attributes of the package's `Settings`.
#[derive(FromPyObject)]
pub(crate) struct Settings {
    players: usize,
    computers: Option<usize>,
    options: Picks,
    frame_skip: u32,
    max_ticks: Option<u32>,
    /// As with Gymnasium's `TimeLimit`, it can only shorten an episode.
    max_episode_steps: Option<u32>,
    autopilot: bool,
    observation: String,
    grid_size: [i32; 2],
    /// With none, the mode's first.
    pub(crate) levels: Vec<String>,
    /// The first and the last.
    pub(crate) level_seeds: Option<[u32; 2]>,
    pub(crate) reward_weights: BTreeMap<String, f64>,
    pub(crate) threads: usize,
}

/// The settings that decide what comes of a seed and some actions, on a given level.
#[derive(Clone, PartialEq)]
pub(crate) struct Scenario {
    pub(crate) task_id: &'static str,
    /// How many agents there are.
    pub(crate) players: usize,
    pub(crate) computers: usize,
    pub(crate) options: Picks,
    pub(crate) frame_skip: u32,
    pub(crate) max_ticks: u32,
    /// Whether the game's computer player steers the agents.
    pub(crate) autopilot: bool,
}

impl Settings {
    pub(crate) fn sensor(&self) -> Sensor {
        match self.observation.as_str() {
            "pixels" => Sensor::PIXELS,
            _ => Sensor::Grid(Vec2::from(self.grid_size)),
        }
    }

    pub(crate) fn scenario(&self, task: &TaskSpec) -> PyResult<Scenario> {
        let Self { players, frame_skip, autopilot, .. } = *self;
        let computers = self.computers.unwrap_or(task.seats.saturating_sub(players));
        let most = task.rules.max_players;
        if players + computers > most {
            return Err(value_error(format!(
                "{} has {most} seats, but players={players} and computers={computers}",
                task.id
            )));
        }
        let step_limit =
            self.max_episode_steps.map_or(u32::MAX, |it| it.saturating_mul(frame_skip));
        Ok(Scenario {
            task_id: task.id,
            players,
            computers,
            options: self.options.clone(),
            frame_skip,
            max_ticks: self.max_ticks.unwrap_or(task.max_ticks).min(step_limit),
            autopilot,
        })
    }
}

impl Scenario {
    /// Every player with their slot, the agents first. They are numbered as a server numbers them.
    pub(crate) fn seats(&self) -> impl Iterator<Item = (PlayerId, u8)> + use<> {
        (0..self.players + self.computers).map(|slot| (PlayerId(slot as u32 + 1), slot as u8))
    }

    pub(crate) fn agents(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (1..=self.players as u32).map(PlayerId)
    }

    pub(crate) fn is_computer(&self, slot: u8) -> bool {
        self.autopilot || usize::from(slot) >= self.players
    }
}
