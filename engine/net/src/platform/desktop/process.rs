//! The clock, signals, limits and stderr.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use ledgehop_core::Seconds;
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};

const LAST_LINES_WAIT: Duration = Duration::from_millis(200);
/// Lines that may wait for the reader. More are dropped.
const WAITING_LINES: usize = 1024;

static START: LazyLock<Instant> = LazyLock::new(|| {
    #[cfg(windows)]
    sharpen_timeouts();
    Instant::now()
});

/// Windows would round every wait up to 15.6 ms, which is nearly a tick.
#[cfg(windows)]
#[expect(unsafe_code, reason = "Windows is reached through a C interface")]
fn sharpen_timeouts() {
    // SAFETY: it takes only a number of milliseconds, and lasts until the process ends.
    unsafe { windows_sys::Win32::Media::timeBeginPeriod(1) };
}

/// The monotonic clock.
pub(crate) fn now() -> Seconds {
    START.elapsed().as_secs_f64()
}

pub(crate) fn sleep(time: Duration) {
    thread::sleep(time);
}

/// Raises the limit on open files as far as the system lets it, and returns it.
pub(crate) fn raise_descriptor_limit() -> u64 {
    rlimit::increase_nofile_limit(1 << 16).unwrap_or(u64::MAX)
}

/// Calls `handler` on Ctrl-C and SIGTERM, and on SIGHUP unless `nohup` has had that ignored.
pub(crate) fn on_interrupt(handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    let was_ignored = ignore_hangups();
    ctrlc::set_handler(handler).map_err(io::Error::other)?;
    if was_ignored {
        ignore_hangups();
    }
    Ok(())
}

/// Says whether they were ignored already.
#[cfg(unix)]
#[expect(unsafe_code, reason = "a signal's disposition has only a C interface")]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}

pub(crate) fn report_failure(message: &str) {
    writeln!(io::stderr(), "error: {message}").ok();
}

/// Dropping it waits briefly for the last lines to be written.
pub(crate) struct LogGuard(Option<WorkerGuard>);

impl Drop for LogGuard {
    fn drop(&mut self) {
        // Behind a stuck reader the guard prints a complaint, which may be stuck in the same pipe.
        let writer = self.0.take();
        let (finishing, finished) = crossbeam::channel::bounded::<()>(0);
        thread::Builder::new().spawn(move || drop((writer, finishing))).ok();
        finished.recv_timeout(LAST_LINES_WAIT).ok();
    }
}

/// Writes to stderr on a thread of its own, so that a stuck reader stalls no tick.
pub(crate) fn log_writer() -> (NonBlocking, LogGuard) {
    let builder = NonBlockingBuilder::default().buffered_lines_limit(WAITING_LINES);
    let (writer, guard) = builder.lossy(true).thread_name("log").finish(io::stderr());
    (writer, LogGuard(Some(guard)))
}
