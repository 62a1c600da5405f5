//! One stay in one room: on each frame its events, its session, its view and what goes over that.

mod announcer;
mod debugging;
mod key_hints;
mod match_ending;
mod overlay_stack;

use announcer::Announcer;
use debugging::RoomDebugger;
use ledgehop_core::{Command, Notice, Phase, PlayerId, Session, Stage, Status};
use ledgehop_net::{Client, RoomChoice};
use ledgehop_platform::page;
use macroquad::input::{KeyCode, MouseButton};
use match_ending::MatchEnding;
use overlay_stack::{OverlayStack, Subject};

use super::debugger::Debugger;
use super::launch::{Launch, Place, server_of};
use super::local_input::LocalInput;
use super::menus::Menus;
use super::overlays::{self, Shortcut};
use super::results_sequence::ResultsStep;
use super::spectating::watched_by_spectator;
use super::window::{DrawRequest, Window, signals};
use crate::controls::WindowEvent;
use crate::world::{KnownPlayers, ViewMode};
use crate::{Overlay, Scores, Screen, Ui};

/// These overlays are left out while the debugger is open.
const COVER_THE_GAME: [Overlay; 6] = [
    Overlay::Lobby,
    Overlay::Winner,
    Overlay::Highlight,
    Overlay::Results,
    Overlay::Offer,
    Overlay::Hint,
];

pub(super) struct RoomScreen {
    pub(super) client: Client,
    pub(super) overlays: OverlayStack,
    /// What to tell the room once this client is in it.
    pub(super) first_command: Option<Command>,
    /// Which player a spectator follows.
    pub(super) followed: i32,
    /// Whether the program has gone back by itself to the seat of an earlier run.
    pub(super) is_returning: bool,
    input: LocalInput,
    players: KnownPlayers,
    ending: MatchEnding,
    announcer: Announcer,
    /// It is made on the first frame, if the window has one.
    debugger: Option<RoomDebugger>,
    has_arrived: bool,

    /// Whether opening the menu or hiding the tab has paused a private game.
    is_paused_for_menu: bool,
}

impl RoomScreen {
    pub(super) fn new(client: Client, launch: &Launch) -> Self {
        Self {
            client,
            overlays: OverlayStack::default(),
            first_command: None,
            followed: 0,
            is_returning: false,
            input: LocalInput::new(launch.players),
            players: KnownPlayers::default(),
            ending: MatchEnding::default(),
            announcer: Announcer::default(),
            debugger: None,
            has_arrived: false,

            is_paused_for_menu: false,
        }
    }

    /// Whether the room has let this client in, and has not sent it away.
    pub(super) fn has_place(&self) -> bool {
        self.client.session().id().is_some() && !matches!(self.client.status(), Status::Closed(_))
    }

    pub(super) fn debugger(&self) -> Option<&Debugger> {
        self.debugger.as_ref().map(|it| &it.debugger)
    }

    /// Stays in the room while something else has the screen.
    pub(super) fn keep_up(&mut self, window: &Window) {
        self.input.send(self.client.session_mut(), false, window);
        self.update(window);
    }

    /// Plays and draws a frame, and gives the events that are for the menus.
    pub(super) fn frame(
        &mut self,
        window: &mut Window,
        mut events: Vec<WindowEvent>,
        menus: &mut Menus,
        launch: &mut Launch,
    ) -> Vec<WindowEvent> {
        let mut for_menus = Vec::new();
        if window.has_debugger() {
            let RoomDebugger { debugger, .. } = self.debugger.get_or_insert_with(RoomDebugger::new);
            events.retain(|event| menus.is_open() || !debugger.handle(*event, window));
            debugger.reserve_room(window);
        }
        for event in events {
            let events = self.input.route_fingers(event, self.is_steering(menus), window);
            // Input is sent after every event, so that the session sees even the shortest tap.
            self.send_input(window, menus, launch);
            for event in events {
                if menus.is_open() {
                    for_menus.push(event);
                } else {
                    self.handle(event, window, menus);
                }
                self.send_input(window, menus, launch);
            }
        }
        self.send_input(window, menus, launch);

        let input_delay = launch.flags.input_delay.or(window.preferences.value.input_delay);
        self.client.session_mut().set_input_delay(input_delay);
        let notices = self.update(window);
        self.update_view(&notices, window);
        self.follow_room(window, menus, launch);
        let scores = self.draw_world(&notices, launch.flags.autopilot, window);
        window.hud.draw_thumb_area();
        if let Status::Closed(reason) = self.client.status() {
            menus.show_refusal(&reason);
        }
        if !menus.is_open()
            && let Some(shortcut) = self.draw_overlays(&scores, window, menus, launch)
        {
            self.perform(shortcut, window, menus);
        }
        window.has_controls = !self.input.view_has_controls;
        for_menus
    }

