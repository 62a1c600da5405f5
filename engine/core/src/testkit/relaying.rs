//! The relay of a simulated room, and each program's lines through it.

use std::collections::BTreeMap;

use ledgehop_proto::connection::{LineEvent, LineId};
use ledgehop_proto::relay::{Command, Conditions, Output, RelayUrl, SimulatedNetwork, TunnelLine};
use ledgehop_proto::{Lane, PeerKey};

use super::network::Network;
use crate::{Link, Rng, Seconds};

/// The relay has the dedicated server's station, which a room that a player hosts does not use.
const RELAY_STATION: usize = 0;

#[derive(Default)]
pub(super) struct RelayFaults {
    pub(super) down_until: Seconds,
    /// The share of packets that the relay drops, as it does when its queues are full.
    pub(super) loss: f64,
    rng: Rng,
}

struct Weather<'a> {
    network: &'a Network,
    faults: &'a mut RelayFaults,
    is_running: &'a dyn Fn(usize) -> bool,
}

impl Conditions for Weather<'_> {
    fn link(&self, from: Option<usize>, to: Option<usize>) -> Link {
        self.network.link(from.unwrap_or(RELAY_STATION), to.unwrap_or(RELAY_STATION))
    }

    fn is_up(&self, _: &RelayUrl) -> bool {
        self.network.now >= self.faults.down_until
    }

    fn is_running(&self, program: usize) -> bool {
        (self.is_running)(program)
    }

    fn can_go_direct(&self, offering: usize, answering: usize) -> bool {
        self.network.can_connect(offering, answering)
            && self.network.can_connect(answering, offering)
            && !self.network.link(offering, answering).udp_blocked
    }

    fn forward(&mut self, from: usize, to: usize, frame: Vec<u8>) -> Vec<Vec<u8>> {
        let is_dropped = from != to
            && (self.network.is_blocked(from, to) || self.faults.rng.chance(self.faults.loss));
        if is_dropped { Vec::new() } else { vec![frame] }
    }
}

/// What has come for a program through the relay.
pub(super) enum Arrival {
    ForClient(LineId, LineEvent),
    Accepted(TunnelLine, PeerKey),
    ForServer(TunnelLine, LineEvent),
}

#[derive(Default)]
pub(super) struct Relaying {
    pub(super) network: SimulatedNetwork,
    pub(super) faults: RelayFaults,
    /// The lines that each program's client has dialled.
    dialled: BTreeMap<(usize, LineId), TunnelLine>,
}

impl Relaying {
    /// False if the line cannot even be tried.
    pub(super) fn dial(&mut self, now: Seconds, at: usize, id: LineId, peer: PeerKey) -> bool {
        let line = self.network.endpoints.get_mut(&at).and_then(|it| it.dial(now, peer));
        self.dialled.extend(line.map(|line| ((at, id), line)));
        line.is_some()
    }

    pub(super) fn send(&mut self, now: Seconds, at: usize, id: LineId, lane: Lane, bytes: Vec<u8>) {
        if let Some(&line) = self.dialled.get(&(at, id)) {
            self.apply(now, at, Command::Send(line, lane, bytes));
        }
    }

    pub(super) fn hang_up(&mut self, now: Seconds, at: usize, id: LineId) {
        if let Some(line) = self.dialled.remove(&(at, id)) {
            self.apply(now, at, Command::Close(line));
        }
    }

    pub(super) fn apply(&mut self, now: Seconds, at: usize, command: Command) {
        if let Some(endpoint) = self.network.endpoints.get_mut(&at) {
            endpoint.apply(now, command);
        }
    }

    pub(super) fn step(
        &mut self,
        network: &Network,
        is_running: &dyn Fn(usize) -> bool,
    ) -> Vec<(usize, Arrival)> {
        let weather = &mut Weather { network, faults: &mut self.faults, is_running };
        let outputs = self.network.step(network.now, weather);
        let sort = |(at, output)| {
            let dialled = |line| {
                self.dialled.iter().find(|&(&(program, _), &it)| (program, it) == (at, line))
            };
            let arrival = match output {
                Output::Line(line, event) if let Some((&(_, id), _)) = dialled(line) => {
                    Arrival::ForClient(id, event)
                }
                Output::Line(line, event) => Arrival::ForServer(line, event),
                Output::Accepted(line, peer) => Arrival::Accepted(line, peer),
                _ => return None,
            };
            Some((at, arrival))
        };
        outputs.into_iter().filter_map(sort).collect()
    }
}
