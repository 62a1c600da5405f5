//! The thread of a server that has one room: drain the one queue, step the host, and repeat.

use std::thread;

use crossbeam::channel::Receiver;
use ledgehop_proto::PeerName;
use ledgehop_proto::host::Wake;

use crate::queue::Inbound;
use crate::room::driver::Runner;
use crate::system::{now, until};
use crate::transport::Listener;

/// Drops what is still queued when it goes, even in a panic, so that nobody waits on for an answer.
struct Inbox(Receiver<Inbound>);

impl Drop for Inbox {
    fn drop(&mut self) {
        while self.0.try_recv().is_ok() {}
    }
}

/// Dropped in this order: lanes are closed, no thread is left waiting for room in the queue, and
/// the listener waits for the lanes' threads.
pub(super) struct Simulation {
    runner: Runner,
    inbox: Inbox,
    listener: Box<dyn Listener>,
}

impl Simulation {
    pub(super) fn new(
        runner: Runner,
        inbox: Receiver<Inbound>,
        listener: Box<dyn Listener>,
    ) -> Self {
        Self { runner, inbox: Inbox(inbox), listener }
    }

    pub(super) fn run(mut self) {
        let survivor = self.serve();
        drop(self.inbox);
        // The lobby port is freed first, because a successor on this machine will want it.
        self.listener.stop_accepting();
        self.runner.host.shut_down(now(), survivor.as_ref());
        self.runner.finish();
    }

    /// Runs until it is told to stop, and gives the rival that it stops for, if any.
    fn serve(&mut self) -> Option<PeerName> {
        let inbox = &self.inbox.0;
        loop {
            self.runner.advance(|_| {});
            let first = match self.runner.next_wake() {
                Wake::Never => inbox.recv().ok(),
                // Not waiting on the queue spares every sender the cost of waking this thread.
                Wake::ForTick(time) => {
                    thread::sleep(until(time));
                    None
                }
                Wake::By(time) => inbox.recv_timeout(until(time)).ok(),
            };
            for inbound in first.into_iter().chain(inbox.try_iter().take(inbox.len())) {
                match inbound {
                    Inbound::Stop(survivor) => return survivor,
                    inbound => self.runner.handle(inbound),
                }
            }
        }
    }
}
