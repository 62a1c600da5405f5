//! Everything that changes. Fields that change together are grouped, which keeps deltas small.

use ledgehop_core::physics::{Character, Crate, Footing, Vec2};
use ledgehop_core::{PlayerId, Rng, Tick};
use serde::{Deserialize, Serialize};

use super::thing::Thing;

/// Everything that changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    /// Those who have a seat, in the order that they took it.
    pub players: Vec<Player>,
    /// Each with a count of its returns to where it started.
    pub crates: Vec<(Crate, u8)>,
    /// One for each of the course's doors.
    pub doors: Vec<DoorState>,
    /// Coins taken and enemies stomped, as a `Thing::id` and the tick when it happened.
    pub(crate) gone: Vec<(u32, Tick)>,
    /// The match being played, if any.
    pub round: Option<Round>,
    /// How the last match ended.
    pub results: Option<Results>,
    /// When platforms and enemies set off, so that every race meets them in the same places.
    pub(super) epoch: Tick,
    pub(super) resets: u8,
    pub(super) rng: Rng,
}

impl State {
    /// One player, if they have a seat.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.iter().find(|player| player.id == id)
    }

    /// Who is "it", in tag.
    pub fn it(&self) -> Option<PlayerId> {
        self.round.as_ref()?.it
    }

    /// When `thing` was taken or stomped, if it is gone.
    pub fn gone_since(&self, thing: Thing) -> Option<Tick> {
        self.gone.iter().find(|(id, _)| *id == thing.id()).map(|&(_, tick)| tick)
    }

    /// The time on which platforms and enemies run.
    pub fn course_time(&self, tick: Tick) -> Tick {
        tick.saturating_sub(self.epoch)
    }
}

/// Someone with a seat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Player {
    /// Who they are.
    pub id: PlayerId,
    /// Their slot, which picks their colour and where they start.
    pub slot: u8,
    /// Where they are and how they move.
    pub body: Character,
    /// Whether they lean on a crate.
    pub pushing: bool,
    /// Counts respawns.
    pub warps: u8,
    /// When they were hurt, until they respawn.
    pub hurt_at: Option<Tick>,
    /// How far they have come in this round.
    pub progress: Progress,
    /// What they have earned in this match.
    pub tally: Tally,
}

impl Player {
    pub(super) fn place(&mut self, feet: Vec2) {
        // Grounded from the first tick, so that an early jump works.
        self.body = Character::at(feet);
        self.body.footing = Footing::Ground;
        self.warps = self.warps.wrapping_add(1);
        self.hurt_at = None;
    }

    /// What they stand on, if it moves.
    pub fn riding(&self) -> Option<Thing> {
        match self.body.footing {
            Footing::Mover(id) => Thing::from_id(id),
            _ => None,
        }
    }

    /// Whether they are in the level and unhurt.
    pub fn in_play(&self) -> bool {
        self.hurt_at.is_none() && self.progress.finished.is_none()
    }
}

/// How far a player has come in this round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// Where they come back.
    pub checkpoint: Option<u32>,
    /// A bit for each of the first 64 checkpoints that they have passed.
    pub(crate) passed: u64,
    /// Their time at the goal, in ticks.
    pub finished: Option<u32>,
    /// Until when enemies cannot hurt them.
    pub shielded_until: Tick,
}

/// What a player has earned in this match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    /// Points; in tag, ticks spent as "it".
    pub score: u32,
    /// Lives left, in co-op.
    pub lives: u8,
}

/// How a door stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DoorState {
    /// From 0 when shut to [`Door::OPEN`](super::Door::OPEN).
    pub opening: u8,
    pub(super) held_until: Tick,
}

/// One round of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Round {
    /// Counted from 1.
    pub number: u8,
    /// How far it has got.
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
    pub(super) last_tag: Option<(PlayerId, Tick)>,
    /// The team's total, in co-op. It stays when a player leaves.
    pub total: u32,
    /// How long the round took, once it is over.
    pub(crate) ticks: u32,
}

impl Round {
    /// The round's clock at `tick`.
    pub fn elapsed(&self, tick: Tick) -> u32 {
        match self.stage {
            Stage::Over => self.ticks,
            _ => tick.saturating_sub(self.go_at).try_into().unwrap_or(u32::MAX),
        }
    }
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
}

/// How a match ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Results {
    /// Best first.
    pub standings: Vec<Standing>,
    /// Whether the team got out, in co-op.
    pub escaped: bool,
    /// The team's total, in co-op.
    pub total: u32,
    /// How long the last round took.
    pub ticks: u32,
}

/// One player's line in a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    /// Who.
    pub player: PlayerId,
    pub(crate) slot: u8,
    /// Their [score](Tally::score).
    pub score: u32,
}
