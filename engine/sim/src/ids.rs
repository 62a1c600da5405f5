//! The numbers that name ticks, players and clients.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A step of the simulation, counted by the logical clock. It never wraps.
pub type Tick = u64;

/// No tick is beyond this, so sums of ticks cannot overflow.
pub const LAST_TICK: Tick = 1 << 52;

/// Ticks in one second at normal speed.
pub const TICKS_PER_SECOND: u64 = 60;

/// Someone with a seat in the game. A server never uses an id twice.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PlayerId(pub u32);

/// One connected program, with any number of players. Its first player has the same number.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ClientId(pub u32);

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for ClientId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
