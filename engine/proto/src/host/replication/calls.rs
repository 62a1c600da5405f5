//! The host's calls to its clients, until they are answered or time out.

use std::collections::BTreeMap;

use ledgehop_sim::{CallId, CallOutcome, ClientId, Seconds, limits};

use crate::host::output::{Output, Outputs};

struct OpenCall {
    client: ClientId,
    deadline: Seconds,
}

#[derive(Default)]
pub(super) struct OpenCalls {
    open: BTreeMap<u64, OpenCall>,
    last_serial: u64,
}

impl OpenCalls {
    /// Starts a call, and gives its serial number.
    pub(super) fn begin(&mut self, client: ClientId, now: Seconds) -> u64 {
        self.last_serial += 1;
        self.open
            .insert(self.last_serial, OpenCall { client, deadline: now + limits::CALL_TIMEOUT_S });
        self.last_serial
    }

    /// Ends a call, if it is one that was made to `client`.
    pub(super) fn end(
        &mut self,
        client: ClientId,
        serial: u64,
        outcome: CallOutcome,
        outputs: &mut Outputs,
    ) {
        if self.open.get(&serial).is_some_and(|open| open.client == client) {
            self.open.remove(&serial);
            outputs.push_back(Output::Outcome(CallId(serial), outcome));
        }
    }

    pub(super) fn excuse_stall(&mut self, stall_s: Seconds) {
        for open in self.open.values_mut() {
            open.deadline += stall_s;
        }
    }

    pub(super) fn expire(&mut self, now: Seconds, outputs: &mut Outputs) {
        for (serial, _) in self.open.extract_if(.., |_, open| now > open.deadline) {
            outputs.push_back(Output::Outcome(CallId(serial), CallOutcome::TimedOut));
        }
    }
}
