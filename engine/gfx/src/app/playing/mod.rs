//! A frame of play: keys to whoever should have them, the session, the view, and what goes over it.

mod addresses;
mod filming;
mod keys;
mod showing;

use std::path::Path;
use std::time::Duration;

use ledgehop_core::{Command, Phase, Stats};
use ledgehop_net::{Client, Invitation};
use ledgehop_platform::IS_BROWSER;

use crate::Overlay;
use crate::app::couch::Couch;
use crate::app::gif_recorder::GifRecorder;
use crate::app::launch::{Launch, Place};
use crate::app::local_input::LocalInput;
use crate::app::menus::{Action, Menus, Page};
use crate::app::overlays::{Chat, NetGraph, Offer};
use crate::app::program::AppConfig;
use crate::app::ranking::MatchPlayers;
use crate::app::results_sequence::ResultsSequence;
use crate::app::seat::SeatKeeper;
use crate::app::window::Window;
use crate::controls::WindowEvent;
use crate::draw::KnownPlayers;

pub(super) struct Playing {
    /// The room, or at the title a demonstration.
    client: Option<Client>,
    launch: Launch,
    menus: Menus,
    chat: Chat,
    graph: NetGraph,
    steering: LocalInput,
    /// The overlays that the view has taken the place of, whose buttons are then not there.
    replaced: Vec<Overlay>,
    /// Which player a spectator follows.
    followed: i32,
    phase: Phase,
    match_players: MatchPlayers,
    /// While the end of a match is being shown.
    finale: Option<ResultsSequence>,
    /// While its moment is being saved, which may outlast the results.
    clip: Option<GifRecorder>,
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
    seat: SeatKeeper,
    printed_invitation: Option<Invitation>,
    noted_code: Option<String>,
}

impl Playing {
    pub(super) fn new(
        client: Option<Client>,
        launch: Launch,
        seat: SeatKeeper,
        warning: Option<String>,
    ) -> Self {
        let mut chat = Chat::default();
        if let Some(warning) = warning {
            chat.warn(&warning, 0.0);
        }
        Self {
            client,
            steering: LocalInput::new(launch.players),
            launch,
            menus: Menus::default(),
            chat,
            graph: NetGraph::default(),
            replaced: Vec::new(),
            followed: 0,
            phase: Phase::Free,
            match_players: MatchPlayers::default(),
            finale: None,
            clip: None,
            has_offer: false,
            teaches_keys: false,
            places: Vec::new(),
            paused_for_menu: false,
            presses: 0,
            shows_scores: false,
            seat,
            printed_invitation: None,
            noted_code: None,
        }
    }

    pub(super) fn at_title(
        program: &AppConfig,
        launch: Launch,
        seat: SeatKeeper,
        warning: Option<String>,
    ) -> Self {
        let mut playing = Self::new(Launch::demonstration(program), launch, seat, warning);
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

    /// Leaves the room for one on a map from the disk.
    pub(super) fn play_file(&mut self, level: &Path, window: &mut Window) {
        let level = Some(level.to_string_lossy().into_owned());
        self.launch.aim_at_own_room(window.program.games[0], level, self.client.as_ref());
        self.act(Action::Launch, window);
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
        window.has_controls = !self.menus.is_at_title() && !self.steering.view_has_controls;
        if let Some(client) = &self.client {
            self.seat.follow(client, &self.launch);
        }
        self.note_code(window);
        self.print_invitation();
    }

    fn is_steering(&self) -> bool {
        !self.menus.is_open() && !self.chat.is_typing() && self.finale.is_none()
    }

    /// Whether the controls move players.
    fn is_playing(&self) -> bool {
        self.is_steering() && !self.steering.view_has_controls
    }

    /// The built-in results have buttons of their own, and a game's may not.
    fn has_shortcuts(&self, window: &Window) -> bool {
        let is_in_own_results = self.replaced.contains(&Overlay::Results) && !self.chat.is_typing();
        window.hud.is_touch && (self.is_steering() || is_in_own_results)
    }

    fn leave(&mut self, window: &mut Window) {
        self.end_room(window);
        self.go_to_title(None, window);
    }

    fn end_room(&mut self, window: &mut Window) {
        self.cut_clip_short(window);
        self.client = None;
        self.seat.forget();
        window.known_players = KnownPlayers::default();
        self.phase = Phase::Free;
        self.match_players = MatchPlayers::default();
        self.finale = None;
        self.paused_for_menu = false;
        self.has_offer = false;
    }

    fn act(&mut self, action: Action, window: &mut Window) {
        if action == Action::Leave {
            self.leave(window);
            return;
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
            Err(error) => {
                self.launch.first_command = None;
                self.go_to_title(Some(error.to_string()), window);
            }
        }
    }

    fn go_to_title(&mut self, error: Option<String>, window: &Window) {
        self.client = Launch::demonstration(&window.program);
        self.menus.go_to_title(error);
    }

    fn pause_while_in_menus(&mut self) {
        let wanted = self.launch.place == Place::Offline
            && self.menus.is_at_pause()
            && !self.steering.view_has_controls;
        if self.paused_for_menu != wanted {
            self.paused_for_menu = wanted;
            let command = if wanted { Command::Pause } else { Command::Resume };
            if let Some(client) = &mut self.client {
                client.session_mut().command(command);
            }
        }
    }

    /// What there is to offer to someone who leads a room in free play.
    fn offer(&self, client: &Client, program: &AppConfig) -> Option<Offer> {
        let session = client.session();
        let is_wanted = self.has_offer && session.room().status().leader == session.id();
        let mode = program.featured_mode.filter(|_| is_wanted)?;
        let has_it = session.rules()?.modes().iter().any(|it| it.name == mode);
        let has_link = client.server().is_some()
            || client.code().is_some()
            || IS_BROWSER && client.token().is_some();
        // I is also the third player's up.
        has_it.then_some(Offer { mode, can_invite: has_link && self.places.len() < 3 })
    }
}
