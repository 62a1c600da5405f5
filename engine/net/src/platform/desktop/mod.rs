//! A desktop or a server: real sockets.

mod endpoint;
mod router;
mod sockets;

pub(crate) use endpoint::{Endpoint, Page};
pub(crate) use router::Forwarding;
pub(crate) use sockets::{bind_shared_udp, bind_tcp, bind_udp, networks, on_one_number};
