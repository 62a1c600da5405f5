//! A session with nothing around it.

use ledgehop_sim::{Rules, Seconds};

use super::Session;
use crate::wire::join::{JoinRequest, Welcome};
use crate::{Lane, MigrationState, Profile};

/// Feeds a [`Session`] by hand, with no connection and no encryption: for recorded exchanges and
/// for fuzzing.
pub struct SessionDriver {
    /// The session.
    pub session: Session,
}

impl SessionDriver {
    /// A session that can play `games`, and has not joined.
    pub fn new(games: Vec<Rules>, profile: Profile) -> Self {
        Self { session: Session::new(games, profile, None) }
    }

    /// The request that gets it in, or with `rejoin`, back to its seat.
    pub fn join_request(&self, rejoin: bool) -> JoinRequest {
        self.session.join_request(rejoin)
    }

    /// Gives it the answer to that request.
    pub fn welcome(&mut self, now: Seconds, welcome: Welcome) {
        self.session.welcome(now, welcome, None);
    }

    /// Gives it a packet from the host.
    pub fn receive(&mut self, now: Seconds, lane: Lane, bytes: &[u8]) {
        self.session.receive(now, lane, bytes);
    }

    /// Plays one frame.
    pub fn update(&mut self, now: Seconds) {
        self.session.update(now);
    }

    /// The next packet for the host.
    pub fn poll_packet(&mut self) -> Option<(Lane, Vec<u8>)> {
        self.session.poll_packet()
    }

    /// What it needs to become the host, if it has been given that.
    pub fn migration_state(&self) -> Option<MigrationState> {
        self.session.migration_state(0.0)
    }
}
