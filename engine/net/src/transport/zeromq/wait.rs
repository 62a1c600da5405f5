//! Sleeping until a socket or another thread has something.

use std::net::UdpSocket;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crossbeam::channel::{self, Receiver, Sender, TryRecvError};

/// Waits on a ZeroMQ socket's descriptor, which is far cheaper than polling the socket itself.
/// It only signals a change, so the socket must be drained after every use.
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

/// Sends to a thread that is waiting on sockets. Dropping it tells that thread to finish.
pub(super) struct Outbox<T> {
    sender: Option<Sender<T>>,
    bell: zmq::Socket,
}

pub(super) struct Inbox<T> {
    receiver: Receiver<T>,
    bell: zmq::Socket,
}

/// A bounded channel with an inproc pair beside it, since a channel cannot be polled.
pub(super) fn mailbox<T>(
    context: &zmq::Context,
    capacity: usize,
) -> zmq::Result<(Outbox<T>, Inbox<T>)> {
    with_bell(context, channel::bounded(capacity))
}

/// The same, for senders that bound their own messages.
pub(super) fn unbounded_mailbox<T>(context: &zmq::Context) -> zmq::Result<(Outbox<T>, Inbox<T>)> {
    with_bell(context, channel::unbounded())
}

fn with_bell<T>(
    context: &zmq::Context,
    (sender, receiver): (Sender<T>, Receiver<T>),
) -> zmq::Result<(Outbox<T>, Inbox<T>)> {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    let endpoint = format!("inproc://bell-{}", NEXT.fetch_add(1, Ordering::Relaxed));
    let ringing = context.socket(zmq::PAIR)?;
    let hearing = context.socket(zmq::PAIR)?;
    hearing.bind(&endpoint)?;
    ringing.connect(&endpoint)?;
    ringing.set_linger(0)?;
    Ok((Outbox { sender: Some(sender), bell: ringing }, Inbox { receiver, bell: hearing }))
}

impl<T> Outbox<T> {
    /// Never waits: what does not fit is dropped.
    pub(super) fn send(&self, message: T) {
        if self.sender.as_ref().is_some_and(|sender| sender.try_send(message).is_ok()) {
            self.ring();
        }
    }

    fn ring(&self) {
        // A full pipe means that the bell is ringing already.
        while self.bell.send(&[][..], zmq::DONTWAIT) == Err(zmq::Error::EINTR) {}
    }
}

impl<T> Drop for Outbox<T> {
    fn drop(&mut self) {
        self.sender = None;
        self.ring();
    }
}

impl<T> Inbox<T> {
    pub(super) fn watch(&self) -> zmq::Result<zmq::PollItem<'static>> {
        watch_zmq(&self.bell)
    }

    /// Hands over what is waiting. False once the sender has gone.
    pub(super) fn drain(&self, mut take: impl FnMut(T)) -> bool {
        while matches!(self.bell.recv_into(&mut [], zmq::DONTWAIT), Ok(_) | Err(zmq::Error::EINTR))
        {
        }
        loop {
            match self.receiver.try_recv() {
                Ok(message) => take(message),
                Err(error) => return error == TryRecvError::Empty,
            }
        }
    }
}
