//! Fuzzes the decoder that `DECODER` names. `run` does so for each in turn.

#![no_main]

#[expect(dead_code, reason = "the tests write the seeds")]
#[path = "../server/tests/hostile/decoders.rs"]
mod decoders;

use std::sync::LazyLock;

static READ: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("DECODER").unwrap_or_default();
    let found = decoders::DECODERS.iter().find(|decoder| decoder.name == name);
    found.expect("DECODER names one of the decoders").read
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READ(bytes));
