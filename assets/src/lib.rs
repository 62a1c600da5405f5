//! Ledgehop's levels and art, embedded in the program, and its sound, which is synthesised.

mod sound;

use std::io;
use std::path::Path;

use include_dir::{Dir, include_dir};
pub use sound::{SAMPLE_RATE, SampleBlocks, sounds};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
static TILESETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/tilesets");
static ART: Dir = include_dir!("$CARGO_MANIFEST_DIR/art");
static BURROW: Dir = include_dir!("$CARGO_MANIFEST_DIR/burrow");

/// A level, or a tileset or image that one needs, such as `levels/arena.tmx` or `art/logo.png`.
pub fn file(path: &Path) -> Option<&'static [u8]> {
    let folders =
        [("levels", &LEVELS), ("tilesets", &TILESETS), ("art", &ART), ("burrow", &BURROW)];
    let find =
        |(name, folder): (&str, &'static Dir)| folder.get_file(path.strip_prefix(name).ok()?);
    folders.into_iter().find_map(find).map(|file| file.contents())
}

/// The same as an importer reads it.
///
/// # Errors
/// If there is no such file.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    file(path).map(<[u8]>::to_vec).ok_or(io::ErrorKind::NotFound.into())
}
