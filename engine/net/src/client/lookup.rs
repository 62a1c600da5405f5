//! Finding the addresses that a name has, which can be slow.

use std::net::{SocketAddr, ToSocketAddrs};

use crossbeam_channel::Receiver;
use ledgehop_proto::Address;

use crate::Error;
use crate::system::spawn;

/// How many of a name's addresses are tried.
const ADDRESSES: usize = 4;

/// The host's addresses come on the receiver, IPv4 first.
pub(super) fn look_up(host: String, port: u16) -> Result<Receiver<Vec<Address>>, Error> {
    let (sender, addresses) = crossbeam_channel::bounded(1);
    spawn("lookup", move || {
        let mut found = Vec::from_iter((host, port).to_socket_addrs().into_iter().flatten());
        found.sort_by_key(SocketAddr::is_ipv6);
        sender.send(found.into_iter().take(ADDRESSES).map(Address::Socket).collect()).ok();
    })?;
    Ok(addresses)
}
