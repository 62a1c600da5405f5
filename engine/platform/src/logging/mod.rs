//! Structured logs, on stderr or in a browser's console.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[cfg(target_family = "wasm")]
use self::browser::{LogGuard, log_writer};
#[cfg(not(target_family = "wasm"))]
use self::desktop::{LogGuard, log_writer};
use crate::IS_BROWSER;

/// Crates that log whatever a stranger makes them do.
const TALKATIVE: [&str; 6] = ["str0m", "is::", "dimpl", "sctp_proto", "hyper", "tower_http"];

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

/// Starts logging, unless the program has set up its own.
pub fn start_logging(format: LogFormat, verbose: bool) -> LogGuard {
    let (writer, guard) = log_writer();
    let level = if verbose { LevelFilter::DEBUG } else { LevelFilter::INFO };
    let quiet = TALKATIVE.map(|name| (name, LevelFilter::OFF));
    let filtered =
        tracing_subscriber::registry().with(Targets::new().with_default(level).with_targets(quiet));
    let lines = tracing_subscriber::fmt::layer().with_target(false).with_writer(writer);
    match format {
        _ if IS_BROWSER => filtered.with(lines.without_time()).try_init().ok(),
        LogFormat::Text => filtered.with(lines).try_init().ok(),
        LogFormat::Json => filtered.with(lines.json().flatten_event(true)).try_init().ok(),
    };
    guard
}
