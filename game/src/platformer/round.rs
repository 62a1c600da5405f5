//! One round of a match: the part that every mode has, and the part that is one mode's own.

use ledgehop_core::{PlayerId, Tick};
use serde::{Deserialize, Serialize};

use super::pieces::PieceKind;
use super::sparse::is_default;

/// One round of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredRound", into = "StoredRound")]
pub struct Round {
    /// Counted from 1.
    pub number: u8,
    /// How far the round has got.
    pub stage: Stage,
    /// When the countdown ends and the round's clock starts.
    pub go_at: Tick,
    /// When this stage ends at the latest.
    pub deadline: Option<Tick>,
    /// How long the round took, once it is over.
    pub(super) ticks: u32,
    /// The score that wins the match at once, or 0 if none does.
    pub target: u32,
    /// Once the round is over, whether it was the last of its game.
    pub is_last: bool,
    /// What only the mode that is played keeps.
    pub mode: ModeState,
}

/// How far a round has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// A mode's own data for one round.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ModeState {
    /// The mode keeps nothing, or nothing yet.
    #[default]
    None,
    /// Tag's chaser.
    Tag(Chaser),
    /// The points of co-op's team. They stay when a player leaves.
    TeamTotal(u32),
    /// The winner of a round of brawl.
    Survivor(PlayerId),
    /// The pieces to pick from in traps, with a gap for each that has been taken.
    Toolbox(Vec<Option<PieceKind>>),
}

/// Who is "it" in tag, and since when.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chaser {
    /// Who is "it".
    pub it: Option<PlayerId>,
    /// Until when "it" cannot move or tag.
    pub frozen_until: Tick,
    /// Who made the last tag, and when.
    pub last_tag: Option<(PlayerId, Tick)>,
    /// How many times "it" has sped up.
    pub haste: u8,
}

impl Round {
    /// The round's clock at `tick`.
    pub fn elapsed(&self, tick: Tick) -> u32 {
        match self.stage {
            Stage::Over => self.ticks,
            _ => tick.saturating_sub(self.go_at).try_into().unwrap_or(u32::MAX),
        }
    }

    pub(super) fn is_due(&self, tick: Tick) -> bool {
        self.deadline.is_some_and(|deadline| tick >= deadline)
    }

    /// Who is "it". In a mode with no chaser, nobody is.
    pub fn chaser(&self) -> Chaser {
        if let ModeState::Tag(chaser) = self.mode { chaser } else { Chaser::default() }
    }

    /// The team's points, or 0 in a mode with no team.
    pub fn team_total(&self) -> u32 {
        if let ModeState::TeamTotal(total) = self.mode { total } else { 0 }
    }

    /// The last player standing, once a round that is won that way is over.
    pub fn survivor(&self) -> Option<PlayerId> {
        if let ModeState::Survivor(player) = self.mode { Some(player) } else { None }
    }

    /// The pieces to pick from, while players build.
    pub fn toolbox(&self) -> &[Option<PieceKind>] {
        if let ModeState::Toolbox(pieces) = &self.mode { pieces } else { &[] }
    }
}

/// A round as it is sent and stored. Replays are read by these names, and their checksums cover this
/// order, so a new field goes last and is left out while it has its default.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredRound {
    number: u8,
    stage: Stage,
    go_at: Tick,
    deadline: Option<Tick>,
    it: Option<PlayerId>,
    frozen_until: Tick,
    last_tag: Option<(PlayerId, Tick)>,
    total: u32,
    ticks: u32,
    #[serde(skip_serializing_if = "is_default")]
    target: u32,
    #[serde(skip_serializing_if = "is_default")]
    is_last: bool,
    #[serde(skip_serializing_if = "is_default")]
    survivor: Option<PlayerId>,
    #[serde(skip_serializing_if = "is_default")]
    haste: u8,
    #[serde(skip_serializing_if = "is_default")]
    toolbox: Vec<Option<PieceKind>>,
}

impl From<Round> for StoredRound {
    fn from(round: Round) -> Self {
        let Round { number, stage, go_at, deadline, ticks, target, is_last, mode } = round;
        let common =
            Self { number, stage, go_at, deadline, ticks, target, is_last, ..Self::default() };
        match mode {
            ModeState::None => common,
            ModeState::Tag(Chaser { it, frozen_until, last_tag, haste }) => {
                Self { it, frozen_until, last_tag, haste, ..common }
            }
            ModeState::TeamTotal(total) => Self { total, ..common },
            ModeState::Survivor(player) => Self { survivor: Some(player), ..common },
            ModeState::Toolbox(toolbox) => Self { toolbox, ..common },
        }
    }
}

impl From<StoredRound> for Round {
    fn from(stored: StoredRound) -> Self {
        let StoredRound { number, stage, go_at, deadline, ticks, target, is_last, .. } = stored;
        let StoredRound { it, frozen_until, last_tag, haste, .. } = stored;
        let chaser = Chaser { it, frozen_until, last_tag, haste };
        let mode = match stored {
            StoredRound { survivor: Some(player), .. } => ModeState::Survivor(player),
            StoredRound { total: total @ 1.., .. } => ModeState::TeamTotal(total),
            StoredRound { toolbox, .. } if !toolbox.is_empty() => ModeState::Toolbox(toolbox),
            _ if chaser != Chaser::default() => ModeState::Tag(chaser),
            _ => ModeState::None,
        };
        Self { number, stage, go_at, deadline, ticks, target, is_last, mode }
    }
}
