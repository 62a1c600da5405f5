//! A frame of play: keys to whoever should have them, the session, the view, and what goes over it.

use std::time::Duration;

use ledgehop_core::{Command, Notice, Phase, Room, Session, Signal, Stats, Status};
use ledgehop_net::{Client, Invitation, RoomChoice};
use macroquad::input::{KeyCode, MouseButton, is_key_down};
use macroquad::window::{screen_height, screen_width};

use super::launch::{Launch, Place, server_of};
use super::menus::{Action, Menus, Page};
use super::overlays::{self, Chat, NetGraph};
use super::program::Program;
use super::ranking::Lineup;
use super::spectating::watched_by_spectator;
use super::window::{Showing, Window};
use crate::Scores;
use crate::attendance::Attendance;
use crate::controls::{Held, WindowEvent};
use crate::platform::{self, Gamepads, IS_BROWSER};

/// The deciding moment is replayed at this many ticks a second.
const HIGHLIGHT_PACE: f64 = 40.0;

pub(super) struct Playing {
    /// The room, or at the title a demonstration.
    client: Option<Client>,
    launch: Launch,
    menus: Menus,
    chat: Chat,
    graph: NetGraph,
    held: Held,
    gamepads: Gamepads,
    /// Which player a spectator follows.
    followed: i32,
    phase: Phase,
    lineup: Lineup,
    /// When the results screen opened, while it is open.
    results_since: Option<f64>,
    /// Whether opening the menu paused an offline game.
    paused_for_menu: bool,
    /// How many presses of the game's keys there have been, for putting away the first hint.
    presses: u32,
    /// Whether a tap has put the scoreboard up.
    shows_scores: bool,
    /// The token that a reload would come back with, and the invitation that was last printed.
    noted_token: Option<String>,
    printed_invitation: Option<Invitation>,
    noted_code: Option<String>,
}

impl Playing {
    pub(super) fn new(client: Option<Client>, launch: Launch, warning: Option<String>) -> Self {
        let mut chat = Chat::default();
        if let Some(warning) = warning {
            chat.warn(&warning, 0.0);
        }
        Self {
            client,
            launch,
            menus: Menus::default(),
            chat,
            graph: NetGraph::default(),
            held: Held::default(),
            gamepads: Gamepads::new(),
            followed: 0,
            phase: Phase::Free,
            lineup: Lineup::default(),
            results_since: None,
            paused_for_menu: false,
            presses: 0,
            shows_scores: false,
            noted_token: None,
            printed_invitation: None,
            noted_code: None,
        }
    }

    /// Starts at the menu of a server's rooms.
    pub(super) fn at_rooms(program: &Program, launch: Launch, warning: Option<String>) -> Self {
        let mut playing = Self::new(Launch::demonstration(program), launch, warning);
        playing.menus.go_to_title(None);
        playing.menus.open(Page::Online);
        playing
    }

    pub(super) fn wait(&mut self, time: Duration) {
        match &mut self.client {
            Some(client) => client.wait(time),
            None if IS_BROWSER => {}
            None => std::thread::sleep(time),
        }
    }

    pub(super) fn stats(&self) -> Option<Stats> {
        self.client.as_ref().map(|client| client.session().stats())
    }

    /// Says something where the player is looking.
    pub(super) fn warn(&mut self, text: &str, window: &Window) {
        tracing::warn!("{text}");
        match self.menus.is_open() {
            true => self.menus.show_error(text),
            false => self.chat.warn(text, window.time),
        }
    }

    pub(super) fn frame(&mut self, window: &mut Window, mut events: Vec<WindowEvent>) {
        let (pads, pad_keys) = self.gamepads.poll();
        let for_window =
            |key: &KeyCode| self.menus.is_open() || [KeyCode::Escape, KeyCode::R].contains(key);
        events.extend(
            pad_keys.into_iter().filter(for_window).map(|key| WindowEvent::KeyDown(key, false)),
        );
        let mut for_menus = Vec::new();
        for event in events {
            for event in self.past_touch_controls(event, window) {
                if self.menus.is_open() {
                    for_menus.push(event)
                } else {
                    self.take(event, window)
                }
                self.send_input(window);
            }
        }
        self.held.pads = pads;
        self.send_input(window);

        if let Some(mut client) = self.client.take() {
            client.update();
            self.show(&mut client, window);
            self.client = Some(client);
        }
        if let Some(action) =
            self.menus.frame(window, &for_menus, &mut self.launch, self.client.as_mut())
        {
            self.act(action, window);
        }
        self.pause_while_in_menus();
        window.has_controls = !self.menus.is_at_title();
        self.note_seat();
        self.note_code(window);
        self.print_invitation();
    }

