//! A room's one queue, which is served first come, first served.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};
use ledgehop_core::{ClientId, Refusal, Seconds};
use ledgehop_platform::{IS_BROWSER, PageTask};
use ledgehop_proto::host::Host;
use ledgehop_proto::lobby::{LobbyRequest, Rooms, busy};

use super::orders::RoomOrder;
use crate::limits;
use crate::system::lock;
use crate::transport::{
    Applicant, CheckedRequest, FromClient, LobbyHandler, Responder, not_served,
};

/// Whatever any thread has for a room.
pub(crate) enum Inbound {
    Client {
        from: Origin,
        at: Seconds,
        message: FromClient,
    },
    Info(Responder),
    Join(Box<Applicant>),
    /// A transport has found a place for the applicant who is first in line, or has failed to.
    Placed,
    /// An answer that may be given only once the room has opened.
    Confirm(Responder, Vec<u8>),
    Order(Box<RoomOrder>),
}

/// The admission that a message came by. A client that rejoins keeps its id, and is admitted anew.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Origin {
    pub(super) client: ClientId,
    /// Counts the room's admissions, and so is never reused.
    pub(super) admission: u64,
}

/// How a room's next turn is brought forward when something is queued.
#[derive(Default)]
struct Wakeup {
    /// While a tick is near, what is queued waits for it, which spares senders the cost of waking.
    is_wanted: AtomicBool,
    waker: Mutex<Option<Box<dyn Fn() + Send>>>,
}

/// The way to a room, from any thread. Sending never waits, and the queue takes memory only for
/// what is in it. What is sent to a room that has ended is dropped.
#[derive(Clone)]
pub(crate) struct Queue {
    sender: Sender<Inbound>,
    wakeup: Arc<Wakeup>,
}

/// The room's end of its queue.
#[derive(Clone)]
pub(crate) struct QueueReceiver {
    receiver: Receiver<Inbound>,
    wakeup: Arc<Wakeup>,
}

impl Queue {
    pub(crate) fn new() -> (Self, QueueReceiver) {
        let (sender, receiver) = crossbeam_channel::unbounded();
        let wakeup = Arc::<Wakeup>::default();
        (Self { sender, wakeup: wakeup.clone() }, QueueReceiver { receiver, wakeup })
    }

    /// Queues something from a client, unless too much is waiting or the room has ended.
    pub(super) fn offer(&self, inbound: Inbound) -> Result<(), Refusal> {
        if self.sender.len() < limits::EVENT_QUEUE && self.push(inbound) {
            Ok(())
        } else {
            Err(busy())
        }
    }

    /// Queues something that must not be lost. The caller limits how many of these there can be.
    /// False if the room has ended.
    pub(crate) fn push(&self, inbound: Inbound) -> bool {
        let is_sent = self.sender.send(inbound).is_ok();
        let Wakeup { is_wanted, waker } = &*self.wakeup;
        // Reading before swapping keeps senders from contending for a flag that is mostly clear.
        if is_wanted.load(Ordering::SeqCst)
            && is_wanted.swap(false, Ordering::SeqCst)
            && let Some(waker) = &*lock(waker)
        {
            waker();
        }
        is_sent
    }

    fn order(&self, order: RoomOrder) {
        self.push(Inbound::Order(Box::new(order)));
    }

    /// Has the room do something to its host in its next turn, whose time `action` is given.
    pub(crate) fn with_host(&self, action: impl FnOnce(&mut Host, Seconds) + Send + 'static) {
        self.order(RoomOrder::WithHost(Box::new(action)));
    }

    /// Queues an order, and waits for its answer. `None` if the room has ended.
    pub(crate) fn ask<T>(&self, order: impl FnOnce(Sender<T>) -> RoomOrder) -> Option<T> {
        let (sender, answer) = crossbeam_channel::bounded(1);
        self.order(order(sender));
        // A page has one thread and cannot wait, so it gives the room its turn now.
        PageTask::run_all();
        if IS_BROWSER { answer.try_recv().ok() } else { answer.recv().ok() }
    }

    /// As [`Queue::ask`], for an asker who must outlive a room that hangs. `None` also if `patience`
    /// runs out, or if orders have piled up in the queue.
    pub(crate) fn ask_within<T>(
        &self,
        patience: Duration,
        order: impl FnOnce(Sender<T>) -> RoomOrder,
    ) -> Option<T> {
        if IS_BROWSER {
            return self.ask(order);
        }
        if self.sender.len() >= limits::EVENT_QUEUE + limits::ABANDONED_ORDERS {
            return None;
        }
        let (sender, answer) = crossbeam_channel::bounded(1);
        self.order(order(sender));
        answer.recv_timeout(patience).ok()
    }
}

/// On a server of one room, the lobby's requests go straight to that room's queue.
impl LobbyHandler for Queue {
    fn rooms(&self) -> Rooms<'_> {
        Rooms::One
    }

    fn handle(
        &self,
        CheckedRequest { asked, responder, route, .. }: CheckedRequest,
    ) -> Result<(), Refusal> {
        self.offer(match asked {
            LobbyRequest::Info => Inbound::Info(responder),
            LobbyRequest::Join(join) => {
                Inbound::Join(Box::new(Applicant { join, responder, route }))
            }
            _ => return Err(not_served()),
        })
    }
}

impl QueueReceiver {
    pub(crate) fn set_waker(&self, waker: impl Fn() + Send + 'static) {
        *lock(&self.wakeup.waker) = Some(Box::new(waker));
    }

    /// Has the waker called for the next thing that is queued. False if something is waiting already.
    pub(super) fn wake_on_arrival(&self) -> bool {
        self.wakeup.is_wanted.store(true, Ordering::SeqCst);
        self.receiver.is_empty()
    }

    /// Stops waking, and gives how many things are waiting.
    pub(super) fn start_turn(&self) -> usize {
        self.wakeup.is_wanted.store(false, Ordering::SeqCst);
        self.receiver.len()
    }

    pub(super) fn pop(&self) -> Option<Inbound> {
        self.receiver.try_recv().ok()
    }

    /// Empties the queue of a room that has ended, and refuses the requests that were in it.
    pub(crate) fn turn_away(&self, reason: &Refusal) {
        for inbound in self.receiver.try_iter() {
            match inbound {
                Inbound::Join(applicant) => applicant.refuse(reason),
                Inbound::Confirm(responder, _)
                | Inbound::Client { message: FromClient::Plain(_, responder), .. } => {
                    responder.refuse(reason);
                }
                _ => {}
            }
        }
    }
}
