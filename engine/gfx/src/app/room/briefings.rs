//! Decides when a mode's briefing is shown, and holds the round until the player has read it.

use std::collections::BTreeSet;

use ledgehop_core::Session;

/// A press this soon after the card appears was meant for the screen before it.
const LEAST_READING_S: f64 = 0.6;
/// A server picks the modes, so it could otherwise make the list grow for ever.
const MOST_REMEMBERED: usize = 256;

struct Card {
    title: String,
    since: f64,
    is_read: bool,
}

#[derive(Default)]
pub(super) struct Briefings {
    /// The titles of those that have been shown in this room.
    shown: BTreeSet<String>,
    /// The new one, for as long as its round waits for anyone.
    card: Option<Card>,
    /// Whether that round is waiting for this player to read it.
    is_reading: bool,
}

impl Briefings {
    /// Whether the view should be asked for its briefing on this frame.
    pub(super) fn is_due(session: &Session) -> bool {
        session.room().members().any(|member| member.is_awaited)
    }

    /// Call it on every frame, with the title of the view's briefing if one is due.
    pub(super) fn follow(&mut self, title: Option<String>, session: &mut Session, time: f64) {
        self.card.take_if(|card| Some(&card.title) != title.as_ref());
        if let Some(title) = title
            && self.shown.len() < MOST_REMEMBERED
            && self.shown.insert(title.clone())
        {
            self.card = Some(Card { title, since: time, is_read: false });
        }
        let me = session.id().and_then(|id| session.room().member(id));
        let plays = me.is_some_and(|me| me.is_awaited && !me.players.is_empty());
        self.is_reading = plays && self.card.as_ref().is_some_and(|card| !card.is_read);
        session.set_ready_to_play(!self.is_reading);
    }

    pub(super) fn is_reading(&self) -> bool {
        self.is_reading
    }

    /// Those who have read the card, or only watch, see it for as long as the clock stands still.
    pub(super) fn is_shown(&self, session: &Session) -> bool {
        self.is_reading || self.card.is_some() && session.room().status().waits_s.is_some()
    }

    pub(super) fn finish_reading(&mut self, time: f64) {
        if let Some(card) = &mut self.card {
            card.is_read |= time - card.since >= LEAST_READING_S;
        }
    }
}
