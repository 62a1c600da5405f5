//! One match of a batch: its episodes one after another, and what its agents are told of them.

use std::collections::BTreeMap;

use ledgehop_sim::{MatchRunner, PlayerId, Rng};
use pyo3::PyResult;

use crate::actions::Actions;
use crate::buffers::{RowLengths, Rows};
use crate::episode::{Episode, EpisodeLog, EpisodeSpec, step_muted};
use crate::erased::{AnyAgent, TaskSpec};
use crate::error::{reset_needed, value_error};
use crate::levels::Levels;
use crate::sensor::Sensor;
use crate::settings::{Scenario, Settings};
use crate::task::{Rewards, Status};
use crate::view::View;
use crate::workers::Interrupts;

/// What all the environments of a batch have in common.
pub(crate) struct EnvironmentSpec {
    pub(crate) episodes: EpisodeSpec,
    levels: Levels,
    pub(crate) sensor: Sensor,
    pub(crate) feature_names: Vec<String>,
    /// Each part's name and weight.
    pub(crate) reward_parts: Vec<(&'static str, f64)>,
}

impl EnvironmentSpec {
    /// It begins an episode, both to learn the task's names and to find any fault in the settings.
    pub(crate) fn new(task: TaskSpec, settings: &Settings) -> PyResult<Self> {
        let scenario = settings.scenario(&task)?;
        let levels = Levels::new(&task, settings)?;
        let (level, seed) = levels.pick(&task, 0)?;
        if (scenario.autopilot || scenario.computers > 0) && level.setup.game.pilot(0).is_none() {
            return Err(value_error(format!("{} has no computer players", task.id)));
        }
        let episodes = EpisodeSpec { actions: Actions::new(&task)?, task, scenario };
        let episode = Episode::begin(&episodes, level, seed, &mut step_muted)?;
        let sensor = settings.sensor();
        let mut view = View { feature_names: Some(Vec::new()), ..View::default() };
        observe(sensor, &episode, PlayerId(1), &mut view, &mut vec![0; sensor.image_bytes()]);
        let mut rewards = Rewards { parts: Some(Vec::new()), ..Rewards::default() };
        episode.level.task.reward(episode.agent(PlayerId(1)), &mut rewards);
        let reward_parts = weighted(rewards.parts.unwrap_or_default(), &settings.reward_weights)?;
        let feature_names = view.feature_names.unwrap_or_default();
        Ok(Self { episodes, levels, sensor, feature_names, reward_parts })
    }

    pub(crate) fn scenario(&self) -> &Scenario {
        &self.episodes.scenario
    }

