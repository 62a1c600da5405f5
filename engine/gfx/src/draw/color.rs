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

    /// This colour, taken toward white or black until it has the contrast with `background` that WCAG asks
    /// of text.
    pub(crate) fn readable_on(self, background: Self) -> Self {
        let end = if background.luminance() < 0.18 { 255.0 } else { 0.0 };
        let mixed = |tenths: u8| {
            let [red, green, blue, alpha] = self.0;
            let mix = |part: u8| {
                (f32::from(part) + (end - f32::from(part)) * f32::from(tenths) / 10.0) as u8
            };
            Self([mix(red), mix(green), mix(blue), alpha])
        };
        (0..10).map(mixed).find(|color| color.contrast_with(background) >= 4.5).unwrap_or(mixed(10))
    }

    fn luminance(self) -> f32 {
        let linear = |part: u8| ((f32::from(part) / 255.0 + 0.055) / 1.055).powf(2.4);
        0.2126 * linear(self.0[0]) + 0.7152 * linear(self.0[1]) + 0.0722 * linear(self.0[2])
    }

    fn contrast_with(self, other: Self) -> f32 {
        let [ours, theirs] = [self, other].map(|color| color.luminance() + 0.05);
        ours.max(theirs) / ours.min(theirs)
    }

    pub(crate) fn native(self) -> macroquad::color::Color {
        self.0.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_is_made_readable_and_one_that_is_stays_as_it_is() {
        for background in [Color::INK, Color::WHITE] {
            for color in (0..=255).map(Color::of_slot).chain([Color::rgb(0x000080), Color::INK]) {
                assert!(color.readable_on(background).contrast_with(background) >= 4.5);
            }
        }
        assert_eq!(Color::GOLD.readable_on(Color::INK), Color::GOLD);
        assert!(Color::rgb(0x000080).contrast_with(Color::INK) < 1.5);
    }
}
