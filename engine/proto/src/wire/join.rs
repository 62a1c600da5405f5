//! Asking for a place in a room, and being given one.

use serde::{Deserialize, Serialize};

use crate::clock::Timeline;
use crate::{ClientId, Layout, PlayerId, SyncMode};

/// Who a client is, and what it wants from a room.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Profile {
    /// Its name.
    pub name: String,
    /// The picture beside its chat lines.
    pub avatar: u8,
    /// One entry for each player at this machine; none to spectate. `None` declares every control
    /// of whichever game is played.
    pub players: Vec<Option<Layout>>,
    /// Asks for system and chat messages, and nothing of the game.
    pub chat_only: bool,
    /// Makes it count as always ready.
    pub bot: bool,
    /// Offers to become the server if a hosting player goes.
    pub can_host: bool,
    /// If false, updates are decoded and acknowledged but the game is never loaded: for load tests.
    #[serde(skip)]
    pub simulate: bool,
}

impl Default for Profile {
    fn default() -> Self {
        Self::new("Player")
    }
}

impl Profile {
    /// One player with every control.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            avatar: 0,
            players: vec![None],
            chat_only: false,
            bot: false,
            can_host: false,
            simulate: true,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct JoinRequest {
    pub protocol: u64,
    /// The games that the client can play. Empty means any.
    pub games: Vec<String>,
    pub profile: Profile,
    /// Asks for a kept seat.
    pub token: Option<String>,
    /// The host whose reliable stream the client would like to go on with.
    pub resume: Option<u64>,
    /// Insists on this room, when looking for its new host.
    pub room: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub client: ClientId,
    pub players: Vec<PlayerId>,
    pub token: String,
    pub game: String,
    /// Names the room for its whole life, across hosts.
    pub room: u64,
    /// Names this host of it.
    pub host: u64,
    /// Whether the reliable stream goes on from where it was.
    pub resumed: bool,
    pub sync: SyncMode,
    pub send_rate: u32,
    pub step_on_input: bool,
    /// The logical time, in ticks.
    pub time: f64,
    pub speed: f64,
    /// The host's monotonic time, on which `timeline` is laid out.
    pub host_time: f64,
    pub timeline: Timeline,
}

/// What anyone may know about a room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Info {
    pub protocol: u32,
    pub game: String,
    pub name: String,
    /// Taken seats.
    pub players: usize,
    pub max_players: usize,
    pub mode: String,
    pub level: String,
    pub password: bool,
    pub room: u64,
}
