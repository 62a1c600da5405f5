//! A ZeroMQ socket that any REQ or DEALER can talk to, with limits on what it will hold.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use ledgehop_proto::lobby::{REQUEST_BURST, REQUESTS_PER_S};
use ledgehop_proto::token_bucket::TokenBucket;
use ledgehop_proto::wire::zmtp::{self, Broken, Envelope, Parser, Piece, Role};

use super::wait::watch_zmq;
use crate::crowding::{ConnectionLimits, OpenConnection};
use crate::limits;
use crate::sockets::BACKLOG;
use crate::system::now;

/// Reads of up to 8 KB that ZeroMQ holds for one connection, and writes that it holds.
const HELD_READS: i32 = 8;
const HELD_WRITES: i32 = 256;
/// Reads in one call, so that a flood leaves time for everything else.
const READS_AT_ONCE: usize = 64;
/// Long enough for a goodbye to leave, and short enough not to hold up an exit.
const LINGER_MS: i32 = 100;
/// How often connections that are closing or silent are looked at again.
const RECHECK: Duration = Duration::from_millis(100);
/// How long a new connection has to name its version of ZMTP, before 3 is assumed.
const SILENCE_S: f64 = 0.5;

const DEDICATED_LIMITS: ConnectionLimits = ConnectionLimits {
    usual: limits::PORT_CONNECTIONS,
    usual_per_address: limits::PORT_CONNECTIONS,
    most: limits::PORT_CONNECTIONS,
    most_per_address: limits::PORT_CONNECTIONS,
};

pub(super) type ConnectionId = Vec<u8>;

/// Where a reply goes.
#[derive(Clone, Debug)]
pub(super) struct ReturnAddress {
    pub(super) connection: ConnectionId,
    pub(super) envelope: Envelope,
    pub(super) ip: IpAddr,
}

#[derive(Debug)]
pub(super) enum SocketEvent {
    Opened(ConnectionId),
    /// A message, or why it was not read. `in_budget` says if its connection keeps to the rate.
    Message {
        from: ReturnAddress,
        body: Result<Vec<u8>, String>,
        in_budget: bool,
    },
    /// A peer at this address cannot be talked to. [`SocketEvent::Closed`] follows.
    Broke(IpAddr, Broken),
    Closed(ConnectionId),
}

struct TcpPeer {
    parser: Parser,
    address: IpAddr,
    opened_at: f64,
    active_at: f64,
    received_bytes: usize,
    /// Set once the connection has shown a token or a key. Strangers are evicted first.
    trusted: bool,
    budget: TokenBucket,
}

impl TcpPeer {
    fn is_handshaking(&self, now: f64) -> bool {
        let patience_s = if self.received_bytes == 0 { SILENCE_S } else { limits::HANDSHAKE_S };
        now < self.opened_at + patience_s && self.received_bytes <= limits::HANDSHAKE_BYTES
    }
}

/// What a socket is for, which sets its limits on connections.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Its limits are for strangers. Those of a shared port's clients are counted for each client.
    Lobby,
    /// It has one client, so no crowd can have business there.
    Dedicated,
}

pub(super) struct StreamSocket {
    socket: zmq::Socket,
    role: Role,
    purpose: Purpose,
    /// Whether handshakes were keeping it over its usual limits, when it last looked.
    is_crowded: bool,
    connections: BTreeMap<ConnectionId, TcpPeer>,
    /// Connections to close as soon as their write queues have room for the request.
    closing: Vec<ConnectionId>,
    /// New connections from which nothing has come.
    silent: BTreeSet<ConnectionId>,
}

fn endpoint(ip: IpAddr, port: impl std::fmt::Display) -> String {
    if ip.is_ipv6() { format!("tcp://[{ip}]:{port}") } else { format!("tcp://{ip}:{port}") }
}

impl StreamSocket {
    fn new(context: &zmq::Context, role: Role, ip: IpAddr, purpose: Purpose) -> zmq::Result<Self> {
        let mut socket = context.socket(zmq::STREAM)?;
        give_up_on_unread_writes(&mut socket)?;
        socket.set_ipv6(ip.is_ipv6())?;
        socket.set_linger(0)?;
        socket.set_rcvhwm(HELD_READS)?;
        socket.set_sndhwm(HELD_WRITES)?;
        Ok(Self {
            socket,
            role,
            purpose,
            is_crowded: false,
            connections: BTreeMap::new(),
            closing: Vec::new(),
            silent: BTreeSet::new(),
        })
    }

