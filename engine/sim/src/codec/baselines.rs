//! The earlier trees that a new one is coded against.

use super::keys::{Age, Past};
use super::tree::Tree;

/// What both ends have. With none, the whole tree is coded, names and all.
#[derive(Clone, Copy, Default)]
pub struct Baselines<'a> {
    /// The newer of the two.
    pub recent: Option<&'a Tree>,
    /// The one before it.
    pub older: Option<&'a Tree>,
    /// Ticks from `recent` to the new tree, and from `older` to `recent`.
    pub gaps: (u16, u16),
    /// Whether the items of a list are matched by their `id`, as they are everywhere but in a
    /// version 1 replay.
    pub follows_keys: bool,
}

impl<'a> Baselines<'a> {
    /// Whether this part was changing. If so, it probably still is.
    pub(super) fn moving(&self) -> bool {
        self.older.is_some_and(|older| Some(older) != self.recent)
    }

    /// A whole tree has one form, whoever is to read it.
    pub(super) fn at_root(self) -> Self {
        Self { follows_keys: self.follows_keys && self.recent.is_some(), ..self }
    }

    pub(super) fn none(&self) -> Self {
        Self { follows_keys: self.follows_keys, ..Self::default() }
    }

    pub(super) fn for_item<'b>(&self, past: &'b Past) -> Baselines<'b> {
        let gaps = if past.age == Age::Settled { self.gaps } else { (1, 1) };
        Baselines {
            recent: past.recent,
            older: past.older.as_ref(),
            gaps,
            follows_keys: self.follows_keys,
        }
    }

    /// The baselines for child `at`. A new list item is coded against the one before it.
    pub(super) fn child(&self, at: usize, previous_item: Option<&'a Tree>) -> Self {
        match self.recent.and_then(|recent| recent.children().get(at)) {
            None => Self { recent: previous_item, ..self.none() },
            recent => Self {
                recent,
                older: self.older.and_then(|older| older.children().get(at)),
                ..*self
            },
        }
    }

    pub(super) fn length(&self) -> i64 {
        self.recent.map_or(0, |recent| recent.children().len() as i64)
    }
}