    /// Whether the controls go to the game or its view, and not to a menu, the chat or the results.
    fn is_steering(&self, menus: &Menus) -> bool {
        !menus.is_open() && !self.overlays.chat.is_typing() && !self.ending.is_shown()
    }

    fn send_input(&mut self, window: &Window, menus: &Menus, launch: &Launch) {
        if !launch.flags.autopilot {
            let is_steering = self.is_steering(menus);
            self.input.send(self.client.session_mut(), is_steering, window);
        }
    }

    /// Gives an event to the first that wants it: the chat, a widget, a shortcut or the game.
    fn handle(&mut self, event: WindowEvent, window: &Window, menus: &mut Menus) {
        const CLICK: WindowEvent = WindowEvent::Mouse(MouseButton::Left, true);
        if self.overlays.chat.is_typing() {
            return self.overlays.chat.take(event, self.client.session_mut(), window.time);
        }
        if window.ui.handle(event, &window.hud)
            || Shortcut::of(event).is_some_and(|shortcut| self.perform(shortcut, window, menus))
        {
            return;
        }
        let session = self.client.session_mut();
        match (self.ending.step(session, window.time), event) {
            (Some(ResultsStep::Winner | ResultsStep::Moment(_)), CLICK) => {
                self.ending.skip(session, window.time)
            }
            _ if self.overlays.replaced.contains(&Overlay::Results) => {
                self.input.for_view.offer(event, |_| false)
            }
            (Some(_), _) | (None, WindowEvent::KeyDown(KeyCode::R, true)) => {}
            (None, _) => {
                self.followed += match event {
                    CLICK | WindowEvent::KeyDown(KeyCode::Right, false) => 1,
                    WindowEvent::KeyDown(KeyCode::Left, false) => -1,
                    _ => 0,
                };
                if let WindowEvent::KeyDown(_, false) = event {
                    self.overlays.hints.count_press();
                }
                self.input.take(event, session, window);
            }
        }
    }

    /// False if the shortcut is not on offer now, so that its key is the game's.
    fn perform(&mut self, shortcut: Shortcut, window: &Window, menus: &mut Menus) -> bool {
        let offer = self.overlays.offer(&self.client, &window.program);
        let in_results = self.ending.is_shown();
        let session = self.client.session_mut();
        match shortcut {
            Shortcut::Back if in_results => self.ending.skip(session, window.time),
            Shortcut::Back => menus.open(Screen::Pause),
            Shortcut::Chat => self.overlays.chat.open(&window.hud),
            // A key shows the scores while it is held, and a finger until the next tap.
            Shortcut::Scores => {
                self.overlays.shows_scores = window.hud.is_touch && !self.overlays.shows_scores
            }
            Shortcut::NetworkGraph => self.overlays.graph.toggle(),
            Shortcut::Vote(is_for) => _ = session.command(Command::Vote(is_for)),
            Shortcut::Ready if overlays::can_ready(session) => {
                session.command(Command::Ready(!overlays::is_ready(session)));
                window.play("select");
            }
            Shortcut::NextLevel if in_results && let Some(next) = overlays::next_level(session) => {
                session.command(Command::Level(next));
                session.command(Command::Ready(true));
            }
            Shortcut::SaveGif if in_results => self.ending.start_gif(session, window.program.title),
            Shortcut::FeaturedMode if let Some(offer) = offer => {
                offer.accept(session, &window.program)
            }
            Shortcut::Invite if offer.is_some_and(|it| it.can_invite) => menus.open(Screen::Invite),
            _ => return false,
        }
        true
    }

