//! White noise from MT19937, the Mersenne Twister.
//!
//! A short burst of noise takes some of its character from the very numbers in it. The effects were
//! tuned with this generator and this seed, so changing either changes how they sound.

const WORDS: usize = 624;
const MIDDLE: usize = 397;
const SEED: u32 = 1;

/// Gives the same samples every time.
pub(super) struct WhiteNoise {
    state: [u32; WORDS],
    at: usize,
}

impl WhiteNoise {
    /// This is the reference implementation's `init_by_array`, with a key of one word.
    pub(super) fn new() -> Self {
        let scramble = |word: u32, factor| (word ^ (word >> 30)).wrapping_mul(factor);
        let mut state = [19_650_218; WORDS];
        for at in 1..WORDS {
            state[at] = scramble(state[at - 1], 1_812_433_253).wrapping_add(at as u32);
        }
        for step in 0..2 * WORDS - 1 {
            let at = 1 + step % (WORDS - 1);
            state[at] = match step < WORDS {
                true => (state[at] ^ scramble(state[at - 1], 1_664_525)).wrapping_add(SEED),
                false => {
                    (state[at] ^ scramble(state[at - 1], 1_566_083_941)).wrapping_sub(at as u32)
                }
            };
            state[0] = state[WORDS - 1];
        }
        state[0] = 1 << 31;
        Self { state, at: 0 }
    }

    fn next_word(&mut self) -> u32 {
        let Self { state, at } = self;
        let next = (*at + 1) % WORDS;
        let joined = (state[*at] & 0x8000_0000) | (state[next] & 0x7fff_ffff);
        let mut word = state[(*at + MIDDLE) % WORDS] ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
        state[*at] = word;
        *at = next;
        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        word ^ (word >> 18)
    }

    /// From -1 to 1.
    pub(super) fn next_sample(&mut self) -> f32 {
        // The generator spends two words on a fraction, and an `f32` has room only for the first.
        let [high, _] = [self.next_word(), self.next_word()];
        high as f32 / 2_147_483_648.0 - 1.0
    }
}
