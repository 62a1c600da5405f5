//! Finding rooms on the LAN. Servers broadcast, and clients only listen.

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use ipnet::IpNet;
use ledgehop_core::Seconds;
use ledgehop_proto::wire::beacon::Beacon;
use ledgehop_proto::wire::join::Info;
use ledgehop_proto::wire::succession::Rank;
use serde::Serialize;

use crate::sockets::{bind_shared_udp, networks};
use crate::system::now;
use crate::{Error, limits};

const BEACON_PORT: u16 = 7399;
const BEACON_EVERY: Duration = Duration::from_millis(400);
/// A host that has been silent for this long may have gone, and after twice as long it has.
const DOUBT_S: Seconds = 1.25;
/// Beacons read in one call, so that a flood cannot hold up a frame.
const BEACONS_AT_ONCE: usize = 512;

/// Announces a room on every interface that `lobby` covers, for as long as there is `info`.
pub(crate) fn announce(lobby: SocketAddr, info: impl Fn() -> Option<Info>) {
    while let Some(info) = info() {
        let beacon = Beacon { port: lobby.port(), info }.encode();
        // Interfaces come and go, as when a laptop joins the Wi-Fi.
        for network in networks() {
            let IpNet::V4(network) = network else { continue };
            let ip = network.addr();
            let is_covered = lobby.ip().is_unspecified() || lobby.ip() == ip;
            if is_covered && let Err(error) = broadcast(&beacon, ip, network.broadcast()) {
                tracing::debug!("cannot announce on {ip}: {error}");
            }
        }
        std::thread::sleep(BEACON_EVERY);
    }
}

fn broadcast(beacon: &[u8], from: Ipv4Addr, to: Ipv4Addr) -> io::Result<usize> {
    let socket = UdpSocket::bind((from, 0))?;
    socket.set_broadcast(true)?;
    socket.send_to(beacon, (to, BEACON_PORT))
}

/// A room that is being announced. Its text came from the network: escape it before printing it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FoundRoom {
    /// The room's name.
    pub name: String,
    /// The address of the room's lobby.
    pub address: SocketAddr,
    /// The game that it runs.
    pub game: String,
    /// The mode being played.
    pub mode: String,
    /// Taken seats.
    pub players: usize,
    /// All seats.
    pub max_players: usize,
    /// Whether joining needs a password.
    pub password: bool,
}

/// One host of a room. A room that has split has several.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HostKey {
    room: u64,
    /// `None` for a dedicated server, which has no rank and never has a rival.
    host: Option<u64>,
}

struct Announcement {
    room: FoundRoom,
    rank: Option<Rank>,
    at: Seconds,
}

/// Listens for rooms. Any number can run on one machine.
pub struct LanBrowser {
    socket: UdpSocket,
    hosts: BTreeMap<HostKey, Announcement>,
}

impl LanBrowser {
    /// Starts listening. Every room is heard within half a second.
    ///
    /// # Errors
    /// If UDP port 7399 is held by a program that does not share it.
    pub fn new() -> Result<Self, Error> {
        let socket = bind_shared_udp((Ipv4Addr::UNSPECIFIED, BEACON_PORT).into())
            .map_err(Error::system(format!("listen for rooms on UDP port {BEACON_PORT}")))?;
        Ok(Self { socket, hosts: BTreeMap::new() })
    }

    /// The rooms that have been heard lately, each once, by name. One that has two hosts for the
    /// moment is listed at the one that will survive. It never blocks.
    pub fn rooms(&mut self) -> Vec<FoundRoom> {
        let mut buffer = [0; limits::SEALED_DATAGRAM_BYTES];
        for _ in 0..BEACONS_AT_ONCE {
            let Ok((length, source)) = self.socket.recv_from(&mut buffer) else { break };
            self.note(&buffer[..length], source.ip(), now());
        }
        self.current(now())
    }

