//! The host that a client last had, and when to replace it or give it up.

use ledgehop_sim::{Seconds, limits};

use super::actions::Takeover;
use super::watchdog::Watchdog;
use crate::wire::handshake::Exposure;
use crate::{Address, Session};

/// Each later successor gives the one before it this long.
const TURN_S: Seconds = 1.5;
const TAKEOVER_RETRY_S: Seconds = 0.125;
/// After a goodbye, a web client looks for this long beyond the last successor's turn.
const FOLLOW_S: Seconds = 4.0;

/// The host that last let the client in.
pub(super) struct LastHost {
    pub(super) lobby: Address,
    /// How widely it said that it listens.
    exposure: Exposure,
    pub(super) watchdog: Watchdog,
    /// A lobby that has since said that it keeps no seat for the client, and takes it only as a newcomer.
    pub(super) seatless_at: Option<Address>,
    next_takeover_at: Seconds,
}

impl LastHost {
    pub(super) fn new(now: Seconds, lobby: Address, exposure: Exposure) -> Self {
        let watchdog = Watchdog::new(now);
        Self { lobby, exposure, watchdog, seatless_at: None, next_takeover_at: now }
    }

    /// Whether a player hosted the room, and everyone who might have taken over has had the time to.
    pub(super) fn has_room_ended(&self, session: &Session) -> bool {
        let patience_s = match session.successors.order.len() {
            _ if !self.watchdog.has_heard_goodbye() => limits::SEAT_KEPT_S,
            0 => 0.0,
            successors => TURN_S * successors as f64 + FOLLOW_S,
        };
        session.successors.host_status.is_some()
            && self.watchdog.lost_for().is_some_and(|lost_s| lost_s >= patience_s)
    }

    /// What this client needs to host the room, if this host is lost and the client's turn has come.
    pub(super) fn try_takeover(
        &mut self,
        now: Seconds,
        session: &Session,
        password: &str,
    ) -> Option<Takeover> {
        let turn = session.successors.turn_of(session.id()?);
        let is_my_turn = self.watchdog.lost_for()? >= TURN_S * turn as f64;
        if !is_my_turn || self.seatless_at.is_some() || now < self.next_takeover_at {
            return None;
        }
        self.next_takeover_at = now + TAKEOVER_RETRY_S;
        Some(Takeover {
            migration_state: session.migration_state(self.watchdog.apart_s())?,
            last_home: self.lobby.clone(),
            exposure: self.exposure,
            password: password.into(),
        })
    }
}
