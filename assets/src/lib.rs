//! Ledgehop's levels, art and sound, embedded in the program.

use std::path::Path;

use include_dir::{Dir, include_dir};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
static TILESETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/tilesets");
static ART: Dir = include_dir!("$CARGO_MANIFEST_DIR/art");
static SOUND: Dir = include_dir!("$CARGO_MANIFEST_DIR/sound");
static MP3: Dir = include_dir!("$CARGO_MANIFEST_DIR/mp3");

/// A level, or a tileset or image that one needs, such as `levels/arena.tmx` or `art/logo.png`.
pub fn file(path: &Path) -> Option<&'static [u8]> {
    let folders = [("levels", &LEVELS), ("tilesets", &TILESETS), ("art", &ART)];
    let find =
        |(name, folder): (&str, &'static Dir)| folder.get_file(path.strip_prefix(name).ok()?);
    folders.into_iter().find_map(find).map(|file| file.contents())
}

/// Every sound, as its name and a WAV file. A program that never calls this embeds none.
pub fn sounds() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    named_files(&SOUND)
}

/// The same sounds as MP3 files, which are an eighth of the size, for a page to download.
pub fn small_sounds() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    named_files(&MP3)
}

fn named_files(folder: &'static Dir) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    folder.files().filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_has_a_small_twin() {
        let names = Vec::from_iter(sounds().map(|(name, _)| name));
        assert!(names.contains(&"music"));
        assert_eq!(Vec::from_iter(small_sounds().map(|(name, _)| name)), names);
    }
}
