//! A program that opens no console still prints to the one that started it.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::ptr::null_mut;

use ledgehop_net::cli::Failure;
use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

/// Output that is redirected stays so.
pub(crate) fn join_console() {
    // SAFETY: it takes no pointers, and fails harmlessly if there is no console or one already.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// After a double click nothing shows what is printed, so a failure gets a box.
pub(crate) fn show_failure(title: &str, failure: &Failure) {
    if !io::stderr().as_raw_handle().is_null() {
        return;
    }
    let message = wide(&failure.message());
    let title = wide(title);
    // SAFETY: both strings end in a zero, and outlive the call.
    unsafe { MessageBoxW(null_mut(), message.as_ptr(), title.as_ptr(), MB_ICONERROR) };
}

fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}
