//! Opening the window, and its loop.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ledgehop_core::Replay;
use ledgehop_net::Stored;
use ledgehop_net::cli::{Failure, interrupts};
use macroquad::input::KeyCode;
use macroquad::prelude::{is_quit_requested, next_frame, prevent_quit};

use super::flags::PlayFlags;
use super::launch::Launch;
use super::playing::Playing;
use super::program::Program;
use super::replaying::Replaying;
use super::window::Window;
use crate::controls::{WindowEvent, WindowEvents};
use crate::preferences::Preferences;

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

pub(super) fn run(
    program: Program,
    flags: PlayFlags,
    replay: Option<Replay>,
) -> Result<(), Failure> {
    let launch = Launch::new(&flags, &program.games)?;
    if let Some(address) = &flags.connect {
        ledgehop_net::cli::split_address(address)?;
    }
    if cfg!(target_os = "linux")
        && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty())
    {
        return Err(Failure::Failed(format!("there is no display; {NO_DISPLAY}")));
    }
    let preferences = Stored::<Preferences>::in_config_folder(program.title, "settings.toml");
    let warning = preferences.error().map(|error| {
        format!("{error}. Until that is fixed, defaults are used and nothing is saved.")
    });
    if let Some(warning) = &warning {
        tracing::warn!("{warning}");
    }
    let screen = match replay {
        Some(replay) => Screen::Replaying(Box::new(Replaying::new(replay))),
        None => Screen::Playing(Box::new(Playing::new(
            launch.start(&program, &preferences.value)?,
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
    shape.window_title = program.title.into();
    shape.window_width = 1280;
    shape.window_height = 720;
    shape.high_dpi = true;
    shape.icon = None;
    let interrupted = interrupts();
    let failure = Rc::new(Cell::new(None));
    let report = failure.clone();
    let frames = async move {
        OPENED.store(true, Ordering::Relaxed);
        let window = Window::new(program, preferences);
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
    let mut events = WindowEvents::new();
    let shortest = shortest_frame();
    let mut work = Vec::new();
    let mut fullscreen = false;
    let out_of_time = |time: f64| quit_after.is_some_and(|limit| time > limit);
    while !(window.quit
        || is_quit_requested()
        || interrupted.load(Ordering::Relaxed)
        || out_of_time(window.time))
    {
        let started = Instant::now();
        window.begin_frame();
        let events = events.take();
        if events.contains(&WindowEvent::KeyDown(KeyCode::F11, false)) {
            fullscreen = !fullscreen;
            macroquad::prelude::set_fullscreen(fullscreen);
        }
        match &mut screen {
            Screen::Playing(playing) => playing.frame(&mut window, events),
            Screen::Replaying(replaying) => replaying
                .frame(&mut window, &events)
                .map_err(|error| Failure::Failed(error.to_string()))?,
        }
        if quit_after.is_some() {
            work.push(started.elapsed().as_secs_f64() * 1000.0);
        }
        next_frame().await;
        let rest = shortest.saturating_sub(started.elapsed());
        match &mut screen {
            Screen::Playing(playing) => playing.wait(rest),
            Screen::Replaying(_) => std::thread::sleep(rest),
        }
    }
    if !work.is_empty() {
        work.sort_by(f64::total_cmp);
        let mean = work.iter().sum::<f64>() / work.len() as f64;
        let p99 = work[work.len() * 99 / 100];
        super::tools::print(
            serde_json::json!({ "frames": work.len(), "mean_ms": mean, "median_ms": work[work.len() / 2], "p99_ms": p99 }),
        );
    }
    Ok(())
}
