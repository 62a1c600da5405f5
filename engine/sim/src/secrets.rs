//! What a game keeps from its clients.

use crate::{Game, PlayerId};

/// Says what each client may know; see [`Game::SECRETS`]. Both functions are given that client's
/// players, of which a spectator has none.
pub struct Secrets<G: Game> {
    pub(crate) conceal: fn(&G, &mut G::State, &[PlayerId]),
    pub(crate) may_hear: fn(&G::Signal, &[PlayerId]) -> bool,
}

impl<G: Game> Secrets<G> {
    /// `conceal` takes out of a copy of the state whatever the client may not know, or has no need
    /// of. Blank any [`Rng`](crate::Rng) too, since it foretells. The client predicts from what is
    /// left, so `step` must cope with that.
    ///
    /// `may_hear` says whether it gets a signal. A cue also goes only to those who can see the body
    /// of the player that it is at.
    pub const fn new(
        conceal: fn(&G, &mut G::State, &[PlayerId]),
        may_hear: fn(&G::Signal, &[PlayerId]) -> bool,
    ) -> Self {
        Self { conceal, may_hear }
    }
}
