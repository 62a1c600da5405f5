//! What a computer player finds by trying its moves from one place.

use ledgehop_core::physics::navigation::Survey;

/// Bounds memory. A larger level is explored a part at a time.
pub(super) const MOST_NODES: usize = 24_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Walk,
    Jump,
    Ride,
    /// Needs a platform to be in the right place.
    Timed,
    /// Needs a crate or a head to jump from.
    Boost,
}

/// How an edge of the graph is taken.
#[derive(Clone, Copy, Debug)]
pub(super) struct EdgeLabel {
    pub(super) way: Way,
    /// The first door that it passes through.
    pub(super) door: Option<u16>,
    /// The number in the level map's `moves` of the move that took it, from rest.
    pub(super) action: u8,
}

/// Something that is won by touching it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pickup {
    Goal,
    Coin(usize),
}

/// What trying the moves from one place has found.
pub(super) struct Findings {
    pub(super) survey: Survey<EdgeLabel>,
    /// What one move can touch, and after how many ticks.
    pub(super) pickups: Vec<(Pickup, u32)>,
    pub(super) simulated_ticks: u32,
}
