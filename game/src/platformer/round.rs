//! One round of a match.

use std::collections::BTreeMap;

use ledgehop_core::{PlayerId, Tick};
use serde::{Deserialize, Serialize};

use super::pieces::PieceKind;
use super::sparse::is_default;

/// One round of a match. Replays are read by the names of these fields, and their checksums cover
/// this order, so a mode keeps its new data in `mode_data`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Round {
    /// Counted from 1.
    pub number: u8,
    /// How far the round has got.
    pub stage: Stage,
    /// When the countdown ends and the round's clock starts.
    pub go_at: Tick,
    /// When this stage ends at the latest.
    pub deadline: Option<Tick>,
    /// Who is "it", in tag.
    pub it: Option<PlayerId>,
    /// Until when "it" cannot move or tag.
    pub frozen_until: Tick,
    /// Who made the last tag, and when.
    pub last_tag: Option<(PlayerId, Tick)>,
    /// The points of co-op's team. They stay when a player leaves.
    pub total: u32,
    /// How long the round took, once it is over.
    pub(super) ticks: u32,
    /// The score that wins the match at once, or 0 if none does.
    #[serde(skip_serializing_if = "is_default")]
    pub target: u32,
    /// Once the round is over, whether it was the last of its game.
    #[serde(skip_serializing_if = "is_default")]
    pub is_last: bool,
    /// The winner of a round of brawl.
    #[serde(skip_serializing_if = "is_default")]
    pub survivor: Option<PlayerId>,
    /// How many times "it" has sped up.
    #[serde(skip_serializing_if = "is_default")]
    pub haste: u8,
    /// The pieces to pick from in traps, with a gap for each that has been taken.
    #[serde(skip_serializing_if = "is_default")]
    pub toolbox: Vec<Option<PieceKind>>,
    /// Numbers that a mode keeps under names of its own, so that a new mode needs no field here.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub mode_data: BTreeMap<String, i64>,
}

/// How far a round has got. Replays store its index, and the plain protocol shows its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Everyone waits at the start.
    #[default]
    Countdown,
    /// The clock runs.
    Running,
    /// Standings show before the next round.
    Over,
    /// Everyone picks a piece and places it, before the countdown.
    Building,
    /// A party votes on its next game.
    Voting,
    /// A party has voted, and waits for the level to load.
    Leaving,
}

impl Round {
    /// The round's clock at `tick`.
    pub fn elapsed(&self, tick: Tick) -> u32 {
        match self.stage {
            Stage::Over => self.ticks,
            _ => tick.saturating_sub(self.go_at).try_into().unwrap_or(u32::MAX),
        }
    }

    /// Whether it is counting down or running.
    pub fn is_under_way(&self) -> bool {
        matches!(self.stage, Stage::Countdown | Stage::Running)
    }

    pub(super) fn is_due(&self, tick: Tick) -> bool {
        self.deadline.is_some_and(|deadline| tick >= deadline)
    }
}
