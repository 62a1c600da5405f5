//! A frame of play: keys to whoever should have them, the session, the view, and what goes over it.

use std::time::Duration;

use ledgehop_core::{
    Command, Notice, Phase, PlayerId, Room, Session, Signal, Stage, Stats, Status,
};
use ledgehop_net::{Client, Invitation, RoomChoice};
use macroquad::input::{KeyCode, MouseButton, is_key_down};

use super::clip::Clip;
use super::couch::{self, Couch};
use super::finale::{Act, Finale};
use super::launch::{Launch, Place, server_of};
use super::menus::{Action, Menus, Page};
use super::overlays::{self, Chat, NetGraph, Offer};
use super::program::Program;
use super::ranking::Lineup;
use super::spectating::watched_by_spectator;
use super::steering::Steering;
use super::window::{Picture, Showing, Window};
use crate::attendance::Attendance;
use crate::controls::WindowEvent;
use crate::platform::{self, IS_BROWSER};
use crate::{Overlay, Scores};

/// The game's keys have been learnt after this many presses.
const PRESSES_TO_LEARN: u32 = 12;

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
    /// While the end of a match is being shown.
    finale: Option<Finale>,
    /// Whether the card of a start with no flags is still wanted.
    has_offer: bool,
    /// Whether the keys are shown even to someone who has played before, since they are new here.
    teaches_keys: bool,
    places: Vec<usize>,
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
            steering: Steering::new(launch.players),
            launch,
            menus: Menus::default(),
            chat,
            graph: NetGraph::default(),
            replaced: Vec::new(),
            followed: 0,
            phase: Phase::Free,
            lineup: Lineup::default(),
            finale: None,
            has_offer: false,
            teaches_keys: false,
            places: Vec::new(),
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

    /// Shows the card that offers the featured mode.
    pub(super) fn with_offer(self, has_offer: bool) -> Self {
        Self { has_offer, ..self }
    }

    /// Stays in the room while something else has the screen.
    pub(super) fn keep_up(&mut self, window: &Window) {
        let Some(client) = &mut self.client else { return };
        self.steering.send(client.session_mut(), false, window);
        client.update();
        let room = client.session().room().clone();
        while let Some(notice) = client.session_mut().poll_notice() {
            self.chat.hear(&notice, &room, window);
        }
    }

    /// Whether keys may be for a text box.
    pub(super) fn takes_text(&self) -> bool {
        self.menus.is_open() || self.chat.is_typing()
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
        !self.menus.is_open() && !self.chat.is_typing() && self.finale.is_none()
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
        let offer = self.offer(window);
        let Some(session) = self.client.as_mut().map(Client::session_mut) else { return };
        if self.chat.is_typing() {
            self.chat.take(event, session, &mut window.attendance, window.time);
            return;
        }
        let act =
            self.finale.as_ref().map(|finale| finale.act(window.time, session.highlight_ticks()));
        let in_results = act.is_some();
        let event = match event {
            WindowEvent::Mouse(MouseButton::Left, true) => {
                let hud = &window.hud;
                let (overlay, buttons) = match (act, offer) {
                    (Some(Act::Table), _) => {
                        (Overlay::Results, overlays::results_buttons(hud, session))
                    }
                    (Some(_), _) => (Overlay::Winner, Vec::new()),
                    (None, Some(offer)) => (Overlay::Offer, offer.buttons(hud)),
                    (None, None) => (Overlay::Lobby, overlays::lobby_buttons(hud, session)),
                };
                overlays::pointed_key(hud, &buttons)
                    .filter(|_| !self.replaced.contains(&overlay))
                    .or(overlays::tapped_shortcut(&window.hud).filter(|_| has_shortcuts))
                    .map_or(event, |key| WindowEvent::KeyDown(key, false))
            }
            _ => event,
        };
        match event {
            WindowEvent::KeyDown(KeyCode::Escape, false)
            | WindowEvent::Mouse(MouseButton::Left, true)
                if let Some(finale) = self.finale.as_mut().filter(|_| act != Some(Act::Table)) =>
            {
                finale.skip()
            }
            WindowEvent::KeyDown(KeyCode::Escape, false) if in_results => self.finale = None,
            WindowEvent::KeyDown(KeyCode::M, false) if let Some(finale) = &mut self.finale => {
                let ticks = 0.0..session.highlight_ticks();
                finale.clip = finale.clip.take().or((!ticks.is_empty()).then(|| Clip::of(ticks)));
            }
            WindowEvent::KeyDown(KeyCode::N, false)
                if in_results && let Some(level) = overlays::next_level(session) =>
            {
                session.command(Command::Level(level));
                session.command(Command::Ready(true));
            }
            WindowEvent::KeyDown(KeyCode::P, false) if let Some(Offer { mode, .. }) = offer => {
                let status = session.room().status();
                let is_alone = session.room().players().count() == 1;
                let computers =
                    if is_alone { status.max_players.min(4) - 1 } else { status.computers };
                session.command(Command::Mode(mode.into()));
                if session.rules().is_some_and(|rules| window.program.has_computers(&rules)) {
                    session.command(Command::Computers(computers));
                }
            }
            // I is also the third player's up.
            WindowEvent::KeyDown(KeyCode::I, false)
                if offer.is_some_and(|it| it.can_invite) && self.places.len() < 3 =>
            {
                self.menus.open(Page::Pause);
                self.menus.open(Page::Invite);
            }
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

    fn offer(&self, window: &Window) -> Option<Offer> {
        let client = self.client.as_ref().filter(|_| self.has_offer)?;
        offer_for(client, &window.program)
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
        let offer = offer_for(client, &window.program).filter(|_| self.has_offer);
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
        self.follow_phase(session, window);
        self.follow_couch(session, window);
        session.record_matches();
        if let Some(Err(error)) =
            session.take_recording().map(|it| window.recent.keep(it, room.status()))
        {
            tracing::warn!("the match was not recorded: {error}");
        }
        self.graph.sample(session.stats(), window.time);

        let scores = self.draw_world(session, room, &signals(&notices), window);
        window.hud.draw_deck();
        if let Status::Closed(reason) = &status {
            return self.menus.show_refusal(reason);
        }
        if self.menus.is_open() {
            return;
        }
        let due = self.due_overlays(&status, session, offer, window);
        self.offer_overlays(&due, session, room, window);
        for overlay in due {
            match (overlay, offer) {
                _ if self.replaced.contains(&overlay) => {}
                (Overlay::Offer, Some(offer)) => offer.draw(&window.hud),
                (Overlay::Banners, _) => {
                    overlays::banners(&window.hud, session, &status, explanation.as_deref())
                }
                _ => self.draw_overlay(overlay, session, &scores, window),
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
        let finished = self.finale.is_some();
        let scores =
            self.lineup.settle(window.view(rules.name()).scores(stage, finished), finished, room);
        let (watched, showing) = self.outlook(stage);
        let live = Picture { stage, room, watched: &watched, showing };
        let Some(finale) = &mut self.finale else {
            window.draw(live, signals);
            window.paint(live, |_, canvas| self.graph.outline(stage, canvas));
            return scores;
        };
        // What ended the match comes together with the results.
        window.paint(live, |view, canvas| view.hear(stage, signals, canvas));
        let winner = Vec::from_iter(scores.rows.first().map(|&(player, _)| player));
        let showing = Showing::Backdrop;
        let ticks = match (&finale.clip, finale.act(window.time, session.highlight_ticks())) {
            (Some(clip), _) => Some(clip.begin_frame(window)),
            (None, Act::Moment(ticks)) => Some(ticks),
            (None, _) => None,
        };
        if let Some(stage) = &ticks.and_then(|ticks| session.highlight(ticks)) {
            window.draw(Picture { stage, room, watched: &winner, showing }, &[]);
            if let Some(outcome) = finale.clip.as_mut().and_then(|clip| clip.end_frame(window)) {
                finale.clip = None;
                finale.skip();
                platform::print(&outcome);
                self.chat.inform(&outcome, window.time);
            }
        } else if let Some(stage) = &session.stage() {
            window.draw(Picture { stage, room, watched: &watched, showing }, &[]);
        }
        scores
    }

    /// From the back to the front.
    fn due_overlays(
        &self,
        status: &Status,
        session: &Session,
        offer: Option<Offer>,
        window: &Window,
    ) -> Vec<Overlay> {
        let phase = session.room().status().phase;
        let in_results = self.finale.is_some();
        let finale = self.finale.as_ref().filter(|finale| finale.clip.is_none());
        let act = finale.map(|finale| finale.act(window.time, session.highlight_ticks()));
        let shows_scores = !in_results && (is_key_down(KeyCode::Tab) || self.shows_scores);
        let is_between_matches = !matches!(phase, Phase::Free | Phase::Playing);
        let overlays = [
            (Overlay::Winner, act == Some(Act::Winner)),
            (Overlay::Highlight, matches!(act, Some(Act::Moment(_)))),
            (Overlay::Results, act == Some(Act::Table)),
            (Overlay::Offer, offer.is_some() && !shows_scores),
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
            Overlay::Lobby => {
                let rules = session.rules().filter(|_| !hud.is_touch);
                let join_key =
                    rules.and_then(|rules| couch::join_key(session, window.mapping(&rules)));
                overlays::lobby(hud, session, attendance, join_key);
            }
            Overlay::Winner => overlays::winner(hud, attendance, scores),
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
            Overlay::Highlight => overlays::replay_frame(hud, window.time),
            Overlay::Banners | Overlay::Offer => {}
        }
    }

    /// Tells whoever has just joined at this machine how to play, and how to leave.
    fn follow_couch(&mut self, session: &Session, window: &Window) {
        let places = couch::places(session);
        let newcomer = places.iter().find(|place| !self.places.contains(place));
        if let (Some(&place), Some(rules)) = (newcomer, session.rules())
            && places.len() == self.places.len() + 1
            && places.len() > 1
        {
            let mapping = window.mapping(&rules);
            let text =
                format!("Player {}: hold down and {} to leave.", place + 1, mapping.main_button());
            self.chat.inform(&text, window.time);
            self.teaches_keys = true;
            self.presses = 0;
        }
        self.places = places;
    }

    fn follow_phase(&mut self, session: &Session, window: &Window) {
        let phase = session.room().status().phase;
        self.has_offer &= phase == Phase::Free;
        let before = self.phase;
        self.phase = phase;
        match (before, phase) {
            (Phase::Playing, Phase::Results) => self.finale = Some(Finale::new(window.time)),
            (_, Phase::Results) => {}
            _ => {
                self.finale = None;
                let is_counting =
                    matches!(phase, Phase::Countdown(_)) && !overlays::counts_itself_in(session);
                if before != phase && is_counting {
                    window.play("count");
                }
            }
        }
    }

    fn hint(&mut self, session: &Session, window: &mut Window) {
        if window.preferences.value.show_controls && self.presses >= PRESSES_TO_LEARN {
            // If it cannot be saved, the player has already been told why.
            window.preferences.update(|preferences| preferences.show_controls = false).ok();
        }
        self.teaches_keys &= self.presses < PRESSES_TO_LEARN;
        let rules =
            session.rules().filter(|_| window.preferences.value.show_controls || self.teaches_keys);
        overlays::hint(&window.hud, session, rules.map(|rules| window.mapping(&rules)));
    }

    fn leave(&mut self, window: &mut Window) {
        self.end_room(window);
        self.go_to_title(None, window);
        self.launch.note_seat(None, None);
    }

    fn end_room(&mut self, window: &mut Window) {
        self.client = None;
        window.attendance = Attendance::default();
        self.phase = Phase::Free;
        self.lineup = Lineup::default();
        self.finale = None;
        self.paused_for_menu = false;
        self.has_offer = false;
    }

    fn act(&mut self, action: Action, window: &mut Window) {
        if action == Action::Leave {
            return self.leave(window);
        }
        let last_game =
            self.client.as_ref().and_then(|it| it.session().rules()).map(|it| it.name());
        // The old room goes first, because a new one may need its port.
        self.end_room(window);
        match self.launch.start(&window.program, &window.preferences.value) {
            Ok(client) => {
                self.client = Some(client);
                self.menus = Menus::default();
                self.chat = Chat::default();
                self.steering.couch = Couch::new(self.launch.players);
                self.teaches_keys = last_game != Some(self.launch.rules.name());
                self.presses = 0;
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

/// What there is to offer to someone who leads a room in free play.
fn offer_for(client: &Client, program: &Program) -> Option<Offer> {
    let session = client.session();
    let mode = program.featured_mode.filter(|_| session.room().status().leader == session.id())?;
    let has_it = session.rules()?.modes().iter().any(|it| it.name == mode);
    has_it.then(|| Offer {
        mode,
        can_invite: client.server().is_some()
            || client.code().is_some()
            || IS_BROWSER && client.token().is_some(),
    })
}

fn signals(notices: &[Notice]) -> Vec<Signal> {
    let signal = |notice: &Notice| {
        if let Notice::Signal(signal) = notice { Some(signal.clone()) } else { None }
    };
    notices.iter().filter_map(signal).collect()
}
