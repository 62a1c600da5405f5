//! Finding rooms on the LAN. Servers broadcast, and clients only listen.

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use ledgehop_core::Seconds;
use ledgehop_core::internal::{Info, decode, encode};
use ledgehop_core::limits::{LABEL_BYTES, NAME_CHARS};
use serde::{Deserialize, Serialize};
use socket2::{Domain, Socket, Type};

use crate::server::Remote;
use crate::wait::now;
use crate::{Error, limits};

const BEACON_PORT: u16 = 7399;
const MAGIC: &[u8] = b"LEDGEHOP";
const BEACON_EVERY: Duration = Duration::from_millis(400);
/// A room that has been silent for this long has gone.
const FORGET_S: Seconds = 2.5;
/// Beacons read in one call, so that a flood cannot hold up a frame.
const BEACONS_AT_ONCE: usize = 512;

#[derive(Serialize, Deserialize)]
struct Beacon {
    port: u16,
    info: Info,
}

/// Announces a room on every interface that `bound` covers, until the server stops.
pub(crate) fn announce(bound: IpAddr, port: u16, server: &Remote) {
    while let Some(mut info) = server.info() {
        info.level = cut(&info.level, LABEL_BYTES);
        let beacon = [MAGIC, &encode(&Beacon { port, info })].concat();
        // Interfaces come and go, as when a laptop joins the Wi-Fi.
        for interface in if_addrs::get_if_addrs().unwrap_or_default() {
            let if_addrs::IfAddr::V4(v4) = interface.addr else { continue };
            if bound.is_unspecified() || bound == v4.ip {
                let send = |socket: UdpSocket| {
                    socket.set_broadcast(true)?;
                    socket.send_to(&beacon, (v4.ip | !v4.netmask, BEACON_PORT))
                };
                if let Err(error) = UdpSocket::bind((v4.ip, 0)).and_then(send) {
                    tracing::debug!("cannot announce on {}: {error}", v4.ip);
                }
            }
        }
        std::thread::sleep(BEACON_EVERY);
    }
}

/// A room that is being announced. Its text came from the network: escape it before printing it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FoundRoom {
    /// Its name.
    pub name: String,
    /// Its lobby.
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

fn cut(text: &str, most: usize) -> String {
    text.chars().take(most).collect()
}

/// The room in a datagram from `source`, with the number that names it on every network.
pub fn read_beacon(datagram: &[u8], source: IpAddr) -> Option<(u64, FoundRoom)> {
    let Beacon { port, info } = decode(datagram.strip_prefix(MAGIC)?).ok()?;
    let room = FoundRoom {
        name: cut(&info.name, NAME_CHARS),
        address: SocketAddr::new(source, port),
        game: cut(&info.game, LABEL_BYTES),
        mode: cut(&info.mode, LABEL_BYTES),
        players: info.players,
        max_players: info.max_players,
        password: info.password,
    };
    Some((info.room, room))
}

/// Listens for rooms. Any number can run on one machine.
pub struct Browser {
    socket: UdpSocket,
    rooms: BTreeMap<u64, (FoundRoom, Seconds)>,
}

impl Browser {
    /// Starts listening. Every room is heard within half a second.
    ///
    /// # Errors
    /// If UDP port 7399 is held by a program that does not share it.
    pub fn new() -> Result<Self, Error> {
        let bind = || -> io::Result<UdpSocket> {
            let socket = Socket::new(Domain::IPV4, Type::DGRAM, None)?;
            socket.set_reuse_address(true)?;
            #[cfg(unix)]
            socket.set_reuse_port(true)?;
            socket.set_nonblocking(true)?;
            socket.bind(&SocketAddr::from((Ipv4Addr::UNSPECIFIED, BEACON_PORT)).into())?;
            Ok(socket.into())
        };
        let socket =
            bind().map_err(Error::system(format!("listen for rooms on UDP port {BEACON_PORT}")))?;
        Ok(Self { socket, rooms: BTreeMap::new() })
    }

    /// The rooms that have been heard lately, each once, by name. It never blocks.
    pub fn rooms(&mut self) -> Vec<FoundRoom> {
        let mut buffer = [0; 1200];
        for _ in 0..BEACONS_AT_ONCE {
            let Ok((length, source)) = self.socket.recv_from(&mut buffer) else { break };
            if let Some((id, room)) = read_beacon(&buffer[..length], source.ip()) {
                self.note(id, room, now());
            }
        }
        self.current(now())
    }

    fn note(&mut self, id: u64, room: FoundRoom, now: Seconds) {
        // A room heard on several networks keeps one address: one that others can use, if any.
        let keeps_address = self.rooms.get(&id).is_some_and(|(known, heard_at)| {
            let better = known.address.ip().is_loopback() && !room.address.ip().is_loopback();
            known.address != room.address && !better && now - heard_at < FORGET_S / 2.0
        });
        if !keeps_address
            && (self.rooms.len() < limits::FOUND_ROOMS || self.rooms.contains_key(&id))
        {
            self.rooms.insert(id, (room, now));
        }
    }

    fn current(&mut self, now: Seconds) -> Vec<FoundRoom> {
        self.rooms.retain(|_, (_, heard_at)| now - *heard_at < FORGET_S);
        let mut rooms = Vec::from_iter(self.rooms.values().map(|(room, _)| room.clone()));
        rooms.sort_by(|a, b| (&a.name, a.address).cmp(&(&b.name, b.address)));
        rooms
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rooms_are_listed_once_within_the_limit_and_drop_off() {
        let mut browser =
            Browser { socket: UdpSocket::bind("127.0.0.1:0").unwrap(), rooms: BTreeMap::new() };
        let mut hear = |room, source: [u8; 4], now| {
            let info = Info { room, name: "n".repeat(500), ..Info::default() };
            let (id, room) =
                read_beacon(&[MAGIC, &encode(&Beacon { port: 9, info })].concat(), source.into())
                    .unwrap();
            browser.note(id, room, now);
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
}
