//! A frame of play: keys to whoever should have them, the session, the view, and what goes over it.

use std::time::Duration;

use ledgehop_core::{
    Command, Notice, Phase, PlayerId, Room, Session, Signal, Stage, Stats, Status,
};
use ledgehop_net::{Client, Invitation, RoomChoice};
use macroquad::input::{KeyCode, MouseButton, is_key_down};

use super::launch::{Launch, Place, server_of};
use super::menus::{Action, Menus, Page};
use super::overlays::{self, Chat, NetGraph};
use super::program::Program;
use super::ranking::Lineup;
use super::spectating::watched_by_spectator;
use super::steering::Steering;
use super::window::{Picture, Showing, Window};
use crate::attendance::Attendance;
use crate::controls::WindowEvent;
use crate::platform::{self, IS_BROWSER};
use crate::{Overlay, Scores};

/// The deciding moment is replayed at this many ticks a second.
const HIGHLIGHT_PACE: f64 = 40.0;

pub(super) struct Playing {
    /// The room, or at the title a demonstration.
    client: Option<Client>,
    launch: Launch,
    menus: Menus,
    chat: Chat,
    graph: NetGraph,
    steering: Steering,
    /// The overlays that the view has taken the place of, whose buttons are then not there.
    replaced: Vec<Overlay>,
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
            steering: Steering::new(),
            replaced: Vec::new(),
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

    pub(super) fn at_title(program: &Program, launch: Launch, warning: Option<String>) -> Self {
        let mut playing = Self::new(Launch::demonstration(program), launch, warning);
        playing.menus.go_to_title(None);
        playing
    }

