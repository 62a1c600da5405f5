//! The open window, as the screens share it.

use std::cell::RefCell;
use std::path::PathBuf;

use ledgehop_core::{PlayerId, Room, Rules, Signal, Stage};
use ledgehop_net::Stored;
use ledgehop_platform::page;
use ledgehop_platform::time::now;
use macroquad::prelude::{KeyCode, mouse_position, screen_height, screen_width};

use super::program::AppConfig;
use super::recent::RecentMatches;
use crate::controls::{Gestures, Mapping, WindowEvent};
use crate::devices::{Speaker, Tone};
use crate::draw::{Camera, KnownPlayers, LoadedArt};
use crate::preferences::{LOUDEST, Preferences};
use crate::view::AnyView;
use crate::{Canvas, Hud, Image};

/// On an upright touch screen, thumbs get this share of the height, within these bounds.
const THUMB_AREA_SHARE: f32 = 0.36;
const THUMB_AREA_HEIGHTS: [f32; 2] = [220.0, 340.0];

/// What every screen draws and plays with.
pub(super) struct Window {
    pub(super) program: AppConfig,
    pub(super) preferences: Stored<Preferences>,
    pub(super) hud: Hud,
    pub(super) logo: Option<Image>,
    /// One for each of the program's cards.
    pub(super) pictures: Vec<Image>,
    pub(super) recent: RecentMatches,
    /// A replay that has been asked for.
    pub(super) to_watch: Option<Vec<u8>>,
    /// The same for a map.
    pub(super) to_mend: Option<PathBuf>,
    pub(super) camera: Camera,
    pub(super) known_players: KnownPlayers,
    pub(super) time: f64,
    pub(super) passed: f32,
    pub(super) quit: bool,
    pub(super) has_focus: bool,
    /// Whether the screen that is showing has touch controls.
    pub(super) has_controls: bool,
    /// The part of the screen that the world is drawn on.
    pub(super) viewport: [f32; 2],
    opened_at: f64,
    gestures: Gestures,
    speaker: Option<Speaker>,
    pub(super) view: Option<(&'static str, Box<dyn AnyView>)>,
    level_art: RefCell<LoadedArt>,
}

/// Why a stage is being drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ViewMode {
    Playing,
    Watching,
    Backdrop,
}

/// A stage, and all that goes with drawing it.
#[derive(Clone, Copy)]
pub(super) struct DrawRequest<'a> {
    pub(super) stage: &'a Stage<'a>,
    pub(super) room: &'a Room,
    pub(super) watched: &'a [PlayerId],
    pub(super) mode: ViewMode,
}

impl Window {
    /// Loads images, so macroquad must be running.
    pub(super) fn new(program: AppConfig, preferences: Stored<Preferences>) -> Self {
        let mut hud = Hud::new(program.theme.clone());
        hud.is_touch = page::prefer_touch();
        Self {
            logo: program.logo.map(Image::load),
            pictures: program.cards.iter().map(|card| Image::load(card.picture)).collect(),
            recent: RecentMatches::open(program.title),
            to_watch: None,
            to_mend: None,
            speaker: Speaker::open(&program.sounds),
            program,
            preferences,
            hud,
            camera: Camera::default(),
            known_players: KnownPlayers::default(),
            time: 0.0,
            passed: 0.0,
            quit: false,
            has_focus: true,
            has_controls: false,
            viewport: [1.0; 2],
            opened_at: now(),
            gestures: Gestures::default(),
            view: None,
            level_art: RefCell::default(),
        }
    }

    pub(super) fn view(&mut self, game: &'static str) -> &mut (dyn AnyView + 'static) {
        if self.view.as_ref().is_none_or(|(current, _)| *current != game) {
            self.view = None;
            self.camera = Camera::default();
            self.camera.begin_frame(self.viewport, self.time, 0.0);
        }
        let (_, view) =
            self.view.get_or_insert_with(|| (game, (self.program.view_setup(game).make_view)()));
        &mut **view
    }

