//! What stands behind a server's lobby: one room, many, or a fleet.

use std::sync::{Arc, Mutex};

use ledgehop_core::{Refusal, RefusalCode};
use ledgehop_proto::Identity;
use ledgehop_proto::lobby::{Asked, Lobby, Rooms};

use crate::queue::{Applicant, Caller, Inbound, Queue, Turn};

/// Something that has passed the lobby, and whom to answer.
pub(crate) struct Request<'a> {
    pub(crate) asked: Asked,
    pub(crate) from: &'a Identity,
    pub(crate) lobby: &'a Arc<Mutex<Lobby>>,
    pub(crate) caller: Arc<dyn Caller>,
    pub(crate) turn: Turn,
}

pub(crate) trait Reception: Send + Sync {
    fn rooms(&self) -> Rooms<'_>;

    /// Sees that the caller is answered, unless it gives the refusal. It must not wait.
    fn take(&self, request: Request) -> Result<(), Refusal>;
}

/// The refusal for what the lobby never passes on to this kind of server.
pub(crate) fn not_served() -> Refusal {
    RefusalCode::BadRequest.because("this server does not do that")
}

/// A server of one room.
impl Reception for Queue {
    fn rooms(&self) -> Rooms<'_> {
        Rooms::One
    }

    fn take(&self, Request { asked, caller, turn, .. }: Request) -> Result<(), Refusal> {
        self.offer(match asked {
            Asked::Info => Inbound::Info(caller, turn),
            Asked::Join(application) => {
                Inbound::Join(Box::new(Applicant { caller, application, turn }))
            }
            _ => return Err(not_served()),
        })
    }
}
