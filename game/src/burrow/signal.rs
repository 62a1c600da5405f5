//! What the rules report.

use ledgehop_core::PlayerId;
use ledgehop_core::physics::Vec2;
use serde::{Deserialize, Serialize};

/// What one digger sees and hears is a cue. What bears on the run is emitted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    /// A digger jumped.
    Jump,
    /// A digger landed hard, or caught hold of something.
    Land,
    /// A digger lunged with their pick.
    Dash,
    /// A digger went into water.
    Splash,
    /// A digger threw a bomb, or a hook that missed.
    Throw,
    /// A digger's hook caught.
    Hook,
    /// A digger was hurt.
    Hurt,
    /// A digger picked up gems.
    Gem,
    /// A digger picked up a heart or bombs.
    Take,
    /// A digger cannot buy what they asked for, or open the exit.
    Refused,
    /// A blow at this point did not beat its target.
    Bonk(Vec2),
    /// An enemy or a crate was beaten at this point.
    Squash(Vec2),
    /// A bat woke at this point.
    Squeak(Vec2),
    /// Something heavy landed at this point.
    Thud(Vec2),
    /// A joint broke at this point.
    Snap(Vec2),
    /// The queen is about to charge.
    Roar,
    /// Tiles changed.
    Tiles {
        /// The column, row and new letter of each.
        cells: Vec<(i32, i32, char)>,
    },
    /// A bomb went off.
    Blast {
        /// Where, in tiles.
        x: f32,
        /// Where, in tiles.
        y: f32,
    },
    /// The diggers are in another cave, or at the start of this one again.
    Entered {
        /// Its place in the run, counted from 1.
        stage: u8,
    },
    /// A digger found the crystal, which opens the exit.
    Unlocked {
        /// Who.
        player: PlayerId,
    },
    /// A digger bought something.
    Bought {
        /// Who.
        player: PlayerId,
    },
    /// A digger lost their last heart, and is a ghost.
    Died {
        /// Who.
        player: PlayerId,
    },
    /// A friend brought a ghost back.
    Revived {
        /// Who is back.
        player: PlayerId,
    },
    /// Every digger is a ghost.
    Defeated,
    /// The queen is beaten.
    Won {
        /// How long the run took.
        ticks: u32,
    },
}
