//! Log lines in the browser's console.

use std::io::{self, Write};

use crate::browser::page;

/// The console takes each line at once, so there is nothing to wait for.
pub struct LogGuard;

pub(super) struct Console;

impl Write for Console {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        page::log(String::from_utf8_lossy(line).trim_end());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn log_writer() -> (fn() -> Console, LogGuard) {
    (|| Console, LogGuard)
}
