//! The simulated network: each machine's faults, and the wires between them.

use std::net::{IpAddr, SocketAddr};

use ledgehop_proto::Identity;
use ledgehop_proto::connection::{LineEvent, LineId};
use ledgehop_proto::lobby::HandshakeState;
use ledgehop_proto::pipe::Pipe;

use crate::{Lane, Link, Rng, Seconds};

/// Opening a line takes this many one-way trips: TCP's handshake, and ZeroMQ's.
const TRIPS_TO_OPEN: f64 = 4.0;
/// ZeroMQ tries a port this often, until it answers.
const RECONNECT_S: Seconds = 0.05;
/// What was sent before a hang-up is tried for this long.
const LINGER_S: Seconds = 30.0;

/// A program's place on the network.
pub(super) struct Station {
    pub(super) ip: IpAddr,
    pub(super) link: Link,
    pub(super) cut_until: Seconds,
    /// Whether it refuses connections from other machines.
    pub(super) firewalled: bool,
    /// Stations that nothing from here reaches, each until when.
    pub(super) blocks: Vec<(usize, Seconds)>,
}

impl Station {
    pub(super) fn new(ip: IpAddr, link: Link) -> Self {
        Self { ip, link, cut_until: 0.0, firewalled: false, blocks: Vec::new() }
    }

    fn is_out(&self, now: Seconds) -> bool {
        now < self.cut_until || self.link.is_out(now)
    }
}

/// Every station, and the time.
#[derive(Default)]
pub(super) struct Network {
    pub(super) stations: Vec<Station>,
    pub(super) now: Seconds,
    /// Set while a client first joins, which takes no time and meets no fault.
    pub(super) is_perfect: bool,
}

impl Network {
    /// What a packet meets on its way from one station to another.
    pub(super) fn link(&self, from: usize, to: usize) -> Link {
        let sender = &self.stations[from];
        let receiver = &self.stations[to];
        if self.is_perfect || from == to {
            return Link::default();
        }
        if self.is_blocked(from, to) || sender.is_out(self.now) || receiver.is_out(self.now) {
            return Link::down();
        }
        in_series(sender.link, receiver.link)
    }

    pub(super) fn is_blocked(&self, from: usize, to: usize) -> bool {
        self.stations[from].blocks.iter().any(|&(other, until)| other == to && self.now < until)
    }

    fn is_up(&self, from: usize, to: usize) -> bool {
        !self.link(from, to).is_out(self.now)
    }

    pub(super) fn can_connect(&self, from: usize, to: usize) -> bool {
        let is_refused = self.stations[to].firewalled && from != to && !self.is_perfect;
        !is_refused && self.is_up(from, to) && self.is_up(to, from)
    }
}

fn in_series(first: Link, second: Link) -> Link {
    let mut both = first;
    both.delay += second.delay;
    both.jitter += second.jitter;
    both.loss += second.loss * (1.0 - first.loss);
    both.burst = first.burst.max(second.burst);
    both.duplicate += second.duplicate;
    both.reorder += second.reorder;
    both.rate = first.rate.into_iter().chain(second.rate).reduce(f64::min);
    both.udp_blocked |= second.udp_blocked;
    both
}

enum State {
    /// With when it opens, once someone listens and can be reached.
    Connecting(Option<Seconds>),
    Open,
    /// The server has closed it, and the client has yet to hear.
    Closing,
    Closed,
}

/// A line from a client to one port.
pub(super) struct Wire {
    pub(super) client: usize,
    pub(super) line: LineId,
    pub(super) address: SocketAddr,
    /// The station that has accepted it.
    server: usize,
    pub(super) handshake: HandshakeState,
    state: State,
    hung_up_at: Option<Seconds>,
    up: Pipe,
    down: Pipe,
}

impl Wire {
    pub(super) fn new(client: usize, line: LineId, address: SocketAddr, rng: &mut Rng) -> Self {
        Self {
            client,
            line,
            address,
            server: 0,
            handshake: HandshakeState::default(),
            state: State::Connecting(None),
            hung_up_at: None,
            up: Pipe::new(rng.bits()),
            down: Pipe::new(rng.bits()),
        }
    }

    pub(super) fn sender(&self, network: &Network) -> Identity {
        Identity::ip(network.stations[self.client].ip)
    }

    pub(super) fn is_connecting(&self) -> bool {
        matches!(self.state, State::Connecting(_)) && self.hung_up_at.is_none()
    }

    pub(super) fn is_open_to(&self, server: usize) -> bool {
        matches!(self.state, State::Open) && self.server == server
    }

    /// Goes on connecting to `listener`, the station that has the port. True once it has opened.
    pub(super) fn connect(&mut self, network: &Network, listener: Option<usize>) -> bool {
        let State::Connecting(opens_at) = &mut self.state else { return false };
        let Some(server) = listener.filter(|&server| network.can_connect(self.client, server))
        else {
            *opens_at = None;
            return false;
        };
        let delay = network.link(self.client, server).delay;
        let opens_at = *opens_at.get_or_insert(network.now + RECONNECT_S + TRIPS_TO_OPEN * delay);
        if network.now < opens_at && !network.is_perfect {
            return false;
        }
        self.server = server;
        self.state = State::Open;
        true
    }

    pub(super) fn send_up(&mut self, network: &Network, lane: Lane, bytes: Vec<u8>) {
        if matches!(self.state, State::Open) {
            self.up.send(&network.link(self.client, self.server), network.now, lane, bytes);
        }
    }

    pub(super) fn send_down(&mut self, network: &Network, lane: Lane, bytes: Vec<u8>) {
        self.down.send(&network.link(self.server, self.client), network.now, lane, bytes);
    }

    pub(super) fn receive_up(&mut self, network: &Network) -> Option<(Lane, Vec<u8>)> {
        if self.up.is_empty() {
            return None;
        }
        self.up.receive(&network.link(self.client, self.server), network.now)
    }

    pub(super) fn receive_down(&mut self, network: &Network) -> Option<LineEvent> {
        if self.hung_up_at.is_some() {
            return None;
        }
        if !self.down.is_empty() {
            let link = network.link(self.server, self.client);
            let (lane, bytes) = self.down.receive(&link, network.now)?;
            return Some(LineEvent::Received(lane, bytes));
        }
        if matches!(self.state, State::Closing) && network.is_up(self.server, self.client) {
            self.state = State::Closed;
            return Some(LineEvent::Closed);
        }
        None
    }

    pub(super) fn close_from_server(&mut self) {
        self.state = State::Closing;
    }

    pub(super) fn hang_up(&mut self, now: Seconds) {
        self.hung_up_at.get_or_insert(now);
    }

    /// Whether its client has hung up, and the server will get nothing more from it.
    pub(super) fn is_spent(&self, now: Seconds) -> bool {
        let delivers = matches!(self.state, State::Open) && !self.up.is_empty();
        self.hung_up_at.is_some_and(|at| !delivers || now - at > LINGER_S)
    }
}
