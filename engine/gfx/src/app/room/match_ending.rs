//! Follows a room's matches, and shows the end of each: the winner, the deciding moment, the table.

use ledgehop_core::{Phase, PlayerId, Session};
use ledgehop_platform::process::print;

use crate::app::gif_recorder::GifRecorder;
use crate::app::overlays::counts_itself_in;
use crate::app::ranking::MatchPlayers;
use crate::app::results_sequence::{ResultsSequence, ResultsStep};
use crate::app::window::{DrawRequest, Window};
use crate::world::{KnownPlayers, ViewMode};

#[derive(Default)]
pub(super) struct MatchEnding {
    phase: Phase,
    pub(super) players: MatchPlayers,
    /// While the end of a match is being shown.
    sequence: Option<ResultsSequence>,
    /// While the deciding moment is being saved, which may outlast the results.
    gif: Option<GifRecorder>,
}

impl MatchEnding {
    /// Call it on every frame, once `known` has seen the room.
    pub(super) fn follow(&mut self, session: &Session, known: &KnownPlayers, window: &Window) {
        self.players.observe(session.room(), known);
        let phase = session.room().status().phase;
        match (std::mem::replace(&mut self.phase, phase), phase) {
            (Phase::Playing, Phase::Results) => {
                let sequence = self.sequence.insert(ResultsSequence::new(window.time));
                // The shared screen shows the winner, and a controller only needs the table's buttons.
                if session.is_controller() {
                    sequence.leave_out_the_moment();
                }
            }
            (_, Phase::Results) => {}
            (before, _) => {
                self.sequence = None;
                let is_counting =
                    matches!(phase, Phase::Countdown(_)) && !counts_itself_in(session);
                if before != phase && is_counting {
                    window.play("count");
                }
            }
        }
    }

    pub(super) fn is_shown(&self) -> bool {
        self.sequence.is_some()
    }

    pub(super) fn is_saving_gif(&self) -> bool {
        self.gif.is_some()
    }

    pub(super) fn step(&self, session: &Session, time: f64) -> Option<ResultsStep> {
        Some(self.sequence.as_ref()?.step(time, session.highlight_ticks()))
    }

    /// Skips to the table, or from the table closes the results.
    pub(super) fn skip(&mut self, session: &Session, time: f64) {
        if self.step(session, time) == Some(ResultsStep::Table) {
            self.sequence = None;
        } else if let Some(sequence) = &mut self.sequence {
            sequence.skip();
        }
    }

    pub(super) fn start_gif(&mut self, session: &Session, program: &'static str) {
        let ticks = 0.0..session.highlight_ticks();
        if self.gif.is_none() && !ticks.is_empty() {
            self.gif = Some(GifRecorder::new(program, ticks));
        }
    }

    /// Draws what is behind the results. When a GIF has been saved, gives what to tell the player.
    pub(super) fn draw(
        &mut self,
        session: &mut Session,
        players: &KnownPlayers,
        [winner, watched]: [&[PlayerId]; 2],
        window: &mut Window,
    ) -> Option<String> {
        let room = &session.room().clone();
        let mode = ViewMode::Backdrop;
        let ticks = match (&self.gif, self.step(session, window.time)) {
            // A player must see a match that has begun, so that cuts a GIF short.
            (Some(_), _) if matches!(self.phase, Phase::Free | Phase::Playing) => None,
            (Some(gif), _) => Some(gif.begin_frame(window)),
            (None, Some(ResultsStep::Moment(ticks))) => Some(ticks),
            (None, _) => None,
        };
        let outcome = if let Some(stage) = &ticks.and_then(|ticks| session.highlight(ticks)) {
            window.draw(DrawRequest { stage, room, players, watched: winner, mode }, &[]);
            self.gif.as_mut()?.end_frame(window)?
        } else {
            if let Some(stage) = &session.stage() {
                window.draw(DrawRequest { stage, room, players, watched, mode }, &[]);
            }
            self.gif.as_mut()?.save()
        };
        self.gif = None;
        if let Some(sequence) = &mut self.sequence {
            sequence.skip();
        }
        print(&outcome);
        Some(outcome)
    }
}

/// Leaving the room keeps the part of a GIF that has been recorded.
impl Drop for MatchEnding {
    fn drop(&mut self) {
        if let Some(gif) = &mut self.gif {
            print(gif.save());
        }
    }
}