    fn is_steering(&self) -> bool {
        !self.menus.is_open() && !self.chat.is_typing() && self.results_since.is_none()
    }

    /// What is left of `event` once the touch controls have had what is theirs.
    fn past_touch_controls(&mut self, event: WindowEvent, window: &mut Window) -> Vec<WindowEvent> {
        if let WindowEvent::Finger(finger) = event
            && self.is_steering()
            && self.held.touch.take(finger)
        {
            self.send_input(window);
            return Vec::new();
        }
        let mut events = window.as_mouse(event);
        // The tap that opens the chat must not also be the one that closes it.
        if self.is_steering() && overlays::tapped_shortcut(&window.hud) == Some(KeyCode::Enter) {
            events.retain(|event| *event != WindowEvent::PointerGone);
        }
        events
    }

    fn note_seat(&mut self) {
        let is_in = |client: &&Client| !matches!(client.status(), Status::Closed(_));
        let token = self.client.as_ref().filter(is_in).and_then(Client::token);
        if token != self.noted_token.as_deref() {
            self.launch.note_seat(token, self.client.as_ref().and_then(Client::code));
            self.noted_token = token.map(String::from);
        }
    }

    /// On coming into a room that has a code, shows that, and remembers the server.
    fn note_code(&mut self, window: &mut Window) {
        let code = self.client.as_ref().and_then(Client::code);
        if code == self.noted_code.as_deref() {
            return;
        }
        self.noted_code = code.map(String::from);
        let (Some(code), Place::Remote(address)) = (code, &self.launch.place) else { return };
        platform::print(format!("room {code}"));
        self.chat.inform(&format!("This is room {code}."), window.time);
        if matches!(self.launch.choice, RoomChoice::New(_)) {
            self.menus.open(Page::Pause);
            self.menus.open(Page::Invite);
        }
        let server = server_of(address);
        self.launch.server = server.into();
        if window.preferences.value.server != server {
            // If it cannot be saved, the player has already been told why.
            window.preferences.update(|preferences| preferences.server = server.into()).ok();
        }
    }

    /// Prints each link that `--invite` or the menu makes, for whoever has a terminal.
    fn print_invitation(&mut self) {
        let invitation =
            self.client.as_ref().and_then(Client::server).and_then(|it| it.invitation());
        if invitation == self.printed_invitation {
            return;
        }
        match &invitation {
            Some(Invitation::Open { link, .. }) => platform::print(format!("invite {link}")),
            Some(Invitation::Refused(why)) => tracing::warn!("no invite over the internet: {why}"),
            _ => {}
        }
        self.printed_invitation = invitation;
    }

