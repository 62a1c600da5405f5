//! From a path to a level.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use ledgehop_sim::embedded;

use crate::build::Meanings;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::loader::Loader;
use crate::meaning::SideFile;
use crate::raw::RawMap;
use crate::text::printable;
use crate::{Level, Report, Words, build, files, ldtk, project, tiled, tree};

/// A level and all that came with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The level.
    pub level: Level,
    /// The encoded image files in use, indexed by [`Tile::image`](crate::Tile::image).
    pub images: Vec<Vec<u8>>,
    /// Every file read or looked for, the map first, and the folder of a world that has
    /// patterns. A change to any may change the level.
    pub files: Vec<PathBuf>,
    /// What was understood, guessed and ignored.
    pub report: Report,
}

/// Imports a Tiled map or world, or an LDtk project, from disk.
///
/// `world.ldtk#Cave` or `world.ldtk#2` picks a level by name or by its index from 0. With a `+`
/// after that, or as `world.ldtk#+`, its neighbours are joined to it.
///
/// Everything that the map uses will be sent to players, so it may use only the files of its own
/// project, and those in a folder given to [`allow_folder`](crate::allow_folder). The project is:
///
/// - the map's folder, or that folder's parent if it has a name such as `maps` or `levels`;
/// - folders with a name such as `tilesets` or `art`, up to two folders above the map's.
///
/// Downloads, the desktop and the like are no project, so a map there has only the files beside it
/// and those art folders, and a map in a folder of its own there has only that folder. A map in the
/// home folder has no other files at all, and no project includes a home folder.
///
/// # Errors
///
/// If the map, a tileset, a template or the side file is unreadable or malformed, if the map is not
/// orthogonal, if it names a file outside its project, or if it is past the
/// [`limits`](crate::limits). A missing or damaged image is only a warning.
pub fn import(path: &Path) -> Result<Import, Error> {
    Importer::new(Words::ALL).import(path)
}

/// Like [`import`], but takes files from `read`, which is given paths with `.` and `..` resolved.
/// A world must name its maps, since there is no folder to match a pattern in. The map may
/// ask for any path, so `read` must give only what players may receive.
///
/// # Errors
///
/// As for [`import`]. `read` should report a missing file as [`std::io::ErrorKind::NotFound`].
pub fn import_from(
    path: &Path,
    read: &dyn Fn(&Path) -> std::io::Result<Vec<u8>>,
) -> Result<Import, Error> {
    Importer::new(Words::ALL).import_from(path, read)
}

/// Imports maps with a choice of [`Words`]. The functions of the same names use all the words.
#[derive(Clone, Copy, Debug)]
pub struct Importer {
    words: Words,
}

impl Importer {
    /// An importer that gives a meaning to these words and to no others.
    pub fn new(words: Words) -> Self {
        Self { words }
    }

    /// Like [`import`].
    ///
    /// # Errors
    /// As for [`import`], and if a `collision`, `grip` or `conveyor` property has a wrong value.
    pub fn import(self, path: &Path) -> Result<Import, Error> {
        import_from_disk(path, None, self.words).map(|(import, ..)| import)
    }

    /// Like [`import_from`].
    ///
    /// # Errors
    /// As for [`Importer::import`].
    pub fn import_from(
        self,
        path: &Path,
        read: &dyn Fn(&Path) -> std::io::Result<Vec<u8>>,
    ) -> Result<Import, Error> {
        import_with_sources(path, Files::new(read, false), self.words).map(|(import, ..)| import)
    }

    /// Like [`import_embedded`].
    ///
    /// # Errors
    /// As for [`Importer::import`].
    pub fn import_embedded(self, embedded: &[(&str, &[u8])]) -> Result<Import, Error> {
        let find = |wanted: &Path| {
            let found =
                embedded.iter().find(|(path, _)| files::normalise_path(path.as_ref()) == wanted);
            found.map(|&(_, bytes)| bytes)
        };
        let (map, _) =
            embedded.first().ok_or_else(|| Error::invalid("there is no map to embed"))?;
        self.import_built_in(map.as_ref(), &find)
    }

    /// Like [`import_embedded`], for a program that looks its files up by their paths, as in a folder
    /// that is built into it.
    ///
    /// # Errors
    /// As for [`Importer::import`].
    pub fn import_built_in<'a>(
        self,
        map: &Path,
        find: &dyn Fn(&Path) -> Option<&'a [u8]>,
    ) -> Result<Import, Error> {
        let on_disk = RefCell::new(Vec::new());
        let read = |wanted: &Path| {
            let bytes = find(wanted).ok_or(std::io::ErrorKind::NotFound)?;
            let Some(path) = embedded::path_of(bytes, wanted) else { return Ok(bytes.to_vec()) };
            on_disk.borrow_mut().push(path.clone());
            files::read_from_disk(&path)
        };
        match self.import_from(map, &read) {
            Ok(import) => Ok(Import { files: on_disk.take(), ..import }),
            Err(error) => Err(error.after_reading(on_disk.take())),
        }
    }
}

