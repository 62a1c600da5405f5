//! The window's icon.

use ledgehop_level::{RgbaImage, decode_image};
use macroquad::miniquad::conf::Icon;

/// A square of as many pixels as there is room for, each the nearest of the picture's.
fn square<const BYTES: usize>(picture: &RgbaImage) -> [u8; BYTES] {
    let side = (BYTES / 4).isqrt();
    let [width, height] = [picture.width, picture.height].map(|length| length as usize);
    std::array::from_fn(|at| {
        let column = at / 4 % side * width / side;
        let row = at / 4 / side * height / side;
        picture.rgba.get((row * width + column) * 4 + at % 4).copied().unwrap_or(0)
    })
}

pub(super) fn icon(file: &[u8]) -> Option<Icon> {
    let picture = decode_image(file)
        .inspect_err(|error| tracing::warn!("the icon cannot be shown: {error}"))
        .ok()?;
    Some(Icon { small: square(&picture), medium: square(&picture), big: square(&picture) })
}
