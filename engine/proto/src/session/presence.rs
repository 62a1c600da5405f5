//! What a client tells its room of the person at it: that they are there, and ready for a round.

use ledgehop_sim::Seconds;

use super::membership::Membership;
use crate::wire::control::ClientMessage;

/// The shortest idle limit that is of any use is several times this.
const ACTIVITY_GAP_S: Seconds = 1.0;

#[derive(Default)]
pub(super) struct Presence {
    told_active_at: Option<Seconds>,
    /// Whether the program decides when it is ready.
    is_manual: bool,
    /// Whether the last update had both the round's wait and its level, so that the program has since
    /// had a frame in which to see them.
    has_been_asked: bool,
    /// What the program has said since the last update.
    answer: Option<bool>,
}

impl Presence {
    pub(super) fn note_activity(&mut self, now: Seconds, membership: &mut Membership) {
        if self.told_active_at.is_none_or(|at| now - at >= ACTIVITY_GAP_S) {
            self.told_active_at = Some(now);
            membership.push(&ClientMessage::Active);
        }
    }

    pub(super) fn set_ready(&mut self, is_ready: bool) {
        self.is_manual = true;
        self.answer = Some(is_ready);
    }

    /// Answers a round that waits for this client, and again if the answer changes.
    pub(super) fn answer_round(
        &mut self,
        is_awaited: bool,
        has_level: bool,
        membership: &mut Membership,
    ) {
        let is_asked = is_awaited && has_level;
        let was_asked = std::mem::replace(&mut self.has_been_asked, is_asked);
        let answer =
            if self.is_manual { self.answer.take().filter(|_| was_asked) } else { Some(true) };
        if !is_asked {
            membership.link.told_ready = None;
        } else if let Some(is_ready) = answer.filter(|_| answer != membership.link.told_ready) {
            membership.link.told_ready = answer;
            membership.push(&ClientMessage::ReadyToPlay(is_ready));
        }
    }
}
