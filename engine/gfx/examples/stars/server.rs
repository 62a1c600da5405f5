//! The dedicated server.

mod rules;

fn main() -> std::process::ExitCode {
    ledgehop_net::serve(&[ledgehop_core::Rules::of::<rules::Stars>()])
}
