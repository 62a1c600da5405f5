//! `cargo ledgehop`: starts a Ledgehop game, runs it as it changes, builds it for the browser, and ships it.

mod dev;
mod files;
mod icon;
mod licences;
mod new;
mod project;
mod ship;
mod toolchain;
mod wasm;
mod web;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo")]
enum Cargo {
    /// Starts a Ledgehop game, runs it as it changes, builds it for the browser, and ships it
    #[command(subcommand, version)]
    Ledgehop(Task),
}

#[derive(clap::Subcommand)]
enum Task {
    /// Make a working game in a new folder
    New(new::NewFlags),
    /// Run a server and windows, and keep their match going as the game's files change
    Dev(dev::DevFlags),
    /// Build the game's page into target/web
    Web(web::WebFlags),
    /// Make archives for Linux, Windows and the web, in target/ship
    Ship(ship::ShipFlags),
    /// Write the licences of what the game's server contains into target/licenses, for a container
    Licenses(project::Choice),
}

fn main() -> ExitCode {
    let Cargo::Ledgehop(task) = Cargo::parse();
    let result = match task {
        Task::New(flags) => new::run(&flags),
        Task::Dev(flags) => dev::run(&flags),
        Task::Web(flags) => web::run(&flags),
        Task::Ship(flags) => ship::run(&flags),
        Task::Licenses(choice) => licences::run(&choice),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

#[test]
fn the_flags_of_every_task_fit_together() {
    <Cargo as clap::CommandFactory>::command().debug_assert();
}
