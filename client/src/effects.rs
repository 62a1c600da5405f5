//! Dust and sparkles. They are only drawn, so they need not agree between machines.

use ledgehop_core::Rng;
use ledgehop_gfx::{Canvas, Color, Image};

const MOST_PARTICLES: usize = 400;
const FRAMES: f32 = 4.0;

#[derive(Clone, Copy)]
pub(crate) enum Puff {
    Dust,
    Sparkle(Color),
}

struct Particle {
    puff: Puff,
    position: [f32; 2],
    velocity: [f32; 2],
    age: f32,
    life: f32,
}

pub(crate) struct Effects {
    sheet: Image,
    particles: Vec<Particle>,
    rng: Rng,
}

impl Effects {
    pub(crate) fn new(sheet: Image) -> Self {
        Self { sheet, particles: Vec::new(), rng: Rng::new(1) }
    }

    /// Throws `count` particles out from `position`, at up to `speed` tiles a second each way.
    pub(crate) fn burst(&mut self, puff: Puff, position: [f32; 2], count: usize, speed: [f32; 2]) {
        let turn = self.rng.fraction() as f32;
        for at in 0..count.min(MOST_PARTICLES - self.particles.len()) {
            let (sin, cos) = ((at as f32 / count as f32 + turn) * std::f32::consts::TAU).sin_cos();
            let vigour = 0.6 + 0.4 * self.rng.fraction() as f32;
            let velocity = [cos * speed[0] * vigour, sin * speed[1] * vigour];
            self.particles.push(Particle {
                puff,
                position,
                velocity,
                age: 0.0,
                life: 0.2 + 0.25 * vigour,
            });
        }
    }

    /// True `per_s` times a second, on average.
    pub(crate) fn now_and_then(&mut self, per_s: f32, canvas: &Canvas) -> bool {
        self.rng.chance((per_s * canvas.frame_time()).into())
    }

    pub(crate) fn draw(&mut self, canvas: &Canvas) {
        let passed = canvas.frame_time();
        self.particles.retain(|particle| particle.age < particle.life);
        for particle in &mut self.particles {
            let (first, tint, lift, size) = match particle.puff {
                Puff::Dust => (0, Color::WHITE.faded(0.7), 1.0, 0.5),
                Puff::Sparkle(color) => (4, color, 0.0, 1.0),
            };
            let frame = (particle.age / particle.life * FRAMES) as u32;
            canvas.sprite(
                self.sheet.cell([16, 16], first + frame, 3).tint(tint),
                particle.position,
                [size; 2],
            );
            let [across, down] = particle.velocity.map(|speed| speed * (-4.0 * passed).exp());
            particle.velocity = [across, down];
            particle.position = [
                particle.position[0] + across * passed,
                particle.position[1] + (down - lift) * passed,
            ];
            particle.age += passed;
        }
    }
}
