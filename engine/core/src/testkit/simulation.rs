//! A room and its clients, as a test sees them.

use std::collections::VecDeque;
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr};

use ledgehop_proto::connection::{Connection, Options};
use ledgehop_proto::host::{Host, HostStart, RoomSaveOwner};
use ledgehop_proto::relay::InviteLink;
use ledgehop_sim::pack;
use ledgehop_sim::rules::{game_of, state_of};
use ledgehop_sim::world::World;

use super::convergence::{fault, lag};
use super::disk::Disk;
use super::machine::{Machines, STEP_S};
use super::server::Traffic;
use crate::{
    Call, CallId, CallOutcome, Command, Game, Input, Link, LoadError, Profile, Refusal,
    RefusalCode, Room, RoomSettings, Rules, Seconds, Session, Status, Tick, limits,
};

const CONVERGE_S: Seconds = 30.0;
/// How long joining through the relay may take.
const JOIN_S: Seconds = 10.0;
/// The server's worlds that a client's may be compared with.
const RECENT_WORLDS: usize = 128;
/// The number of the dedicated server's program. The peers' follow it.
const DEDICATED: usize = 0;

/// Names one of a [`Simulation`]'s clients.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peer(usize);

impl Peer {
    fn program(self) -> usize {
        self.0 + 1
    }
}

/// A server and its clients. All that happens follows from the seed, which is printed if the test
/// panics.
///
/// In a room that a player hosts, "the server" is the first of [`Simulation::hosts`], and what looks
/// at it panics while there is none.
pub struct Simulation<G> {
    seed: u64,
    machines: Machines,
    by_player: bool,
    /// Off only to show that the tests of healing can fail.
    merges: bool,
    /// The link that the first host has sent out, in a room on a relay.
    invite: Option<InviteLink>,
    expected_to_fail: Vec<Peer>,
    game: PhantomData<G>,
}

impl<G> Drop for Simulation<G> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!(
                "the simulation had seed {}, and had run for {} ms",
                self.seed, self.machines.steps
            );
        }
    }
}

