//! Squash and stretch.

use std::collections::BTreeMap;

use ledgehop_core::BodyId;

/// A squash shrinks to a third in this time.
const FADE_S: f64 = 0.07;
const KEPT_S: f64 = 0.5;

/// Bodies that are out of shape for a moment, as after a jump or a landing.
#[derive(Default)]
pub struct Squashes(BTreeMap<BodyId, ([f32; 2], f64)>);

impl Squashes {
    /// Makes a body `scale` times as wide and as tall at [`Canvas::time`](crate::Canvas::time) `now`.
    pub fn start(&mut self, body: impl Into<BodyId>, scale: [f32; 2], now: f64) {
        self.0.retain(|_, (_, since)| now - *since < KEPT_S);
        self.0.insert(body.into(), (scale, now));
    }

    /// What to multiply its width and height by.
    pub fn scale(&self, body: impl Into<BodyId>, now: f64) -> [f32; 2] {
        let Some(&(scale, since)) = self.0.get(&body.into()) else { return [1.0; 2] };
        scale.map(|factor| 1.0 + (factor - 1.0) * ((since - now) / FADE_S).exp() as f32)
    }
}
