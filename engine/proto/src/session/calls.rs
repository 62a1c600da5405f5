//! A client's calls until they have outcomes, and the host's calls until they are answered.

use std::collections::BTreeMap;

use ledgehop_sim::{CallId, CallOutcome, Seconds, limits, pack};

use super::membership::{Membership, NOT_CONNECTED};
use super::notice::{Notice, Notices};
use crate::refusal::call_too_large;
use crate::wire::control::{CallBody, ClientMessage};

#[derive(Default)]
pub(super) struct Calls {
    /// This client's calls that have no outcome yet, with when they time out.
    open: BTreeMap<u64, (CallBody, Seconds)>,
    last_serial: u64,
    /// The host's calls that the program has read and not answered.
    unanswered: Vec<u64>,
}

impl Calls {
    /// Sends a call. If `ask` is an error, or the call cannot go, its outcome is a refusal at once.
    pub(super) fn begin(
        &mut self,
        now: Seconds,
        ask: Result<CallBody, String>,
        membership: Option<&mut Membership>,
        notices: &mut Notices,
    ) -> CallId {
        self.last_serial += 1;
        let id = CallId(self.last_serial);
        if let Err(why) = ask.and_then(|ask| self.send(now, ask, membership.ok_or(NOT_CONNECTED)?))
        {
            notices.push(Notice::Outcome(id, CallOutcome::Refused(why)));
        }
        id
    }

    fn send(
        &mut self,
        now: Seconds,
        ask: CallBody,
        membership: &mut Membership,
    ) -> Result<(), String> {
        if self.open.len() >= limits::OPEN_CALLS {
            return Err(format!("at most {} calls may be unanswered", limits::OPEN_CALLS));
        }
        let message =
            ClientMessage::Call { serial: self.last_serial, retry: false, ask: ask.clone() };
        if pack::encode(&message).len() > limits::MESSAGE_BYTES {
            return Err(call_too_large());
        }
        membership.push(&message);
        self.open.insert(self.last_serial, (ask, now + limits::CALL_TIMEOUT_S));
        Ok(())
    }

    pub(super) fn end(&mut self, serial: u64, outcome: CallOutcome, notices: &mut Notices) {
        if self.open.remove(&serial).is_some() {
            notices.push(Notice::Outcome(CallId(serial), outcome));
        }
    }

    /// Starts on a new stream. Open calls are asked after on the `same_seat`, and otherwise time out.
    pub(super) fn restart(&mut self, membership: &mut Membership, same_seat: bool) {
        self.unanswered.clear();
        for (&serial, (ask, deadline)) in &mut self.open {
            if same_seat {
                membership.push(&ClientMessage::Call { serial, retry: true, ask: ask.clone() });
            } else {
                *deadline = 0.0;
            }
        }
    }

    /// Notes that the program has read one of the host's calls.
    pub(super) fn note_read(&mut self, serial: u64) {
        self.unanswered.push(serial);
    }

    pub(super) fn answer(&mut self, serial: u64, reply: Vec<u8>, membership: &mut Membership) {
        self.unanswered.retain(|unanswered| *unanswered != serial);
        membership.push(&ClientMessage::Answer { serial, outcome: CallOutcome::Replied(reply) });
    }

    /// Times out this client's calls, and acknowledges those of the host's that were not answered.
    pub(super) fn settle(
        &mut self,
        now: Seconds,
        membership: Option<&mut Membership>,
        notices: &mut Notices,
    ) {
        for (serial, _) in self.open.extract_if(.., |_, (_, deadline)| now >= *deadline) {
            notices.push(Notice::Outcome(CallId(serial), CallOutcome::TimedOut));
        }
        let Some(membership) = membership else { return };
        for serial in self.unanswered.drain(..) {
            membership.push(&ClientMessage::Answer { serial, outcome: CallOutcome::Acknowledged });
        }
    }
}
