//! The browser's randomness, for every version of `getrandom` that the engine's crates use.

#[link(wasm_import_module = "ledgehop")]
unsafe extern "C" {
    fn random_fill(into: *mut u8, length: usize);
}

#[unsafe(no_mangle)]
unsafe extern "Rust" fn __getrandom_v03_custom(
    into: *mut u8,
    length: usize,
) -> Result<(), getrandom::Error> {
    // SAFETY: `getrandom` passes `length` writable bytes.
    unsafe { random_fill(into, length) };
    Ok(())
}

fn fill(bytes: &mut [u8]) -> Result<(), getrandom_older::Error> {
    // SAFETY: the page writes only within the slice.
    unsafe { random_fill(bytes.as_mut_ptr(), bytes.len()) };
    Ok(())
}

getrandom_older::register_custom_getrandom!(fill);
