//! What every executable shares: flags, exit statuses and Ctrl-C.

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::error::ErrorKind;
use ledgehop_core::printable;
use ledgehop_platform::{IS_BROWSER, process};

use super::program::ProgramInfo;
use crate::Error;

/// Why a program stops with an error.
#[derive(Debug)]
#[non_exhaustive]
pub enum Failure {
    /// The program was used wrongly: exit status 2.
    Usage(String),
    /// The program could not do what was asked: exit status 1.
    Failed(String),
}

impl Failure {
    /// The failure's cause, fit for a terminal.
    pub fn message(&self) -> String {
        let (Self::Usage(message) | Self::Failed(message)) = self;
        printable(message)
    }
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
    let Err(failure) = result else { return ExitCode::SUCCESS };
    process::report_failure(&failure.message());
    ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
}

/// Reads a command line. For `--help` and `--version` it prints and exits.
pub fn parse_flags<T: clap::Parser>(
    words: &[OsString],
    program: ProgramInfo,
) -> Result<T, Failure> {
    let command = || program.label(T::command());
    let matches = match command().try_get_matches_from(words) {
        // Tailoring loads a level, so it waits until help is asked for.
        Err(error) if error.kind() == ErrorKind::DisplayHelp && !IS_BROWSER => {
            program.tailor(command()).try_get_matches_from(words)
        }
        matches => matches,
    };
    matches.and_then(|matches| T::from_arg_matches(&matches)).map_err(|error| {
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
        let advice = if IS_BROWSER { "check the page's address" } else { "see --help" };
        Failure::Usage(format!("{}; {advice}", cause.trim_start_matches("error: ")))
    })
}

/// A flag that Ctrl-C and SIGTERM set, waking the calling thread. A second one exits at once.
pub fn interrupts() -> Arc<AtomicBool> {
    let interrupted = Arc::<AtomicBool>::default();
    let waiter = std::thread::current();
    let flag = interrupted.clone();
    let handled = process::on_interrupt(move || {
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
