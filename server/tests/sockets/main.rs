//! The server and the client on real sockets, over loopback. `tests/` at the root tests the
//! executables from outside, with windows and network namespaces.

mod joining;
mod levels;
mod playing;
mod post;
mod saves;
mod support;
mod surviving;
mod transports;
mod web;
