//! This window's part in making one level, from when the room opens it until the room moves on.

use std::sync::Arc;

use ledgehop_core::{Config, Notice, Session};
use ledgehop_game::Platformer;
use ledgehop_game::sketch::{EditSession, EditorCall, SharedLevel, Theme};
use ledgehop_gfx::{Canvas, Image, InputEvent, LevelArt};

use super::controls::Controls;
use super::cursors::Cursors;
use super::tool::Action;
use super::tool_state::Outcome;
use crate::files::art;
use crate::platformer::sheets::Sheets;
use crate::platformer::words::titled;

const ERROR_S: f64 = 4.0;

/// A theme's images.
pub(super) struct ThemeImages {
    pub(super) art: LevelArt,
    tileset: Image,
    /// The theme, and how many images the level has. That depends on whether it has any tiles.
    of: (Theme, usize),
}

pub(super) struct EditorSession {
    pub(super) shared: SharedLevel,
    pub(super) edits: EditSession,
    pub(super) controls: Controls,
    /// False for someone who only watches, and so neither builds nor plays.
    is_live: bool,
    is_playing: bool,
    pub(super) images: Option<ThemeImages>,
    /// Events wait for the next frame, which knows where the pointer is.
    pub(super) events: Vec<InputEvent>,
    /// Why the last thing that was tried did not work, and when.
    error: Option<(String, f64)>,
    cursors: Cursors,
    is_dropping_in: bool,
    time: f64,
}

impl EditorSession {
    pub(super) fn new(shared: &SharedLevel, canvas: &Canvas) -> Self {
        let mut edits = EditSession::default();
        edits.follow(shared);
        Self {
            shared: shared.clone(),
            controls: Controls::new(&edits, canvas),
            edits,
            is_live: false,
            is_playing: false,
            images: None,
            events: Vec::new(),
            error: None,
            cursors: Cursors::default(),
            is_dropping_in: false,
            time: 0.0,
        }
    }

    pub(super) fn is_building(&self) -> bool {
        self.is_live && !self.is_playing
    }

    pub(super) fn report(&mut self, outcome: Outcome) {
        if let Err(why) = outcome {
            self.error = Some((titled(&why) + ".", self.time));
        }
    }

    pub(super) fn error(&self) -> Option<&str> {
        let (text, at) = self.error.as_ref()?;
        (self.time - at < ERROR_S).then_some(text)
    }

    /// Takes the newest state and the builder's input, and gives the game on the level as they see it.
    pub(super) fn advance(
        &mut self,
        shared: &SharedLevel,
        game: &Platformer,
        canvas: &mut Canvas,
    ) -> Option<Arc<Platformer>> {
        self.time = canvas.time();
        self.shared = shared.clone();
        self.edits.follow(shared);
        let events = std::mem::take(&mut self.events);
        self.is_live = canvas.is_live();
        if self.is_building() {
            self.build(&events, canvas);
        } else {
            self.is_playing &= !events.iter().any(|&event| is_play_key(event));
        }
        let built = game.built_from(self.edits.sketch())?;
        self.load_images(&built);
        Some(built)
    }

    fn build(&mut self, events: &[InputEvent], canvas: &mut Canvas) {
        let outcome = self.controls.take(events, &mut self.edits, canvas);
        self.report(outcome);

        if self.controls.wants_to_play {
            self.controls.release(&mut self.edits);
            self.is_playing = true;
            self.is_dropping_in = true;
        }
    }

    fn load_images(&mut self, built: &Platformer) {
        let sketch = self.edits.sketch();
        let of = (sketch.theme(), built.level.art.image_count());
        if self.images.as_ref().is_none_or(|images| images.of != of)
            && let Ok(import) = sketch.import()
        {
            let files = Config::new(SharedLevel::MODE, "", import.into_content());
            let tileset = Image::load(art(sketch.theme().name()));
            self.images =
                Some(ThemeImages { art: LevelArt::new(&built.level.art, &files), tileset, of });
        }
    }

    pub(super) fn exchange(&mut self, session: &mut Session, notices: &[Notice]) {
        for why in self.edits.exchange(session, notices) {
            self.report(Err(why));
        }
        let cursor = self.controls.cursor;
        self.cursors.exchange(self.is_building().then_some(cursor), session, notices, self.time);
        if std::mem::take(&mut self.is_dropping_in)
            && let Some(&player) = session.players().first()
        {
            session.call(&EditorCall::DropIn(player, cursor));
        }
    }

    /// `warning` is about saving, and a builder sees it in place of the tool's advice.
    pub(super) fn draw(&mut self, warning: Option<&str>, sheets: &Sheets, canvas: &Canvas) {
        self.cursors.draw(self.edits.sketch(), sheets, canvas);
        if let Some(images) = self.images.as_ref().filter(|_| self.is_building()) {
            let message = self.error().or(warning);
            if let Some(action) =
                self.controls.draw(&self.edits, message, &images.tileset, sheets, canvas)
            {
                let outcome = self.controls.act(action, &mut self.edits);
                self.report(outcome);
            }
        } else if canvas.is_live() {
            let ui = canvas.ui();
            let (label, hud) = ("B  Build", canvas.hud());
            let (width, top) = (ui.button_width(label), if hud.is_narrow() { 44.0 } else { 4.0 });
            self.is_playing &=
                !ui.button_at([hud.size()[0] - width - 4.0, top, width, ui.button_height()], label);
        }
    }
}

fn is_play_key(event: InputEvent) -> bool {
    matches!(event, InputEvent::Pressed(control) if Action::of(control) == Some(Action::Play))
}
