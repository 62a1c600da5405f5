//! Who is in a room, and what it is doing.

use serde::{Deserialize, Serialize};

use super::list::convert_all;
use crate::input::check_layout;
use crate::{ClientId, Picks, PlayerId, limits, setting};

/// The packed form of [`crate::Member`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "its parts are documented on the public type")]
pub struct Member {
    pub id: ClientId,
    pub name: String,
    pub avatar: u8,
    pub players: Vec<PlayerInfo>,
    pub groups: Vec<String>,
    pub ready: bool,
    pub away: bool,
    pub computer: bool,
}

impl From<crate::Member> for Member {
    fn from(member: crate::Member) -> Self {
        Self {
            id: member.id,
            name: member.name,
            avatar: member.avatar,
            players: convert_all(member.players),
            groups: member.groups,
            ready: member.ready,
            away: member.away,
            computer: member.computer,
        }
    }
}

impl From<Member> for crate::Member {
    fn from(member: Member) -> Self {
        Self {
            id: member.id,
            name: member.name,
            avatar: member.avatar,
            players: convert_all(member.players),
            groups: member.groups,
            ready: member.ready,
            away: member.away,
            computer: member.computer,
        }
    }
}

impl Member {
    /// Whether a host that keeps to the limits could have made it.
    pub fn is_within_limits(&self) -> bool {
        // A second local player's name has a number after it.
        let is_short = |name: &String| name.chars().count() <= limits::NAME_CHARS + 4;
        let is_sound = |player: &PlayerInfo| {
            is_short(&player.name)
                && setting::is_within_limits(&player.choices)
                && check_layout(&player.layout.clone().into()).is_ok()
        };
        is_short(&self.name)
            && self.players.len() <= limits::LOCAL_PLAYERS
            && self.players.iter().all(is_sound)
            && self.groups.len() <= limits::GROUPS
            && self.groups.iter().all(|group| group.len() <= limits::LABEL_BYTES)
    }
}

/// The packed form of [`crate::PlayerInfo`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "its parts are documented on the public type")]
pub struct PlayerInfo {
    pub id: PlayerId,
    pub name: String,
    pub slot: Option<u8>,
    pub layout: Layout,
    #[serde(default, skip_serializing_if = "Picks::is_empty")]
    pub choices: Picks,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub avatar: Option<u8>,
}

impl From<crate::PlayerInfo> for PlayerInfo {
    fn from(player: crate::PlayerInfo) -> Self {
        Self {
            id: player.id,
            name: player.name,
            slot: player.slot,
            layout: player.layout.into(),
            choices: player.choices,
            avatar: player.avatar,
        }
    }
}

impl From<PlayerInfo> for crate::PlayerInfo {
    fn from(player: PlayerInfo) -> Self {
        Self {
            id: player.id,
            name: player.name,
            slot: player.slot,
            layout: player.layout.into(),
            choices: player.choices,
            avatar: player.avatar,
        }
    }
}

/// The packed form of [`crate::Layout`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "its parts are documented on the public type")]
pub struct Layout {
    pub buttons: Vec<String>,
    pub axes: Vec<String>,
    pub pointer: Pointer,
}

impl From<crate::Layout> for Layout {
    fn from(layout: crate::Layout) -> Self {
        Self { buttons: layout.buttons, axes: layout.axes, pointer: layout.pointer.into() }
    }
}

impl From<Layout> for crate::Layout {
    fn from(layout: Layout) -> Self {
        Self { buttons: layout.buttons, axes: layout.axes, pointer: layout.pointer.into() }
    }
}

/// The packed form of [`crate::Pointer`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "its parts are documented on the public type")]
pub enum Pointer {
    None,
    Own,
    Shared,
}

impl From<crate::Pointer> for Pointer {
    fn from(pointer: crate::Pointer) -> Self {
        match pointer {
            crate::Pointer::None => Self::None,
            crate::Pointer::Own => Self::Own,
            crate::Pointer::Shared => Self::Shared,
        }
    }
}

impl From<Pointer> for crate::Pointer {
    fn from(pointer: Pointer) -> Self {
        match pointer {
            Pointer::None => Self::None,
            Pointer::Own => Self::Own,
            Pointer::Shared => Self::Shared,
        }
    }
}

/// The packed form of [`crate::RoomStatus`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[expect(missing_docs, reason = "its parts are documented on the public type")]
pub struct RoomStatus {
    pub name: String,
    pub mode: String,
    pub level: String,
    pub levels: Vec<String>,
    pub phase: Phase,
    pub paused: bool,
    pub speed: f64,
    pub max_players: usize,
    pub computers: usize,
    pub leader: Option<ClientId>,
    pub level_error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vote: Option<String>,
    #[serde(skip_serializing_if = "Picks::is_empty")]
    pub options: Picks,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub tours: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objection: Option<String>,
}

impl From<crate::RoomStatus> for RoomStatus {
    fn from(status: crate::RoomStatus) -> Self {
        Self {
            name: status.name,
            mode: status.mode,
            level: status.level,
            levels: status.levels,
            phase: status.phase.into(),
            paused: status.paused,
            speed: status.speed,
            max_players: status.max_players,
            computers: status.computers,
            leader: status.leader,
            level_error: status.level_error,
            vote: status.vote,
            options: status.options,
            tours: status.tours,
            objection: status.objection,
        }
    }
}

impl From<RoomStatus> for crate::RoomStatus {
    fn from(status: RoomStatus) -> Self {
        Self {
            name: status.name,
            mode: status.mode,
            level: status.level,
            levels: status.levels,
            phase: status.phase.into(),
            paused: status.paused,
            speed: status.speed,
            max_players: status.max_players,
            computers: status.computers,
            leader: status.leader,
            level_error: status.level_error,
            vote: status.vote,
            options: status.options,
            tours: status.tours,
            objection: status.objection,
        }
    }
}

/// The packed form of [`crate::Phase`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "its parts are documented on the public type")]
pub enum Phase {
    #[default]
    Free,
    Lobby,
    Countdown(u8),
    Playing,
    Results,
}

impl From<crate::Phase> for Phase {
    fn from(phase: crate::Phase) -> Self {
        match phase {
            crate::Phase::Free => Self::Free,
            crate::Phase::Lobby => Self::Lobby,
            crate::Phase::Countdown(seconds) => Self::Countdown(seconds),
            crate::Phase::Playing => Self::Playing,
            crate::Phase::Results => Self::Results,
        }
    }
}

impl From<Phase> for crate::Phase {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Free => Self::Free,
            Phase::Lobby => Self::Lobby,
            Phase::Countdown(seconds) => Self::Countdown(seconds),
            Phase::Playing => Self::Playing,
            Phase::Results => Self::Results,
        }
    }
}
