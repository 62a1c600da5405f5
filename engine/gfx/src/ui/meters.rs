//! Bars and rows of icons, which show how much of something there is.

use crate::draw::{Align, Color, Hud, LINE, Sprite};

/// More icons than this would not fit on the screen.
const MOST_ICONS: u16 = 256;

/// How many of `length` whole pixels `fraction` fills. Only nothing looks empty, and only everything
/// looks full.
fn filled(length: f32, fraction: f32) -> f32 {
    match fraction {
        1.0.. => length,
        _ if fraction > 0.0 => (length * fraction).round().min(length - 1.0).max(1.0),
        _ => 0.0,
    }
}

pub(super) fn draw_bar(hud: &Hud, area: [f32; 4], label: &str, fraction: f32, color: Color) {
    let [left, top, width, height] = area.map(f32::round);
    let inside @ [inner_left, inner_top, inner_width, inner_height] =
        [left + 1.0, top + 1.0, (width - 2.0).max(1.0), (height - 2.0).max(1.0)];
    let full_width = filled(inner_width, fraction);
    hud.rect([left, top, width, height], hud.theme.edge);
    hud.rect(inside, Color::INK);
    hud.rect([inner_left, inner_top, full_width, inner_height], color);
    hud.rect([inner_left, inner_top + inner_height - 1.0, full_width, 1.0], Color::INK.faded(0.3));
    let label_top =
        if height < LINE { top - LINE - 1.0 } else { top + (height - LINE) / 2.0 - 1.0 };
    let label = hud.shorten(label, inner_width);
    hud.text(&label, [left + width / 2.0, label_top], Align::Centre, Color::WHITE);
}

pub(super) fn draw_icons(
    hud: &Hud,
    at: [f32; 2],
    [full, empty]: [Sprite; 2],
    value: f32,
    count: u32,
) {
    let [width, height] = full.size();
    let in_a_row = ((hud.size()[0] - at[0]) / (width + 1.0)).floor().max(1.0);
    for icon in (0..MOST_ICONS).take(count as usize).map(f32::from) {
        let [column, row] = [icon % in_a_row, (icon / in_a_row).floor()];
        let area = [at[0] + column * (width + 1.0), at[1] + row * (height + 1.0), width, height];
        let share = filled(width, value - icon) / width;
        if share < 1.0 {
            hud.picture(empty, area);
        }
        hud.picture(full.left_part(share), area);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_nothing_looks_empty_and_only_everything_looks_full() {
        let fractions = [f32::NAN, -1.0, 0.0, 0.001, 0.5, 0.999, 1.0, f32::INFINITY];
        assert_eq!(
            fractions.map(|it| filled(50.0, it)),
            [0, 0, 0, 1, 25, 49, 50, 50].map(|it| it as f32)
        );
    }
}
