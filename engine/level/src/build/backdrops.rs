//! Places image layers.

use super::builder::Builder;
use crate::error::Result;
use crate::raw::{LayerStyle, RawTile};
use crate::{LayerContent, TileRef};

impl Builder<'_, '_> {
    pub(super) fn add_backdrop(
        &mut self,
        style: &LayerStyle,
        tile: TileRef,
        repeat: [bool; 2],
    ) -> Result<()> {
        let source = &self.map.tiles[tile.index()];
        let Some(image) = source.image.filter(|_| style.visible) else { return Ok(()) };
        // A sliver of gradient would otherwise be drawn thousands of times a frame.
        let copies = [0, 1].map(|axis| {
            if repeat[axis] { (self.scale.tile_px / source.size_px[axis]).ceil() as u32 } else { 1 }
        });
        let tile = if copies == [1, 1] {
            self.gallery.show(self.map, tile)
        } else {
            let repeated = self.loader.images.repeat(image, copies);
            let Some(image) = self.loader.warn_if_unusable(repeated)? else { return Ok(()) };
            self.gallery.add_tile(&RawTile::whole_image(image))
        };
        self.gallery.add_layer(style, [0.0; 2], LayerContent::Image { tile, repeat });
        Ok(())
    }
}
