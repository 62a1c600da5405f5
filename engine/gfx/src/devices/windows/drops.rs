//! Files that are dropped on the window. miniquad reads each one whole and panics on a folder, so it
//! is not told of them.

use std::cell::Cell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, TRUE, WPARAM};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Shell::{
    DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{EnumThreadWindows, WM_DROPFILES};
use windows_sys::core::BOOL;

const LONGEST_PATH: u32 = 32_768;

thread_local! {
    static DROPPED: Cell<Option<PathBuf>> = const { Cell::new(None) };
}

/// Call it on the thread of the open window.
pub(crate) fn listen(_window: Option<u32>) {
    // SAFETY: the callback has the signature that is asked for, and needs no data.
    unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(listen_to), 0) };
}

pub(crate) fn take() -> Option<PathBuf> {
    DROPPED.take()
}

unsafe extern "system" fn listen_to(window: HWND, _: LPARAM) -> BOOL {
    // SAFETY: the window is this thread's, and the callback needs no data.
    unsafe { SetWindowSubclass(window, Some(handle), 0, 0) };
    TRUE
}

unsafe extern "system" fn handle(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
    _subclass: usize,
    _data: usize,
) -> LRESULT {
    if message != WM_DROPFILES {
        // SAFETY: the message is passed on as it came.
        return unsafe { DefSubclassProc(window, message, first, second) };
    }
    let files = first as HDROP;
    let mut path = vec![0; LONGEST_PATH as usize];
    // SAFETY: this message carries a list of files, and `path` is as long as is said.
    let length = unsafe { DragQueryFileW(files, 0, path.as_mut_ptr(), LONGEST_PATH) };
    // SAFETY: the list is this handler's to free, and is not used again.
    unsafe { DragFinish(files) };
    path.truncate(length as usize);
    DROPPED.set((length > 0).then(|| OsString::from_wide(&path).into()));
    0
}
