//! Sockets and network interfaces. In a browser, which has neither, opening one is an error.

#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page's rooms have no UDP socket"))]
mod batch;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_os = "linux")]
mod many_linux;
#[cfg(not(target_os = "linux"))]
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page's rooms have no UDP socket"))]
mod many_portable;

pub(crate) use batch::DatagramBatch;
#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(target_os = "linux")]
use many_linux as many;
#[cfg(not(target_os = "linux"))]
use many_portable as many;
#[cfg(not(target_family = "wasm"))]
pub(crate) use {batch::send_datagram, desktop::*, many::DatagramReader};
