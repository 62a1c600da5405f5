//! The pages that list the saved levels.

use std::sync::Arc;

use ledgehop_core::printable;
use ledgehop_game::sketch::{SharedLevel, Sketch};
use ledgehop_gfx::{Color, Image, Menu, Screen, time_since};
use ledgehop_platform::IS_BROWSER;

use super::pages::{SAVED_LEVEL, WAYS_TO_PLAY, bring, offer_download};
use super::thumbnail::thumbnail;
use crate::library::{Autosave, Library, SavedLevel};

#[derive(Clone)]
enum Entry {
    /// A file, and what it holds or why it cannot be opened.
    File(String, Result<SavedLevel, String>),
    /// A level that could not be saved, and exists only in memory.
    Unsaved(Arc<Sketch>),
}

impl Entry {
    fn sketch(&self) -> Option<&Sketch> {
        match self {
            Self::File(_, saved) => saved.as_ref().ok().map(|saved| &saved.sketch),
            Self::Unsaved(sketch) => Some(sketch),
        }
    }

    fn label(&self) -> String {
        match self {
            Self::File(_, Ok(saved)) => printable(saved.sketch.name()),
            Self::File(file, Err(_)) => printable(file),
            Self::Unsaved(sketch) => printable(sketch.name()),
        }
    }
}

/// An entry with its picture, and the line under its name in English.
struct Listed {
    entry: Entry,
    picture: Option<Image>,
    line: String,
}

impl Listed {
    fn new(entry: Entry, library: &Library) -> Self {
        let line = match &entry {
            Entry::File(file, _) => library.saved_at(file).map(time_since).unwrap_or_default(),
            Entry::Unsaved(_) => "Not saved".into(),
        };
        Self { picture: entry.sketch().map(thumbnail), line, entry }
    }
}

#[derive(Default)]
pub(super) struct MyLevels {
    /// Read when the list opens, and again after a deletion.
    entries: Option<Vec<Listed>>,
    chosen: Option<Entry>,
    is_deleting: bool,
    error: Option<String>,
}

pub(super) fn offer_to_make(autosave: &mut Autosave, menu: &mut Menu) {
    if menu.button("Make a level") {
        autosave.will_open(None);
        bring(SharedLevel::MODE, &Sketch::default(), menu);
    }
}

impl MyLevels {
    pub(super) fn chosen(&self) -> Option<&Sketch> {
        self.chosen.as_ref()?.sketch()
    }

    pub(super) fn list(&mut self, autosave: &mut Autosave, menu: &mut Menu) {
        if menu.has_just_opened() {
            self.entries = None;
        }
        offer_to_make(autosave, menu);
        let label =
            if IS_BROWSER { "Open a downloaded level" } else { "Open a Tiled or LDtk file" };
        menu.link(label, Screen::Maps);
        let entries = self.entries.get_or_insert_with(|| {
            autosave.save();
            let files = autosave.library.list().into_iter();
            let files = files.map(|(file, saved)| Entry::File(file, saved));
            autosave
                .unsaved()
                .cloned()
                .map(Entry::Unsaved)
                .chain(files)
                .map(|entry| Listed::new(entry, &autosave.library))
                .collect()
        });
        if entries.is_empty() {
            menu.note(autosave.warning().unwrap_or("What you make is saved here as you go."));
        }
        for Listed { entry, picture, line } in &*entries {
            let is_pressed = match picture {
                Some(picture) => menu.card(&entry.label(), picture, &menu.translate(line)),
                None => menu.entry(&entry.label(), ""),
            };
            if is_pressed {
                self.chosen = Some(entry.clone());
                self.is_deleting = false;
                self.error = None;
                menu.open(SAVED_LEVEL);
            }
        }
    }

    pub(super) fn describe(&mut self, autosave: &mut Autosave, menu: &mut Menu) {
        let Some(entry) = &self.chosen else { return };
        let (file, saved) = match entry {
            Entry::File(file, saved) => (Some(file), saved.as_ref().ok()),
            Entry::Unsaved(_) => (None, None),
        };
        if let Some(sketch) = entry.sketch() {
            let is_whole = saved.is_none_or(|saved| saved.is_whole);
            menu.quote(&entry.label(), Color::WHITE);
            menu.link("Play it", WAYS_TO_PLAY);
            if menu.button(if is_whole { "Edit it" } else { "Edit a copy" }) {
                autosave.will_open(saved.cloned());
                bring(SharedLevel::MODE, sketch, menu);
            }
            offer_download(sketch, menu);
            if !is_whole {
                menu.note("It has gained something that the editor lacks. Open it as a Tiled file to play all of it.");
            }
        } else if let Entry::File(_, Err(why)) = entry {
            menu.note(&format!("It cannot be edited here: {why}."));
        }
        if !self.is_deleting {
            self.is_deleting = menu.button("Delete it");
        } else if menu.button("Delete it for good") {
            self.entries = None;
            self.error = delete(entry, autosave).err().map(|error| format!("Not deleted: {error}"));
            if self.error.is_none() {
                menu.back();
            }
        }
        let path = file.and_then(|file| autosave.library.path_of(file));
        match (&self.error, path) {
            (Some(error), _) => menu.note(&printable(error)),
            (None, Some(path)) => menu.quote(&printable(&path), Color::MUTED),
            (None, None) => {}
        }
    }
}

fn delete(entry: &Entry, autosave: &mut Autosave) -> std::io::Result<()> {
    match entry {
        Entry::File(file, _) => autosave.delete(file)?,
        Entry::Unsaved(sketch) => autosave.discard(sketch),
    }
    Ok(())
}
