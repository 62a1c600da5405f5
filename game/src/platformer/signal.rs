//! What the rules report.

use ledgehop_core::PlayerId;
use serde::{Deserialize, Serialize};

/// What one player sees and hears is a cue. What bears on the match is emitted.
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
        /// Who is "it" now.
        player: PlayerId,
    },
    /// A round ended.
    RoundOver {
        /// Which, counted from 1.
        number: u8,
    },
    /// A player dashed.
    Dash,
    /// A player's dash hit someone.
    Shove,
    /// A player landed on someone's head.
    Bonk,
    /// Something that was thrown hit a player.
    Struck,
    /// A player picked something up.
    Take,
    /// A player threw it.
    Throw,
    /// A snowball froze a player.
    Freeze,
    /// A player stepped on a peel.
    Slip,
    /// A ghost blew.
    Gust,
    /// A player moved their cursor.
    Point,
    /// A player cast their vote, or picked or placed a piece.
    Place,
    /// A player pulled a face.
    Emote,
    /// A player's dash or feet hit another.
    Hit {
        /// The attacker.
        by: PlayerId,
        /// Who was hit.
        player: PlayerId,
    },
    /// A bomb or dynamite went off.
    Blast {
        /// Where, in tiles.
        x: f32,
        /// Where, in tiles.
        y: f32,
    },
    /// A player is out of a round of brawl or traps.
    KnockedOut {
        /// Who.
        player: PlayerId,
        /// Whose blow or trap did it, if anyone's.
        by: Option<PlayerId>,
    },
    /// The lava began to rise.
    SuddenDeath,
    /// A player won a game of a party.
    Crowned {
        /// Who.
        player: PlayerId,
        /// How many crowns they now have.
        crowns: u8,
    },
    /// Tiles were blown away, or came back.
    Tiles {
        /// The column, row and present letter of each.
        cells: Vec<(i32, i32, char)>,
    },
    /// One end of a bridge came loose.
    BridgeBroke {
        /// Where, in tiles.
        x: f32,
        /// Where, in tiles.
        y: f32,
    },
}
