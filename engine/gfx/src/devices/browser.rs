//! A browser's devices: a canvas in a page.

use std::collections::HashMap;
use std::time::Duration;

use ledgehop_net::cli::{Failure, finish};
use ledgehop_platform::browser::sound::Clip;
use ledgehop_platform::browser::{devices, page};
use macroquad::conf::Conf;

use super::input::{MUSIC, Pad, Tone};

/// A stick at rest is seldom at zero, and browsers pass that on.
const DEAD_ZONE: f32 = 0.12;

/// The browser sets the pace.
pub(crate) fn shortest_frame() -> Duration {
    Duration::ZERO
}

pub(crate) fn check_display() -> Result<(), Failure> {
    Ok(())
}

/// Returns at once, and leaves the browser to run `frames`.
pub(crate) fn open_window(
    conf: Conf,
    frames: impl Future<Output = Result<(), Failure>> + 'static,
) -> Result<(), Failure> {
    macroquad::Window::from_config(conf, async {
        finish(frames.await.and(Err(Failure::Failed("reload the page to play again".into()))));
        // The browser goes on asking for frames, and macroquad would poll a finished future.
        std::future::pending().await
    });
    Ok(())
}

/// A canvas takes no composed text.
pub(crate) fn allow_composing(_is_allowed: bool) {}

pub(crate) struct Gamepads;

impl Gamepads {
    pub(crate) fn new() -> Self {
        Self
    }

    pub(crate) fn poll(&mut self) -> Vec<Pad> {
        let convert = |pad: devices::Gamepad| Pad {
            buttons: pad.buttons,
            axes: pad.axes.map(|lean| if lean.abs() < DEAD_ZONE { 0.0 } else { lean }),
            triggers: pad.triggers,
        };
        devices::gamepads().into_iter().filter(|_| devices::have_focus()).map(convert).collect()
    }
}

#[derive(Default)]
pub(crate) struct SystemFonts {}

impl SystemFonts {
    /// A line of white text for a box of this size: its width, and its RGBA pixels.
    pub(crate) fn draw(&mut self, text: &str, size: [u16; 2]) -> Option<(u16, Vec<u8>)> {
        Some((size[0], page::draw_text(text, size)?))
    }
}

pub(crate) struct Speaker {
    clips: HashMap<&'static str, Clip>,
    effects_volume: std::cell::Cell<f32>,
}

impl Speaker {
    pub(crate) fn open(files: &[(&'static str, &'static [u8])]) -> Option<Self> {
        let clips = files.iter().map(|&(name, file)| (name, Clip::load(file))).collect();
        Some(Self { clips, effects_volume: 0.0.into() })
    }

    /// Each is a gain, from 0 to 1.
    pub(crate) fn set_volumes(&self, effects: f32, music: f32) {
        self.effects_volume.set(effects);
        if let Some(clip) = self.clips.get(MUSIC) {
            clip.keep_looping(music);
        }
    }

    pub(crate) fn play(&self, name: &str, tone: Tone) {
        if let Some(clip) = self.clips.get(name) {
            clip.play(tone.volume * self.effects_volume.get(), tone.pan, tone.pitch);
        }
    }
}
