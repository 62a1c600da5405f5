//! The site's storage, which holds text by name and so needs a list of its own.

use std::io::{self, Cursor, Write};

use ledgehop_game::sketch::{Sketch, Theme};
use ledgehop_platform::browser::{page, storage};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::files::TITLE;

pub(crate) struct Shelf;

fn key(file: &str) -> String {
    format!("{TITLE}/levels/{file}")
}

impl Shelf {
    pub(crate) fn open() -> Self {
        Self
    }

    pub(crate) fn place_of(&self, _file: &str) -> Option<String> {
        None
    }

    pub(crate) fn list(&self) -> Vec<String> {
        storage::read(&key("")).unwrap_or_default().lines().map(String::from).collect()
    }

    pub(crate) fn read(&self, file: &str) -> io::Result<Vec<u8>> {
        storage::read(&key(file)).map(String::into_bytes).ok_or(io::ErrorKind::NotFound.into())
    }

    pub(crate) fn write(
        &self,
        file: &str,
        map: &str,
        _theme: Theme,
        is_new: bool,
    ) -> io::Result<()> {
        storage::write(&key(file), map).map_err(io::Error::other)?;
        if is_new { self.relist(file, Some(file)) } else { Ok(()) }
    }

    pub(crate) fn remove(&self, file: &str) -> io::Result<()> {
        storage::write(&key(file), "").map_err(io::Error::other)?;
        self.relist(file, None)
    }

    fn relist(&self, without: &str, with: Option<&str>) -> io::Result<()> {
        let mut files = self.list();
        files.retain(|file| file != without);
        files.extend(with.map(String::from));
        storage::write(&key(""), &files.join("\n")).map_err(io::Error::other)
    }
}

/// Hands over a level in one archive with the tileset and art that it names.
pub(crate) fn download() -> Option<fn(&str, &Sketch) -> io::Result<()>> {
    Some(|stem, sketch| {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file(format!("levels/{stem}.tmx"), SimpleFileOptions::DEFAULT)?;
        archive.write_all(sketch.to_tmx().as_bytes())?;
        for name in sketch.theme().files() {
            archive.start_file(&name, SimpleFileOptions::DEFAULT)?;
            archive.write_all(ledgehop_assets::file(name.as_ref()).unwrap_or_default())?;
        }
        page::download(&format!("{stem}.zip"), archive.finish()?.get_ref());
        Ok(())
    })
}
