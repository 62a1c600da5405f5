//! The open window, as the screens share it.

use ledgehop_core::{PlayerId, Room, Signal, Stage};
use ledgehop_net::Stored;
use macroquad::prelude::{get_time, screen_height, screen_width};

use super::program::Program;
use crate::attendance::Attendance;
use crate::draw::Camera;
use crate::preferences::{LOUDEST, Preferences};
use crate::sound::Speaker;
use crate::view::AnyView;
use crate::{Canvas, Color, Hud, Image};

/// What every screen draws and plays with.
pub(super) struct Window {
    pub(super) program: Program,
    pub(super) preferences: Stored<Preferences>,
    pub(super) hud: Hud,
    pub(super) logo: Option<Image>,
    pub(super) camera: Camera,
    pub(super) attendance: Attendance,
    pub(super) time: f64,
    pub(super) passed: f32,
    pub(super) quit: bool,
    speaker: Option<Speaker>,
    view: Option<(&'static str, Box<dyn AnyView>)>,
}

/// Why a stage is being drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Showing {
    Playing,
    Watching,
    Backdrop,
}

impl Window {
    /// Loads images, so macroquad must be running.
    pub(super) fn new(program: Program, preferences: Stored<Preferences>) -> Self {
        Self {
            logo: program.logo.map(Image::load),
            speaker: Speaker::open(&program.sounds),
            program,
            preferences,
            hud: Hud::new(),
            camera: Camera::default(),
            attendance: Attendance::default(),
            time: 0.0,
            passed: 0.0,
            quit: false,
            view: None,
        }
    }

    pub(super) fn view(&mut self, game: &'static str) -> Option<&mut (dyn AnyView + 'static)> {
        if self.view.as_ref().is_none_or(|(current, _)| *current != game) {
            let at = self.program.games.iter().position(|rules| rules.name() == game)?;
            self.view = Some((game, self.program.views[at]()));
            self.camera = Camera::default();
            self.camera.begin_frame([screen_width(), screen_height()], self.time, 0.0);
        }
        self.view.as_mut().map(|(_, view)| &mut **view)
    }

    /// Has the current view draw `stage`, and then does `also` on the same canvas.
    pub(super) fn draw(
        &mut self,
        stage: &Stage,
        signals: &[Signal],
        (room, watched): (&Room, &[PlayerId]),
        showing: Showing,
        also: impl FnOnce(&Canvas),
    ) {
        let Some((_, view)) = &mut self.view else { return };
        let mut canvas = Canvas {
            camera: &mut self.camera,
            hud: &self.hud,
            speaker: self.speaker.as_ref().filter(|_| showing != Showing::Backdrop),
            room,
            attendance: &self.attendance,
            watched,
            time: self.time,
            passed: self.passed,
            shakes: self.preferences.value.shake && showing != Showing::Backdrop,
            live: showing == Showing::Playing,
            backdrop: showing == Showing::Backdrop,
        };
        view.draw(stage, signals, &mut canvas);
        also(&canvas);
    }

    pub(super) fn play(&self, sound: &str) {
        if let Some(speaker) = &self.speaker {
            speaker.play(sound, 1.0, 0.0);
        }
    }

    pub(super) fn begin_frame(&mut self) {
        let now = get_time();
        self.passed = (now - self.time).clamp(0.0, 0.1) as f32;
        self.time = now;
        self.hud.fit_window();
        self.camera.begin_frame([screen_width(), screen_height()], self.time, self.passed);
        let Preferences { sound, music, .. } = self.preferences.value;
        let share = |volume: u8| f32::from(volume) / f32::from(LOUDEST);
        if let Some(speaker) = &self.speaker {
            speaker.set_volumes(share(sound), share(music));
        }
        macroquad::prelude::clear_background(Color::INK.0.into());
    }
}
