//! Decides which overlays are due over a room, and draws those that the view leaves to the window.

use ledgehop_core::{Phase, Status};
use ledgehop_net::Client;
use ledgehop_platform::IS_BROWSER;
use macroquad::input::{KeyCode, is_key_down};

use super::key_hints::KeyHints;
use super::match_ending::MatchEnding;
use crate::app::couch;
use crate::app::overlays::{self, Chat, NetGraph, Offer, Shortcut};
use crate::app::program::AppConfig;
use crate::app::results_sequence::ResultsStep;
use crate::app::window::Window;
use crate::controls::TouchControls;
use crate::world::KnownPlayers;
use crate::{Overlay, Scores, Ui};

#[derive(Default)]
pub(in crate::app) struct OverlayStack {
    pub(in crate::app) chat: Chat,
    pub(in crate::app) hints: KeyHints,
    pub(super) graph: NetGraph,
    /// Whether the card that offers the featured mode is still wanted.
    pub(in crate::app) has_offer: bool,
    /// Whether a tap has put the scoreboard up.
    pub(in crate::app) shows_scores: bool,
    /// The overlays that the view took the place of on the last frame.
    pub(super) replaced: Vec<Overlay>,
}

/// What the overlays show.
pub(super) struct Subject<'a> {
    pub(super) client: &'a Client,
    pub(super) players: &'a KnownPlayers,
    pub(super) ending: &'a MatchEnding,
    pub(super) scores: &'a Scores,
    pub(super) touch: &'a TouchControls,
    pub(super) is_by_web: bool,
    pub(super) has_free_seat: bool,
    pub(super) is_debugging: bool,
}

impl OverlayStack {
    /// What there is to offer to someone who leads a room in free play.
    pub(super) fn offer(&self, client: &Client, program: &AppConfig) -> Option<Offer> {
        let session = client.session();
        let is_wanted = self.has_offer && session.room().status().leader == session.id();
        let mode = program.featured_mode.filter(|_| is_wanted)?;
        let has_mode = session.rules()?.modes().iter().any(|it| it.name == mode);
        let has_link = client.server().is_some()
            || client.code().is_some()
            || client.paths().is_some()
            || IS_BROWSER && client.token().is_some();
        // The invite's key, I, is also the third player's key for up.
        has_mode.then_some(Offer { mode, can_invite: has_link && self.hints.players_here() < 3 })
    }

    /// The overlays that are due, from the back to the front. `is_playing` is whether the controls
    /// move players.
    pub(super) fn due(
        &self,
        client: &Client,
        ending: &MatchEnding,
        is_playing: bool,
        window: &Window,
    ) -> Vec<Overlay> {
        let phase = client.session().room().status().phase;
        let step = ending.step(client.session(), window.time).filter(|_| !ending.is_saving_gif());
        let shows_scores = !ending.is_shown() && (is_key_down(KeyCode::Tab) || self.shows_scores);
        let is_between_matches = !matches!(phase, Phase::Free | Phase::Playing);
        let overlays = [
            (Overlay::Winner, step == Some(ResultsStep::Winner)),
            (Overlay::Highlight, matches!(step, Some(ResultsStep::Moment(_)))),
            (Overlay::Results, step == Some(ResultsStep::Table)),
            (Overlay::Offer, self.offer(client, &window.program).is_some() && !shows_scores),
            (Overlay::Scoreboard, shows_scores),
            (Overlay::Lobby, is_between_matches && !ending.is_shown() && !shows_scores),
            (Overlay::Banners, true),
            (Overlay::RoomCode, client.code().is_some() && phase != Phase::Playing),
            (Overlay::Chat, true),
            (Overlay::Network, self.graph.is_shown),
            (Overlay::TouchControls, window.hud.is_touch && is_playing),
            (Overlay::Hint, client.status() == Status::Playing && is_playing),
        ];
        overlays.into_iter().filter(|&(_, is_due)| is_due).map(|(overlay, _)| overlay).collect()
    }

    /// Draws one overlay, and gives the shortcut of any button on it that has been pressed.
    pub(super) fn draw(
        &self,
        overlay: Overlay,
        &Subject { client, players, ending, scores, touch, is_by_web, has_free_seat, is_debugging }: &Subject,
        window: &mut Window,
    ) -> Option<Shortcut> {
        let shows_keys = overlay == Overlay::Hint && self.hints.are_wanted(window);
        let ui @ Ui { hud, .. } = window.ui();
        let session = client.session();
        let mapping = session.rules().map(|rules| window.mapping(&rules));
        match overlay {
            Overlay::Results => {
                return overlays::results(ui, session, players, &ending.players, scores);
            }
            Overlay::Lobby => {
                let keys = mapping.filter(|_| !hud.is_touch);
                let join_key = keys.and_then(|keys| couch::join_key(session, keys));
                return overlays::lobby(ui, session, players, join_key);
            }
            Overlay::Offer => return self.offer(client, &window.program)?.show(ui),
            Overlay::Scoreboard => {
                overlays::scoreboard(hud, session.room(), players, scores, session.id())
            }
            Overlay::Banners => {
                // The timeline shows a pause, and a rewind makes every client join again.
                if !is_debugging
                    || client.status() == Status::Playing && !session.room().status().paused
                {
                    overlays::banners(
                        hud,
                        session,
                        &client.status(),
                        client.explanation().as_deref(),
                    );
                }
                overlays::faults(hud, session, window.has_debugger());
            }
            Overlay::Winner => overlays::winner(hud, players, scores),
            Overlay::RoomCode => overlays::room_code(hud, client.code()?),
            Overlay::Chat => self.chat.draw(ui, window.time),
            Overlay::Network => self.graph.draw(hud, client, is_by_web),
            Overlay::TouchControls => overlays::touch_controls(hud, touch, mapping?.layout),
            Overlay::Hint => {
                overlays::hint(ui, session, mapping.filter(|_| shows_keys), has_free_seat)
            }
            Overlay::Highlight => overlays::replay_frame(hud, window.time),
        }
        None
    }
}
