//! Endpoints on simulated relays and simulated WebRTC, for the test kit and the fuzzer. The system tests
//! run the real ones.

mod relay;

use std::collections::BTreeMap;

use ledgehop_sim::{Rng, Seconds};
use relay::{GREETING, Relay};

use super::endpoint::Endpoint;
use super::io::{DirectEvent, DirectId, Output, SocketEvent, SocketId};
use super::servers::RelayUrl;
use super::signal::Signal;
use crate::pipe::Pipe;
use crate::{Lane, Link};

/// A simulated offer or answer is this, and the number of its connection.
const DESCRIPTION: &str = "m=application ";

/// The faults of a [`SimulatedNetwork`], whose programs are numbered. The defaults have none.
pub trait Conditions {
    /// What a packet meets on its way from one program to another. `None` stands for a relay.
    fn link(&self, _from: Option<usize>, _to: Option<usize>) -> Link {
        Link::default()
    }

    /// False while a relay takes no connections.
    fn is_up(&self, _relay: &RelayUrl) -> bool {
        true
    }

    /// False for a program that is standing still.
    fn is_running(&self, _program: usize) -> bool {
        true
    }

    /// Whether WebRTC finds a way between two programs.
    fn can_go_direct(&self, _offering: usize, _answering: usize) -> bool {
        true
    }

    /// The frames that the relay sends on in place of one that it has for a program.
    fn forward(&mut self, _from: usize, _to: usize, frame: Vec<u8>) -> Vec<Vec<u8>> {
        vec![frame]
    }

    /// What a program's WebRTC signals after its description.
    fn candidates(&mut self, _program: usize) -> Vec<Signal> {
        Vec::new()
    }
}

struct Socket {
    program: usize,
    id: SocketId,
    url: RelayUrl,
    up: Pipe,
    down: Pipe,
}

struct Direct {
    program: usize,
    id: DirectId,
    /// The number of the other end, once that is known.
    other: Option<usize>,
    outgoing: Pipe,
}

/// Carries what endpoints send, in virtual time.
#[derive(Default)]
pub struct SimulatedNetwork {
    /// By the number of their program.
    pub endpoints: BTreeMap<usize, Endpoint>,
    /// Each address that an endpoint has been told to probe, with its program.
    pub probed: Vec<(usize, String)>,
    relays: BTreeMap<String, Relay>,
    sockets: BTreeMap<usize, Socket>,
    directs: BTreeMap<usize, Direct>,
    last_number: usize,
}

impl SimulatedNetwork {
    /// Adds an endpoint whose keys follow from `seed`.
    pub fn add(&mut self, program: usize, seed: u64) -> &mut Endpoint {
        let mut rng = Rng::new(seed);
        let endpoint = Endpoint::new(move || std::array::from_fn(|_| rng.bits() as u8));
        self.endpoints.entry(program).insert_entry(endpoint).into_mut()
    }

    /// Ends a program with no goodbye.
    pub fn remove(&mut self, program: usize) {
        self.endpoints.remove(&program);
        self.directs.retain(|_, direct| direct.program != program);
        self.close_sockets(|socket| socket.program == program);
    }

    /// How many connections to relays a program has.
    pub fn sockets_of(&self, program: usize) -> usize {
        self.sockets.values().filter(|socket| socket.program == program).count()
    }

    /// Moves what is due, and gives what has happened on each program's lines.
    pub fn step(&mut self, now: Seconds, conditions: &mut dyn Conditions) -> Vec<(usize, Output)> {
        self.run_relays(now, conditions);
        self.deliver_directly(now, conditions);
        let mut outputs = Vec::new();
        for (&program, endpoint) in &mut self.endpoints {
            if conditions.is_running(program) {
                endpoint.update(now);
                outputs
                    .extend(std::iter::from_fn(|| endpoint.poll_output()).map(|it| (program, it)));
            }
        }
        let for_lines =
            |(program, output)| Some((program, self.carry_out(now, program, output, conditions)?));
        outputs.into_iter().filter_map(for_lines).collect()
    }

    fn close_sockets(&mut self, is_done: impl Fn(&Socket) -> bool) -> Vec<Socket> {
        let closed = Vec::from_iter(self.sockets.extract_if(.., |_, socket| is_done(socket)));
        for (number, _) in &closed {
            self.relays.values_mut().for_each(|relay| relay.disconnect(*number));
        }
        closed.into_iter().map(|(_, socket)| socket).collect()
    }

    fn run_relays(&mut self, now: Seconds, conditions: &mut dyn Conditions) {
        for Socket { program, id, .. } in
            self.close_sockets(|socket| !conditions.is_up(&socket.url))
        {
            if let Some(endpoint) = self.endpoints.get_mut(&program) {
                endpoint.handle_socket(now, id, &SocketEvent::Closed(None));
            }
        }
        let mut passed_on = Vec::new();
        for (&number, socket) in self.sockets.iter_mut().filter(|(_, it)| !it.up.is_empty()) {
            let relay = self.relays.entry(socket.url.to_string()).or_default();
            while let Some((_, frame)) =
                socket.up.receive(&conditions.link(Some(socket.program), None), now)
            {
                passed_on.extend(relay.receive(number, &frame).map(|sent| (socket.program, sent)));
            }
        }
        for (from, (number, frame)) in passed_on {
            let Some(Socket { program, down, .. }) = self.sockets.get_mut(&number) else {
                continue;
            };
            for frame in conditions.forward(from, *program, frame) {
                down.send(&conditions.link(None, Some(*program)), now, Lane::ZeroMq, frame);
            }
        }
        for Socket { program, id, down, .. } in
            self.sockets.values_mut().filter(|it| !it.down.is_empty())
        {
            while conditions.is_running(*program)
                && let Some((_, frame)) = down.receive(&conditions.link(None, Some(*program)), now)
                && let Some(endpoint) = self.endpoints.get_mut(program)
            {
                endpoint.handle_socket(now, *id, &SocketEvent::Received(frame));
            }
        }
    }

