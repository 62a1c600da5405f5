//! Takes a level from one browser or machine to another, as a zip or as a bare map.

use std::io::{self, Cursor, Read, Write};

use ledgehop_core::printable;
use ledgehop_game::sketch::Sketch;
use ledgehop_platform::{IS_BROWSER, page};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::store::{EXTENSION, Library, MOST_MAP_BYTES, file_stem};

const MOST_MAPS_IN_A_ZIP: usize = 16;

/// Hands the player a level as a download.
pub(crate) fn download(sketch: &Sketch) -> io::Result<()> {
    page::download(&format!("{}.zip", file_stem(sketch)), &to_zip(sketch)?);
    Ok(())
}

/// A level's map, with the tileset and art that the map names.
fn to_zip(sketch: &Sketch) -> io::Result<Vec<u8>> {
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(format!("levels/{}{EXTENSION}", file_stem(sketch)), options)?;
    zip.write_all(sketch.to_tmx().as_bytes())?;
    for name in sketch.theme().files() {
        zip.start_file(&name, options)?;
        zip.write_all(ledgehop_assets::file(name.as_ref()).unwrap_or_default())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Adds the levels in a zip or a map to the library, and gives what to tell the player. Gives
/// `None` for a file that is left to the window: a replay, or a map for its map inspector.
pub(crate) fn import(file: &[u8], library: &Library) -> Option<Result<String, String>> {
    let maps = if file.starts_with(b"PK") {
        maps_in_zip(file).map_err(|error| error.to_string())
    } else if is_map_for_the_editor(file) {
        Ok(vec![file.into()])
    } else {
        return None;
    };
    let added = maps.and_then(|maps| add_maps(&maps, library));
    Some(added.map_err(|why| format!("That file cannot be opened: {}.", printable(&why))))
}

/// A desktop plays a map that has more than the editor can hold from where it is, with its own
/// tilesets. A page cannot, so it takes every map, and says what is wrong with one.
fn is_map_for_the_editor(file: &[u8]) -> bool {
    file.len() as u64 <= MOST_MAP_BYTES
        && match Sketch::from_tmx(file) {
            Ok((_, is_whole)) => is_whole || IS_BROWSER,
            Err(_) => IS_BROWSER && file.starts_with(b"<?xml"),
        }
}

/// Nothing else is taken from the zip, and none of its names becomes a path. It is read by its
/// central directory, because macOS writes an entry's size only there and after the entry's data.
fn maps_in_zip(zip: &[u8]) -> io::Result<Vec<Vec<u8>>> {
    let mut zip = ZipArchive::new(Cursor::new(zip))?;
    let names = zip.file_names_raw().enumerate();
    let indices = Vec::from_iter(names.filter(|(_, name)| is_map_name(name)).map(|(at, _)| at));
    let mut maps = Vec::new();
    for index in indices {
        let mut map = Vec::new();
        zip.by_index(index)?.take(MOST_MAP_BYTES + 1).read_to_end(&mut map)?;
        if map.len() as u64 > MOST_MAP_BYTES || maps.len() == MOST_MAPS_IN_A_ZIP {
            let megabytes = MOST_MAP_BYTES >> 20;
            let limit = format!("a zip may hold {MOST_MAPS_IN_A_ZIP} maps of up to {megabytes} MB");
            return Err(io::Error::other(limit));
        }
        maps.push(map);
    }
    Ok(maps)
}

/// macOS keeps a file's attributes in an entry of the same name with `._` in front, which is no map.
fn is_map_name(path: &[u8]) -> bool {
    let name = path.rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or(path);
    name.to_ascii_lowercase().ends_with(EXTENSION.as_bytes()) && !name.starts_with(b"._")
}

fn add_maps(maps: &[Vec<u8>], library: &Library) -> Result<String, String> {
    let read = |map: &Vec<u8>| Sketch::from_tmx(map).map(|(sketch, _)| sketch);
    let sketches = maps.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    for (sketch, map) in sketches.iter().zip(maps) {
        library.add(sketch, map).map_err(|error| error.to_string())?;
    }
    match &sketches[..] {
        [] => Err("it holds no Tiled map".into()),
        [sketch] => Ok(format!("{} is now in My levels.", printable(sketch.name()))),
        _ => Ok(format!("{} levels are now in My levels.", sketches.len())),
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_game::sketch::Edit;
    use ledgehop_platform::Folder;

    use super::*;

    /// What each file's import says, and then the levels that can be edited.
    fn import_all(files: &[&[u8]]) -> (Vec<Option<Result<String, String>>>, Vec<Sketch>) {
        let folder = tempfile::tempdir().unwrap();
        let library = Library::in_folder(Folder::at(folder.path().into()));
        let outcomes = files.iter().map(|file| import(file, &library)).collect();
        let listed = library.list().into_iter().map(|(_, saved)| saved.unwrap());
        (outcomes, listed.filter(|saved| saved.is_whole).map(|saved| saved.sketch).collect())
    }

    fn compressed(entries: &[(&str, &[u8])]) -> Vec<u8> {
        let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in entries {
            zip.start_file(*name, options).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    #[test]
    fn a_downloaded_zip_or_its_map_is_listed_once_and_can_be_edited() {
        let sketch = Sketch::default().with(&Edit::Rename("Cave".into())).unwrap();
        let map = sketch.to_tmx().into_bytes();
        let zipped_again = compressed(&[("../../cave.tmx", &map)]);
        let added = Some(Ok("Cave is now in My levels.".to_owned()));
        let with_byte_order_mark = [b"\xEF\xBB\xBF", &map[..]].concat();
        for file in [to_zip(&sketch).unwrap(), map, zipped_again, with_byte_order_mark] {
            assert_eq!(import_all(&[&file, &file]), (vec![added.clone(); 2], vec![sketch.clone()]));
        }
    }

    #[test]
    fn a_zip_with_the_layout_of_macos_or_of_windows_explorer_opens_as_a_clean_one_does() {
        let map = include_bytes!("../../../game/samples/level-v1.tmx");
        let clean = import_all(&[map]);
        assert!(matches!(clean.0[..], [Some(Ok(_))]) && clean.1.len() == 1);
        let zips: [&[u8]; 2] = [
            include_bytes!("../../samples/level-macos-layout.zip"),
            include_bytes!("../../samples/level-explorer-layout.zip"),
        ];
        for zip in zips {
            assert_eq!(import_all(&[zip]), clean);
        }
    }

    #[test]
    fn a_zip_that_is_damaged_or_too_large_or_holds_no_level_is_refused_with_its_reason() {
        let cases = [
            (to_zip(&Sketch::default()).unwrap()[..900].into(), "cannot be opened"),
            (compressed(&[("a.tmx", &vec![b' '; 5 << 20])]), "up to 4 MB"),
            (compressed(&[("notes.txt", b"hello")]), "no Tiled map"),
        ];
        for (file, words) in cases {
            let (mut outcomes, levels) = import_all(&[&file]);
            let why = outcomes.remove(0).unwrap().unwrap_err();
            assert!(why.contains(words) && levels.is_empty(), "{why}");
        }
    }

    #[test]
    fn a_replay_and_a_map_from_elsewhere_are_left_to_the_window() {
        let replay = include_bytes!("../../../game/samples/arena-v1.replay");
        let map = ledgehop_assets::file("levels/arena.tmx".as_ref()).unwrap();
        assert_eq!(import_all(&[replay, map]), (vec![None, None], Vec::new()));
    }
}
