//! A sound, and how to play it.

/// One of the [`App`](crate::App)'s sounds, for [`Canvas::sound`](crate::Canvas::sound).
#[derive(Clone, Copy, Debug)]
pub struct Sound<'a> {
    pub(super) name: &'a str,
    pub(super) volume: f32,
    pub(super) pitch: f32,
    pub(super) place: Option<[f32; 2]>,
}

/// NaN becomes the least.
pub(super) fn within(value: f32, least: f32, most: f32) -> f32 {
    if value > least { value.min(most) } else { least }
}

impl<'a> Sound<'a> {
    /// The sound with this name, as it was recorded.
    pub const fn new(name: &'a str) -> Self {
        Self { name, volume: 1.0, pitch: 1.0, place: None }
    }

    /// From 0 to 4 times as loud.
    #[must_use]
    pub fn volume(self, volume: f32) -> Self {
        Self { volume: within(volume, 0.0, 4.0), ..self }
    }

    /// From 1/8 to 8 times as high and as fast. 2 is an octave up.
    #[must_use]
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch: within(pitch, 0.125, 8.0), ..self }
    }

    /// From a place in the world: to one side, and more faintly off the screen.
    #[must_use]
    pub fn at(self, point: [f32; 2]) -> Self {
        Self { place: Some(point), ..self }
    }
}
