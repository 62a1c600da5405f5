//! What an operator, a directory of rooms or a scraper wants to know of a room.

use ledgehop_sim::{ClientId, Phase, Seconds};

use crate::wire::join::Info;
use crate::{Lane, PeerName};

/// A room at one moment.
#[derive(Clone, Debug, Default)]
pub struct RoomReport {
    /// What anyone may know.
    pub info: Info,
    /// Lobby, match or free play.
    pub phase: Phase,
    /// Taken seats, computer players' included.
    pub players: usize,
    /// Its clients, but for computer players.
    pub people: Vec<ClientReport>,
    /// Those whom it keeps out.
    pub bans: Vec<PeerName>,
}

/// One client in a [`RoomReport`].
#[derive(Clone, Debug)]
pub struct ClientReport {
    /// Their id in the room.
    pub id: ClientId,
    /// Their name, which may hold any text.
    pub name: String,
    /// Where they last connected from.
    pub peer: Option<PeerName>,
    /// How many seats they have.
    pub seats: usize,
    /// Whether they have lanes now.
    pub is_connected: bool,
    /// For how long they have done nothing. A program is never idle.
    pub idle_s: Seconds,
    /// The lane that their updates take, unless they speak the plain protocol.
    pub lane: Option<Lane>,
    /// What their lanes run on. The host leaves it for the server to fill in.
    pub transport: &'static str,
    /// Their round trip, once it is known.
    pub ping_ms: Option<u16>,
}
