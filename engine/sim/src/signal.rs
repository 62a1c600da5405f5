//! One of a game's signals, on its way to a view.

use crate::signals::StepOutput;
use crate::{Game, PlayerId, pack};

/// A game's [`Signal`](Game::Signal) as it arrives.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Signal {
    /// The player that a cue is for.
    pub player: Option<PlayerId>,
    /// The signal, as MessagePack.
    #[serde(with = "serde_bytes")]
    pub data: Vec<u8>,
}

impl Signal {
    /// What one step has emitted, and then what it has cued.
    pub fn all_in(output: &StepOutput) -> impl Iterator<Item = Self> {
        let cues = output.cues.iter().map(|(player, data)| (Some(*player), data));
        let all = output.emitted.iter().map(|data| (None, data)).chain(cues);
        all.map(|(player, data)| Self { player, data: data.clone() })
    }

    /// The player that a cue is for, or `None` if it was emitted.
    pub fn player(&self) -> Option<PlayerId> {
        self.player
    }

    /// The signal, if it is one of `G`'s.
    pub fn read<G: Game>(&self) -> Option<G::Signal> {
        pack::decode(&self.data).ok()
    }
}
