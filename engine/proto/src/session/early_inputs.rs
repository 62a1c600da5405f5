//! What the server has passed on before its tick: others' inputs, and a match's start or end.

use std::collections::BTreeMap;

use ledgehop_sim::codec::{Timed, decode_timed};
use ledgehop_sim::{Input, PlayerId, Tick};

use crate::wire::packet::{MOST_EARLY, MatchChange};

const KEPT: usize = 4096;

#[derive(Default)]
pub(super) struct EarlyInputs {
    inputs: BTreeMap<(Tick, PlayerId), Input>,
    match_change: Option<(Tick, MatchChange)>,
    /// Set whenever something is new.
    pub(super) changed: bool,
}

impl EarlyInputs {
    /// Takes inputs for the ticks after `tick`, but for those of the `local` players.
    pub(super) fn take(&mut self, tick: Tick, bytes: &[u8], local: &[PlayerId]) {
        for Timed { who, tick, input } in decode_timed(bytes, tick, MOST_EARLY).unwrap_or_default()
        {
            if !local.contains(&PlayerId(who)) && self.inputs.len() < KEPT {
                self.changed |= self.inputs.insert((tick, PlayerId(who)), input) != Some(input);
            }
        }
    }

    pub(super) fn expect(&mut self, match_change: Option<(Tick, MatchChange)>) {
        self.changed |= self.match_change != match_change;
        self.match_change = match_change;
    }

    pub(super) fn match_change_on(&self, tick: Tick) -> Option<MatchChange> {
        self.match_change.filter(|&(due, _)| due == tick).map(|(_, match_change)| match_change)
    }

    pub(super) fn forget_until(&mut self, confirmed: Tick) {
        self.inputs.retain(|&(tick, _), _| tick > confirmed);
    }

    /// What `player` changes to on `tick`, if that is known.
    pub(super) fn change(&self, player: PlayerId, tick: Tick) -> Option<Input> {
        self.inputs.get(&(tick, player)).copied()
    }
}
