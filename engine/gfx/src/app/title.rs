//! What plays behind the title: computer players on the program's first game.

use ledgehop_core::{Notice, Profile, RoomSettings};
use ledgehop_net::Client;

use super::program::AppConfig;
use super::spectating::watched_by_spectator;
use super::window::{DrawRequest, Window, signals};
use crate::draw::TouchLayout;
use crate::world::{KnownPlayers, ViewMode};

#[derive(Default)]
pub(super) struct TitleScreen {
    pub(super) demonstration: Option<Client>,
    players: KnownPlayers,
}

impl TitleScreen {
    pub(super) fn new(program: &AppConfig) -> Self {
        let mut room = RoomSettings::default();
        let mut profile = Profile::default();
        room.computers = 4;
        profile.players = Vec::new();
        let demonstration = Client::offline(program.games[0], room, profile).ok();
        Self { demonstration, players: KnownPlayers::default() }
    }

    pub(super) fn update(&mut self) -> Vec<Notice> {
        let Some(client) = &mut self.demonstration else { return Vec::new() };
        client.update();
        std::iter::from_fn(|| client.session_mut().poll_notice()).collect()
    }

    pub(super) fn frame(&mut self, window: &mut Window) {
        window.touch_layout = TouchLayout::Nothing;
        let notices = self.update();
        let Some(session) = self.demonstration.as_mut().map(Client::session_mut) else { return };
        window.view(window.program.games[0].name()).update(session, &notices);
        let room = &session.room().clone();
        window.observe(room, &mut self.players);
        let Some(stage) = &session.stage() else { return };
        let watched = &watched_by_spectator(stage, 0);
        let players = &self.players;
        let request = DrawRequest { stage, room, players, watched, mode: ViewMode::Backdrop };
        window.draw(request, &signals(&notices));
    }
}
