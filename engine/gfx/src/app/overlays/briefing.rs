//! The card that teaches a mode before its first round.

use super::banners::waiting_line;
use super::shortcut::Shortcut;
use crate::controls::ARROWS;
use crate::draw::LINE;
use crate::{Align, Briefing, Canvas, Color, Hud, Sprite};

const WIDEST: f32 = 340.0;
const PADDING: f32 = 6.0;
const PICTURE_HEIGHT: f32 = 32.0;
const CONTROL_ROW: f32 = 16.0;
const CONTROL_GAP: f32 = 12.0;

/// Some keys or touch buttons, and what they do.
struct ControlLine {
    caps: Vec<String>,
    action: String,
}

impl ControlLine {
    fn new((buttons, action): (&[&str], &str), canvas: &Canvas) -> Self {
        let cap = |button: &&str| match ARROWS.iter().position(|arrow| arrow == button) {
            Some(way) if canvas.keys.is_none() => ["←", "→", "↑", "↓"][way].into(),
            _ => canvas.key_for(button),
        };
        Self { caps: buttons.iter().map(cap).collect(), action: canvas.hud().translate(action) }
    }

    fn width(&self, hud: &Hud) -> f32 {
        self.caps.iter().map(|cap| hud.width(cap) + 9.0).sum::<f32>()
            + 2.0
            + hud.width(&self.action)
    }

    fn draw(&self, hud: &Hud, [mut x, y]: [f32; 2]) {
        for cap in &self.caps {
            let width = hud.width(cap) + 7.0;
            hud.rect([x, y, width, 14.0], Color::MUTED);
            hud.rect([x + 1.0, y + 1.0, width - 2.0, 11.0], Color::INK);
            hud.text(cap, [x + 4.0, y - 1.0], Align::Left, Color::GOLD);
            x += width + 2.0;
        }
        hud.text(&self.action, [x + 2.0, y - 1.0], Align::Left, Color::WHITE);
    }
}

/// Puts as many controls in each row as fit. Gives each row with its width.
fn in_rows(
    controls: impl Iterator<Item = ControlLine>,
    room: f32,
    hud: &Hud,
) -> Vec<(Vec<ControlLine>, f32)> {
    let mut rows = Vec::<(Vec<ControlLine>, f32)>::new();
    for control in controls {
        let width = control.width(hud);
        match rows.last_mut().filter(|(_, used)| used + CONTROL_GAP + width <= room) {
            Some((row, used)) => {
                row.push(control);
                *used += CONTROL_GAP + width;
            }
            None => rows.push((vec![control], width)),
        }
    }
    rows
}

fn draw_picture(sprites: &[Sprite], [middle, floor]: [f32; 2], times: f32, hud: &Hud) {
    let pitch = |sprite: &Sprite| (sprite.size()[0] + 2.0) * times;
    let mut left = middle - sprites.iter().map(pitch).sum::<f32>() / 2.0;
    for &sprite in sprites {
        let [width, height] = sprite.size().map(|length| length * times);
        hud.picture(sprite, [left, floor - height, width, height]);
        left += pitch(&sprite);
    }
}

/// `is_reading` is whether the round waits for this player, who then gets a button.
pub(in crate::app) fn briefing(
    briefing: &Briefing,
    is_reading: bool,
    canvas: &Canvas,
) -> Option<Shortcut> {
    let (hud, ui) = (canvas.hud(), canvas.ui());
    let [hud_width, hud_height] = hud.size();
    let middle = (hud_width / 2.0).floor();
    let room = (hud_width - 4.0).min(WIDEST) - 2.0 * PADDING;
    let goal = hud.translate(&briefing.goal);
    let waiting = waiting_line(hud, canvas.room()).unwrap_or_default();
    let controls = in_rows(
        briefing.controls.iter().map(|&control| ControlLine::new(control, canvas)),
        room,
        hud,
    );
    let lines = hud.wrap(&goal, room).len() + hud.wrap(&waiting, room).len();
    let fixed = LINE * lines as f32
        + CONTROL_ROW * controls.len() as f32
        + ui.button_height()
        + 4.0 * PADDING;
    // The title and the picture are doubled if there is room for that.
    let picture_width: f32 = briefing.picture.iter().map(|sprite| sprite.size()[0] + 2.0).sum();
    let doubled = LINE + if briefing.picture.is_empty() { 0.0 } else { PICTURE_HEIGHT };
    let times: u8 =
        if fixed + 2.0 * doubled <= hud_height && 2.0 * picture_width <= room { 2 } else { 1 };
    let height = fixed + doubled * f32::from(times);
    let top = ((hud_height - height) / 2.0).max(0.0).floor();
    hud.dim(0.6);
    hud.panel([middle - room / 2.0 - PADDING, top, room + 2.0 * PADDING, height]);
    hud.headline(&hud.translate(&briefing.title), top + 3.0, Color::GOLD, times);
    let mut y = top + 3.0 + doubled * f32::from(times);
    draw_picture(&briefing.picture, [middle, y], times.into(), hud);
    y += 3.0;
    y += hud.paragraph(&goal, [middle, y], room, Align::Centre, Color::WHITE) + PADDING;
    for (row, width) in &controls {
        let mut left = (middle - width / 2.0).floor();
        for control in row {
            control.draw(hud, [left, y]);
            left += control.width(hud) + CONTROL_GAP;
        }
        y += CONTROL_ROW;
    }
    y += hud.paragraph(&waiting, [middle, y], room, Align::Centre, Color::MUTED) + PADDING;
    let label = "Space  I am ready";
    let width = ui.button_width(label).max(room / 2.0).floor();
    let area = [middle - width / 2.0, y, width, ui.button_height()];
    (is_reading && ui.colored_button_at(area, label, Color::GOLD)).then_some(Shortcut::Ready)
}
