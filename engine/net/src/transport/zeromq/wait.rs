//! Sleeping until a socket has something.

use std::net::UdpSocket;
use std::time::Duration;

/// Waits on a ZeroMQ socket's descriptor, which is far cheaper than polling the socket itself.
/// The descriptor only signals a change, so the socket must be drained after every use.
pub(super) fn watch_zmq(socket: &zmq::Socket) -> zmq::Result<zmq::PollItem<'static>> {
    Ok(zmq::PollItem::from_fd(socket.get_fd()?, zmq::POLLIN))
}

pub(super) fn watch_udp(socket: &UdpSocket) -> zmq::PollItem<'static> {
    #[cfg(unix)]
    let descriptor = std::os::fd::AsRawFd::as_raw_fd(socket);
    #[cfg(windows)]
    let descriptor = std::os::windows::io::AsRawSocket::as_raw_socket(socket);
    zmq::PollItem::from_fd(descriptor, zmq::POLLIN)
}

/// Sleeps until one of `items` is ready, or `timeout` has passed, or a signal comes.
pub(super) fn wait(items: &mut [zmq::PollItem], timeout: Option<Duration>) {
    let milliseconds = timeout.map_or(-1, |timeout| timeout.as_micros().div_ceil(1000) as i64);
    if zmq::poll(items, milliseconds).is_err_and(|error| error != zmq::Error::EINTR) {
        std::thread::sleep(Duration::from_millis(1));
    }
}
