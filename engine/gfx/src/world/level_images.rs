//! A level's images on the graphics card.

use ledgehop_core::{Config, Digest};
use ledgehop_level::limits::MAX_TOTAL_IMAGE_PIXELS;
use ledgehop_level::{Art, LayerContent, Tile};

use crate::draw::Image;

/// A level's images, ready to draw. [`Canvas::level`](crate::Canvas::level) keeps one by itself.
pub struct LevelArt {
    pub(super) images: Vec<Option<Image>>,
    pub(super) placeholder: Image,
    /// How far any tile can stick out of its cell.
    pub(super) overhang: f32,
}

impl LevelArt {
    /// Loads the images that follow the level in `config`, as
    /// [`Import::into_content`](ledgehop_level::Import::into_content) lays them out.
    pub fn new(art: &Art, config: &Config) -> Self {
        let mut pixels_left = MAX_TOTAL_IMAGE_PIXELS;
        let load = |file: &[u8]| {
            let [width, height] = ledgehop_level::image_size(file).ok()?;
            pixels_left = pixels_left.checked_sub(width as usize * height as usize)?;
            Some(Image::decode(file))
        };
        let images =
            config.level_parts().iter().skip(1).map(|part| part.bytes()).map(load).collect();
        let in_grids = art.layers.iter().flat_map(|layer| match &layer.content {
            LayerContent::Grid { cells, .. } => &cells[..],
            _ => &[],
        });
        let reach = |tile: &Tile| {
            tile.size[0].max(tile.size[1]) + tile.offset[0].abs().max(tile.offset[1].abs())
        };
        let tiles = in_grids.flatten().filter_map(|tile| art.tiles.get(tile.index()));
        let overhang = tiles.map(reach).fold(1.0, f32::max);
        Self { images, placeholder: Image::placeholder(), overhang: overhang.min(64.0) }
    }
}

/// The art of the level that was last drawn, and the hashes of its files.
#[derive(Default)]
pub(crate) struct LoadedArt(Option<(Vec<Digest>, LevelArt)>);

impl LoadedArt {
    pub(super) fn get(&mut self, art: &Art, config: &Config) -> &LevelArt {
        let files = || config.level_parts().iter().map(|part| part.digest());
        if self.0.as_ref().is_some_and(|(loaded, _)| !files().eq(loaded.iter().copied())) {
            self.0 = None;
        }
        &self.0.get_or_insert_with(|| (files().collect(), LevelArt::new(art, config))).1
    }
}
