//! `cargo ledgehop`: builds a Ledgehop game for the browser.

mod project;
mod web;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo")]
enum Cargo {
    /// Builds a Ledgehop game for the browser
    #[command(subcommand, version)]
    Ledgehop(Task),
}

#[derive(clap::Subcommand)]
enum Task {
    /// Build the game's page into target/web
    Web(web::Flags),
}

fn main() -> ExitCode {
    let Cargo::Ledgehop(task) = Cargo::parse();
    let result = match task {
        Task::Web(flags) => web::build(&flags),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
