//! A room's one queue, which is served first come, first served.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crossbeam::channel::{self, Receiver, Sender};
use ledgehop_core::{
    CallOutcome, Channel, ClientId, Command, Content, Lane, LoadError, Refusal, Room, Route,
    Seconds,
};
use ledgehop_proto::PeerName;
use ledgehop_proto::host::{Census, Setup};
use ledgehop_proto::lobby::{Application, Berth, Guard, busy};
use ledgehop_proto::wire::join::Info;
use ledgehop_proto::wire::packet::ClientPacket;
use ledgehop_proto::wire::plain::PlainRequest;
use ledgehop_proto::wire::succession::WebDoor;

use crate::limits;
use crate::metrics::Metrics;

/// The way to a room, from any thread. What is sent to one that has ended is dropped.
#[derive(Clone)]
pub(crate) struct Queue {
    sender: Sender<Inbound>,
    /// Wakes a room that has no thread to wait on the queue.
    bell: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Queue {
    pub(crate) fn for_thread() -> (Self, Receiver<Inbound>) {
        let (sender, receiver) = channel::bounded(limits::EVENT_QUEUE);
        (Self { sender, bell: None }, receiver)
    }

    /// One that takes memory only for what is in it, and that nobody waits for room in.
    pub(crate) fn with_bell(bell: Arc<dyn Fn() + Send + Sync>) -> (Self, Receiver<Inbound>) {
        let (sender, receiver) = channel::unbounded();
        (Self { sender, bell: Some(bell) }, receiver)
    }

    /// Queues something from a client, unless too much is waiting.
    pub(crate) fn offer(&self, inbound: Inbound) -> Result<(), Refusal> {
        if self.bell.is_some() && self.sender.len() >= limits::EVENT_QUEUE {
            return Err(busy());
        }
        self.sender.try_send(inbound).map_err(|_| busy())?;
        self.ring();
        Ok(())
    }

    /// Queues something that must not be lost.
    pub(crate) fn push(&self, inbound: Inbound) {
        self.sender.send(inbound).ok();
        self.ring();
    }

    fn ring(&self) {
        if let Some(bell) = &self.bell {
            bell();
        }
    }

    pub(crate) fn order(&self, order: Order) {
        self.push(Inbound::Order(Box::new(order)));
    }

    /// Queues an order, and waits for its answer. `None` if the room has ended.
    pub(crate) fn ask<T>(&self, order: impl FnOnce(Sender<T>) -> Order) -> Option<T> {
        let (sender, answer) = channel::bounded(1);
        self.order(order(sender));
        answer.recv().ok()
    }

    /// The same, for an asker who must outlive a room that hangs.
    pub(crate) fn ask_within<T>(
        &self,
        patience: Duration,
        order: impl FnOnce(Sender<T>) -> Order,
    ) -> Option<T> {
        let (sender, answer) = channel::bounded(1);
        self.sender.send_timeout(Inbound::Order(Box::new(order(sender))), patience).ok()?;
        self.ring();
        answer.recv_timeout(patience).ok()
    }
}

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
    /// Someone who has had a room made, and waits to hear that it has opened.
    Maker(Arc<dyn Caller>, Turn),
    /// Ends one of a server's rooms, with a word for the log and what its clients are told.
    End(&'static str, Box<Refusal>),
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

type IsBanned = dyn Fn(ClientId, &PeerName) -> bool + Send + Sync;

/// What the server's own program and threads ask.
pub(crate) enum Order {
    Info(Sender<Info>),
    Room(Sender<Room>),
    Census(Sender<Census>),
    /// Removes those who are picked out, as banned.
    Banish(Arc<IsBanned>),
    Drain,
    IsDrained(Sender<bool>),
    Command(Command, Sender<Result<(), Refusal>>),
    Say(String, Sender<()>),
    Send {
        to: Route,
        channel: Channel,
        data: Vec<u8>,
        result: Sender<Result<(), Refusal>>,
    },
    Call {
        client: ClientId,
        name: &'static str,
        data: Vec<u8>,
        outcome: Sender<CallOutcome>,
    },
    Reload {
        level: String,
        read: Result<Content, String>,
    },
    SetWebDoor(Option<WebDoor>),
    TakeLevel(Result<Setup, LoadError>),
    StopRecording {
        why: String,
        done: Sender<()>,
    },
}

/// Counts among some bounded work, such as the lobby's unanswered requests, until it is dropped.
pub(crate) struct Turn(Arc<AtomicUsize>);

impl Turn {
    /// `None` if `most` are unanswered already.
    pub(crate) fn take(unanswered: &Arc<AtomicUsize>, most: usize) -> Option<Self> {
        let before = unanswered.fetch_add(1, Ordering::Relaxed);
        // One that is refused gives its count back as it is dropped.
        let turn = Self(unanswered.clone());
        if before < most { Some(turn) } else { None }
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

    pub(crate) fn refuse(self, refusal: &Refusal, metrics: &Metrics) {
        metrics.count_refusal(refusal);
        let reply = self.application.refuse(refusal);
        self.answer(reply);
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
    fn open_lanes(self: Arc<Self>, applicant: Box<Applicant>, queue: &Queue) -> Option<Opened>;
}

/// Lanes that nobody has been let in on yet.
pub(crate) trait IdleLanes: Send {
    fn berth(&self) -> Berth;

    /// What they run on, for the metrics.
    fn transport(&self) -> &'static str {
        "zeromq"
    }

    fn start(self: Box<Self>, pass: Pass) -> io::Result<Box<dyn ClientLanes>>;
}

/// What takes an admitted client's messages to its room.
pub(crate) struct Pass {
    pub(crate) origin: Origin,
    pub(crate) guard: Guard,
    pub(crate) queue: Queue,
}

/// The way to an admitted client. Dropping it closes it.
pub(crate) trait ClientLanes: Send {
    fn send(&self, lane: Lane, packet: Vec<u8>);

    fn reply(&self, ticket: u64, reply: Vec<u8>);
}
