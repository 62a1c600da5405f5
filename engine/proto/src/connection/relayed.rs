//! What a connection and a relay's endpoint tell each other.

use super::Connection;
use super::phase::ConnectionPhase;
use crate::Address;
use crate::relay::Endpoint;

impl Connection {
    /// Tells `endpoint` whose room this client plays in, and learns where the room's link now leads.
    /// Call it before each [`Connection::update`] in a program that has an endpoint.
    pub fn follow_link(&mut self, endpoint: &mut Endpoint) {
        let host = match self.phase.last_host().map(|host| &host.lobby) {
            Some(&Address::Relayed(host)) => Some(host),
            _ => None,
        };
        let is_searching = match &self.phase {
            ConnectionPhase::Joining { .. } | ConnectionPhase::Reconnecting(_) => true,
            ConnectionPhase::Connected(..) => self.lost_for().is_some(),
            ConnectionPhase::Closed => false,
        };
        let found = endpoint.follow(host, is_searching && self.hosting.is_none());
        self.target.has_relay = endpoint.has_room();
        self.target.link_host = found.map(Address::Relayed);
        // A player's room has successors to ask as well. Any other room is wherever its link leads.
        let successors = &self.session.successors;
        if let Some(found) = &self.target.link_host
            && successors.order.is_empty()
            && successors.host_status.is_none()
        {
            self.home = vec![found.clone()];
        }
    }
}
