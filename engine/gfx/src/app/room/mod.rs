//! One stay in one room: on each frame its events, its session, its view and what goes over that.

mod announcer;
mod briefings;
mod controller_code;
mod debugging;
mod key_hints;
mod match_ending;
mod overlay_stack;
mod relay_watch;

use announcer::Announcer;
use briefings::Briefings;
use debugging::RoomDebugger;
use ledgehop_core::{Command, Notice, Phase, Session, Stage, Status};
use ledgehop_net::{Client, RoomChoice};
use ledgehop_platform::page;
use macroquad::input::{KeyCode, MouseButton};
use match_ending::MatchEnding;
use overlay_stack::{OverlayStack, Subject};
use relay_watch::RelayWatch;

use super::debugger::Debugger;
use super::destination::Place;
use super::launch::{Launch, server_of};
use super::local_input::LocalInput;
use super::menus::Menus;
use super::overlays::{self, Shortcut};

use super::spectating::Viewer;
use super::window::{DrawRequest, Window, signals};
use crate::controls::{Control, WindowEvent};
use crate::draw::TouchLayout;
use crate::view::AnyView;
use crate::world::{KnownPlayers, ViewMode};
use crate::{Canvas, Color, Overlay, Scores, Screen, Ui};

/// These overlays are left out while the debugger is open.
const COVER_THE_GAME: [Overlay; 7] = [
    Overlay::ControllerCode,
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
    relay_watch: RelayWatch,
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
            input: LocalInput::new(launch.destination.players),
            players: KnownPlayers::default(),
            ending: MatchEnding::default(),
            announcer: Announcer::default(),
            relay_watch: RelayWatch::default(),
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
        let session = self.client.session_mut();
        self.input.send(session, false, window);
        session.set_ready_to_play(true);
        if window.is_used {
            session.note_activity();
        }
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
                // The room sees the game's own controls as input.
                let is_played = self.is_steering(menus) && !self.input.view_has_controls;
                if event.is_deliberate() && (!is_played || matches!(event, WindowEvent::Mouse(..)))
                {
                    self.client.session_mut().note_activity();
                }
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
        self.follow_briefing(window);
        if let Status::Closed(reason) = self.client.status() {
            menus.show_refusal(&reason);
        }
        if !menus.is_open()
            && let Some(shortcut) = self.draw_overlays(&scores, window, menus, launch)
        {
            self.perform(shortcut, window, menus);
        }
        window.touch_layout = self.touch_layout(window);
        for_menus
    }

    /// The touch controls that suit what is on the screen.
    fn touch_layout(&self, window: &Window) -> TouchLayout {
        let session = self.client.session();
        let status = session.room().status();
        // The window's results have buttons of their own, and a game's may have none.
        let has_own_buttons = !self.overlays.replaced.contains(&Overlay::Results);
        let is_interrupted =
            self.client.status() != Status::Playing || status.paused || status.vote.is_some();
        let has_no_controls = self.input.view_has_controls
            || session.players().is_empty()
            || window.ui.touch_wishes().is_hidden;
        match () {
            _ if self.ending.is_saving_gif() || self.overlays.briefings.is_shown(session) => {
                TouchLayout::Nothing
            }
            _ if self.ending.is_shown() && has_own_buttons => TouchLayout::Nothing,
            _ if self.ending.is_shown() || has_no_controls => TouchLayout::Shortcuts,
            _ if session.is_controller() && is_interrupted => TouchLayout::Shortcuts,
            _ if session.is_controller() => TouchLayout::Controller,
            _ => TouchLayout::Playing,
        }
    }

    /// Whether the controls go to the game or its view, and not to a menu, the chat, a card or the results.
    fn is_steering(&self, menus: &Menus) -> bool {
        !menus.is_open()
            && !self.overlays.chat.is_typing()
            && !self.ending.is_shown()
            && !self.overlays.briefings.is_reading()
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
        let confirms = matches!(
            event,
            WindowEvent::KeyDown(KeyCode::Space | KeyCode::Enter, false)
                | WindowEvent::Pad(Control::PadSouth, true)
        );
        if confirms && self.overlays.briefings.is_reading() {
            return self.overlays.briefings.finish_reading(window.time);
        }
        if window.ui.handle(event, &window.hud)
            || Shortcut::of(event).is_some_and(|shortcut| self.perform(shortcut, window, menus))
        {
            return;
        }
        let session = self.client.session_mut();
        match (self.ending.step(session, window.time), event) {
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
            Shortcut::Chat if !session.is_controller() => self.overlays.chat.open(&window.hud),
            // A key shows the scores while it is held, and a finger until the next tap.
            Shortcut::Scores => {
                self.overlays.shows_scores = window.hud.is_touch && !self.overlays.shows_scores
            }
            Shortcut::NetworkGraph => self.overlays.graph.toggle(),
            Shortcut::Vote(is_for) => _ = session.command(Command::Vote(is_for)),
            Shortcut::Ready if self.overlays.briefings.is_reading() => {
                self.overlays.briefings.finish_reading(window.time)
            }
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
        self.overlays.code.follow(&self.client, launch);
        if let Some(code) = self.announcer.new_code(&self.client) {
            self.overlays.chat.inform(&format!("This is room {code}."), window.time);
            if matches!(launch.destination.choice, RoomChoice::New(_)) {
                menus.open(Screen::Invite);
            }
            launch.destination.arrive(code);
            remember_server(launch, window);
        }
        self.announcer.show_in_address_bar(&self.client, launch);
        if let Some(news) = self.relay_watch.news(&self.client) {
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
        if !session.is_controller() {
            window.recent.record(session);
        }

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
        let viewer = Viewer::of(session, self.followed, autopilot);
        let Some(stage) = &session.stage() else { return Scores::default() };
        let finished = self.ending.is_shown();
        let scores = window.view(rules.name()).scores(stage, finished);
        let scores = self.ending.players.settle(scores, finished, room);
        let (watched, mode) = viewer.camera_targets(stage, room);
        let live = DrawRequest { stage, room, players: &self.players, watched: &watched, mode };
        if mode == ViewMode::Controller {
            let own = watched.first().and_then(|&id| self.players.get(id));
            overlays::controller_backdrop(
                &window.hud,
                own.map_or(Color::MUTED, |player| player.color),
            );
            if !finished {
                window.draw(live, &signals(notices));
            }
            return scores;
        }
        let is_shown = |it: &&mut RoomDebugger| window.has_debugger() && it.debugger.is_open();
        if let Some(debugger) = self.debugger.as_mut().filter(is_shown) {
            debugger.draw(session, &self.players, (&watched, mode), &signals(notices), window);
            return scores;
        }
        if !finished && !self.ending.is_saving_gif() {
            window.draw(live, &signals(notices));
            window.paint(live, |_, canvas| self.overlays.graph.outline(stage, canvas));
            window.hud.cover_surroundings();
            return scores;
        }
        // The signal that ended the match comes on the same frame as the results.
        window.paint(live, |view, canvas| view.hear(stage, &signals(notices), canvas));
        let winner = Vec::from_iter(scores.rows.first().map(|&(player, _)| player));
        if let Some(news) = self.ending.draw(session, &self.players, [&winner, &watched], window) {
            self.overlays.chat.inform(&news, window.time);
        }
        window.hud.cover_surroundings();
        scores
    }

    /// Does `work` with the view and what it is drawing, if there is anything yet.
    fn with_view<T>(
        &mut self,
        window: &mut Window,
        work: impl FnOnce(&mut dyn AnyView, &Stage, &mut Canvas) -> T,
    ) -> Option<T> {
        let session = self.client.session_mut();
        let viewer = Viewer::of(session, self.followed, false);
        let room = &session.room().clone();
        let stage = &session.stage()?;
        let (watched, mode) = viewer.camera_targets(stage, room);
        let request = DrawRequest { stage, room, players: &self.players, watched: &watched, mode };
        Some(window.paint(request, |view, canvas| work(view, stage, canvas)))
    }

    fn follow_briefing(&mut self, window: &mut Window) {
        let title = |view: &mut dyn AnyView, stage: &Stage, canvas: &mut Canvas| {
            // The level before is shown until the next has loaded.
            let is_loaded = stage.config().level == canvas.room().status().level;
            Some(view.briefing(stage, canvas).filter(|_| is_loaded)?.title)
        };
        let is_due = Briefings::is_due(self.client.session());
        let title = is_due.then(|| self.with_view(window, title)).flatten().flatten();
        self.overlays.briefings.follow(title, self.client.session_mut(), window.time);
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
        let has_skip =
            due.iter().any(|overlay| matches!(overlay, Overlay::Winner | Overlay::Highlight));
        let replace = |view: &mut dyn AnyView, stage: &Stage, canvas: &mut Canvas| {
            due.extract_if(.., |overlay| view.overlay(*overlay, stage, canvas)).collect()
        };
        self.overlays.replaced = self.with_view(window, replace).unwrap_or_default();
        let mut pressed = None;
        for overlay in due {
            pressed = self.draw_overlay(overlay, scores, is_debugging, window, launch).or(pressed);
        }
        let has_header = self.touch_layout(window) == TouchLayout::Controller;
        let (ui, session) = (window.ui(), self.client.session());
        if has_skip {
            pressed = overlays::skip_button(ui, 22.0).or(pressed);
        }
        let own = session.players().first().and_then(|&id| self.players.get(id));
        if let Some(player) = own.filter(|_| has_header && ui.hud.layout.thumbs.is_some()) {
            let offer = self.overlays.offer(&self.client, &window.program);
            pressed = overlays::controller_header(ui, session, player, offer).or(pressed);
        }
        let ui = Ui { draws: !self.overlays.replaced.contains(&Overlay::TouchControls), ..ui };
        let has_shortcuts = !self.overlays.chat.is_typing();
        has_shortcuts
            .then(|| overlays::touch_shortcuts(ui, session.is_controller()))
            .flatten()
            .or(pressed)
    }

    fn draw_overlay(
        &mut self,
        overlay: Overlay,
        scores: &Scores,
        is_debugging: bool,
        window: &mut Window,
        launch: &Launch,
    ) -> Option<Shortcut> {
        if overlay == Overlay::Briefing {
            let is_reading = self.overlays.briefings.is_reading();
            let draw = |view: &mut dyn AnyView, stage: &Stage, canvas: &mut Canvas| {
                overlays::briefing(&view.briefing(stage, canvas)?, is_reading, canvas)
            };
            return self.with_view(window, draw)?;
        }
        let subject = &Subject {
            client: &self.client,
            players: &self.players,
            ending: &self.ending,
            scores,
            touch: &self.input.held.touch,
            is_by_web: launch.destination.is_by_web(),
            has_free_seat: launch.can_take_seat(&self.client),
            is_debugging,
        };
        self.overlays.draw(overlay, subject, window)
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
    let Place::Remote(address) = &launch.destination.place else { return };
    launch.server = server_of(address).into();
    if window.preferences.value.server != launch.server {
        // The player was told at the start if their settings cannot be saved.
        window.preferences.update(|saved| saved.server.clone_from(&launch.server)).ok();
    }
}
