//! Opening the window, and its loop.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ledgehop_core::{Command, Replay, Status};
use ledgehop_net::Stored;
use ledgehop_net::cli::{Failure, check_address, interrupts};
use ledgehop_platform::development::{self, Order};
use ledgehop_platform::time::{now, sleep};
use ledgehop_platform::{Folder, IS_BROWSER, page, process};
use macroquad::input::KeyCode;
use macroquad::prelude::{is_quit_requested, next_frame, prevent_quit};

use super::destination::Place;
use super::dev_link::{DevLink, Memory, WindowPlacement};
use super::flags::PlayFlags;
use super::frame_timer::FrameTimer;
use super::game_screen::GameScreen;
use super::icon::icon;
use super::language_choice::LanguageChoice;
use super::launch::Launch;
use super::program::AppConfig;
use super::screens::{Screens, is_zip};
use super::seat::SeatKeeper;
use super::window::Window;
use crate::Screen;
use crate::controls::{WindowEvent, WindowEvents};
use crate::devices::{self, Keyboard, drops};
use crate::preferences::Preferences;

const WINDOW_SIZE: [u16; 2] = [1280, 720];

pub(super) fn run(
    program: AppConfig,
    mut flags: PlayFlags,
    replay: Option<Replay>,
) -> Result<(), Failure> {
    let zip = take_zip(&mut flags, &program);
    let preferences = Stored::<Preferences>::in_config_folder(program.title, "settings.toml");
    let launch = Launch::new(&flags, &program, &preferences.value)?;
    if let Place::Remote(address) = &launch.destination.place {
        check_address(address)?;
    }
    let language = LanguageChoice::new(flags.language.as_deref(), &program.languages);
    let language = language.map_err(ledgehop_net::Error::Setting)?;
    devices::check_display()?;
    let mut screens = match replay {
        Some(replay) => Screens::of_replay(replay),
        None => Screens::of_game(first_screen(&program, &flags, launch, &preferences)?),
    };

    let mut conf = macroquad::conf::Conf {
        draw_call_vertex_capacity: 4096,
        draw_call_index_capacity: 6144,
        ..Default::default()
    };
    let shape = &mut conf.miniquad_conf;
    shape.window_title = Keyboard::opening_title(program.title);
    shape.platform.linux_wm_class = program.title;
    let placement = development::launch().map(|launch| Memory::of(launch).placement(launch));
    let asked_size = flags.window_size.unwrap_or(WINDOW_SIZE).map(u32::from);
    [shape.window_width, shape.window_height] =
        placement.map_or(asked_size, |it| it.size).map(|length| length as i32);
    shape.high_dpi = true;
    shape.icon = program.icon.filter(|_| !IS_BROWSER).and_then(icon);
    page::set_title(program.title);
    if let Some(file) = program.icon {
        page::set_icon(file);
    }
    let interrupted = interrupts();
    devices::open_window(conf, async move {
        let window = Window::new(program, preferences, language, &flags);
        if !IS_BROWSER && let Some(zip) = zip {
            screens.open_path(&zip, &window);
        }
        frame_loop(window, screens, &interrupted, flags.quit_after, placement).await
    })
}

/// A room cannot play a zip, so one that `--level` names is opened as if it had been dropped.
fn take_zip(flags: &mut PlayFlags, program: &AppConfig) -> Option<PathBuf> {
    let is_a_zip = |path: &Path| is_zip(path) && path.is_file();
    let can_import = !IS_BROWSER && program.importer.is_some();
    flags.room.level.take_if(|level| can_import && is_a_zip(Path::new(level))).map(PathBuf::from)
}

/// Goes back to the seat of a run that was cut short, or else to wherever the flags say.
fn first_screen(
    program: &AppConfig,
    flags: &PlayFlags,
    mut launch: Launch,
    preferences: &Stored<Preferences>,
) -> Result<GameScreen, Failure> {
    let mut seat = SeatKeeper::new(&Folder::cache(program.title));
    let is_resuming = seat.resume(&mut launch, flags.leave_the_room_open());
    if let Some(dev_launch) = development::launch() {
        launch.token = Memory::of(dev_launch).token;
    }
    let starts_at_title = flags.rooms.is_some() || program.starts_at_title && !flags.name_a_game();
    let needs_consent =
        !launch.relays.hosts_to_ask_about(launch.destination.place.remote()).is_empty();
    let mut screen = GameScreen::new(launch, seat);
    if needs_consent {
        screen.ask_for_consent(program);
    } else if starts_at_title && !is_resuming {
        screen.go_to_title(program, None);
        if flags.rooms.is_some() {
            screen.menus.open(Screen::Online);
        }
    } else {
        let room = screen.join(program, &preferences.value)?;
        room.is_returning = is_resuming;
        room.first_command = flags.screen.then_some(Command::BecomeScreen(true));
        room.overlays.has_offer = flags.room.mode.is_none() && flags.room.level.is_none();
        if flags.invite.is_some() && room.client.server().is_none() {
            let why =
                format!("a server already runs on port {}, and only a host can invite", flags.port);
            return Err(Failure::Failed(why));
        }
    }
    if let Some(error) = preferences.error() {
        let warning = "Until that is fixed, defaults are used and nothing is saved.";
        screen.warn(&format!("{error}. {warning}"), 0.0);
    }
    Ok(screen)
}

