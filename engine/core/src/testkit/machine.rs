//! The programs on the simulated network, and the loop that runs them.

use std::net::{IpAddr, SocketAddr};

use ledgehop_proto::Address;
use ledgehop_proto::connection::{Action, Connection, LineEvent, Takeover};
use ledgehop_proto::host::{Host, HostStart};
use ledgehop_proto::saves::SaveHostId;

use super::disk::Disk;
use super::network::{Network, Station, Wire};
use super::server::{LOBBY_PORT, OWNER_KEY, Results, Server};
use crate::{Link, Rng, Seconds};

/// Virtual time moves in steps of this.
pub(super) const STEP_S: Seconds = 0.001;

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
        self.network.stations.pop();
        self.wires.retain(|wire| wire.client < self.programs.len());
    }

    pub(super) fn lobby_of(&self, at: usize) -> Address {
        Address::Socket(SocketAddr::new(self.network.stations[at].ip, LOBBY_PORT))
    }

    /// Has a program serve, and join its own server if it has a client.
    pub(super) fn serve(&mut self, at: usize, host: Host, save_host: Option<SaveHostId>) {
        let lobby = self.lobby_of(at);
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
                Action::Dial { .. } => {}
                Action::Send { line, lane, bytes } => {
                    if let Some(wire) = own_wires.find(|wire| wire.line == line) {
                        wire.send_up(&self.network, lane, bytes);
                    }
                }
                Action::HangUp { line, .. } => {
                    if let Some(wire) = own_wires.find(|wire| wire.line == line) {
                        wire.hang_up(now);
                    }
                }
                Action::TakeOver(takeover) => self.take_over(at, *takeover),
                Action::StandDown(survivor) => {
                    self.stop_server(at, |host| host.shut_down(now, survivor.as_ref()))
                }
            }
        }
    }

    fn take_over(&mut self, at: usize, takeover: Takeover) {
        let lobby = SocketAddr::new(self.network.stations[at].ip, LOBBY_PORT);
        if listener(&self.programs, &self.network, lobby).is_some() {
            return;
        }
        let start = HostStart {
            now: self.network.now,
            id: self.rng.bits(),
            secret: 0,
            first_tick: 1,
            by_player: true,
            saves: None,
        };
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
            server.stop(&mut self.wires);
        }
    }

    pub(super) fn kill(&mut self, at: usize) {
        self.stop_server(at, |_| {});
        self.programs[at].is_killed = true;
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
