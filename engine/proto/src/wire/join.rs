//! Asking for a place in a room, and being given one.

use ledgehop_sim::clock::Timeline;
use ledgehop_sim::{ClientId, Picks, PlayerId, Seconds};
use serde::{Deserialize, Serialize};

use super::succession::Rank;
use crate::room_choice::RoomChoice;
use crate::{Profile, SyncMode};

/// A request for a place in a room.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct JoinRequest {
    /// The games that the client can play, each with the version of its rules. Empty means any.
    pub(crate) games: Vec<(String, Option<u32>)>,
    pub(crate) profile: Profile,
    /// Asks for a kept seat.
    pub(crate) token: Option<String>,
    /// If no seat is kept, asks for a new one under the same token. So one person has one token
    /// with every host of a room, and never ends up with two seats.
    pub(crate) or_as_newcomer: bool,
    /// The reliable stream that the client would like to go on with.
    pub(crate) resume: Option<u64>,
    /// Insists on this room, when looking for its new host.
    pub(crate) room: Option<u64>,
    /// For how long the client has been looking. It wants no host that has been alone for much
    /// longer, whose game would be out of date.
    pub(crate) searching_s: Option<Seconds>,
    /// The client hosts this room too, and gives way only to a higher rank than this.
    pub(crate) rank: Option<Rank>,
    /// Updates of more bytes than this should come on the reliable lane.
    pub(crate) datagram_update_bytes: Option<u16>,
    /// Which room it wants, of a server that has many.
    pub(crate) room_choice: RoomChoice,
    /// Lets the client debug the room, if the host has been given the same.
    pub(crate) debug_key: Option<String>,
}

impl JoinRequest {
    /// A newcomer's request, for whichever game is played.
    pub fn new(profile: Profile) -> Self {
        Self { profile, ..Self::default() }
    }
}

/// A place in a room.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    /// The id of the client that is welcomed.
    pub client: ClientId,
    pub(crate) players: Vec<PlayerId>,
    pub(crate) token: String,
    pub(crate) game: String,
    /// Names the room for its whole life, across hosts.
    pub(crate) room: u64,
    /// Names this client's reliable stream with this host.
    pub(crate) stream: u64,
    /// Whether that stream goes on from where it was.
    pub(crate) resumed: bool,
    pub(crate) sync: SyncMode,
    pub(crate) send_rate: u32,
    pub(crate) step_on_input: bool,
    /// The logical time, in ticks.
    pub(crate) time: f64,
    pub(crate) speed: f64,
    /// The host's monotonic time, on which `timeline` is laid out.
    pub(crate) host_time: f64,
    pub(crate) timeline: Timeline,
    pub(crate) may_debug: bool,
    /// False if the client has got a seat back that was kept for it.
    pub(crate) is_newcomer: bool,
}

/// What anyone may know about a room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Info {
    /// The version of the plain protocol that the server speaks.
    pub protocol: u32,
    /// The game that it runs.
    pub game: String,
    /// The room's name.
    pub name: String,
    /// Taken seats.
    pub players: usize,
    /// All seats.
    pub max_players: usize,
    /// The mode being played.
    pub mode: String,
    /// The level being played.
    pub level: String,
    /// Whether joining needs a password.
    pub password: bool,
    /// Names the room for its whole life, across hosts.
    pub room: u64,
    /// How its host stands against any other of the same room, if a player hosts it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<Rank>,
    /// Its code, in a list of a server's public rooms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// The game's options, if it has any.
    #[serde(skip_serializing_if = "Picks::is_empty")]
    pub options: Picks,
}
