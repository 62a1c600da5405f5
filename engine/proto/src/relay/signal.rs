//! What two programs tell each other to set up WebRTC, and which of it may be acted on.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

const CANDIDATE_BYTES: usize = 256;
/// Services such as DNS and NTP listen below this port, and no game does.
const LEAST_PORT: u16 = 1024;

/// One step of WebRTC's signalling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Signal {
    /// An offer or an answer, in SDP.
    Description(String),
    /// An address to try, as in `candidate:1 1 udp 2130706431 192.0.2.7 50000 typ host`.
    Candidate(String),
}

/// Whether a peer's candidate is an address that may be probed.
pub(super) fn is_harmless(candidate: &str, allows_loopback: bool) -> bool {
    if candidate.len() > CANDIDATE_BYTES || candidate.contains(char::is_control) {
        return false;
    }
    let [name, _, protocol, _, address, port, ..] = Vec::from_iter(candidate.split(' '))[..] else {
        return false;
    };
    let is_one_machine = match address.parse().map(|ip: IpAddr| ip.to_canonical()) {
        Ok(ip) if ip.is_loopback() => allows_loopback,
        Ok(ip) if ip.is_multicast() || ip.is_unspecified() => false,
        Ok(IpAddr::V4(ip)) => !ip.is_broadcast() && !ip.is_link_local(),
        Ok(IpAddr::V6(_)) => true,
        // A browser hides its local address behind a name that only its own network can look up.
        Err(_) => address.strip_suffix(".local").is_some_and(|name| {
            name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-')
        }),
    };
    name.starts_with("candidate:")
        && protocol.eq_ignore_ascii_case("udp")
        && port.parse().is_ok_and(|port: u16| port >= LEAST_PORT)
        && is_one_machine
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_high_udp_port_of_one_machine_is_probed() {
        let line = |place: &str| format!("candidate:1 1 {place} typ host");
        for place in ["udp 9 192.168.1.2 5000", "UDP 9 2001:db8::1 1024", "udp 9 0a-1.local 5000"] {
            assert!(is_harmless(&line(place), false), "{place}");
        }
        let addresses = [
            "127.0.0.1",
            "::ffff:127.0.0.1",
            "224.0.0.1",
            "255.255.255.255",
            "169.254.0.9",
            "a.example",
        ];
        let others = ["udp 9 192.0.2.1 53", "tcp 9 192.0.2.1 5000", "udp 9 192.0.2.1 5000\r\na=b"];
        let places = addresses.map(|address| format!("udp 9 {address} 5000"));
        for place in places.iter().map(String::as_str).chain(others) {
            assert!(!is_harmless(&line(place), false), "{place}");
        }
        assert!(is_harmless(&line("udp 9 127.0.0.1 5000"), true));
    }
}
