//! One program's place on a room's relays, as a state machine.

use ledgehop_sim::Seconds;

use super::credentials::Credentials;
use super::handshake::Terms;
use super::io::{
    Command, DirectEvent, DirectId, Output, Outputs, SocketEvent, SocketId, TunnelId, TunnelLine,
};
use super::link::InviteLink;
use super::messages::{Packet, PacketKind};
use super::relays::Relays;
use super::role::{Guest, Hosting};
use super::servers::RelayUrl;
use super::tunnel::{Context, Path, Policy};
use super::tunnels::Tunnels;
use crate::LineEvent;
use crate::peer_key::{PeerKey, SecretKey};

/// The two ends of a line from this program's client to its own lobby, which needs no tunnel.
const OWN_ENDS: [TunnelId; 2] = [[0; 4], [0, 0, 0, 1]];
/// A relay must have been up for this long before the host's silence is blamed on the host.
const STEADY_S: Seconds = 1.5;
/// A relay is said to be dropping packets for this long after it last left too many gaps.
const DROPPING_S: Seconds = 10.0;

/// How many of a host's guests are on each kind of path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PathCounts {
    /// Those whose packets go over WebRTC.
    pub direct: usize,
    /// Those whose packets go through a relay.
    pub relayed: usize,
}

/// What an endpoint is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// It uses no network.
    NoRoom,
    /// Every peer that still answers has had all that was sent on the reliable lane.
    Flushed,
    /// Something on the reliable lane has yet to be acknowledged.
    Sending,
}

/// Dials peers and takes their lines, through relays or directly. Give it the events of its sockets and
/// the time, and carry out its [`Output`]s. It contacts nobody until it has a room.
pub struct Endpoint {
    key: SecretKey,
    random: Box<dyn FnMut() -> [u8; 32] + Send>,
    credentials: Option<Credentials>,
    relays: Relays,
    tunnels: Tunnels,
    policy: Policy,
    guest: Guest,
    hosting: Hosting,
    last_own_line: u32,
    outputs: Outputs,
}

impl Endpoint {
    /// `random` must give bytes that nobody can guess.
    pub fn new(mut random: impl FnMut() -> [u8; 32] + Send + 'static) -> Self {
        Self {
            key: SecretKey::from_seed(&random()),
            random: Box::new(random),
            credentials: None,
            relays: Relays::default(),
            tunnels: Tunnels::default(),
            policy: Policy::default(),
            guest: Guest::default(),
            hosting: Hosting::default(),
            last_own_line: 0,
            outputs: Outputs::default(),
        }
    }

    /// The key that others dial this program by.
    pub fn key(&self) -> PeerKey {
        self.key.public()
    }

    /// Makes a new room's link, at the nearest of `candidates`.
    pub fn open_room(&mut self, now: Seconds, candidates: &[RelayUrl]) {
        self.leave_room(now);
        self.relays = Relays::nearest_of(candidates, &self.key);
        self.credentials = Some(Credentials::from_seed(&(self.random)()));
    }

    /// Goes to a room that has a link already.
    pub fn enter_room(&mut self, now: Seconds, relays: &[RelayUrl], credentials: Credentials) {
        self.leave_room(now);
        self.relays = Relays::at(relays, &self.key);
        self.credentials = Some(credentials);
    }

    /// Closes every tunnel and socket, and forgets the link.
    pub fn leave_room(&mut self, now: Seconds) {
        std::mem::take(&mut self.tunnels).end_all(now, &mut self.outputs);
        std::mem::take(&mut self.relays).disconnect(&mut self.outputs);
        self.credentials = None;
    }

    /// Whether it has been given a room, and so uses the network.
    pub fn has_room(&self) -> bool {
        self.credentials.is_some()
    }

    /// The room's link as it is now, with no page, once its relays have been chosen.
    pub fn link(&self) -> Option<InviteLink> {
        Some(InviteLink { page: None, relays: self.relays.urls()?, credentials: self.credentials? })
    }

