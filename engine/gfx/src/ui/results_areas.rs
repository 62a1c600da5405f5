//! How the HUD is shared between the table of results, its buttons, and what the view draws beside it.

use crate::draw::{Hud, LINE};

/// The height of one player's row in a table.
pub(crate) const TABLE_ROW: f32 = 13.0;
pub(crate) const MOST_TABLE_ROWS: usize = 12;

/// The most that a table of so many `rows` takes, and then what is left above its buttons. The table is at
/// the left, or on an upright screen at the top.
pub(crate) fn results_areas(hud: &Hud, rows: usize) -> [[f32; 4]; 2] {
    let [width, height] = hud.size();
    let button_rows = if width < 340.0 { 2.0 } else { 1.0 };
    let floor = height - button_rows * (hud.least_button_side() + 2.0) - 4.0;
    if width < height {
        let bottom = (3.0 * LINE + 14.0 + TABLE_ROW * rows.min(MOST_TABLE_ROWS) as f32).min(floor);
        return [[4.0, 4.0, width - 8.0, bottom - 4.0], [0.0, bottom, width, floor - bottom]];
    }
    let right = (width * 0.52).min(214.0).floor();
    [[4.0, 4.0, right - 4.0, floor - 4.0], [right, 0.0, width - right, floor]]
}