    pub(super) fn mapping(&self, rules: &Rules) -> Mapping<'_> {
        self.program.view_setup(rules.name()).mapping(&self.preferences.value)
    }

    /// Notes who is in the room. Call it on every frame, before drawing.
    pub(super) fn observe(&mut self, room: &Room) {
        let is_played =
            |rules: &&Rules| self.view.as_ref().is_some_and(|(game, _)| *game == rules.name());
        let choices = self.program.games.iter().find(is_played).map_or(&[][..], Rules::choices);
        let team = self.hud.theme.team.filter(|team| choices.contains(team));
        let colors = self
            .view
            .as_ref()
            .map_or(&[][..], |(game, _)| self.program.view_setup(game).avatar_colors);
        self.known_players.color_by(team, colors);
        self.known_players.observe(room);
    }

    /// Does `work` with the current view and a canvas.
    pub(super) fn paint<T>(
        &mut self,
        DrawRequest { stage, room, watched, mode }: DrawRequest,
        work: impl FnOnce(&mut dyn AnyView, &mut Canvas) -> T,
    ) -> Option<T> {
        let (game, view) = self.view.as_mut()?;
        let has_keys = !self.hud.is_touch && watched.len() <= 1;
        let mut canvas = Canvas {
            camera: &mut self.camera,
            hud: &self.hud,
            speaker: self.speaker.as_ref().filter(|_| mode != ViewMode::Backdrop),
            room,
            known_players: &self.known_players,
            watched,
            keys: has_keys.then(|| self.program.view_setup(game).mapping(&self.preferences.value)),
            config: stage.config(),
            level_art: &self.level_art,
            tags: RefCell::default(),
            time: self.time,
            passed: self.passed,
            shakes: self.preferences.value.shake && mode != ViewMode::Backdrop,
            is_pane: false,
            live: mode == ViewMode::Playing,
            backdrop: mode == ViewMode::Backdrop,
        };
        Some(work(&mut **view, &mut canvas))
    }

    /// Has the view take `signals`, and draw.
    pub(super) fn draw(&mut self, picture: DrawRequest, signals: &[Signal]) {
        self.paint(picture, |view, canvas| {
            view.hear(picture.stage, signals, canvas);
            view.draw(picture.stage, canvas);
        });
    }

    pub(super) fn play(&self, sound: &str) {
        if let Some(speaker) = &self.speaker {
            speaker.play(sound, Tone::PLAIN);
        }
    }

    /// A finger's event as a mouse's, and any other as it is.
    pub(super) fn as_mouse(&mut self, event: WindowEvent) -> Vec<WindowEvent> {
        let WindowEvent::Finger(finger) = event else { return vec![event] };
        let events = self.gestures.read(finger);
        if !events.is_empty() {
            self.hud.pointer = finger.at;
        }
        events
    }

    fn note_devices(&mut self, events: &[WindowEvent]) {
        for event in events {
            match event {
                WindowEvent::Finger(_) => self.hud.is_touch = true,
                WindowEvent::KeyDown(..) => self.hud.is_touch = false,
                WindowEvent::FocusLost => self.has_focus = false,
                WindowEvent::FocusGained => self.has_focus = true,
                WindowEvent::MouseMoved | WindowEvent::Mouse(..) => {
                    self.hud.pointer = mouse_position().into();
                }
                _ => {}
            }
        }
    }

    fn thumb_area(&self) -> f32 {
        let is_upright = screen_height() > screen_width();
        if !(self.has_controls && self.hud.is_touch && is_upright) {
            return 0.0;
        }
        let [least, most] = THUMB_AREA_HEIGHTS;
        (screen_height() * THUMB_AREA_SHARE).clamp(least, most).min(screen_height() / 2.0).round()
    }

    /// Gives the frame's `events`, and then those of a touch screen's keyboard.
    pub(super) fn begin_frame(&mut self, mut events: Vec<WindowEvent>) -> Vec<WindowEvent> {
        self.note_devices(&events);
        while let Some(text) = page::poll_keyboard() {
            if text == "\n" {
                events.push(WindowEvent::KeyDown(KeyCode::Enter, false));
            } else {
                events.push(WindowEvent::Cleared);
                events.extend(text.chars().map(WindowEvent::Typed));
            }
        }
        let now = now() - self.opened_at;
        self.passed = (now - self.time).clamp(0.0, 0.1) as f32;
        self.time = now;
        let thumb_area = self.thumb_area();
        self.viewport = [screen_width(), screen_height() - thumb_area];
        self.hud.begin_frame();
        self.hud.fit_window(thumb_area);
        self.camera.begin_frame(self.viewport, self.time, self.passed);
        let Preferences { sound, music, .. } = self.preferences.value;
        // Squaring makes equal steps sound equal.
        let share = |volume: u8| (f32::from(volume) / f32::from(LOUDEST)).powi(2);
        if let Some(speaker) = &self.speaker {
            speaker.set_volumes(share(sound), share(music));
        }
        macroquad::prelude::clear_background(self.hud.theme.ink.0.into());
        events
    }
}
