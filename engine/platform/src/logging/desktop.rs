//! Log lines on stderr.

use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};

const LAST_LINES_WAIT: Duration = Duration::from_millis(200);
/// Lines that may wait for the reader. More are dropped.
const WAITING_LINES: usize = 1024;

/// Dropping it waits briefly for the last lines to be written.
pub struct LogGuard(Option<WorkerGuard>);

impl Drop for LogGuard {
    fn drop(&mut self) {
        // Behind a stuck reader the guard prints a complaint, which may be stuck in the same pipe.
        let writer = self.0.take();
        let (finishing, finished) = mpsc::channel::<()>();
        thread::Builder::new().spawn(move || drop((writer, finishing))).ok();
        finished.recv_timeout(LAST_LINES_WAIT).ok();
    }
}

/// Writes to stderr on a thread of its own, so that a stuck reader stalls no tick.
pub(super) fn log_writer() -> (NonBlocking, LogGuard) {
    let builder = NonBlockingBuilder::default().buffered_lines_limit(WAITING_LINES);
    let (writer, guard) = builder.lossy(true).thread_name("log").finish(io::stderr());
    (writer, LogGuard(Some(guard)))
}
