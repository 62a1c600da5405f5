//! The whole of a dedicated server's `main`.

use std::process::ExitCode;

use ledgehop_core::Rules;

use crate::cli::finish;

/// Runs a dedicated server for any of `games`, by the command line, until Ctrl-C or SIGTERM. The
/// first game is the default. Return the result from `main`.
pub fn serve(games: &[Rules]) -> ExitCode {
    finish(run(games))
}

#[cfg(not(target_family = "wasm"))]
use crate::dedicated::run;

#[cfg(target_family = "wasm")]
fn run(_: &[Rules]) -> Result<(), crate::cli::Failure> {
    Err(crate::cli::Failure::Failed("a browser cannot be a server".into()))
}
