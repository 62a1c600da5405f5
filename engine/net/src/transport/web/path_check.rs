//! Keeps a data channel from being aimed at someone else, by a client that forges its source address.

use std::net::IpAddr;

/// QUIC's limit, in RFC 9000, on what an address may be sent for each byte until it has been proved.
const AMPLIFICATION: usize = 3;

/// A channel talks to one address only: the first that it accepts a packet from. So its DTLS handshake
/// can finish only if the client receives there, and until then little is sent.
pub(super) struct PathCheck {
    /// The WebSocket's TCP handshake has proved this address already.
    proved: IpAddr,
    chosen: Option<IpAddr>,
    credit_bytes: usize,
}

impl PathCheck {
    pub(super) fn new(proved: IpAddr) -> Self {
        Self { proved, chosen: None, credit_bytes: 0 }
    }

    pub(super) fn may_receive(&self, from: IpAddr) -> bool {
        self.chosen.is_none_or(|chosen| chosen == from)
    }

    pub(super) fn note_accepted(&mut self, from: IpAddr, bytes: usize) {
        self.chosen.get_or_insert(from);
        self.credit_bytes = self.credit_bytes.saturating_add(AMPLIFICATION * bytes);
    }

    pub(super) fn note_handshake_done(&mut self) {
        self.proved = self.chosen.unwrap_or(self.proved);
    }

    /// Counts a packet that is to be sent. False if it must not be.
    pub(super) fn spend(&mut self, to: IpAddr, bytes: usize) -> bool {
        let is_allowed =
            self.chosen == Some(to) && (to == self.proved || bytes <= self.credit_bytes);
        self.credit_bytes -= if is_allowed { bytes.min(self.credit_bytes) } else { 0 };
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    const OWN: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));
    const OTHER: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 2));

    #[test]
    fn another_address_is_sent_three_times_what_came_from_it_until_its_handshake_is_done() {
        let mut check = PathCheck::new(OWN);
        assert!(!check.spend(OTHER, 1));
        check.note_accepted(OTHER, 100);
        assert_eq!(
            [200, 101, 100, 1].map(|bytes| check.spend(OTHER, bytes)),
            [true, false, true, false]
        );
        check.note_handshake_done();
        assert!(check.spend(OTHER, 1200));
    }

    #[test]
    fn a_channel_that_has_opened_at_one_address_cannot_be_moved_to_another() {
        let mut check = PathCheck::new(OWN);
        check.note_accepted(OWN, 100);
        assert!(check.spend(OWN, 1200));
        check.note_handshake_done();
        assert!(!check.may_receive(OTHER) && !check.spend(OTHER, 1));
    }
}
