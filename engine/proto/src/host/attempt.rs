//! A request to join, as the host is given it.

use crate::Identity;
use crate::saves::SaveIdentity;
use crate::wire::join::JoinRequest;

/// A request to join, with what the transport and the lobby know about it.
#[derive(Clone, Debug)]
pub struct JoinAttempt {
    /// What it asks.
    pub request: JoinRequest,
    /// Who asks.
    pub identity: Identity,
    /// Whether it speaks the plain protocol.
    pub plain: bool,
    /// Whether it is the program that runs this host.
    pub owner: bool,
    /// An unguessable token, for use if it brings none.
    pub fresh_token: String,
    /// Whose saves it has proved to be its own, if any.
    pub save_identity: Option<SaveIdentity>,
}

impl JoinAttempt {
    /// How many seats it wants.
    pub fn seats(&self) -> usize {
        let profile = &self.request.profile;
        if profile.chat_only { 0 } else { profile.players.len() }
    }

    /// The token that it will hold if it gets in.
    pub(crate) fn token(&self) -> &str {
        self.request.token.as_deref().unwrap_or(&self.fresh_token)
    }
}
