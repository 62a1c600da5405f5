//! Many rooms on one server: their codes, what a client may ask for, and which room it gets.

mod directory;
mod terms;

pub use crate::room_choice::{NewRoom, RoomChoice};
pub use crate::room_code::Code;
pub use directory::{Directory, Listing, Placement, Plan};
pub use terms::{Terms, first_info};
