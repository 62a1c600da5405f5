//! A menu as a list of rows that is declared anew each frame, and works by keyboard and by mouse.

use macroquad::input::{KeyCode, MouseButton, mouse_position};

use crate::app::titles::titled;
use crate::controls::{WindowEvent, edit};
use crate::draw::LINE;
use crate::{Align, Color, Hud};

const WIDTH: f32 = 270.0;
const ROW: f32 = 16.0;
/// Where a row's value starts.
const VALUE_LEFT: f32 = 120.0;

/// What a page remembers between frames.
#[derive(Default)]
pub(super) struct Cursor {
    focus: usize,
    scroll: usize,
    /// Each row's area on the last frame, if it could be chosen and was in view.
    areas: Vec<Option<[f32; 4]>>,
    choosable: Vec<bool>,
    /// Whether a key or button has been used on this page.
    touched: bool,
    /// How many entries headed the page on the last frame.
    entries: usize,
}

impl Cursor {
    /// Takes the number of entries at the top. With none, a note takes their place.
    fn follow_entries(&mut self, now: usize) {
        let before = self.entries;
        self.entries = now;
        let rows_before = before.max(1);
        let rows_now = now.max(1);
        self.focus = match self.focus.checked_sub(rows_before) {
            _ if before == 0 && now > 0 && !self.touched => 0,
            Some(below) => rows_now + below,
            None => self.focus.min(rows_now - 1),
        };
    }
}

enum RowValue {
    None,
    Plain(String),
    Choice(String),
    Field(String),
    Avatar(u8),
    Note(Color),
}

/// One pass over a page's rows, with at most one event.
pub(super) struct List<'a> {
    hud: &'a Hud,
    cursor: &'a mut Cursor,
    /// Meant for the row in focus.
    event: Option<WindowEvent>,
    rows: Vec<(String, RowValue)>,
    /// Whether the event did something that deserves a sound.
    pub(super) acted: bool,
}

impl<'a> List<'a> {
    pub(super) fn new(hud: &'a Hud, cursor: &'a mut Cursor, event: Option<WindowEvent>) -> Self {
        let [x, y] = hud.point_at(mouse_position().into());
        let holds = |&[left, top, width, height]: &[f32; 4]| {
            (left..left + width).contains(&x) && (top..top + height).contains(&y)
        };
        let pointed = cursor.areas.iter().position(|area| area.as_ref().is_some_and(holds));
        let count = cursor.choosable.len();
        let before = cursor.focus;
        let next = |step: usize| {
            (1..=count)
                .map(|moves| (before + moves * step) % count)
                .find(|&row| cursor.choosable[row])
        };
        cursor.touched |=
            matches!(event, Some(WindowEvent::KeyDown(..) | WindowEvent::Mouse(_, true)));
        let (focus, event) = match event {
            Some(WindowEvent::KeyDown(KeyCode::Down | KeyCode::Tab, _)) => (next(1), None),
            Some(WindowEvent::KeyDown(KeyCode::Up, _)) => (next(count.saturating_sub(1)), None),
            Some(WindowEvent::Wheel(turn)) => {
                (next(if turn < 0.0 { 1 } else { count.saturating_sub(1) }), None)
            }
            Some(WindowEvent::MouseMoved) => (pointed, None),
            Some(WindowEvent::Mouse(MouseButton::Left, true)) => {
                let on_left_arrow = |area: [f32; 4]| {
                    (VALUE_LEFT - 10.0..VALUE_LEFT + 30.0).contains(&(x - area[0]))
                };
                let key = pointed
                    .and_then(|row| cursor.areas[row])
                    .map(|area| if on_left_arrow(area) { KeyCode::Home } else { KeyCode::Enter });
                (pointed, key.map(|key| WindowEvent::KeyDown(key, false)))
            }
            other => (None, other),
        };
        cursor.focus = focus.unwrap_or(before);
        Self { hud, acted: cursor.focus != before, cursor, event, rows: Vec::new() }
    }

    /// Keeps the focus on its row while entries above it come and go, or offers the first to come.
    pub(super) fn follow_entries(&mut self, count: usize) {
        self.cursor.follow_entries(count);
    }

