//! The third loop around the host and the session, beside real sockets and offline play.

use std::collections::VecDeque;
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr};

use crate::{
    Call, CallId, CallOutcome, Command, Game, Input, Lane, Link, LoadError, Profile, Refusal, Rng,
    Room, RoomSettings, Rules, Session, Status, Tick, limits,
};
use ledgehop_proto::host::{Arrival, Host, Origin, Output};
use ledgehop_proto::link::Pipe;
use ledgehop_proto::wire::packet::ClientPacket;
use ledgehop_sim::clock::Seconds;
use ledgehop_sim::rules::{game_of, state_of};
use ledgehop_sim::world::World;

/// Virtual time moves in steps of this.
const STEP_S: Seconds = 0.001;
const REJOIN_EVERY_S: Seconds = 0.5;
const CONVERGE_S: Seconds = 30.0;

/// Names one of a [`Simulation`]'s clients.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peer(usize);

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

struct Node {
    address: IpAddr,
    session: Session,
    link: Link,
    up: Pipe,
    down: Pipe,
    /// Whether the server has its port open.
    connected: bool,
    clock: Seconds,
    frame_s: Seconds,
    next_frame: Seconds,
    frozen_until: Seconds,
    rejoin_at: Seconds,
    traffic: Traffic,
}

/// A server and its clients. All that happens follows from the seed, which is printed if the test
/// panics.
pub struct Simulation<G> {
    seed: u64,
    rng: Rng,
    steps: u64,
    host: Host,
    nodes: Vec<Node>,
    recording: Vec<u8>,
    outcomes: Vec<(CallId, CallOutcome)>,
    game: PhantomData<G>,
}

impl<G> Drop for Simulation<G> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the simulation had seed {}, and had run for {} ms", self.seed, self.steps);
        }
    }
}

impl<G: Game> Simulation<G> {
    /// An empty room.
    ///
    /// # Panics
    /// If the settings are wrong or the level does not load.
    pub fn new(seed: u64, settings: RoomSettings) -> Self {
        Self::starting_at(seed, settings, 1)
    }

    /// An empty room whose clock starts at `tick`.
    ///
    /// # Panics
    /// If the settings are wrong or the level does not load.
    pub fn starting_at(seed: u64, settings: RoomSettings, tick: Tick) -> Self {
        let origin = Origin { now: 0.0, id: seed, first_tick: tick, hosted: false };
        let host =
            Host::new(Rules::of::<G>(), settings, origin).unwrap_or_else(|error| panic!("{error}"));
        let (rng, nodes) = (Rng::new(seed), Vec::new());
        Self {
            seed,
            rng,
            steps: 0,
            host,
            nodes,
            recording: Vec::new(),
            outcomes: Vec::new(),
            game: PhantomData,
        }
    }

    /// Adds a client, which draws 60 frames a second and rejoins by itself when it is dropped.
    ///
    /// # Errors
    /// If the server refuses it.
    pub fn join(&mut self, profile: Profile, link: Link) -> Result<Peer, Refusal> {
        self.add(Ipv4Addr::from_bits(0x7F00_0001 + self.nodes.len() as u32).into(), profile, link)
    }

    /// Adds a client at the same address as `neighbour`.
    ///
    /// # Errors
    /// If the server refuses it.
    pub fn join_from(
        &mut self,
        neighbour: Peer,
        profile: Profile,
        link: Link,
    ) -> Result<Peer, Refusal> {
        self.add(self.nodes[neighbour.0].address, profile, link)
    }

    fn add(&mut self, address: IpAddr, profile: Profile, link: Link) -> Result<Peer, Refusal> {
        self.nodes.push(Node {
            address,
            session: Session::new(vec![Rules::of::<G>()], profile, None),
            link,
            up: Pipe::new(self.rng.bits()),
            down: Pipe::new(self.rng.bits()),
            connected: false,
            clock: self.rng.fraction() * 1000.0,
            frame_s: 1.0 / 60.0,
            next_frame: self.now() + self.rng.fraction() / 60.0,
            frozen_until: 0.0,
            rejoin_at: 0.0,
            traffic: Traffic::default(),
        });
        let peer = Peer(self.nodes.len() - 1);
        self.connect(peer.0, false).map(|()| peer).inspect_err(|_| drop(self.nodes.pop()))
    }

    fn connect(&mut self, index: usize, rejoin: bool) -> Result<(), Refusal> {
        let (now, node) = (self.now(), &mut self.nodes[index]);
        let address = node.address;
        let (request, fresh_token) =
            (node.session.join_request(rejoin), self.rng.bits().to_string());
        let welcome = self
            .host
            .join(now, Arrival { request, address, plain: false, owner: false, fresh_token })?;
        node.up.clear();
        node.down.clear();
        node.connected = true;
        node.session.welcome(node.clock, welcome);
        Ok(())
    }

