//! Colours.

/// Red, green, blue and alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// As a tint, it changes nothing.
    pub const WHITE: Self = Self::rgb(0xFFFFFF);
    /// The near-black of outlines and panels.
    pub const INK: Self = Self::rgb(0x1A1428);
    /// For text that matters less.
    pub const MUTED: Self = Self::rgb(0xB4AECB);
    /// For what is chosen or important.
    pub const GOLD: Self = Self::rgb(0xFFD65C);
    /// For good news.
    pub const GREEN: Self = Self::rgb(0x84E08A);
    /// For bad news.
    pub const RED: Self = Self::rgb(0xFF7A7A);

    /// An opaque colour written as `0xRRGGBB`.
    pub const fn rgb(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue, 255])
    }

    /// The colour of the player in `slot`.
    pub fn of_slot(slot: u8) -> Self {
        let first = [0xF05A5A, 0x50AAFA, 0xFACD46, 0xBE78F5];
        first.get(usize::from(slot)).map(|&hex| Self::rgb(hex)).unwrap_or_else(|| {
            // The golden angle keeps neighbouring slots far apart in hue.
            let hue = (f32::from(slot) * 0.618 + 0.9).fract();
            Self(macroquad::color::hsl_to_rgb(hue, 0.75, 0.68).into())
        })
    }

    /// This colour, with its alpha multiplied by `opacity`.
    #[must_use]
    pub fn faded(mut self, opacity: f32) -> Self {
        self.0[3] = (f32::from(self.0[3]) * opacity.clamp(0.0, 1.0)) as u8;
        self
    }

    pub(crate) fn native(self) -> macroquad::color::Color {
        self.0.into()
    }
}