    /// Adds a row, and returns the event if it is this row's.
    fn row(&mut self, label: &str, value: RowValue) -> Option<WindowEvent> {
        let focused = self.rows.len() == self.cursor.focus;
        self.rows.push((label.into(), value));
        self.event.take_if(|_| focused)
    }

    fn chosen(&mut self, event: Option<WindowEvent>) -> bool {
        // A click where a choice would have its left arrow comes as Home.
        let chosen = matches!(
            event,
            Some(WindowEvent::KeyDown(KeyCode::Enter | KeyCode::Space | KeyCode::Home, false))
        );
        self.acted |= chosen;
        chosen
    }

    pub(super) fn button(&mut self, label: &str) -> bool {
        let event = self.row(label, RowValue::None);
        self.chosen(event)
    }

    /// A button with something on its right.
    pub(super) fn entry(&mut self, label: &str, value: &str) -> bool {
        let event = self.row(label, RowValue::Plain(value.into()));
        self.chosen(event)
    }

    fn step(
        &mut self,
        label: &str,
        value: RowValue,
        current: usize,
        count: usize,
    ) -> Option<usize> {
        let step = match self.row(label, value)? {
            WindowEvent::KeyDown(KeyCode::Left | KeyCode::Home, _) => count.checked_sub(1)?,
            WindowEvent::KeyDown(KeyCode::Right | KeyCode::Enter | KeyCode::Space, _) => 1,
            _ => return None,
        };
        self.acted = true;
        (current + step).checked_rem(count)
    }

    /// One of `options`. Returns the new one when it changes.
    pub(super) fn choice<T: Clone + PartialEq>(
        &mut self,
        label: &str,
        current: &T,
        options: &[T],
        name: impl Fn(&T) -> String,
    ) -> Option<T> {
        let at = options.iter().position(|option| option == current).unwrap_or(0);
        self.step(label, RowValue::Choice(name(current)), at, options.len())
            .map(|at| options[at].clone())
    }

    /// A number from `least` to `most`.
    pub(super) fn number(
        &mut self,
        label: &str,
        current: usize,
        least: usize,
        most: usize,
    ) -> Option<usize> {
        self.choice(label, &current, &Vec::from_iter(least..=most), usize::to_string)
    }

    pub(super) fn avatar(&mut self, label: &str, current: u8) -> Option<u8> {
        self.step(label, RowValue::Avatar(current), usize::from(current), 8)
            .map(|avatar| avatar as u8)
    }

    /// Text to type in. True when Enter is pressed in it.
    pub(super) fn field(
        &mut self,
        label: &str,
        text: &mut String,
        most: usize,
        secret: bool,
    ) -> bool {
        let shown = if secret { "•".repeat(text.chars().count()) } else { text.clone() };
        let event = self.row(label, RowValue::Field(shown));
        if let Some(event) = event {
            edit(text, event, most);
        }
        event == Some(WindowEvent::KeyDown(KeyCode::Enter, false))
            && !macroquad::input::is_mouse_button_pressed(MouseButton::Left)
    }

    pub(super) fn note(&mut self, text: &str, color: Color) {
        for line in self.hud.wrap(text, WIDTH - 16.0).into_iter().take(8) {
            self.rows.push((line, RowValue::Note(color)));
        }
    }

    /// Draws the rows on a panel at or below `top`.
    pub(super) fn draw(&mut self, title: &str, top: f32, time: f64) {
        let hud = self.hud;
        let cursor = &mut *self.cursor;
        let [screen_width, screen_height] = self.hud.size();
        let heading = if title.is_empty() { 6.0 } else { 32.0 };
        let shown =
            self.rows.len().min(((screen_height - top - heading - 10.0) / ROW).max(1.0) as usize);
        cursor.scroll = cursor
            .scroll
            .min(cursor.focus)
            .max((cursor.focus + 1).saturating_sub(shown))
            .min(self.rows.len() - shown);
        let height = heading + shown as f32 * ROW + 6.0;
        let left = ((screen_width - WIDTH) / 2.0).floor();
        let mut y = top.max((screen_height - height) / 2.0).floor();
        hud.panel([left - 4.0, y, WIDTH + 8.0, height]);
        hud.large_text(title, [screen_width / 2.0, y + 3.0], Align::Centre, Color::GOLD, 2);
        y += heading;
        cursor.areas = vec![None; self.rows.len()];
        for (at, (label, value)) in self.rows.iter().enumerate().skip(cursor.scroll).take(shown) {
            let area = [left, y, WIDTH, ROW];
            let focused = at == cursor.focus;
            cursor.areas[at] = (!matches!(value, RowValue::Note(_))).then_some(area);
            if focused {
                hud.rect(area, Color::WHITE.faded(0.14));
            }
            draw_row(hud, label, value, [left, y + (ROW - LINE) / 2.0 - 1.0], focused, time);
            y += ROW;
        }
        if cursor.scroll + shown < self.rows.len() {
            hud.text("↓", [left + WIDTH - 2.0, y - 7.0], Align::Right, Color::GOLD);
        }
    }

