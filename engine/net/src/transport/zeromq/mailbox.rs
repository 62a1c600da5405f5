//! Sending to a port's thread, which sleeps on sockets.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use crossbeam_channel::{Receiver, Sender, TryRecvError};
use ledgehop_proto::wire::tag::Tag;

use super::client::PortClient;
use super::socket::ReturnAddress;
use super::wait::watch_zmq;
use crate::system::lock;
use crate::transport::reply::{Permit, Reply};

/// What other threads ask of a port's thread. Seats and permits limit how many of these can wait.
pub(super) enum ToPort {
    Reply(ReturnAddress, Reply),
    /// A sealed packet for a client's reliable lane, with the client's tag on a shared port.
    Packet(Option<Tag>, Vec<u8>, Permit),
    AddClient(Tag, Box<PortClient>),
    RemoveClient(Tag),
    /// Work that is too slow for a room's turn.
    Run(Box<dyn FnOnce() + Send>),
}

/// A channel with an inproc socket beside it, since a channel cannot be polled. Clones post to the
/// same thread. It has no limit of its own: each kind of message is limited by whoever posts it.
#[derive(Clone)]
pub(super) struct Mailbox(Arc<Mutex<Option<MailSender>>>);

struct MailSender {
    sender: Sender<ToPort>,
    signal: zmq::Socket,
}

pub(super) struct MailReceiver {
    messages: Receiver<ToPort>,
    signal: zmq::Socket,
}

impl Mailbox {
    pub(super) fn open(context: &zmq::Context) -> zmq::Result<(Self, MailReceiver)> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let endpoint = format!("inproc://mailbox-{}", NEXT.fetch_add(1, Ordering::Relaxed));
        let sending = context.socket(zmq::PAIR)?;
        let receiving = context.socket(zmq::PAIR)?;
        receiving.bind(&endpoint)?;
        sending.connect(&endpoint)?;
        sending.set_linger(0)?;
        let (sender, messages) = crossbeam_channel::unbounded();
        let mailbox = Self(Arc::new(Mutex::new(Some(MailSender { sender, signal: sending }))));
        Ok((mailbox, MailReceiver { messages, signal: receiving }))
    }

    /// Never waits. A message to a mailbox that has closed is dropped.
    pub(super) fn post(&self, message: ToPort) {
        if let Some(MailSender { sender, signal }) = &*lock(&self.0)
            && sender.send(message).is_ok()
        {
            wake(signal);
        }
    }

    /// Tells the receiving thread to finish, once it has taken what was posted.
    pub(super) fn close(&self) {
        if let Some(MailSender { sender, signal }) = lock(&self.0).take() {
            drop(sender);
            wake(&signal);
        }
    }
}

fn wake(signal: &zmq::Socket) {
    // If the pipe is full, the receiver has been woken already.
    while signal.send(&[][..], zmq::DONTWAIT) == Err(zmq::Error::EINTR) {}
}

impl MailReceiver {
    pub(super) fn watch(&self) -> zmq::Result<zmq::PollItem<'static>> {
        watch_zmq(&self.signal)
    }

    /// Hands over the messages that are waiting. False once the mailbox has closed.
    pub(super) fn drain(&self, mut take: impl FnMut(ToPort)) -> bool {
        let signalled = || self.signal.recv_into(&mut [], zmq::DONTWAIT);
        while matches!(signalled(), Ok(_) | Err(zmq::Error::EINTR)) {}
        loop {
            match self.messages.try_recv() {
                Ok(message) => take(message),
                Err(error) => return error == TryRecvError::Empty,
            }
        }
    }
}
