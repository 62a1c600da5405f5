//! The whole of a dedicated server's `main`.

use std::process::ExitCode;

use ledgehop_core::Rules;

use crate::cli::{Failure, ProgramInfo, finish};

/// Runs a dedicated server for any of `games`, by the command line, until Ctrl-C or SIGTERM. The
/// first game is the default, and names the program. Return the result from `main`.
pub fn serve(games: &[Rules]) -> ExitCode {
    run_for(ProgramInfo { title: games.first().map_or("", Rules::name), version: None, games })
}

/// As [`serve`], for a program with a title and a version of its own. The title, such as
/// `Star Catcher`, names the program, its rooms and the folder that its bans are saved in.
pub fn serve_as(title: &str, version: &str, games: &[Rules]) -> ExitCode {
    run_for(ProgramInfo { title, version: Some(version), games })
}

fn run_for(program: ProgramInfo) -> ExitCode {
    finish(match program.games {
        [] => Err(Failure::Failed("this server was built with no game".into())),
        #[cfg(target_family = "wasm")]
        _ => Err(Failure::Failed("a browser cannot be a server".into())),
        #[cfg(not(target_family = "wasm"))]
        _ => crate::dedicated::run(program),
    })
}
