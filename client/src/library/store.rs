//! Lists, names and writes the saved levels.

use std::io;

use ledgehop_game::sketch::Sketch;

use super::platform::Shelf;

const EXTENSION: &str = ".tmx";
const MOST_LISTED: usize = 500;

pub(crate) struct Library(pub(super) Shelf);

/// A level as it is on the shelf.
#[derive(Clone)]
pub(crate) struct Saved {
    pub(crate) file: String,
    pub(crate) sketch: Sketch,
    /// False if it has gained something in Tiled that the editor would lose.
    pub(crate) is_whole: bool,
    pub(super) bytes: Vec<u8>,
}

impl Library {
    pub(crate) fn open() -> Self {
        Self(Shelf::open())
    }

    /// What a file for this level is called: only letters and digits of its name ever get there.
    pub(crate) fn stem(sketch: &Sketch) -> String {
        let words = sketch.name().split(|it: char| !it.is_ascii_alphanumeric());
        let stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        if stem.is_empty() { "level".into() } else { stem.to_lowercase() }
    }

    pub(crate) fn place_of(&self, file: &str) -> Option<String> {
        self.0.place_of(file)
    }

    /// Each file, and what it holds or why it cannot be opened.
    pub(crate) fn list(&self) -> Vec<(String, Result<Saved, String>)> {
        let mut files = self.0.list();
        files.retain(|file| file.ends_with(EXTENSION));
        files.sort();
        files.into_iter().take(MOST_LISTED).map(|file| (file.clone(), self.read(file))).collect()
    }

    fn read(&self, file: String) -> Result<Saved, String> {
        let bytes = self.0.read(&file).map_err(|error| error.to_string())?;
        let (sketch, is_whole) = Sketch::from_tmx(&bytes)?;
        Ok(Saved { file, sketch, is_whole, bytes })
    }

    /// Writes over `before`, unless that would lose what something else has put there.
    pub(super) fn save(&self, sketch: &Sketch, before: Option<&Saved>) -> io::Result<Saved> {
        let is_ours =
            |it: &&Saved| it.is_whole && self.0.read(&it.file).is_ok_and(|now| now == it.bytes);
        let own_file = before.filter(is_ours).map(|saved| saved.file.clone());
        let is_new = own_file.is_none();
        let file = own_file.unwrap_or_else(|| self.spare_file(sketch));
        let map = sketch.to_tmx();
        self.0.write(&file, &map, sketch.theme(), is_new)?;
        Ok(Saved { file, sketch: sketch.clone(), is_whole: true, bytes: map.into_bytes() })
    }

    /// The number also keeps it from being a name that Windows reserves.
    fn spare_file(&self, sketch: &Sketch) -> String {
        let taken = self.0.list();
        let stem = Self::stem(sketch);
        let mut files = (1..).map(|number| format!("{stem}-{number}{EXTENSION}"));
        files.find(|file| !taken.iter().any(|it| it.eq_ignore_ascii_case(file))).unwrap_or_default()
    }

    pub(crate) fn remove(&self, file: &str) -> io::Result<()> {
        self.0.remove(file)
    }
}
