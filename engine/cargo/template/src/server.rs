//! The dedicated server.

mod map;
mod rules;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use ledgehop_core::Rules;

fn main() -> ExitCode {
    ledgehop_net::serve_as("Starter", env!("CARGO_PKG_VERSION"), &[Rules::of::<rules::Gems>()])
}
