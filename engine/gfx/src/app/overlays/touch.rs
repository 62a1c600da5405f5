//! The controls on a touch screen, and the buttons that stand in for the window's keys.

use ledgehop_core::Layout;

use super::shortcut::Shortcut;
use crate::app::titles::titled;
use crate::controls::TouchControls;
use crate::draw::LINE;
use crate::{Align, Color, Hud, Ui};

const SHORTCUTS: [(Shortcut, &str); 3] =
    [(Shortcut::Back, "Menu"), (Shortcut::Chat, "Chat"), (Shortcut::Scores, "Scores")];
const SHORTCUT_SIZE: [f32; 2] = [54.0, 28.0];
const SHORTCUT_GAP: f32 = 6.0;

fn write(hud: &Hud, text: &str, [x, y]: [f32; 2], color: Color) {
    hud.text(text, [x, y - LINE / 2.0], Align::Centre, color);
}

/// The buttons between the thumbs: below the game if there is room there, or else along its bottom.
pub(in crate::app) fn touch_shortcuts(ui: Ui) -> Option<Shortcut> {
    let hud = ui.hud;
    let [hud_width, hud_height] = hud.size();
    let [width, height] = SHORTCUT_SIZE;
    let top = if hud.has_thumb_area() { hud_height + 10.0 } else { hud_height - height - 4.0 };
    let pitch = width + SHORTCUT_GAP;
    let start = (hud_width - pitch * SHORTCUTS.len() as f32 + SHORTCUT_GAP) / 2.0;
    let mut pressed = None;
    for (at, (shortcut, label)) in (0u8..).zip(SHORTCUTS) {
        let area @ [left, ..] = [start + f32::from(at) * pitch, top, width, height];
        if ui.region(area).is_pressed {
            pressed = Some(shortcut);
        }
        if ui.draws {
            hud.rect(area, Color::INK.faded(0.4));
            hud.rect(area, Color::WHITE.faded(0.12));
            write(hud, &hud.reword(label), [left + width / 2.0, top + height / 2.0], Color::WHITE);
        }
    }
    pressed
}

pub(in crate::app) fn touch_controls(hud: &Hud, touch: &TouchControls, layout: &Layout) {
    for (control, lean) in touch.states() {
        let centre = hud.point_at(control.centre);
        let [radius, _] = hud.point_at([control.radius; 2]);
        let toward = |[x, y]: [f32; 2], share: f32| {
            [centre[0] + x * radius * share, centre[1] + y * radius * share]
        };
        let color = if lean.is_some() { Color::GOLD } else { Color::WHITE };
        hud.disc(centre, radius, Color::INK.faded(0.3));
        hud.disc(centre, radius, color.faded(0.18));
        if let Some(action) = control.part.action(layout) {
            write(hud, &hud.shorten(&titled(&action), 2.0 * radius), centre, color);
            continue;
        }
        for (arrow, side) in
            [("←", [-1.0, 0.0]), ("→", [1.0, 0.0]), ("↑", [0.0, -1.0]), ("↓", [0.0, 1.0])]
        {
            write(hud, arrow, toward(side, 0.72), Color::WHITE);
        }
        hud.disc(toward(lean.unwrap_or_default(), 0.55), radius * 0.4, color.faded(0.45));
    }
}
