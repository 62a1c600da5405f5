//! A level as a Tiled map. The game plays the map that it saves, so the two cannot differ.

mod autotile;
mod reader;
mod theme_tiles;
mod writer;

use std::io::ErrorKind;
use std::path::Path;

use ledgehop_level::{Import, Level};

use super::model::Sketch;

impl Sketch {
    /// The level as it is played.
    ///
    /// # Errors
    /// Only if the level is past its limits.
    pub fn import(&self) -> Result<Import, String> {
        self.check()?;
        import(self.to_tmx().as_bytes())
    }

    /// The text of its `.tmx` file, which names the [theme's files](super::Theme::files).
    pub fn to_tmx(&self) -> String {
        writer::map(self)
    }

    /// Opens a saved map, and says whether the level holds all of it. A map that has been worked on
    /// in Tiled may hold more than the editor can.
    ///
    /// # Errors
    /// If the map is damaged, was not made in the editor, or is past the editor's limits.
    pub fn from_tmx(map: &[u8]) -> Result<(Self, bool), String> {
        let level = import(map)?.level;
        let sketch = Self::from_level(&level)?;
        let is_whole = sketch.import()?.level == level;
        Ok((sketch, is_whole))
    }

    pub(crate) fn from_level(level: &Level) -> Result<Self, String> {
        reader::sketch(level)
    }
}

/// Imports a map as if it lay beside the built-in levels, so that it finds their tilesets.
fn import(map: &[u8]) -> Result<Import, String> {
    let path = Path::new("levels/sketch");
    let read = |wanted: &Path| {
        let file = if wanted == path { Some(map) } else { ledgehop_assets::file(wanted) };
        file.map(<[u8]>::to_vec).ok_or(ErrorKind::NotFound.into())
    };
    let mut import = ledgehop_level::import_from(path, &read).map_err(|error| error.to_string())?;
    import.files.clear();
    Ok(import)
}
