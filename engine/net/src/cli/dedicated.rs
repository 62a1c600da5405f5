//! The dedicated server as a program.

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use ledgehop_core::Rules;

use super::flags::ServerFlags;
use super::process::{Failure, finish, interrupts, parse_flags};
use super::{console, logging, memory};
use crate::Server;

/// Runs a dedicated server for any of `games`, by the command line, until Ctrl-C or SIGTERM. The
/// first game is the default. Return the result from `main`.
pub fn serve(games: &[Rules]) -> ExitCode {
    finish(run(games))
}

fn run(games: &[Rules]) -> Result<(), Failure> {
    let flags = parse_flags::<ServerFlags>(std::env::args_os())?.over_config_file()?;
    let _log = logging::start_logging(flags.log_format.unwrap_or_default(), flags.verbose);
    let (rules, settings) = flags.settings(games)?;
    let interrupted = interrupts();
    let server = Arc::new(Server::start(rules, settings)?);
    // Nobody may be reading, which is no reason to stop.
    writeln!(std::io::stdout(), "listening on {}", server.address()).ok();
    if let Some(address) = server.web_address() {
        writeln!(std::io::stdout(), "web on http://{address}/").ok();
    }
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