    /// Goes on to the menu of a server's rooms.
    pub(super) fn at_rooms(mut self) -> Self {
        self.menus.open(Page::Online);
        self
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
        self.steering.poll_pads(window.has_focus, &mut events);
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
        self.send_input(window);

        if let Some(mut client) = self.client.take() {
            let input_delay = self.launch.input_delay.or(window.preferences.value.input_delay);
            client.session_mut().set_input_delay(input_delay);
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

    /// The built-in results have buttons of their own, and a game's may not.
    fn has_shortcuts(&self, window: &Window) -> bool {
        let is_in_own_results = self.replaced.contains(&Overlay::Results) && !self.chat.is_typing();
        window.hud.is_touch && (self.is_steering() || is_in_own_results)
    }

    /// What is left of `event` once the touch controls have had what is theirs.
    fn past_touch_controls(&mut self, event: WindowEvent, window: &mut Window) -> Vec<WindowEvent> {
        if let WindowEvent::Finger(finger) = event
            && self.is_steering()
            && self.steering.held.touch.take(finger)
        {
            self.send_input(window);
            return Vec::new();
        }
        let mut events = window.as_mouse(event);
        // The tap that opens the chat must not also be the one that closes it.
        if self.has_shortcuts(window)
            && overlays::tapped_shortcut(&window.hud) == Some(KeyCode::Enter)
        {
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
        let has_shortcuts = self.has_shortcuts(window);
        let Some(session) = self.client.as_mut().map(Client::session_mut) else { return };
        if self.chat.is_typing() {
            self.chat.take(event, session, &mut window.attendance, window.time);
            return;
        }
        let in_results = self.results_since.is_some();
        let event = match event {
            WindowEvent::Mouse(MouseButton::Left, true) => {
                let table = if in_results { Overlay::Results } else { Overlay::Lobby };
                overlays::clicked_key(&window.hud, session, in_results)
                    .filter(|_| !self.replaced.contains(&table))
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
            WindowEvent::KeyDown(KeyCode::R, false) | WindowEvent::Ready
                if overlays::can_ready(session) =>
            {
                session.command(Command::Ready(!overlays::is_ready(session)));
                window.play("select");
            }
            _ if self.replaced.contains(&Overlay::Results) => {
                self.steering.unused.offer(event, |_| false)
            }
            _ if in_results => {}
            WindowEvent::KeyDown(KeyCode::R, true) => {}
            WindowEvent::KeyDown(key, false) => {
                self.followed += i32::from(key == KeyCode::Right) - i32::from(key == KeyCode::Left);
                self.presses += 1;
                self.steering.take(event, session, window);
            }
            WindowEvent::Mouse(MouseButton::Left, true) => {
                self.followed += 1;
                self.steering.take(event, session, window);
            }
            _ => self.steering.take(event, session, window),
        }
    }

    /// Called after every event, so that the session sees even the shortest tap.
    fn send_input(&mut self, window: &Window) {
        let is_steering = self.is_steering();
        if let Some(client) = self.client.as_mut().filter(|_| !self.launch.autopilot) {
            self.steering.send(client.session_mut(), is_steering, window);
        }
    }

    fn show(&mut self, client: &mut Client, window: &mut Window) {
        let status = client.status();
        let explanation = client.explanation();
        let session = client.session_mut();
        let notices = Vec::from_iter(std::iter::from_fn(|| session.poll_notice()));
        if let Some(rules) = session.rules() {
            let view = window.view(rules.name());
            for event in self.steering.unused.take() {
                view.input(event);
            }
            view.update(session, &notices);
        }
        let room = &session.room().clone();
        window.observe(room);
        if self.menus.is_at_title() {
            if let Some(stage) = &session.stage() {
                let watched = &watched_by_spectator(stage, 0);
                window.draw(
                    Picture { stage, room, watched, showing: Showing::Backdrop },
                    &signals(&notices),
                );
            }
            return;
        }
        for notice in &notices {
            self.chat.hear(notice, room, window);
        }
        self.lineup.observe(room, &window.attendance);
        self.follow_phase(room.status().phase, window);
        self.graph.sample(session.stats(), window.time);

        let scores = self.draw_world(session, room, &signals(&notices), window);
        window.hud.draw_deck();
        if let Status::Closed(reason) = &status {
            return self.menus.show_refusal(reason);
        }
        if self.menus.is_open() {
            return;
        }
        let due = self.due_overlays(&status, room, window);
        self.offer_overlays(&due, session, room, window);
        for overlay in due {
            if !self.replaced.contains(&overlay) {
                self.draw_overlay(
                    overlay,
                    session,
                    (&status, explanation.as_deref()),
                    &scores,
                    window,
                );
            }
        }
        if self.has_shortcuts(window) && !self.is_steering() {
            overlays::touch_shortcuts(&window.hud);
        }
    }

    /// Whom the camera follows, and why.
    fn outlook(&self, stage: &Stage) -> (Vec<PlayerId>, Showing) {
        let is_seated = |&player: &PlayerId| stage.body(player).is_some();
        let seated = Vec::from_iter(stage.local_players().iter().copied().filter(is_seated));
        match seated[..] {
            [] => (watched_by_spectator(stage, self.followed), Showing::Watching),
            _ if self.launch.autopilot => (seated, Showing::Watching),
            _ => (seated, Showing::Playing),
        }
    }

    fn draw_world(
        &mut self,
        session: &mut Session,
        room: &Room,
        signals: &[Signal],
        window: &mut Window,
    ) -> Scores {
        let Some(rules) = session.rules() else { return Scores::default() };
        let Some(stage) = &session.stage() else { return Scores::default() };
        let finished = self.results_since.is_some();
        let scores =
            self.lineup.settle(window.view(rules.name()).scores(stage, finished), finished, room);
        let (watched, showing) = self.outlook(stage);
        let live = Picture { stage, room, watched: &watched, showing };
        let Some(since) = self.results_since else {
            window.draw(live, signals);
            window.paint(live, |_, canvas| self.graph.outline(stage, canvas));
            return scores;
        };
        // What ended the match comes together with the results.
        window.paint(live, |view, canvas| view.hear(stage, signals, canvas));
        let winner = Vec::from_iter(scores.rows.first().map(|&(player, _)| player));
        let showing = Showing::Backdrop;
        if let Some(stage) = &session.highlight((window.time - since) * HIGHLIGHT_PACE) {
            let picture = Picture { stage, room, watched: &winner, showing };
            window.draw(picture, &[]);
            if window.paint(picture, |view, canvas| view.overlay(Overlay::Highlight, stage, canvas))
                != Some(true)
            {
                overlays::replay_frame(&window.hud, window.time);
            }
        } else if let Some(stage) = &session.stage() {
            window.draw(Picture { stage, room, watched: &watched, showing }, &[]);
        }
        scores
    }

    /// From the back to the front.
    fn due_overlays(&self, status: &Status, room: &Room, window: &Window) -> Vec<Overlay> {
        let phase = room.status().phase;
        let in_results = self.results_since.is_some();
        let shows_scores = !in_results && (is_key_down(KeyCode::Tab) || self.shows_scores);
        let is_between_matches = !matches!(phase, Phase::Free | Phase::Playing);
        let overlays = [
            (Overlay::Results, in_results),
            (Overlay::Scoreboard, shows_scores),
            (Overlay::Lobby, is_between_matches && !in_results && !shows_scores),
            (Overlay::Banners, true),
            (Overlay::RoomCode, self.noted_code.is_some() && phase != Phase::Playing),
            (Overlay::Chat, true),
            (Overlay::Network, self.graph.is_shown()),
            (Overlay::TouchControls, window.hud.is_touch && self.is_steering()),
            (Overlay::Hint, *status == Status::Playing && self.is_steering()),
        ];
        overlays.into_iter().filter(|&(_, is_due)| is_due).map(|(overlay, _)| overlay).collect()
    }

    fn offer_overlays(
        &mut self,
        due: &[Overlay],
        session: &mut Session,
        room: &Room,
        window: &mut Window,
    ) {
        self.replaced.clear();
        let Some(stage) = &session.stage() else { return };
        let (watched, showing) = self.outlook(stage);
        window.paint(Picture { stage, room, watched: &watched, showing }, |view, canvas| {
            self.replaced
                .extend(due.iter().filter(|&&overlay| view.overlay(overlay, stage, canvas)));
        });
    }

    fn draw_overlay(
        &mut self,
        overlay: Overlay,
        session: &Session,
        (status, explanation): (&Status, Option<&str>),
        scores: &Scores,
        window: &mut Window,
    ) {
        let Window { hud, attendance, .. } = &*window;
        let room = session.room();
        match overlay {
            Overlay::Results => overlays::results(hud, session, attendance, &self.lineup, scores),
            Overlay::Scoreboard => {
                overlays::scoreboard(hud, room, attendance, scores, session.id())
            }
            Overlay::Lobby => overlays::lobby(hud, session, attendance),
            Overlay::Banners => overlays::banners(hud, room, status, explanation),
            Overlay::RoomCode => {
                overlays::room_code(hud, self.noted_code.as_deref().unwrap_or_default())
            }
            Overlay::Chat => self.chat.draw(hud, window.time),
            Overlay::Network => self.graph.draw(hud, session, self.launch.is_by_web()),
            Overlay::TouchControls => {
                let layout = session.rules().map(|rules| rules.controls()).unwrap_or_default();
                overlays::touch_controls(hud, &self.steering.held.touch, &layout);
            }
            Overlay::Hint => self.hint(session, window),
            Overlay::Highlight => {}
        }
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
        let rules = session.rules().filter(|_| window.preferences.value.show_controls);
        overlays::hint(&window.hud, session, rules.map(|rules| window.mapping(&rules)));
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
