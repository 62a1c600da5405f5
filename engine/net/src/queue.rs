//! The simulation thread's one queue, which is served first come, first served.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crossbeam::channel::Sender;
use ledgehop_core::{
    CallOutcome, Channel, ClientId, Command, Content, Lane, LoadError, Refusal, Room, Route,
    Seconds,
};
use ledgehop_proto::PeerName;
use ledgehop_proto::host::Setup;
use ledgehop_proto::lobby::{Application, Berth, Guard};
use ledgehop_proto::wire::join::Info;
use ledgehop_proto::wire::packet::ClientPacket;
use ledgehop_proto::wire::plain::PlainRequest;
use ledgehop_proto::wire::succession::WebDoor;

/// Whatever any thread has for the simulation.
pub(crate) enum Inbound {
    Client {
        from: Origin,
        at: Seconds,
        news: FromClient,
    },
    Info(Arc<dyn Caller>, Turn),
    Join(Box<Applicant>),
    /// A transport has finished what [`Caller::open_lanes`] began.
    Opened(Box<Opened>),
    Order(Box<Order>),
    /// Stops the server, in favour of a rival host if one is named.
    Stop(Option<PeerName>),
}

/// A client, on lanes that may have been closed since.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Origin {
    pub(crate) client: ClientId,
    /// Never reused, unlike a port.
    pub(crate) lanes: u64,
}

pub(crate) enum FromClient {
    Packet(Lane, ClientPacket),
    /// With the ticket that its answer will carry.
    Plain(u64, PlainRequest),
    Reconnected,
}

/// What the server's own program and threads ask.
pub(crate) enum Order {
    Info(Sender<Info>),
    Room(Sender<Room>),
    Command(Command, Sender<Result<(), Refusal>>),
    Say(String, Sender<()>),
    Send { to: Route, channel: Channel, data: Vec<u8>, result: Sender<Result<(), Refusal>> },
    Call { client: ClientId, name: &'static str, data: Vec<u8>, outcome: Sender<CallOutcome> },
    Reload { level: String, read: Result<Content, String> },
    SetWebDoor(Option<WebDoor>),
    TakeLevel(Result<Setup, LoadError>),
    StopRecording { why: String, done: Sender<()> },
}

/// Counts among some bounded work, such as the lobby's unanswered requests, until it is dropped.
pub(crate) struct Turn(Arc<AtomicUsize>);

impl Turn {
    /// `None` if `most` are unanswered already.
    pub(crate) fn take(unanswered: &Arc<AtomicUsize>, most: usize) -> Option<Self> {
        let before = unanswered.fetch_add(1, Ordering::Relaxed);
        Some(Self(unanswered.clone())).filter(|_| before < most)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Someone who has asked to join.
pub(crate) struct Applicant {
    pub(crate) caller: Arc<dyn Caller>,
    pub(crate) application: Box<Application>,
    pub(crate) turn: Turn,
}

impl Applicant {
    pub(crate) fn answer(self, reply: Vec<u8>) {
        self.caller.answer(reply, self.turn);
    }
}

pub(crate) struct Opened {
    pub(crate) applicant: Box<Applicant>,
    pub(crate) lanes: Result<Box<dyn IdleLanes>, Refusal>,
}

/// A connection that waits for the lobby's answer.
pub(crate) trait Caller: Send + Sync {
    /// It keeps `turn` for as long as the reply takes up room.
    fn answer(&self, reply: Vec<u8>, turn: Turn);

    /// Finds lanes for an applicant whom the room would take. If that may be slow, it gives `None`,
    /// and queues the result when it has one.
    fn open_lanes(self: Arc<Self>, applicant: Box<Applicant>) -> Option<Opened>;
}

/// Lanes that nobody has been let in on yet.
pub(crate) trait IdleLanes: Send {
    fn berth(&self) -> Berth;

    fn start(self: Box<Self>, origin: Origin, guard: Guard) -> io::Result<Box<dyn ClientLanes>>;
}

/// The way to an admitted client. Dropping it closes it.
pub(crate) trait ClientLanes: Send {
    fn send(&self, lane: Lane, packet: Vec<u8>);

    fn reply(&self, ticket: u64, reply: Vec<u8>);
}