    /// Handles an event while no menu is open.
    fn take(&mut self, event: WindowEvent, window: &mut Window) {
        let Some(session) = self.client.as_mut().map(Client::session_mut) else { return };
        if self.chat.is_typing() {
            self.chat.take(event, session, &mut window.attendance, window.time);
            return;
        }
        let in_results = self.results_since.is_some();
        let event = match event {
            WindowEvent::Mouse(MouseButton::Left, true) => {
                let has_shortcuts = window.hud.is_touch && !in_results;
                overlays::clicked_key(&window.hud, session, in_results)
                    .or(overlays::tapped_shortcut(&window.hud).filter(|_| has_shortcuts))
                    .map_or(event, |key| WindowEvent::KeyDown(key, false))
            }
            _ => event,
        };
        match event {
            WindowEvent::KeyDown(KeyCode::Escape, false) if in_results => self.results_since = None,
            WindowEvent::KeyDown(KeyCode::Escape, false) => self.menus.open(Page::Pause),
            WindowEvent::KeyDown(KeyCode::Enter, false) => self.chat.open(&window.hud),
            WindowEvent::KeyDown(KeyCode::Tab, false) => {
                self.shows_scores = window.hud.is_touch && !self.shows_scores
            }
            WindowEvent::KeyDown(key @ (KeyCode::F1 | KeyCode::F2), false) => {
                session.command(Command::Vote(key == KeyCode::F1));
            }
            WindowEvent::KeyDown(KeyCode::F3, false) => self.graph.toggle(),
            WindowEvent::KeyDown(KeyCode::R, false) if overlays::can_ready(session) => {
                session.command(Command::Ready(!overlays::is_ready(session)));
                window.play("select");
            }
            WindowEvent::KeyDown(key, false) if !in_results => {
                self.followed += i32::from(key == KeyCode::Right) - i32::from(key == KeyCode::Left);
                self.presses += 1;
                self.held.apply(event);
            }
            WindowEvent::Mouse(MouseButton::Left, true) => {
                self.followed += 1;
                self.held.apply(event);
            }
            _ => self.held.apply(event),
        }
    }

    /// Called after every event, so that the session sees even the shortest tap.
    fn send_input(&mut self, window: &Window) {
        if !self.is_steering() {
            self.held.release();
        }
        self.held.pointer = window.camera.to_world(window.hud.pointer);
        let Some(session) =
            self.client.as_mut().map(Client::session_mut).filter(|_| !self.launch.autopilot)
        else {
            return;
        };
        let Some(rules) = session.rules() else { return };
        let players = session.players().len();
        let layout = rules.controls();
        if window.hud.is_touch && players > 0 {
            self.held.touch.arrange(&layout, [screen_width(), screen_height()]);
        }
        for player in 0..players {
            session.set_input(
                player,
                self.held.input(player, players, &layout, &window.preferences.value.keys),
            );
        }
    }

    fn show(&mut self, client: &mut Client, window: &mut Window) {
        let status = client.status();
        let explanation = client.explanation();
        let session = client.session_mut();
        let notices = Vec::from_iter(std::iter::from_fn(|| session.poll_notice()));
        let view = session.rules().and_then(|rules| window.view(rules.name()));
        if let Some(view) = view {
            view.update(session, &notices);
        }
        let room = session.room().clone();
        window.attendance.observe(&room);
        if self.menus.is_at_title() {
            if let Some(stage) = session.stage() {
                window.draw(
                    &stage,
                    &signals(&notices),
                    (&room, &watched_by_spectator(&stage, 0)),
                    Showing::Backdrop,
                    |_| {},
                );
            }
            return;
        }
        for notice in &notices {
            self.chat.hear(notice, &room, window);
        }
        self.lineup.observe(&room, &window.attendance);
        self.follow_phase(room.status().phase, window);
        self.graph.sample(session.stats(), window.time);

        let scores = self.draw_world(session, &room, &notices, window);
        window.hud.draw_deck();
        if let Status::Closed(reason) = &status {
            self.menus.show_refusal(reason);
            return;
        }
        if self.menus.is_open() {
            return;
        }
        let hud = &window.hud;
        let attendance = &window.attendance;
        let me = session.id();
        match self.results_since {
            Some(_) => overlays::results(hud, session, attendance, &self.lineup, &scores),
            None if is_key_down(KeyCode::Tab) || self.shows_scores => {
                overlays::scoreboard(hud, &room, attendance, &scores, me)
            }
            None => overlays::lobby(hud, session, attendance),
        }
        overlays::banners(hud, &room, &status, explanation.as_deref());
        if let Some(code) = &self.noted_code {
            overlays::room_code(hud, &room, code);
        }
        self.chat.draw(hud, window.time);
        self.graph.draw(hud, session, self.launch.is_by_web());
        if hud.is_touch && self.is_steering() {
            let layout = session.rules().map(|rules| rules.controls()).unwrap_or_default();
            overlays::touch_controls(hud, &self.held.touch, &layout);
        }
        if status == Status::Playing && self.is_steering() {
            self.hint(session, window);
        }
    }

