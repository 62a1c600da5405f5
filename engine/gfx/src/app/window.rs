//! The open window, as the screens share it.

use std::cell::RefCell;

use ledgehop_core::{Notice, PlayerId, Room, Rules, Signal, Stage};
use ledgehop_net::Stored;
use ledgehop_platform::time::now;
use ledgehop_platform::{development, page};
use ledgehop_sim::debug;
use macroquad::prelude::mouse_position;

use super::asset_watch::AssetWatch;
use super::feedback::FeedbackOutputs;
use super::flags::PlayFlags;
use super::language_choice::LanguageChoice;
use super::program::AppConfig;
use super::recent::RecentMatches;
use super::views::Views;
use crate::controls::{InputDevices, Mapping, WindowEvent};
use crate::devices::Tone;
use crate::draw::TouchLayout;
use crate::preferences::Preferences;
use crate::ui::UiState;
use crate::view::AnyView;
use crate::world::{Camera, KnownPlayers, LoadedArt, ViewMode};
use crate::{Canvas, Hud, Image, Ui};

/// On a touch screen a tile is at least this many screen units across: on its side, and upright.
const LEAST_TOUCH_ZOOMS: [f32; 2] = [13.0, 20.0];

/// What every screen draws and plays with.
pub(super) struct Window {
    pub(super) program: AppConfig,
    pub(super) preferences: Stored<Preferences>,
    pub(super) hud: Hud,
    pub(super) logo: Option<Image>,
    /// One for each of the program's cards.
    pub(super) pictures: Vec<Image>,
    pub(super) recent: RecentMatches,
    pub(super) views: Views,
    /// The widgets of the view, the overlays, a replay or a map. Each page of the menus has its own.
    pub(super) ui: UiState,
    pub(super) camera: Camera,
    pub(super) devices: InputDevices,
    /// Seconds since the first frame, and since the last.
    pub(super) time: f64,
    pub(super) passed: f32,
    /// The touch controls that the screen that is showing wants on the next frame.
    pub(super) touch_layout: TouchLayout,
    /// Whether anything has been pressed or touched on this frame.
    pub(super) is_used: bool,
    /// Whether rooms and replays have a debugger.
    has_debugger: bool,
    /// What has been [reserved](Window::reserve) for the next frame.
    next_margins: [f32; 2],
    assets: AssetWatch,
    opened_at: f64,
    pub(super) feedback: FeedbackOutputs,
    language: LanguageChoice,
    level_art: RefCell<LoadedArt>,
}

/// A stage, and all that goes with drawing it.
#[derive(Clone, Copy)]
pub(super) struct DrawRequest<'a> {
    pub(super) stage: &'a Stage<'a>,
    pub(super) room: &'a Room,
    pub(super) players: &'a KnownPlayers,
    pub(super) watched: &'a [PlayerId],
    pub(super) mode: ViewMode,
}

pub(super) fn signals(notices: &[Notice]) -> Vec<Signal> {
    let signal = |notice: &Notice| {
        if let Notice::Signal(signal) = notice { Some(signal.clone()) } else { None }
    };
    notices.iter().filter_map(signal).collect()
}

impl Window {
    /// Loads images, so macroquad must be running.
    pub(super) fn new(
        mut program: AppConfig,
        preferences: Stored<Preferences>,
        language: LanguageChoice,
        flags: &PlayFlags,
    ) -> Self {
        let mut hud = Hud::new(program.theme.clone(), flags.log_widgets);
        hud.is_touch = page::prefer_touch();
        Self {
            logo: program.logo.map(Image::load),
            pictures: program.cards.iter().map(|card| Image::load(card.picture)).collect(),
            recent: RecentMatches::open(program.title),
            views: Views::default(),
            ui: UiState::default(),
            devices: InputDevices::open(),
            feedback: FeedbackOutputs::open(&mut program, flags.controller.is_some()),
            language,
            program,
            preferences,
            hud,
            camera: Camera::default(),
            time: 0.0,
            passed: 0.0,
            touch_layout: TouchLayout::Nothing,
            is_used: false,
            has_debugger: flags.debug || development::package_folder().is_some(),
            next_margins: [0.0; 2],
            assets: AssetWatch::default(),
            opened_at: now(),
            level_art: RefCell::default(),
        }
    }

    /// The view of `game`, which is then the one that is drawn.
    pub(super) fn view(&mut self, game: &'static str) -> &mut dyn AnyView {
        if self.views.switch_to(game) {
            self.camera = Camera::default();
            self.place_camera(0.0);
        }
        self.views.current(&self.program).1
    }

