//! Opening the window, and its loop.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ledgehop_core::{PlayerId, Replay, Room, Signal, Stage};
use ledgehop_net::Stored;
use ledgehop_net::internal::{Failure, interrupts};
use macroquad::input::KeyCode;
use macroquad::prelude::{
    get_time, is_quit_requested, next_frame, prevent_quit, screen_height, screen_width,
};

use super::App;
use super::flags::PlayFlags;
use super::launch::Launch;
use super::playing::Playing;
use super::replaying::Replaying;
use crate::controls::{Event, Events};
use crate::draw::Camera;
use crate::preferences::{LOUDEST, Preferences};
use crate::sound::Speaker;
use crate::view::AnyView;
use crate::{Canvas, Color, Hud, Image};

/// What every screen draws and plays with.
pub(super) struct Window {
    pub(super) app: App,
    pub(super) preferences: Stored<Preferences>,
    pub(super) hud: Hud,
    pub(super) logo: Option<Image>,
    pub(super) camera: Camera,
    pub(super) time: f64,
    pub(super) passed: f32,
    pub(super) quit: bool,
    speaker: Option<Speaker>,
    view: Option<(&'static str, Box<dyn AnyView>)>,
}

/// Why a stage is being drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Playing,
    Watching,
    Backdrop,
}

impl Window {
    pub(super) fn view(&mut self, game: &'static str) -> Option<&mut (dyn AnyView + 'static)> {
        if self.view.as_ref().is_none_or(|(current, _)| *current != game) {
            let at = self.app.games.iter().position(|rules| rules.name() == game)?;
            (self.view, self.camera) = (Some((game, self.app.views[at]())), Camera::default());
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
        purpose: Purpose,
        also: impl FnOnce(&Canvas),
    ) {
        let Some((_, view)) = &mut self.view else { return };
        let mut canvas = Canvas {
            camera: &mut self.camera,
            hud: &self.hud,
            speaker: self.speaker.as_ref().filter(|_| purpose != Purpose::Backdrop),
            room,
            watched,
            time: self.time,
            passed: self.passed,
            shakes: self.preferences.value.shake && purpose != Purpose::Backdrop,
            live: purpose == Purpose::Playing,
            backdrop: purpose == Purpose::Backdrop,
        };
        view.draw(stage, signals, &mut canvas);
        also(&canvas);
    }

    pub(super) fn play(&self, sound: &str) {
        self.speaker.iter().for_each(|speaker| speaker.play(sound, 1.0, 0.0));
    }

    fn begin_frame(&mut self) {
        self.passed =
            (get_time() - std::mem::replace(&mut self.time, get_time())).clamp(0.0, 0.1) as f32;
        self.hud.fit_window();
        self.camera.begin_frame([screen_width(), screen_height()], self.time, self.passed);
        let Preferences { sound, music, .. } = self.preferences.value;
        let share = |volume: u8| f32::from(volume) / f32::from(LOUDEST);
        self.speaker.iter().for_each(|speaker| speaker.set_volumes(share(sound), share(music)));
        macroquad::prelude::clear_background(Color::INK.0.into());
    }
}

enum Screen {
    Playing(Box<Playing>),
    Replaying(Box<Replaying>),
}

/// The screen's refresh usually sets the pace. This holds when it does not, and is lower when the
/// processor has to do the drawing.
fn shortest_frame() -> Duration {
    let has_card = ["/dev/dri", "/dev/nvidia0", "/dev/dxg"]
        .iter()
        .any(|path| std::path::Path::new(path).exists());
    Duration::from_secs(1) / if cfg!(target_os = "linux") && !has_card { 30 } else { 250 }
}

const NO_DISPLAY: &str = "run it from a desktop, or set DISPLAY. The bots, level, servers and replay --verify commands need no display";

pub(super) fn run(app: App, flags: PlayFlags, replay: Option<Replay>) -> Result<(), Failure> {
    let launch = Launch::new(&flags, &app.games)?;
    if let Some(address) = &flags.connect {
        ledgehop_net::internal::split_address(address)?;
    }
    if cfg!(target_os = "linux")
        && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty())
    {
        return Err(Failure::Failed(format!("there is no display; {NO_DISPLAY}")));
    }
    let preferences = Stored::<Preferences>::in_config_folder(app.title, "settings.toml");
    let warning = preferences.error().map(|error| {
        format!("{error}. Until that is fixed, defaults are used and nothing is saved.")
    });
    warning.iter().for_each(|warning| tracing::warn!("{warning}"));
    let screen = match replay {
        Some(replay) => Screen::Replaying(Box::new(Replaying::new(replay))),
        None => Screen::Playing(Box::new(Playing::new(
            launch.start(&app, &preferences.value)?,
            launch,
            warning,
        ))),
    };