    fn update(&mut self, window: &Window) -> Vec<Notice> {
        self.client.update();
        let session = self.client.session_mut();
        let notices = Vec::from_iter(std::iter::from_fn(|| session.poll_notice()));
        for notice in &notices {
            self.overlays.chat.hear(notice, session.room(), &self.players, window);
        }
        if let Some(debugger) = self.debugger.as_mut().filter(|_| window.has_debugger()) {
            debugger.follow(session, &signals(&notices));
        }
        notices
    }

    fn update_view(&mut self, notices: &[Notice], window: &mut Window) {
        let session = self.client.session_mut();
        let Some(rules) = session.rules() else { return };
        let view = window.view(rules.name());
        for event in self.input.for_view.take() {
            view.input(event);
        }
        view.update(session, notices);
        self.input.view_has_controls = view.takes_controls();
    }

    /// Acts on what has changed in the room, and in the menus over it.
    fn follow_room(&mut self, window: &mut Window, menus: &mut Menus, launch: &mut Launch) {
        self.announcer.print_invitation(&self.client);
        if let Some(code) = self.announcer.new_code(&self.client) {
            self.overlays.chat.inform(&format!("This is room {code}."), window.time);
            if matches!(launch.choice, RoomChoice::New(_)) {
                menus.open(Screen::Invite);
            }
            launch.arrive(code);
            remember_server(launch, window);
        }
        self.announcer.show_in_address_bar(&self.client, launch);
        if let Some(news) = self.announcer.relay_news(&self.client) {
            self.overlays.chat.inform(&news, window.time);
        }
        let is_private = self.client.is_private();
        let is_in = self.client.status() == Status::Playing;
        let session = self.client.session_mut();
        if is_in && !std::mem::replace(&mut self.has_arrived, true) {
            let rename = rename_kept_seat(session, launch.player_name(&window.preferences.value));
            for command in rename.into_iter().chain(self.first_command.take()) {
                session.command(command);
            }
        }
        window.observe(session.room(), &mut self.players);
        self.ending.follow(session, &self.players, window);
        self.overlays.hints.follow_couch(session, &mut self.overlays.chat, window);
        self.overlays.graph.sample(session.stats(), window.time);
        let is_free_play = session.room().status().phase == Phase::Free;
        self.overlays.has_offer &= is_free_play && !self.input.view_has_controls;
        window.recent.record(session);

        let is_away = menus.is_at_pause() || page::is_hidden();
        let pauses = is_private && is_away && !self.input.view_has_controls;
        if std::mem::replace(&mut self.is_paused_for_menu, pauses) != pauses {
            session.command(if pauses { Command::Pause } else { Command::Resume });
        }
    }

    /// Draws the game, and gives its scores.
    fn draw_world(&mut self, notices: &[Notice], autopilot: bool, window: &mut Window) -> Scores {
        let session = self.client.session_mut();
        let room = &session.room().clone();
        let Some(rules) = session.rules() else { return Scores::default() };
        let Some(stage) = &session.stage() else { return Scores::default() };
        let finished = self.ending.is_shown();
        let scores = window.view(rules.name()).scores(stage, finished);
        let scores = self.ending.players.settle(scores, finished, room);
        let (watched, mode) = camera_targets(stage, self.followed, autopilot);
        let is_shown = |it: &&mut RoomDebugger| window.has_debugger() && it.debugger.is_open();
        if let Some(debugger) = self.debugger.as_mut().filter(is_shown) {
            debugger.draw(session, &self.players, (&watched, mode), &signals(notices), window);
            return scores;
        }
        let live = DrawRequest { stage, room, players: &self.players, watched: &watched, mode };
        if !finished && !self.ending.is_saving_gif() {
            window.draw(live, &signals(notices));
            window.paint(live, |_, canvas| self.overlays.graph.outline(stage, canvas));
            return scores;
        }
        // The signal that ended the match comes on the same frame as the results.
        window.paint(live, |view, canvas| view.hear(stage, &signals(notices), canvas));
        let winner = Vec::from_iter(scores.rows.first().map(|&(player, _)| player));
        if let Some(news) = self.ending.draw(session, &self.players, [&winner, &watched], window) {
            self.overlays.chat.inform(&news, window.time);
        }
        scores
    }