    /// Remembers the rows for the next event, and keeps the focus on one that can be chosen.
    pub(super) fn finish(self) {
        let cursor = self.cursor;
        cursor.choosable =
            self.rows.iter().map(|(_, value)| !matches!(value, RowValue::Note(_))).collect();
        let rows = (cursor.focus..cursor.choosable.len()).chain((0..cursor.choosable.len()).rev());
        cursor.focus = rows.into_iter().find(|&row| cursor.choosable[row]).unwrap_or(0);
    }
}

/// A choice among names, which is left out when there is nothing to choose.
pub(super) fn pick(
    list: &mut List,
    label: &str,
    current: &str,
    names: &[impl AsRef<str>],
) -> Option<String> {
    let names = Vec::from_iter(names.iter().map(AsRef::as_ref));
    let shown = |name: &&str| titled(name.rsplit(['/', '\\']).next().unwrap_or(name));
    if names.len() <= 1 {
        return None;
    }
    list.choice(label, &current, &names, shown).map(String::from)
}

fn draw_row(
    hud: &Hud,
    label: &str,
    value: &RowValue,
    [left, y]: [f32; 2],
    focused: bool,
    time: f64,
) {
    let color = if focused { Color::GOLD } else { Color::WHITE };
    let start = left + VALUE_LEFT;
    let end = left + WIDTH - 8.0;
    let mut label_width = VALUE_LEFT - 12.0;
    match value {
        RowValue::None => {
            hud.text(label, [left + WIDTH / 2.0, y], Align::Centre, color);
            return;
        }
        RowValue::Note(color) => {
            hud.text(label, [left + WIDTH / 2.0, y], Align::Centre, *color);
            return;
        }
        RowValue::Plain(text) => {
            let text = hud.shorten(text, WIDTH * 0.6);
            label_width = WIDTH - hud.width(&text) - 24.0;
            hud.text(&text, [end, y], Align::Right, Color::MUTED);
        }
        RowValue::Field(text) => {
            hud.rect([start, y, end - start, 13.0], Color::rgb(0).faded(0.4));
            let tail = String::from_iter(
                hud.shorten(&String::from_iter(text.chars().rev()), end - start - 14.0)
                    .chars()
                    .rev(),
            );
            hud.text(
                &(tail + if focused && time.fract() < 0.6 { "_" } else { "" }),
                [start + 3.0, y],
                Align::Left,
                Color::WHITE,
            );
        }
        RowValue::Choice(text) => hud.text(
            &hud.shorten(text, end - start - 24.0),
            [(start + end) / 2.0, y],
            Align::Centre,
            color,
        ),
        RowValue::Avatar(avatar) => hud.avatar(*avatar, [(start + end) / 2.0 - 6.0, y + 1.0]),
    }
    if matches!(value, RowValue::Choice(_) | RowValue::Avatar(_)) {
        hud.text("◀", [start, y], Align::Left, Color::MUTED);
        hud.text("▶", [end, y], Align::Right, Color::MUTED);
    }
    hud.text(&hud.shorten(label, label_width), [left + 8.0, y], Align::Left, color);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_room_is_offered_but_never_takes_the_focus_from_someone_typing() {
        for (touched, focus) in [(false, [0, 0, 0]), (true, [1, 3, 1])] {
            let mut cursor = Cursor { focus: 1, touched, ..Cursor::default() };
            let seen = [1, 3, 0].map(|count| {
                cursor.follow_entries(count);
                cursor.focus
            });
            assert_eq!(seen, focus);
        }
    }
}
