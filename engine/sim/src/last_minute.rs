//! The last minute of a match, for the debugger to go back in.

use std::collections::VecDeque;

use crate::world::World;
use crate::{TICKS_PER_SECOND, Tick};

const MINUTE: Tick = 60 * TICKS_PER_SECOND;
/// With a state so large that a minute of it would take more than this, less is kept.
const MOST_BYTES: usize = 256 << 20;

/// Something for each of the last minute's ticks that is known, in order.
pub struct LastMinute<T> {
    entries: VecDeque<(Tick, T)>,
    most_entries: usize,
    added: Tick,
}

impl<T> Default for LastMinute<T> {
    fn default() -> Self {
        Self { entries: VecDeque::new(), most_entries: 0, added: 0 }
    }
}

impl<T> LastMinute<T> {
    /// Adds the entry for the tick of the world that it holds. It replaces those of that tick and of
    /// all later ones.
    pub fn add(&mut self, entry: T, world_of: impl FnOnce(&T) -> &World) {
        let world = world_of(&entry);
        let newest = world.tick;
        if self.added.is_multiple_of(TICKS_PER_SECOND) {
            self.most_entries = (MOST_BYTES / world.clone_bytes().max(1)).max(2);
        }
        self.added += 1;
        self.forget_from(newest);
        self.entries.push_back((newest, entry));
        let old = self.entries.partition_point(|(tick, _)| tick + MINUTE < newest);
        self.entries.drain(..old.max(self.entries.len().saturating_sub(self.most_entries)));
    }

    /// Forgets `tick` and all that follows it.
    pub fn forget_from(&mut self, tick: Tick) {
        self.entries.truncate(self.entries.partition_point(|(kept, _)| *kept < tick));
    }

    /// The entries from `tick` on.
    pub fn since(&self, tick: Tick) -> impl DoubleEndedIterator<Item = &(Tick, T)> {
        self.entries.range(self.entries.partition_point(|(kept, _)| *kept < tick)..)
    }

    /// The entry of `tick`, or else the last before it.
    pub fn at(&self, tick: Tick) -> Option<&T> {
        self.place_of(tick).map(|place| &self.entries[place].1)
    }

    /// The same, to change.
    pub fn at_mut(&mut self, tick: Tick) -> Option<&mut T> {
        self.place_of(tick).map(|place| &mut self.entries[place].1)
    }

    fn place_of(&self, tick: Tick) -> Option<usize> {
        self.entries.partition_point(|(kept, _)| *kept <= tick).checked_sub(1)
    }

    /// The first and the last tick that it has.
    pub fn span(&self) -> Option<[Tick; 2]> {
        Some([self.entries.front()?.0, self.entries.back()?.0])
    }
}
