//! The focus and the scrolling of a menu's page.

use std::ops::Range;

/// What a page remembers between frames.
#[derive(Default)]
pub(in crate::app) struct Cursor {
    pub(super) focus: usize,
    scroll: usize,
    /// How many rows a finger has dragged it since it last scrolled. While this is set, the focus
    /// may be out of view.
    pub(super) dragged: Option<f32>,
    /// Each row's area on the last frame, if it could be chosen and was in view.
    pub(super) areas: Vec<Option<[f32; 4]>>,
    pub(super) choosable: Vec<bool>,
    /// Whether a key or button has been used on this page.
    pub(super) touched: bool,
    /// How many entries headed the page on the last frame.
    entries: usize,
}

impl Cursor {
    pub(super) fn drag(&mut self, rows: f32) {
        let rows = self.dragged.unwrap_or(0.0) + rows;
        self.scroll = self.scroll.saturating_add_signed(-rows as isize);
        self.dragged = Some(rows.fract());
    }

    /// Scrolls rows of these heights within `room`, and gives those that are in view.
    pub(super) fn scroll_within(&mut self, heights: &[f32], room: f32) -> Range<usize> {
        let fitting = |rows: &mut dyn Iterator<Item = &f32>| {
            let totals = rows.scan(0.0, |total, height| {
                *total += height;
                Some(*total)
            });
            totals.take_while(|&total| total <= room).count().max(1)
        };
        let first_to_show =
            |end: usize| end.saturating_sub(fitting(&mut heights[..end].iter().rev()));
        if self.dragged.is_none() {
            let after_focus = (self.focus + 1).min(heights.len());
            // Notes above the first row that can be chosen come back into view with it.
            let is_first = !self.choosable.iter().take(self.focus).any(|&can| can);
            let highest = if is_first { 0 } else { self.focus };
            self.scroll = self.scroll.min(highest).max(first_to_show(after_focus));
        }
        self.scroll = self.scroll.min(first_to_show(heights.len()));
        self.scroll..heights.len().min(self.scroll + fitting(&mut heights[self.scroll..].iter()))
    }

    /// Takes the number of entries at the top. With none, a note takes their place.
    pub(super) fn follow_entries(&mut self, now: usize) {
        let before = self.entries;
        self.entries = now;
        let rows_before = before.max(1);
        let rows_now = now.max(1);
        self.focus = match self.focus.checked_sub(rows_before) {
            _ if before == 0 && now > 0 && !self.touched => 0,
            Some(below) => rows_now + below,
            None => self.focus.min(rows_now - 1),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_room_is_offered_but_never_takes_the_focus_from_someone_typing() {
        for (touched, focus) in [(false, [0, 0, 0]), (true, [1, 3, 1])] {
            let mut cursor = Cursor { focus: 1, touched, ..Cursor::default() };
            let seen = [1, 3, 0].map(|count| {
                cursor.follow_entries(count);
                cursor.focus
            });
            assert_eq!(seen, focus);
        }
    }
}
