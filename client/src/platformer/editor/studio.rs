//! One level's time in the editor, as this window has it.

use std::sync::Arc;

use ledgehop_core::{Command, Config, Notice, Session};
use ledgehop_game::Platformer;
use ledgehop_game::sketch::{Desk, Order, Theme, Workshop};
use ledgehop_gfx::{Canvas, Color, Control, Image, InputEvent, LevelArt};

use super::building::Building;
use super::cursors::Cursors;
use super::tool::Action;
use super::toolbar::{build_button, draw_build_button};
use crate::files::art;
use crate::platformer::sheets::Sheets;
use crate::platformer::words::titled;

const NEWS_S: f64 = 4.0;
/// A server takes a builder for idle unless it hears more than edits.
const ALIVE_EVERY_S: f64 = 5.0;

/// A theme's images. Which ones a level has depends on whether it has any tiles.
pub(super) struct Scenery {
    pub(super) art: LevelArt,
    tileset: Image,
    of: (Theme, usize),
}

pub(super) struct Studio {
    pub(super) workshop: Workshop,
    pub(super) desk: Desk,
    pub(super) building: Building,
    /// Someone who only watches neither builds nor plays.
    is_live: bool,
    is_playing: bool,
    pub(super) scenery: Option<Scenery>,
    /// Events wait for the next frame, which knows where the pointer is.
    pub(super) events: Vec<InputEvent>,
    /// Why the last thing that was tried did not work, and when.
    news: Option<(String, f64)>,
    cursors: Cursors,
    is_dropping_in: bool,
    time: f64,
    /// When the builder last did something, and when the server was last told.
    stirred_at: f64,
    told_at: f64,
}

impl Studio {
    pub(super) fn new(workshop: &Workshop, canvas: &Canvas) -> Self {
        let mut desk = Desk::default();
        desk.follow(workshop);
        Self {
            workshop: workshop.clone(),
            building: Building::new(&desk, canvas),
            desk,
            is_live: false,
            is_playing: false,
            scenery: None,
            events: Vec::new(),
            news: None,
            cursors: Cursors::default(),
            is_dropping_in: false,
            time: 0.0,
            stirred_at: 0.0,
            told_at: 0.0,
        }
    }

    pub(super) fn is_building(&self) -> bool {
        self.is_live && !self.is_playing
    }

    pub(super) fn report(&mut self, outcome: Result<(), String>) {
        if let Err(why) = outcome {
            self.news = Some((titled(&why) + ".", self.time));
        }
    }

    pub(super) fn news(&self) -> Option<&str> {
        self.news.as_ref().filter(|(_, at)| self.time - at < NEWS_S).map(|(text, _)| text.as_str())
    }

    /// Takes the newest state and the builder's doings, and gives the game on the level as they see it.
    pub(super) fn advance(
        &mut self,
        workshop: &Workshop,
        game: &Platformer,
        canvas: &mut Canvas,
    ) -> Option<Arc<Platformer>> {
        self.time = canvas.time();
        self.workshop = workshop.clone();
        self.desk.follow(workshop);
        let events = std::mem::take(&mut self.events);
        self.is_live = canvas.is_live();
        if self.is_building() {
            self.build(&events, canvas);
        } else {
            self.is_playing &= !events.iter().any(|&event| asks_to_build(event, canvas));
        }
        let built = game.built_from(self.desk.sketch())?;
        self.dress(&built);
        Some(built)
    }

    fn build(&mut self, events: &[InputEvent], canvas: &mut Canvas) {
        let outcome = self.building.take(events, &mut self.desk, canvas);
        self.report(outcome);
        if !events.is_empty() {
            self.stirred_at = self.time;
        }
        if self.building.wants_to_play {
            self.building.rest(&mut self.desk);
            self.is_playing = true;
            self.is_dropping_in = true;
        }
    }

    fn dress(&mut self, built: &Platformer) {
        let sketch = self.desk.sketch();
        let of = (sketch.theme(), built.level.art.image_count());
        if self.scenery.as_ref().is_none_or(|scenery| scenery.of != of)
            && let Ok(import) = sketch.import()
        {
            let files = Config::new(Workshop::MODE, "", import.into_content());
            let tileset = Image::load(art(sketch.theme().name()));
            self.scenery =
                Some(Scenery { art: LevelArt::new(&built.level.art, &files), tileset, of });
        }
    }

    pub(super) fn exchange(&mut self, session: &mut Session, notices: &[Notice]) {
        for why in self.desk.exchange(session, notices) {
            self.report(Err(why));
        }
        let cursor = self.building.cursor;
        self.cursors.exchange(self.is_building().then_some(cursor), session, notices, self.time);
        if std::mem::take(&mut self.is_dropping_in)
            && let Some(&player) = session.players().first()
        {
            session.call(&Order::DropIn(player, cursor));
        }
        if self.stirred_at > self.told_at + ALIVE_EVERY_S {
            self.told_at = self.stirred_at;
            session.command(Command::Ready(false));
        }
    }

    /// `trouble` is why the level is not being saved.
    pub(super) fn draw(&self, trouble: Option<&str>, sheets: &Sheets, canvas: &Canvas) {
        let hud = canvas.hud();
        self.cursors.draw(self.desk.sketch(), sheets, canvas);
        if let Some(scenery) = self.scenery.as_ref().filter(|_| self.is_building()) {
            self.building.draw(
                &self.desk,
                self.news().or(trouble),
                &scenery.tileset,
                sheets,
                canvas,
            );
            return;
        }
        if canvas.is_live() {
            draw_build_button(hud);
        }
        if let Some(trouble) = trouble {
            hud.note(trouble, [hud.size()[0] / 2.0, 40.0], 300.0, Color::RED);
        }
    }
}

fn asks_to_build(event: InputEvent, canvas: &Canvas) -> bool {
    match event {
        InputEvent::Pressed(Control::MouseLeft) => {
            canvas.hud().is_pointed_at(build_button(canvas.hud()))
        }
        InputEvent::Pressed(control) => Action::of(control) == Some(Action::Play),
        _ => false,
    }
}
