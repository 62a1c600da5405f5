//! A running server of any kind, as its operator, its metrics and its beacon see it.

use ledgehop_proto::host::RoomReport;
use ledgehop_proto::rooms::Code;
use ledgehop_proto::wire::join::Info;

use crate::room::Queue;

/// One of a server's rooms.
pub(crate) struct RoomSummary {
    /// A server's only room has no code.
    pub(crate) code: Option<Code>,
    pub(crate) is_public: bool,
    pub(crate) report: RoomReport,
    pub(crate) queue: Queue,
}

pub(crate) trait ServerControl: Send + Sync {
    /// What the server says of itself on the LAN. `None` once it has stopped.
    fn info(&self) -> Option<Info>;

    fn rooms(&self) -> Vec<RoomSummary>;

    /// Ends a room. False if there is none with this code.
    fn close(&self, _code: Code) -> bool {
        false
    }

    /// Takes no new rooms or players, and lets the matches end.
    fn drain(&self);

    fn is_draining(&self) -> bool;

    /// Whether a drain has nothing more to wait for.
    fn is_drained(&self) -> bool;

    /// Why the server should be restarted, if it should.
    fn check_health(&self) -> Result<(), String>;

    /// One word for the server's state, or why it should be restarted.
    fn health(&self) -> Result<&'static str, String> {
        self.check_health().map(|()| if self.is_draining() { "draining" } else { "ok" })
    }
}
