//! What the web adds to the protocol: links, and who may open a WebSocket.

mod gate;
mod link;

pub use gate::{Gate, Upgrade, parse_origin};
pub use link::{SOCKET_NAME, WebLink};