    /// Sets whether it takes lines to its lobby, and answers newcomers at the room's key.
    pub fn set_listening(&mut self, is_listening: bool) {
        self.policy.is_listening = is_listening;
        self.hosting = Hosting::default();
    }

    /// Sets whether it may leave the relay for a direct path, which shows the peer its addresses.
    pub fn allow_direct(&mut self, allows_direct: bool) {
        self.policy.allows_direct = allows_direct;
    }

    /// Says whose room this program plays in, and whether it is looking for the room's host.
    /// While it is, this gives whoever answers at the room's key.
    pub fn follow(&mut self, host: Option<PeerKey>, is_searching: bool) -> Option<PeerKey> {
        self.policy.host = host;
        self.guest.search(is_searching)
    }

    /// Whether a relay is up, and has been for long enough that others could reach this program.
    pub fn is_reachable(&self, now: Seconds) -> bool {
        self.relays.up_since().is_some_and(|since| now - since > STEADY_S)
    }

    /// Whether the packets of the room that it plays in go directly.
    pub fn is_direct(&self) -> bool {
        self.policy
            .host
            .and_then(|host| self.tunnels.dialled(host))
            .is_some_and(|it| it.is_direct())
    }

    /// How its own guests are connected.
    pub fn guests(&self) -> PathCounts {
        let guests = self.tunnels.open.values().filter(|tunnel| tunnel.has_admitted());
        let direct = guests.clone().filter(|tunnel| tunnel.is_direct()).count();
        PathCounts { direct, relayed: guests.count() - direct }
    }

    /// What is wrong with the relay, if anything is.
    pub fn trouble(&self, now: Seconds) -> Option<String> {
        let dropping = self.policy.dropping.filter(|(_, at)| now - at < DROPPING_S);
        let drops =
            |(relay, _)| format!("the relay {} is dropping packets", self.relays.host_of(relay));
        self.relays.trouble(now).or(dropping.map(drops))
    }

    /// Whether the loop around it is still needed.
    pub fn activity(&self, now: Seconds) -> Activity {
        match self.tunnels.open.values().all(|tunnel| tunnel.is_flushed(now)) {
            _ if !self.has_room() => Activity::NoRoom,
            true => Activity::Flushed,
            false => Activity::Sending,
        }
    }

