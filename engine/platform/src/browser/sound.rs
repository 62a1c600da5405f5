//! Sound, which the browser decodes and mixes. It is silent until the player's first gesture.

#[link(wasm_import_module = "ledgehop")]
unsafe extern "C" {
    fn sound_load(file: *const u8, length: usize) -> u32;
    fn sound_from_samples(samples: *const f32, count: usize, sample_rate: u32) -> u32;
    safe fn sound_play(clip: u32, volume: f32, pan: f32, pitch: f32);
    safe fn sound_loop(clip: u32, volume: f32);
}

/// A sound that the page has taken. Until a file is decoded, playing it does nothing.
#[derive(Clone, Copy)]
pub struct Clip(u32);

impl Clip {
    /// Starts to decode a file.
    pub fn load(file: &[u8]) -> Self {
        // SAFETY: the page copies the file during the call.
        Self(unsafe { sound_load(file.as_ptr(), file.len()) })
    }

    /// Takes at least one sample, in one channel, at a rate from 8 to 96 kHz.
    pub fn from_samples(samples: &[f32], sample_rate: u32) -> Self {
        // SAFETY: the page copies the samples during the call.
        Self(unsafe { sound_from_samples(samples.as_ptr(), samples.len(), sample_rate) })
    }

    /// Plays it once, from -1 on the left to 1 on the right, and `pitch` times as fast.
    pub fn play(self, volume: f32, pan: f32, pitch: f32) {
        sound_play(self.0, volume, pan, pitch);
    }

    /// Starts it looping unless it is looping already. A volume of 0 stops it. Call this on every
    /// frame, because a loop cannot start until the browser allows sound.
    pub fn set_loop_volume(self, volume: f32) {
        sound_loop(self.0, volume);
    }
}
