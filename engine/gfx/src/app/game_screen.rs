//! The title or a room, with the menus over it.

use std::path::Path;

use ledgehop_core::{Command, RefusalCode, Status};
use ledgehop_net::{Client, Error, RoomChoice};
use ledgehop_platform::{IS_BROWSER, page};

use super::debugger::{Debugger, PanelSettings};
use super::destination::{Destination, Place};
use super::launch::Launch;
use super::menus::{Action, CurrentRoom, Menus};
use super::program::AppConfig;
use super::room::RoomScreen;
use super::room_change::{ChangeStatus, RoomChange};
use super::seat::SeatKeeper;
use super::title::TitleScreen;
use super::window::Window;
use crate::controls::WindowEvent;
use crate::preferences::Preferences;
use crate::{Color, Screen};

/// Everything that belongs to one room is in its variant, so none of it carries over to the next.
enum Phase {
    Title(Box<TitleScreen>),
    InRoom(Box<RoomScreen>),
}

pub(super) struct GameScreen {
    phase: Phase,
    pub(super) menus: Menus,
    launch: Launch,
    seat: SeatKeeper,
    /// While there is one, the launch describes the room that is wanted and not the present one.
    change: Option<RoomChange>,
}

impl GameScreen {
    /// A screen that shows nothing until it goes to the title or joins a room.
    pub(super) fn new(launch: Launch, seat: SeatKeeper) -> Self {
        let phase = Phase::Title(Box::default());
        Self { phase, menus: Menus::default(), launch, seat, change: None }
    }

    pub(super) fn client(&mut self) -> Option<&mut Client> {
        self.phase.current_room().client
    }

    /// Leaves any room. `error` is why the room that was asked for did not start.
    pub(super) fn go_to_title(&mut self, program: &AppConfig, error: Option<String>) {
        self.phase = Phase::Title(Box::new(TitleScreen::new(program)));
        self.seat.forget();
        self.change = None;
        self.menus.go_to_title(error);
        page::show_room(None);
    }

    /// Starts at the title, with the question whether the launch's relays may be used.
    pub(super) fn ask_for_consent(&mut self, program: &AppConfig) {
        self.phase = Phase::Title(Box::new(TitleScreen::new(program)));
        self.menus.go_to_title(None);
        self.menus.ask_for_consent(self.launch.destination.place.clone());
    }

    /// Leaves any room for the one that the launch describes.
    pub(super) fn join(
        &mut self,
        program: &AppConfig,
        preferences: &Preferences,
    ) -> Result<&mut RoomScreen, Error> {
        // The old room ends first, because the new one may need its port.
        self.phase = Phase::Title(Box::default());
        let client = self.launch.start(program, preferences)?;
        Ok(self.enter(client))
    }

    fn enter(&mut self, client: Client) -> &mut RoomScreen {
        self.menus = Menus::default();
        self.change = None;
        self.phase = Phase::InRoom(Box::new(RoomScreen::new(client, &self.launch)));
        let Phase::InRoom(room) = &mut self.phase else { unreachable!("it has just been set") };
        room
    }

    /// Leaves any room for the one that has `admitted` the player, or else for the launch's.
    fn change_room(
        &mut self,
        admitted: Option<Client>,
        first_command: Option<Command>,
        window: &Window,
    ) {
        window.request_default_music();
        let last_game = self.client().and_then(|it| it.session().rules()).map(|it| it.name());
        let is_another_game = last_game != Some(self.launch.rules.name());
        let is_for_friends = IS_BROWSER && self.menus.is_at(Screen::Host);
        self.seat.forget();
        let joined = match admitted {
            Some(client) => Ok(self.enter(client)),
            None => self.join(&window.program, &window.preferences.value),
        };
        match joined {
            Ok(room) => {
                room.first_command = first_command;
                room.overlays.hints.is_forced = is_another_game;
                if is_for_friends {
                    self.menus.open(Screen::Invite);
                }
            }
            Err(error) => self.go_to_title(&window.program, Some(error.to_string())),
        }
    }

    /// Goes where the menus have pointed the launch. Someone else's room may refuse, so the player keeps
    /// their seat in `present` until it has let them in.
    fn go_to_launch(
        &mut self,
        present: Destination,
        first_command: Option<Command>,
        window: &Window,
    ) {
        let session = match &self.phase {
            Phase::InRoom(room) if room.has_place() => room.client.session(),
            _ => return self.change_room(None, first_command, window),
        };
        let holds_saves =
            session.rules().is_some_and(|rules| rules.saves.any()) && !session.players().is_empty();
        // A room's own save belongs to whoever makes it, so no probe may do that.
        let is_founding =
            holds_saves && matches!(self.launch.destination.choice, RoomChoice::New(_));
        if !matches!(self.launch.destination.place, Place::Remote(_))
            || first_command.is_some()
            || is_founding
        {
            return self.change_room(None, first_command, window);
        }
        let present = self.change.take().map_or(present, |change| change.present);
        self.menus.close_refusal_on_top();
        match RoomChange::start(&mut self.launch, present.clone(), holds_saves, &self.menus, window)
        {
            Ok(change) => self.change = Some(change),
            Err(error) => {
                self.launch.destination = present;
                self.warn(&error.to_string(), window.time);
            }
        }
    }

