//! What a transport reports of a line.

use crate::Lane;

/// What happens on a line to a server.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineEvent {
    /// The reliable lane is up. Nothing is sent on it before this.
    Opened,
    /// A whole message has come.
    Received(Lane, Vec<u8>),
    /// The reliable lane has gone, or could not be had. A line that reconnects opens again.
    Closed,
}
