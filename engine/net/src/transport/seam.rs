//! The trait that a transport implements.

use std::io;

use ledgehop_proto::Address;

use super::ends::{Line, Listener};
use super::entrance::Entrance;
use crate::ServerSettings;

/// A way to reach servers, and to be one.
pub trait Transport: Send + Sync {
    /// Starts to take connections, and to make a [`Visitor`](super::Visitor) of each. A client that
    /// takes over as the host calls this too.
    ///
    /// # Errors
    /// If it cannot listen where `settings` say.
    fn listen(
        &self,
        settings: &ServerSettings,
        entrance: Entrance,
    ) -> io::Result<Box<dyn Listener>>;

    /// Starts to connect to a server. It must not wait: the line reports how that goes.
    ///
    /// # Errors
    /// If it cannot even try.
    fn dial(&self, address: &Address) -> io::Result<Box<dyn Line>>;
}
