//! Keeps what is slow to make for as long as it is drawn.

use std::collections::HashMap;

/// Past this many, those that the last frame did not use are dropped.
const KEPT: usize = 256;
const MADE_IN_A_FRAME: usize = 16;

#[derive(Default)]
pub(super) struct FrameCache<T> {
    /// Each value, and whether this frame has used it.
    kept: HashMap<String, (T, bool)>,
    made: usize,
}

impl<T> FrameCache<T> {
    pub(super) fn begin_frame(&mut self) {
        if self.kept.len() > KEPT {
            self.kept.retain(|_, (_, is_used)| *is_used);
        }
        for (_, is_used) in self.kept.values_mut() {
            *is_used = false;
        }
        self.made = 0;
    }

    /// `None` if it must wait for a later frame.
    pub(super) fn get_or_make(&mut self, text: String, make: impl FnOnce(&str) -> T) -> Option<&T> {
        if !self.kept.contains_key(&text) {
            if self.made == MADE_IN_A_FRAME {
                return None;
            }
            self.made += 1;
        }
        let (thing, is_used) = self.kept.entry(text).or_insert_with_key(|text| (make(text), true));
        *is_used = true;
        Some(thing)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_crowded_screen_makes_each_thing_once_and_a_few_in_a_frame() {
        let mut cache = FrameCache::default();
        let made = Cell::new(0);
        for frame in 1..=100 {
            cache.begin_frame();
            for number in 0..3 * KEPT {
                cache.get_or_make(number.to_string(), |_| made.set(made.get() + 1));
            }
            assert_eq!(made.get(), (frame * MADE_IN_A_FRAME).min(3 * KEPT));
        }
        cache.begin_frame();
        cache.begin_frame();
        assert!(cache.kept.is_empty());
    }
}
