//! Phosphor's dedicated server.

#[expect(dead_code, reason = "the window reads the rest")]
mod rules;

fn main() -> std::process::ExitCode {
    ledgehop_net::serve_as("Phosphor", "1.0", &[ledgehop_core::Rules::of::<rules::Phosphor>()])
}
