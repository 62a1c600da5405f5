//! The dedicated server as a program, and what every executable shares: exit statuses and Ctrl-C.

mod console;
pub(crate) mod flags;
pub(crate) mod logging;
mod memory;

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use flags::ServerFlags;
use ledgehop_core::{Rules, printable};

use crate::{Error, Server};

/// Why a program stops with an error.
#[derive(Debug)]
pub enum Failure {
    /// It was used wrongly: exit status 2.
    Usage(String),
    /// It could not do what was asked: exit status 1.
    Failed(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Setting(_) => Self::Usage(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

/// Prints a failure as one line, and gives the exit status.
pub fn finish(result: Result<(), Failure>) -> ExitCode {
    let (status, message) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Failed(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
    };
    writeln!(std::io::stderr(), "error: {}", printable(&message)).ok();
    ExitCode::from(status)
}

/// Reads the command line. For `--help` and `--version` it prints and exits.
pub fn parse_flags<T: clap::Parser>() -> Result<T, Failure> {
    T::try_parse().map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        let text = error.render().to_string();
        let lines = text
            .lines()
            .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        let cause = Vec::from_iter(lines.map(str::trim).filter(|line| !line.is_empty()))
            .join("; ")
            .replace(":;", ":");
        Failure::Usage(format!("{}; see --help", cause.trim_start_matches("error: ")))
    })
}

/// A flag that Ctrl-C and SIGTERM set, waking the calling thread. A second one exits at once.
pub fn interrupts() -> Arc<AtomicBool> {
    let (interrupted, waiter) = (Arc::<AtomicBool>::default(), std::thread::current());
    let flag = interrupted.clone();
    let handled = ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
        waiter.unpark();
    });
    if let Err(error) = handled {
        tracing::warn!("Ctrl-C will not say goodbye to the others: {error}");
    }
    interrupted
}

/// Runs a dedicated server for any of `games`, by the command line, until Ctrl-C or SIGTERM. The
/// first game is the default. Return the result from `main`.
pub fn serve(games: &[Rules]) -> ExitCode {
    finish(run(games))
}

fn run(games: &[Rules]) -> Result<(), Failure> {
    let flags = parse_flags::<ServerFlags>()?.over_config_file()?;
    let _log = logging::start_logging(flags.log_format.unwrap_or_default(), flags.verbose);
    let (rules, settings) = flags.settings(games)?;
    let interrupted = interrupts();
    let server = Arc::new(Server::start(rules, settings)?);
    // Nobody may be reading, which is no reason to stop.
    writeln!(std::io::stdout(), "listening on {}", server.address()).ok();
    if let Some(address) = server.metrics_address() {
        tracing::info!("metrics are at http://{address}/metrics");
    }
    console::start(Arc::downgrade(&server))?;
    while !interrupted.load(Ordering::Relaxed) {
        if !server.is_running() {
            return Err(Failure::Failed(
                "the simulation has stopped; the message above says why".into(),
            ));
        }
        std::thread::park_timeout(Duration::from_secs(1));
        memory::release_unused();
    }
    tracing::info!("stopping");
    // The console may be in the middle of a command, and the last holder says the goodbyes.
    while Arc::strong_count(&server) > 1 {
        std::thread::yield_now();
    }
    Ok(())
}