    /// Gives the shortcut of any button that has been pressed.
    fn draw_overlays(
        &mut self,
        scores: &Scores,
        window: &mut Window,
        menus: &Menus,
        launch: &Launch,
    ) -> Option<Shortcut> {
        let is_steering = self.is_steering(menus);
        let is_playing = is_steering && !self.input.view_has_controls;
        let mut due = self.overlays.due(&self.client, &self.ending, is_playing, window);
        let is_debugging = self.debugger().is_some_and(Debugger::is_open);
        due.retain(|overlay| !(is_debugging && COVER_THE_GAME.contains(overlay)));
        let session = self.client.session_mut();
        let room = &session.room().clone();
        self.overlays.replaced.clear();
        if let Some(stage) = &session.stage() {
            let (watched, mode) = camera_targets(stage, self.followed, launch.flags.autopilot);
            let request =
                DrawRequest { stage, room, players: &self.players, watched: &watched, mode };
            self.overlays.replaced = window.paint(request, |view, canvas| {
                due.extract_if(.., |overlay| view.overlay(*overlay, stage, canvas)).collect()
            });
        }
        let subject = &Subject {
            client: &self.client,
            players: &self.players,
            ending: &self.ending,
            scores,
            touch: &self.input.held.touch,
            is_by_web: launch.is_by_web(),
            has_free_seat: launch.can_take_seat(&self.client),
            is_debugging,
        };
        let mut pressed = None;
        for overlay in due {
            pressed = self.overlays.draw(overlay, subject, window).or(pressed);
        }
        // The window's results have buttons of their own, and a game's may have none.
        let is_replaced = |overlay| self.overlays.replaced.contains(&overlay);
        let is_in_games_results = is_replaced(Overlay::Results) && !self.overlays.chat.is_typing();
        if window.hud.is_touch && (is_steering || is_in_games_results) {
            let ui = Ui { draws: !is_replaced(Overlay::TouchControls), ..window.ui() };
            pressed = overlays::touch_shortcuts(ui).or(pressed);
        }
        pressed
    }
}

/// Whom the camera follows, and why.
fn camera_targets(stage: &Stage, followed: i32, autopilot: bool) -> (Vec<PlayerId>, ViewMode) {
    let is_seated = |&player: &PlayerId| stage.body(player).is_some();
    let seated = Vec::from_iter(stage.local_players().iter().copied().filter(is_seated));
    match seated[..] {
        [] => (watched_by_spectator(stage, followed), ViewMode::Watching),
        _ if autopilot => (seated, ViewMode::Watching),
        _ => (seated, ViewMode::Playing),
    }
}

/// A seat that is taken back after a reload still has the name that it had before.
fn rename_kept_seat(session: &Session, name: &str) -> Option<Command> {
    let member = session.room().member(session.id()?)?;
    let is_stale = !name.trim().is_empty() && member.name != name.trim();
    is_stale.then(|| Command::Identify(name.into(), member.avatar))
}

/// Makes the server of the present room the one that "Play online" offers.
fn remember_server(launch: &mut Launch, window: &mut Window) {
    let Place::Remote(address) = &launch.place else { return };
    launch.server = server_of(address).into();
    if window.preferences.value.server != launch.server {
        // The player was told at the start if their settings cannot be saved.
        window.preferences.update(|saved| saved.server.clone_from(&launch.server)).ok();
    }
}
