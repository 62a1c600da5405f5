//! A tunnel's direct path: trying for one, and knowing whether it works both ways.

use ledgehop_sim::Seconds;

use super::io::{DirectId, Output, Outputs, TunnelId};
use super::signal::{self, Signal};
use crate::web::without_candidates;

const CONNECT_WITHIN_S: Seconds = 10.0;
const HEARTBEAT_S: Seconds = 0.2;
/// After this much silence the relay is used again. A client counts as cut off only after twice this.
const DOUBT_S: Seconds = 0.5;
/// A path that has been silent for this long, while the relay has worked, is set up afresh.
const DEAD_S: Seconds = 5.0;
/// The wait before another attempt starts at the first, and doubles up to the second.
const RETRY_S: [Seconds; 2] = [2.0, 300.0];
/// A peer's addresses that are probed in one attempt.
const MOST_CANDIDATES: usize = 8;

enum State {
    Closed { retry_at: Seconds },
    Connecting { since: Seconds },
    Open(Liveness),
}

struct Liveness {
    heard_at: Seconds,
    /// What the peer's last heartbeat said.
    is_heard: bool,
    /// What this end's last heartbeat said, and when.
    told: (bool, Seconds),
}

pub(super) struct DirectPath {
    id: DirectId,
    state: State,
    retry_s: Seconds,
    candidates: usize,
    is_described: bool,
}

impl DirectPath {
    pub(super) fn new(tunnel: TunnelId) -> Self {
        Self {
            id: DirectId { tunnel, attempt: 0 },
            state: State::Closed { retry_at: Seconds::MIN },
            retry_s: RETRY_S[0],
            candidates: 0,
            is_described: false,
        }
    }

    /// The number of the last attempt that was started.
    pub(super) fn attempt(&self) -> u32 {
        self.id.attempt
    }

    pub(super) fn is_current(&self, attempt: u32) -> bool {
        attempt == self.id.attempt && !matches!(self.state, State::Closed { .. })
    }

    pub(super) fn is_due(&self, now: Seconds) -> bool {
        matches!(self.state, State::Closed { retry_at } if now >= retry_at)
    }

    /// The connection, if its data channels are open.
    pub(super) fn open_id(&self) -> Option<DirectId> {
        matches!(self.state, State::Open(_)).then_some(self.id)
    }

    /// Whether each end hears the other, so that the relay is not needed.
    pub(super) fn works(&self, now: Seconds) -> bool {
        matches!(&self.state, State::Open(path) if path.is_heard && now - path.heard_at < DOUBT_S)
    }

    pub(super) fn start(
        &mut self,
        now: Seconds,
        attempt: u32,
        offers: bool,
        outputs: &mut Outputs,
    ) {
        self.close(now, outputs);
        self.id.attempt = attempt;
        self.state = State::Connecting { since: now };
        (self.candidates, self.is_described) = (0, false);
        outputs.push(Output::OpenDirect { id: self.id, offers });
    }

    /// Passes on what the peer has signalled for the present attempt, if it is within the limits.
    pub(super) fn take_signal(&mut self, signal: Signal, on_loopback: bool, outputs: &mut Outputs) {
        let checked = match signal {
            Signal::Description(sdp) if !std::mem::replace(&mut self.is_described, true) => {
                without_candidates(&sdp).map(Signal::Description)
            }
            Signal::Candidate(line)
                if self.candidates < MOST_CANDIDATES && signal::is_harmless(&line, on_loopback) =>
            {
                self.candidates += 1;
                Some(Signal::Candidate(line))
            }
            _ => None,
        };
        if let Some(signal) = checked {
            outputs.push(Output::Signal(self.id, signal));
        }
    }

    pub(super) fn note_opened(&mut self, now: Seconds) {
        // It has not been heard yet, and has the usual time before it counts as dead.
        let heard_at = now - DOUBT_S;
        self.state =
            State::Open(Liveness { heard_at, is_heard: false, told: (false, Seconds::MIN) });
    }

    /// Notes a packet that has come by this path, and what it said if it was a heartbeat.
    pub(super) fn note_heard(&mut self, now: Seconds, heartbeat: Option<bool>) {
        if let State::Open(path) = &mut self.state {
            path.heard_at = now;
            path.is_heard = heartbeat.unwrap_or(path.is_heard);
        }
        if self.works(now) {
            self.retry_s = RETRY_S[0];
        }
    }

    /// What a heartbeat should say, if one is due.
    pub(super) fn poll_heartbeat(&mut self, now: Seconds) -> Option<bool> {
        let State::Open(path) = &mut self.state else { return None };
        let hears = now - path.heard_at < DOUBT_S;
        let is_due = hears != path.told.0 || now - path.told.1 > HEARTBEAT_S;
        is_due.then(|| path.told = (hears, now)).map(|()| hears)
    }

    /// Gives up on a path that has failed. While the relay is silent too, the path may be all there is.
    pub(super) fn expire(
        &mut self,
        now: Seconds,
        tunnel_silence_s: Seconds,
        outputs: &mut Outputs,
    ) {
        let has_failed = match &self.state {
            State::Closed { .. } => false,
            State::Connecting { since } => now - since > CONNECT_WITHIN_S,
            State::Open(path) => now - path.heard_at > DEAD_S + tunnel_silence_s,
        };
        if has_failed {
            self.close(now, outputs);
        }
    }

    pub(super) fn close(&mut self, now: Seconds, outputs: &mut Outputs) {
        if self.is_current(self.id.attempt) {
            outputs.push(Output::CloseDirect(self.id));
            self.state = State::Closed { retry_at: now + self.retry_s };
            self.retry_s = (2.0 * self.retry_s).min(RETRY_S[1]);
        }
    }
}
