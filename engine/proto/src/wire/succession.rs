//! What the clients of a hosting player are told, so that the room outlives its host and never
//! stays split.

use std::cmp::Reverse;
use std::collections::VecDeque;

use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::{CallOutcome, ClientId, Digest, Member, RoomStatus, Seconds};
use serde::{Deserialize, Serialize};

use super::saves::SavesHandoff;
use crate::{PeerName, RoomSettings};

/// Clients that are kept ready to take over.
pub(crate) const SUCCESSORS: usize = 7;
/// Absent clients, and as many whose seats have lapsed, at whom a rival host is looked for.
pub(crate) const MISSING: usize = 8;
/// The time that a host has been alone is counted in steps of this, up to the time for which seats are kept.
pub(crate) const TIME_ALONE_STEP_S: Seconds = 10.0;

/// Decides between two hosts of one room. The greater survives, and the fields count in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Rank {
    /// The seats of those whom it hears.
    pub(crate) players: u32,
    /// For how long it has heard nobody else, in coarse steps. Its game is that far out of date.
    pub(crate) time_alone: Reverse<u8>,
    /// False for a successor that nobody has joined, which may only have lost its own link.
    pub(crate) followed: bool,
    /// Each takeover raises it.
    pub(crate) epoch: u32,
    /// A random number that names the host.
    pub(crate) host: u64,
}

impl Rank {
    /// The number that names its host.
    pub fn host(&self) -> u64 {
        self.host
    }
}

/// How a host stands, and where a rival might be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct HostStatus {
    pub(crate) rank: Rank,
    /// Whether it hears nobody but its own player.
    pub(crate) alone: bool,
    pub(crate) missing: Vec<Candidate>,
}

/// Someone who could host the room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Candidate {
    /// Zero if it has no place with this host.
    pub(crate) client: ClientId,
    /// Its address as the host sees it. A loopback address means the host's own machine.
    pub(crate) peer: PeerName,
}

/// What other clients are not told about a client, but a successor must know.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ClientRecord {
    pub(crate) token: Option<Digest>,
    /// Where it last connected from.
    pub(crate) peer: Option<PeerName>,
    pub(crate) always_ready: bool,
    pub(crate) chat_only: bool,
    pub(crate) can_host: bool,
    pub(crate) has_couch: bool,
    /// The latest calls that ran, oldest first.
    pub(crate) completed: VecDeque<(u64, CallOutcome)>,
}

/// Where a room takes browsers, so that a successor can take them too.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WebExposure {
    /// The port of its page.
    pub port: u16,
    /// Whether other machines can reach it.
    pub beyond_loopback: bool,
}

/// Everything about a room that its game's state lacks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Handoff {
    pub(crate) room: u64,
    pub(crate) epoch: u32,
    pub(crate) settings: RoomSettings,
    pub(crate) status: RoomStatus,
    pub(crate) clients: Vec<(Member, ClientRecord)>,
    pub(crate) bans: Vec<PeerName>,
    /// Those of `bans` that players cannot lift.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) operators_bans: Vec<PeerName>,
    /// Those who could host, and whose seats lapsed with no goodbye.
    pub(crate) lapsed: Vec<Candidate>,
    /// The level that a person chose, if the rules have moved on from it.
    pub(crate) chosen_level: Option<SetupInfo>,
    pub(crate) next_id: u32,
    pub(crate) web: Option<WebExposure>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) saves: Option<SavesHandoff>,
}

impl Handoff {
    /// As [`PeerName::localise`], for everyone in it.
    pub(crate) fn localise(&mut self, host: &PeerName) {
        for peer in self.clients.iter_mut().filter_map(|(_, record)| record.peer.as_mut()) {
            peer.localise(host);
        }
        for candidate in &mut self.lapsed {
            candidate.peer.localise(host);
        }
    }
}
