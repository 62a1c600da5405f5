//! The host's commands, typed into the server's terminal.

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use ledgehop_core::printable;

use super::operator::Operator;
use crate::Error;
use crate::limits::COMMAND_BYTES;
use crate::system::spawn;

/// Reads commands until the input ends, which does not stop the server.
pub(crate) fn start_console(operator: Arc<Operator>) -> Result<(), Error> {
    let console = move || {
        loop {
            wait_for_foreground();
            let mut line = Vec::new();
            let read = io::stdin().lock().take(COMMAND_BYTES).read_until(b'\n', &mut line);
            if matches!(read, Ok(0) | Err(_)) {
                return;
            }
            if line.len() as u64 == COMMAND_BYTES {
                tracing::warn!(
                    "a line of over {COMMAND_BYTES} bytes came on stdin, so no more commands are read"
                );
                return;
            }
            match operator.run(&String::from_utf8_lossy(&line)) {
                Ok(text) => io::stdout().write_all(text.as_bytes()),
                Err(why) => writeln!(io::stderr(), "error: {}", printable(&why)),
            }
            .ok();
        }
    };
    spawn("console", console).map(drop)
}

/// A background job that reads its terminal is stopped, and the whole server with it.
fn wait_for_foreground() {
    #[cfg(unix)]
    while rustix::termios::tcgetpgrp(io::stdin())
        .is_ok_and(|group| group != rustix::process::getpgrp())
    {
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
}
