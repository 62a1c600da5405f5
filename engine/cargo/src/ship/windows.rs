//! What Windows reads from an executable before running it: its icon, and whether it has a console.

use std::path::Path;

use anyhow::{Context, Result};
use editpe::Image;
use ico::{IconDir, IconDirEntry, IconImage, ResourceType};

use crate::files::read;
use crate::icon::scaled;

const ICON_SIDES: [u32; 4] = [16, 32, 48, 256];
/// The subsystem of programs that open no console.
const GRAPHICAL: u16 = 2;
/// Where the file says that its PE header is, and where that header says that the symbols are.
const HEADER_POINTER: usize = 0x3C;
const SYMBOLS_POINTER: usize = 12;

/// Gives the executable its icon, if that file is there. A window's executable opens no console.
pub(super) fn finish_executable(
    executable: Vec<u8>,
    icon: &Path,
    is_window: bool,
) -> Result<Vec<u8>> {
    let length_before = executable.len();
    let mut image = Image::parse(executable).context("cannot read the executable")?;
    if icon.exists() {
        let sizes = icon_file(&read(icon)?);
        let sizes =
            sizes.with_context(|| format!("{} cannot be read as a picture", icon.display()))?;
        let mut resources = image.resource_directory().cloned().unwrap_or_default();
        resources.set_main_icon(sizes)?;
        image.set_resource_directory(resources)?;
    }
    if is_window {
        image.set_subsystem(GRAPHICAL);
    }
    let mut edited = image.data().to_vec();
    let symbols = image.coff_header().pointer_to_symbol_table as usize;
    if symbols != 0 {
        // MinGW's symbols follow the sections. editpe moves them, and leaves the pointer behind.
        let moved = symbols + edited.len() - length_before;
        point_to_symbols(&mut edited, u32::try_from(moved)?);
    }
    Ok(edited)
}

fn point_to_symbols(executable: &mut [u8], symbols: u32) {
    let header = u32::from_le_bytes(std::array::from_fn(|byte| executable[HEADER_POINTER + byte]));
    let field = header as usize + SYMBOLS_POINTER;
    executable[field..][..4].copy_from_slice(&symbols.to_le_bytes());
}

fn icon_file(png: &[u8]) -> Result<Vec<u8>> {
    let mut icon = IconDir::new(ResourceType::Icon);
    for side in ICON_SIDES {
        let pixels = scaled(png, side)?.into_raw();
        icon.add_entry(IconDirEntry::encode(&IconImage::from_rgba_data(side, side, pixels))?);
    }
    let mut file = Vec::new();
    icon.write(&mut file)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::{DynamicImage, ImageFormat};

    use super::*;

    const PNG: &[u8] = include_bytes!("../../template/icon.png");

    #[test]
    fn an_icon_has_every_size_whatever_its_depth_and_a_broken_one_is_refused() {
        let original = image::load_from_memory(PNG).unwrap();
        let mut deep = Cursor::new(Vec::new());
        DynamicImage::from(original.to_rgba16()).write_to(&mut deep, ImageFormat::Png).unwrap();
        for file in [PNG, deep.get_ref()] {
            let icon = IconDir::read(Cursor::new(icon_file(file).unwrap())).unwrap();
            assert_eq!(Vec::from_iter(icon.entries().iter().map(IconDirEntry::width)), ICON_SIDES);
            let smallest = icon.entries()[0].decode().unwrap();
            assert_eq!(smallest.rgba_data(), original.to_rgba8().as_raw());
        }
        assert!(icon_file(&PNG[..40]).is_err());
    }
}
