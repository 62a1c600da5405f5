//! Keys that can also be clicked or tapped.

use macroquad::input::KeyCode;

use crate::{Align, Color, Hud};

pub(in crate::app) struct KeyButton {
    pub(super) key: KeyCode,
    /// The key's name, two spaces, and what it does.
    pub(super) label: String,
    pub(super) area: [f32; 4],
    pub(super) is_urged: bool,
}

pub(super) fn button_height(hud: &Hud) -> f32 {
    if hud.is_touch { 28.0 } else { 16.0 }
}

/// The key whose button is under the mouse.
pub(in crate::app) fn pointed_key(hud: &Hud, buttons: &[KeyButton]) -> Option<KeyCode> {
    buttons.iter().find(|button| hud.is_pointed_at(button.area)).map(|button| button.key)
}

/// Along the bottom of the screen.
pub(in crate::app) fn button_row(
    hud: &Hud,
    labels: &[(KeyCode, &str)],
    urged: Option<KeyCode>,
) -> Vec<KeyButton> {
    let [width, height] = hud.size();
    let count = labels.len() as f32;
    let pitch = (width / count).min(104.0).floor();
    let left = ((width - pitch * count) / 2.0).floor() + 2.0;
    let tall = button_height(hud);
    let button = |(at, &(key, label)): (u8, &(KeyCode, &str))| {
        let area = [left + f32::from(at) * pitch, height - tall - 4.0, pitch - 4.0, tall];
        KeyButton { key, label: label.into(), area, is_urged: urged == Some(key) }
    };
    (0..).zip(labels).map(button).collect()
}

pub(in crate::app) fn draw_buttons(hud: &Hud, buttons: &[KeyButton]) {
    for &KeyButton { ref label, area, is_urged, .. } in buttons {
        hud.rect(area, Color::INK.faded(0.8));
        hud.rect(area, Color::WHITE.faded(if hud.is_pointed_at(area) { 0.25 } else { 0.1 }));
        let color = if is_urged { Color::GOLD } else { Color::WHITE };
        let without_key = label.split_once("  ").filter(|_| hud.is_touch);
        let label = without_key.map_or(label.as_str(), |(_, action)| action);
        let top = area[1] + (area[3] - 14.0) / 2.0;
        hud.text(&hud.reword(label), [area[0] + area[2] / 2.0, top], Align::Centre, color);
    }
}
