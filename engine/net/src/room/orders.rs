//! What the server's own program and threads ask of a room.

use crossbeam_channel::Sender;
use ledgehop_core::{CallOutcome, ClientId, Command, Refusal, Seconds};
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
        |answer| Self::WithHost(Box::new(move |host, _| tell(Some(answer), query(host))))
    }
}

/// Sends an answer, if anyone has asked for it and is still waiting.
pub(super) fn tell<T>(asker: Option<Sender<T>>, answer: T) {
    if let Some(asker) = asker {
        asker.send(answer).ok();
    }
}
