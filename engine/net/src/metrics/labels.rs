//! Words that the metrics and the operator's listings share.

use ledgehop_core::Lane;

/// What carries a client's updates. A client of the plain protocol has no lane.
pub(crate) fn lane_name(lane: Option<Lane>) -> &'static str {
    match lane {
        Some(Lane::Udp) => "datagram",
        Some(_) => "reliable",
        None => "plain",
    }
}
