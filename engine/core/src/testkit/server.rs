//! A server on the simulated network: a lobby, a dedicated port for each client, and the host.

use std::collections::BTreeMap;
use std::sync::Arc;

use ledgehop_proto::cipher::Cipher;
use ledgehop_proto::host::{Host, Output, Wake};
use ledgehop_proto::lobby::{
    Checked, ClientPort, Guard, HandshakeState, Lobby, LobbyContext, LobbyRequest, PendingJoin,
    Policy, Rooms,
};
use ledgehop_proto::relay::{Command, TunnelLine};
use ledgehop_proto::saves::SaveHostId;
use ledgehop_proto::wire::handshake::Exposure;
use ledgehop_proto::wire::plain;
use ledgehop_proto::{Identity, LineEvent, PeerKey};

use super::disk::Disk;
use super::network::{Network, Wire};
use crate::{CallId, CallOutcome, ClientId, Lane, Refusal, Rng};

pub(super) const LOBBY_PORT: u16 = 7400;
pub(super) const OWNER_KEY: &str = "owner";

/// What the server has sent to one client, before encryption and headers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// Datagrams.
    pub datagrams: u64,
    /// Packets over ZeroMQ.
    pub zeromq_packets: u64,
    /// Bytes on both lanes.
    pub bytes: u64,
    /// The largest datagram.
    pub largest_datagram: usize,
}

impl Traffic {
    fn count(&mut self, lane: Lane, bytes: usize) {
        self.bytes += bytes as u64;
        if lane == Lane::Udp {
            self.datagrams += 1;
            self.largest_datagram = self.largest_datagram.max(bytes);
        } else {
            self.zeromq_packets += 1;
        }
    }
}

/// What the servers have produced, for a test to look at.
#[derive(Default)]
pub(super) struct Results {
    /// By the station that it was sent to.
    pub(super) traffic: BTreeMap<usize, Traffic>,
    pub(super) recording: Vec<u8>,
    pub(super) outcomes: Vec<(CallId, CallOutcome)>,
    pub(super) commanded: Option<Result<(), Refusal>>,
}

/// Where a client plays.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Port(u16),
    Relayed(TunnelLine),
}

struct Port {
    place: Place,
    guard: Guard,
    cipher: Option<Arc<Cipher>>,
}

pub(super) struct Server {
    pub(super) host: Host,
    station: usize,
    disk: Disk,
    lobby: Lobby,
    ports: BTreeMap<ClientId, Port>,
    /// The lines that have come through the relay.
    visitors: BTreeMap<TunnelLine, (Identity, HandshakeState)>,
    /// What the program's endpoint has yet to be asked.
    pub(super) for_relay: Vec<Command>,
    rng: Rng,
}

impl Server {
    pub(super) fn new(
        host: Host,
        station: usize,
        seed: u64,
        disk: Disk,
        save_host: Option<SaveHostId>,
    ) -> Self {
        let lobby =
            Lobby::new(Policy { owner_key: OWNER_KEY.into(), save_host, ..Policy::default() });
        Self {
            host,
            station,
            disk,
            lobby,
            ports: BTreeMap::new(),
            visitors: BTreeMap::new(),
            for_relay: Vec::new(),
            rng: Rng::new(seed),
        }
    }

    pub(super) fn listens_on(&self, port: u16) -> bool {
        port == LOBBY_PORT || self.ports.values().any(|open| open.place == Place::Port(port))
    }

    /// Takes in what has arrived on `wires`.
    pub(super) fn receive(&mut self, network: &Network, wires: &mut [Wire]) {
        for at in 0..wires.len() {
            while wires[at].is_open_to(self.station)
                && let Some((lane, bytes)) = wires[at].receive_up(network)
            {
                let (from, port) = (wires[at].sender(network), wires[at].address.port());
                if port != LOBBY_PORT {
                    self.serve_port(network, Place::Port(port), &from, lane, &bytes);
                    continue;
                }
                let mut handshake = std::mem::take(&mut wires[at].handshake);
                let reply = self.serve_lobby(network, wires, (&from, &mut handshake), None, &bytes);
                wires[at].handshake = handshake;
                reply
                    .into_iter()
                    .for_each(|reply| wires[at].send_down(network, Lane::ZeroMq, reply));
            }
        }
    }

    pub(super) fn accept(&mut self, line: TunnelLine, peer: PeerKey) {
        self.visitors.insert(line, (Identity::relayed(peer), HandshakeState::default()));
    }

    /// Takes what has happened on a line that came through the relay.
    pub(super) fn receive_relayed(
        &mut self,
        network: &Network,
        line: TunnelLine,
        event: LineEvent,
    ) {
        let visitor = self.visitors.remove(&line);
        let (Some((from, mut handshake)), LineEvent::Received(lane, bytes)) = (visitor, event)
        else {
            return;
        };
        if !self.serve_port(network, Place::Relayed(line), &from, lane, &bytes)
            && lane == Lane::ZeroMq
        {
            let reply =
                self.serve_lobby(network, &mut [], (&from, &mut handshake), Some(line), &bytes);
            self.for_relay.extend(reply.map(|reply| Command::Send(line, lane, reply)));
        }
        self.visitors.insert(line, (from, handshake));
    }

