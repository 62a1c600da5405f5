//! Image files, whose bytes are untrusted.

use std::io::Cursor;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageError, ImageReader};

use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE, at_most};

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// A decoded image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RgbaImage {
    /// Width in pixels.
    pub width: u32,
    /// Height in pixels.
    pub height: u32,
    /// Red, green, blue and straight alpha for each pixel, row by row.
    pub rgba: Vec<u8>,
}

impl RgbaImage {
    pub(crate) fn filled([width, height]: [u32; 2], colour: [u8; 4]) -> Self {
        Self { width, height, rgba: colour.repeat(width as usize * height as usize) }
    }

    pub(crate) fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        let index = y as usize * self.width as usize + x as usize;
        self.rgba.as_chunks().0.get(index).copied().filter(|_| x < self.width)
    }

    pub(crate) fn to_png(&self) -> Result<Vec<u8>> {
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(&self.rgba, self.width, self.height, ExtendedColorType::Rgba8)
            .map_err(describe)?;
        Ok(png)
    }
}

/// The width and height of a PNG, JPEG, GIF or BMP file, from its header alone.
///
/// # Errors
///
/// If it is none of those, or is past the [`limits`](crate::limits).
pub fn image_size(bytes: &[u8]) -> Result<[u32; 2], Error> {
    let (width, height) = reader(bytes)?.into_dimensions().map_err(describe)?;
    if width == 0 || height == 0 {
        return Err(Error::invalid("the image has no pixels"));
    }
    at_most(width.max(height) as usize, MAX_IMAGE_SIDE as usize, "pixels along an image's side")?;
    at_most(width as usize * height as usize, MAX_IMAGE_PIXELS, "pixels in an image")?;
    Ok([width, height])
}

/// Decodes a PNG, JPEG, GIF or BMP file.
///
/// # Errors
///
/// As for [`image_size`], or if it is damaged.
pub fn decode_image(bytes: &[u8]) -> Result<RgbaImage, Error> {
    image_size(bytes)?;
    let image = reader(bytes)?.decode().map_err(describe)?.into_rgba8();
    Ok(RgbaImage { width: image.width(), height: image.height(), rgba: image.into_raw() })
}

/// Checks that a file is a whole image and cuts anything appended to a PNG. A PNG's checksums
/// stand in for decoding it, which keeps start-up quick.
pub(crate) fn verify(bytes: &mut Vec<u8>) -> Result<()> {
    if !bytes.starts_with(PNG_SIGNATURE) {
        return decode_image(bytes).map(drop);
    }
    let length =
        png_length(bytes).ok_or_else(|| Error::invalid("the PNG is cut off or damaged"))?;
    bytes.truncate(length);
    Ok(())
}

fn png_length(png: &[u8]) -> Option<usize> {
    let mut rest = &png[PNG_SIGNATURE.len()..];
    loop {
        let (length, after) = rest.split_first_chunk()?;
        let length = (u32::from_be_bytes(*length) as usize).checked_add(4)?;
        let (chunk, after) = after.split_at_checked(length)?;
        let (checksum, after) = after.split_first_chunk()?;
        let mut crc = flate2::Crc::new();
        crc.update(chunk);
        // Decoders forgive damage to optional chunks, whose names start in lower case.
        if chunk[0].is_ascii_uppercase() && crc.sum() != u32::from_be_bytes(*checksum) {
            return None;
        }
        rest = after;
        if chunk.starts_with(b"IEND") {
            return Some(png.len() - rest.len());
        }
    }
}

fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>> {
    at_most(bytes.len(), MAX_IMAGE_BYTES, "bytes in an image file")?;
    let format = image::guess_format(bytes).ok().filter(|format| format.reading_enabled());
    let format = format.ok_or_else(|| Error::invalid("not a PNG, JPEG, GIF or BMP image"))?;
    Ok(ImageReader::with_format(Cursor::new(bytes), format))
}

fn describe(error: ImageError) -> Error {
    let too_large = matches!(error, ImageError::Limits(_));
    let kind = if too_large { ErrorKind::TooLarge } else { ErrorKind::Invalid };
    Error::new(kind, format!("bad image: {error}"))
}
