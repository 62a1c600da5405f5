//! Which widget has the focus, and which one an input is for. An input is matched against the
//! widgets that were last declared, and waits until its widget is declared again.

use super::input::UiInput;

/// A left, a top, a width and a height on the HUD.
pub(super) type Area = [f32; 4];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowKind {
    /// It cannot have the focus.
    Note,
    Button,
    TextField,
}

/// A row is known by its place in the list, and a placed widget by its area. So a click never goes
/// to another widget than the one that it hit, though widgets come and go between frames.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WidgetId {
    Row(usize),
    Placed(Area),
}

#[derive(Default)]
pub(super) struct Focus {
    /// Which row has the focus, or with no rows which placed widget.
    pub(super) index: usize,
    pub(super) rows: Vec<RowKind>,
    /// The rows that were in view when they were last drawn, and where.
    pub(super) row_areas: Vec<(usize, Area)>,
    /// From the back to the front.
    placed: Vec<Area>,
    /// Whether keys and gamepads work the widgets, and not the game.
    has_keys: bool,
    inputs: Vec<(WidgetId, UiInput)>,
    /// Whether a key or a button has been used on these widgets.
    is_used: bool,
    /// How many entries headed the rows when they were last declared.
    entries: usize,
}

fn contains([left, top, width, height]: Area, [x, y]: [f32; 2]) -> bool {
    (left..left + width).contains(&x) && (top..top + height).contains(&y)
}

impl Focus {
    /// Takes the widgets that have just been declared. Rows always take the keys.
    pub(super) fn set_widgets(&mut self, rows: Vec<RowKind>, placed: Vec<Area>, takes_keys: bool) {
        self.has_keys = takes_keys || !rows.is_empty();
        self.row_areas.retain(|&(row, _)| rows.get(row).is_some_and(|it| *it != RowKind::Note));
        self.rows = rows;
        self.placed = placed;
        self.inputs.clear();
        let count = if self.has_keys { self.count() } else { 0 };
        let mut nearest = (self.index..count).chain((0..count).rev());
        self.index = nearest.find(|&index| self.is_focusable(index)).unwrap_or(0);
    }

    fn count(&self) -> usize {
        if self.rows.is_empty() { self.placed.len() } else { self.rows.len() }
    }

    fn is_focusable(&self, index: usize) -> bool {
        self.rows.get(index) != Some(&RowKind::Note)
    }

    /// The widget that keys and gamepads work, if they work any.
    pub(super) fn focused(&self) -> Option<WidgetId> {
        match self.rows[..] {
            _ if !self.has_keys => None,
            [] => self.placed.get(self.index).copied().map(WidgetId::Placed),
            _ => Some(WidgetId::Row(self.index)),
        }
    }

    pub(super) fn is_in_text_field(&self) -> bool {
        self.rows.get(self.index) == Some(&RowKind::TextField)
    }

    /// The frontmost widget at a point, and its area.
    pub(super) fn widget_at(&self, point: [f32; 2]) -> Option<(WidgetId, Area)> {
        let rows = self.row_areas.iter().map(|&(row, area)| (WidgetId::Row(row), area));
        let placed = self.placed.iter().rev().map(|&area| (WidgetId::Placed(area), area));
        rows.chain(placed).find(|&(_, area)| contains(area, point))
    }

    fn focus_on(&mut self, widget: WidgetId) {
        let index = match widget {
            WidgetId::Row(row) => Some(row),
            WidgetId::Placed(_) if !self.has_keys || !self.rows.is_empty() => None,
            WidgetId::Placed(area) => self.placed.iter().position(|it| *it == area),
        };
        self.index = index.unwrap_or(self.index);
    }

    fn step(&mut self, is_forward: bool) {
        let count = self.count();
        let stride = if is_forward { 1 } else { count - 1 };
        let mut others = (1..=count).map(|moves| (self.index + moves * stride) % count);
        self.index = others.find(|&index| self.is_focusable(index)).unwrap_or(self.index);
    }

