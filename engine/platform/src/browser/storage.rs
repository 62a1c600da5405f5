//! Text that outlives the page.

use super::offered;

#[link(wasm_import_module = "ledgehop")]
unsafe extern "C" {
    fn storage_read(name: *const u8, name_length: usize) -> i32;
    fn storage_write(name: *const u8, name_length: usize, text: *const u8, length: usize) -> i32;
    fn storage_remove(name: *const u8, name_length: usize);
    safe fn storage_names() -> i32;
    safe fn storage_take_note() -> i32;
    fn storage_keep_note(text: *const u8, length: usize);
}

/// What this site has saved under `name`.
pub fn read(name: &str) -> Option<String> {
    // SAFETY: the page only reads the name, during the call.
    offered::text(unsafe { storage_read(name.as_ptr(), name.len()) })
}

/// Saves `text` under `name`, whole or not at all.
///
/// # Errors
/// The browser's reason, if its storage is full or turned off.
pub fn write(name: &str, text: &str) -> Result<(), String> {
    // SAFETY: the page only reads the two, during the call.
    let why = unsafe { storage_write(name.as_ptr(), name.len(), text.as_ptr(), text.len()) };
    offered::text(why).map_or(Ok(()), Err)
}

/// Deletes what this site has saved under `name`.
pub fn remove(name: &str) {
    // SAFETY: the page only reads the name, during the call.
    unsafe { storage_remove(name.as_ptr(), name.len()) }
}

/// Every name that this site has saved something under.
pub fn names() -> Vec<String> {
    offered::text(storage_names()).unwrap_or_default().lines().map(String::from).collect()
}

/// The note that this tab kept before it was reloaded.
pub fn take_note() -> Option<String> {
    offered::text(storage_take_note())
}

/// Keeps a note for when this tab is reloaded. No other tab gets it.
pub fn keep_note(text: &str) {
    // SAFETY: the page only reads the text, during the call.
    unsafe { storage_keep_note(text.as_ptr(), text.len()) }
}
