//! Gathers the level's picture, keeping only the tiles and images that are shown.

use super::scaled_map::ScaledMap;
use crate::error::Result;
use crate::geometry::{Point, Rect, add};
use crate::images::Image;
use crate::loader::Loader;
use crate::raw::{LayerStyle, Object, RawTile};
use crate::text::printable;
use crate::{Art, Layer, LayerContent, Sprite, Tile, TileRef};

pub(super) struct ArtBuilder<'a> {
    pub(super) map: ScaledMap<'a>,
    art: Art,
    /// For each tile of the map, its index in the art.
    shown: Vec<Option<usize>>,
    /// The ids of the images in use, in the level's order.
    images: Vec<usize>,
    /// The box around the sprites that have no parallax, in level units.
    pub(super) sprite_bounds: Option<Rect>,
}

impl<'a> ArtBuilder<'a> {
    pub(super) fn new(map: ScaledMap<'a>) -> Self {
        let pixels_per_tile = map.tile_px as f32;
        let art = Art { background: map.raw.background, pixels_per_tile, ..Art::default() };
        let shown = vec![None; map.raw.tiles.len()];
        Self { map, art, shown, images: Vec::new(), sprite_bounds: None }
    }

    /// The art's reference for one of the map's tiles.
    pub(super) fn show(&mut self, tile: TileRef) -> TileRef {
        if let Some(index) = self.shown[tile.index()] {
            return tile.with_index(index);
        }
        let source = self.map.tile(tile);
        let frames = source.frames.iter();
        let frames = frames.map(|&(frame, ms)| (self.show(frame).index() as u32, ms)).collect();
        let index = self.add_tile(source).index();
        self.art.tiles[index].frames = frames;
        self.shown[tile.index()] = Some(index);
        tile.with_index(index)
    }

    /// An entity with no image gets no tile, since a game draws something better than a placeholder.
    pub(super) fn entity_tile(&mut self, tile: TileRef) -> Option<TileRef> {
        self.map.tile(tile).image.map(|_| self.show(tile))
    }

    /// The picture of a tile that no layer may show, but that a game may ask for. For a stranger's
    /// map it is left out if players would have to download another image for it.
    pub(super) fn show_spare(&mut self, tile: TileRef) -> Option<TileRef> {
        let source = self.map.tile(tile);
        let frames = source.frames.iter().map(|&(frame, _)| self.map.tile(frame));
        let is_sent = |tile: &RawTile| tile.image.is_none_or(|it| self.images.contains(&it.id));
        let is_wanted =
            source.image.is_some() && (!self.map.guesses() || frames.chain([source]).all(is_sent));
        (is_wanted || self.shown[tile.index()].is_some()).then(|| self.show(tile))
    }

    pub(super) fn layer_count(&self) -> u32 {
        self.art.layers.len() as u32
    }

    /// Adds a tile without its animation.
    pub(super) fn add_tile(&mut self, tile: &RawTile) -> TileRef {
        let image = tile.image.map(|image| self.add_image(image));
        self.art.tiles.push(Tile {
            image,
            source_px: if image.is_some() { tile.source_px } else { [0; 4] },
            size: self.map.in_tiles(tile.size_px),
            offset: self.map.in_tiles(tile.offset_px),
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
            offset: self.map.in_tiles(add(style.offset_px, origin_px)),
            parallax: style.parallax.map(|factor| factor as f32),
            parallax_origin: self.map.in_tiles(self.map.raw.parallax_origin_px),
            tint: style.tint.map(|channel| (channel * 255.0).round() as u8),
            content,
        });
    }

    /// Adds a layer of objects, each with its tile, from back to front.
    pub(super) fn add_sprites(
        &mut self,
        style: &LayerStyle,
        objects: &[(&Object, TileRef)],
    ) -> Result<()> {
        let mut sprites = Vec::new();
        for &(object, tile) in objects {
            let bounds = self.map.bounds(object, style.offset_px)?;
            if !style.has_parallax() {
                self.sprite_bounds = Some(self.sprite_bounds.unwrap_or(bounds).union(bounds));
            }
            sprites.push(Sprite {
                tile: self.show(tile),
                centre: self.map.in_tiles(object.locate([0.5; 2])),
                size: self.map.in_tiles(object.size_px.map(f64::abs)),
                rotation: object.rotation as f32,
                opacity: (1.0 - object.transparency).clamp(0.0, 1.0) as f32,
            });
        }
        if !sprites.is_empty() {
            self.add_layer(style, [0.0; 2], LayerContent::Sprites(sprites));
        }
        Ok(())
    }

    pub(super) fn add_backdrop(
        &mut self,
        style: &LayerStyle,
        tile: TileRef,
        repeat: [bool; 2],
        loader: &mut Loader,
    ) -> Result<()> {
        let source = self.map.tile(tile);
        let Some(image) = source.image else { return Ok(()) };
        // A repeating image is widened to a tile, or a thin one would be drawn thousands of times.
        let copies = [0, 1].map(|axis| {
            if repeat[axis] { (self.map.tile_px / source.size_px[axis]).ceil() as u32 } else { 1 }
        });
        let tile = if copies == [1, 1] {
            self.show(tile)
        } else {
            let repeated = loader.images.repeat(image, copies);
            let Some(image) = loader.warn_if_unusable(repeated)? else { return Ok(()) };
            self.add_tile(&RawTile::whole_image(image))
        };
        self.add_layer(style, [0.0; 2], LayerContent::Image { tile, repeat });
        Ok(())
    }

    pub(super) fn has_tile_layers(&self) -> bool {
        self.art.layers.iter().any(|layer| !matches!(layer.content, LayerContent::Image { .. }))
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
