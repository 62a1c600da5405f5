//! Structured logs on stderr, written by a thread of their own so that a stuck reader stalls no tick.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossbeam::channel::{self, Sender};
use tracing::Level;

/// Lines that may wait for the reader. More are dropped.
const WAITING_LINES: usize = 1024;
const FLUSH_PATIENCE: Duration = Duration::from_millis(200);

/// How log lines are written.
#[derive(Clone, Copy, Debug, Default, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LogFormat {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
}

#[derive(Clone)]
struct Queue(Sender<Vec<u8>>);

impl Write for Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.try_send(line.into()).ok();
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Dropping it waits briefly for the last lines to be written.
pub struct Log(Queue);

impl Drop for Log {
    fn drop(&mut self) {
        // Once the writer has taken this, it has written all that came before.
        self.0.0.try_send(Vec::new()).ok();
        let started = Instant::now();
        while !self.0.0.is_empty() && started.elapsed() < FLUSH_PATIENCE {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

/// Starts logging, unless the program has set up its own.
pub fn start_logging(format: LogFormat, verbose: bool) -> Log {
    let (sender, lines) = channel::bounded::<Vec<u8>>(WAITING_LINES);
    crate::server::spawn("log", move || {
        lines.iter().for_each(|line| drop(io::stderr().write_all(&line)))
    })
    .ok();
    let queue = Queue(sender);
    let writer = queue.clone();
    let level = if verbose { Level::DEBUG } else { Level::INFO };
    let logger = tracing_subscriber::fmt()
        .with_max_level(level)
        .with_target(false)
        .with_writer(move || writer.clone());
    match format {
        LogFormat::Text => logger.try_init().ok(),
        LogFormat::Json => logger.json().flatten_event(true).try_init().ok(),
    };
    Log(queue)
}
