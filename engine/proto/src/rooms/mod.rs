//! Many rooms on one server: their codes, what a client may ask for, and which room it gets.

mod directory;
mod offer;

pub use crate::room_choice::{NewRoom, RoomChoice};
pub use crate::room_code::Code;
pub use directory::{Directory, DirectoryEntry, Plan, RoomAssignment};
pub use offer::{RoomOffer, first_info};
