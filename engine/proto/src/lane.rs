//! The two ways that packets travel.

/// One of the two ways between a client and its server. They are named for the default transport.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lane {
    /// The reliable, ordered lane: by default ZeroMQ over TCP. It carries what must arrive, and can
    /// carry everything.
    #[default]
    ZeroMq,
    /// The datagram lane: by default UDP. It carries inputs and updates when it gets through.
    Udp,
}

/// How long datagrams may be missing, when packets come this far apart, before they count as
/// blocked.
pub(crate) fn datagram_patience_s(interval_s: f64) -> f64 {
    0.2 + 3.0 * interval_s
}
