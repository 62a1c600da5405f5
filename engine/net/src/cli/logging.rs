//! Structured logs on stderr, written by a thread of their own so that a stuck reader stalls no tick.

use std::time::Duration;

use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

use crate::system::spawn;

const LAST_LINES_WAIT: Duration = Duration::from_millis(200);
/// Lines that may wait for the reader. More are dropped.
const WAITING_LINES: usize = 1024;

/// How log lines are written.
#[derive(Clone, Copy, Debug, Default, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LogFormat {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
}

/// Dropping it waits briefly for the last lines to be written.
pub struct Log {
    writer: Option<WorkerGuard>,
}

impl Drop for Log {
    fn drop(&mut self) {
        // Behind a stuck reader the guard prints a complaint, which may be stuck in the same pipe.
        let writer = self.writer.take();
        let (finishing, finished) = crossbeam::channel::bounded::<()>(0);
        spawn("last lines", move || drop((writer, finishing))).ok();
        finished.recv_timeout(LAST_LINES_WAIT).ok();
    }
}

/// Starts logging, unless the program has set up its own.
pub fn start_logging(format: LogFormat, verbose: bool) -> Log {
    let builder = NonBlockingBuilder::default().buffered_lines_limit(WAITING_LINES);
    let (writer, guard) = builder.lossy(true).thread_name("log").finish(std::io::stderr());
    let level = if verbose { Level::DEBUG } else { Level::INFO };
    let logger =
        tracing_subscriber::fmt().with_max_level(level).with_target(false).with_writer(writer);
    match format {
        LogFormat::Text => logger.try_init().ok(),
        LogFormat::Json => logger.json().flatten_event(true).try_init().ok(),
    };
    Log { writer: Some(guard) }
}