    pub(super) fn ui(&self) -> Ui<'_> {
        Ui { hud: &self.hud, state: &self.ui, draws: true }
    }

    fn place_camera(&mut self, passed: f32) {
        let [width, height] = self.hud.layout.screen;
        let least_zoom =
            if self.hud.is_touch { LEAST_TOUCH_ZOOMS[usize::from(height > width)] } else { 0.0 };
        self.camera.place(self.hud.layout.viewport, least_zoom);
        self.camera.begin_frame(self.time, passed);
    }

    /// A page never has one, and saying so leaves the debugger out of its download.
    pub(super) fn has_debugger(&self) -> bool {
        debug::IS_AVAILABLE && self.has_debugger
    }

    /// Keeps the game off this much of the right and the bottom of the screen, for the next frame.
    pub(super) fn reserve(&mut self, margins: [f32; 2]) {
        self.next_margins = margins;
    }

    pub(super) fn mapping(&self, rules: &Rules) -> Mapping<'_> {
        self.program.view_setup(rules.name()).mapping(&self.preferences.value)
    }

    /// Has `players` note who is in the room, and in which colour. Call it before drawing.
    pub(super) fn observe(&self, room: &Room, players: &mut KnownPlayers) {
        let setup = self.program.view_setup(self.views.game(&self.program));
        let theme = &self.hud.theme;
        let team = theme
            .team
            .filter(|team| setup.rules.choices().contains(team) && room.status().shows(*team));
        players.observe(room, theme, team, setup.avatar_colors);
    }

    /// Does `work` with the current view and a canvas.
    pub(super) fn paint<T>(
        &mut self,
        DrawRequest { stage, room, players, watched, mode }: DrawRequest,
        work: impl FnOnce(&mut dyn AnyView, &mut Canvas) -> T,
    ) -> T {
        let (game, view) = self.views.current(&self.program);
        let is_local = |player| stage.local_players().contains(player);
        let has_keys = !self.hud.is_touch && watched.len() <= 1 && watched.iter().all(is_local);
        let mut canvas = Canvas {
            camera: &mut self.camera,
            camera_limits: Default::default(),
            hud: &self.hud,
            feedback: self.feedback.as_wanted(&self.preferences.value),
            room,
            known_players: players,
            ui: &self.ui,
            watched,
            keys: has_keys.then(|| self.program.view_setup(game).mapping(&self.preferences.value)),
            config: stage.config(),
            level_art: &self.level_art,
            tags: RefCell::default(),
            time: self.time,
            passed: self.passed,

            is_pane: false,
            mode,
        };
        work(view, &mut canvas)
    }

    /// Has the view take `signals`, and draw.
    pub(super) fn draw(&mut self, request: DrawRequest, signals: &[Signal]) {
        self.request_default_music();
        self.paint(request, |view, canvas| {
            view.hear(request.stage, signals, canvas);
            match request.mode {
                ViewMode::Controller => view.draw_controller(request.stage, canvas),
                _ => view.draw(request.stage, canvas),
            }
        });
    }

    /// Forgets the music that a view has asked for. A frame on which no view draws, as while a level
    /// loads, keeps the music of the frame before unless this is called.
    pub(super) fn request_default_music(&self) {
        if let Some(speaker) = &self.feedback.speaker {
            speaker.request_default_music();
        }
    }

    pub(super) fn play(&self, sound: &str) {
        if let Some(speaker) = &self.feedback.speaker {
            speaker.play(sound, Tone::PLAIN);
        }
    }

    /// Turns a finger's events into a mouse's, and leaves the others as they are.
    pub(super) fn fingers_to_mouse(&mut self, events: Vec<WindowEvent>) -> Vec<WindowEvent> {
        let convert = |event| {
            let WindowEvent::Finger(finger) = event else { return vec![event] };
            let events = self.devices.gestures.read(finger);
            if !events.is_empty() {
                self.hud.pointer = finger.at;
            }
            events
        };
        events.into_iter().flat_map(convert).collect()
    }

    fn note_devices(&mut self, events: &[WindowEvent]) {
        for event in events {
            match event {
                WindowEvent::Finger(_) => self.hud.is_touch = true,
                WindowEvent::KeyDown(..) => self.hud.is_touch = false,
                WindowEvent::MouseMoved | WindowEvent::Mouse(..) => {
                    self.hud.pointer = mouse_position().into();
                }
                _ => {}
            }
        }
    }

    /// Gives the frame's `events`, and then those of a touch screen's keyboard and of gamepads.
    pub(super) fn begin_frame(&mut self, mut events: Vec<WindowEvent>) -> Vec<WindowEvent> {
        self.note_devices(&events);
        self.devices.poll(&mut events);
        self.is_used = events.iter().any(|event| event.is_deliberate());
        let now = now() - self.opened_at;
        self.passed = (now - self.time).clamp(0.0, 0.1) as f32;
        self.time = now;
        self.hud.margins = std::mem::take(&mut self.next_margins);
        if self.has_debugger() {
            self.assets.update(now, self.feedback.speaker.as_mut());
        }
        let preferences = &self.preferences.value;
        self.language.follow(&preferences.language, &self.program.languages, &mut self.hud);
        self.hud.begin_frame(self.touch_layout, preferences.text_size);
        self.feedback.update(self.passed, preferences);
        self.place_camera(self.passed);
        macroquad::prelude::clear_background(self.hud.theme.ink.0.into());
        events
    }
}
