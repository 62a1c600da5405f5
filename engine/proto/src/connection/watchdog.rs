//! Telling a host that has gone from a program that was itself standing still.

use ledgehop_sim::{Seconds, limits};

use crate::Session;

/// After this much silence the host is looked for, and the first successor takes over.
const SILENCE_S: Seconds = 1.5;
/// A host cannot be heard until the line to its port is up, and each packet that is lost while the line
/// opens costs a second. So the first packet is given nearly as long as the host gives the client.
const FIRST_PACKET_S: Seconds = limits::SILENCE_S - 0.5;
/// No more of one frame than this counts as the host's silence.
const LONGEST_FRAME_S: Seconds = 0.25;
/// After a longer frame than this, what is read for as long again may have been sent long ago.
const STALL_S: Seconds = 1.0;

#[derive(Default)]
pub(super) struct Watchdog {
    updated_at: Seconds,
    /// The host's silence, while this program was there to hear it.
    pub(super) quiet_s: Seconds,
    /// How much silence means that the host has gone.
    patience_s: Seconds,
    /// How long ago the host said goodbye, counted in the same way.
    since_goodbye_s: Option<Seconds>,
    /// When the host was last known to be there.
    contact_at: Seconds,
    fresh_from: Seconds,
}

impl Watchdog {
    pub(super) fn new(now: Seconds) -> Self {
        Self {
            updated_at: now,
            contact_at: now,
            fresh_from: now,
            patience_s: FIRST_PACKET_S,
            ..Self::default()
        }
    }

    pub(super) fn update(&mut self, now: Seconds, session: &Session) {
        let silence_s = session.silence();
        let usual_s = if session.has_heard_host() { SILENCE_S } else { FIRST_PACKET_S };
        self.patience_s = usual_s + session.update_slack_s();
        let frame_s = now - self.updated_at;
        self.updated_at = now;
        if frame_s > STALL_S {
            self.fresh_from = now + STALL_S;
        }
        let heard_at = now - silence_s;
        if heard_at >= self.fresh_from {
            self.contact_at = heard_at;
        }
        let counted_s = frame_s.min(LONGEST_FRAME_S);
        self.quiet_s = (self.quiet_s + counted_s).min(silence_s);
        if let Some(since_goodbye_s) = &mut self.since_goodbye_s {
            *since_goodbye_s += counted_s;
        }
    }

    /// Notes the host's goodbye. False if it has been noted already.
    pub(super) fn note_goodbye(&mut self) -> bool {
        let is_news = self.since_goodbye_s.is_none();
        self.since_goodbye_s.get_or_insert(0.0);
        is_news
    }

    pub(super) fn has_heard_goodbye(&self) -> bool {
        self.since_goodbye_s.is_some()
    }

    /// For how long the host has seemed to be gone.
    pub(super) fn lost_for(&self) -> Option<Seconds> {
        let overdue_s = self.quiet_s - self.patience_s;
        self.since_goodbye_s.or((overdue_s >= 0.0).then_some(overdue_s))
    }

    /// For how long this client has been out of touch, for whatever reason.
    pub(super) fn apart_s(&self) -> Seconds {
        self.updated_at - self.contact_at
    }
}
