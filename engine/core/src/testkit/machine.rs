//! The programs on the simulated network, and the loop that runs them.

use std::net::{IpAddr, SocketAddr};

use ledgehop_proto::Address;
use ledgehop_proto::connection::{Action, Connection, LineEvent, Takeover};
use ledgehop_proto::host::{Host, HostStart};
use ledgehop_proto::relay::Endpoint;
use ledgehop_proto::saves::SaveHostId;

use super::disk::Disk;
use super::network::{Network, Station, Wire};
use super::relaying::{Arrival, Relaying};
use super::server::{LOBBY_PORT, OWNER_KEY, Results, Server};
use crate::{Link, Rng, Seconds};

/// Virtual time moves in steps of this.
pub(super) const STEP_S: Seconds = 0.001;

/// The relay and the endpoints run once in this many steps.
const RELAY_STEPS: u64 = 4;

/// A client, a dedicated server, or a client that hosts.
pub(super) struct Program {
    pub(super) disk: Disk,
    pub(super) connection: Option<Connection>,
    pub(super) server: Option<Server>,
    /// The client's own clock.
    pub(super) clock: Seconds,
    pub(super) frame_s: Seconds,
    pub(super) next_frame: Seconds,
    pub(super) frozen_until: Seconds,
    pub(super) is_killed: bool,
}

/// Programs, each at the station with the same number.
#[derive(Default)]
pub(super) struct Machines {
    pub(super) programs: Vec<Program>,
    pub(super) network: Network,
    pub(super) results: Results,
    pub(super) rng: Rng,
    pub(super) steps: u64,
    /// It has no endpoints unless the room is on a relay.
    pub(super) relaying: Relaying,
    wires: Vec<Wire>,
}

