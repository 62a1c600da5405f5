//! Many datagrams in one system call, on Linux.

use std::io::{IoSlice, IoSliceMut};
use std::net::{SocketAddr, UdpSocket};
use std::os::fd::AsRawFd;

use nix::sys::socket::{MsgFlags, MultiHeaders, SockaddrStorage, recvmmsg, sendmmsg};

use crate::limits::SEALED_DATAGRAM_BYTES;

const READ_AT_ONCE: usize = 32;

/// Sends each datagram that the system takes, and drops the others.
pub(super) fn send_many(udp: &UdpSocket, datagrams: &[(SocketAddr, &[u8])]) {
    let addresses =
        Vec::from_iter(datagrams.iter().map(|&(to, _)| Some(SockaddrStorage::from(to))));
    let slices = Vec::from_iter(datagrams.iter().map(|(_, bytes)| [IoSlice::new(bytes)]));
    let mut headers = MultiHeaders::preallocate(datagrams.len(), None);
    let mut next = 0;
    while next < datagrams.len() {
        let (slices, addresses) = (&slices[next..], &addresses[next..]);
        let sent =
            sendmmsg(udp.as_raw_fd(), &mut headers, slices, addresses, [], MsgFlags::empty());
        // The call stops at a datagram that fails, which must not cost those behind it their turn.
        next += sent.map_or(0, Iterator::count).max(1);
    }
}

pub(crate) struct DatagramReader {
    headers: MultiHeaders<SockaddrStorage>,
    buffers: Box<[[u8; SEALED_DATAGRAM_BYTES]; READ_AT_ONCE]>,
}

impl DatagramReader {
    pub(crate) fn new() -> Self {
        let buffers = Box::new([[0; SEALED_DATAGRAM_BYTES]; READ_AT_ONCE]);
        Self { headers: MultiHeaders::preallocate(READ_AT_ONCE, None), buffers }
    }

    /// Hands over some of the datagrams that are waiting. True if there may be more.
    pub(crate) fn read(
        &mut self,
        udp: &UdpSocket,
        mut take: impl FnMut(SocketAddr, &[u8]),
    ) -> bool {
        let mut slices = self.buffers.each_mut().map(|buffer| [IoSliceMut::new(buffer)]);
        let read =
            recvmmsg(udp.as_raw_fd(), &mut self.headers, &mut slices, MsgFlags::empty(), None);
        let mut count = 0;
        for datagram in read.into_iter().flatten() {
            count += 1;
            if let Some(source) = datagram.address.as_ref().and_then(socket_address) {
                take(source, datagram.iovs().next().unwrap_or_default());
            }
        }
        count == READ_AT_ONCE
    }
}

fn socket_address(address: &SockaddrStorage) -> Option<SocketAddr> {
    let v4 = address.as_sockaddr_in().map(|&v4| v4.into());
    v4.or_else(|| address.as_sockaddr_in6().map(|&v6| v6.into()))
}
