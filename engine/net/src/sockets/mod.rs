//! Sockets and network interfaces. In a browser, which has neither, opening one is an error.

#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page's rooms have no UDP socket"))]
mod batch;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg_attr(target_os = "linux", path = "many_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "many_portable.rs")]
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page's rooms have no UDP socket"))]
mod many;

pub(crate) use batch::DatagramBatch;
#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use {batch::send_datagram, desktop::*, many::DatagramReader};
