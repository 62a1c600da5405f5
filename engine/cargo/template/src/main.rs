//! The window. It hosts a room, or joins the one on this machine.

// Windows then opens no console beside it.
#![windows_subsystem = "windows"]

mod map;
mod rules;
mod view;

use std::process::ExitCode;

use ledgehop_gfx::App;

fn main() -> ExitCode {
    App::new::<view::GemsView>("Starter")
        .version(env!("CARGO_PKG_VERSION"))
        .icon(include_bytes!("../icon.png"))
        .run()
}
