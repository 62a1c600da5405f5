//! Opening the window, and its loop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ledgehop_core::Replay;
use ledgehop_net::Stored;
use ledgehop_net::cli::{Failure, check_address, interrupts};
use ledgehop_platform::time::now;
use ledgehop_platform::{IS_BROWSER, page, process};
use macroquad::input::KeyCode;
use macroquad::prelude::{is_quit_requested, next_frame, prevent_quit};

use super::flags::PlayFlags;
use super::frame_timer::FrameTimer;
use super::icon::icon;
use super::launch::{Launch, Place};
use super::map_inspector::{Exit, MapInspector};
use super::playing::Playing;
use super::program::AppConfig;
use super::replaying::Replaying;
use super::seat::SeatKeeper;
use super::window::Window;
use crate::controls::{WindowEvent, WindowEvents};
use crate::devices;
use crate::devices::{Drops, Keyboard};
use crate::draw::KnownPlayers;
use crate::preferences::Preferences;

/// A replay or a map covers the rest until it is closed. With neither, the program ends.
struct Screens {
    playing: Option<Playing>,
    replaying: Option<Replaying>,
    mending: Option<MapInspector>,
    /// The room's, while a replay has the window's.
    known_players: Option<KnownPlayers>,
}

impl Screens {
    fn frame(&mut self, window: &mut Window, events: Vec<WindowEvent>) -> Result<(), Failure> {
        if let Some(file) = window.to_watch.take().or_else(page::take_file) {
            self.open_replay(file, window);
        }
        let Some(replaying) = &mut self.replaying else {
            self.play_or_mend(window, events);
            return Ok(());
        };
        if let Some(playing) = &mut self.playing {
            playing.keep_up(window);
        }
        let error = match replaying.frame(window, &events) {
            Ok(()) if !replaying.is_closed() => return Ok(()),
            result => result.err().map(|error| error.to_string()),
        };
        self.replaying = None;
        match &mut self.playing {
            Some(playing) => {
                window.known_players.swap_players(self.known_players.take().unwrap_or_default());
                if let Some(error) = error {
                    playing.warn(&error, window);
                }
            }
            None => {
                window.quit = true;
                return error.map_or(Ok(()), |error| Err(Failure::Failed(error)));
            }
        }
        Ok(())
    }

    fn play_or_mend(&mut self, window: &mut Window, events: Vec<WindowEvent>) {
        let Some(playing) = &mut self.playing else { return };
        // A browser has no disk, and saying so leaves the screen out of the download.
        if IS_BROWSER {
            playing.frame(window, events);
            return;
        }
        if let Some(file) = window.to_mend.take() {
            let opened = MapInspector::open(&file);
            self.mending = opened.inspect_err(|error| playing.warn(error, window)).ok();
        }
        let Some(mending) = &mut self.mending else { return playing.frame(window, events) };
        playing.keep_up(window);
        match mending.frame(window, events) {
            None => return,
            Some(Exit::Play(level)) => playing.play_file(&level, window),
            Some(Exit::Close) => {}
        }
        self.mending = None;
    }

    fn open_replay(&mut self, file: Vec<u8>, window: &mut Window) {
        let Some(playing) = &mut self.playing else { return };
        match Replay::open(file, &window.program.games) {
            Ok(replay) => {
                let before = window.known_players.swap_players(KnownPlayers::default());
                self.known_players.get_or_insert(before);
                self.replaying = Some(Replaying::new(replay));
            }
            Err(error) => playing.warn(&format!("That file cannot be watched: {error}"), window),
        }
    }

    fn wait(&mut self, time: Duration) {
        match &mut self.playing {
            Some(playing) => playing.wait(time),
            None => std::thread::sleep(time),
        }
    }
}