impl Machines {
    pub(super) fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), ..Self::default() }
    }

    /// Adds a program that does nothing yet, and gives its number.
    pub(super) fn add(&mut self, ip: IpAddr, link: Link, disk: Disk) -> usize {
        self.network.stations.push(Station::new(ip, link));
        self.programs.push(Program {
            clock: self.rng.fraction() * 1000.0,
            frame_s: 1.0 / 60.0,
            next_frame: self.network.now + self.rng.fraction() / 60.0,
            disk,
            connection: None,
            server: None,
            frozen_until: 0.0,
            is_killed: false,
        });
        self.programs.len() - 1
    }

    pub(super) fn remove_last(&mut self) {
        self.programs.pop();
        self.relaying.network.remove(self.programs.len());
        self.network.stations.pop();
        self.wires.retain(|wire| wire.client < self.programs.len());
    }

    pub(super) fn endpoint(&mut self, at: usize) -> Option<&mut Endpoint> {
        self.relaying.network.endpoints.get_mut(&at)
    }

    pub(super) fn lobby_of(&self, at: usize) -> Address {
        if let Some(endpoint) = self.relaying.network.endpoints.get(&at) {
            return Address::Relayed(endpoint.key());
        }
        Address::Socket(SocketAddr::new(self.network.stations[at].ip, LOBBY_PORT))
    }

    /// Has a program serve, and join its own server if it has a client.
    pub(super) fn serve(&mut self, at: usize, host: Host, save_host: Option<SaveHostId>) {
        let lobby = self.lobby_of(at);
        self.endpoint(at).into_iter().for_each(|endpoint| endpoint.set_listening(true));
        let program = &mut self.programs[at];
        program.server =
            Some(Server::new(host, at, self.rng.bits(), program.disk.clone(), save_host));
        if let Some(connection) = &mut program.connection {
            connection.host(lobby, OWNER_KEY.into());
        }
    }

    /// Takes a client through the handshake with `server`, in no time.
    pub(super) fn connect_at_once(&mut self, client: usize, server: usize) {
        self.network.is_perfect = true;
        let mut others = std::mem::take(&mut self.wires);
        // Opening the line, hello, knock, and opening the dedicated port.
        for _ in 0..4 {
            self.carry_out(client);
            if let Some(server) = &mut self.programs[server].server {
                server.receive(&self.network, &mut self.wires);
            }
            self.deliver(client);
        }
        others.append(&mut self.wires);
        self.wires = others;
        self.network.is_perfect = false;
    }

    /// Moves the time on by a step, and runs the servers.
    pub(super) fn step_servers(&mut self) {
        self.steps += 1;
        self.network.now = self.steps as f64 * STEP_S;
        let now = self.network.now;
        self.wires.retain(|wire| !wire.is_spent(now));
        for program in self.programs.iter_mut().filter(|program| now >= program.frozen_until) {
            if let Some(server) = &mut program.server {
                server.receive(&self.network, &mut self.wires);
                server.advance(&self.network);
                server.carry_out(&self.network, &mut self.wires, &mut self.results);
            }
        }
        if !self.relaying.network.endpoints.is_empty() && self.steps.is_multiple_of(RELAY_STEPS) {
            self.step_relay();
        }
    }

    fn step_relay(&mut self) {
        let now = self.network.now;
        for (at, program) in self.programs.iter_mut().enumerate() {
            for command in program.server.iter_mut().flat_map(|server| server.for_relay.drain(..)) {
                self.relaying.apply(now, at, command);
            }
        }
        let is_running = |at: usize| now >= self.programs[at].frozen_until;
        for (at, arrival) in self.relaying.step(&self.network, &is_running) {
            let Program { connection, server, clock, .. } = &mut self.programs[at];
            match (arrival, connection, server) {
                (Arrival::ForClient(line, event), Some(client), _) => {
                    client.handle(*clock, line, event)
                }
                (Arrival::Accepted(line, peer), _, Some(server)) => server.accept(line, peer),
                (Arrival::ForServer(line, event), _, Some(server)) => {
                    server.receive_relayed(&self.network, line, event);
                }
                _ => {}
            }
        }
    }

    /// Runs one client for a step, and says if it played a frame.
    pub(super) fn step_client(&mut self, at: usize) -> bool {
        let now = self.network.now;
        let program = &mut self.programs[at];
        program.clock += STEP_S * (1.0 + self.network.stations[at].link.drift_ppm / 1e6);
        if program.is_killed || now < program.frozen_until {
            return false;
        }
        self.deliver(at);
        let program = &mut self.programs[at];
        let Some(connection) = &mut program.connection else { return false };
        let plays = now >= program.next_frame;
        if plays {
            program.next_frame = (program.next_frame + program.frame_s).max(now);
            if let Some(endpoint) = self.relaying.network.endpoints.get_mut(&at) {
                connection.follow_link(endpoint);
            }
            connection.update(program.clock);
        }
        self.carry_out(at);
        plays
    }

    /// Gives a client the events of its lines.
    fn deliver(&mut self, at: usize) {
        for wire in self.wires.iter_mut().filter(|wire| wire.client == at) {
            let mut opens = false;
            if wire.is_connecting() {
                let server = listener(&self.programs, &self.network, wire.address);
                opens = wire.connect(&self.network, server);
            }
            let Program { connection: Some(connection), clock, .. } = &mut self.programs[at] else {
                return;
            };
            if opens {
                connection.handle(*clock, wire.line, LineEvent::Opened);
            }
            while let Some(event) = wire.receive_down(&self.network) {
                connection.handle(*clock, wire.line, event);
            }
        }
    }

    /// Does what a client asks.
    pub(super) fn carry_out(&mut self, at: usize) {
        let now = self.network.now;
        while let Some(action) =
            self.programs[at].connection.as_mut().and_then(Connection::poll_action)
        {
            let mut own_wires = self.wires.iter_mut().filter(|wire| wire.client == at);
            match action {
                Action::Dial { line, address: Address::Socket(address) } => {
                    self.wires.push(Wire::new(at, line, address, &mut self.rng));
                }
                Action::Dial { line, address: Address::Relayed(peer) } => {
                    if !self.relaying.dial(now, at, line, peer)
                        && let Program { connection: Some(connection), clock, .. } =
                            &mut self.programs[at]
                    {
                        connection.handle(*clock, line, LineEvent::Closed);
                    }
                }
                Action::Dial { .. } => {}
                Action::Send { line, lane, bytes } => {
                    match own_wires.find(|wire| wire.line == line) {
                        Some(wire) => wire.send_up(&self.network, lane, bytes),
                        None => self.relaying.send(now, at, line, lane, bytes),
                    }
                }
                Action::HangUp { line, .. } => match own_wires.find(|wire| wire.line == line) {
                    Some(wire) => wire.hang_up(now),
                    None => self.relaying.hang_up(now, at, line),
                },
                Action::TakeOver(takeover) => self.take_over(at, *takeover),
                Action::StandDown(survivor) => {
                    self.stop_server(at, |host| host.shut_down(now, survivor.as_ref()))
                }
            }
        }
    }

    fn take_over(&mut self, at: usize, takeover: Takeover) {
        let lobby = SocketAddr::new(self.network.stations[at].ip, LOBBY_PORT);
        let now = self.network.now;
        let is_cut_off = self.endpoint(at).is_some_and(|endpoint| !endpoint.is_reachable(now));
        if is_cut_off || listener(&self.programs, &self.network, lobby).is_some() {
            return;
        }
        let start = HostStart { by_player: true, ..HostStart::new(now, self.rng.bits(), 0) };
        let save_host = takeover.migration_state.save_host();
        if let Some(host) = save_host {
            self.programs[at].disk.inherit(host);
        }
        let host = Host::inherit(takeover.migration_state, start)
            .expect("a sound host's handoff is sound");
        self.serve(at, host, save_host);
    }

    /// Has a program's host, if it has one, do something, and carries out what comes of it.
    pub(super) fn with_host<T>(
        &mut self,
        at: usize,
        act: impl FnOnce(&mut Host) -> T,
    ) -> Option<T> {
        let server = self.programs[at].server.as_mut()?;
        let result = act(&mut server.host);
        server.carry_out(&self.network, &mut self.wires, &mut self.results);
        Some(result)
    }

    /// Stops a program's server, if it has one, after its last words.
    pub(super) fn stop_server(&mut self, at: usize, last_words: impl FnOnce(&mut Host)) {
        self.with_host(at, last_words);
        if let Some(server) = self.programs[at].server.take() {
            server
                .stop(&mut self.wires)
                .for_each(|it| self.relaying.apply(self.network.now, at, it));
            self.endpoint(at).into_iter().for_each(|endpoint| endpoint.set_listening(false));
        }
    }

    pub(super) fn kill(&mut self, at: usize) {
        self.stop_server(at, |_| {});
        self.programs[at].is_killed = true;
        self.relaying.network.remove(at);
        for wire in self.wires.iter_mut().filter(|wire| wire.client == at) {
            wire.hang_up(self.network.now);
        }
    }

    /// The programs that have a server, from the one that would survive a merge down.
    pub(super) fn servers(&self) -> Vec<(usize, &Host)> {
        let programs = self.programs.iter().enumerate();
        let hosts = programs.filter_map(|(at, program)| Some((at, &program.server.as_ref()?.host)));
        let mut hosts = Vec::from_iter(hosts);
        hosts.sort_by_key(|(_, host)| std::cmp::Reverse(host.rank()));
        hosts
    }
}

/// The program that has a port.
fn listener(programs: &[Program], network: &Network, address: SocketAddr) -> Option<usize> {
    programs.iter().zip(&network.stations).position(|(program, station)| {
        station.ip == address.ip()
            && program.server.as_ref().is_some_and(|server| server.listens_on(address.port()))
    })
}
