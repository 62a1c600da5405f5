//! Everywhere but on X11, miniquad's own keys follow their places and compose text.

use super::input::Keystroke;

pub(crate) enum Keyboard {}

impl Keyboard {
    pub(crate) fn opening_title(title: &str) -> String {
        title.into()
    }

    pub(crate) fn open(_title: &str) -> Option<Self> {
        None
    }

    pub(crate) fn window(&self) -> u32 {
        match *self {}
    }

    pub(crate) fn goes_elsewhere(&self) -> bool {
        match *self {}
    }

    pub(crate) fn poll(&mut self) -> Vec<Keystroke> {
        match *self {}
    }
}