    /// Gives the reply. A client that has come by the relay stays on its `line`.
    fn serve_lobby(
        &mut self,
        network: &Network,
        wires: &mut [Wire],
        (from, handshake): (&Identity, &mut HandshakeState),
        line: Option<TunnelLine>,
        body: &[u8],
    ) -> Option<Vec<u8>> {
        let fresh_token = || self.rng.bits().to_string();
        let context = LobbyContext { now: network.now, from, rooms: Rooms::One };
        Some(match self.lobby.read(context, handshake, body, fresh_token) {
            Err(refusal) => plain::error(&refusal),
            Ok(LobbyRequest::Answered(reply)) => reply,
            Ok(LobbyRequest::Info) => plain::info(&self.host.info(network.now)),
            Ok(LobbyRequest::Join(pending)) => self.admit(network, wires, &pending, line),
            Ok(_) => return None,
        })
    }

    fn admit(
        &mut self,
        network: &Network,
        wires: &mut [Wire],
        pending: &PendingJoin,
        line: Option<TunnelLine>,
    ) -> Vec<u8> {
        let welcome = match self.host.join(network.now, pending.attempt()) {
            Ok(welcome) => welcome,
            Err(refusal) => return pending.refuse(&refusal),
        };
        self.close_port(welcome.client, wires);
        self.for_relay.extend(line.map(Command::Admit));
        let (place, told) = match line {
            Some(line) => (Place::Relayed(line), ClientPort::SameConnection),
            None => loop {
                let number = self.rng.range(i32::from(LOBBY_PORT) + 1..65_536) as u16;
                if !self.listens_on(number) {
                    break (Place::Port(number), ClientPort::Dedicated(number));
                }
            },
        };
        let port = Port { place, guard: pending.guard(), cipher: pending.cipher() };
        self.ports.insert(welcome.client, port);
        pending.welcome(welcome, told, Exposure::default())
    }

    /// False if no client plays at `place`.
    fn serve_port(
        &mut self,
        network: &Network,
        place: Place,
        from: &Identity,
        lane: Lane,
        body: &[u8],
    ) -> bool {
        let Some((&client, port)) = self.ports.iter().find(|(_, port)| port.place == place) else {
            return false;
        };
        if let Ok(Checked::Sealed(Some(packet))) = port.guard.check(lane, from, body) {
            self.host.receive(network.now, client, lane, packet);
        }
        true
    }

    /// Like the real server, it sleeps from one tick to the next.
    pub(super) fn advance(&mut self, network: &Network) {
        if !matches!(self.host.next_wake(), Wake::ForTick(due) if due > network.now) {
            self.host.advance(network.now);
        }
    }

    /// Does what the host asks. Levels and saves load in no time.
    pub(super) fn carry_out(
        &mut self,
        network: &Network,
        wires: &mut [Wire],
        results: &mut Results,
    ) {
        while let Some(output) = self.host.poll_output() {
            match output {
                Output::Packet { client, lane, bytes }
                    if let Some((line, cipher)) = self.relayed(client) =>
                {
                    let sealed = cipher.seal(lane, &bytes);
                    self.for_relay.extend(sealed.map(|sealed| Command::Send(line, lane, sealed)));
                }
                Output::RelayedSuccessors(keys) => {
                    self.for_relay.push(Command::NameSuccessors(keys))
                }
                Output::RelayedBan(key) => self.for_relay.push(Command::Ban(key)),
                Output::Packet { client, lane, bytes } => {
                    let Some((wire, cipher)) = self.line_to(client, wires) else { continue };
                    results.traffic.entry(wire.client).or_default().count(lane, bytes.len());
                    if let Some(sealed) = cipher.seal(lane, &bytes) {
                        wire.send_down(network, lane, sealed);
                    }
                }
                Output::Close(client) => self.close_port(client, wires),
                Output::Record(bytes) => results.recording.extend(bytes),
                Output::Load(job) => self.host.take_level(network.now, job.run()),
                Output::Save(task) => self.host.take_save_result(network.now, self.disk.run(&task)),
                Output::Commanded(_, result) => results.commanded = Some(result),
                Output::Outcome(call, outcome) => results.outcomes.push((call, outcome)),
                Output::Reply { .. }
                | Output::Watch { .. }
                | Output::NewRecording
                | Output::Reloaded
                | Output::Overloaded => {}
            }
        }
    }

    fn relayed(&self, client: ClientId) -> Option<(TunnelLine, &Cipher)> {
        let port = self.ports.get(&client)?;
        if let Place::Relayed(line) = port.place {
            Some((line, port.cipher.as_deref()?))
        } else {
            None
        }
    }

    fn line_to<'a>(
        &self,
        client: ClientId,
        wires: &'a mut [Wire],
    ) -> Option<(&'a mut Wire, &Cipher)> {
        let port = self.ports.get(&client)?;
        let is_theirs = |wire: &&mut Wire| {
            wire.is_open_to(self.station) && Place::Port(wire.address.port()) == port.place
        };
        Some((wires.iter_mut().find(is_theirs)?, port.cipher.as_deref()?))
    }

    fn close_port(&mut self, client: ClientId, wires: &mut [Wire]) {
        if let Some((wire, _)) = self.line_to(client, wires) {
            wire.close_from_server();
        }
        if let Some(Port { place: Place::Relayed(line), .. }) = self.ports.remove(&client) {
            self.visitors.remove(&line);
            self.for_relay.push(Command::Close(line));
        }
    }

    /// Closes every port, and gives the last that the program's endpoint is asked.
    pub(super) fn stop(self, wires: &mut [Wire]) -> impl Iterator<Item = Command> + use<> {
        for wire in wires.iter_mut().filter(|wire| wire.is_open_to(self.station)) {
            wire.close_from_server();
        }
        self.for_relay.into_iter().chain(self.visitors.into_keys().map(Command::Close))
    }
}
