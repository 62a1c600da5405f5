//! Everything that changes. Fields that change together are grouped, which keeps deltas small.

use std::sync::Arc;

use ledgehop_core::physics::{Character, Crate, Footing, Vec2};
use ledgehop_core::{PlayerId, Rng, Tick};
use serde::{Deserialize, Serialize};

use super::awards::{Award, AwardCounts};
use super::combat::Combat;
use super::cursor::Cursor;
use super::item::Item;
use super::levels::CustomLevel;
use super::object_id::ObjectId;
use super::options::Skill;
use super::pieces::{Piece, PieceKind};
use super::sparse::is_default;
use crate::sketch::{Sketch, Workshop};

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
    /// Coins taken and enemies stomped, as a `ObjectId::id` and the tick when it happened.
    pub(crate) gone: Vec<(u32, Tick)>,
    /// The match being played, if any.
    pub round: Option<Round>,
    /// How the last match ended.
    pub results: Option<Results>,
    /// When platforms and enemies set off, so that every race meets them in the same places.
    pub(super) epoch: Tick,
    pub(super) resets: u8,
    pub(super) rng: Rng,
    /// Whether players shove and stomp each other.
    #[serde(skip_serializing_if = "is_default")]
    pub has_contact: bool,
    /// What lies about or is in flight.
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<Item>,
    /// What has been built in this match of traps.
    #[serde(skip_serializing_if = "is_default")]
    pub pieces: Vec<Piece>,
    /// The party that is on, if any.
    #[serde(skip_serializing_if = "is_default")]
    pub party: Option<Party>,
    /// It outlasts a party, so that a rematch offers it too.
    #[serde(rename = "own_level", skip_serializing_if = "Option::is_none")]
    pub(super) custom_level: Option<CustomLevel>,
    /// The level that is being made, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workshop: Option<Workshop>,
}

impl State {
    pub(super) fn sketch(&self) -> Option<&Arc<Sketch>> {
        self.workshop.as_ref().map(|workshop| &workshop.sketch)
    }

    /// One player, if they have a seat.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.iter().find(|player| player.id == id)
    }

    /// Whether a round is at this stage.
    pub fn is_at(&self, stage: Stage) -> bool {
        self.round.as_ref().is_some_and(|round| round.stage == stage)
    }

    /// Who is "it", in tag.
    pub fn it(&self) -> Option<PlayerId> {
        self.round.as_ref()?.it
    }

    /// When `object_id` was taken or stomped, if it is gone.
    pub fn gone_since(&self, object_id: ObjectId) -> Option<Tick> {
        self.gone.iter().find(|(id, _)| *id == object_id.id()).map(|&(_, tick)| tick)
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
    /// Their slot, which picks where they start.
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
    /// Their dashes and blows, and what they hold.
    #[serde(rename = "tussle", skip_serializing_if = "is_default")]
    pub combat: Combat,
    /// Their cursor, while they vote or build.
    #[serde(rename = "hand", skip_serializing_if = "is_default")]
    pub cursor: Option<Cursor>,
    /// The face that they last pulled, and when.
    #[serde(skip_serializing_if = "is_default")]
    pub emote: Option<(Face, Tick)>,
    /// Whether they have pressed nothing for so long that the match does not wait for them.
    #[serde(skip_serializing_if = "is_default")]
    pub is_idle: bool,
    #[serde(rename = "stirred_at", skip_serializing_if = "is_default")]
    pub(super) last_input_at: Tick,
    #[serde(rename = "feats", skip_serializing_if = "is_default")]
    pub(super) counts: AwardCounts,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) skill: Skill,
}

impl Player {
    pub(super) fn place(&mut self, feet: Vec2) {
        // Grounded from the first tick, so that an early jump works.
        self.body = Character::at(feet);
        self.body.footing = Footing::Ground;
        self.warps = self.warps.wrapping_add(1);
        self.hurt_at = None;
        self.combat.recover();
    }

    /// What they stand on, if it moves.
    pub fn riding(&self) -> Option<ObjectId> {
        match self.body.footing {
            Footing::Mover(id) => ObjectId::from_id(id),
            _ => None,
        }
    }

    /// Whether they are in the level and unhurt.
    pub fn in_play(&self) -> bool {
        self.hurt_at.is_none() && self.progress.finished.is_none()
    }
}

/// A quick emote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Face {
    /// Laughter.
    Laugh,
    /// A heart.
    Love,
    /// Anger.
    Rage,
    /// Tears.
    Tears,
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
    /// Until when enemies and other players cannot hurt them.
    pub shielded_until: Tick,
    /// Whether they are so far behind in a race that they run faster.
    #[serde(skip_serializing_if = "is_default")]
    pub is_helped: bool,
    /// How many their traps have caught.
    #[serde(skip_serializing_if = "is_default")]
    pub catches: u8,
}

/// What a player has earned in this match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    /// Points; in tag, ticks spent as "it".
    pub score: u32,
    /// Lives left, in co-op, brawl and traps.
    pub lives: u8,
    /// In a race, the ticks that their rounds have taken.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) ticks: u32,
    /// Games won, in a party.
    #[serde(skip_serializing_if = "is_default")]
    pub crowns: u8,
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
    /// The score that wins, in brawl and traps.
    #[serde(skip_serializing_if = "is_default")]
    pub target: u32,
    /// Once it is over, whether no other follows in this game.
    #[serde(skip_serializing_if = "is_default")]
    pub is_last: bool,
    /// Who won it, in brawl.
    #[serde(skip_serializing_if = "is_default")]
    pub survivor: Option<PlayerId>,
    /// How many times "it" has sped up.
    #[serde(skip_serializing_if = "is_default")]
    pub haste: u8,
    /// The pieces to pick from, with a gap for each that is taken.
    #[serde(skip_serializing_if = "is_default")]
    pub toolbox: Vec<Option<PieceKind>>,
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
    /// Everyone picks a piece and places it, before the countdown.
    Building,
    /// A party picks its next game.
    Voting,
    /// It has picked, and the level is on its way.
    Leaving,
}

/// A party: games of different modes, each for a crown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Party {
    /// The game that is being played or voted on, counted from 1.
    pub game: u8,
    /// How many there are, unless there is a tie.
    pub games: u8,
    /// The [venues](State::venue) that are up for the vote.
    pub offers: Vec<u8>,
    /// Those that have won a vote, the latest last.
    pub chosen: Vec<u8>,
    /// Who won the last game.
    pub winners: Vec<PlayerId>,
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
    /// Who stood out, and for what.
    #[serde(skip_serializing_if = "is_default")]
    pub awards: Vec<(Award, PlayerId)>,
}

/// One player's line in a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    /// Who.
    pub player: PlayerId,
    pub(crate) slot: u8,
    /// Their [score](Tally::score), or in a party their crowns.
    pub score: u32,
    /// Of racers with the same score, whoever took fewer ticks is ahead.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) ticks: u32,
}

impl Standing {
    /// Whether nothing puts one ahead of the other.
    pub fn ties_with(&self, other: &Self) -> bool {
        (self.score, self.ticks) == (other.score, other.ticks)
    }
}
