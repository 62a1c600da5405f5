//! A page, which has no signals and no descriptors.

use std::ffi::OsString;
use std::fmt::Display;
use std::io;

use crate::browser::page;

/// The command line that the page's address stands for, starting with a name for the program.
pub fn arguments() -> Vec<OsString> {
    ["page".into()].into_iter().chain(page::arguments()).map(OsString::from).collect()
}

/// Prints a line in the browser's console.
pub fn print(text: impl Display) {
    page::log(&text.to_string());
}

/// A page has no limit on open files.
pub fn raise_descriptor_limit() -> u64 {
    u64::MAX
}

/// A page is never interrupted, so the handler is never called.
///
/// # Errors
/// Never, in a page.
pub fn on_interrupt(_handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    Ok(())
}

/// Tells the user why the program has stopped.
pub fn report_failure(message: &str) {
    page::fail(&format!("The game has stopped: {message}."));
}
