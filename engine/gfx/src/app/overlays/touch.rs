//! The controls on a touch screen, and the buttons that stand in for the window's keys.

use ledgehop_core::Layout;
use macroquad::input::KeyCode;

use crate::app::titles::titled;
use crate::controls::TouchControls;
use crate::draw::LINE;
use crate::{Align, Color, Hud};

const SHORTCUTS: [(KeyCode, &str); 3] =
    [(KeyCode::Escape, "Menu"), (KeyCode::Enter, "Chat"), (KeyCode::Tab, "Scores")];
const SHORTCUT_SIZE: [f32; 2] = [54.0, 28.0];
const SHORTCUT_GAP: f32 = 6.0;

/// Between the thumbs: along the top of the thumb area if there is one, or else the bottom of the game.
fn shortcuts(hud: &Hud) -> impl Iterator<Item = (KeyCode, &'static str, [f32; 4])> {
    let [width, height] = hud.size();
    let top = if hud.has_thumb_area() { height + 10.0 } else { height - SHORTCUT_SIZE[1] - 4.0 };
    let pitch = SHORTCUT_SIZE[0] + SHORTCUT_GAP;
    let left = (width - pitch * SHORTCUTS.len() as f32 + SHORTCUT_GAP) / 2.0;
    (0u8..).zip(SHORTCUTS).map(move |(at, (key, label))| {
        (key, label, [left + f32::from(at) * pitch, top, SHORTCUT_SIZE[0], SHORTCUT_SIZE[1]])
    })
}

/// The key whose button has been tapped.
pub(in crate::app) fn tapped_shortcut(hud: &Hud) -> Option<KeyCode> {
    shortcuts(hud).find(|&(_, _, area)| hud.is_pointed_at(area)).map(|(key, ..)| key)
}

fn write(hud: &Hud, text: &str, [x, y]: [f32; 2], color: Color) {
    hud.text(text, [x, y - LINE / 2.0], Align::Centre, color);
}

pub(in crate::app) fn touch_shortcuts(hud: &Hud) {
    for (_, label, area @ [left, top, width, height]) in shortcuts(hud) {
        hud.rect(area, Color::INK.faded(0.4));
        hud.rect(area, Color::WHITE.faded(0.12));
        write(hud, &hud.reword(label), [left + width / 2.0, top + height / 2.0], Color::WHITE);
    }
}

pub(in crate::app) fn touch_controls(hud: &Hud, touch: &TouchControls, layout: &Layout) {
    touch_shortcuts(hud);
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