pub(super) fn run(
    program: AppConfig,
    flags: PlayFlags,
    replay: Option<Replay>,
) -> Result<(), Failure> {
    let preferences = Stored::<Preferences>::in_config_folder(program.title, "settings.toml");
    let mut launch = Launch::new(&flags, &program, &preferences.value)?;
    if let Place::Remote(address) = &launch.place {
        check_address(address)?;
    }
    devices::check_display()?;
    let warning = preferences.error().map(|error| {
        format!("{error}. Until that is fixed, defaults are used and nothing is saved.")
    });
    if let Some(warning) = &warning {
        tracing::warn!("{warning}");
    }
    let mut screens = Screens {
        playing: None,
        replaying: replay.map(Replaying::new),
        mending: None,
        known_players: None,
    };
    let mut seat = SeatKeeper::new(&ledgehop_platform::Folder::cache(program.title));
    let is_resuming =
        screens.replaying.is_none() && seat.resume(&mut launch, flags.leave_the_room_open());
    if flags.rooms.is_some() && !is_resuming {
        screens.playing = Some(Playing::at_title(&program, launch, seat, warning).at_rooms());
    } else if program.starts_at_title
        && !flags.name_a_game()
        && !is_resuming
        && screens.replaying.is_none()
    {
        screens.playing = Some(Playing::at_title(&program, launch, seat, warning));
    } else if screens.replaying.is_none() {
        let client = launch.start(&program, &preferences.value)?;
        if let Some(audience) = flags.invite {
            let elsewhere = || {
                format!("a server already runs on port {}, and only a host can invite", flags.port)
            };
            client.server().ok_or_else(|| Failure::Failed(elsewhere()))?.invite(audience)?;
        }
        screens.playing = Some(
            Playing::new(Some(client), launch, seat, warning)
                .with_offer(flags.room.mode.is_none() && flags.room.level.is_none()),
        );
    }

    let mut conf = macroquad::conf::Conf {
        draw_call_vertex_capacity: 4096,
        draw_call_index_capacity: 6144,
        ..Default::default()
    };
    let shape = &mut conf.miniquad_conf;
    shape.window_title = Keyboard::opening_title(program.title);
    shape.platform.linux_wm_class = program.title;
    shape.window_width = 1280;
    shape.window_height = 720;
    shape.high_dpi = true;
    shape.icon = program.icon.filter(|_| !IS_BROWSER).and_then(icon);
    page::set_title(program.title);
    if let Some(file) = program.icon {
        page::set_icon(file);
    }
    let interrupted = interrupts();
    devices::open_window(conf, async move {
        frame_loop(Window::new(program, preferences), screens, &interrupted, flags.quit_after).await
    })
}

async fn frame_loop(
    mut window: Window,
    mut screens: Screens,
    interrupted: &AtomicBool,
    quit_after: Option<f64>,
) -> Result<(), Failure> {
    prevent_quit();
    let keyboard = Keyboard::open(window.program.title);
    let drops = Drops::open(keyboard.as_ref().map(Keyboard::window));
    let mut events = WindowEvents::new(keyboard);
    let shortest = devices::shortest_frame();
    let mut timing = quit_after.map(|_| FrameTimer::default());
    let mut fullscreen = false;
    let mut took_text = None;
    let out_of_time = |time: f64| quit_after.is_some_and(|limit| time > limit);
    while !(window.quit
        || is_quit_requested()
        || interrupted.load(Ordering::Relaxed)
        || out_of_time(window.time))
    {
        let started = now();
        let events = window.begin_frame(events.take());
        // A browser has its own.
        if events.contains(&WindowEvent::KeyDown(KeyCode::F11, false)) && !IS_BROWSER {
            fullscreen = !fullscreen;
            macroquad::prelude::set_fullscreen(fullscreen);
        }
        // A page has no disk, and takes dropped replays by itself.
        if !IS_BROWSER && let Some(file) = drops.take() {
            window.to_mend = Some(file);
        }
        screens.frame(&mut window, events)?;
        let takes_text = screens.replaying.is_none()
            && screens.mending.is_none()
            && screens.playing.as_ref().is_some_and(Playing::takes_text);
        if took_text != Some(takes_text) {
            took_text = Some(takes_text);
            devices::allow_composing(takes_text);
        }
        if let Some(timing) = &mut timing {
            timing.note(
                window.time,
                now() - started,
                screens.playing.as_ref().and_then(Playing::stats),
            );
        }
        next_frame().await;
        screens.wait(shortest.saturating_sub(Duration::from_secs_f64(now() - started)));
    }
    if let Some(report) = timing.and_then(FrameTimer::report) {
        process::print(report);
    }
    Ok(())
}
