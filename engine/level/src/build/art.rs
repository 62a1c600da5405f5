//! Gathers the level's picture, keeping only the tiles and images that are shown.

use super::scale::Scale;
use crate::geometry::{Point, add};
use crate::images::Image;
use crate::raw::{LayerStyle, RawMap, RawTile};
use crate::text::printable;
use crate::{Art, Layer, LayerContent, Tile, TileRef};

pub(super) struct ArtBuilder {
    scale: Scale,
    pub(super) art: Art,
    parallax_origin: [f32; 2],
    /// For each tile of the draft, its index in the art.
    shown: Vec<Option<usize>>,
    /// The ids of the images in use, in the level's order.
    images: Vec<usize>,
}

impl ArtBuilder {
    pub(super) fn new(map: &RawMap, scale: Scale) -> Self {
        let pixels_per_tile = scale.tile_px as f32;
        Self {
            scale,
            art: Art { background: map.background, pixels_per_tile, ..Art::default() },
            parallax_origin: scale.tiles(map.parallax_origin_px),
            shown: vec![None; map.tiles.len()],
            images: Vec::new(),
        }
    }

    /// The art's reference for one of the draft's tiles.
    pub(super) fn show(&mut self, map: &RawMap, tile: TileRef) -> TileRef {
        if let Some(index) = self.shown[tile.index()] {
            return tile.with_index(index);
        }
        let source = &map.tiles[tile.index()];
        let frames = source.frames.iter();
        let frames =
            frames.map(|&(frame, ms)| (self.show(map, frame).index() as u32, ms)).collect();
        let index = self.add_tile(source).index();
        self.art.tiles[index].frames = frames;
        self.shown[tile.index()] = Some(index);
        tile.with_index(index)
    }

    /// Adds a tile without its animation.
    pub(super) fn add_tile(&mut self, tile: &RawTile) -> TileRef {
        let image = tile.image.map(|image| self.add_image(image));
        self.art.tiles.push(Tile {
            image,
            source_px: if image.is_some() { tile.source_px } else { [0; 4] },
            size: self.scale.tiles(tile.size_px),
            offset: self.scale.tiles(tile.offset_px),
            frames: Vec::new(),
        });
        TileRef::new(self.art.tiles.len() - 1)
    }

    /// The image's index in the level, where it is listed once.
    fn add_image(&mut self, image: Image) -> u32 {
        if let Some(index) = self.images.iter().rposition(|&id| id == image.id) {
            return index as u32;
        }
        self.images.push(image.id);
        self.images.len() as u32 - 1
    }

    pub(super) fn add_layer(
        &mut self,
        style: &LayerStyle,
        origin_px: Point,
        content: LayerContent,
    ) {
        self.art.layers.push(Layer {
            name: printable(style.name()),
            offset: self.scale.tiles(add(style.offset_px, origin_px)),
            parallax: style.parallax.map(|factor| factor as f32),
            parallax_origin: self.parallax_origin,
            tint: style.tint.map(|channel| (channel * 255.0).round() as u8),
            content,
        });
    }

    /// The art, shifted so that the tile `corner` is the origin, and the ids of its images.
    pub(super) fn finish(mut self, corner: [i32; 2]) -> (Art, Vec<usize>) {
        for layer in &mut self.art.layers {
            for point in [&mut layer.offset, &mut layer.parallax_origin] {
                *point = [0, 1].map(|axis| point[axis] - corner[axis] as f32);
            }
        }
        (self.art, self.images)
    }
}