async fn frame_loop(
    mut window: Window,
    mut screens: Screens,
    interrupted: &AtomicBool,
    quit_after: Option<f64>,
    placement: Option<WindowPlacement>,
) -> Result<(), Failure> {
    prevent_quit();
    let keyboard = Keyboard::open(window.program.title);
    let handle = keyboard.as_ref().map(Keyboard::window);
    drops::listen(handle);
    let mut dev_link = placement.filter(|_| !IS_BROWSER).map(|place| DevLink::open(place, handle));
    let mut events = WindowEvents::new(keyboard);
    let shortest = devices::shortest_frame();
    let mut timer = quit_after.map(|_| FrameTimer::default());
    let mut fullscreen = false;
    let mut took_text = None;
    let out_of_time = |time: f64| quit_after.is_some_and(|limit| time > limit);
    while !(screens.has_quit() || interrupted.load(Ordering::Relaxed) || out_of_time(window.time)) {
        if !IS_BROWSER && !obey_dev(&mut dev_link, &mut screens) {
            break;
        }
        let started = now();
        let events = window.begin_frame(events.take());
        // A browser has its own key for full screen.
        if events.contains(&WindowEvent::KeyDown(KeyCode::F11, false)) && !IS_BROWSER {
            fullscreen = !fullscreen;
            macroquad::prelude::set_fullscreen(fullscreen);
        }
        // A page has no disk, so it gets a file's bytes and not its path.
        if let Some(file) = page::take_file() {
            screens.open_bytes(file, &window);
        } else if !IS_BROWSER && let Some(path) = drops::take() {
            screens.open_path(&path, &window);
        }
        screens.frame(&mut window, events)?;
        if let Some(link) = dev_link.as_ref().filter(|_| !IS_BROWSER) {
            link.draw(&window.hud);
        }
        if is_quit_requested() {
            screens.ask_to_quit();
        }
        // A touch screen types in a box of the page's own.
        let takes_text =
            (screens.takes_text() || window.ui.is_in_text_field()) && !window.hud.is_touch;
        if took_text.replace(takes_text) != Some(takes_text) {
            devices::allow_composing(takes_text);
        }
        if let Some(timer) = &mut timer {
            let stats = screens.client().map(|it| it.session().stats());
            timer.note(window.time, now() - started, stats);
        }
        next_frame().await;
        let rest = shortest.saturating_sub(Duration::from_secs_f64(now() - started));
        match screens.client() {
            Some(client) => client.wait(rest),
            None => sleep(rest),
        }
    }
    if let Some(report) = timer.and_then(FrameTimer::report) {
        process::print(report);
    }
    Ok(())
}

/// Does what `cargo ledgehop dev` has asked since the last frame. False if that is to stop.
fn obey_dev(dev_link: &mut Option<DevLink>, screens: &mut Screens) -> bool {
    let Some(link) = dev_link else { return true };
    if screens.client().is_some_and(|client| client.status() == Status::Playing) {
        link.note_match_shown();
    }
    let order = link.poll();
    if let Some(link) = dev_link.take_if(|_| order == Some(Order::Freeze)) {
        let (token, debugger) = screens.game().map(GameScreen::hand_over).unwrap_or_default();
        link.hand_over(token, debugger);
    }
    order != Some(Order::Stop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::launch::tests::{launch, program};

    #[test]
    fn a_zip_on_the_command_line_goes_to_the_importer_and_any_other_level_to_the_room() {
        let folder = tempfile::tempdir().unwrap();
        let [zip, map, missing] = ["a.ZIP", "a.tmx", "b.zip"].map(|it| folder.path().join(it));
        for file in [&zip, &map] {
            std::fs::write(file, "").unwrap();
        }
        let mut importing = program();
        importing.importer = Some((Screen::Own("Levels"), |_| None));
        let split = |level: &Path, program: &AppConfig| {
            let mut flags = launch(&[]).1;
            flags.room.level = Some(level.display().to_string());
            (take_zip(&mut flags, program), flags.room.level.map(PathBuf::from))
        };
        assert_eq!(split(&zip, &importing), (Some(zip.clone()), None));
        for (level, program) in [(map, &importing), (missing, &importing), (zip, &program())] {
            assert_eq!(split(&level, program), (None, Some(level)));
        }
    }
}
