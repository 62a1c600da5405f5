//! The calls that WebAssembly makes to its page. `page/` holds the other side of each call, and
//! `cargo ledgehop web` puts the two together.

#![expect(unsafe_code, reason = "the page is reached through a C interface")]

pub mod devices;
pub mod lines;
mod offered;
pub mod page;
mod random;
pub mod sound;
pub mod storage;
pub mod timer;
