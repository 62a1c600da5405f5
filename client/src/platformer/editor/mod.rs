//! Making a level, and the levels that have been made.

mod building;
mod cursors;
mod marks;
mod my_levels;
mod pages;
mod pen;
mod studio;
mod this_level;
mod tool;
mod toolbar;
mod viewport;

use std::sync::Arc;

use ledgehop_core::{Notice, Scene, Session};
use ledgehop_game::Platformer;
use ledgehop_gfx::{Canvas, InputEvent, LevelArt, Menu, Screen};
use my_levels::{MyLevels, offer_to_make};
use pages::{BUILDERS, MY_LEVELS, SAVED_LEVEL, THIS_LEVEL, WAYS_TO_PLAY, offer_modes};
use studio::Studio;

use super::sheets::Sheets;
use crate::library::{Library, Saver};

pub(super) struct Editor {
    /// While a level is being made.
    studio: Option<Studio>,
    saver: Saver,
    is_leader: bool,
    my_levels: MyLevels,
    typed_name: Option<String>,
}

impl Editor {
    pub(super) fn new() -> Self {
        let saver = Saver::new(Library::open());
        Self {
            studio: None,
            saver,
            is_leader: false,
            my_levels: MyLevels::default(),
            typed_name: None,
        }
    }

    pub(super) fn is_building(&self) -> bool {
        self.studio.as_ref().is_some_and(Studio::is_building)
    }

    /// The images of the level that is being made.
    pub(super) fn art(&self) -> Option<&LevelArt> {
        Some(&self.studio.as_ref()?.scenery.as_ref()?.art)
    }

    pub(super) fn take(&mut self, event: InputEvent) {
        if let Some(studio) = &mut self.studio {
            studio.events.push(event);
        }
    }

    pub(super) fn exchange(&mut self, session: &mut Session, notices: &[Notice]) {
        self.is_leader = session.id().is_some() && session.room().status().leader == session.id();
        if let Some(studio) = &mut self.studio {
            studio.exchange(session, notices);
        }
    }

    /// If a level is being made, gives the game on it. A builder's camera is aimed too.
    pub(super) fn advance(
        &mut self,
        scene: &Scene<Platformer>,
        canvas: &mut Canvas,
    ) -> Option<Arc<Platformer>> {
        let workshop = scene.state().workshop.as_ref();
        self.saver.follow(workshop, self.is_leader && canvas.is_live(), canvas.time());
        if self.studio.as_ref().map(|studio| studio.workshop.id) != workshop.map(|it| it.id) {
            self.studio = None;
        }
        let workshop = workshop?;
        let studio = self.studio.get_or_insert_with(|| Studio::new(workshop, canvas));
        studio.advance(workshop, scene.game(), canvas)
    }

    pub(super) fn draw(&self, sheets: &Sheets, canvas: &Canvas) {
        if let Some(studio) = &self.studio {
            studio.draw(self.saver.error(), sheets, canvas);
        }
    }

    pub(super) fn menu(&mut self, screen: Screen, menu: &mut Menu) {
        if let (Screen::Pause, Some(studio)) = (screen, &mut self.studio) {
            this_level::offer_sign(studio, menu);
            menu.link("This level", THIS_LEVEL);
        }
        menu.built_in();
        match (screen, &mut self.studio) {
            (Screen::Title | Screen::Pause, _) => self.offer_levels(screen, menu),
            (MY_LEVELS, _) => self.my_levels.list(&mut self.saver, menu),
            (SAVED_LEVEL, _) => self.my_levels.describe(&mut self.saver, menu),
            (WAYS_TO_PLAY, _) if let Some(sketch) = self.my_levels.chosen() => {
                offer_modes(sketch, menu)
            }
            (WAYS_TO_PLAY, Some(studio)) => offer_modes(studio.desk.sketch(), menu),
            (THIS_LEVEL, Some(studio)) => {
                this_level::settings(studio, &mut self.typed_name, &mut self.saver, menu)
            }
            (BUILDERS, Some(studio)) => this_level::builders(studio, menu),
            _ => {}
        }
    }

    /// These pages come before the others, so what those kept is forgotten here.
    fn offer_levels(&mut self, screen: Screen, menu: &mut Menu) {
        self.my_levels = MyLevels::default();
        self.typed_name = None;
        if screen == Screen::Title {
            offer_to_make(menu);
        }
        menu.link("My levels", MY_LEVELS);
    }
}
