//! Saving a match's deciding moment as a GIF, while the room goes on.

use ledgehop_core::{Phase, PlayerId, Session};
use ledgehop_platform::process;

use super::Playing;
use crate::app::window::{DrawRequest, ViewMode, Window};

impl Playing {
    /// Draws the clip's next picture in place of the room. False if there is none.
    pub(super) fn film(
        &mut self,
        session: &Session,
        winner: &[PlayerId],
        window: &mut Window,
    ) -> bool {
        let Some(clip) = &mut self.clip else { return false };
        // A player must see a match that has begun, and a new level takes the moment away.
        let is_playing = matches!(self.phase, Phase::Free | Phase::Playing);
        let moment = if is_playing { None } else { session.highlight(clip.begin_frame(window)) };
        let Some(stage) = &moment else {
            self.cut_clip_short(window);
            return false;
        };
        let room = session.room();
        window.draw(DrawRequest { stage, room, watched: winner, mode: ViewMode::Backdrop }, &[]);
        if let Some(outcome) = clip.end_frame(window) {
            self.end_clip(&outcome, window);
        }
        true
    }

    pub(super) fn cut_clip_short(&mut self, window: &Window) {
        if let Some(outcome) = self.clip.as_mut().map(|clip| clip.save(window)) {
            self.end_clip(&outcome, window);
        }
    }

    fn end_clip(&mut self, outcome: &str, window: &Window) {
        self.clip = None;
        if let Some(finale) = &mut self.finale {
            finale.skip();
        }
        process::print(outcome);
        self.chat.inform(outcome, window.time);
    }
}
