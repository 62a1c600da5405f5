//! Many rooms on one server: their codes, what a client may ask for, and which room it gets.

mod choice;
mod code;
mod directory;
mod terms;

pub use choice::{NewRoom, RoomChoice};
pub use code::Code;
pub use directory::{Directory, Listing, Placement, Plan};
pub use terms::{Terms, first_info};