    /// The next thing for the loop around it to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop()
    }

    /// Starts to open a line to the lobby of `peer`. `None` if there is no way to.
    pub fn dial(&mut self, now: Seconds, peer: PeerKey) -> Option<TunnelLine> {
        if peer == self.key() {
            return self.policy.is_listening.then(|| self.dial_own_lobby());
        }
        if self.tunnels.dialled(peer).is_none() {
            self.greet(now, peer);
        }
        self.tunnels.dial(peer, &mut self.outputs)
    }

    fn dial_own_lobby(&mut self) -> TunnelLine {
        self.last_own_line = self.last_own_line.wrapping_add(1);
        let [near, far] = OWN_ENDS.map(|tunnel| TunnelLine { tunnel, number: self.last_own_line });
        self.outputs.push(Output::Accepted(far, self.key.public()));
        self.outputs.push(Output::Line(near, LineEvent::Opened));
        near
    }

    fn greet(&mut self, now: Seconds, dialled: PeerKey) {
        if let Some(credentials) = self.credentials.filter(|_| !self.tunnels.is_dialling(dialled)) {
            let [a, b, c, d, ..] = (self.random)();
            let tunnel = [a.max(1), b, c, d];
            let terms = Terms { tunnel, secret: &credentials.secret, dialler: self.key(), dialled };
            self.tunnels.greet(now, &terms, &self.key);
        }
    }

    /// Does what a client or a server asks.
    pub fn apply(&mut self, now: Seconds, command: Command) {
        let (tunnels, mut cx) = self.parts(now);
        match command {
            Command::Send(line, lane, bytes) => match other_own_end(line) {
                Some(end) => cx.outputs.push(Output::Line(end, LineEvent::Received(lane, bytes))),
                None if let Some(tunnel) = tunnels.open.get_mut(&line.tunnel) => {
                    tunnel.send(line.number, lane, bytes, &mut cx);
                }
                None => {}
            },
            Command::Close(line) => match other_own_end(line) {
                Some(end) => cx.outputs.push(Output::Line(end, LineEvent::Closed)),
                None => tunnels.close_line(line),
            },
            Command::Admit(line) => {
                tunnels.open.entry(line.tunnel).and_modify(|tunnel| tunnel.admit(line.number));
            }
            Command::NameSuccessors(successors) => self.hosting.name_successors(successors),
            Command::Ban(peer) => {
                tunnels.keep_only_guests(now, peer);
                self.credentials =
                    self.credentials.map(|_| Credentials::from_seed(&(self.random)()));
            }
        }
    }

    fn parts(&mut self, now: Seconds) -> (&mut Tunnels, Context<'_>) {
        let Self { tunnels, relays, outputs, policy, .. } = self;
        (tunnels, Context { now, relays, outputs, policy })
    }

    /// Takes what has happened on a WebSocket to a relay.
    pub fn handle_socket(&mut self, now: Seconds, socket: SocketId, event: &SocketEvent) {
        let Some(arrival) = self.relays.handle(now, socket, event, &mut self.outputs) else {
            return;
        };
        let packet = postcard::from_bytes::<Packet>(arrival.packet).ok();
        let packet = packet.filter(|packet| !OWN_ENDS.contains(&packet.tunnel));
        let Some((packet, Credentials { room, secret, .. })) = packet.zip(self.credentials) else {
            return;
        };
        let own = self.key();
        let (tunnels, mut cx) = self.parts(now);
        match packet.kind {
            PacketKind::Hello => _ = tunnels.take_hello(&arrival, &packet, (own, &secret), &mut cx),
            PacketKind::Accept => {
                let answered = tunnels.take_answer(arrival.relay, &packet, room, &mut cx);
                if let Some((_, host)) = answered.filter(|&(dialled, _)| dialled == room) {
                    self.guest.note_found(now, host);
                }
            }
            PacketKind::Stream | PacketKind::Datagram => {
                tunnels.take_sealed(&arrival, &packet, &mut cx)
            }
            PacketKind::Unknown => tunnels.take_unknown(packet.tunnel, &mut cx),
        }
    }

    /// Takes what has happened on a WebRTC connection.
    pub fn handle_direct(&mut self, now: Seconds, id: DirectId, event: DirectEvent) {
        let (tunnels, mut cx) = self.parts(now);
        let Some(tunnel) = tunnels.open.get_mut(&id.tunnel) else { return };
        let DirectEvent::Received(bytes) = &event else {
            return tunnel.handle_direct(id.attempt, event, &mut cx);
        };
        if let Ok(packet) = postcard::from_bytes::<Packet>(bytes) {
            tunnel.receive(Path::Direct, packet.kind, packet.body, &mut cx);
        }
    }

    /// Sends what is due. Call it after each batch of events and commands, and every 50 ms.
    pub fn update(&mut self, now: Seconds) {
        let Some(credentials) = &mut self.credentials else { return };
        let mut room_key = None;
        if self.policy.is_listening {
            room_key = Some(self.hosting.update(credentials, &mut self.tunnels, &mut self.random));
        } else if let Some(tunnel) = self.policy.host.and_then(|host| self.tunnels.dialled(host)) {
            *credentials = tunnel.credentials.unwrap_or(*credentials);
        }
        let room = credentials.room;
        self.relays.serve_room(room_key, &mut self.outputs);
        self.relays.update(now, &mut self.outputs);
        if self.guest.is_search_due(now) {
            self.greet(now, room);
        }
        let (tunnels, mut cx) = self.parts(now);
        tunnels.update(&mut cx);
    }
}

fn other_own_end(line: TunnelLine) -> Option<TunnelLine> {
    let end = OWN_ENDS.iter().position(|&end| end == line.tunnel)?;
    Some(TunnelLine { tunnel: OWN_ENDS[1 - end], ..line })
}
