//! Decides which overlays are due over a room, and draws those that the view leaves to the window.

use ledgehop_core::{Phase, Status};
use ledgehop_net::Client;
use ledgehop_platform::IS_BROWSER;
use macroquad::input::{KeyCode, is_key_down};

use super::briefings::Briefings;
use super::controller_code::ControllerCode;
use super::key_hints::KeyHints;
use super::match_ending::MatchEnding;
use crate::app::couch;
use crate::app::overlays::{self, Chat, NetGraph, Offer, Shortcut};
use crate::app::program::AppConfig;
use crate::app::results_sequence::ResultsStep;
use crate::app::window::Window;
use crate::controls::TouchControls;
use crate::world::KnownPlayers;
use crate::{Color, Overlay, Scores, Ui};

/// An upright phone is told for this long that it could be turned.
const TURN_HINT_S: f64 = 8.0;

#[derive(Default)]
pub(in crate::app) struct OverlayStack {
    pub(in crate::app) chat: Chat,
    pub(in crate::app) hints: KeyHints,
    pub(super) graph: NetGraph,
    pub(super) briefings: Briefings,
    pub(super) code: ControllerCode,
    /// When the player first had touch controls in this room.
    playing_since: Option<f64>,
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
        let is_wanted =
            self.has_offer && session.id().is_some_and(|id| session.room().may_lead(id));
        let mode = program.featured_mode.filter(|_| is_wanted)?;
        let has_mode = session.rules()?.modes().iter().any(|it| it.name == mode);
        let has_link = client.server().is_some()
            || client.code().is_some()
            || client.paths().is_some()
            || IS_BROWSER && client.token().is_some();
        // The invite's key, I, is also the third player's key for up.
        has_mode.then_some(Offer { mode, can_invite: has_link && self.hints.players_here() < 3 })
    }

    /// The overlays that are due, from the back to the front. Those along the bottom stack upward in this
    /// order. `is_playing` is whether the controls move players.
    pub(super) fn due(
        &self,
        client: &Client,
        ending: &MatchEnding,
        is_playing: bool,
        window: &Window,
    ) -> Vec<Overlay> {
        let session = client.session();
        let (room, hud) = (session.room(), &window.hud);
        let phase = room.status().phase;
        let step = ending.step(session, window.time).filter(|_| !ending.is_saving_gif());
        let has_briefing = self.briefings.is_shown(session);
        let shows_scores = !ending.is_shown() && (is_key_down(KeyCode::Tab) || self.shows_scores);
        // A card, a table or a view's own screen leaves no room for anything else.
        let is_covered =
            has_briefing || shows_scores || ending.is_shown() || window.ui.touch_wishes().is_hidden;
        let has_picture = !session.is_controller();
        let is_open = has_picture && !is_covered;
        let people = room.players().filter(|(member, _)| !member.computer && !member.away).count();
        let wants_phones = phase != Phase::Playing && people < room.status().max_players;
        let overlays = [
            (Overlay::Winner, step == Some(ResultsStep::Winner)),
            (Overlay::Highlight, matches!(step, Some(ResultsStep::Moment(_)))),
            (Overlay::Results, step == Some(ResultsStep::Table)),
            (Overlay::Offer, is_open && self.offer(client, &window.program).is_some()),
            (Overlay::Lobby, is_open && !matches!(phase, Phase::Free | Phase::Playing)),
            (Overlay::ControllerCode, is_open && wants_phones && self.code.get().is_some()),
            (Overlay::Hint, is_open && client.status() == Status::Playing && is_playing),
            (Overlay::Scoreboard, shows_scores),
            (Overlay::Briefing, has_briefing),
            (Overlay::Banners, has_picture || hud.layout.thumbs.is_none()),
            (Overlay::RoomCode, is_open && client.code().is_some() && phase != Phase::Playing),
            (Overlay::Captions, is_open),
            (
                Overlay::Chat,
                self.chat.is_typing()
                    || is_open
                    || has_picture && !hud.is_narrow() && !has_briefing,
            ),
            (Overlay::Network, self.graph.is_shown),
            (Overlay::TouchControls, hud.layout.thumbs.is_some() && is_playing),
        ];
        overlays.into_iter().filter(|&(_, is_due)| is_due).map(|(overlay, _)| overlay).collect()
    }

    /// Draws one overlay, and gives the shortcut of any button on it that has been pressed. The briefing
    /// is left to the caller, who has the view.
    pub(super) fn draw(
        &mut self,
        overlay: Overlay,
        subject: &Subject,
        window: &mut Window,
    ) -> Option<Shortcut> {
        let &Subject {
            client,
            players,
            ending,
            scores,
            touch,
            is_by_web,
            has_free_seat,
            is_debugging,
        } = subject;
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
                    let has_briefing = self.briefings.is_shown(session);
                    overlays::banners(
                        ui,
                        session,
                        &client.status(),
                        client.explanation().as_deref(),
                        has_briefing,
                    );
                }
                overlays::faults(hud, session, window.has_debugger());
            }
            Overlay::Winner => overlays::winner(hud, players, scores),
            Overlay::RoomCode => overlays::room_code(ui, client.code()?),
            Overlay::Chat => self.chat.draw(ui, window.time),
            Overlay::Network => self.graph.draw(hud, client, is_by_web),
            Overlay::TouchControls => {
                let own = session.players().first().and_then(|&id| players.get(id));
                let color = own.map_or(Color::MUTED, |player| player.color);
                overlays::touch_controls(
                    hud,
                    touch,
                    mapping?.layout,
                    &window.ui.touch_wishes().labels,
                    color,
                );
            }
            Overlay::Hint => {
                self.suggest_turning(ui, window.time);
                overlays::hint(ui, session, mapping.filter(|_| shows_keys), has_free_seat)
            }
            Overlay::Highlight => overlays::replay_frame(hud),
            Overlay::ControllerCode => {
                let has_no_player =
                    session.players().iter().all(|&id| session.room().player(id).is_none());
                overlays::controller_code(
                    ui,
                    self.code.get()?,
                    has_no_player && !session.players().is_empty(),
                )
            }
            Overlay::Captions => window.feedback.captions.borrow().draw(ui, window.time),
            Overlay::Briefing => {}
        }
        None
    }

    fn suggest_turning(&mut self, ui: Ui, time: f64) {
        let [width, height] = ui.hud.layout.screen;
        if ui.hud.layout.thumbs.is_some()
            && time - *self.playing_since.get_or_insert(time) < TURN_HINT_S
            && height > width
        {
            ui.hint(&ui.hud.translate("Turn your phone sideways to see more."), Color::GOLD);
        }
    }
}
