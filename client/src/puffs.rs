//! Rubble, and dust and sparkles from the sheet of objects.

use ledgehop_gfx::{Animation, Color, Puff};

pub(crate) const DUST: Puff = Puff::new(Color([255, 255, 255, 178]), 0.5)
    .falling(-1.0)
    .animated(Animation::new([16; 2], 3, 0..4, 1.0));

pub(crate) const RUBBLE: Puff = Puff::new(Color::rgb(0x8A6A5A), 0.25).lasting(0.8).falling(7.0);

pub(crate) const fn sparkle(color: Color) -> Puff {
    Puff::new(color, 1.0).animated(Animation::new([16; 2], 3, 4..8, 1.0))
}