/// A level, the map as it was read, and what each layer was taken to hold.
type ImportWithSources = (Import, RawMap, Meanings);

/// If there is a `side_file` text, it is read in place of the side file on disk.
pub(crate) fn import_from_disk(
    path: &Path,
    side_file: Option<&str>,
    words: Words,
) -> Result<ImportWithSources> {
    let (map, _) = split_selector(path);
    let read = |file: &Path| match side_file {
        Some(text) if file == SideFile::path_for(&map) => Ok(text.into()),
        _ => project::read(&map, file),
    };
    import_with_sources(path, Files::new(&read, true), words)
}

fn import_with_sources(path: &Path, files: Files, words: Words) -> Result<ImportWithSources> {
    let (path, selector) = split_selector(path);
    let mut loader = Loader::new(files, words);
    let loaded = read_raw_map(&path, selector, &mut loader).and_then(|map| {
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let map = RawMap { file, tiles: std::mem::take(&mut loader.tiles), ..map };
        let side_file = SideFile::load(&path, &mut loader)?;
        Ok((build::build(&map, &side_file, &mut loader)?, map))
    });
    let Loader { files, mut images, mut report, mut sent, .. } = loader;
    let files = files.requested;
    let ((level, image_ids, meanings), map) = match loaded {
        Ok(loaded) => loaded,
        Err(error) => return Err(error.in_file(&path).after_reading(files)),
    };
    let shown = images.sources.iter().filter(|(id, _)| image_ids.contains(id));
    sent.extend(shown.map(|(_, file)| file.clone()));
    let images = image_ids.into_iter().map(|id| images.take(id)).collect();
    report.sent =
        [&path].into_iter().chain(&sent).map(|it| printable(&it.to_string_lossy())).collect();
    Ok((Import { level, images, files, report }, map, meanings))
}

/// Imports a map that is built into the program, as in `embed!("maps/cave.tmx", "maps/rock.png")`.
///
/// The first path is the map, and the rest are the tilesets and images that it needs. They are
/// found as [`include_bytes!`] finds them. It gives what [`import_embedded`] does.
///
/// To choose the [`Words`] that apply, start with them: `embed!(words: Words::NONE, "cave.tmx")`.
#[macro_export]
macro_rules! embed {
    (words: $words:expr, $($path:literal),+ $(,)?) => {
        $crate::Importer::new($words).import_embedded(&[$(($path, &include_bytes!($path)[..])),+])
    };
    ($($path:literal),+ $(,)?) => {
        $crate::import_embedded(&[$(($path, &include_bytes!($path)[..])),+])
    };
}

/// Imports the first of these files, each a path and its bytes, with the others beside it. [`embed!`](crate::embed)
/// makes the list. A shipped game reads nothing from disk, so [`Import::files`] is empty. Under
/// `cargo run` and `cargo ledgehop dev`, the files that they were built from are read, and reload.
///
/// # Errors
///
/// As for [`import`].
pub fn import_embedded(embedded: &[(&str, &[u8])]) -> Result<Import, Error> {
    Importer::new(Words::ALL).import_embedded(embedded)
}

fn read_raw_map(path: &Path, selector: Option<&str>, loader: &mut Loader) -> Result<RawMap> {
    let bytes = loader.files.read(path).map_err(|error| files::unreadable("the map", &error))?;
    let root = tree::parse(&bytes)?;
    drop(bytes);
    if ldtk::recognises(&root) {
        ldtk::read(&root, path, selector.unwrap_or_default(), loader)
    } else if selector.is_some() {
        Err(Error::invalid("only an LDtk project has levels to pick with '#'"))
    } else if tiled::is_world(&root) {
        tiled::read_world(&root, path, loader)
    } else {
        tiled::read_map(&root, path, loader)
    }
}

/// Only a `#` straight after a map's extension selects, since file names may hold one too.
pub(crate) fn split_selector(path: &Path) -> (PathBuf, Option<&str>) {
    let split = path.to_str().and_then(|text| text.rsplit_once('#')).filter(|(file, selector)| {
        let extension = Path::new(file).extension().unwrap_or_default();
        ["ldtk", "json", "tmx", "tmj"].iter().any(|known| extension.eq_ignore_ascii_case(known))
            && !selector.contains('.')
    });
    match split {
        Some((file, selector)) => (files::normalise_path(Path::new(file)), Some(selector)),
        None => (files::normalise_path(path), None),
    }
}
