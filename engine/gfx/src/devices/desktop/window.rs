//! Opening a window.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ledgehop_net::cli::Failure;
use macroquad::conf::Conf;

const REMEDY: &str = if cfg!(target_os = "linux") {
    "run it from a desktop, or set DISPLAY"
} else {
    "it needs OpenGL, which comes with the graphics driver"
};
const WITHOUT_DISPLAY: &str =
    "The bots, level, servers and replay --verify commands need no display";

static OPENED: AtomicBool = AtomicBool::new(false);

/// The screen's refresh usually sets the pace. This holds when it does not, and is lower when the
/// processor has to do the drawing.
pub(crate) fn shortest_frame() -> Duration {
    let has_card = ["/dev/dri", "/dev/nvidia0", "/dev/dxg"]
        .iter()
        .any(|path| std::path::Path::new(path).exists());
    Duration::from_secs(1) / if cfg!(target_os = "linux") && !has_card { 30 } else { 250 }
}

pub(crate) fn check_display() -> Result<(), Failure> {
    if cfg!(target_os = "linux")
        && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty())
    {
        return Err(Failure::Failed(format!("there is no display; {REMEDY}. {WITHOUT_DISPLAY}")));
    }
    Ok(())
}

/// Outside a text box, an input method would take the game's keys for the start of a word.
pub(crate) fn allow_composing(is_allowed: bool) {
    macroquad::miniquad::window::set_ime_enabled(is_allowed);
}

/// Runs `frames` to their end. macroquad panics when it cannot open a window, which is turned into
/// an error here.
pub(crate) fn open_window(
    conf: Conf,
    frames: impl Future<Output = Result<(), Failure>> + 'static,
) -> Result<(), Failure> {
    let failure = Rc::new(Cell::new(None));
    let report = failure.clone();
    let frames = async move {
        OPENED.store(true, Ordering::Relaxed);
        report.set(frames.await.err());
    };
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if OPENED.load(Ordering::Relaxed) {
            usual_hook(info);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, frames))) {
        Ok(()) => failure.take().map_or(Ok(()), Err),
        Err(panic) if OPENED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            let why = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            Err(Failure::Failed(format!(
                "no window opens on this display ({}); {REMEDY}. {WITHOUT_DISPLAY}",
                why.unwrap_or("no reason given")
            )))
        }
    }
}
