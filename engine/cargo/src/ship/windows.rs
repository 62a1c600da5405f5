//! What Windows reads from an executable before running it: its icon, and whether it has a console.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};
use editpe::Image;
use ico::{IconDir, IconDirEntry, IconImage, ResourceType};

use crate::files::read;

const ICON_SIDES: [u32; 4] = [16, 32, 48, 256];
/// The subsystem of programs that open no console.
const GRAPHICAL: u16 = 2;

/// Gives it the icon, if that file is there.
pub(super) fn dress(executable: Vec<u8>, icon: &Path, is_window: bool) -> Result<Vec<u8>> {
    let mut image = Image::parse(executable).context("cannot read the executable")?;
    if icon.exists() {
        let sizes = icon_file(&read(icon)?);
        let sizes = sizes.with_context(|| format!("{} is no PNG picture", icon.display()))?;
        let mut resources = image.resource_directory().cloned().unwrap_or_default();
        resources.set_main_icon(sizes)?;
        image.set_resource_directory(resources)?;
    }
    if is_window {
        image.set_subsystem(GRAPHICAL);
    }
    Ok(image.data().into())
}

fn icon_file(png: &[u8]) -> Result<Vec<u8>> {
    let picture = IconImage::read_png(Cursor::new(png))?;
    let mut icon = IconDir::new(ResourceType::Icon);
    for side in ICON_SIDES {
        icon.add_entry(IconDirEntry::encode(&scaled(&picture, side))?);
    }
    let mut file = Vec::new();
    icon.write(&mut file)?;
    Ok(file)
}

/// Takes the nearest pixels, which keeps pixel art sharp.
fn scaled(picture: &IconImage, side: u32) -> IconImage {
    let [width, height, length] = [picture.width(), picture.height(), side].map(|n| n as usize);
    let (pixels, _) = picture.rgba_data().as_chunks::<4>();
    let mut rgba = Vec::new();
    for y in 0..length {
        for x in 0..length {
            rgba.extend(pixels[y * height / length * width + x * width / length]);
        }
    }
    IconImage::from_rgba_data(side, side, rgba)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_icon_has_every_size_and_a_file_that_is_no_picture_is_refused() {
        let png = include_bytes!("../../template/icon.png");
        let icon = IconDir::read(Cursor::new(icon_file(png).unwrap())).unwrap();
        let sizes = Vec::from_iter(icon.entries().iter().map(|entry| entry.decode().unwrap()));
        assert_eq!(Vec::from_iter(sizes.iter().map(IconImage::width)), ICON_SIDES);
        let original = IconImage::read_png(Cursor::new(png)).unwrap();
        assert_eq!(scaled(&sizes[3], 16).rgba_data(), original.rgba_data());
        assert!(icon_file(&png[..40]).is_err());
    }
}
