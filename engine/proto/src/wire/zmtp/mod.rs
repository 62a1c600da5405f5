//! ZeroMQ's wire format (ZMTP 3, and 2.0 from those who connect), read within fixed limits.
//!
//! A ROUTER socket buffers an unfinished multipart message without bound, where the application
//! cannot see it. So Ledgehop takes the bytes from a STREAM socket and frames them here.

mod broken;
mod frames;
mod greeting;
mod parser;

pub use broken::Broken;
pub use frames::{Envelope, message};
pub use greeting::Role;
pub use parser::{Parser, Piece};
