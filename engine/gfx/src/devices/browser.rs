//! A browser's devices: a canvas in a page.

use std::time::Duration;

use ledgehop_net::cli::{Failure, finish};
pub(crate) use ledgehop_platform::browser::devices::{allow_composing, copy};
pub(crate) use ledgehop_platform::browser::sound::Clip;
use ledgehop_platform::browser::{devices, page};
use macroquad::conf::Conf;

use super::input::{Pad, Tone};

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

/// A page's text field takes a paste by itself.
pub(crate) fn paste() -> Option<String> {
    None
}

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

/// The browser decodes the file later, so a damaged file gives a clip that stays silent.
pub(crate) fn clip_from_file(file: &[u8]) -> Option<Clip> {
    Some(Clip::load(file))
}

pub(crate) fn clip_from_samples(samples: &[f32], sample_rate: u32) -> Clip {
    Clip::from_samples(samples, sample_rate)
}

pub(crate) struct AudioOutput;

impl AudioOutput {
    pub(crate) fn open() -> Option<Self> {
        Some(Self)
    }

    /// The browser follows a change of device by itself.
    pub(crate) fn reopen_if_lost(&mut self) {}

    pub(crate) fn play(&self, clip: &Clip, tone: Tone) {
        clip.play(tone.volume, tone.pan, tone.pitch);
    }

    /// Starts `clip` looping unless it is looping already. A volume of 0 stops it.
    pub(crate) fn set_loop_volume(&self, clip: &Clip, volume: f32) {
        clip.set_loop_volume(volume);
    }
}
