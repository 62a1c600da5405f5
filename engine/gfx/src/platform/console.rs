//! Everywhere but on Windows, what a program prints needs no arranging.

use ledgehop_net::cli::Failure;

pub(crate) fn join_console() {}

pub(crate) fn show_failure(_title: &str, _failure: &Failure) {}