impl<G: Game> Simulation<G> {
    /// An empty room on a dedicated server.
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
        let mut simulation = Self::empty(seed, false, true);
        simulation.open(DEDICATED, settings, tick);
        simulation
    }

    /// An empty room on a dedicated server that keeps its saves on `disk`.
    ///
    /// # Panics
    /// If the settings are wrong or the level does not load.
    pub fn new_on(disk: &Disk, seed: u64, settings: RoomSettings) -> Self {
        let mut simulation = Self::empty(seed, false, true);
        simulation.machines.programs[DEDICATED].disk = disk.clone();
        simulation.open(DEDICATED, settings, 1);
        simulation
    }

    /// A room that a player hosts, and that player. Those who join with [`Profile::can_host`] take
    /// over when the host goes, and anyone whose seat has lapsed comes back as a newcomer.
    ///
    /// # Panics
    /// If the settings are wrong, the level does not load, or the player does not fit.
    pub fn hosted(seed: u64, settings: RoomSettings, profile: Profile, link: Link) -> (Self, Peer) {
        Self::hosted_with(seed, settings, profile, link, true)
    }

    /// As [`Simulation::hosted`], for a player who has `disk`.
    ///
    /// # Panics
    /// If the settings are wrong, the level does not load, or the player does not fit.
    pub fn hosted_on(
        disk: &Disk,
        seed: u64,
        settings: RoomSettings,
        profile: Profile,
        link: Link,
    ) -> (Self, Peer) {
        Self::empty(seed, true, true).with_hosting_player(disk.clone(), settings, profile, link)
    }

    /// As [`Simulation::hosted`], for a player who has invited through a relay. Everyone joins by the link
    /// that this player has sent, which takes time, and goes direct unless they are behind a
    /// [firewall](Simulation::firewall).
    ///
    /// # Panics
    /// If the settings are wrong, the level does not load, or the player does not fit.
    pub fn relayed(
        seed: u64,
        settings: RoomSettings,
        profile: Profile,
        link: Link,
    ) -> (Self, Peer) {
        let mut simulation = Self::empty(seed, true, true);
        let peer = simulation.add(simulation.next_address(), simulation.next_disk(), profile, link);
        let at = peer.program();
        let relay = "relay.example".parse().expect("that is a host");
        simulation.machines.relaying.network.add(at, seed).open_room(0.0, &[relay]);
        simulation.open(at, settings, 1);
        while simulation.invite.is_none() && simulation.now() < JOIN_S {
            simulation.run(STEP_S);
            let link = simulation.machines.endpoint(at).and_then(|endpoint| endpoint.link());
            simulation.invite = link.and_then(|link| link.to_string().parse().ok());
        }
        simulation.await_admission(peer).unwrap_or_else(|refusal| panic!("{refusal}"));
        (simulation, peer)
    }

    pub(super) fn hosted_with(
        seed: u64,
        settings: RoomSettings,
        profile: Profile,
        link: Link,
        merges: bool,
    ) -> (Self, Peer) {
        let simulation = Self::empty(seed, true, merges);
        let disk = simulation.next_disk();
        simulation.with_hosting_player(disk, settings, profile, link)
    }

    fn with_hosting_player(
        mut self,
        disk: Disk,
        settings: RoomSettings,
        profile: Profile,
        link: Link,
    ) -> (Self, Peer) {
        let peer = self.add(self.next_address(), disk, profile, link);
        self.open(peer.program(), settings, 1);
        self.connect(peer, peer.program()).unwrap_or_else(|refusal| panic!("{refusal}"));
        (self, peer)
    }

    fn empty(seed: u64, by_player: bool, merges: bool) -> Self {
        let mut machines = Machines::new(seed);
        machines.add(
            Ipv4Addr::new(192, 0, 2, 1).into(),
            Link::default(),
            Disk::of_program(seed, DEDICATED),
        );
        Self {
            seed,
            machines,
            by_player,
            merges,
            invite: None,
            expected_to_fail: Vec::new(),
            game: PhantomData,
        }
    }

    fn open(&mut self, program: usize, settings: RoomSettings, first_tick: Tick) {
        let save_host = G::SAVES.any().then(|| self.machines.programs[program].disk.host());
        let start = HostStart {
            first_tick,
            by_player: self.by_player,
            saves: save_host.map(|host| (host, RoomSaveOwner::Host)),
            ..HostStart::new(0.0, self.seed, !self.seed)
        };
        let host = Host::new(Rules::of::<G>(), settings, start);
        self.machines.serve(program, host.unwrap_or_else(|error| panic!("{error}")), save_host);
    }

    /// Adds a client, which draws 60 frames a second and rejoins by itself when it is dropped. This
    /// first join takes no time, whatever the link.
    ///
    /// # Errors
    /// If the server refuses it.
    pub fn join(&mut self, profile: Profile, link: Link) -> Result<Peer, Refusal> {
        self.join_on(&self.next_disk(), profile, link)
    }

    /// As [`Simulation::join`], for a player who has `disk`, and so is known from earlier visits.
    ///
    /// # Errors
    /// If the server refuses it.
    pub fn join_on(&mut self, disk: &Disk, profile: Profile, link: Link) -> Result<Peer, Refusal> {
        self.join_at(self.next_address(), disk.clone(), profile, link)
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
        let address = self.machines.network.stations[neighbour.program()].ip;
        self.join_at(address, self.next_disk(), profile, link)
    }

    fn next_disk(&self) -> Disk {
        Disk::of_program(self.seed, self.machines.programs.len())
    }

    /// Successors need addresses that mean the same to everyone, which loopback's do not.
    fn next_address(&self) -> IpAddr {
        let network =
            if self.by_player { Ipv4Addr::new(198, 18, 0, 0) } else { Ipv4Addr::new(127, 0, 0, 0) };
        Ipv4Addr::from_bits(network.to_bits() + self.machines.programs.len() as u32).into()
    }

    fn join_at(
        &mut self,
        address: IpAddr,
        disk: Disk,
        profile: Profile,
        link: Link,
    ) -> Result<Peer, Refusal> {
        if let Some(InviteLink { relays, credentials, .. }) = self.invite.clone() {
            let peer = self.add(address, disk, profile, link);
            let (now, seed) = (self.now(), self.machines.rng.bits());
            self.machines.relaying.network.add(peer.program(), seed).enter_room(
                now,
                &relays,
                credentials,
            );
            return self.await_admission(peer).map(|()| peer);
        }
        let Some(&(server, _)) = self.machines.servers().first() else {
            return Err(RefusalCode::HostLeft.because("nobody is hosting the room"));
        };
        let lobby = self.machines.lobby_of(server);
        let peer = self.add(address, disk, profile, link);
        self.connection_mut(peer).join(vec![lobby]);
        self.connect(peer, server).map(|()| peer)
    }

    fn add(&mut self, address: IpAddr, disk: Disk, profile: Profile, link: Link) -> Peer {
        let mut options = Options::new(vec![Rules::of::<G>()], profile);
        options.returns_as_newcomer = self.by_player;
        options.merges = self.merges;
        let secret = disk.secret();
        options.secret = Some(Box::new(move || Some(secret.clone())));
        let at = self.machines.add(address, link, disk);
        let program = &mut self.machines.programs[at];
        program.connection = Some(Connection::new(program.clock, "the server".into(), options));
        Peer(at - 1)
    }

    fn connect(&mut self, peer: Peer, server: usize) -> Result<(), Refusal> {
        self.machines.connect_at_once(peer.program(), server);
        if let Status::Closed(refusal) = self.connection(peer).status() {
            self.machines.remove_last();
            return Err(refusal);
        }
        // A server lets a crowd in at a steady rate, so time has to pass.
        if self.connection(peer).is_waiting_for_turn() {
            return self.await_admission(peer);
        }
        Ok(())
    }

    fn await_admission(&mut self, peer: Peer) -> Result<(), Refusal> {
        let deadline = self.now() + JOIN_S;
        while self.session(peer).id().is_none() {
            let refusal = match self.connection(peer).status() {
                Status::Closed(refusal) => refusal,
                _ if self.now() > deadline => {
                    RefusalCode::Ended.because("nobody answers at the link")
                }
                _ => {
                    self.run(STEP_S);
                    continue;
                }
            };
            self.machines.remove_last();
            return Err(refusal);
        }
        Ok(())
    }

    /// The virtual time.
    pub fn now(&self) -> Seconds {
        self.machines.network.now
    }

    /// Lets `seconds` pass.
    pub fn run(&mut self, seconds: Seconds) {
        self.run_with(seconds, |_, _| {});
    }

    /// Lets `seconds` pass, and calls `on_frame` after each frame of each client.
    pub fn run_with(&mut self, seconds: Seconds, mut on_frame: impl FnMut(&mut Self, Peer)) {
        for _ in 0..(seconds / STEP_S).round() as u64 {
            self.machines.step_servers();
            for peer in self.peers() {
                if self.machines.step_client(peer.program()) {
                    on_frame(self, peer);
                }
            }
        }
    }

    fn peers(&self) -> impl Iterator<Item = Peer> + use<G> {
        (0..self.machines.programs.len() - 1).map(Peer)
    }

    fn connection(&self, peer: Peer) -> &Connection {
        self.machines.programs[peer.program()].connection.as_ref().expect("a peer is a client")
    }

    fn connection_mut(&mut self, peer: Peer) -> &mut Connection {
        self.machines.programs[peer.program()].connection.as_mut().expect("a peer is a client")
    }

    /// A client's session.
    pub fn session(&mut self, peer: Peer) -> &mut Session {
        self.connection_mut(peer).session_mut()
    }

    /// Changes a client's link. If it hosts, everyone's packets cross that link too.
    pub fn set_link(&mut self, peer: Peer, link: Link) {
        self.machines.network.stations[peer.program()].link = link;
    }

    /// Changes how often a client draws, up to 1,000 frames a second.
    pub fn set_frame_rate(&mut self, peer: Peer, frames_per_s: f64) {
        self.machines.programs[peer.program()].frame_s = 1.0 / frames_per_s;
    }

    /// Stops a client's program for `seconds`, or for good with infinity. If it hosts, its server
    /// stops too.
    pub fn freeze(&mut self, peer: Peer, seconds: Seconds) {
        self.machines.programs[peer.program()].frozen_until = self.now() + seconds;
    }

    /// Takes a client off the network for `seconds`. Its program goes on.
    pub fn cut(&mut self, peer: Peer, seconds: Seconds) {
        self.machines.network.stations[peer.program()].cut_until = self.now() + seconds;
    }

    /// Stops whatever `from` sends to `to` for `seconds`, and nothing that goes the other way.
    pub fn block(&mut self, from: Peer, to: Peer, seconds: Seconds) {
        let until = self.now() + seconds;
        self.machines.network.stations[from.program()].blocks.push((to.program(), until));
    }

    /// Has a client's machine refuse new connections from others, or take them again.
    pub fn firewall(&mut self, peer: Peer, refuses: bool) {
        self.machines.network.stations[peer.program()].firewalled = refuses;
    }

    /// Stops the relay of a [relayed](Simulation::relayed) room for `seconds`.
    pub fn stop_relay(&mut self, seconds: Seconds) {
        self.machines.relaying.faults.down_until = self.now() + seconds;
    }

    /// Has the relay drop this share of its packets.
    pub fn set_relay_loss(&mut self, loss: f64) {
        self.machines.relaying.faults.loss = loss;
    }

    /// Ends a client's program with no goodbye.
    pub fn kill(&mut self, peer: Peer) {
        self.machines.kill(peer.program());
    }

    /// Has a client leave the room. If it hosts, another takes over.
    pub fn leave(&mut self, peer: Peer) {
        let now = self.now();
        self.connection_mut(peer).leave();
        self.machines.carry_out(peer.program());
        self.machines.stop_server(peer.program(), |host| host.shut_down(now, None));
    }

    /// The clients that are running a server, with the one that would survive a merge first.
    pub fn hosts(&self) -> Vec<Peer> {
        let programs = self.machines.servers().into_iter().map(|(program, _)| program);
        programs.filter(|&program| program != DEDICATED).map(|program| Peer(program - 1)).collect()
    }

    fn server(&self) -> (usize, &Host) {
        *self.machines.servers().first().expect("nobody is hosting the room")
    }

    fn host(&self) -> &Host {
        self.server().1
    }

    fn with_host<T>(&mut self, act: impl FnOnce(&mut Host, Seconds) -> T) -> T {
        let now = self.now();
        self.machines.with_host(self.server().0, |host| act(host, now)).expect("it has a server")
    }

    /// What the server has sent a client.
    pub fn traffic(&self, peer: Peer) -> Traffic {
        self.machines.results.traffic.get(&peer.program()).copied().unwrap_or_default()
    }

    /// Gives the server a command, as its operator.
    ///
    /// # Errors
    /// If the server refuses it.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.with_host(|host, now| host.command(now, 0, command));
        self.machines.results.commanded.take().expect("a level loads in no time")
    }

    /// Has the host command a client. [`Simulation::outcome`] says how it ended.
    pub fn call<C: Call>(&mut self, peer: Peer, call: &C) -> CallId {
        let id = self.session(peer).id().unwrap_or_default();
        self.with_host(|host, now| host.call(now, id, C::NAME, pack::encode(call)))
    }

    /// How one of the host's calls ended, if it has.
    pub fn outcome(&self, call: CallId) -> Option<&CallOutcome> {
        let outcomes = &self.machines.results.outcomes;
        outcomes.iter().find(|(id, _)| *id == call).map(|(_, outcome)| outcome)
    }

    /// Reads the level called `source` again, as the server does when it is saved.
    pub fn reload(&mut self, source: &str) {
        let read = Rules::of::<G>().read_content(Some(source)).map_err(|error| error.to_string());
        self.with_host(|host, _| host.reload(source.into(), read));
    }

    /// Starts recording a replay.
    pub fn record(&mut self) {
        self.with_host(|host, _| host.set_recording(true));
    }

    /// The replay file so far.
    pub fn recording(&self) -> &[u8] {
        &self.machines.results.recording
    }

    /// The room, as the server has it.
    pub fn room(&self) -> &Room {
        self.host().room()
    }

    /// The game that the server has loaded.
    pub fn game(&self) -> &G {
        game_of(self.host().game()).expect("the host was made for this game")
    }

    /// The server's state.
    pub fn server_state(&self) -> &G::State {
        state_of::<G>(&*self.host().world().state)
    }

    /// The server's last tick.
    pub fn server_tick(&self) -> Tick {
        self.host().world().tick
    }

    /// The server's logical time, in ticks.
    pub fn server_time(&self) -> f64 {
        self.host().logical_time(self.now())
    }

    /// The newest state that a client has had confirmed, and its tick.
    pub fn confirmed_state(&self, peer: Peer) -> Option<(Tick, &G::State)> {
        let world = self.connection(peer).session().confirmed_world()?;
        Some((world.tick, state_of::<G>(&*world.state)))
    }

    /// Lets [`Simulation::converge`] pass though this client has repaired a desync, or has closed
    /// with `bad_server`.
    pub fn expect_fault(&mut self, peer: Peer) {
        self.expected_to_fail.push(peer);
    }

    /// Ends every cut, block and freeze, heals every link and the relay, lets go of every button, and runs until
    /// there is one server and each client that is still in the room has confirmed a later state
    /// that is exactly that server's. Firewalls stay.
    ///
    /// # Errors
    /// The seed and the client that does not within 30 s, with the field that differs. Also a client
    /// that has repaired a desync, with its first tick and field, or has closed with `bad_server`, unless that was
    /// [expected](Simulation::expect_fault).
    pub fn converge(&mut self) -> Result<(), LoadError> {
        self.heal();
        // Time for stalled streams to be sent again.
        self.run(2.0);
        let deadline = self.now() + CONVERGE_S;
        let mut recent = VecDeque::new();
        loop {
            self.run(STEP_S);
            let is_late = self.now() > deadline;
            if !self.note_world(&mut recent) && !is_late {
                continue;
            }
            self.check_faults()?;
            match self.disagreement(&recent) {
                None => return Ok(()),
                Some(why) if is_late => return Err(format!("seed {}: {why}", self.seed).into()),
                Some(_) => {}
            }
        }
    }

    fn check_faults(&self) -> Result<(), LoadError> {
        for peer in self.peers().filter(|peer| !self.expected_to_fail.contains(peer)) {
            if let Some(why) = fault(self.connection(peer)) {
                return Err(format!("seed {}: client {} {why}", self.seed, peer.0).into());
            }
        }
        Ok(())
    }

    fn heal(&mut self) {
        self.machines.relaying.faults = Default::default();
        for station in &mut self.machines.network.stations {
            station.link = Link::default();
            station.cut_until = 0.0;
            station.blocks.clear();
        }
        for peer in self.peers() {
            self.freeze(peer, 0.0);
            for local in 0..limits::LOCAL_PLAYERS {
                self.session(peer).set_input(local, Input::default());
            }
        }
    }

    /// Adds the server's world to `recent`. False if it has not moved on, and is going to.
    fn note_world(&self, recent: &mut VecDeque<World>) -> bool {
        let [(_, host)] = self.machines.servers()[..] else {
            recent.clear();
            return true;
        };
        let is_known = recent.back().is_some_and(|world| world.tick == host.world().tick);
        if is_known && !host.room().status().paused {
            return false;
        }
        recent.push_back(host.world().clone());
        recent.drain(..recent.len().saturating_sub(RECENT_WORLDS));
        true
    }

    fn disagreement(&self, recent: &VecDeque<World>) -> Option<String> {
        let hosts = self.hosts().len();
        if hosts > 1 {
            return Some(format!("the room has {hosts} hosts"));
        }
        let mut live =
            self.peers().filter(|peer| !self.machines.programs[peer.program()].is_killed);
        let Some(&(_, host)) = self.machines.servers().first() else {
            let is_waiting =
                |peer: &Peer| !matches!(self.connection(*peer).status(), Status::Closed(_));
            return live.find(is_waiting).map(|peer| format!("client {} has no host", peer.0));
        };
        live.find_map(|peer| {
            let lag = lag(self.connection(peer), recent, host.game(), G::SECRETS.is_some())?;
            Some(format!("client {} {lag}", peer.0))
        })
    }
}
