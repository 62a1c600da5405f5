//! The parts of a command line that the dedicated server and the window share.
//!
//! They serve `ledgehop-gfx`, and are outside the compatibility promise: a game gets all of them
//! through [`serve`](crate::serve) and that crate's `App`.

mod bots;
mod flags;
mod levels;
mod process;
mod program;
mod relay_flags;
mod state;

pub use bots::{BotFlags, BotReport, run_bots};
pub use flags::{Pick, RoomFlags, check_choices, parse_code};
pub use levels::{GameVerdict, allow_folders, reload_embedded_files};
pub use process::{Failure, finish, interrupts, parse_flags};
pub use program::ProgramInfo;
pub use relay_flags::{OrNone, RelayFlags, parse_page};
pub use state::state_json;

pub use crate::address::is_served_here;
pub use crate::client::{RoomList, check_address};
