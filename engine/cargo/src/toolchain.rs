//! Whether this machine can build for a system, and if not, the command that lets it.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

pub(crate) const WEB: &str = "wasm32-unknown-unknown";
pub(crate) const MINGW: &str = "x86_64-pc-windows-gnu";

/// The Cargo that ran this tool.
pub(crate) fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// What a command prints. Its errors go to the user.
pub(crate) fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed");
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

fn rustc() -> Command {
    Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
}

/// This machine's target.
pub(crate) fn host() -> Result<String> {
    output_of(rustc().args(["--print", "host-tuple"]))
}

fn has_target(target: &str) -> Result<bool> {
    let folder = output_of(rustc().args(["--print", "target-libdir", "--target", target]))?;
    Ok(Path::new(&folder).is_dir())
}

fn succeeds(program: &str, arguments: &[&str]) -> bool {
    Command::new(program).args(arguments).output().is_ok_and(|output| output.status.success())
}

pub(crate) fn check_web() -> Result<()> {
    ensure!(has_target(WEB)?, "Rust cannot build for the web yet; run `rustup target add {WEB}`");
    Ok(())
}

pub(crate) fn check_linux() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "it is built only on Linux; run this there, or in WSL");
    ensure!(
        succeeds("pkg-config", &["--exists", "libudev"]),
        "gamepads need libudev's headers; run `sudo apt install libudev-dev pkg-config`"
    );
    Ok(())
}

pub(crate) fn check_mingw() -> Result<()> {
    let mut missing = Vec::new();
    if !has_target(MINGW)? {
        missing.push(format!("Rust cannot build for Windows yet; run `rustup target add {MINGW}`"));
    }
    if !succeeds("x86_64-w64-mingw32-g++", &["--version"]) {
        let install = if cfg!(target_os = "macos") {
            "brew install mingw-w64"
        } else {
            "sudo apt install g++-mingw-w64-x86-64-posix"
        };
        missing.push(format!("MinGW is missing; run `{install}`"));
    }
    if !missing.is_empty() {
        bail!(missing.join(". "));
    }
    Ok(())
}