    fn follow_change(&mut self, window: &Window) {
        let Some(mut change) = self.change.take() else { return };
        match change.update(&mut self.menus) {
            ChangeStatus::Undecided => self.change = Some(change),
            ChangeStatus::CalledOff => self.launch.destination = change.present,
            ChangeStatus::Admitted(client) => self.change_room(Some(*client), None, window),
            ChangeStatus::Reachable => self.change_room(None, None, window),
        }
    }

    /// A player who comes back to a room that has ended did not ask for it, and has no code to correct.
    fn leave_if_room_has_ended(&mut self, window: &Window) {
        if let Phase::InRoom(room) = &self.phase
            && let Status::Closed(reason) = room.client.status()
            && reason.kind() == Some(RefusalCode::UnknownRoom)
            && (room.is_returning || room.client.token().is_some())
        {
            self.launch.page_room = None;
            self.go_to_title(&window.program, None);
            self.menus.open(Screen::Online);
            self.warn("The room that you were in has ended.", window.time);
        }
    }

    /// Leaves any room for one on a map from the disk.
    pub(super) fn play_file(&mut self, level: &Path, window: &Window) {
        let level = Some(level.to_string_lossy().into_owned());
        let client = self.phase.current_room().client;
        self.launch.aim_at_own_room(window.program.games[0], level, client.as_deref());
        self.change_room(None, None, window);
    }

    /// Says something where the player is looking.
    pub(super) fn tell(&mut self, text: &str, color: Color, time: f64) {
        match self.phase.current_room().chat.filter(|_| !self.menus.is_open()) {
            Some(chat) => chat.add(text, color, time),
            None => self.menus.show_message(text, color),
        }
    }

    pub(super) fn warn(&mut self, text: &str, time: f64) {
        tracing::warn!("{text}");
        self.tell(text, Color::RED, time);
    }

    /// Whether keys may be for a text box.
    pub(super) fn takes_text(&self) -> bool {
        let is_chatting = matches!(&self.phase, Phase::InRoom(it) if it.overlays.chat.is_typing());
        self.menus.is_in_text_field()
            || is_chatting
            || self.debugger().is_some_and(Debugger::is_typing)
    }

    fn debugger(&self) -> Option<&Debugger> {
        if let Phase::InRoom(room) = &self.phase { room.debugger() } else { None }
    }

    /// The seat's token and the debugger's settings, for the window that `dev` replaces this one with.
    pub(super) fn hand_over(&mut self) -> (Option<String>, PanelSettings) {
        self.seat.forget();
        let token = self.client().and_then(|client| client.token().map(String::from));
        (token, self.debugger().map(Debugger::settings).cloned().unwrap_or_default())
    }

    /// Stays in the room while something else has the screen.
    pub(super) fn keep_up(&mut self, window: &Window) {
        match &mut self.phase {
            Phase::Title(title) => _ = title.update(),
            Phase::InRoom(room) => {
                room.keep_up(window);
            }
        }
        self.follow_seat();
    }

    fn follow_seat(&mut self) {
        if let (Phase::InRoom(room), None) = (&self.phase, &self.change) {
            self.seat.follow(&room.client, &self.launch);
        }
    }

    /// Gives what the menus have asked for, unless this screen has done that itself.
    pub(super) fn frame(
        &mut self,
        window: &mut Window,
        events: Vec<WindowEvent>,
    ) -> Option<Action> {
        self.follow_change(window);
        self.leave_if_room_has_ended(window);
        self.follow_seat();
        let for_menus = match &mut self.phase {
            Phase::Title(title) => {
                title.frame(window);
                window.request_default_music();
                window.fingers_to_mouse(events)
            }
            Phase::InRoom(room) => room.frame(window, events, &mut self.menus, &mut self.launch),
        };
        window.ui.finish((!self.menus.is_open()).then_some(&window.hud));
        let present = self.launch.destination.clone();
        match self.menus.frame(window, &for_menus, &mut self.launch, self.phase.current_room())? {
            Action::Launch(first_command) => self.go_to_launch(present, first_command, window),
            Action::Leave => self.go_to_title(&window.program, None),
            other => return Some(other),
        }
        None
    }
}

impl Phase {
    fn current_room(&mut self) -> CurrentRoom<'_> {
        match self {
            Self::Title(title) => CurrentRoom { client: title.demonstration.as_mut(), chat: None },
            Self::InRoom(room) => {
                CurrentRoom { client: Some(&mut room.client), chat: Some(&mut room.overlays.chat) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_core::ClientId;
    use ledgehop_platform::Folder;

    use super::*;
    use crate::app::launch::tests::{launch, program};

    #[test]
    fn whom_a_player_follows_or_mutes_and_the_open_scores_do_not_carry_over_to_another_room() {
        let cache = tempfile::tempdir().unwrap();
        let seat = SeatKeeper::new(&Folder::at(cache.path().into()));
        let mut screen = GameScreen::new(launch(&["--offline"]).0, seat);
        let seen = [(); 2].map(|()| {
            let room = screen.join(&program(), &Preferences::default()).unwrap();
            let is_muted = room.overlays.chat.is_muted(ClientId(7));
            let at_first = (room.followed, room.overlays.shows_scores, is_muted);
            room.followed = 3;
            room.overlays.shows_scores = true;
            room.overlays.chat.set_muted(ClientId(7), true);
            at_first
        });
        assert_eq!(seen, [(0, false, false); 2]);
    }
}
