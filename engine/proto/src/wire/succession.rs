//! What the clients of a hosting player are told, so that the room outlives its host and never
//! stays split.

use std::cmp::{Ordering, Reverse};
use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr};

use ledgehop_sim::packed::{CallOutcome, Member, RoomStatus};
use ledgehop_sim::{ClientId, Digest, Seconds};
use serde::{Deserialize, Serialize};

use super::packed::RoomSettings;
use crate::PeerName;

/// Clients that are kept ready to take over.
pub(crate) const SUCCESSORS: usize = 7;
/// Absent clients, and as many whose seats have lapsed, at whom a rival host is looked for.
pub(crate) const MISSING: usize = 8;
/// Solitude is counted in steps of this, up to the time for which seats are kept.
pub(crate) const SOLITUDE_STEP_S: Seconds = 10.0;
const NAME_BYTES: usize = 256;

/// Decides between two hosts of one room. The greater survives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rank {
    /// The seats of those whom it hears.
    pub(crate) players: u32,
    /// For how long it has heard nobody else, in coarse steps. Its game is that far out of date.
    pub(crate) solitude: u8,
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

impl Ord for Rank {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |rank: &Self| {
            (rank.players, Reverse(rank.solitude), rank.followed, rank.epoch, rank.host)
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Rank {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// How a host stands, and where a rival might be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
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
    address: IpAddr,
    /// Stands in for the address, on a transport that has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
}

impl Candidate {
    pub(crate) fn new(client: ClientId, peer: &PeerName) -> Self {
        match peer {
            PeerName::Ip(ip) => Self { client, address: *ip, name: None },
            PeerName::Named(name) => {
                Self { client, address: Ipv4Addr::UNSPECIFIED.into(), name: Some(name.clone()) }
            }
        }
    }

    pub(crate) fn peer(&self) -> PeerName {
        match self.name.clone().filter(|name| name.len() <= NAME_BYTES) {
            Some(name) => PeerName::Named(name),
            None => PeerName::Ip(self.address),
        }
    }

    /// Puts its address as it is seen by a client that reaches the host at `host`.
    pub(crate) fn localise(&mut self, host: IpAddr) {
        if self.address.is_loopback() {
            self.address = host;
        }
    }
}

/// What other clients are not told about a client, but a successor must know.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    pub(crate) token: Option<Digest>,
    address: Option<IpAddr>,
    name: Option<String>,
    pub(crate) always_ready: bool,
    pub(crate) chat_only: bool,
    pub(crate) can_host: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_couch: bool,
    /// The latest calls that ran, oldest first.
    pub(crate) completed: VecDeque<(u64, CallOutcome)>,
}

impl Record {
    pub(crate) fn peer(&self) -> Option<PeerName> {
        self.name.clone().map(PeerName::Named).or(self.address.map(PeerName::Ip))
    }

    pub(crate) fn set_peer(&mut self, peer: &PeerName) {
        self.address = None;
        self.name = None;
        match peer {
            PeerName::Ip(ip) => self.address = Some(*ip),
            PeerName::Named(name) => self.name = Some(name.clone()),
        }
    }
}

/// Where a room takes browsers, so that a successor can take them too.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WebDoor {
    /// The port of its page.
    pub port: u16,
    /// Whether other machines can reach it.
    pub beyond_loopback: bool,
}

/// Everything about a room that its game's state lacks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Handoff {
    pub(crate) room: u64,
    #[serde(default)]
    pub(crate) epoch: u32,
    pub(crate) settings: RoomSettings,
    pub(crate) status: RoomStatus,
    pub(crate) clients: Vec<(Member, Record)>,
    pub(crate) bans: Vec<IpAddr>,
    #[serde(default)]
    pub(crate) named_bans: Vec<String>,
    /// Those who could host, and whose seats lapsed with no goodbye.
    #[serde(default)]
    pub(crate) lapsed: Vec<Candidate>,
    pub(crate) next_id: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) web: Option<WebDoor>,
}

impl Handoff {
    /// As [`Candidate::localise`], for everyone in it.
    pub(crate) fn localise(&mut self, host: IpAddr) {
        for (_, record) in &mut self.clients {
            if record.address.is_some_and(|address| address.is_loopback()) {
                record.address = Some(host);
            }
        }
        for candidate in &mut self.lapsed {
            candidate.localise(host);
        }
    }
}
