//! Draws the room, and whatever is due over it.

use ledgehop_core::{Notice, Phase, PlayerId, Room, Session, Signal, Stage, Status};
use ledgehop_net::Client;
use macroquad::input::{KeyCode, is_key_down};

use super::Playing;
use crate::app::couch;
use crate::app::overlays::{self, Offer};
use crate::app::results_sequence::{ResultsSequence, ResultsStep};
use crate::app::spectating::watched_by_spectator;
use crate::app::window::{DrawRequest, ViewMode, Window};
use crate::{Overlay, Scores};

/// The game's keys have been learnt after this many presses.
const PRESSES_TO_LEARN: u32 = 12;

impl Playing {
    pub(super) fn show(&mut self, client: &mut Client, window: &mut Window) {
        let status = client.status();
        let explanation = client.explanation();
        let offer = self.offer(client, &window.program);
        let session = client.session_mut();
        let notices = Vec::from_iter(std::iter::from_fn(|| session.poll_notice()));
        if let Some(rules) = session.rules() {
            let view = window.view(rules.name());
            for event in self.steering.unused.take() {
                view.input(event);
            }
            view.update(session, &notices);
            self.steering.view_has_controls = view.takes_controls();
            self.has_offer &= !self.steering.view_has_controls;
        }
        let room = &session.room().clone();
        window.observe(room);
        if self.menus.is_at_title() {
            if let Some(stage) = &session.stage() {
                let watched = &watched_by_spectator(stage, 0);
                window.draw(
                    DrawRequest { stage, room, watched, mode: ViewMode::Backdrop },
                    &signals(&notices),
                );
            }
            return;
        }
        for notice in &notices {
            self.chat.hear(notice, room, window);
        }
        if let Some(command) = self.launch.first_command.take_if(|_| status == Status::Playing) {
            session.command(command);
        }
        self.match_players.observe(room, &window.known_players);
        self.follow_phase(session, window);
        self.follow_couch(session, window);
        session.record_matches();
        if let Some(Err(error)) =
            session.take_recording().map(|it| window.recent.keep(&it, room.status()))
        {
            tracing::warn!("the match was not recorded: {error}");
        }
        self.graph.sample(session.stats(), window.time);

        let scores = self.draw_world(session, room, &signals(&notices), window);
        window.hud.draw_thumb_area();
        if let Status::Closed(reason) = &status {
            self.menus.show_refusal(reason);
            return;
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
        if self.has_shortcuts(window) && !self.is_playing() {
            overlays::touch_shortcuts(&window.hud);
        }
    }

    /// Whom the camera follows, and why.
    fn outlook(&self, stage: &Stage) -> (Vec<PlayerId>, ViewMode) {
        let is_seated = |&player: &PlayerId| stage.body(player).is_some();
        let seated = Vec::from_iter(stage.local_players().iter().copied().filter(is_seated));
        match seated[..] {
            [] => (watched_by_spectator(stage, self.followed), ViewMode::Watching),
            _ if self.launch.autopilot => (seated, ViewMode::Watching),
            _ => (seated, ViewMode::Playing),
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
        let scores = self.match_players.settle(
            window.view(rules.name()).scores(stage, finished),
            finished,
            room,
        );
        let (watched, mode) = self.outlook(stage);
        let live = DrawRequest { stage, room, watched: &watched, mode };
        if !finished && self.clip.is_none() {
            window.draw(live, signals);
            window.paint(live, |_, canvas| self.graph.outline(stage, canvas));
            return scores;
        }
        // What ended the match comes together with the results.
        window.paint(live, |view, canvas| view.hear(stage, signals, canvas));
        let winner = Vec::from_iter(scores.rows.first().map(|&(player, _)| player));
        if self.film(session, &winner, window) {
            return scores;
        }
        let mode = ViewMode::Backdrop;
        if let Some(finale) = &self.finale
            && let ResultsStep::Moment(ticks) = finale.step(window.time, session.highlight_ticks())
            && let Some(stage) = &session.highlight(ticks)
        {
            window.draw(DrawRequest { stage, room, watched: &winner, mode }, &[]);
        } else if let Some(stage) = &session.stage() {
            window.draw(DrawRequest { stage, room, watched: &watched, mode }, &[]);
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
        let finale = self.finale.as_ref().filter(|_| self.clip.is_none());
        let act = finale.map(|finale| finale.step(window.time, session.highlight_ticks()));
        let shows_scores = !in_results && (is_key_down(KeyCode::Tab) || self.shows_scores);
        let is_between_matches = !matches!(phase, Phase::Free | Phase::Playing);
        let overlays = [
            (Overlay::Winner, act == Some(ResultsStep::Winner)),
            (Overlay::Highlight, matches!(act, Some(ResultsStep::Moment(_)))),
            (Overlay::Results, act == Some(ResultsStep::Table)),
            (Overlay::Offer, offer.is_some() && !shows_scores),
            (Overlay::Scoreboard, shows_scores),
            (Overlay::Lobby, is_between_matches && !in_results && !shows_scores),
            (Overlay::Banners, true),
            (Overlay::RoomCode, self.noted_code.is_some() && phase != Phase::Playing),
            (Overlay::Chat, true),
            (Overlay::Network, self.graph.is_shown()),
            (Overlay::TouchControls, window.hud.is_touch && self.is_playing()),
            (Overlay::Hint, *status == Status::Playing && self.is_playing()),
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
        let (watched, mode) = self.outlook(stage);
        window.paint(DrawRequest { stage, room, watched: &watched, mode }, |view, canvas| {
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
        let Window { hud, known_players, .. } = &*window;
        let room = session.room();
        match overlay {
            Overlay::Results => {
                overlays::results(hud, session, known_players, &self.match_players, scores)
            }
            Overlay::Scoreboard => {
                overlays::scoreboard(hud, room, known_players, scores, session.id())
            }
            Overlay::Lobby => {
                let rules = session.rules().filter(|_| !hud.is_touch);
                let join_key =
                    rules.and_then(|rules| couch::join_key(session, window.mapping(&rules)));
                overlays::lobby(hud, session, known_players, join_key);
            }
            Overlay::Winner => overlays::winner(hud, known_players, scores),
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
            (Phase::Playing, Phase::Results) => {
                self.finale = Some(ResultsSequence::new(window.time))
            }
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
}

fn signals(notices: &[Notice]) -> Vec<Signal> {
    let signal = |notice: &Notice| {
        if let Notice::Signal(signal) = notice { Some(signal.clone()) } else { None }
    };
    notices.iter().filter_map(signal).collect()
}