    /// The virtual time.
    pub fn now(&self) -> Seconds {
        self.steps as f64 * STEP_S
    }

    /// Lets `seconds` pass.
    pub fn run(&mut self, seconds: Seconds) {
        self.run_with(seconds, |_, _| {});
    }

    /// Lets `seconds` pass, and calls `on_frame` after each frame of each client.
    pub fn run_with(&mut self, seconds: Seconds, mut on_frame: impl FnMut(&mut Self, Peer)) {
        for _ in 0..(seconds / STEP_S).round() as u64 {
            self.steps += 1;
            self.serve();
            for index in 0..self.nodes.len() {
                if self.play(index) {
                    on_frame(self, Peer(index));
                }
            }
        }
    }

    fn serve(&mut self) {
        let now = self.now();
        for node in &mut self.nodes {
            while let Some((lane, bytes)) = node.up.receive(&node.link, now) {
                if let (true, Some(id), Some(packet)) =
                    (node.connected, node.session.id(), ClientPacket::decode(&bytes))
                {
                    self.host.receive(now, id, lane, packet);
                }
            }
        }
        // Like the real server, it sleeps from one tick to the next.
        if !matches!(self.host.next_wake(), ledgehop_proto::host::Wake::ForTick(due) if due > now) {
            self.host.advance(now);
        }
        while let Some(output) = self.host.poll_output() {
            self.carry_out(output);
        }
    }

    fn carry_out(&mut self, output: Output) {
        let now = self.now();
        let mut connected = self.nodes.iter_mut().filter(|node| node.connected);
        match output {
            Output::Packet { client, lane, bytes } => {
                let Some(node) = connected.find(|node| node.session.id() == Some(client)) else {
                    return;
                };
                let traffic = &mut node.traffic;
                traffic.bytes += bytes.len() as u64;
                match lane {
                    Lane::Udp => {
                        (traffic.datagrams, traffic.largest_datagram) =
                            (traffic.datagrams + 1, traffic.largest_datagram.max(bytes.len()))
                    }
                    _ => traffic.zeromq_packets += 1,
                }
                node.down.send(&node.link, now, lane, bytes);
            }
            Output::Close(client) => connected
                .filter(|node| node.session.id() == Some(client))
                .for_each(|node| node.connected = false),
            Output::Record(bytes) => self.recording.extend(bytes),
            Output::Outcome(call, outcome) => self.outcomes.push((call, outcome)),
            Output::Reply { .. } | Output::Watch { .. } => {}
        }
    }

    /// Runs one client for a step, and says if it played a frame.
    fn play(&mut self, index: usize) -> bool {
        let (now, node) = (self.now(), &mut self.nodes[index]);
        let pace = 1.0 + node.link.drift_ppm / 1e6;
        node.clock += STEP_S * pace;
        if now < node.frozen_until {
            return false;
        }
        while let Some((lane, bytes)) = node.down.receive(&node.link, now) {
            node.session.receive(node.clock, lane, &bytes);
        }
        if now < node.next_frame {
            return false;
        }
        node.next_frame = (node.next_frame + node.frame_s).max(now);
        node.session.update(node.clock);
        while let Some((lane, bytes)) = node.session.poll_packet() {
            node.up.send(&node.link, now, lane, bytes);
        }
        let dropped = node.session.status() == Status::CutOff
            && (!node.connected || node.session.silence() > limits::SILENCE_S);
        if dropped && !node.link.is_out(now) && now >= node.rejoin_at {
            node.rejoin_at = now + REJOIN_EVERY_S;
            if let Err(refusal) = self.connect(index, true) {
                self.nodes[index].session.close(refusal);
            }
        }
        true
    }

    /// A client's session.
    pub fn session(&mut self, peer: Peer) -> &mut Session {
        &mut self.nodes[peer.0].session
    }

    /// Changes a client's link.
    pub fn set_link(&mut self, peer: Peer, link: Link) {
        self.nodes[peer.0].link = link;
    }

    /// Changes how often a client draws, up to 1,000 frames a second.
    pub fn set_frame_rate(&mut self, peer: Peer, frames_per_s: f64) {
        self.nodes[peer.0].frame_s = 1.0 / frames_per_s;
    }

    /// Stops a client's program for `seconds`, or for good with infinity.
    pub fn freeze(&mut self, peer: Peer, seconds: Seconds) {
        self.nodes[peer.0].frozen_until = self.now() + seconds;
    }

