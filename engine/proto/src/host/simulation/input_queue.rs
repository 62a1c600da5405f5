//! One player's input: from when it arrives to the tick that it counts on.

use std::collections::BTreeMap;

use ledgehop_sim::input::Mask;
use ledgehop_sim::{Input, Pointer, Tick, limits};

#[derive(Default)]
pub(super) struct InputQueue {
    mask: Mask,
    held: Input,
    /// The tick that `held` was meant for.
    held_since: Tick,
    /// The last change that has had its effect. A client that rejoins sends some of them again.
    counted_until: Tick,
    changes: BTreeMap<Tick, Input>,
    /// Whether the next tick gets no input, whatever is held.
    is_neutral_next: bool,
}

impl InputQueue {
    pub(super) fn new(mask: Mask) -> Self {
        Self { mask, ..Self::default() }
    }

    pub(super) fn shares_pointer(&self) -> bool {
        self.mask.pointer == Pointer::Shared
    }

    pub(super) fn held(&self) -> Input {
        self.held
    }

    /// Whether the next tick need not wait for this player.
    pub(super) fn has_input(&self) -> bool {
        self.is_neutral_next || !self.changes.is_empty()
    }

    pub(super) fn queued_for(&self, tick: Tick) -> Option<Input> {
        self.changes.get(&tick).copied()
    }

    /// The last tick that has its input, when the world is at `current`.
    pub(super) fn filled_until(&self, current: Tick) -> Tick {
        self.changes.last_key_value().map_or(current, |(&tick, _)| tick)
    }

    /// The inputs that are waiting when the world is at `current`, but for mere moves of the pointer.
    pub(super) fn coming(&self, current: Tick) -> impl Iterator<Item = (Tick, Input)> {
        let mut before = self.held.with_pointer(None);
        self.changes.iter().filter_map(move |(&tick, &input)| {
            let pressed = input.with_pointer(None);
            let is_news = pressed != before;
            before = pressed;
            is_news.then_some((tick.max(current + 1), input))
        })
    }

    /// Whether `input` would be the latest, and has other buttons than the latest so far.
    pub(super) fn is_new_press(&self, tick: Tick, input: Input, current: Tick) -> bool {
        let last = self.changes.last_key_value();
        let (since, latest) = last.map_or((self.held_since, self.held), |(&tick, &it)| (tick, it));
        let is_in_time = tick > since && tick <= current + limits::INPUT_HORIZON_TICKS;
        is_in_time && self.mask.apply(input).buttons != latest.buttons
    }

    /// Queues the input that holds from `tick` on. Only one counts for each tick, and only within
    /// the horizon, so neither a flood nor a fast clock gains anything.
    pub(super) fn offer(&mut self, tick: Tick, input: Input, current: Tick) {
        if tick > self.held_since && tick <= current + limits::INPUT_HORIZON_TICKS {
            self.changes.insert(tick, self.mask.apply(input));
        }
        while self.changes.len() > 2 * limits::INPUT_HORIZON_TICKS as usize {
            self.changes.pop_first();
        }
    }

    /// The input for `tick`: the latest that is due, or else the last one again. A button that
    /// changed and changed back among those that are due, as a late tap does, changes for this tick.
    pub(super) fn take(&mut self, tick: Tick) -> Input {
        let mut before = self.held.buttons;
        let mut touched = 0;
        while let Some(due) = self.changes.first_entry().filter(|entry| *entry.key() <= tick) {
            self.held_since = *due.key();
            self.held = due.remove();
            if self.held_since > self.counted_until {
                self.counted_until = self.held_since;
                touched |= self.held.buttons ^ before;
            } else {
                before = self.held.buttons;
            }
        }
        if std::mem::take(&mut self.is_neutral_next) {
            return Input::default();
        }
        self.held.with_buttons(before ^ touched)
    }

    /// Lets go of everything, for a client that is gone or will say again what it holds.
    pub(super) fn release(&mut self) {
        *self = Self { mask: self.mask, counted_until: self.counted_until, ..Self::default() };
    }

    pub(super) fn make_next_tick_neutral(&mut self) {
        self.is_neutral_next = true;
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_sim::{Button, Layout};

    use super::*;

    fn queue() -> InputQueue {
        InputQueue::new(Mask::new(&Layout::arrows(), &Layout::arrows()))
    }

    fn up(down: bool) -> Input {
        Input::default().with(Button::UP, down)
    }

    #[test]
    fn an_input_counts_only_within_the_horizon() {
        let mut queue = queue();
        for tick in 1..10_000 {
            queue.offer(tick, up(true), 0);
        }
        assert_eq!(queue.changes.len() as u64, limits::INPUT_HORIZON_TICKS);
        assert_eq!(queue.take(1), up(true));
    }

    #[test]
    fn inputs_that_no_tick_takes_lose_the_oldest() {
        let mut queue = queue();
        for tick in 1..=1000 {
            queue.offer(tick, Input::default(), tick);
        }
        assert_eq!(Vec::from_iter(queue.changes.into_keys()), Vec::from_iter(521..=1000));
    }

    #[test]
    fn a_late_tap_counts_once_though_a_rejoining_client_sends_it_again() {
        let mut queue = queue();
        let mut taken = Vec::new();
        for current in [20, 22] {
            queue.release();
            queue.offer(5, up(true), current);
            queue.offer(8, up(false), current);
            taken.extend([queue.take(current + 1), queue.take(current + 2)]);
        }
        assert_eq!(taken, [true, false, false, false].map(up));
    }

    #[test]
    fn a_late_release_and_press_make_a_new_press() {
        let mut queue = queue();
        queue.offer(1, up(true), 0);
        queue.take(1);
        queue.offer(5, up(false), 20);
        queue.offer(8, up(true), 20);
        assert_eq!([queue.take(21), queue.take(22)], [false, true].map(up));
    }
}
