//! Which screen has the window: the game, or a replay or a map that covers it.

use std::path::Path;

use ledgehop_core::Replay;
use ledgehop_net::Client;
use ledgehop_net::cli::Failure;
use ledgehop_platform::files::read_limited;
use ledgehop_platform::{IS_BROWSER, UnsavedWork};

use super::game_screen::GameScreen;
use super::map_inspector::{Exit, MapInspector};
use super::menus::{Action, is_linkable};
use super::replaying::Replaying;
use super::window::Window;
use crate::controls::WindowEvent;
use crate::draw::TouchLayout;
use crate::{Color, Screen};

/// A larger file is not offered to the program's importer.
const MOST_IMPORTED_BYTES: u64 = 16 << 20;

enum Cover {
    Replay(Box<Replaying>),
    Map(Box<MapInspector>),
}

/// With neither screen, the program has quit.
#[derive(Default)]
pub(super) struct Screens {
    game: Option<GameScreen>,
    cover: Option<Cover>,
}

impl Screens {
    pub(super) fn of_game(game: GameScreen) -> Self {
        Self { game: Some(game), cover: None }
    }

    pub(super) fn of_replay(replay: Replay) -> Self {
        Self { game: None, cover: Some(Cover::Replay(Box::new(Replaying::new(replay)))) }
    }

    pub(super) fn has_quit(&self) -> bool {
        self.game.is_none() && self.cover.is_none()
    }

    /// Quits, or asks first if that would lose work.
    pub(super) fn ask_to_quit(&mut self) {
        self.cover = None;
        match &mut self.game {
            Some(game) if UnsavedWork::exists() => game.menus.open(Screen::Unsaved),
            _ => self.game = None,
        }
    }

    pub(super) fn takes_text(&self) -> bool {
        self.cover.is_none() && self.game.as_ref().is_some_and(GameScreen::takes_text)
    }

    pub(super) fn game(&mut self) -> Option<&mut GameScreen> {
        self.game.as_mut()
    }

    pub(super) fn client(&mut self) -> Option<&mut Client> {
        self.game.as_mut()?.client()
    }

    pub(super) fn frame(
        &mut self,
        window: &mut Window,
        events: Vec<WindowEvent>,
    ) -> Result<(), Failure> {
        let Some(cover) = &mut self.cover else {
            match self.game.as_mut().and_then(|game| game.frame(window, events)) {
                Some(Action::Watch(file)) => self.watch(file, window),
                Some(Action::OpenFile(path)) if !IS_BROWSER => self.open_path(&path, window),
                Some(Action::Quit) => self.game = None,
                _ => {}
            }
            return Ok(());
        };
        if let Some(game) = &mut self.game {
            game.keep_up(window);
        }
        window.touch_layout = TouchLayout::Nothing;
        let events = window.fingers_to_mouse(events);
        let exit = match cover {
            Cover::Replay(replay) => match replay.frame(window, &events) {
                Ok(()) => Ok(replay.is_closed.then_some(Exit::Close)),
                Err(error) => Err(error.to_string()),
            },
            // A page has no disk, and saying so leaves the inspector out of its download.
            Cover::Map(_) if IS_BROWSER => Ok(Some(Exit::Close)),
            Cover::Map(inspector) => Ok(inspector.frame(window.ui(), &events)),
        };
        window.ui.finish(Some(&window.hud));
        match (exit, &mut self.game) {
            (Ok(None), _) => return Ok(()),
            (Ok(Some(Exit::Play(level))), Some(game)) => game.play_file(&level, window),
            (Ok(Some(_)), _) => {}
            (Err(error), Some(game)) => game.warn(&error, window.time),
            (Err(error), None) => return Err(Failure::Failed(error)),
        }
        self.cover = None;
        Ok(())
    }

    /// Opens a file that a page has been given: one that the program imports, or else a replay.
    pub(super) fn open_bytes(&mut self, file: Vec<u8>, window: &Window) {
        if !self.import(&file, window) {
            self.watch(file, window);
        }
    }

    /// Opens a file on the disk: one that the program imports, or else a map.
    pub(super) fn open_path(&mut self, path: &Path, window: &Window) {
        let read = read_limited(path, MOST_IMPORTED_BYTES);
        if read.as_ref().is_ok_and(|file| self.import(file, window)) {
            return;
        }
        let Some(game) = &mut self.game else { return };
        // A map may be larger than that, so for any other file the inspector says what is wrong.
        if let Some(error) = read.err().filter(|_| is_zip(path)) {
            return game.warn(&format!("That zip cannot be opened: {error}"), window.time);
        }
        match MapInspector::open(path) {
            Ok(inspector) => self.cover = Some(Cover::Map(Box::new(inspector))),
            Err(error) => game.warn(&error, window.time),
        }
    }

    /// False if the file is not of a kind that the program imports.
    fn import(&mut self, file: &[u8], window: &Window) -> bool {
        let (Some(game), Some((screen, import))) = (&mut self.game, window.program.importer) else {
            return false;
        };
        let megabytes = MOST_IMPORTED_BYTES >> 20;
        let too_large = || Err(format!("That zip cannot be opened: it is over {megabytes} MB"));
        let is_offered = file.len() as u64 <= MOST_IMPORTED_BYTES;
        match if is_offered { import(file) } else { file.starts_with(b"PK").then(too_large) } {
            None => return false,
            Some(Err(why)) => game.warn(&why, window.time),
            Some(Ok(news)) => {
                tracing::info!("{news}");
                // The screen's rows come from the first game's view.
                if window.views.is_on_first_game(&window.program) && is_linkable(screen) {
                    game.menus.open(screen);
                }
                game.tell(&news, Color::GREEN, window.time);
            }
        }
        self.cover = None;
        true
    }

    fn watch(&mut self, file: Vec<u8>, window: &Window) {
        let Some(game) = &mut self.game else { return };
        match Replay::open(file, &window.program.games) {
            Ok(replay) => self.cover = Some(Cover::Replay(Box::new(Replaying::new(replay)))),
            Err(error) => game.warn(&format!("That file cannot be watched: {error}"), window.time),
        }
    }
}

pub(super) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}
