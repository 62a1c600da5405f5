//! The cues for clients that are sent the state. A client that is sent steps makes its own.

use std::collections::{BTreeMap, VecDeque};

use ledgehop_sim::{PlayerId, Tick};

use crate::wire::packet::Extra;

/// In one update from everyone, and again from each of the client's own players.
const MOST_CUES: usize = 32;
const MOST_CUE_BYTES: usize = 64;
const KEPT_TICKS: Tick = 120;

#[derive(Default)]
pub(super) struct Cues {
    /// The cues since the last update.
    fresh: Vec<(Tick, PlayerId, Vec<u8>)>,
    recent: BTreeMap<PlayerId, VecDeque<(Tick, Vec<u8>)>>,
}

impl Cues {
    pub(super) fn add(&mut self, tick: Tick, cues: &[(PlayerId, Vec<u8>)]) {
        for (player, data) in cues.iter().filter(|(_, data)| data.len() <= MOST_CUE_BYTES) {
            if self.fresh.len() < MOST_CUES {
                self.fresh.push((tick, *player, data.clone()));
            }
            let recent = self.recent.entry(*player).or_default();
            recent.drain(..recent.len().saturating_sub(MOST_CUES - 1));
            recent.push_back((tick, data.clone()));
        }
        if tick.is_multiple_of(KEPT_TICKS) {
            self.recent.retain(|_, cues| cues.back().is_some_and(|(at, _)| at + KEPT_TICKS > tick));
        }
    }

    pub(super) fn has_fresh(&self) -> bool {
        !self.fresh.is_empty()
    }

    pub(super) fn end_round(&mut self) {
        self.fresh.clear();
    }

    /// The cues for an update of the tick `current`. Other players' cues go once. Those of a client's
    /// `own` players are repeated until their tick is `acknowledged`.
    pub(super) fn extras(
        &self,
        own: &[PlayerId],
        acknowledged: Tick,
        current: Tick,
        may_hear: impl Fn(PlayerId, &[u8]) -> bool,
    ) -> Vec<Extra> {
        let fresh = self.fresh.iter().map(|(tick, player, data)| (*tick, *player, data));
        let of_others = fresh.filter(|(_, player, _)| !own.contains(player));
        let of_own = own.iter().flat_map(|&player| {
            let recent = self.recent.get(&player).into_iter().flatten();
            recent.map(move |(tick, data)| (*tick, player, data))
        });
        let since = acknowledged.max(current.saturating_sub(KEPT_TICKS));
        let mut extras = Vec::new();
        for (tick, player, data) in of_others.chain(of_own) {
            if since < tick && tick <= current && may_hear(player, data) {
                let age = (current - tick) as u16;
                extras.push(Extra::Cue { age, player, data: data.clone().into() });
            }
        }
        extras
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_has_32_cues_of_64_bytes_and_never_loses_ones_own_to_them() {
        let mut cues = Cues::default();
        for bytes in [65, 64, 64] {
            cues.add(10, &vec![(PlayerId(1), vec![0; bytes]); 20]);
        }
        cues.add(11, &[(PlayerId(2), vec![7])]);
        let extras = cues.extras(&[PlayerId(2)], 9, 12, |_, _| true);
        let is_whole = |cue: &Extra| matches!(cue, Extra::Cue { age: 2, player: PlayerId(1), data } if data.len() == 64);
        assert_eq!(Vec::from_iter(extras[..32].iter().map(is_whole)), [true; 32]);
        assert!(matches!(extras[32..], [Extra::Cue { age: 1, player: PlayerId(2), .. }]));
        cues.end_round();
        let count_after = |tick| cues.extras(&[PlayerId(2)], tick, 20, |_, _| true).len();
        assert_eq!([10, 11].map(count_after), [1, 0]);
    }

    #[test]
    fn a_client_that_acknowledges_the_largest_tick_is_sent_no_cues() {
        let mut cues = Cues::default();
        cues.add(10, &[(PlayerId(1), vec![7])]);
        assert!(cues.extras(&[PlayerId(1)], Tick::MAX, 10, |_, _| true).is_empty());
    }
}
