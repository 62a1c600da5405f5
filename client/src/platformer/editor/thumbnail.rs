//! A small picture of a level.

use ledgehop_game::sketch::{Block, FixtureKind, Sketch};
use ledgehop_gfx::{Color, Image};

const SIZE: [u8; 2] = [64, 36];
const SKY: Color = Color::rgb(0x2C3A66);

fn color_of(sketch: &Sketch, cell: [i32; 2]) -> Color {
    let fixture = cell.map(|at| u8::try_from(at).ok());
    match fixture[0].zip(fixture[1]).and_then(|(x, y)| sketch.fixture_at([x, y])).map(|it| it.kind)
    {
        Some(FixtureKind::Coin | FixtureKind::Goal) => return Color::GOLD,
        Some(_) => return Color::WHITE,
        None => {}
    }
    match sketch.block(cell) {
        Some(Block::Ground | Block::Slope) => Color::rgb(0x6CB050),
        Some(Block::Ledge | Block::Ladder) => Color::rgb(0xC08A50),
        Some(Block::Spikes | Block::Liquid) => Color::RED,
        Some(_) => SKY,
        None => Color::INK,
    }
}

/// The whole level, in the middle of the picture.
pub(super) fn thumbnail(sketch: &Sketch) -> Image {
    let [size, cells] = [SIZE.map(f32::from), sketch.size().map(|length| length as f32)];
    let cells_per_pixel = (cells[0] / size[0]).max(cells[1] / size[1]);
    Image::from_fn(SIZE, |x, y| {
        let pixel = [f32::from(x) + 0.5, size[1] - f32::from(y) - 0.5];
        let cell = [0, 1]
            .map(|axis| cells[axis] / 2.0 + (pixel[axis] - size[axis] / 2.0) * cells_per_pixel);
        color_of(sketch, cell.map(|at| at.floor() as i32))
    })
}
