//! What the rules report.

use ledgehop_core::PlayerId;
use serde::{Deserialize, Serialize};

/// The short ones are cues, and the ones with fields are emitted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    /// A player jumped.
    Jump,
    /// A player kicked off a wall.
    Kick,
    /// A player landed hard.
    Land,
    /// A spring threw a player.
    Spring,
    /// A player took a coin.
    Coin,
    /// A player stomped an enemy.
    Stomp,
    /// A player was hurt.
    Hurt,
    /// A player reached a checkpoint, or in free play the goal.
    Flag,
    /// A player gained points.
    Collected {
        /// Who.
        player: PlayerId,
        /// Their new score.
        score: u32,
    },
    /// A player was hurt, crushed or lost.
    Died {
        /// Who.
        player: PlayerId,
    },
    /// A player passed a checkpoint in a match.
    Split {
        /// Who.
        player: PlayerId,
        /// Which of the course's checkpoints.
        checkpoint: u32,
        /// The round's clock.
        ticks: u32,
    },
    /// A player reached the goal in a match.
    Finished {
        /// Who.
        player: PlayerId,
        /// Counted from 1.
        place: u32,
        /// The round's clock.
        ticks: u32,
    },
    /// "It" caught someone.
    Tagged {
        /// Who was "it".
        by: PlayerId,
        /// Who is now.
        player: PlayerId,
    },
    /// A round ended.
    RoundOver {
        /// Which, counted from 1.
        number: u8,
    },
}
