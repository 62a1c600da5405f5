//! A host and a session wired straight together, for tests that look inside them.

use std::net::Ipv4Addr;

use ledgehop_sim::clock::STEP_S;
use ledgehop_sim::{
    ClientId, Config, Content, Frame, Game, LoadError, Member, Mode, PlayerId, PlayerInfo, Rules,
    Save, Saves, Seconds, Signals, codec,
};
use serde::{Deserialize, Serialize};

use crate::host::{Host, HostStart, JoinAttempt, Output, Setup, first_level};
use crate::wire::packet::ClientPacket;
use crate::{Identity, Profile, RoomSettings, Session, SyncMode};

pub(crate) const START: HostStart = HostStart::new(0.0, 1, 2);

/// Its state is the number of ticks that have run.
pub(crate) struct Counter;

impl Game for Counter {
    type State = u64;
    type Signal = ();
    const NAME: &str = "counter";
    const MODES: &[Mode] = &[
        Mode::free("free", &[]),
        Mode::matches("duel", &["first", "second"]),
        Mode::free("make", &[]).making_levels(),
    ];
    const KNOWS_ROOM: bool = true;

    fn read_level(_: &str) -> Result<Content, LoadError> {
        Ok(Content::default())
    }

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

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Note(pub(crate) String);

impl Save for Note {}

/// It has saves of both kinds, and does nothing.
pub(crate) struct Diary;

impl Game for Diary {
    type State = ();
    type Signal = ();
    const NAME: &str = "diary";
    const MODES: &[Mode] = &[Mode::matches("days", &[])];
    const SAVES: Saves = Saves::NONE.room::<Note>().player::<Note>();

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) {}

    fn step(&self, (): &mut (), _: &Frame, _: &mut Signals<()>) {}
}

/// The level that a room with these settings opens on.
pub(crate) fn level(settings: &RoomSettings) -> Setup {
    first_level(Rules::of::<Counter>(), settings).unwrap().run().unwrap()
}

/// A client with one player, who has the same id and the slot before that id.
pub(crate) fn member(id: u32) -> Member {
    let mut player = PlayerInfo::default();
    player.id = PlayerId(id);
    player.slot = Some(id as u8 - 1);
    player.layout = Counter::controls();
    let mut member = Member::default();
    member.id = ClientId(id);
    member.players.push(player);
    member
}

pub(crate) struct Pair {
    pub(crate) host: Host,
    pub(crate) session: Session,
    pub(crate) now: Seconds,
}

impl Pair {
    /// One player, who has played for two seconds.
    pub(crate) fn new(sync: SyncMode) -> Self {
        let rules = Rules::of::<Counter>();
        let settings = RoomSettings { sync, ..<_>::default() };
        let host = Host::new(rules, settings, START).unwrap();
        let session = Session::new(vec![rules], Profile::new("Ada"), None);
        let mut pair = Self { host, session, now: 0.0 };
        let welcome = pair.host.join(0.0, &pair.attempt(false)).unwrap();
        pair.session.welcome(0.0, welcome, None);
        pair.run(120);
        pair
    }

    pub(crate) fn attempt(&self, plain: bool) -> JoinAttempt {
        let request = self.session.join_request(false);
        let identity = Identity::ip(Ipv4Addr::LOCALHOST.into());
        JoinAttempt {
            request,
            identity,
            plain,
            owner: false,
            fresh_token: format!("token {plain}"),
            save_identity: None,
        }
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.now += STEP_S;
            self.exchange(drop);
        }
    }

    /// Gives each side a turn, and says how many ticks ran. `other` gets the outputs that are no packets.
    pub(crate) fn exchange(&mut self, mut other: impl FnMut(Output)) -> u64 {
        self.session.update(self.now);
        while let Some((lane, bytes)) = self.session.poll_packet() {
            let id = self.session.id().unwrap();
            let packet = ClientPacket::decode(&bytes);
            self.host.receive(self.now, id, lane, packet.unwrap());
        }
        let ticks = self.host.advance(self.now);
        while let Some(output) = self.host.poll_output() {
            match output {
                Output::Packet { lane, bytes, .. } => self.session.receive(self.now, lane, &bytes),
                output => other(output),
            }
        }
        ticks
    }

    pub(crate) fn ticks_run(&self) -> u64 {
        codec::from_tree(&self.host.world().to_tree().unwrap().children()[0]).unwrap()
    }
}
