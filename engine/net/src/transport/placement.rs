//! Deciding where a client plays, once the room has agreed to take it.

use std::io;
use std::sync::Arc;

use ledgehop_core::{Refusal, RefusalCode};
use ledgehop_proto::lobby::ClientPort;
use ledgehop_proto::wire::tag::Tag;

use super::ends::Outlet;
use super::ingress::ClientIngress;

/// Completes each [`Placement`] for a transport. It is called during the room's turn, so it must not
/// wait: slow work, such as opening a port, belongs on another thread.
pub type Placer = Arc<dyn Fn(Placement) + Send + Sync>;

type Start = Box<dyn FnOnce(ClientIngress) -> io::Result<Arc<dyn Outlet>> + Send>;

/// Where a client will play.
pub(crate) struct Place {
    /// What the client's welcome says of the place.
    pub(super) client_port: ClientPort,
    pub(super) start: Start,
}

type Completion = Box<dyn FnOnce(Result<Place, Refusal>) + Send>;

/// A client that the room would take, and that needs somewhere to play. The room lets nobody else
/// in until this is completed, on any thread. Dropping it turns the client away.
pub struct Placement {
    uses_datagrams: bool,
    completion: Option<Completion>,
}

impl Placement {
    pub(super) fn new(uses_datagrams: bool, completion: Completion) -> Self {
        Self { uses_datagrams, completion: Some(completion) }
    }

    /// False for a client of the plain protocol, which has only the reliable lane.
    pub fn uses_datagrams(&self) -> bool {
        self.uses_datagrams
    }

    /// Sends the client to `port` on the server's address. With a `tag`, that is the lobby's own
    /// port, and the client starts each of its packets with the tag.
    ///
    /// If the room still has a seat, it calls `start` during its turn. `start` keeps the ingress
    /// for what arrives from the client, and gives the outlet for what is sent to the client.
    pub fn move_to<O: Outlet + 'static>(
        self,
        port: u16,
        tag: Option<u32>,
        start: impl FnOnce(ClientIngress) -> io::Result<O> + Send + 'static,
    ) {
        let client_port =
            tag.map_or(ClientPort::Dedicated(port), |tag| ClientPort::Shared(port, Tag(tag)));
        self.accept(client_port, Box::new(|ingress| Ok(Arc::new(start(ingress)?))));
    }

    /// Turns the client away.
    pub fn refuse(mut self, why: Refusal) {
        self.complete(Err(why));
    }

    pub(super) fn accept(mut self, client_port: ClientPort, start: Start) {
        self.complete(Ok(Place { client_port, start }));
    }

    fn complete(&mut self, outcome: Result<Place, Refusal>) {
        if let Some(completion) = self.completion.take() {
            completion(outcome);
        }
    }
}

impl Drop for Placement {
    fn drop(&mut self) {
        self.complete(Err(RefusalCode::Shutdown.because("the server takes no more clients")));
    }
}
