//! Many rooms on one server: their codes, what a client may ask for, and which room it gets.

mod directory;
mod offer;
#[cfg(test)]
mod tests;

pub use crate::room_choice::{NewRoom, RoomChoice};
pub use crate::room_code::Code;
pub use directory::{Directory, DirectoryEntry, Plan, RoomAssignment, RoomListing};
pub use offer::{RoomOffer, first_info};
