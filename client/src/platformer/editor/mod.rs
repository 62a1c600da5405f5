//! Making a level, and the levels that have been made.

mod controls;
mod cursors;
mod guides;
mod my_levels;
mod pages;
mod session;
mod this_level;
mod thumbnail;
mod tool;
mod tool_state;
mod toolbar;
mod viewport;

use std::sync::Arc;

use ledgehop_core::{Notice, Scene, Session, Status};
use ledgehop_game::Platformer;
use ledgehop_game::sketch::{SharedLevel, Sketch};
use ledgehop_gfx::{Canvas, Color, InputEvent, LevelArt, Menu, Screen};
use my_levels::{MyLevels, offer_to_make};
use pages::{BUILDERS, SAVED_LEVEL, THIS_LEVEL, WAYS_TO_PLAY, bring, offer_download, offer_modes};
use session::EditorSession;
use this_level::room_and_lead;

use super::sheets::Sheets;
use crate::library::{Autosave, Library, MY_LEVELS};

pub(super) struct Editor {
    /// While a level is being made.
    editing: Option<EditorSession>,
    autosave: Autosave,
    /// How often the client had rejoined its room, when it was last playing there.
    rejoins: u64,
    my_levels: MyLevels,
    typed_name: Option<String>,
    /// The level that was last built here, while the room plays something else.
    last_built: Option<Arc<Sketch>>,
}

impl Editor {
    pub(super) fn new() -> Self {
        Self {
            editing: None,
            autosave: Autosave::new(Library::open()),
            rejoins: 0,
            my_levels: MyLevels::default(),
            typed_name: None,
            last_built: None,
        }
    }

    pub(super) fn is_building(&self) -> bool {
        self.editing.as_ref().is_some_and(EditorSession::is_building)
    }

    /// The images of the level that is being made.
    pub(super) fn art(&self) -> Option<&LevelArt> {
        Some(&self.editing.as_ref()?.images.as_ref()?.art)
    }

    pub(super) fn take(&mut self, event: InputEvent) {
        if let Some(editing) = &mut self.editing {
            editing.events.push(event);
        }
    }

    pub(super) fn exchange(&mut self, session: &mut Session, notices: &[Notice]) {
        let rejoins = session.stats().rejoins;
        if rejoins > self.rejoins {
            self.autosave.note_reconnect();
        }
        if rejoins < self.rejoins || session.status() == Status::Playing {
            self.rejoins = rejoins;
        }
        if let Some(editing) = &mut self.editing {
            editing.exchange(session, notices);
        }
    }

    /// If a level is being made, gives the game on it. A builder's camera is aimed too.
    pub(super) fn advance(
        &mut self,
        scene: &Scene<Platformer>,
        canvas: &mut Canvas,
    ) -> Option<Arc<Platformer>> {
        let shared = scene.state().workshop.as_ref();
        self.autosave.follow(shared, canvas.is_live(), canvas.time());
        if self.editing.as_ref().map(|editing| editing.shared.id) != shared.map(|it| it.id) {
            self.editing = None;
        }
        let shared = shared?;
        self.last_built = Some(shared.sketch.clone());
        let editing = self.editing.get_or_insert_with(|| EditorSession::new(shared, canvas));
        editing.advance(shared, scene.game(), canvas)
    }

    pub(super) fn draw(&mut self, sheets: &Sheets, canvas: &Canvas) {
        let warning = self.autosave.warning();
        if let Some(editing) = &mut self.editing {
            editing.draw(warning, sheets, canvas);
        }
        if let Some(warning) = warning.filter(|_| !self.is_building()) {
            let hud = canvas.hud();
            canvas.ui().hint(&hud.translate(warning), Color::RED);
        }
    }

    pub(super) fn menu(&mut self, screen: Screen, menu: &mut Menu) {
        if let (Screen::Pause, Some(editing)) = (screen, &mut self.editing) {
            this_level::offer_sign(editing, menu);
            menu.link("This level", THIS_LEVEL);
            if self.autosave.has_failed() {
                offer_download(editing.edits.sketch(), menu);
            }
        } else if let (Screen::Pause, Some(sketch)) = (screen, &self.last_built)
            && room_and_lead(menu).1
            && menu.button("Back to building")
        {
            self.autosave.will_open(self.autosave.library.find(sketch));
            bring(SharedLevel::MODE, sketch, menu);
        }
        menu.built_in();
        match (screen, &mut self.editing) {
            (Screen::Title | Screen::Pause, _)
                if !menu.session().is_some_and(|it| it.is_controller()) =>
            {
                if screen == Screen::Title {
                    offer_to_make(&mut self.autosave, menu);
                }
                menu.link("My levels", MY_LEVELS);
            }
            (MY_LEVELS, _) => self.my_levels.list(&mut self.autosave, menu),
            (SAVED_LEVEL, _) => self.my_levels.describe(&mut self.autosave, menu),
            (WAYS_TO_PLAY, _) if let Some(sketch) = self.my_levels.chosen() => {
                offer_modes(sketch, menu)
            }
            (WAYS_TO_PLAY, Some(editing)) => offer_modes(editing.edits.sketch(), menu),
            (THIS_LEVEL, Some(editing)) => {
                // "Play it" is then about this level, and not one that was picked from the list.
                self.my_levels = MyLevels::default();
                this_level::settings(editing, &mut self.typed_name, &mut self.autosave, menu)
            }
            (BUILDERS, Some(editing)) => this_level::builders(editing, menu),
            _ => {}
        }
    }
}
