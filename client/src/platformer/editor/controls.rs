//! The editor's controls: the mouse, keys and fingers move a cursor and work the tools.

use ledgehop_game::sketch::{Block, Cell, EditSession, Fixture};
use ledgehop_gfx::{Canvas, Color, Control, Image, InputEvent};

use super::guides;
use super::tool::{Action, Tool};
use super::tool_state::{Outcome, ToolState};
use super::toolbar::Toolbar;
use super::viewport::Viewport;
use crate::platformer::sheets::Sheets;

/// How long a held arrow waits before it repeats, and then between repeats.
const REPEAT_S: [f64; 2] = [0.25, 0.05];
const KEYS: &str = "Arrows and Space draw    X erase    Q E tools    Z undo    Y redo    Esc menu";

pub(super) struct Controls {
    pub(super) tools: ToolState,
    pub(super) cursor: Cell,
    pub(super) wants_to_play: bool,
    tool: Tool,
    viewport: Viewport,
    /// Where the pointer last was on the HUD. The cursor follows it only when it moves.
    pointer: [f32; 2],
    /// The point of the level that is being dragged about.
    dragged_point: Option<[f32; 2]>,
    /// The arrow that is held, and when it next counts.
    arrow: Option<([i8; 2], f64)>,
    is_shift_held: bool,
    /// Which of the toolbar's pages is shown.
    page: usize,
}

fn way_of(control: Control) -> Option<[i8; 2]> {
    match control {
        Control::Left | Control::PadLeft => Some([-1, 0]),
        Control::Right | Control::PadRight => Some([1, 0]),
        Control::Up | Control::PadUp => Some([0, 1]),
        Control::Down | Control::PadDown => Some([0, -1]),
        _ => None,
    }
}

/// The HUD units that are covered at the top and the bottom.
fn margins(canvas: &Canvas) -> [f32; 2] {
    let hud = canvas.hud();
    [Toolbar::new(false, 0, hud).height, 32.0]
}

impl Controls {
    pub(super) fn new(edits: &EditSession, canvas: &Canvas) -> Self {
        Self {
            tools: ToolState::default(),
            cursor: [12, 5],
            wants_to_play: false,
            tool: Tool::Paint(Block::Ground),
            viewport: Viewport::new(edits.sketch().size(), margins(canvas), canvas),
            pointer: canvas.to_hud(canvas.pointer()),
            dragged_point: None,
            arrow: None,
            is_shift_held: false,
            page: 0,
        }
    }

    /// Takes a frame's events and aims the camera.
    pub(super) fn take(
        &mut self,
        events: &[InputEvent],
        edits: &mut EditSession,
        canvas: &mut Canvas,
    ) -> Outcome {
        if self.viewport.needs_fitting(canvas) {
            self.viewport = Viewport::new(edits.sketch().size(), margins(canvas), canvas);
        }
        self.viewport.show(edits.sketch().size(), canvas);
        let mut outcome = self.follow_pointer(edits, canvas);
        for &event in events {
            outcome = self.take_event(event, edits, canvas).and(outcome);
        }
        if let Some((way, due_at)) = self.arrow.filter(|&(_, due_at)| canvas.time() >= due_at) {
            self.arrow = Some((way, due_at.max(canvas.time() - 0.1) + REPEAT_S[1]));
            outcome = self.step(way, edits, canvas).and(outcome);
        }
        self.viewport.show(edits.sketch().size(), canvas);
        outcome
    }

    /// Lets go of everything, as the game takes the controls.
    pub(super) fn release(&mut self, edits: &mut EditSession) {
        self.tools.release(edits).ok();
        self.dragged_point = None;
        self.arrow = None;
        self.is_shift_held = false;
        self.wants_to_play = false;
    }

    fn follow_pointer(&mut self, edits: &mut EditSession, canvas: &Canvas) -> Outcome {
        let point = canvas.pointer();
        let on_hud = canvas.to_hud(point);
        if (0..2).all(|axis| (on_hud[axis] - self.pointer[axis]).abs() < 0.3) {
            return Ok(());
        }
        self.pointer = on_hud;
        if let Some(dragged_point) = self.dragged_point {
            self.viewport.pan([0, 1].map(|axis| dragged_point[axis] - point[axis]));
            return Ok(());
        }
        if canvas.ui().is_pointed_at() {
            return Ok(());
        }
        self.cursor = self.viewport.cell_at(point);
        self.tools.drag(self.cursor, edits)
    }

