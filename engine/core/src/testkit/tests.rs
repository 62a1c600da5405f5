//! Rooms that players host heal after any storm of faults. `LEDGEHOP_STORMS=10000` runs that many.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Peer, Simulation};
use crate::{
    Call, ClientId, Config, Event, Frame, Game, Link, LoadError, PlayerId, Profile, Rng,
    RoomSettings, Seconds, Signals, Status, SyncMode,
};

const QUICK_SHARE: u64 = 60;
/// Faults start and end within this, so nobody is away for 30 s unless that is meant.
const STORM_S: Seconds = 28.0;

thread_local! {
    /// Every call that any host has run.
    static RUN: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

/// Its state is who is seated.
struct Seats;

#[derive(Clone, Copy, PartialEq)]
enum RoomKind {
    Lan,
    /// Shows that the storms can fail.
    NeverMerged,
    /// Half of its guests find no direct path, and its relay has faults too.
    Relayed,
}

#[derive(Serialize, Deserialize)]
struct Numbered(u64);

impl Call for Numbered {
    const NAME: &str = "numbered";
    type Reply = ();
}

impl Game for Seats {
    type State = Vec<PlayerId>;
    type Signal = ();
    const NAME: &str = "seats";

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) -> Vec<PlayerId> {
        Vec::new()
    }

    fn step(&self, seated: &mut Vec<PlayerId>, frame: &Frame, _: &mut Signals<()>) {
        for event in &frame.events {
            match event {
                Event::Join { player, .. } => seated.push(*player),
                Event::Leave { player } => seated.retain(|other| other != player),
                // With snapshots, only a host is ever given events.
                Event::Call(call) => {
                    RUN.with_borrow_mut(|run| run.push(call.read::<Numbered>().unwrap().0))
                }
                _ => {}
            }
        }
    }
}

struct Storm {
    room: RoomKind,
    sim: Simulation<Seats>,
    rng: Rng,
    live: Vec<Peer>,
    /// One who is away for over 30 s, and may lose their seat.
    absentee: Option<Peer>,
    calls: u64,
}

impl Storm {
    fn gather(seed: u64, room: RoomKind) -> Self {
        let mut rng = Rng::new(seed);
        let mut settings = RoomSettings::default();
        settings.max_players = Some(5);
        settings.sync = SyncMode::State;
        let mut profile = Profile::default();
        profile.can_host = true;
        let link =
            |rng: &mut Rng| [Link::default(), Link::wifi(), Link::bad()][rng.range(0..3) as usize];
        let (own, own_link) = (profile.clone(), link(&mut rng));
        let (mut sim, host) = match room {
            RoomKind::Relayed => Simulation::relayed(seed, settings, own, own_link),
            _ => Simulation::hosted_with(seed, settings, own, own_link, room == RoomKind::Lan),
        };
        let mut live = vec![host];
        for _ in 1..rng.range(3..6) {
            let peer = sim.join(profile.clone(), link(&mut rng)).unwrap();
            sim.firewall(peer, room == RoomKind::Relayed && rng.chance(0.5));
            live.push(peer);
        }
        for &peer in &live {
            sim.set_frame_rate(peer, 30.0);
        }
        // Nobody can take over a room that they have never seen.
        while live.iter().any(|&peer| sim.session(peer).status() != Status::Playing) {
            sim.run(0.5);
        }
        sim.run(1.0);
        Self { room, sim, rng, live, absentee: None, calls: 0 }
    }

    fn anyone(&mut self) -> Peer {
        self.live[self.rng.range(0..self.live.len() as i32) as usize]
    }

    /// Hosts are picked more often, since their faults do the most harm.
    fn victim(&mut self) -> Peer {
        let hosts = self.sim.hosts();
        if hosts.is_empty() || self.rng.chance(0.6) {
            return self.anyone();
        }
        hosts[self.rng.range(0..hosts.len() as i32) as usize]
    }

    fn pass(&mut self, seconds: Seconds) {
        let Self { sim, rng, calls, .. } = self;
        sim.run_with(seconds, |sim, peer| {
            while sim.session(peer).poll_notice().is_some() {}
            if rng.chance(0.05) {
                *calls += 1;
                sim.session(peer).call(&Numbered(*calls));
            }
        });
    }

