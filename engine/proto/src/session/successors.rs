//! What a client has been told of who else might host its room. It is kept from one host to the
//! next, since the next may go before it has said anything.

use ledgehop_sim::{ClientId, Seconds};

use crate::PeerName;
use crate::wire::succession::{
    Candidate, Handoff, HostStatus, MISSING, SUCCESSORS, TIME_ALONE_STEP_S,
};

/// The longest name that a transport may give a candidate.
const NAME_BYTES: usize = 256;

#[derive(Default)]
pub(crate) struct Successors {
    /// Where this client reaches the present host.
    host: Option<PeerName>,
    /// Who takes over if the host goes, in order. Nobody does on a dedicated server.
    pub(crate) order: Vec<Candidate>,
    /// Those whom the host does not hear, and who could be hosting the room themselves.
    pub(crate) missing: Vec<Candidate>,
    pub(crate) handoff: Option<Box<Handoff>>,
    /// If the handoff is an earlier host's, for how long that host had been alone.
    pub(crate) handoff_outdated_s: Seconds,
    /// The status of the present host.
    pub(crate) host_status: Option<HostStatus>,
}

impl Successors {
    pub(super) fn change_host(&mut self, host: Option<PeerName>) {
        self.host = host;
        if let Some(host_status) = self.host_status.take() {
            let alone_s = f64::from(host_status.rank.time_alone.0) * TIME_ALONE_STEP_S;
            self.handoff_outdated_s = self.handoff_outdated_s.max(alone_s);
        }
    }

    pub(super) fn take_succession(&mut self, order: Vec<Candidate>, handoff: Option<Box<Handoff>>) {
        self.order = self.localised(order, SUCCESSORS);
        self.handoff = handoff;
        self.handoff_outdated_s = 0.0;
        if let Some((handoff, host)) = self.handoff.as_mut().zip(self.host.as_ref()) {
            handoff.localise(host);
        }
    }

    pub(super) fn take_host_status(&mut self, mut host_status: HostStatus) {
        self.missing = self.localised(std::mem::take(&mut host_status.missing), 2 * MISSING);
        self.host_status = Some(host_status);
    }

    fn localised(&self, mut candidates: Vec<Candidate>, most: usize) -> Vec<Candidate> {
        candidates
            .retain(|it| !matches!(&it.peer, PeerName::Named(name) if name.len() > NAME_BYTES));
        candidates.truncate(most);
        if let Some(host) = &self.host {
            for candidate in &mut candidates {
                candidate.peer.localise(host);
            }
        }
        candidates
    }

    /// How many successors come before `client`.
    pub(crate) fn turn_of(&self, client: ClientId) -> usize {
        self.order.iter().take_while(|candidate| candidate.client != client).count()
    }
}
