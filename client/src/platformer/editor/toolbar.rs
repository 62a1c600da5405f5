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
        Action::Select(tool) => return hud.translate(&tool.name()),
        Action::MoreTools => ("", "▶"),
        Action::Undo => ("", "Undo"),
        Action::Redo => ("", "Redo"),
        Action::Zoom(-1) => ("", "-"),
        Action::Zoom(_) => ("", "+"),
        Action::Stretch(-1) => ("[ ", "Shorter"),
        Action::Stretch(_) => ("] ", "Longer"),
        Action::Play => ("B ", "Play"),
    };
    [if hud.is_touch() { "" } else { key }, &hud.translate(words)].concat()
}

/// Puts as many buttons in each row as fit in `room`.
fn in_rows(
    actions: impl Iterator<Item = Action>,
    room: f32,
    width_of: impl Fn(Action) -> f32,
) -> Vec<Vec<Action>> {
    let mut rows = Vec::<Vec<Action>>::new();
    let mut used = room;
    for action in actions {
        if used + width_of(action) > room {
            rows.push(Vec::new());
            used = 0.0;
        }
        used += width_of(action);
        rows.last_mut().into_iter().for_each(|row| row.push(action));
    }
    rows
}

impl Toolbar {
    /// It has at most two rows. If the tools do not fit, `page` says which of them are shown.
    pub(super) fn new(can_stretch: bool, page: usize, hud: &Hud) -> Self {
        let side = hud.least_button_side().max(20.0);
        let room = hud.size()[0];
        let width_of = |action| side.max(hud.width(&label(action, hud)) + 6.0);
        let tools =
            Tool::all().into_iter().map(Action::Select).chain([Action::Zoom(-1), Action::Zoom(1)]);
        let always = [Action::Undo, Action::Redo, Action::Play];
        let mut rows = in_rows(tools.clone().chain(always), room, width_of);
        if rows.len() > 2 {
            let mut pages = in_rows(tools, room - side, width_of);
            let mut shown = pages.swap_remove(page % pages.len());
            shown.insert(0, Action::MoreTools);
            rows = vec![shown, always.into()];
        }
        let mut bar = Self { buttons: Vec::new(), height: side * rows.len() as f32 };
        for (top, row) in (0u8..).map(|at| side * f32::from(at)).zip(rows) {
            let squeeze = (room / row.iter().map(|&action| width_of(action)).sum::<f32>()).min(1.0);
            let mut left = 0.0;
            for action in row {
                bar.buttons.push((action, [left, top, width_of(action) * squeeze, side]));
                left += width_of(action) * squeeze;
            }
        }
        // The buttons that stretch come and go, so they hang below the bar and move no others.
        let mut left = room;
        for action in [Action::Stretch(1), Action::Stretch(-1)].into_iter().filter(|_| can_stretch)
        {
            left -= width_of(action);
            bar.buttons.push((action, [left, bar.height, width_of(action), side]));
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
            let response = canvas.ui().named_region(area, &format!("{action:?}"));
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
