//! The panel that rows are drawn on, and its scrolling.

use std::ops::Range;

use super::focus::{Focus, RowKind};
use super::row::{self, Row};
use crate::draw::{Align, Color, Hud, LINE};

/// The panel as it has been declared.
#[derive(Default)]
pub(super) struct Panel {
    pub(super) title: Option<String>,
    pub(super) rows: Vec<Row>,
    /// Its middle across the HUD, and the highest that its top may be. With none it is centred.
    pub(super) place: Option<[f32; 2]>,
}

#[derive(Default)]
pub(super) struct Scroll {
    first_row: usize,
    /// The part of a row that a finger has dragged beyond `first_row`. While this is set, the focus
    /// may be out of view.
    dragged: Option<f32>,
}

impl Scroll {
    /// Follows a finger that has moved down by the height of so many `rows`.
    pub(super) fn drag(&mut self, rows: f32) {
        let rows = self.dragged.unwrap_or(0.0) + rows;
        self.first_row = self.first_row.saturating_add_signed(-rows as isize);
        self.dragged = Some(rows.fract());
    }

    pub(super) fn follow_focus(&mut self) {
        self.dragged = None;
    }

    /// Scrolls rows of these heights within `room`, and gives those that are in view.
    fn fit(&mut self, heights: &[f32], room: f32, focus: &Focus) -> Range<usize> {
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
            let after_focus = (focus.index + 1).min(heights.len());
            // Notes above the first row that can be chosen come back into view with that row.
            let is_first = focus.rows.iter().take(focus.index).all(|it| *it == RowKind::Note);
            let highest = if is_first { 0 } else { focus.index };
            self.first_row = self.first_row.min(highest).max(first_to_show(after_focus));
        }
        let first = self.first_row.min(first_to_show(heights.len()));
        self.first_row = first;
        first..heights.len().min(first + fitting(&mut heights[first..].iter()))
    }
}

impl Panel {
    /// Draws the rows that are in view, and tells `focus` where they are.
    pub(super) fn draw(&self, hud: &Hud, scroll: &mut Scroll, focus: &mut Focus) {
        let title = &hud.translate(self.title.as_deref().unwrap_or_default());
        let [hud_width, hud_height] = hud.size();
        let width = row::width(hud);
        let [middle, top] = self.place.unwrap_or([hud_width / 2.0, 4.0]);
        // A short screen has better uses for its height than a large title.
        let is_large = 2.0 * hud.width(title) <= width - 16.0 && hud_height - top >= 236.0;
        let title_lines = hud.wrap(title, width - 24.0).len() as f32;
        let heading = match is_large {
            _ if title.is_empty() => 6.0,
            true => 32.0,
            false => 6.0 + LINE * title_lines,
        };
        let heights = Vec::from_iter(self.rows.iter().map(|row| row.height(hud)));
        let shown = scroll.fit(&heights, hud_height - top - heading - 10.0, focus);
        let height = heading + heights[shown.clone()].iter().sum::<f32>() + 6.0;
        let left = (middle - width / 2.0).floor();
        let mut y = top.max((hud_height - height) / 2.0).floor();
        hud.panel([left - 4.0, y, width + 8.0, height]);
        if is_large {
            hud.large_text(title, [middle, y + 3.0], Align::Centre, Color::GOLD, 2);
        } else {
            hud.paragraph(title, [middle, y + 3.0], width - 24.0, Align::Centre, Color::GOLD);
        }
        y += heading;
        if shown.start > 0 {
            hud.text("↑", [left + width + 2.0, y - LINE], Align::Right, Color::GOLD);
        }
        focus.row_areas.clear();
        for (at, row) in self.rows.iter().enumerate() {
            let area = shown.contains(&at).then_some([left, y, width, heights[at]]);
            let is_focused = at == focus.index && row.kind() != RowKind::Note;
            if row.kind() != RowKind::Note {
                focus.row_areas.extend(area.map(|area| (at, area)));
                hud.log_widget(&row.key, area, is_focused);
            }
            let Some(area) = area else { continue };
            if is_focused {
                hud.rect(area, Color::WHITE.faded(0.14));
            }
            row.draw(hud, area, is_focused);
            y += heights[at];
        }
        if shown.end < self.rows.len() {
            hud.text("↓", [left + width + 2.0, y - 7.0], Align::Right, Color::GOLD);
        }
    }
}
