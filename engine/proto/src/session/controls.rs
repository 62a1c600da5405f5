//! Local players' input: from the frames it is read in to the ticks it counts on.

use std::collections::VecDeque;

use crate::input::Mask;
use crate::wire::packet::{InputChange, MOST_CHANGES};
use crate::{Input, Pointer, Tick};

/// A client that hears nothing from the server forgets its oldest changes after this many.
const KEPT_CHANGES: usize = 512;

#[derive(Default)]
struct Local {
    mask: Mask,
    latest: Input,
    /// Buttons that have changed once, and twice or more, since the last tick took its input.
    toggled: [u32; 2],
    /// What holds from each tick on.
    log: VecDeque<(Tick, Input)>,
}

#[derive(Default)]
pub(super) struct Controls {
    locals: Vec<Local>,
    pub(super) sampled: Tick,
}

impl Controls {
    pub(super) fn new(masks: impl Iterator<Item = Mask>) -> Self {
        Self { locals: masks.map(|mask| Local { mask, ..Local::default() }).collect(), sampled: 0 }
    }

    pub(super) fn set(&mut self, local: usize, input: Input) {
        let Some(local) = self.locals.get_mut(local) else { return };
        let input = local.mask.apply(input);
        let flipped = input.buttons ^ std::mem::replace(&mut local.latest, input).buttons;
        local.toggled = [local.toggled[0] | flipped, local.toggled[1] | local.toggled[0] & flipped];
    }

    /// Fixes the input for `tick`, and says if it changed. A tap between two ticks still counts,
    /// once.
    pub(super) fn sample(&mut self, tick: Tick) -> bool {
        self.sampled = tick;
        let mut changed = false;
        for local in &mut self.locals {
            let before = local.log.back().map(|&(_, input)| input).unwrap_or_default();
            let flips = local.toggled[0] | (before.buttons ^ local.latest.buttons);
            let input =
                Input { buttons: before.buttons ^ flips, claim: before.claim, ..local.latest };
            local.toggled = [local.toggled[1], 0];
            changed |= local.record(tick, input);
        }
        changed
    }

    /// Sets a claim on the input that was just sampled, and says if that changed it.
    pub(super) fn claim(&mut self, local: usize, claim: u32) -> bool {
        let input = Input { claim, ..self.at(local, self.sampled) };
        self.locals.get_mut(local).is_some_and(|local| local.record(self.sampled, input))
    }

    /// Sends the input for `tick` even though it has not changed, as `step_on_input` needs.
    pub(super) fn restate(&mut self, tick: Tick) {
        for at in 0..self.locals.len() {
            let input = self.at(at, tick);
            self.locals[at].log = [(tick, input)].into();
        }
    }

    fn at(&self, local: usize, tick: Tick) -> Input {
        let log = self.locals.get(local).into_iter().flat_map(|local| &local.log);
        log.rev().find(|&&(from, _)| from <= tick).map(|&(_, input)| input).unwrap_or_default()
    }

    /// What the server will use on `tick`, given what it used on the tick before.
    pub(super) fn predict(&self, local: usize, tick: Tick, before: Input) -> Input {
        let mut input = self.at(local, tick);
        let shared =
            self.locals.get(local).is_some_and(|local| local.mask.pointer == Pointer::Shared);
        if shared && (input.pointer.is_none() || input.pointer == self.at(local, tick - 1).pointer)
        {
            input.pointer = before.pointer;
        }
        input
    }

    /// Forgets what the world at `confirmed` already shows, and lists the rest, newest first.
    pub(super) fn unconfirmed(&mut self, confirmed: Tick) -> Vec<InputChange> {
        let (mut changes, share) = (Vec::new(), MOST_CHANGES / self.locals.len().max(1));
        for (index, local) in (0..).zip(&mut self.locals) {
            while local.log.get(1).is_some_and(|&(from, _)| from <= confirmed)
                || local.log.len() > KEPT_CHANGES
            {
                local.log.pop_front();
            }
            changes.extend(local.log.iter().rev().take(share).map(|&(tick, input)| InputChange {
                tick,
                local: index,
                input,
            }));
        }
        changes
    }
}

impl Local {
    fn record(&mut self, tick: Tick, input: Input) -> bool {
        let changed = self.log.back().map(|&(_, last)| last).unwrap_or_default() != input;
        if changed {
            self.log.pop_back_if(|(from, _)| *from == tick);
            self.log.push_back((tick, input));
        }
        changed
    }
}
