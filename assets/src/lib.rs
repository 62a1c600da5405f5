//! Ledgehop's levels, art and sound, embedded in the program.

use std::path::Path;

use include_dir::{Dir, include_dir};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
static TILESETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/tilesets");
static ART: Dir = include_dir!("$CARGO_MANIFEST_DIR/art");
static SOUND: Dir = include_dir!("$CARGO_MANIFEST_DIR/sound");

/// A level, or a tileset or image that one needs, such as `levels/arena.tmx` or `art/logo.png`.
pub fn file(path: &Path) -> Option<&'static [u8]> {
    let folders = [("levels", &LEVELS), ("tilesets", &TILESETS), ("art", &ART)];
    let find =
        |(name, folder): (&str, &'static Dir)| folder.get_file(path.strip_prefix(name).ok()?);
    folders.into_iter().find_map(find).map(|file| file.contents())
}

/// Every sound, as its name and a WAV file. A program that never calls this embeds none.
pub fn sounds() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    SOUND.files().filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents())))
}