    fn deliver_directly(&mut self, now: Seconds, conditions: &dyn Conditions) {
        let busy = self.directs.iter().filter(|(_, direct)| !direct.outgoing.is_empty());
        for number in Vec::from_iter(busy.map(|(&number, _)| number)) {
            let Some((program, id, link)) = self.far_end(number, conditions) else { continue };
            while conditions.is_running(program)
                && let Some((_, packet)) =
                    self.directs.get_mut(&number).and_then(|it| it.outgoing.receive(&link, now))
            {
                self.tell(now, program, id, DirectEvent::Received(packet));
            }
        }
    }

    /// The other end of a WebRTC connection, and the link that leads there.
    fn far_end(
        &self,
        number: usize,
        conditions: &dyn Conditions,
    ) -> Option<(usize, DirectId, Link)> {
        let near = self.directs.get(&number)?;
        let far = self.directs.get(&near.other?)?;
        Some((far.program, far.id, conditions.link(Some(near.program), Some(far.program))))
    }

    fn tell(&mut self, now: Seconds, program: usize, id: DirectId, event: DirectEvent) {
        if let Some(endpoint) = self.endpoints.get_mut(&program) {
            endpoint.handle_direct(now, id, event);
        }
    }

    fn direct_number(&self, program: usize, id: DirectId) -> Option<usize> {
        self.directs
            .iter()
            .find(|(_, it)| (it.program, it.id) == (program, id))
            .map(|(&number, _)| number)
    }

    /// Gives back an output that is about a line.
    fn carry_out(
        &mut self,
        now: Seconds,
        program: usize,
        output: Output,
        conditions: &mut dyn Conditions,
    ) -> Option<Output> {
        self.last_number += 1;
        let (number, pipe) = (self.last_number, || Pipe::new(self.last_number as u64));
        match output {
            Output::Connect(id, url) => {
                let mut socket = Socket { program, id, url, up: pipe(), down: pipe() };
                socket.down.send(
                    &conditions.link(None, Some(program)),
                    now,
                    Lane::ZeroMq,
                    GREETING.into(),
                );
                self.sockets.insert(number, socket);
            }
            Output::Write(id, frame) => {
                let socket =
                    self.sockets.values_mut().find(|it| (it.program, it.id) == (program, id))?;
                socket.up.send(&conditions.link(Some(program), None), now, Lane::ZeroMq, frame);
            }
            Output::Disconnect(id) => {
                _ = self.close_sockets(|it| (it.program, it.id) == (program, id))
            }
            Output::OpenDirect { id, offers } => {
                self.directs.insert(number, Direct { program, id, other: None, outgoing: pipe() });
                if offers {
                    self.describe(now, number, conditions);
                }
            }
            Output::Signal(id, Signal::Description(sdp)) => {
                let other = sdp.trim().strip_prefix(DESCRIPTION)?.parse().ok()?;
                self.pair(now, self.direct_number(program, id)?, other, conditions);
            }
            Output::Signal(_, Signal::Candidate(line)) => self.probed.push((program, line)),
            Output::SendDirect(id, lane, packet) => {
                let number = self.direct_number(program, id)?;
                let (.., link) = self.far_end(number, conditions)?;
                self.directs.get_mut(&number)?.outgoing.send(&link, now, lane, packet);
            }
            Output::CloseDirect(id) => _ = self.directs.remove(&self.direct_number(program, id)?),
            Output::Accepted(..) | Output::Line(..) => return Some(output),
        }
        None
    }

    fn describe(&mut self, now: Seconds, number: usize, conditions: &mut dyn Conditions) {
        let Direct { program, id, .. } = self.directs[&number];
        let description = Signal::Description(format!("{DESCRIPTION}{number}"));
        for signal in [description].into_iter().chain(conditions.candidates(program)) {
            self.tell(now, program, id, DirectEvent::Signal(signal));
        }
    }

    /// Takes the description of the end `other`, which is an answer if that end knows of this one.
    fn pair(
        &mut self,
        now: Seconds,
        number: usize,
        other: usize,
        conditions: &mut dyn Conditions,
    ) -> Option<()> {
        self.directs.get_mut(&number)?.other = Some(other);
        let [near, far] = [&self.directs[&number], self.directs.get(&other)?];
        let ends = [near, far].map(|end| (end.program, end.id));
        if far.other.is_none() {
            self.describe(now, number, conditions);
        } else if conditions.can_go_direct(near.program, far.program) {
            ends.into_iter()
                .for_each(|(program, id)| self.tell(now, program, id, DirectEvent::Opened));
        }
        Some(())
    }
}
