//! A game's `icon.png`, at the sizes that systems ask for.

use anyhow::Result;
use image::RgbaImage;
use image::imageops::{FilterType, resize};

/// The picture in `png`, as a square of `side` pixels.
pub(crate) fn scaled(png: &[u8], side: u32) -> Result<RgbaImage> {
    let picture = image::load_from_memory(png)?.into_rgba8();
    // Pixel art stays sharp when it grows.
    let filter = if picture.width() > side { FilterType::Triangle } else { FilterType::Nearest };
    Ok(resize(&picture, side, side, filter))
}
