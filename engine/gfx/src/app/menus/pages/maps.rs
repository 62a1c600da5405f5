//! The page that finds a map or a downloaded level on the disk.

use std::io;
use std::path::{Path, PathBuf};

use ledgehop_core::printable;

use crate::app::menus::context::{Context, Page};
use crate::app::menus::navigation::{Action, Next};
use crate::{Color, Ui};

const EXTENSIONS: [&str; 6] = ["tmx", "tmj", "json", "world", "ldtk", "zip"];
const MOST_ENTRIES: usize = 2000;

pub(super) struct MapsPage {
    folder: PathBuf,
    /// The folders in it and then the files, each with whether it is a file.
    entries: Vec<(bool, PathBuf)>,
}

impl MapsPage {
    pub(super) fn open() -> Self {
        let folder = std::env::current_dir().unwrap_or_default();
        Self::read(&folder).unwrap_or(Self { folder, entries: Vec::new() })
    }

    fn read(folder: &Path) -> io::Result<Self> {
        let is_shown = |(is_file, path): &(bool, PathBuf)| {
            let is_hidden =
                path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            let extension = path.extension().unwrap_or_default();
            !is_hidden
                && (!is_file
                    || EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
        };
        let paths = folder.read_dir()?.flatten().map(|entry| entry.path());
        let entries = paths.map(|path| (!path.is_dir(), path)).filter(is_shown);
        let mut entries = Vec::from_iter(entries.take(MOST_ENTRIES));
        entries.sort();
        Ok(Self { folder: folder.into(), entries })
    }
}

impl Page for MapsPage {
    fn show(&mut self, ui: Ui, cx: &mut Context) -> &'static str {
        ui.phrase("Choose a Tiled or LDtk file, or drop one on the window.", Color::MUTED);
        ui.quote(&printable(&self.folder.to_string_lossy()), Color::WHITE);
        let folder = &ui.hud.translate("folder");
        let mut next_folder = self.folder.parent().filter(|_| ui.entry("..", folder));
        for (is_file, path) in &self.entries {
            let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
            match ui.entry(&name, if *is_file { "" } else { folder }) {
                true if *is_file => cx.nav.go(Next::Act(Action::OpenFile(path.clone()))),
                true => next_folder = Some(path),
                false => {}
            }
        }
        match next_folder.map(Self::read) {
            Some(Ok(page)) => {
                *self = page;
                cx.nav.set_error(None);
                ui.focus_first();
            }
            Some(Err(error)) => cx.nav.set_error(format!("That folder cannot be read: {error}")),
            None => {}
        }
        "Open a map"
    }
}
