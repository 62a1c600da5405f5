//! Who is in a room and what it is doing, as every client sees it.
//!
//! Replays store each [`Member`] by field name, so a new field needs `#[serde(default)]`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::input::check_layout;
use crate::setting::{self, value_of};
use crate::{ClientId, Layout, Picks, PlayerId, Setting, limits};

/// Where a room is between and during matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// The mode has no matches.
    #[default]
    Free,
    /// Players run around until all are ready.
    Lobby,
    /// A match starts in this many seconds.
    Countdown(u8),
    /// A match is on.
    Playing,
    /// The lobby, just after a match.
    Results,
}

/// What a room is doing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RoomStatus {
    /// The room's name.
    pub name: String,
    /// The mode being played.
    pub mode: String,
    /// The level being played.
    pub level: String,
    /// The levels that the leader may choose in this mode.
    pub levels: Vec<String>,
    /// Lobby, match or free play.
    pub phase: Phase,
    /// Whether the clock is stopped, or about to be.
    pub paused: bool,
    /// The game's speed, where 1 is normal.
    pub speed: f64,
    /// How many seats there are.
    pub max_players: usize,
    /// How many empty seats computer players may fill.
    pub computers: usize,
    /// Who may give the host's commands.
    pub leader: Option<ClientId>,
    /// Why the level's last save was not loaded.
    pub level_error: Option<String>,
    /// What is being voted on, such as `kick Bo`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vote: Option<String>,
    /// The game's options.
    #[serde(skip_serializing_if = "Picks::is_empty")]
    pub options: Picks,
    /// Whether it plays its mode's levels in turn; see [`Mode::touring`](crate::Mode::touring).
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub tours: bool,
    /// Why no match can be played on the level; see [`Game::objection`](crate::Game::objection).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objection: Option<String>,
    /// While the clock stands still for [awaited](Member::is_awaited) clients, the most seconds that
    /// it will go on doing so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waits_s: Option<u8>,
}

impl RoomStatus {
    /// The value of one of the game's options.
    pub fn option(&self, option: Setting) -> i32 {
        value_of(option, Some(&self.options), 0)
    }

    /// Whether an option or a choice is shown in this room, given its mode and options.
    pub fn shows(&self, setting: Setting) -> bool {
        setting.applies_to(&self.mode, &self.options)
    }
}

/// A client: a program with any number of players, or a computer player on the host.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Its id.
    pub id: ClientId,
    /// Its name, which need not be unique and may hold any text.
    pub name: String,
    /// The picture beside its chat lines.
    pub avatar: u8,
    /// Its players; none for a spectator.
    pub players: Vec<PlayerInfo>,
    /// The groups that it has joined.
    pub groups: Vec<String>,
    /// Whether it is ready for a match.
    pub ready: bool,
    /// Whether it has dropped out, and its seats are being kept.
    pub away: bool,
    /// Whether the host plays it.
    pub computer: bool,
    /// Whether a round waits for it to load the level, or to read a briefing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_awaited: bool,
    /// Whether it shows the game for controllers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_screen: bool,
    /// If it is a controller, which shows no game, the client whose screen it came from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub controller_of: Option<ClientId>,
}

/// Whether a host that keeps to the limits could have made `member`.
pub fn is_within_limits(member: &Member) -> bool {
    // A second local player's name has a number after it.
    let is_short = |name: &String| name.chars().count() <= limits::NAME_CHARS + 4;
    let is_sound = |player: &PlayerInfo| {
        is_short(&player.name)
            && setting::is_within_limits(&player.choices)
            && check_layout(&player.layout).is_ok()
    };
    is_short(&member.name)
        && member.players.len() <= limits::LOCAL_PLAYERS
        && member.players.iter().all(is_sound)
        && member.groups.len() <= limits::GROUPS
        && member.groups.iter().all(|group| group.len() <= limits::LABEL_BYTES)
}

/// A player who has a seat or is waiting for one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerInfo {
    /// Their id.
    pub id: PlayerId,
    /// Their name.
    pub name: String,
    /// Their slot, or `None` while they wait for the next round.
    pub slot: Option<u8>,
    /// The controller that they declared.
    pub layout: Layout,
    /// The choices that they have made themselves.
    #[serde(default, skip_serializing_if = "Picks::is_empty")]
    pub choices: Picks,
    /// Their avatar, if it is not their client's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub avatar: Option<u8>,
}

impl PlayerInfo {
    /// Their value for one of the game's choices.
    pub fn choice(&self, choice: Setting) -> i32 {
        value_of(choice, Some(&self.choices), self.slot.unwrap_or(0))
    }
}

/// A room, as last heard.
#[derive(Clone, Debug, Default)]
pub struct Room {
    /// What it is doing.
    pub status: RoomStatus,
    /// Its clients.
    pub members: BTreeMap<ClientId, Member>,
    /// Their round trips.
    pub pings_ms: BTreeMap<ClientId, u16>,
}

impl Room {
    /// What it is doing.
    pub fn status(&self) -> &RoomStatus {
        &self.status
    }

    /// Its clients, oldest first.
    pub fn members(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.values()
    }

    /// One client.
    pub fn member(&self, id: ClientId) -> Option<&Member> {
        self.members.get(&id)
    }

    /// Its players, each with their client.
    pub fn players(&self) -> impl Iterator<Item = (&Member, &PlayerInfo)> {
        self.members().flat_map(|member| member.players.iter().map(move |player| (member, player)))
    }

    /// One player, with their client.
    pub fn player(&self, id: PlayerId) -> Option<(&Member, &PlayerInfo)> {
        // A client's players are numbered on from its own id.
        let (_, member) = self.members.range(..=ClientId(id.0)).next_back()?;
        Some((member, member.players.iter().find(|player| player.id == id)?))
    }

    /// The controllers whose players look at `screen`, oldest first. Those whose own screen has gone
    /// belong to the oldest that is left.
    pub fn controllers_of(&self, screen: ClientId) -> impl Iterator<Item = &Member> {
        let is_screen = |id| self.member(id).is_some_and(|member| member.is_screen);
        let oldest = self.members().find(|member| member.is_screen).map(|member| member.id);
        let screen_of = move |named: ClientId| if is_screen(named) { Some(named) } else { oldest };
        self.members().filter(move |it| it.controller_of.and_then(screen_of) == Some(screen))
    }

    /// Whether a client may give the leader's commands: it leads, or it is the first controller of a
    /// screen that does.
    pub fn may_lead(&self, id: ClientId) -> bool {
        let first_controller =
            |leader| self.controllers_of(leader).find(|it| !it.away).map(|it| it.id);
        self.status
            .leader
            .is_some_and(|leader| leader == id || first_controller(leader) == Some(id))
    }

    /// A client's round trip, once it is known.
    pub fn ping_ms(&self, id: ClientId) -> Option<u16> {
        self.pings_ms.get(&id).copied()
    }
}
