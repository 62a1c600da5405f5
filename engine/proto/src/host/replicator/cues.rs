//! The cues for clients that are sent deltas. One that is sent steps makes its own.

use std::collections::{BTreeMap, VecDeque};

use ledgehop_sim::{PlayerId, Tick};

use crate::wire::packet::Extra;

/// In one update from everyone, and again from each of the client's own players.
const MOST_CUES: usize = 32;
const MOST_CUE_BYTES: usize = 64;
const KEPT_TICKS: Tick = 120;

#[derive(Default)]
pub(super) struct Cues {
    /// Since the last update.
    fresh: Vec<(PlayerId, Vec<u8>)>,
    recent: BTreeMap<PlayerId, VecDeque<(Tick, Vec<u8>)>>,
}

impl Cues {
    pub(super) fn add(&mut self, tick: Tick, cues: Vec<(PlayerId, Vec<u8>)>) {
        for (player, data) in cues.into_iter().filter(|(_, data)| data.len() <= MOST_CUE_BYTES) {
            if self.fresh.len() < MOST_CUES {
                self.fresh.push((player, data.clone()));
            }
            let recent = self.recent.entry(player).or_default();
            recent.drain(..recent.len().saturating_sub(MOST_CUES - 1));
            recent.push_back((tick, data));
        }
        if tick.is_multiple_of(KEPT_TICKS) {
            self.recent.retain(|_, cues| cues.back().is_some_and(|(at, _)| at + KEPT_TICKS > tick));
        }
    }

    pub(super) fn end_round(&mut self) {
        self.fresh.clear();
    }

    /// Everyone's fresh cues, but for the `own` players all after the tick `acknowledged`.
    pub(super) fn extras(
        &self,
        own: &[PlayerId],
        acknowledged: Tick,
        current: Tick,
        may_hear: impl Fn(PlayerId, &[u8]) -> bool,
    ) -> Vec<Extra> {
        let mut extras = Vec::new();
        for (player, data) in &self.fresh {
            if !own.contains(player) && may_hear(*player, data) {
                extras.push(Extra::Cue(*player, data.clone().into()));
            }
        }
        let since = acknowledged.max(current.saturating_sub(KEPT_TICKS));
        for &player in own {
            for (tick, data) in self.recent.get(&player).into_iter().flatten() {
                if *tick > since && may_hear(player, data) {
                    extras.push(Extra::OwnCue(
                        (current - tick) as u16,
                        player,
                        data.clone().into(),
                    ));
                }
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
            cues.add(10, vec![(PlayerId(1), vec![0; bytes]); 20]);
        }
        cues.add(11, vec![(PlayerId(2), vec![7])]);
        let extras = cues.extras(&[PlayerId(2)], 9, 12, |_, _| true);
        let is_whole =
            |cue: &Extra| matches!(cue, Extra::Cue(PlayerId(1), data) if data.len() == 64);
        assert_eq!(Vec::from_iter(extras[..32].iter().map(is_whole)), [true; 32]);
        assert!(matches!(extras[32..], [Extra::OwnCue(1, PlayerId(2), _)]));
        cues.end_round();
        let count_after = |tick| cues.extras(&[PlayerId(2)], tick, 20, |_, _| true).len();
        assert_eq!([10, 11].map(count_after), [1, 0]);
    }
}
