//! What the server's own program and threads ask of a room.

use std::collections::BTreeMap;

use crossbeam_channel::Sender;
use ledgehop_core::{CallId, CallOutcome, ClientId, Command, Refusal, Seconds};
use ledgehop_proto::host::{Host, RoomReport};
use ledgehop_proto::wire::join::Info;

type HostAction = Box<dyn FnOnce(&mut Host, Seconds) + Send>;

pub(crate) enum RoomOrder {
    /// Something to do to the host during the room's turn, which is given that turn's time.
    WithHost(HostAction),
    Info(Sender<Info>),
    Report(Sender<RoomReport>),
    Command(Command, Sender<Result<(), Refusal>>),
    Call {
        client: ClientId,
        name: &'static str,
        data: Vec<u8>,
        outcome: Sender<CallOutcome>,
    },
}

impl RoomOrder {
    /// Makes the order that runs `query` on the host, for [`Queue::ask`](super::Queue::ask).
    pub(crate) fn query<T: Send + 'static>(
        query: impl FnOnce(&mut Host) -> T + Send + 'static,
    ) -> impl FnOnce(Sender<T>) -> Self {
        |answer| Self::WithHost(Box::new(move |host, _| tell(&answer, query(host))))
    }
}

/// The commands and calls whose results the host has yet to give.
#[derive(Default)]
pub(super) struct PendingOrders {
    commands: BTreeMap<u64, Sender<Result<(), Refusal>>>,
    last_ticket: u64,
    calls: BTreeMap<CallId, Sender<CallOutcome>>,
}

impl PendingOrders {
    /// Gives the ticket that the command's result will carry.
    pub(super) fn add_command(&mut self, result: Sender<Result<(), Refusal>>) -> u64 {
        self.last_ticket += 1;
        self.commands.insert(self.last_ticket, result);
        self.last_ticket
    }

    pub(super) fn finish_command(&mut self, ticket: u64, result: Result<(), Refusal>) {
        if let Some(asker) = self.commands.remove(&ticket) {
            tell(&asker, result);
        }
    }

    pub(super) fn add_call(&mut self, call: CallId, outcome: Sender<CallOutcome>) {
        self.calls.insert(call, outcome);
    }

    pub(super) fn finish_call(&mut self, call: CallId, outcome: CallOutcome) {
        if let Some(asker) = self.calls.remove(&call) {
            tell(&asker, outcome);
        }
    }
}

/// Sends an answer to an asker who may have stopped waiting.
pub(super) fn tell<T>(asker: &Sender<T>, answer: T) {
    asker.send(answer).ok();
}
