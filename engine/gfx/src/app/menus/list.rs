//! A menu as a list of rows that is declared anew each frame, and works by keyboard, mouse and touch.

use ledgehop_core::Setting;
use ledgehop_platform::page;
use macroquad::input::{KeyCode, MouseButton};

use super::cursor::Cursor;
use super::row::{RowValue, VALUE_LEFT, WIDTH, draw_row};
use crate::app::titles::titled;
use crate::controls::{WindowEvent, edit};
use crate::draw::{AVATARS, LINE};
use crate::{Align, Color, Hud, Image};

const ROW: f32 = 16.0;
/// A row that can be chosen is this high for a finger.
const TOUCH_ROW: f32 = 26.0;
const CARD_ROW: f32 = 38.0;

/// One pass over a page's rows, with at most one event.
pub(in crate::app) struct List<'a> {
    hud: &'a Hud,
    cursor: &'a mut Cursor,
    /// Meant for the row in focus.
    event: Option<WindowEvent>,
    /// Whether the event is a key that stands for a click or a tap.
    is_click: bool,
    rows: Vec<(String, RowValue)>,
    /// The labels of rows that the view does not want.
    pub(super) hidden: Vec<String>,
    /// Whether the event did something that deserves a sound.
    pub(super) acted: bool,
}

impl<'a> List<'a> {
    pub(in crate::app) fn new(
        hud: &'a Hud,
        cursor: &'a mut Cursor,
        event: Option<WindowEvent>,
    ) -> Self {
        let [x, _] = hud.pointed();
        let pointed =
            cursor.areas.iter().position(|area| area.is_some_and(|it| hud.is_pointed_at(it)));
        let is_click = event == Some(WindowEvent::Mouse(MouseButton::Left, true));
        if is_click && hud.is_touch {
            page::close_keyboard();
        }
        if matches!(event, Some(WindowEvent::KeyDown(..) | WindowEvent::Wheel(_))) {
            cursor.dragged = None;
        }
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
            Some(WindowEvent::MouseMoved) if !hud.is_touch => (pointed, None),
            Some(WindowEvent::Dragged(distance)) => {
                cursor.drag(hud.point_at([0.0, distance])[1] / TOUCH_ROW);
                (None, None)
            }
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
        Self {
            hud,
            acted: cursor.focus != before,
            cursor,
            event,
            is_click,
            rows: Vec::new(),
            hidden: Vec::new(),
        }
    }