    /// Listens as a ROUTER would, and returns the port. Port 0 picks a free one.
    pub(super) fn bind(
        context: &zmq::Context,
        address: SocketAddr,
        purpose: Purpose,
    ) -> io::Result<(Self, u16)> {
        let opened = Self::new(context, Role::Router, address.ip(), purpose)?;
        opened.linger()?;
        opened.socket.set_backlog(BACKLOG)?;
        let port = if address.port() == 0 { "*".into() } else { address.port().to_string() };
        match opened.socket.bind(&endpoint(address.ip(), port)) {
            Err(zmq::Error::ENODEV) => return Err(io::ErrorKind::AddrNotAvailable.into()),
            bound => bound?,
        }
        let bound = opened.socket.get_last_endpoint()?.unwrap_or_default();
        let port = bound
            .rsplit(':')
            .next()
            .and_then(|port| port.parse().ok())
            .ok_or(zmq::Error::EINVAL)?;
        Ok((opened, port))
    }

    /// Connects as a DEALER would, and keeps trying.
    pub(super) fn connect(context: &zmq::Context, address: SocketAddr) -> zmq::Result<Self> {
        let opened = Self::new(context, Role::Dealer, address.ip(), Purpose::Dedicated)?;
        // A download comes in faster than one read a frame.
        opened.socket.set_rcvhwm(HELD_WRITES)?;
        opened.socket.set_reconnect_ivl(50)?;
        opened.socket.set_reconnect_ivl_max(200)?;
        opened.socket.set_connect_timeout(2000)?;
        opened.socket.connect(&endpoint(address.ip(), address.port()))?;
        Ok(opened)
    }

    /// Lets what has been sent go out after this is dropped.
    pub(super) fn linger(&self) -> zmq::Result<()> {
        self.socket.set_linger(LINGER_MS)
    }

