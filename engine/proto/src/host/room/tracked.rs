//! A value that notes when it may have changed, so that nobody has to remember to.

use std::ops::{Deref, DerefMut};

/// Every mutable borrow counts as a change.
pub(super) struct Tracked<T> {
    value: T,
    has_changed: bool,
}

impl<T> Tracked<T> {
    /// A new value counts as changed.
    pub(super) fn new(value: T) -> Self {
        Self { value, has_changed: true }
    }

    /// The value, for a frequent change that no client is told of.
    pub(super) fn untracked(&mut self) -> &mut T {
        &mut self.value
    }

    /// Whether the value has changed since the last call.
    pub(super) fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tracked<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.has_changed = true;
        &mut self.value
    }
}
