//! The parts of a command line that the dedicated server and the window share.
//!
//! They serve `ledgehop-gfx`, and are outside the compatibility promise: a game gets all of them
//! through [`serve`](crate::serve) and that crate's `App`.

mod bots;
mod flags;
mod levels;
mod logging;
mod nameplate;
mod process;

pub use bots::{BotFlags, BotReport, run_bots};
pub use flags::{Pick, RoomFlags, audience_parser, check_choices, parse_code};
pub use ledgehop_proto::web::WebLink;
pub use levels::objection_to;
pub use logging::{Log, LogFormat, start_logging};
pub use nameplate::{Nameplate, has_computer_players};
pub use process::{Failure, finish, interrupts, parse_flags};

pub use crate::address::is_served_here;
pub use crate::client::{RoomList, check_address};
pub use crate::storage::cache_folder;

/// Replaces a file whole, or leaves it as it was.
///
/// # Errors
/// If it cannot be written.
pub fn write_atomically(path: &std::path::Path, text: &str) -> std::io::Result<()> {
    crate::platform::write_atomically(path, text)
}

/// Seconds on the monotonic clock, which a browser has too.
pub fn now() -> f64 {
    crate::platform::now()
}
