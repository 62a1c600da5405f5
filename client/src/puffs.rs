//! Dust and sparkles, from the sheet of objects.

use ledgehop_gfx::{Animation, Color, Puff};

pub(crate) const DUST: Puff = Puff::new(Color([255, 255, 255, 178]), 0.5)
    .falling(-1.0)
    .animated(Animation::new([16; 2], 3, 0..4, 1.0));

pub(crate) const fn sparkle(color: Color) -> Puff {
    Puff::new(color, 1.0).animated(Animation::new([16; 2], 3, 4..8, 1.0))
}
