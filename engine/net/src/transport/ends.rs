//! What a transport hands the engine: the two ends of a connection, and the place that takes them.

use std::time::Duration;

use ledgehop_core::Lane;
use ledgehop_proto::Address;
use ledgehop_proto::connection::LineEvent;

/// A line that cannot be waited on is looked at this often.
const POLL_EVERY: Duration = Duration::from_millis(2);

/// A server's place on a transport. It is dropped after the last [`Outlet`] has been closed.
pub trait Listener: Send {
    /// Where this program can dial the listener.
    fn address(&self) -> Address;

    /// Gives up the listener's address, which a successor may want, and leaves connections open for the
    /// goodbyes.
    fn stop_accepting(&mut self) {}
}

/// The server's end of one connection. Neither method may wait, since a room's turn calls them.
pub trait Outlet: Send + Sync {
    /// Sends a message. If the peer has stopped reading, drop it: what matters is sent again.
    fn send(&self, lane: Lane, message: &[u8]);

    /// Closes the connection, once what has been sent has gone.
    fn close(&self);
}

/// A client's end of one connection. Dropping it hangs up.
pub trait Line: Send {
    /// Sends a message, or drops it. It must not wait.
    fn send(&mut self, lane: Lane, message: &[u8]);

    /// The next thing that has happened. It must not wait.
    fn poll(&mut self) -> Option<LineEvent>;

    /// Sleeps until there may be something to poll, or for `timeout` at most.
    fn wait(&mut self, timeout: Duration) {
        crate::system::sleep(timeout.min(POLL_EVERY));
    }

    /// Hangs up, once what has been sent has gone.
    fn close(self: Box<Self>) {}
}
