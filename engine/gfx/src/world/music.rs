//! A piece of music, and how to change to it.

use super::sound::within;
use crate::audio::DEFAULT_FADE_S;

/// What should be playing, for [`Canvas::music`](crate::Canvas::music).
///
/// ```
/// use ledgehop_gfx::{Canvas, Music};
///
/// fn choose_music(canvas: &Canvas, boss_health: Option<u32>) {
///     canvas.music(match boss_health {
///         None => Music::new("caves"),
///         Some(0) => Music::SILENCE.fade(3.0),
///         Some(_) => Music::new("boss").fade(0.3),
///     });
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Music<'a> {
    pub(super) name: Option<&'a str>,
    pub(super) volume: f32,
    pub(super) fade_s: f32,
}

impl<'a> Music<'a> {
    /// No music. What was playing fades out over one second.
    pub const SILENCE: Self = Self { name: None, volume: 1.0, fade_s: DEFAULT_FADE_S };

    /// The [`App`](crate::App)'s sound with this name, in a loop. It fades in over one second, while
    /// what was playing fades out. A name that no sound has is silence.
    pub const fn new(name: &'a str) -> Self {
        Self { name: Some(name), ..Self::SILENCE }
    }

    /// Sets how long the cross-fade takes, from 0 to 60 seconds.
    #[must_use]
    pub fn fade(self, seconds: f32) -> Self {
        Self { fade_s: within(seconds, 0.0, 60.0), ..self }
    }

    /// From 0 to 1 times the player's music volume. A change of volume fades too, so a view can
    /// lower the music under a dialogue. At 0 the piece stops.
    #[must_use]
    pub fn volume(self, volume: f32) -> Self {
        Self { volume: within(volume, 0.0, 1.0), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fade_or_a_volume_out_of_range_is_brought_into_range() {
        let limited = |value| {
            let Music { fade_s, volume, .. } = Music::new("a").fade(value).volume(value);
            [fade_s, volume]
        };
        assert_eq!([f32::NAN, -1.0, f32::INFINITY].map(limited), [[0.0; 2], [0.0; 2], [60.0, 1.0]]);
    }
}
