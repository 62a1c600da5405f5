//! Sound, which the browser decodes and mixes. It is silent until the player's first gesture.

#[link(wasm_import_module = "ledgehop")]
unsafe extern "C" {
    fn sound_load(file: *const u8, length: usize) -> u32;
    safe fn sound_play(clip: u32, volume: f32, pan: f32, pitch: f32);
    safe fn sound_loop(clip: u32, volume: f32);
}

/// A sound file that the page has taken. Until it is decoded, playing it does nothing.
#[derive(Clone, Copy)]
pub struct Clip(u32);

impl Clip {
    /// Starts to decode a file.
    pub fn load(file: &[u8]) -> Self {
        // SAFETY: the page copies the file during the call.
        Self(unsafe { sound_load(file.as_ptr(), file.len()) })
    }

    /// Plays it once, from -1 on the left to 1 on the right, and `pitch` times as fast.
    pub fn play(self, volume: f32, pan: f32, pitch: f32) {
        sound_play(self.0, volume, pan, pitch);
    }

    /// Keeps it playing in a loop, at this volume. Only one clip does.
    pub fn keep_looping(self, volume: f32) {
        sound_loop(self.0, volume);
    }
}
