//! Noticing that the world has stopped changing, as it does in a lobby or a vote.

use ledgehop_sim::{TICKS_PER_SECOND, Tick};

/// Players stand still for shorter times than this in the middle of play.
const LEAST_REST: Tick = 2 * TICKS_PER_SECOND as Tick;

#[derive(Default)]
pub(super) struct RestDetector {
    /// The tick and the checksum of the last round's world.
    last: Option<(Tick, u32)>,
    since: Option<Tick>,
}

impl RestDetector {
    /// Call it for each round of updates. Once the world has been unchanged for [`LEAST_REST`], it gives
    /// the tick at which that was first seen. A world's checksum does not cover its tick.
    pub(super) fn note(&mut self, tick: Tick, checksum: Option<u32>) -> Option<Tick> {
        let now = checksum.map(|checksum| (tick, checksum));
        match std::mem::replace(&mut self.last, now) {
            before if before == now => {}
            Some((_, before)) if Some(before) == checksum => _ = self.since.get_or_insert(tick),
            _ => self.since = None,
        }
        self.since.filter(|&since| tick >= since + LEAST_REST)
    }
}
