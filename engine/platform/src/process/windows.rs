//! Output on Windows, from a program that has a window and no console of its own.

#![expect(unsafe_code, reason = "Windows is reached through a C interface")]

use std::io;
use std::os::windows::io::AsRawHandle;
use std::ptr::null_mut;

use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

/// Sends output to the console that started the program, unless the output is redirected.
pub fn join_console() {
    // SAFETY: it takes no pointers, and fails harmlessly if there is no console or one already.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Shows a failure in a message box if nothing shows what is printed, as after a double click.
pub fn show_failure(title: &str, message: &str) {
    if !io::stderr().as_raw_handle().is_null() {
        return;
    }
    let message = wide(message);
    let title = wide(title);
    // SAFETY: both strings end in a zero, and outlive the call.
    unsafe { MessageBoxW(null_mut(), message.as_ptr(), title.as_ptr(), MB_ICONERROR) };
}

fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}
