//! What stands behind a server's lobby: one room, many rooms, or a fleet of servers.

use std::sync::{Arc, Mutex};

use ledgehop_core::{Refusal, RefusalCode};
use ledgehop_proto::Identity;
use ledgehop_proto::lobby::{Lobby, LobbyRequest, Rooms};

use super::applicant::JoinRoute;
use super::reply::Responder;

/// A request that has passed the lobby's checks.
pub(crate) struct CheckedRequest<'a> {
    pub(crate) asked: LobbyRequest,
    pub(crate) from: &'a Identity,
    /// The lobby that checked the request, and that counts its sender's wrong guesses.
    pub(crate) lobby: &'a Arc<Mutex<Lobby>>,
    pub(crate) responder: Responder,
    pub(crate) route: JoinRoute,
}

pub(crate) trait LobbyHandler: Send + Sync {
    fn rooms(&self) -> Rooms<'_>;

    /// Sees that the request is answered, unless this gives a refusal. It must not wait.
    fn handle(&self, request: CheckedRequest) -> Result<(), Refusal>;
}

/// The refusal for a request that the lobby never passes on to this kind of server.
pub(crate) fn not_served() -> Refusal {
    RefusalCode::BadRequest.because("this server does not do that")
}