    fn take_event(
        &mut self,
        event: InputEvent,
        edits: &mut EditSession,
        canvas: &Canvas,
    ) -> Outcome {
        use Control::{
            Backspace, Delete, MouseLeft, MouseMiddle, MouseRight, PadEast, PadSouth, Space, X,
        };
        match event {
            InputEvent::Wheel(turn) => self.viewport.magnify(turn.signum(), canvas.pointer()),
            InputEvent::Pressed(Control::LeftShift | Control::RightShift) => {
                self.is_shift_held = true
            }
            InputEvent::Released(Control::LeftShift | Control::RightShift) => {
                self.is_shift_held = false
            }
            InputEvent::Pressed(Control::Z) if self.is_shift_held => {
                return self.act(Action::Redo, edits);
            }
            InputEvent::Pressed(MouseLeft) => return self.click(self.tool, edits, canvas),
            InputEvent::Pressed(MouseRight) => return self.click(Tool::Erase, edits, canvas),
            InputEvent::Pressed(MouseMiddle) => return self.click(Tool::Pan, edits, canvas),
            InputEvent::Pressed(Space | PadSouth) => {
                return self.tools.press(self.tool, self.cursor, edits);
            }
            InputEvent::Pressed(X | Delete | Backspace | PadEast) => {
                return self.tools.press(Tool::Erase, self.cursor, edits);
            }
            InputEvent::Pressed(control) if let Some(way) = way_of(control) => {
                self.arrow = Some((way, canvas.time() + REPEAT_S[0]));
                return self.step(way, edits, canvas);
            }
            InputEvent::Pressed(control) if let Some(action) = Action::of(control) => {
                return self.act(action, edits);
            }
            InputEvent::Released(control) if let Some(way) = way_of(control) => {
                self.arrow = self.arrow.filter(|&(held, _)| held != way);
            }
            InputEvent::Released(_) => {
                self.dragged_point = None;
                return self.tools.release(edits);
            }
            _ => {}
        }
        Ok(())
    }

    fn click(&mut self, tool: Tool, edits: &mut EditSession, canvas: &Canvas) -> Outcome {
        let point = canvas.pointer();
        if tool == Tool::Pan || !self.viewport.contains(point) {
            self.dragged_point = Some(point);
            return Ok(());
        }
        self.cursor = self.viewport.cell_at(point);
        self.tools.press(tool, self.cursor, edits)
    }

    fn step(&mut self, way: [i8; 2], edits: &mut EditSession, canvas: &Canvas) -> Outcome {
        let [x, y] = self.viewport.centre_of(self.cursor);
        self.cursor = self.viewport.cell_at([x + f32::from(way[0]), y - f32::from(way[1])]);
        self.viewport.reveal(self.cursor, margins(canvas), canvas);
        self.tools.drag(self.cursor, edits)
    }

    pub(super) fn act(&mut self, action: Action, edits: &mut EditSession) -> Outcome {
        match action {
            Action::Select(tool) => self.tool = tool,
            Action::Cycle(by) => {
                let tools = Tool::all();
                let at = tools.iter().position(|&tool| tool == self.tool).unwrap_or(0);
                self.tool = tools[(at + tools.len()).saturating_add_signed(by) % tools.len()];
            }
            Action::Undo => return self.tools.undo(edits),
            Action::Redo => return self.tools.redo(edits),
            Action::Zoom(steps) => {
                self.viewport.magnify(steps.into(), self.viewport.centre_of(self.cursor))
            }
            Action::Stretch(by) => {
                edits.end_step();
                let stretch = |it: &mut Fixture| it.length = it.length.saturating_add_signed(by);
                return self.tools.change(edits, stretch);
            }
            Action::Play => self.wants_to_play = true,
            Action::MoreTools => self.page += 1,
        }
        Ok(())
    }

    /// Draws the guides and the toolbar, and gives the action of a button that has been pressed.
    /// `error` takes the place of the tool's advice.
    pub(super) fn draw(
        &self,
        edits: &EditSession,
        error: Option<&str>,
        tileset: &Image,
        sheets: &Sheets,
        canvas: &Canvas,
    ) -> Option<Action> {
        let sketch = edits.sketch();
        guides::draw(sketch, sheets, canvas);
        for fixture in self.tools.selection(edits).into_iter().chain(self.tools.dragged(edits)) {
            guides::outline_fixture(&fixture, sketch, Color::GOLD, canvas);
        }
        let cursor = self.viewport.centre_of(self.cursor);
        canvas.rect(cursor, [1.0; 2], Color::WHITE.faded(0.25));
        guides::outline(cursor, [1.0; 2], Color::INK, canvas);

        let hud = canvas.hud();
        let can_stretch = self.tools.selection(edits).is_some_and(|it| it.kind.stretches());
        let active =
            Toolbar::new(can_stretch, self.page, hud).show(self.tool, tileset, sheets, canvas);
        let tool = match active {
            Some((Action::Select(tool), _)) => tool,
            _ => self.tool,
        };
        let advice =
            || format!("{}: {}", hud.translate(&tool.name()), hud.translate(tool.advice()));
        let mut text = error.map_or_else(advice, |error| hud.translate(error));
        if !hud.is_touch() && error.is_none() {
            text = format!("{text}\n{}", hud.translate(KEYS));
        }
        canvas.ui().hint(&text, if error.is_some() { Color::RED } else { Color::WHITE });
        active.filter(|(_, response)| response.is_pressed).map(|(action, _)| action)
    }
}
