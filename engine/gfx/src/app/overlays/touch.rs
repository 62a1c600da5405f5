//! The controls on a touch screen, and the buttons that stand in for the window's keys.

use ledgehop_core::Layout;

use super::shortcut::Shortcut;
use crate::controls::TouchControls;
use crate::draw::LINE;
use crate::titles::titled;
use crate::{Align, Color, Hud, Ui};

const SHORTCUTS: [(Shortcut, &str); 3] =
    [(Shortcut::Back, "Menu"), (Shortcut::Chat, "Chat"), (Shortcut::Scores, "Scores")];

/// The buttons beside the game or under it. A controller has only the menu.
pub(in crate::app) fn touch_shortcuts(ui: Ui, is_controller: bool) -> Option<Shortcut> {
    let buttons =
        SHORTCUTS.into_iter().zip(ui.hud.layout.shortcuts?).take(if is_controller { 1 } else { 3 });
    let mut pressed = None;
    for ((shortcut, label), area) in buttons {
        if ui.button_at(ui.hud.area_at(area), label) {
            pressed = Some(shortcut);
        }
    }
    pressed
}

/// Writes `text` in the middle of an area, as large as fits.
fn write(hud: &Hud, text: &str, [left, top, width, height]: [f32; 4], color: Color) {
    let times = ((width - 8.0) / hud.width(text)).min(height / 3.0 / LINE).clamp(1.0, 3.0) as u8;
    let lines = hud.wrap(text, width - 2.0);
    let pitch = LINE * f32::from(times);
    let top = top + (height - pitch * lines.len() as f32) / 2.0;
    for (row, line) in (0u8..).zip(&lines) {
        hud.large_text(
            line,
            [left + width / 2.0, top + pitch * f32::from(row)],
            Align::Centre,
            color,
            times,
        );
    }
}

/// Draws the controls in `color`. `labels` are those that a view has given some of the game's buttons.
pub(in crate::app) fn touch_controls(
    hud: &Hud,
    touch: &TouchControls,
    layout: &Layout,
    labels: &[(String, String)],
    color: Color,
) {
    let zone = |[left, top, width, height]: [f32; 4], text: &str, is_held: bool| {
        let area = [left + 1.0, top + 1.0, width - 2.0, height - 2.0];
        hud.rect(area, if is_held { color } else { color.faded(0.35) });
        write(hud, text, area, Color::WHITE);
    };
    for (control, lean) in touch.states() {
        let area @ [left, top, width, height] = hud.area_at(control.area);
        let action = control.part.action(layout);
        hud.log_widget(action.as_deref().unwrap_or("stick"), Some(area), lean.is_some());
        if let Some(action) = action {
            let own =
                labels.iter().find(|(button, _)| *button == action).map(|(_, label)| label.clone());
            zone(area, &hud.translate(&own.unwrap_or_else(|| titled(&action))), lean.is_some());
            continue;
        }
        // Up and down are strips, since running left and right is what a thumb does most.
        let [across, down] = lean.unwrap_or_default();
        let strip = 0.2 * height;
        zone([left, top, width, strip], "↑", down < -0.6);
        zone([left, top + height - strip, width, strip], "↓", down > 0.6);
        zone([left, top + strip, width / 2.0, height - 2.0 * strip], "←", across < -0.22);
        zone(
            [left + width / 2.0, top + strip, width / 2.0, height - 2.0 * strip],
            "→",
            across > 0.22,
        );
    }
}
