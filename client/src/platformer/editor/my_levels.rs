//! The pages that list the saved levels.

use ledgehop_core::printable;
use ledgehop_game::sketch::{Sketch, Workshop};
use ledgehop_gfx::{Menu, Screen};

use super::pages::{SAVED_LEVEL, WAYS_TO_PLAY, bring, offer_download};
use crate::library::{self, Saved, Saver};

/// A file, and what it holds or why it cannot be opened.
type Entry = (String, Result<Saved, String>);

#[derive(Default)]
pub(super) struct MyLevels {
    /// Read when its page opens.
    entries: Option<Vec<Entry>>,
    chosen: Option<Entry>,
    is_deleting: bool,
    error: Option<String>,
}

pub(super) fn offer_to_make(menu: &mut Menu) {
    if menu.button("Make a level") {
        bring(Workshop::MODE, &Sketch::default(), menu);
    }
}

impl MyLevels {
    pub(super) fn chosen(&self) -> Option<&Sketch> {
        Some(&self.chosen.as_ref()?.1.as_ref().ok()?.sketch)
    }

    pub(super) fn list(&mut self, saver: &mut Saver, menu: &mut Menu) {
        offer_to_make(menu);
        if library::download().is_none() {
            menu.link("Open a Tiled or LDtk file", Screen::Maps);
        }
        let entries = self.entries.get_or_insert_with(|| {
            saver.save();
            saver.library.list()
        });
        if entries.is_empty() {
            menu.note("What you make is saved here as you go.");
        }
        for entry @ (file, saved) in &*entries {
            let name = saved.as_ref().map_or(file.as_str(), |saved| saved.sketch.name());
            if menu.button(&printable(name)) {
                self.chosen = Some(entry.clone());
                self.is_deleting = false;
                self.error = None;
                menu.open(SAVED_LEVEL);
            }
        }
    }

    pub(super) fn describe(&mut self, saver: &mut Saver, menu: &mut Menu) {
        let Some((file, saved)) = &self.chosen else { return };
        match saved {
            Ok(saved) => {
                menu.note(&printable(saved.sketch.name()));
                menu.link("Play it", WAYS_TO_PLAY);
                if menu.button(if saved.is_whole { "Edit it" } else { "Edit a copy" }) {
                    saver.will_open(saved.clone());
                    bring(Workshop::MODE, &saved.sketch, menu);
                }
                offer_download(&saved.sketch, menu);
                if !saved.is_whole {
                    menu.note("It has gained something that the editor lacks. Open it as a Tiled file to play all of it.");
                }
            }
            Err(why) => menu.note(&format!("It cannot be edited here: {why}.")),
        }
        if !self.is_deleting {
            self.is_deleting = menu.button("Delete it");
        } else if menu.button("Delete it for good") {
            self.error =
                saver.library.remove(file).err().map(|error| format!("Not deleted: {error}"));
            self.entries = None;
            if self.error.is_none() {
                menu.back();
            }
        }
        if let Some(note) = self.error.clone().or(saver.library.place_of(file)) {
            menu.note(&printable(&note));
        }
    }
}
