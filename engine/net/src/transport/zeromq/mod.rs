//! The default transport: a lobby port, and a dedicated port and thread for each client, over
//! ZeroMQ with UDP beside it.

mod client;
mod dedicated;
mod line;
mod listener;
mod mailbox;
mod outlet;
mod port;
mod shared;
mod socket;
mod tagged;
mod wait;

use std::io;

use ledgehop_proto::Address;
use line::ZeroMqLine;
use listener::ZeroMqListener;

use super::ends::{Line, Listener};
use super::entrance::Entrance;
use super::seam::Transport;
use crate::ServerSettings;

/// The default transport. A server gives each client a dedicated port and thread, for ZeroMQ
/// request/reply and UDP, unless [`ServerSettings::one_port`] is set. Clients that share one of
/// these share an I/O thread.
#[derive(Default)]
pub struct ZeroMq {
    for_dialling: zmq::Context,
}

impl Transport for ZeroMq {
    fn listen(
        &self,
        settings: &ServerSettings,
        entrance: Entrance,
    ) -> io::Result<Box<dyn Listener>> {
        Ok(Box::new(ZeroMqListener::start(settings, entrance.named("zeromq"))?))
    }

    fn dial(&self, address: &Address) -> io::Result<Box<dyn Line>> {
        let Address::Socket(address) = address else {
            return Err(io::Error::other(format!("{address} is not an IP address and a port")));
        };
        Ok(Box::new(ZeroMqLine::open(&self.for_dialling, *address)?))
    }
}
