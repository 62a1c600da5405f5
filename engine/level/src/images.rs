//! The images of one import, verified and within the limits.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::error::Result;
use crate::limits::{MAX_IMAGE_PIXELS, MAX_IMAGES, MAX_TOTAL_IMAGE_PIXELS, at_most};
use crate::picture::{self, RgbaImage, decode_image, image_size};

/// A verified image and its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Image {
    pub(crate) id: usize,
    pub(crate) size_px: [u32; 2],
}

impl Image {
    /// Whether a rectangle, given as left, top, width and height, lies inside it.
    pub(crate) fn contains(self, [x, y, width, height]: [u32; 4]) -> bool {
        x.saturating_add(width) <= self.size_px[0] && y.saturating_add(height) <= self.size_px[1]
    }
}

/// The colour that stands for transparency in an image without alpha.
pub(crate) type ColourKey = Option<[u8; 4]>;

#[derive(Default)]
pub(crate) struct Images {
    encoded: Vec<Vec<u8>>,
    generated: HashMap<Vec<u8>, Image>,
    /// The id of each image whose pixels come from a file, with that file.
    pub(crate) sources: Vec<(usize, PathBuf)>,
    pixels: usize,
}

impl Images {
    /// Adds an image file's bytes.
    pub(crate) fn add(&mut self, mut bytes: Vec<u8>, key: ColourKey) -> Result<Image> {
        let size_px = image_size(&bytes)?;
        self.pixels += size_px[0] as usize * size_px[1] as usize;
        at_most(self.pixels, MAX_TOTAL_IMAGE_PIXELS, "pixels in all images")?;
        at_most(self.encoded.len() + 1, MAX_IMAGES, "images")?;
        picture::verify(&mut bytes)?;
        if let Some(key) = key {
            let mut picture = decode_image(&bytes)?;
            for pixel in picture.rgba.as_chunks_mut::<4>().0 {
                if pixel[..3] == key[..3] {
                    *pixel = [0; 4];
                }
            }
            bytes = picture.to_png()?;
            image_size(&bytes)?;
        }
        self.encoded.push(bytes);
        Ok(Image { id: self.encoded.len() - 1, size_px })
    }

    /// Adds a picture drawn by the importer, sharing it with any equal one.
    pub(crate) fn generate(&mut self, picture: &RgbaImage) -> Result<Image> {
        let png = picture.to_png()?;
        if let Some(&image) = self.generated.get(&png) {
            return Ok(image);
        }
        let image = self.add(png.clone(), None)?;
        self.generated.insert(png, image);
        Ok(image)
    }

    /// Adds an image that is so many copies of `image`, across and down.
    pub(crate) fn repeat(&mut self, image: Image, copies: [u32; 2]) -> Result<Image> {
        let [width, height] = [0, 1].map(|axis| image.size_px[axis].saturating_mul(copies[axis]));
        at_most(width as usize * height as usize, MAX_IMAGE_PIXELS, "pixels in a repeated image")?;
        let picture = self.decode(image)?;
        let rows = picture.rgba.chunks(picture.width as usize * 4);
        let widened: Vec<u8> = rows.flat_map(|row| row.repeat(copies[0] as usize)).collect();
        let rgba = widened.repeat(copies[1] as usize);
        let repeated = self.generate(&RgbaImage { width, height, rgba })?;
        if let Some((_, file)) = self.sources.iter().find(|(id, _)| *id == image.id) {
            self.sources.push((repeated.id, file.clone()));
        }
        Ok(repeated)
    }

    pub(crate) fn decode(&self, image: Image) -> Result<RgbaImage> {
        decode_image(&self.encoded[image.id])
    }

    pub(crate) fn take(&mut self, id: usize) -> Vec<u8> {
        std::mem::take(&mut self.encoded[id])
    }
}
