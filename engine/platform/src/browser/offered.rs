//! Bytes from the page. It keeps them and gives their length, so that room can be made first.

#[link(wasm_import_module = "ledgehop")]
unsafe extern "C" {
    fn offered_take(into: *mut u8, length: usize);
}

/// The bytes that a call has just offered. A negative length means that it had none.
pub(crate) fn bytes(length: i32) -> Option<Vec<u8>> {
    let mut bytes = vec![0; length.try_into().ok()?];
    // SAFETY: the page writes at most `length` bytes.
    unsafe { offered_take(bytes.as_mut_ptr(), bytes.len()) };
    Some(bytes)
}

pub(crate) fn text(length: i32) -> Option<String> {
    bytes(length).map(|bytes| String::from_utf8_lossy(&bytes).into())
}