    pub(crate) fn row_lengths(&self) -> RowLengths {
        RowLengths {
            image: self.sensor.image_bytes(),
            features: self.feature_names.len(),
            reward_parts: self.reward_parts.len(),
        }
    }
}

fn weighted(
    mut parts: Vec<(&'static str, f64)>,
    weights: &BTreeMap<String, f64>,
) -> PyResult<Vec<(&'static str, f64)>> {
    for (name, &weight) in weights {
        let Some(at) = parts.iter().position(|(known, _)| known == name) else {
            let known = Vec::from_iter(parts.iter().map(|&(name, _)| name)).join(", ");
            return Err(value_error(format!("the reward has no part {name:?}; it has {known}")));
        };
        parts[at].1 = weight;
    }
    Ok(parts)
}

/// An agent sees no more than a client with its player would.
fn observe(sensor: Sensor, episode: &Episode, id: PlayerId, view: &mut View, image: &mut [u8]) {
    let agent = episode.agent(id);
    let has_secrets = episode.level.setup.rules.has_secrets;
    let known = has_secrets.then(|| agent.world.known_to(agent.game, &[id]));
    let agent = AnyAgent { world: known.as_ref().unwrap_or(agent.world), ..agent };
    sensor.observe(&*episode.level.task, agent, view, image);
}

#[derive(Default)]
pub(crate) struct Environment {
    episode: Option<Episode>,
    /// The episode before, whose replay may be wanted after an automatic reset.
    previous: Option<EpisodeLog>,
    /// Gives the seeds of the episodes that follow.
    seeds: Rng,
    view: View,
    /// The totals of every agent's reward parts now, and before the last step.
    rewards: Rewards,
    earlier_totals: Vec<f64>,
}

/// An environment as it was at some step.
pub(crate) struct Checkpoint {
    scenario: Scenario,
    log: EpisodeLog,
    /// Without a copy of the episode, it is played again from its log.
    copy: Option<Episode>,
    seeds: Rng,
}

impl Environment {
    pub(crate) fn episode(&self) -> PyResult<&Episode> {
        self.episode.as_ref().ok_or_else(|| reset_needed("no episode has begun"))
    }

    pub(crate) fn previous(&self) -> PyResult<&EpisodeLog> {
        self.previous.as_ref().ok_or_else(|| value_error("there is no previous episode"))
    }

    /// Begins an episode. With no `seed`, it is the next of those that the last seed led to.
    pub(crate) fn reset(
        &mut self,
        spec: &EnvironmentSpec,
        seed: Option<u64>,
        rows: &mut Rows,
    ) -> PyResult<()> {
        self.seeds = seed.map_or(self.seeds.clone(), Rng::new);
        let seed = seed.unwrap_or_else(|| self.seeds.bits());
        let (level, seed) = spec.levels.pick(&spec.episodes.task, seed)?;
        let episode = Episode::begin(&spec.episodes, level, seed, &mut step_muted)?;
        let level = episode.level.clone();
        self.previous = self.episode.replace(episode).map(|episode| episode.log);
        if let Some(tiles) = level.tiles.get() {
            self.view.tiles = tiles.clone();
        }
        self.observe(spec, rows);
        level.tiles.get_or_init(|| self.view.tiles.clone());
        Ok(())
    }

    /// Steps the episode, or begins the next if it is over.
    pub(crate) fn step(
        &mut self,
        spec: &EnvironmentSpec,
        actions: &[u16],
        rows: &mut Rows,
    ) -> PyResult<()> {
        let Some(episode) = self.episode.as_mut().filter(|episode| !episode.is_over) else {
            rows.rewards.fill(0.0);
            rows.reward_parts.fill(0.0);
            rows.terminated.fill(false);
            rows.truncated.fill(false);
            return self.reset(spec, None, rows);
        };
        episode.step(&spec.episodes, actions, &mut step_muted)?;
        for (at, id) in spec.scenario().agents().enumerate() {
            rows.terminated[at] = episode.is_over && episode.status(id) == Status::Done;
            rows.truncated[at] = episode.is_over && !rows.terminated[at];
        }
        std::mem::swap(&mut self.earlier_totals, &mut self.rewards.totals);
        self.observe(spec, rows);
        let totals = self.rewards.totals.iter().zip(&self.earlier_totals);
        let mut parts = totals.zip(rows.reward_parts.iter_mut());
        for reward in rows.rewards.iter_mut() {
            *reward = 0.0;
            for ((_, weight), ((now, earlier), part)) in spec.reward_parts.iter().zip(&mut parts) {
                *part = now - earlier;
                *reward += weight * *part;
            }
        }
        Ok(())
    }

    /// Writes each agent's observation, and notes its totals.
    fn observe(&mut self, spec: &EnvironmentSpec, rows: &mut Rows) {
        let Some(episode) = &self.episode else { return };
        let RowLengths { image, features, reward_parts } = spec.row_lengths();
        self.rewards.totals.clear();
        for (at, id) in spec.scenario().agents().enumerate() {
            observe(
                spec.sensor,
                episode,
                id,
                &mut self.view,
                &mut rows.images[at * image..][..image],
            );
            // A task that adds too few or too many values must not shift another agent's.
            self.view.features.resize(features, 0.0);
            rows.features[at * features..][..features].copy_from_slice(&self.view.features);
            episode.level.task.reward(episode.agent(id), &mut self.rewards);
            self.rewards.totals.resize((at + 1) * reward_parts, 0.0);
        }
    }

    pub(crate) fn render(&mut self, id: PlayerId) -> PyResult<Vec<u8>> {
        let mut view = View { tiles: self.view.tiles.clone(), ..View::default() };
        let mut pixels = vec![0; Sensor::RENDER.image_bytes()];
        observe(Sensor::RENDER, self.episode()?, id, &mut view, &mut pixels);
        Ok(pixels)
    }

    pub(crate) fn save(&self, spec: &EnvironmentSpec) -> PyResult<Checkpoint> {
        let episode = self.episode()?;
        Ok(Checkpoint {
            scenario: spec.scenario().clone(),
            log: episode.log.clone(),
            copy: episode.try_clone(),
            seeds: self.seeds.clone(),
        })
    }

    /// If it fails or is interrupted, nothing has changed.
    pub(crate) fn restore(
        &mut self,
        spec: &EnvironmentSpec,
        saved: &Checkpoint,
        rows: &mut Rows,
    ) -> PyResult<()> {
        if saved.scenario != *spec.scenario() {
            return Err(value_error("the state is from an environment with other settings"));
        }
        let mut interrupts = Interrupts::new();
        let mut stepper =
            |runner: &mut MatchRunner| interrupts.check().and_then(|()| step_muted(runner));
        self.episode = Some(match saved.copy.as_ref().and_then(Episode::try_clone) {
            Some(episode) => episode,
            None => Episode::repeat(&spec.episodes, &saved.log, &mut stepper)?,
        });
        self.seeds = saved.seeds.clone();
        self.observe(spec, rows);
        Ok(())
    }
}