    fn note(&mut self, datagram: &[u8], source: IpAddr, now: Seconds) {
        let Some(Beacon { port, info }) = Beacon::decode(datagram) else { return };
        let Info { name, game, mode, players, max_players, password, room, rank, .. } = info;
        let key = HostKey { room, host: rank.map(|rank| rank.host()) };
        let address = SocketAddr::new(source, port);
        // A host heard on several networks keeps one address: one that others can use, if any.
        let is_taken = match self.hosts.get(&key) {
            Some(Announcement { room: known, at, .. }) => {
                let is_better = known.address.ip().is_loopback() && !source.is_loopback();
                known.address == address || is_better || now - at >= DOUBT_S
            }
            None => self.hosts.len() < limits::FOUND_ROOMS,
        };
        if is_taken {
            let room = FoundRoom { name, address, game, mode, players, max_players, password };
            self.hosts.insert(key, Announcement { room, rank, at: now });
        }
    }

    fn current(&mut self, now: Seconds) -> Vec<FoundRoom> {
        self.hosts.retain(|_, heard| now - heard.at < 2.0 * DOUBT_S);
        let mut hosts = Vec::from_iter(&self.hosts);
        hosts.sort_by_key(|(_, heard)| (now - heard.at < DOUBT_S, heard.rank));
        let mut survivors = BTreeMap::new();
        for (key, heard) in hosts {
            survivors.insert(key.room, heard.room.clone());
        }
        let mut rooms = Vec::from_iter(survivors.into_values());
        rooms.sort_by(|a, b| (&a.name, a.address).cmp(&(&b.name, b.address)));
        rooms
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_core::limits::NAME_CHARS;
    use serde_json::json;

    use super::*;

    fn browser() -> LanBrowser {
        LanBrowser { socket: UdpSocket::bind("127.0.0.1:0").unwrap(), hosts: BTreeMap::new() }
    }

    #[test]
    fn rooms_are_listed_once_within_the_limit_and_drop_off() {
        let mut browser = browser();
        let mut hear = |room, source: [u8; 4], now| {
            let info = Info { room, name: "n".repeat(500), ..Info::default() };
            browser.note(&Beacon { port: 9, info }.encode(), source.into(), now);
            browser.current(now)
        };
        hear(1, [127, 0, 0, 1], 0.0);
        hear(1, [192, 0, 2, 1], 0.1);
        let rooms = hear(1, [127, 0, 0, 1], 0.2);
        assert_eq!(
            (rooms.len(), rooms[0].address.to_string(), rooms[0].name.len()),
            (1, "192.0.2.1:9".into(), NAME_CHARS)
        );
        assert_eq!(
            (2..999).map(|room| hear(room, [192, 0, 2, 2], 1.0).len()).max(),
            Some(limits::FOUND_ROOMS)
        );
        assert_eq!(browser.current(4.0), []);
    }

    #[test]
    fn a_room_with_two_hosts_is_listed_at_the_one_that_will_survive() {
        let hear = |browser: &mut LanBrowser, (host, players, epoch): (u8, u32, u32), now| {
            let rank = json!({"host": host, "players": players, "epoch": epoch, "followed": true});
            let info =
                Info { room: 7, rank: serde_json::from_value(rank).unwrap(), ..Info::default() };
            browser.note(&Beacon { port: 9, info }.encode(), [192, 0, 2, host].into(), now);
            Vec::from_iter(browser.current(now).iter().map(|room| room.address.to_string()))
        };
        let survivor = (1, 2, 1);
        for rival in [(2, 1, 5), (2, 2, 0)] {
            for [first, second] in [[survivor, rival], [rival, survivor]] {
                let mut browser = browser();
                hear(&mut browser, first, 0.0);
                assert_eq!(hear(&mut browser, second, 0.1), ["192.0.2.1:9"]);
                assert_eq!(hear(&mut browser, rival, 1.5), ["192.0.2.2:9"]);
            }
        }
    }
}