    /// Has a client leave the room.
    pub fn leave(&mut self, peer: Peer) {
        self.session(peer).leave();
    }

    /// What the server has sent a client.
    pub fn traffic(&self, peer: Peer) -> Traffic {
        self.nodes[peer.0].traffic
    }

    /// Gives the server a command, as its operator.
    ///
    /// # Errors
    /// If the server refuses it.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.host.command(None, command)
    }

    /// Has the host command a client. [`Simulation::outcome`] says how it ended.
    pub fn call<C: Call>(&mut self, peer: Peer, call: &C) -> CallId {
        let id = self.session(peer).id().unwrap_or_default();
        self.host.call(id, call)
    }

    /// How one of the host's calls ended, if it has.
    pub fn outcome(&self, call: CallId) -> Option<&CallOutcome> {
        self.outcomes.iter().find(|(id, _)| *id == call).map(|(_, outcome)| outcome)
    }

    /// Reads the level called `source` again, as the server does when it is saved.
    pub fn reload(&mut self, source: &str) {
        self.host.reload(source, G::read_level(source).map_err(|error| error.to_string()));
    }

    /// Starts recording a replay.
    pub fn record(&mut self) {
        self.host.set_recording(true);
    }

    /// The replay file so far.
    pub fn recording(&self) -> &[u8] {
        &self.recording
    }

    /// The room, as the server has it.
    pub fn room(&self) -> &Room {
        self.host.room()
    }

    /// The game that the server has loaded.
    pub fn game(&self) -> &G {
        game_of(self.host.world().0).expect("the host was made for this game")
    }

    /// The server's state.
    pub fn server_state(&self) -> &G::State {
        state_of::<G>(&*self.host.world().1.state)
    }

    /// The server's last tick.
    pub fn server_tick(&self) -> Tick {
        self.host.tick()
    }

    /// The server's logical time, in ticks.
    pub fn server_time(&self) -> f64 {
        self.host.logical_time(self.now())
    }

    /// The newest state that a client has had confirmed, and its tick.
    pub fn confirmed_state(&self, peer: Peer) -> Option<(Tick, &G::State)> {
        self.nodes[peer.0]
            .session
            .confirmed()
            .map(|world| (world.tick, state_of::<G>(&*world.state)))
    }

    /// Heals every link, lets go of every button, and runs until each client that is still in the
    /// room has confirmed a later state that is exactly the server's.
    ///
    /// # Errors
    /// The seed and the client that does not within 30 s, with the field that differs.
    pub fn converge(&mut self) -> Result<(), LoadError> {
        for node in &mut self.nodes {
            (node.link, node.frozen_until) = (Link::default(), 0.0);
            (0..limits::LOCAL_PLAYERS)
                .for_each(|local| node.session.set_input(local, Input::default()));
        }
        // Time for stalled streams to be sent again.
        self.run(2.0);
        let (deadline, mut recent) = (self.now() + CONVERGE_S, VecDeque::<World>::new());
        loop {
            self.run(STEP_S);
            if recent.back().is_some_and(|world| world.tick == self.server_tick())
                && !self.room().status().paused
                && self.now() <= deadline
            {
                continue;
            }
            recent.push_back(self.host.world().1.clone());
            recent.drain(..recent.len().saturating_sub(128));
            let mut waiting = self
                .nodes
                .iter()
                .enumerate()
                .filter_map(|(index, node)| Some((index, lag(&node.session, &recent)?)));
            match waiting.next() {
                None => return Ok(()),
                Some((index, why)) if self.now() > deadline => {
                    return Err(format!("seed {}: client {index} {why}", self.seed).into());
                }
                Some(_) => {}
            }
        }
    }
}

/// Why `session` does not agree with one of the server's `recent` worlds, if it does not.
fn lag(session: &Session, recent: &VecDeque<World>) -> Option<String> {
    let ours = match (session.status(), session.confirmed()) {
        (Status::Closed(_), _) | (Status::Playing, None) => return None,
        (Status::Playing, Some(world)) => world,
        (status, _) => return Some(format!("is {status:?}")),
    };
    let Some(theirs) = recent.iter().find(|world| world.tick == ours.tick) else {
        return Some(format!("is stuck at tick {}", ours.tick));
    };
    match ours
        .to_tree()
        .and_then(|ours| Ok(World::difference(&ours, &theirs.to_tree()?, "on the server")))
    {
        Ok(field) => field.map(|field| format!("differs at tick {}: {field}", ours.tick)),
        Err(error) => Some(error.to_string()),
    }
}
