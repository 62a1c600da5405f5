//! How far a run has got. This is the room's save.

use ledgehop_core::{Rng, Save, Tick};
use serde::{Deserialize, Serialize};

/// One part of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// A generated cave.
    Cave,
    /// The shop.
    Shop,
    /// The queen's lair.
    Lair,
}

/// Each stage in order, with its zone: 0 for the roots, 1 for the crystals and 2 for the embers.
pub const STAGES: [(Stage, u8); 10] = [
    (Stage::Cave, 0),
    (Stage::Cave, 0),
    (Stage::Shop, 0),
    (Stage::Cave, 1),
    (Stage::Cave, 1),
    (Stage::Shop, 1),
    (Stage::Cave, 2),
    (Stage::Cave, 2),
    (Stage::Shop, 2),
    (Stage::Lair, 2),
];

/// Why the diggers are about to leave a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// One of them has opened the exit.
    Descending,
    /// All of them are ghosts, so the stage starts again.
    Defeated,
    /// They have beaten the queen, so a new run starts.
    Won,
}

/// A run. Its seed decides all its caves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    seed: u64,
    /// The place in [`STAGES`] that it has got to.
    pub depth: u8,
    /// How long it has been played for.
    pub ticks: u32,
    /// How often every digger has been a ghost.
    pub defeats: u32,
    /// The quickest run that this room has won.
    pub best_ticks: Option<u32>,
}

impl Save for Run {}

impl Run {
    /// A run that is at its first cave.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// What kind of stage it is at.
    pub fn stage(&self) -> Stage {
        STAGES[usize::from(self.depth) % STAGES.len()].0
    }

    /// The zone that it is in.
    pub fn zone(&self) -> u8 {
        STAGES[usize::from(self.depth) % STAGES.len()].1
    }

    /// The random numbers that make its present stage.
    pub(super) fn rng(&self) -> Rng {
        Rng::new(Rng::new(self.seed).bits() ^ u64::from(self.depth))
    }

    /// What it becomes when its stage ends.
    pub fn after(&self, ending: Ending) -> Self {
        match ending {
            Ending::Descending => Self { depth: self.depth.wrapping_add(1), ..*self },
            Ending::Defeated => Self { defeats: self.defeats.saturating_add(1), ..*self },
            Ending::Won => {
                let best = self.best_ticks.map_or(self.ticks, |best| best.min(self.ticks));
                Self { best_ticks: Some(best), ..Self::new(self.rng().bits()) }
            }
        }
    }
}

impl Ending {
    /// How long the stage goes on for. Friends get time to see that someone has found the way on.
    pub(super) fn ticks(self, diggers: usize) -> Tick {
        match self {
            Self::Descending if diggers == 1 => 30,
            Self::Descending | Self::Defeated => 180,
            Self::Won => 600,
        }
    }
}
