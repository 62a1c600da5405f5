//! A desktop or a server.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};

/// The command line, starting with the program's name.
pub fn arguments() -> Vec<OsString> {
    std::env::args_os().collect()
}

/// Prints a line. It is no error if the reader has gone, as it has after `| head`.
pub fn print(text: impl Display) {
    writeln!(io::stdout(), "{text}").ok();
}

/// Raises the limit on open files as far as the system lets it, and returns it.
pub fn raise_descriptor_limit() -> u64 {
    rlimit::increase_nofile_limit(1 << 16).unwrap_or(u64::MAX)
}

/// Calls `handler` on Ctrl-C and SIGTERM, and on SIGHUP unless `nohup` has had that ignored.
///
/// # Errors
/// If the program has a handler already.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    let was_ignored = ignore_hangups();
    ctrlc::set_handler(handler).map_err(io::Error::other)?;
    if was_ignored {
        ignore_hangups();
    }
    Ok(())
}

/// Ignores SIGHUP, and says whether it was ignored already.
#[cfg(unix)]
#[expect(unsafe_code, reason = "a signal's disposition has only a C interface")]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}

/// Tells the user why the program has stopped.
pub fn report_failure(message: &str) {
    writeln!(io::stderr(), "error: {message}").ok();
}