    let mut conf = macroquad::conf::Conf {
        draw_call_vertex_capacity: 4096,
        draw_call_index_capacity: 6144,
        ..Default::default()
    };
    let shape = &mut conf.miniquad_conf;
    (shape.window_title, shape.window_width, shape.window_height) = (app.title.into(), 1280, 720);
    (shape.high_dpi, shape.icon) = (true, None);
    let (interrupted, failure) = (interrupts(), Rc::new(Cell::new(None)));
    let report = failure.clone();
    let frames = async move {
        OPENED.store(true, Ordering::Relaxed);
        let (logo, speaker) = (app.logo.map(Image::load), Speaker::open(&app.sounds));
        let (hud, camera) = (Hud::new(), Camera::default());
        let window = Window {
            app,
            preferences,
            hud,
            logo,
            camera,
            time: 0.0,
            passed: 0.0,
            quit: false,
            speaker,
            view: None,
        };
        report.set(frame_loop(window, screen, &interrupted, flags.quit_after).await.err());
    };
    open(conf, frames)?;
    failure.take().map_or(Ok(()), Err)
}

static OPENED: AtomicBool = AtomicBool::new(false);

/// macroquad panics when it cannot open a window, which is turned into an error here.
fn open(
    conf: macroquad::conf::Conf,
    frames: impl Future<Output = ()> + 'static,
) -> Result<(), Failure> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if OPENED.load(Ordering::Relaxed) {
            usual_hook(info);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, frames))) {
        Ok(()) => Ok(()),
        Err(panic) if OPENED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            let why = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            Err(Failure::Failed(format!(
                "no window opens on this display ({}); {NO_DISPLAY}",
                why.unwrap_or("no reason given")
            )))
        }
    }
}

async fn frame_loop(
    mut window: Window,
    mut screen: Screen,
    interrupted: &AtomicBool,
    quit_after: Option<f64>,
) -> Result<(), Failure> {
    prevent_quit();
    let (mut events, shortest, mut work, mut fullscreen) =
        (Events::new(), shortest_frame(), Vec::new(), false);
    let out_of_time = |time: f64| quit_after.is_some_and(|limit| time > limit);
    while !(window.quit
        || is_quit_requested()
        || interrupted.load(Ordering::Relaxed)
        || out_of_time(window.time))
    {
        let started = Instant::now();
        window.begin_frame();
        let events = events.take();
        if events.contains(&Event::KeyDown(KeyCode::F11, false)) {
            fullscreen = !fullscreen;
            macroquad::prelude::set_fullscreen(fullscreen);
        }
        match &mut screen {
            Screen::Playing(playing) => playing.frame(&mut window, events),
            Screen::Replaying(replaying) => replaying
                .frame(&mut window, &events)
                .map_err(|error| Failure::Failed(error.to_string()))?,
        }
        work.extend(quit_after.map(|_| started.elapsed().as_secs_f64() * 1000.0));
        next_frame().await;
        let rest = shortest.saturating_sub(started.elapsed());
        match &mut screen {
            Screen::Playing(playing) => playing.wait(rest),
            Screen::Replaying(_) => std::thread::sleep(rest),
        }
    }
    if !work.is_empty() {
        work.sort_by(f64::total_cmp);
        let (mean, p99) =
            (work.iter().sum::<f64>() / work.len() as f64, work[work.len() * 99 / 100]);
        super::tools::print(
            serde_json::json!({ "frames": work.len(), "mean_ms": mean, "median_ms": work[work.len() / 2], "p99_ms": p99 }),
        );
    }
    Ok(())
}
