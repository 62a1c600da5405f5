//! The levels that a batch plays, and which of them a seed picks.

use std::sync::{Arc, OnceLock};

use ledgehop_sim::setup::{LevelJob, Setup};
use pyo3::PyResult;

use crate::erased::{AnyTask, TaskSpec};
use crate::error::value_error;
use crate::settings::Settings;
use crate::tiles::TileCache;

/// The level that stands for all generated ones.
const GENERATED: &str = "generated";
/// The seeds that the package calls `train`.
const TRAINING_SEEDS: [u32; 2] = [0, u32::MAX / 2];
/// With up to this many seeds, each generated level is kept once it has been loaded.
const MOST_KEPT: u64 = 512;

/// A loaded level. Episodes share it.
pub(crate) struct Level {
    pub(crate) setup: Setup,
    pub(crate) task: Box<dyn AnyTask>,
    /// What the first episode saw as it began. Later ones start from it.
    pub(crate) tiles: OnceLock<TileCache>,
}

impl Level {
    pub(crate) fn new(task: &TaskSpec, setup: Setup) -> Arc<Self> {
        Arc::new(Self { task: (task.new)(&*setup.game), setup, tiles: OnceLock::new() })
    }

    fn load(task: &TaskSpec, name: Option<String>) -> PyResult<Arc<Self>> {
        let mode = task.rules.mode(Some(task.mode)).map_err(value_error)?;
        let refuse = |why| value_error(format!("level {:?}: {why}", name.as_deref().unwrap_or("")));
        let job = LevelJob::new(task.rules, mode, name.clone());
        let setup = job.run().map_err(|why| refuse(why.to_string()))?;
        match setup.game.objection() {
            Some(why) => Err(refuse(why)),
            None => Ok(Self::new(task, setup)),
        }
    }
}

pub(crate) struct Levels {
    source: Source,
    /// The first and the last seed of generated levels.
    seeds: [u32; 2],
}

enum Source {
    Listed(Vec<Arc<Level>>),
    /// It has a place for each seed, or else none.
    Generated(Vec<OnceLock<Arc<Level>>>),
}

impl Levels {
    pub(crate) fn new(task: &TaskSpec, settings: &Settings) -> PyResult<Self> {
        let is_generated = settings.levels == [GENERATED];
        if settings.level_seeds.is_some() && !is_generated && !task.seed_makes_level {
            return Err(value_error(format!("level_seeds needs level={GENERATED:?}")));
        }
        let seeds = settings.level_seeds.unwrap_or(TRAINING_SEEDS);
        let source = if is_generated && !task.seed_makes_level {
            let places = Some(count(seeds)).filter(|&count| count <= MOST_KEPT).unwrap_or(0);
            Source::Generated((0..places).map(|_| OnceLock::new()).collect())
        } else if is_generated || settings.levels.is_empty() {
            Source::Listed(vec![Level::load(task, None)?])
        } else {
            let levels = settings.levels.iter().map(|name| Level::load(task, Some(name.clone())));
            Source::Listed(levels.collect::<PyResult<_>>()?)
        };
        Ok(Self { source, seeds })
    }

    /// The level of the episode with this `seed`, and the seed that its game starts from.
    pub(crate) fn pick(&self, task: &TaskSpec, seed: u64) -> PyResult<(Arc<Level>, u64)> {
        let place = seed % count(self.seeds);
        let level_seed = self.seeds[0] + place as u32;
        let level = match &self.source {
            Source::Listed(levels) => levels[(seed % levels.len() as u64) as usize].clone(),
            Source::Generated(kept) => {
                let kept = kept.get(place as usize);
                match kept.and_then(OnceLock::get) {
                    Some(level) => level.clone(),
                    None => {
                        let level = generate(task, level_seed)?;
                        kept.map_or(level.clone(), |kept| kept.get_or_init(|| level).clone())
                    }
                }
            }
        };
        Ok((level, if task.seed_makes_level { level_seed.into() } else { seed }))
    }
}

fn count([first, last]: [u32; 2]) -> u64 {
    u64::from(last.saturating_sub(first)) + 1
}

fn generate(task: &TaskSpec, seed: u32) -> PyResult<Arc<Level>> {
    let none = || value_error(format!("{} has no generated levels", task.id));
    Level::load(task, Some((task.generated_level)(seed).ok_or_else(none)?))
}