    /// Moves the focus, or queues the input for its widget. False if no widget has a use for it.
    pub(super) fn handle(&mut self, input: UiInput) -> bool {
        self.is_used |= !matches!(input, UiInput::Hover(_) | UiInput::Drag(_));
        match (input, self.focused()) {
            (UiInput::Hover(point), _) => {
                if let Some((widget, _)) = self.widget_at(point) {
                    self.focus_on(widget);
                }
                return false;
            }
            (UiInput::Click(point @ [x, y]), _) => {
                let Some((widget, [left, top, ..])) = self.widget_at(point) else { return false };
                self.focus_on(widget);
                self.inputs.push((widget, UiInput::Click([x - left, y - top])));
            }
            (UiInput::OtherClick(point), _) => return self.widget_at(point).is_some(),
            (_, None) | (UiInput::Drag(_), _) => return false,
            (UiInput::Typing(_), _) if !self.is_in_text_field() => return false,
            (UiInput::Up, _) | (UiInput::Left, Some(WidgetId::Placed(_))) => self.step(false),
            (UiInput::Down, _) | (UiInput::Right, Some(WidgetId::Placed(_))) => self.step(true),
            (_, Some(widget)) => self.inputs.push((widget, input)),
        }
        true
    }

    /// The inputs that are waiting for a widget. A click's point is from the widget's corner.
    pub(super) fn take_inputs(&mut self, widget: WidgetId) -> Vec<UiInput> {
        self.inputs.extract_if(.., |(target, _)| *target == widget).map(|(_, it)| it).collect()
    }

    /// Takes the number of entries that head the rows. With none, one note is in their place.
    pub(super) fn follow_entries(&mut self, count: usize) {
        let before = std::mem::replace(&mut self.entries, count);
        let [rows_before, rows_now] = [before, count].map(|entries| entries.max(1));
        let moved = |row: usize| match row.checked_sub(rows_before) {
            Some(below) => rows_now + below,
            None => row.min(rows_now - 1),
        };
        let is_first_entry = before == 0 && count > 0 && !self.is_used;
        self.index = if is_first_entry { 0 } else { moved(self.index) };
        for (widget, _) in &mut self.inputs {
            if let WidgetId::Row(row) = widget {
                *row = moved(*row);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RowKind::{Button, Note, TextField};
    use super::UiInput::{Click, Down, Enter, Right, Typing, Up};
    use super::*;
    use crate::controls::WindowEvent;

    const LEFT: Area = [0.0, 0.0, 10.0, 10.0];
    const RIGHT: Area = [8.0, 0.0, 10.0, 10.0];

    fn declared(rows: &[RowKind], placed: &[Area], takes_keys: bool) -> Focus {
        let mut focus = Focus::default();
        focus.set_widgets(rows.into(), placed.into(), takes_keys);
        focus
    }

    #[test]
    fn the_focus_skips_notes_and_wraps_and_only_a_field_keeps_letters() {
        let mut focus = declared(&[Note, Button, Note, TextField], &[], false);
        let seen = [Down, Down, Up].map(|input| {
            assert!(focus.handle(input));
            (focus.index, focus.handle(Typing(WindowEvent::Typed('a'))))
        });
        assert_eq!(seen, [(3, true), (1, false), (3, true)]);
    }

    #[test]
    fn a_click_goes_once_to_the_frontmost_widget_and_a_miss_is_left_to_the_game() {
        let mut focus = declared(&[], &[LEFT, RIGHT], false);
        assert_eq!([9.0, 30.0].map(|x| focus.handle(Click([x, 5.0]))), [true, false]);
        let inputs = [LEFT, RIGHT, RIGHT].map(|area| focus.take_inputs(WidgetId::Placed(area)));
        assert_eq!(inputs, [vec![], vec![Click([1.0, 5.0])], vec![]]);
    }

    #[test]
    fn keys_work_placed_widgets_only_while_those_take_them() {
        for takes_keys in [false, true] {
            let mut focus = declared(&[], &[LEFT, RIGHT], takes_keys);
            assert_eq!([Right, Enter].map(|input| focus.handle(input)), [takes_keys; 2]);
            assert_eq!(focus.take_inputs(WidgetId::Placed(RIGHT)) == [Enter], takes_keys);
        }
    }

    #[test]
    fn the_first_room_is_offered_but_never_takes_the_focus_from_someone_typing() {
        for (is_used, expected) in [(false, [0, 0, 0]), (true, [1, 3, 1])] {
            let mut focus = Focus { index: 1, is_used, ..Focus::default() };
            let seen = [1, 3, 0].map(|count| {
                focus.follow_entries(count);
                focus.index
            });
            assert_eq!(seen, expected);
        }
    }
}
