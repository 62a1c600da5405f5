//! The buttons along the top.

use ledgehop_game::sketch::{Block, FixtureKind};
use ledgehop_gfx::{Align, Canvas, Color, Hud, Image, Response, Sprite};

use super::tool::{Action, Tool};
use crate::platformer::sheets::Sheets;

pub(super) struct Toolbar {
    buttons: Vec<(Action, [f32; 4])>,
    pub(super) height: f32,
}

/// A button's text, which is empty if the button has a picture.
fn label(action: Action, hud: &Hud) -> String {
    let (key, words) = match action {
        Action::Select(Tool::Paint(_) | Tool::Place(_)) | Action::Cycle(_) => return String::new(),
        Action::Select(tool) => return tool.name(),
        Action::Undo => ("", "Undo"),
        Action::Redo => ("", "Redo"),
        Action::Zoom(-1) => ("", "-"),
        Action::Zoom(_) => ("", "+"),
        Action::Stretch(-1) => ("[ ", "Shorter"),
        Action::Stretch(_) => ("] ", "Longer"),
        Action::Play => ("B ", "Play"),
    };
    [if hud.is_touch() { "" } else { key }, words].concat()
}

impl Toolbar {
    pub(super) fn new(can_stretch: bool, hud: &Hud) -> Self {
        let side = if hud.is_touch() { 27.0 } else { 20.0 };
        let always = [Action::Undo, Action::Redo, Action::Zoom(-1), Action::Zoom(1), Action::Play];
        let mut bar = Self { buttons: Vec::new(), height: side };
        let mut left = 0.0;
        for action in Tool::all().into_iter().map(Action::Select).chain(always) {
            let width = side.max(hud.width(&label(action, hud)) + 6.0);
            if left + width > hud.size()[0] {
                left = 0.0;
                bar.height += side;
            }
            bar.buttons.push((action, [left, bar.height - side, width, side]));
            left += width;
        }
        // The buttons that stretch come and go, so they hang below the bar and move no others.
        for (place, by) in [(2.0, -1), (1.0, 1)].into_iter().filter(|_| can_stretch) {
            let area = [hud.size()[0] - 60.0 * place, bar.height, 60.0, side];
            bar.buttons.push((Action::Stretch(by), area));
        }
        bar
    }

    /// Draws the buttons, and gives the action and the response of one that is pressed or pointed at.
    pub(super) fn show(
        &self,
        selected: Tool,
        tileset: &Image,
        sheets: &Sheets,
        canvas: &Canvas,
    ) -> Option<(Action, Response)> {
        let hud = canvas.hud();
        let background = [0.0, 0.0, hud.size()[0] + 1.0, self.height];
        hud.rect(background, Color::INK.faded(0.92));
        // A click between the buttons must not paint what is under the bar.
        canvas.ui().region(background);
        let mut active = None;
        for &(action, area @ [left, top, width, height]) in &self.buttons {
            let response = canvas.ui().region(area);
            if response.is_pressed || response.is_highlighted && active.is_none() {
                active = Some((action, response));
            }
            let shade = match action {
                Action::Select(tool) if tool == selected => Color::GOLD.faded(0.6),
                _ if response.is_highlighted => Color::WHITE.faded(0.3),
                _ => Color::WHITE.faded(0.14),
            };
            hud.rect(area, Color::INK);
            hud.rect([left + 1.0, top + 1.0, width - 1.0, height - 1.0], shade);
            let [x, y] = [left + (width + 1.0) / 2.0, top + (height + 1.0) / 2.0].map(f32::floor);
            let color = if action == Action::Play { Color::GREEN } else { Color::WHITE };
            hud.text(&label(action, hud), [x, y - 7.0], Align::Centre, color);
            if let Action::Select(tool) = action
                && let Some(icon) = icon(tool, tileset, sheets)
            {
                hud.sprite(icon, [x, y]);
            }
        }
        active
    }
}

fn icon<'a>(tool: Tool, tileset: &'a Image, sheets: &'a Sheets) -> Option<Sprite<'a>> {
    let tile = |id: u32| tileset.cell([16, 16], id % 16, id / 16);
    Some(match tool {
        Tool::Paint(Block::Ground) => tile(1),
        Tool::Paint(Block::Slope) => tile(48),
        Tool::Paint(Block::Ledge) => tile(71),
        Tool::Paint(Block::Ladder) => tile(67),
        Tool::Paint(Block::Spikes) => tile(72),
        Tool::Paint(Block::Liquid) => tile(76),
        Tool::Paint(_) => tile(80),
        Tool::Place(FixtureKind::Spawn) => sheets.portrait(),
        Tool::Place(FixtureKind::Goal) => sheets.object([4, 5]),
        Tool::Place(FixtureKind::Checkpoint) => sheets.object([1, 5]),
        Tool::Place(FixtureKind::Coin) => sheets.object([0, 0]),
        Tool::Place(FixtureKind::Spring) => sheets.object([0, 1]),
        Tool::Place(FixtureKind::Crate) => sheets.object([3, 1]),
        Tool::Place(FixtureKind::Lift) => sheets.object([1, 2]),
        Tool::Place(FixtureKind::Enemy) => sheets.object([4, 2]),
        Tool::Place(FixtureKind::Plate) => sheets.object([4, 1]),
        Tool::Place(FixtureKind::Door) => sheets.object([6, 1]),
        Tool::Place(_) => sheets.object([7, 1]),
        _ => return None,
    })
}
