//! No bytes make a decoder, or what lies behind it, panic.

mod decoders;

use decoders::DECODERS;
use ledgehop_core::Rng;

fn mutated(seed: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = seed.to_vec();
    for _ in 0..rng.range(1..5) {
        let at = rng.range(0..bytes.len() as i32) as usize;
        match rng.range(0..4) {
            0 => bytes[at] ^= 1 << rng.range(0..8),
            1 => bytes[at] = [0, 0x7F, 0x80, 0xFF, b'9'][rng.range(0..5) as usize],
            2 => bytes.insert(at, rng.bits() as u8),
            _ => _ = bytes.remove(at),
        }
    }
    bytes
}

/// With `LEDGEHOP_SEEDS=FOLDER` it also writes each decoder's seeds there, for the fuzzer.
#[test]
fn every_decoder_survives_mutations_of_its_seeds() {
    for decoder in DECODERS {
        for (number, seed) in (0..).zip((decoder.seeds)()) {
            if let Some(folder) = std::env::var_os("LEDGEHOP_SEEDS") {
                let folder = std::path::Path::new(&folder).join(decoder.name);
                std::fs::create_dir_all(&folder).unwrap();
                std::fs::write(folder.join(format!("seed-{number}")), &seed).unwrap();
            }
            println!("{}, seed {number}", decoder.name);
            let mut rng = Rng::new(number);
            for _ in 0..40 {
                (decoder.read)(&mutated(&seed, &mut rng));
            }
        }
    }
}