    pub(super) fn hud(&self) -> &'a Hud {
        self.hud
    }

    pub(super) fn is_touch(&self) -> bool {
        self.hud.is_touch
    }

    /// Moves the focus to the first row that can be chosen.
    pub(super) fn focus_first(&mut self) {
        self.cursor.focus = 0;
    }

    /// Keeps the focus on its row while entries above it come and go, or offers the first to come.
    pub(super) fn follow_entries(&mut self, count: usize) {
        self.cursor.follow_entries(count);
    }

    /// Adds a row, and returns the event if it is this row's.
    fn row(&mut self, label: &str, value: RowValue) -> Option<WindowEvent> {
        // An entry's label may be a player's own text.
        let is_phrase = !matches!(value, RowValue::Plain(_));
        if is_phrase && self.hidden.iter().any(|hidden| hidden == label) {
            return None;
        }
        let focused = self.rows.len() == self.cursor.focus;
        self.rows.push((if is_phrase { self.hud.reword(label) } else { label.into() }, value));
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

    pub(in crate::app) fn button(&mut self, label: &str) -> bool {
        let event = self.row(label, RowValue::None);
        self.chosen(event)
    }

    /// A button with something on its right.
    pub(in crate::app) fn entry(&mut self, label: &str, value: &str) -> bool {
        let event = self.row(label, RowValue::Plain(value.into()));
        self.chosen(event)
    }

    /// A button that shows what has been chosen on the page that it opens.
    pub(super) fn link(&mut self, label: &str, value: &str) -> bool {
        let event = self.row(label, RowValue::Link(self.hud.reword(value)));
        self.chosen(event)
    }

    /// A button with a picture and a line of description.
    pub(super) fn card(&mut self, label: &str, picture: &Image, line: &str) -> bool {
        let event = self.row(label, RowValue::Card(picture.clone(), self.hud.reword(line)));
        self.chosen(event)
    }

    /// On a page that has just opened, puts the focus on the next row.
    pub(in crate::app) fn start_here(&mut self) {
        if self.cursor.choosable.is_empty() {
            self.cursor.focus = self.rows.len();
        }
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
        self.step(label, RowValue::Choice(self.hud.reword(&name(current))), at, options.len())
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
        self.step(label, RowValue::Avatar(current), usize::from(current), AVATARS.into())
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
        if event.is_some() && self.is_click && self.hud.is_touch {
            page::open_keyboard(text, most, secret);
        }
        event == Some(WindowEvent::KeyDown(KeyCode::Enter, false)) && !self.is_click
    }

    /// One of a game's options or choices. Gives its new value, as it is typed.
    pub(super) fn setting(
        &mut self,
        label: &str,
        setting: Setting,
        current: i32,
    ) -> Option<String> {
        self.choice(label, &setting.word(current), &setting.words(), |word| titled(word))
    }

    pub(super) fn note(&mut self, phrase: &str, color: Color) {
        self.quote(&self.hud.reword(phrase), color);
    }

    /// A note in someone's own words.
    pub(in crate::app) fn quote(&mut self, text: &str, color: Color) {
        for line in self.hud.wrap(text, WIDTH - 16.0).into_iter().take(8) {
            self.rows.push((line, RowValue::Note(color)));
        }
    }

    /// Draws the rows on a panel, centred on `middle` and at or below `top`.
    pub(in crate::app) fn draw(&mut self, title: &str, [middle, top]: [f32; 2], time: f64) {
        if self.rows.is_empty() {
            return;
        }
        let hud = self.hud;
        let title = &hud.reword(title);
        let cursor = &mut *self.cursor;
        let [_, screen_height] = hud.size();
        let heading = if title.is_empty() { 6.0 } else { 32.0 };
        let is_note = |value: &RowValue| matches!(value, RowValue::Note(_));
        let height_of = |value: &RowValue| match value {
            RowValue::Card(..) => CARD_ROW,
            _ if hud.is_touch && !is_note(value) => TOUCH_ROW,
            _ => ROW,
        };
        let heights = Vec::from_iter(self.rows.iter().map(|(_, value)| height_of(value)));
        let shown = cursor.scroll_within(&heights, screen_height - top - heading - 10.0);
        let height = heading + heights[shown.clone()].iter().sum::<f32>() + 6.0;
        let left = (middle - WIDTH / 2.0).floor();
        let mut y = top.max((screen_height - height) / 2.0).floor();
        hud.panel([left - 4.0, y, WIDTH + 8.0, height]);
        hud.large_text(title, [middle, y + 3.0], Align::Centre, Color::GOLD, 2);
        y += heading;
        if shown.start > 0 {
            hud.text("↑", [left + WIDTH - 2.0, y - LINE], Align::Right, Color::GOLD);
        }
        cursor.areas = vec![None; self.rows.len()];
        for at in shown.clone() {
            let (label, value) = &self.rows[at];
            let area = [left, y, WIDTH, heights[at]];
            let focused = at == cursor.focus && !is_note(value);
            cursor.areas[at] = (!is_note(value)).then_some(area);
            if focused {
                hud.rect(area, Color::WHITE.faded(0.14));
            }
            draw_row(
                hud,
                label,
                value,
                [left, y + (heights[at] - LINE) / 2.0 - 1.0],
                focused,
                time,
            );
            y += heights[at];
        }
        if shown.end < self.rows.len() {
            hud.text("↓", [left + WIDTH - 2.0, y - 7.0], Align::Right, Color::GOLD);
        }
    }

    /// Remembers the rows for the next event, and keeps the focus on one that can be chosen.
    pub(in crate::app) fn finish(self) {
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
