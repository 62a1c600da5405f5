//! Places image layers.

use super::builder::Builder;
use crate::draft::{DraftTile, LayerStyle};
use crate::error::Result;
use crate::images::{Image, Images};
use crate::limits::{MAX_IMAGE_PIXELS, at_most};
use crate::picture::{Picture, decode_image};
use crate::{LayerContent, TileRef};

impl Builder<'_, '_> {
    pub(super) fn add_backdrop(
        &mut self,
        style: &LayerStyle,
        tile: TileRef,
        repeat: [bool; 2],
    ) -> Result<()> {
        let source = &self.draft.tiles[tile.index()];
        let Some(image) = source.image.filter(|_| style.visible) else { return Ok(()) };
        // A sliver of gradient would otherwise be drawn thousands of times a frame.
        let copies = [0, 1].map(|axis| {
            if repeat[axis] { (self.scale.tile_px / source.size_px[axis]).ceil() as u32 } else { 1 }
        });
        let tile = if copies == [1, 1] {
            self.gallery.show(self.draft, tile)
        } else {
            let repeated = repeated(image, copies, &mut self.loader.images);
            let Some(image) = self.loader.forgive(repeated)? else { return Ok(()) };
            self.gallery.add_tile(&DraftTile::showing(image))
        };
        self.gallery.add_layer(style, [0.0; 2], LayerContent::Image { tile, repeat });
        Ok(())
    }
}

/// A new image of so many copies across and down.
fn repeated(image: Image, copies: [u32; 2], images: &mut Images) -> Result<Image> {
    let [width, height] = [0, 1].map(|axis| image.size_px[axis].saturating_mul(copies[axis]));
    at_most(width as usize * height as usize, MAX_IMAGE_PIXELS, "pixels in a repeated image")?;
    let picture = decode_image(images.bytes(image))?;
    let rows = picture.rgba.chunks(picture.width as usize * 4);
    let widened: Vec<u8> = rows.flat_map(|row| row.repeat(copies[0] as usize)).collect();
    images.generate(&Picture { width, height, rgba: widened.repeat(copies[1] as usize) })
}
