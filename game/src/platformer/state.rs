//! Everything that changes. Fields that change together are grouped, which keeps deltas small.

use std::sync::Arc;

use ledgehop_core::physics::{Character, Crate, Footing, Rect, RigidWorld, TILE, Terrain, Vec2};
use ledgehop_core::{PlayerId, Rng, Tick};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::awards::{Award, AwardCounts};
use super::combat::Combat;
use super::cursor::Cursor;
use super::item::Item;
use super::object_id::ObjectId;
use super::options::Skill;
use super::pieces::Piece;
use super::round::{Round, Stage};
use super::sparse::is_default;
use crate::sketch::{SharedLevel, Sketch};

/// Everything that changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    /// Those who have a seat, in the order that they took it.
    pub players: Vec<Player>,
    /// The crates, each with a count of its returns to where it started.
    pub crates: Vec<(Crate, u8)>,
    /// One for each of the course's doors.
    pub doors: Vec<DoorState>,
    /// Coins taken and enemies stomped, as an `ObjectId::id` and the tick when it happened.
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
    /// The items that lie about or are in flight.
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<Item>,
    /// What has been built in this match of traps.
    #[serde(skip_serializing_if = "is_default")]
    pub pieces: Vec<Piece>,
    /// The party that is on, if any.
    #[serde(skip_serializing_if = "is_default")]
    pub party: Option<PartyState>,
    /// The level that a party was opened on. It outlasts the party, so that a rematch offers it too.
    #[serde(rename = "own_level", skip_serializing_if = "Option::is_none")]
    pub(super) custom_level: Option<CustomLevel>,
    /// The level that is being made, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workshop: Option<SharedLevel>,
    /// How many built-in minigames a party picks its offers from. States from before version 3 of the
    /// rules do not say, and their replays verify only with the fifteen that there were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) minigame_count: Option<u8>,
    /// The planks and joints of the level's seesaws, bridges and swings, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rigid: Option<RigidWorld>,
    /// The terrain as blasts have left it, if the level has breakable ground.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terrain: Option<Terrain>,
    /// When ground was first blown away since the level was last whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) damaged_at: Option<Tick>,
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

    /// Whether a player or a crate is in `rect`.
    pub fn is_occupied(&self, rect: Rect) -> bool {
        let players = self.players.iter().filter(|player| player.in_play()).map(Player::rect);
        let crates = self.crates.iter().map(|(item, _)| item.rect());
        players.chain(crates).any(|body| body.overlaps(rect))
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
    /// Whether the match does not wait for them, since they have long pressed nothing or are away.
    #[serde(skip_serializing_if = "is_default")]
    pub is_idle: bool,
    #[serde(rename = "stirred_at", skip_serializing_if = "is_default")]
    pub(super) last_input_at: Tick,
    /// What they have done in this match.
    #[serde(rename = "feats", skip_serializing_if = "is_default")]
    pub counts: AwardCounts,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) skill: Skill,
    /// Their [team](super::options::TEAM), if teams play.
    #[serde(skip_serializing_if = "is_default")]
    pub team: Option<u8>,
    /// Whether they have chosen [extra help](super::options::ASSIST).
    #[serde(skip_serializing_if = "is_default")]
    pub is_assisted: bool,
}

impl Player {
    /// The box that they fill.
    pub fn rect(&self) -> Rect {
        Rect::standing(self.body.position, Vec2::new(TILE * 3 / 4, TILE * 15 / 16))
    }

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

    /// Whether `other` is this player, or in their team.
    pub fn sides_with(&self, other: &Self) -> bool {
        self.id == other.id || self.team.is_some() && self.team == other.team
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
    /// The checkpoint at which they respawn.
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
    /// How many players their traps have caught.
    #[serde(skip_serializing_if = "is_default")]
    pub catches: u8,
}

impl Progress {
    pub(super) fn pass(&mut self, checkpoint: u32) {
        self.checkpoint = Some(checkpoint);
        self.passed |= checkpoint_bit(checkpoint);
    }
}

/// A checkpoint's bit in [`Progress::passed`].
pub(super) fn checkpoint_bit(checkpoint: u32) -> u64 {
    1u64.checked_shl(checkpoint).unwrap_or(0)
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

/// A party: games of different modes, each for a crown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PartyState {
    /// The game that is being played or voted on, counted from 1.
    pub game: u8,
    /// How many games the party has, unless there is a tie.
    pub games: u8,
    /// The numbers of the [minigames](super::Platformer::minigame) that are up for the vote.
    pub offers: Vec<u8>,
    /// The minigames that have won a vote, the latest last.
    pub chosen: Vec<u8>,
    /// Who won the last game.
    pub winners: Vec<PlayerId>,
}

impl PartyState {
    /// The crowns that this game is for. The last of several is for two, so that more can still win.
    pub fn stakes(&self) -> u8 {
        if self.game == self.games && self.games > 2 { 2 } else { 1 }
    }
}

/// A player's own level. A party that is opened on one offers it among the built-in levels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct CustomLevel {
    pub(super) name: String,
    /// The party's number for the mode that the level is played in.
    #[serde(rename = "kind")]
    pub(super) mode: u8,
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
    /// Their team, if teams play.
    #[serde(skip_serializing_if = "is_default")]
    pub team: Option<u8>,
}

impl Standing {
    /// Whether `other` is the same player, or in their team.
    pub fn sides_with(&self, other: &Self) -> bool {
        self.player == other.player || self.team.is_some() && self.team == other.team
    }

    /// Whether neither player is ahead of the other.
    pub fn ties_with(&self, other: &Self) -> bool {
        (self.score, self.ticks) == (other.score, other.ticks)
    }
}

/// A value for each player, for the length of a tick. For a party it needs no allocation.
pub(super) type PerPlayer<T> = SmallVec<[T; 8]>;