    fn draw_world(
        &mut self,
        session: &mut Session,
        room: &Room,
        notices: &[Notice],
        window: &mut Window,
    ) -> Scores {
        let Some(rules) = session.rules() else { return Scores::default() };
        let Some(stage) = session.stage() else { return Scores::default() };
        let finished = self.results_since.is_some();
        let scores = window.view(rules.name()).map(|view| view.scores(&stage, finished));
        let scores = self.lineup.settle(scores.unwrap_or_default(), finished, room);
        let seated = Vec::from_iter(
            stage.local_players().iter().copied().filter(|&player| stage.body(player).is_some()),
        );
        let showing = if seated.is_empty() || self.launch.autopilot {
            Showing::Watching
        } else {
            Showing::Playing
        };
        let watched =
            if seated.is_empty() { watched_by_spectator(&stage, self.followed) } else { seated };
        let Some(since) = self.results_since else {
            window.draw(&stage, &signals(notices), (room, &watched), showing, |canvas| {
                self.graph.outline(&stage, canvas)
            });
            return scores;
        };
        let winner = Vec::from_iter(scores.rows.first().map(|&(player, _)| player));
        match session.highlight((window.time - since) * HIGHLIGHT_PACE) {
            Some(highlight) => {
                window.draw(&highlight, &[], (room, &winner), Showing::Backdrop, |_| {});
                overlays::replay_frame(&window.hud, window.time);
            }
            None => {
                if let Some(stage) = session.stage() {
                    window.draw(&stage, &[], (room, &watched), Showing::Backdrop, |_| {});
                }
            }
        }
        scores
    }

    fn follow_phase(&mut self, phase: Phase, window: &Window) {
        let before = self.phase;
        self.phase = phase;
        match (before, phase) {
            (Phase::Playing, Phase::Results) => self.results_since = Some(window.time),
            (_, Phase::Results) => {}
            _ => {
                self.results_since = None;
                if before != phase && matches!(phase, Phase::Countdown(_)) {
                    window.play("count");
                }
            }
        }
    }

    fn hint(&mut self, session: &Session, window: &mut Window) {
        const PRESSES_TO_LEARN: u32 = 12;
        if window.preferences.value.show_controls && self.presses >= PRESSES_TO_LEARN {
            // If it cannot be saved, the player has already been told why.
            window.preferences.update(|preferences| preferences.show_controls = false).ok();
        }
        overlays::hint(&window.hud, session, &window.preferences.value);
    }

    /// Goes to the title, with why if that was not asked for.
    pub(super) fn leave(&mut self, error: Option<String>, window: &mut Window) {
        self.end_room(window);
        self.go_to_title(error, window);
        self.launch.note_seat(None, None);
    }

    fn end_room(&mut self, window: &mut Window) {
        self.client = None;
        window.attendance = Attendance::default();
        self.phase = Phase::Free;
        self.lineup = Lineup::default();
        self.results_since = None;
        self.paused_for_menu = false;
    }

    fn act(&mut self, action: Action, window: &mut Window) {
        if action == Action::Leave {
            return self.leave(None, window);
        }
        // The old room goes first, because a new one may need its port.
        self.end_room(window);
        match self.launch.start(&window.program, &window.preferences.value) {
            Ok(client) => {
                self.client = Some(client);
                self.menus = Menus::default();
                self.chat = Chat::default();
            }
            Err(error) => self.go_to_title(Some(error.to_string()), window),
        }
    }

    fn go_to_title(&mut self, error: Option<String>, window: &Window) {
        self.client = Launch::demonstration(&window.program);
        self.menus.go_to_title(error);
    }

    fn pause_while_in_menus(&mut self) {
        let wanted = self.launch.place == Place::Offline && self.menus.is_at_pause();
        if self.paused_for_menu != wanted {
            self.paused_for_menu = wanted;
            let command = if wanted { Command::Pause } else { Command::Resume };
            if let Some(client) = &mut self.client {
                client.session_mut().command(command);
            }
        }
    }
}

fn signals(notices: &[Notice]) -> Vec<Signal> {
    let signal = |notice: &Notice| {
        if let Notice::Signal(signal) = notice { Some(signal.clone()) } else { None }
    };
    notices.iter().filter_map(signal).collect()
}
