//! A browser: a canvas in a page, whose address is its command line.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fmt::Display;
use std::io;
use std::time::Duration;

use ledgehop_net::cli::{Failure, finish};
pub(crate) use ledgehop_platform::browser::devices::{close_keyboard, open_keyboard, prefer_touch};
pub(crate) use ledgehop_platform::browser::page::{pick_file, set_icon, take_file};
use ledgehop_platform::browser::sound::Clip;
pub(crate) use ledgehop_platform::browser::storage::{keep_note, take_note};
use ledgehop_platform::browser::{devices, page};
use macroquad::conf::Conf;

use super::devices::{MUSIC, Pad, Tone, Typing};

/// A stick at rest is seldom at zero, and browsers pass that on.
const DEAD_ZONE: f32 = 0.12;

pub(crate) fn arguments() -> Vec<OsString> {
    ["page".into()].into_iter().chain(page::arguments()).map(OsString::from).collect()
}

pub(crate) fn print(text: impl Display) {
    page::log(&text.to_string());
}

pub(crate) fn copy(text: &str) {
    macroquad::miniquad::window::clipboard_set(text);
    page::copy();
}

pub(crate) fn page_link() -> Option<String> {
    Some(page::link())
}

pub(crate) fn poll_keyboard() -> Option<Typing> {
    Some(match devices::poll_keyboard()? {
        devices::Typing::Changed(text) => Typing::Changed(text),
        devices::Typing::Entered => Typing::Entered,
    })
}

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
    page::set_title(&conf.miniquad_conf.window_title);
    macroquad::Window::from_config(conf, async {
        finish(frames.await.and(Err(Failure::Failed("reload the page to play again".into()))));
        // The browser goes on asking for frames, and macroquad would poll a finished future.
        std::future::pending().await
    });
    Ok(())
}

/// A canvas takes no composed text.
pub(crate) fn allow_composing(_is_allowed: bool) {}

pub(crate) fn save_picture(name: &str, bytes: &[u8]) -> io::Result<String> {
    page::download(name, bytes);
    Ok(name.into())
}

/// Recordings, for as long as the page is open. Its storage is too small for them.
#[derive(Default)]
pub(crate) struct Shelf(HashMap<String, Vec<u8>>);

impl Shelf {
    pub(crate) const MOST_BYTES: u64 = 25 << 20;

    pub(crate) fn open(_program: &str) -> Self {
        Self::default()
    }

    pub(crate) fn list(&self) -> Vec<(String, u64)> {
        self.0.iter().map(|(name, bytes)| (name.clone(), bytes.len() as u64)).collect()
    }

    pub(crate) fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.0.get(name).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    pub(crate) fn write(&mut self, name: &str, bytes: Vec<u8>) -> io::Result<()> {
        self.0.insert(name.into(), bytes);
        Ok(())
    }

    pub(crate) fn remove(&mut self, name: &str) -> io::Result<()> {
        self.0.remove(name);
        Ok(())
    }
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
