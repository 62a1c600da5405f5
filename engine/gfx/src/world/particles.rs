//! Dust and sparks. They are only drawn, so they need not agree between machines.

use std::f32::consts::TAU;

use ledgehop_core::Rng;

use super::canvas::Canvas;
use crate::draw::{Animation, Color, Image};

const MOST_PARTICLES: usize = 1000;
/// A particle's speed falls to a third in this time.
const DRAG_S: f32 = 0.25;

/// A kind of particle: by default a small square that fades.
#[derive(Clone, Copy, Debug)]
pub struct Puff {
    color: Color,
    size: f32,
    seconds: f32,
    fall: f32,
    animation: Option<Animation>,
}

impl Puff {
    /// It is this many tiles across, and lasts for up to 0.45 s.
    pub const fn new(color: Color, size: f32) -> Self {
        Self { color, size, seconds: 0.45, fall: 0.0, animation: None }
    }

    /// Sets the longest that it lasts.
    #[must_use]
    pub const fn lasting(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    /// Makes it sink at this many tiles a second, or rise if that is negative.
    #[must_use]
    pub const fn falling(self, tiles_per_s: f32) -> Self {
        Self { fall: tiles_per_s, ..self }
    }

    /// Draws it from the [`Particles`]' sheet, going through these cells once in its life.
    #[must_use]
    pub const fn animated(self, animation: Animation) -> Self {
        Self { animation: Some(animation.once()), ..self }
    }
}

struct Particle {
    puff: Puff,
    position: [f32; 2],
    velocity: [f32; 2],
    age: f32,
    life: f32,
}

impl Particle {
    fn advance(&mut self, passed: f32) {
        self.velocity = self.velocity.map(|speed| speed * (-passed / DRAG_S).exp());
        self.position[0] += self.velocity[0] * passed;
        self.position[1] += (self.velocity[1] + self.puff.fall) * passed;
        self.age += passed;
    }
}

/// Up to 1,000 particles. Keep it in a view, and draw it on every frame.
#[derive(Default)]
pub struct Particles {
    sheet: Option<Image>,
    live: Vec<Particle>,
    rng: Rng,
}

impl Particles {
    /// With a sheet, for [`Puff::animated`]. The default has none, and draws only squares.
    pub fn with_sheet(sheet: Image) -> Self {
        Self { sheet: Some(sheet), ..Self::default() }
    }

    /// Throws `count` out from `position`, at up to `speed` tiles a second across and down.
    pub fn burst(&mut self, puff: Puff, position: [f32; 2], count: usize, speed: [f32; 2]) {
        let turn = self.rng.fraction() as f32;
        for at in 0..count.min(MOST_PARTICLES - self.live.len()) {
            let (sin, cos) = ((at as f32 / count as f32 + turn) * TAU).sin_cos();
            let vigour = 0.6 + 0.4 * self.rng.fraction() as f32;
            let velocity = [cos * speed[0] * vigour, sin * speed[1] * vigour];
            let life = puff.seconds * (1.0 + vigour) / 2.0;
            self.live.push(Particle { puff, position, velocity, age: 0.0, life });
        }
    }

    /// Call it on every frame, and it lets go of about `per_s` in a second.
    pub fn trickle(
        &mut self,
        puff: Puff,
        position: [f32; 2],
        per_s: f32,
        speed: [f32; 2],
        canvas: &Canvas,
    ) {
        let count = per_s * canvas.frame_time() + self.rng.fraction() as f32;
        self.burst(puff, position, count as usize, speed);
    }

    /// Draws them, and moves them on.
    pub fn draw(&mut self, canvas: &Canvas) {
        for Particle { puff, position, age, life, .. } in &self.live {
            let size = [puff.size; 2];
            match self.sheet.as_ref().zip(puff.animation) {
                Some((sheet, cells)) => {
                    let sprite = sheet.animate(cells, f64::from(age / life) * cells.seconds());
                    canvas.sprite(sprite.tint(puff.color), *position, size);
                }
                None => canvas.rect(*position, size, puff.color.faded(2.0 - 2.0 * age / life)),
            }
        }
        self.advance(canvas.frame_time());
    }

    fn advance(&mut self, passed: f32) {
        for particle in &mut self.live {
            particle.advance(passed);
        }
        self.live.retain(|particle| particle.age < particle.life);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_bounded_spreads_out_and_ends() {
        let mut particles = Particles::default();
        particles.burst(Puff::new(Color::WHITE, 0.1).lasting(1.0), [0.0; 2], 1500, [4.0, 0.0]);
        particles.advance(0.1);
        assert_eq!(particles.live.len(), 1000);
        assert!(particles.live.iter().any(|particle| particle.position[0].abs() > 0.2));
        particles.advance(0.9);
        assert_eq!(particles.live.len(), 0);
    }
}
