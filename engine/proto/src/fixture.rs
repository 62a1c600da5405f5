//! A host and a session wired straight together, for tests that look inside them.

use std::net::Ipv4Addr;

use serde::Serialize;

use crate::clock::STEP_S;
use crate::host::{Arrival, Host, Origin, Output};
use crate::wire::packet::ClientPacket;
use crate::{Config, Frame, Game, LoadError, Profile, RoomSettings, Rules, Seconds, Session};
use crate::{Signals, SyncMode};

/// Its state is the number of ticks that have run.
struct Counter;

impl Game for Counter {
    type State = u64;
    type Signal = ();
    const NAME: &str = "counter";

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) -> u64 {
        0
    }

    fn step(&self, count: &mut u64, _: &Frame, _: &mut Signals<()>) {
        *count += 1;
    }

    fn describe(&self) -> impl Serialize {
        "x".repeat(1 << 20)
    }
}

pub struct Pair {
    pub host: Host,
    pub session: Session,
    pub now: Seconds,
}

impl Pair {
    /// One player, who has played for two seconds.
    pub fn new(sync: SyncMode) -> Self {
        let (rules, settings) = (Rules::of::<Counter>(), RoomSettings { sync, ..<_>::default() });
        let origin = Origin { now: 0.0, id: 1, first_tick: 1, hosted: false };
        let host = Host::new(rules, settings, origin).unwrap();
        let session = Session::new(vec![rules], Profile::new("Ada"), None);
        let mut pair = Self { host, session, now: 0.0 };
        let welcome = pair.host.join(0.0, pair.arrival(false)).unwrap();
        pair.session.welcome(0.0, welcome);
        pair.run(120);
        pair
    }

    pub fn arrival(&self, plain: bool) -> Arrival {
        let (request, address) = (self.session.join_request(false), Ipv4Addr::LOCALHOST.into());
        Arrival { request, address, plain, owner: false, fresh_token: format!("token {plain}") }
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.now += STEP_S;
            self.session.update(self.now);
            while let Some((lane, bytes)) = self.session.poll_packet() {
                let (id, packet) = (self.session.id().unwrap(), ClientPacket::decode(&bytes));
                self.host.receive(self.now, id, lane, packet.unwrap());
            }
            self.host.advance(self.now);
            while let Some(output) = self.host.poll_output() {
                if let Output::Packet { lane, bytes, .. } = output {
                    self.session.receive(self.now, lane, &bytes);
                }
            }
        }
    }

    pub fn ticks_run(&self) -> u64 {
        crate::codec::from_tree(&self.host.world().1.to_tree().unwrap().children()[0]).unwrap()
    }
}
