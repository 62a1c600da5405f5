//! What a Ledgehop game asks of the browser that it runs in. `page/` holds the other side of each
//! call, and `cargo ledgehop web` puts the two together. On any other target this crate is empty.
//!
//! This is one of the engine's inner crates. It is outside the compatibility promise, and may change
//! in any release. Games reach the browser through `ledgehop-net` and `ledgehop-gfx`.

#![cfg(target_family = "wasm")]
#![expect(unsafe_code, reason = "the page is reached through a C interface")]

pub mod devices;
pub mod lines;
pub mod page;
mod parcel;
mod random;
pub mod sound;
pub mod storage;
