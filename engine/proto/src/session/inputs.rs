//! Local players' input: from the frames it is read in to the ticks it counts on.

use std::collections::VecDeque;

use ledgehop_sim::codec::Timed;
use ledgehop_sim::input::Mask;
use ledgehop_sim::world::World;
use ledgehop_sim::{Input, PlayerId, Pointer, Tick};

use crate::wire::packet::MOST_CHANGES;

/// A client that hears nothing from the server forgets its oldest changes after this many.
const KEPT_CHANGES: usize = 512;
/// A change of buttons that no confirmed world has shown is sent for this long after the next.
const UNSHOWN_TICKS: Tick = 30;

/// A move of a stick or pointer that is older than this would reach the server too late to count.
const ANALOG_TICKS: Tick = 5;

/// What holds from a tick on.
struct Change {
    from: Tick,
    input: Input,
    /// Whether a confirmed world has had these buttons, which shows that the server got them.
    shown: bool,
}

#[derive(Default)]
struct Local {
    mask: Mask,
    latest: Input,
    /// Buttons that have changed since the last tick took its input, and those that have again.
    toggled: u32,
    toggled_again: u32,
    log: VecDeque<Change>,
}

#[derive(Default)]
pub(super) struct LocalInputs {
    locals: Vec<Local>,
    pub(super) sampled: Tick,
}

impl LocalInputs {
    pub(super) fn new(masks: impl Iterator<Item = Mask>) -> Self {
        Self { locals: masks.map(|mask| Local { mask, ..Local::default() }).collect(), sampled: 0 }
    }

    pub(super) fn set(&mut self, local: usize, input: Input) {
        let Some(local) = self.locals.get_mut(local) else { return };
        let input = local.mask.apply(input);
        let flipped = input.buttons ^ local.latest.buttons;
        local.latest = input;
        local.toggled_again |= local.toggled & flipped;
        local.toggled |= flipped;
    }

    /// Fixes the input for `tick`, and says if it changed. A tap between two ticks still counts,
    /// once.
    pub(super) fn sample(&mut self, tick: Tick) -> bool {
        self.sampled = tick;
        let mut changed = false;
        for local in &mut self.locals {
            let before = local.last();
            let flips = local.toggled | (before.buttons ^ local.latest.buttons);
            let input = local.latest.with_buttons(before.buttons ^ flips);
            local.toggled = std::mem::take(&mut local.toggled_again);
            changed |= local.record(tick, input.with_claim(before.claim()));
        }
        changed
    }

    /// Sets a claim on the input that was just sampled, and says if that changed it.
    pub(super) fn claim(&mut self, local: usize, claim: u32) -> bool {
        let Some(local) = self.locals.get_mut(local) else { return false };
        local.record(self.sampled, local.at(self.sampled).with_claim(claim))
    }

    /// Sends the input for `tick` even though it has not changed, as `step_on_input` needs.
    pub(super) fn restate(&mut self, tick: Tick) {
        for local in &mut self.locals {
            local.log = [Change { from: tick, input: local.at(tick), shown: false }].into();
        }
    }

    /// What the server will use on `tick`, given what it used on the tick before.
    pub(super) fn predict(&self, local: usize, tick: Tick, before: Input) -> Input {
        let Some(local) = self.locals.get(local) else { return Input::default() };
        let input = local.at(tick);
        let has_moved =
            || input.pointer().is_some() && input.pointer() != local.at(tick - 1).pointer();
        if local.mask.pointer == Pointer::Shared && !has_moved() {
            return input.with_pointer(before.pointer());
        }
        input
    }

    /// Notes which changes the newest confirmed world shows. With none, all are taken on trust.
    pub(super) fn note_confirmed(&mut self, world: Option<&World>, players: &[PlayerId]) {
        for (local, player) in self.locals.iter_mut().zip(players) {
            let used = world.and_then(|world| {
                let (_, input) = world.inputs.iter().find(|(id, _)| id == player)?;
                Some((world.tick, input.buttons))
            });
            let Some((tick, buttons)) = used else {
                for change in &mut local.log {
                    change.shown = true;
                }
                continue;
            };
            if let Some(change) = local.log.iter_mut().rfind(|change| change.from <= tick) {
                change.shown |= change.input.buttons == buttons;
            }
        }
    }

    /// Forgets what the server has no more need of, and lists the rest, newest first.
    pub(super) fn unconfirmed(&mut self, confirmed: Tick) -> Vec<Timed> {
        let share = MOST_CHANGES / self.locals.len().max(1);
        let mut changes = Vec::new();
        for (index, local) in (0..).zip(&mut self.locals) {
            while local.oldest_is_settled(confirmed) || local.log.len() > KEPT_CHANGES {
                local.log.pop_front();
            }
            for change in local.worth_sending(self.sampled).take(share) {
                changes.push(Timed { who: index, tick: change.from, input: change.input });
            }
        }
        changes
    }
}

impl Local {
    fn last(&self) -> Input {
        self.log.back().map(|change| change.input).unwrap_or_default()
    }

    fn at(&self, tick: Tick) -> Input {
        let holding = self.log.iter().rfind(|change| change.from <= tick);
        holding.map(|change| change.input).unwrap_or_default()
    }

    fn record(&mut self, tick: Tick, input: Input) -> bool {
        let changed = self.last() != input;
        if changed {
            self.log.pop_back_if(|change| change.from == tick);
            self.log.push_back(Change { from: tick, input, shown: false });
        }
        changed
    }

    /// Newest first. A press or a claim counts even when it is late.
    fn worth_sending(&self, sampled: Tick) -> impl Iterator<Item = &Change> {
        let presses = |change: &Change| (change.input.buttons, change.input.claim());
        let is_worth_it = move |&(at, change): &(usize, &Change)| {
            let before = at.checked_sub(1).map(|at| &self.log[at]);
            let is_press =
                before.map_or(!change.shown, |before| presses(change) != presses(before));
            is_press || change.from + ANALOG_TICKS > sampled || at + 1 == self.log.len()
        };
        self.log.iter().enumerate().rev().filter(is_worth_it).map(|(_, change)| change)
    }

    /// A press that the server may have missed is kept a while longer, so that it counts late.
    fn oldest_is_settled(&self, confirmed: Tick) -> bool {
        let Some((oldest, next)) = self.log.front().zip(self.log.get(1)) else { return false };
        let may_be_missed = !oldest.shown && oldest.input.buttons != next.input.buttons;
        next.from + if may_be_missed { UNSHOWN_TICKS } else { 0 } <= confirmed
    }
}