    pub(super) fn watch(&self) -> zmq::Result<zmq::PollItem<'static>> {
        watch_zmq(&self.socket)
    }

    /// Whether there is more to read. Ask after every use, before waiting on [`StreamSocket::watch`].
    pub(super) fn has_more(&self) -> bool {
        self.socket.get_events().map_or(true, |events| events.contains(zmq::POLLIN))
    }

    pub(super) fn read(&mut self) -> Vec<SocketEvent> {
        for id in std::mem::take(&mut self.closing) {
            self.hang_up(id);
        }
        self.greet_the_silent();
        let mut events = Vec::new();
        let mut may_be_over = self.is_crowded;
        for _ in 0..READS_AT_ONCE {
            let Ok(id) = self.socket.recv_bytes(zmq::DONTWAIT) else { break };
            let Some(mut data) = retrying(|| self.socket.recv_msg(0)).ok() else { break };
            match (data.is_empty(), self.connections.contains_key(&id)) {
                (true, false) => {
                    self.open(id, data.gets("Peer-Address").and_then(parse_peer));
                    may_be_over = true;
                }
                (true, true) => {
                    self.silent.remove(&id);
                    if let Some(peer) = self.connections.remove(&id)
                        && let Err(why) = peer.parser.finish()
                    {
                        events.push(SocketEvent::Broke(peer.address, why));
                    }
                    events.push(SocketEvent::Closed(id));
                }
                (false, true) => self.take(id, &data, &mut events),
                (false, false) => {}
            }
        }
        if may_be_over {
            self.close_surplus(&mut events);
        }
        events
    }

    fn close_surplus(&mut self, events: &mut Vec<SocketEvent>) {
        let (now, is_lobby) = (now(), self.purpose == Purpose::Lobby);
        let limits = if is_lobby { limits::LOBBY_STRANGERS } else { DEDICATED_LIMITS };
        let mut counted =
            Vec::from_iter(self.connections.iter().filter(|(_, peer)| !(is_lobby && peer.trusted)));
        // Strangers come first, so the owner's latest connection never gives way to one.
        counted.sort_by(|(_, a), (_, b)| {
            a.trusted.cmp(&b.trusted).then(a.active_at.total_cmp(&b.active_at))
        });
        // A silent connection's first bytes may only be waiting to be read.
        let is_behind = self.has_more();
        let open = Vec::from_iter(counted.into_iter().map(|(id, peer)| OpenConnection {
            key: id.clone(),
            address: Some(peer.address).filter(|address| !address.is_loopback()),
            is_handshaking: is_lobby
                && (peer.is_handshaking(now) || (is_behind && peer.received_bytes == 0)),
        }));
        self.is_crowded =
            open.len() > limits.usual_per_address && open.iter().any(|it| it.is_handshaking);
        for id in limits.surplus(open) {
            self.close(id, events);
        }
    }

    fn greet_the_silent(&mut self) {
        // First bytes may only be waiting to be read.
        if self.silent.is_empty() || self.has_more() {
            return;
        }
        for id in std::mem::take(&mut self.silent) {
            let Some(peer) = self.connections.get_mut(&id) else { continue };
            if now() < peer.active_at + SILENCE_S {
                self.silent.insert(id);
            } else if let Some(greeting) = peer.parser.answer_silence() {
                self.write(&id, &greeting).ok();
            }
        }
    }

    fn open(&mut self, id: ConnectionId, address: Option<IpAddr>) {
        // This also fails for the last word of a connection that was closed from here.
        if self.write(&id, &self.role.opening()).is_err() {
            return;
        }
        let address = address.unwrap_or(Ipv4Addr::UNSPECIFIED.into());
        let budget = TokenBucket::new(REQUESTS_PER_S, REQUEST_BURST);
        self.silent.insert(id.clone());
        self.connections.insert(
            id,
            TcpPeer {
                parser: Parser::new(self.role),
                address,
                opened_at: now(),
                active_at: now(),
                received_bytes: 0,
                trusted: false,
                budget,
            },
        );
    }

    fn take(&mut self, id: ConnectionId, data: &[u8], events: &mut Vec<SocketEvent>) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        self.silent.remove(&id);
        let mut pieces = Vec::new();
        let mut greeting = None;
        let mut pong = None;
        let address = connection.address;
        let result = connection.parser.feed(data, &mut pieces);
        connection.active_at = now();
        connection.received_bytes = connection.received_bytes.saturating_add(data.len());
        for piece in pieces {
            let (envelope, body) = match piece {
                Piece::Message { envelope, body } => (envelope, Ok(body)),
                Piece::Refused { envelope, why } => (envelope, Err(why)),
                Piece::Greeting(rest) => {
                    greeting = Some(rest);
                    continue;
                }
                Piece::Ready => {
                    events.push(SocketEvent::Opened(id.clone()));
                    continue;
                }
                Piece::Ping(answer) => {
                    pong = Some(answer);
                    continue;
                }
            };
            let from = ReturnAddress { connection: id.clone(), envelope, ip: address };
            events.push(SocketEvent::Message {
                from,
                body,
                in_budget: connection.budget.spend(connection.active_at),
            });
        }
        if let Some(greeting) = greeting {
            self.write(&id, &greeting).ok();
        }
        if let Some(pong) = pong {
            self.write(&id, &pong).ok();
        }
        if let Err(why) = result {
            events.push(SocketEvent::Broke(address, why));
            // The connection is closed at the next read, so that a refusal can go out first.
            self.connections.remove(&id);
            self.closing.push(id.clone());
            events.push(SocketEvent::Closed(id));
        }
    }

    /// How long to wait before the next [`StreamSocket::read`], if nothing signals.
    pub(super) fn patience(&self) -> Option<Duration> {
        if self.has_more() {
            return Some(Duration::ZERO);
        }
        (self.is_crowded || !self.closing.is_empty() || !self.silent.is_empty()).then_some(RECHECK)
    }

    pub(super) fn set_trusted(&mut self, id: &ConnectionId, trusted: bool) {
        if let Some(connection) = self.connections.get_mut(id) {
            connection.trusted = trusted;
        }
    }

    /// Sends a message, or drops it if the peer has gone or has stopped reading.
    pub(super) fn send(&self, connection: &ConnectionId, envelope: &[Vec<u8>], body: &[u8]) {
        self.write(connection, &zmtp::message(envelope, body)).ok();
    }

    pub(super) fn reply(&self, to: &ReturnAddress, body: &[u8]) {
        self.send(&to.connection, &to.envelope, body);
    }

    fn close(&mut self, id: ConnectionId, events: &mut Vec<SocketEvent>) {
        self.connections.remove(&id);
        self.silent.remove(&id);
        events.push(SocketEvent::Closed(id.clone()));
        self.hang_up(id);
    }

    fn hang_up(&mut self, id: ConnectionId) {
        if self.write(&id, &[]) == Err(zmq::Error::EAGAIN) {
            self.closing.push(id);
        }
    }

    fn write(&self, id: &[u8], bytes: &[u8]) -> zmq::Result<()> {
        retrying(|| self.socket.send(id, zmq::SNDMORE | zmq::DONTWAIT))?;
        retrying(|| self.socket.send(bytes, zmq::DONTWAIT))
    }
}

/// ZeroMQ never closes a connection that still has writes waiting, so TCP has to.
#[expect(unsafe_code, reason = "the zmq crate has no setter for this option")]
fn give_up_on_unread_writes(socket: &mut zmq::Socket) -> zmq::Result<()> {
    let option = zmq_sys::ZMQ_TCP_MAXRT as i32;
    let value = limits::UNREAD_MS;
    // SAFETY: the socket is open, and the option is an int that ZeroMQ copies during the call.
    let status = unsafe {
        zmq_sys::zmq_setsockopt(
            socket.as_mut_ptr(),
            option,
            (&raw const value).cast(),
            size_of::<i32>(),
        )
    };
    if status == 0 { Ok(()) } else { Err(zmq::Error::EINVAL) }
}

fn retrying<T>(mut call: impl FnMut() -> zmq::Result<T>) -> zmq::Result<T> {
    loop {
        match call() {
            Err(zmq::Error::EINTR) => {}
            result => return result,
        }
    }
}

fn parse_peer(text: &str) -> Option<IpAddr> {
    text.split('%').next()?.parse::<IpAddr>().ok().map(|ip| ip.to_canonical())
}