    /// Does something to someone, for at most `longest_s`.
    fn strike(&mut self, longest_s: Seconds) {
        let victim = self.victim();
        if Some(victim) == self.absentee {
            return;
        }
        let seconds = longest_s * self.rng.fraction().powi(2);
        // Between two who were each alone for 30 s, nothing tells which of them was away.
        if self.room == RoomKind::Relayed {
            self.sim.set_relay_loss(if self.rng.chance(0.3) {
                0.2 * self.rng.fraction()
            } else {
                0.0
            });
            if self.rng.chance(0.15) {
                return self.sim.stop_relay(seconds);
            }
        }
        let fewest = if self.absentee.is_some() { 3 } else { 1 };
        match self.rng.range(0..10) {
            0..3 => self.sim.cut(victim, seconds),
            3..5 => self.sim.freeze(victim, seconds),
            5..9 => {
                let other = self.anyone();
                let (from, to) =
                    if self.rng.chance(0.5) { (victim, other) } else { (other, victim) };
                self.sim.block(from, to, seconds);
            }
            _ if self.live.len() > fewest => {
                self.sim.kill(victim);
                self.live.retain(|&peer| peer != victim);
            }
            _ => {}
        }
    }

    fn blow(&mut self) {
        if self.rng.chance(0.2) {
            // Not the first host, which the others could never have joined.
            let firewalled = self.live[self.rng.range(1..self.live.len() as i32) as usize];
            self.sim.firewall(firewalled, true);
        }
        let mut absent_until = 0.0;
        if self.rng.chance(0.2) {
            let absentee = self.victim();
            let seconds = 31.0 + 14.0 * self.rng.fraction();
            match self.rng.chance(0.5) {
                true => self.sim.cut(absentee, seconds),
                false => self.sim.freeze(absentee, seconds),
            }
            self.absentee = Some(absentee);
            absent_until = self.sim.now() + seconds;
            let calm_s = seconds * self.rng.fraction();
            self.pass(calm_s);
        }
        let end = self.sim.now() + STORM_S * self.rng.fraction().max(0.2);
        while self.sim.now() < end {
            self.strike(end - self.sim.now());
            let pause_s = (4.0 * self.rng.fraction()).min(end - self.sim.now()).max(0.001);
            self.pass(pause_s);
        }
        self.pass((absent_until - self.sim.now()).max(0.0));
    }

    fn check(&mut self, seats: &[(Peer, Option<ClientId>)]) -> Result<(), String> {
        self.sim.converge().map_err(|error| error.to_string())?;
        if self.sim.hosts().len() != 1 {
            return Err(format!("it ends with the hosts {:?}", self.sim.hosts()));
        }
        self.sim.run(0.2);
        for &(peer, seat) in seats.iter().filter(|(peer, _)| self.live.contains(peer)) {
            let status = self.sim.session(peer).status();
            let id = self.sim.session(peer).id().unwrap();
            let is_here = self.sim.room().member(id).is_some_and(|member| !member.away);
            if status != Status::Playing
                || !is_here
                || !self.sim.server_state().contains(&PlayerId(id.0))
            {
                return Err(format!("{peer:?} is not in the room, and is {status:?}"));
            }
            if Some(id) != seat && Some(peer) != self.absentee {
                return Err(format!("{peer:?} lost its seat"));
            }
        }
        let mut late = Profile::default();
        late.players.clear();
        if self.room == RoomKind::Relayed {
            self.sim.join(late, Link::default()).map_err(|why| format!("a late friend: {why}"))?;
        }
        let run = RUN.take();
        if BTreeSet::from_iter(&run).len() < run.len() {
            return Err("a call ran twice".into());
        }
        Ok(())
    }
}

fn weather(seed: u64, room: RoomKind) -> Result<(), String> {
    RUN.take();
    let mut storm = Storm::gather(seed, room);
    let seats = Vec::from_iter(storm.live.iter().map(|&peer| (peer, storm.sim.session(peer).id())));
    storm.blow();
    storm.check(&seats).map_err(|why| format!("storm {seed}: {why}"))
}

fn weather_all(room: RoomKind, quick_share: u64) {
    let count =
        std::env::var("LEDGEHOP_STORMS").map_or(quick_share, |count| count.parse().unwrap());
    let failures = Vec::from_iter((0..count).filter_map(|seed| weather(seed, room).err()));
    assert!(failures.is_empty(), "{} of {count} failed:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn every_storm_ends_in_one_room_with_every_seat_and_no_call_run_twice() {
    weather_all(RoomKind::Lan, QUICK_SHARE);
}

#[test]
fn so_does_every_storm_in_a_relayed_room_and_its_first_link_still_works() {
    weather_all(RoomKind::Relayed, QUICK_SHARE / 2);
}

#[test]
fn a_lone_host_behind_a_firewall_goes_to_a_staler_rival_before_its_seat_there_lapses() {
    for seed in [4021, 4706, 6427, 7994] {
        weather(seed, RoomKind::Lan).unwrap();
    }
}

#[test]
fn with_merging_turned_off_storms_leave_rooms_split() {
    let failures =
        Vec::from_iter((0..10).filter_map(|seed| weather(seed, RoomKind::NeverMerged).err()));
    let split = failures.iter().filter(|why| why.ends_with("hosts")).count();
    assert!(split >= 3, "{failures:?}");
}
