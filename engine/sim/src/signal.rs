//! One of a game's signals, on its way to a view.

use crate::{Game, PlayerId, pack};

/// A game's [`Signal`](Game::Signal) as it arrives.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Signal {
    pub(crate) player: Option<PlayerId>,
    #[serde(with = "serde_bytes")]
    pub(crate) data: Vec<u8>,
}

impl Signal {
    /// The player that a cue is for, or `None` if it was emitted.
    pub fn player(&self) -> Option<PlayerId> {
        self.player
    }

    /// The signal, if it is one of `G`'s.
    pub fn read<G: Game>(&self) -> Option<G::Signal> {
        pack::decode(&self.data).ok()
    }
}

/// A cue for `player`, or with `None` an emitted signal, from its MessagePack.
pub fn signal(player: Option<PlayerId>, data: Vec<u8>) -> Signal {
    Signal { player, data }
}

/// A signal's MessagePack.
pub fn signal_data(signal: &Signal) -> &[u8] {
    &signal.data
}
