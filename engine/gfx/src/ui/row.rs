//! What a row shows, and how it is drawn. A label and a value that do not fit side by side go on two lines.

use std::ops::Range;

use ledgehop_platform::time::now;

use super::focus::RowKind;
use crate::draw::{Align, Color, Hud, Image, LINE};

const WIDEST: f32 = 270.0;
const PADDING: f32 = 8.0;
/// The room for the arrow at each end of a choice.
const ARROW: f32 = 10.0;
/// The size of a card's picture.
const PICTURE: [f32; 2] = [64.0, 36.0];

pub(super) struct Row {
    /// The label in English, by which tools know the row.
    pub(super) key: String,
    pub(super) label: String,
    pub(super) value: RowValue,
}

pub(super) enum RowValue {
    None,
    Plain(String),
    Choice(String),
    Field(String),
    Avatar(u8),
    /// What has been chosen on the page that the row opens.
    Submenu(String),
    Card(Image, String),
    Note(Color),
}

/// The width of every row.
pub(crate) fn width(hud: &Hud) -> f32 {
    (hud.size()[0] - 2.0 * PADDING).min(WIDEST)
}

impl Row {
    pub(super) fn kind(&self) -> RowKind {
        match self.value {
            RowValue::Note(_) => RowKind::Note,
            RowValue::Field(_) => RowKind::TextField,
            _ => RowKind::Button,
        }
    }

    /// Where the value starts across the row, and whether it is under the label.
    fn value_place(&self, hud: &Hud) -> (f32, bool) {
        let end = width(hud) - PADDING;
        let after_label = hud.width(&self.label) + 2.0 * PADDING;
        let usual = after_label.max((0.44 * width(hud)).floor());
        let (start, needed) = match &self.value {
            RowValue::Plain(text) => (after_label, hud.width(text)),
            RowValue::Choice(text) | RowValue::Submenu(text) => {
                (usual, hud.width(text) + 2.0 * ARROW)
            }
            RowValue::Field(_) => (usual, 90.0),
            _ => (usual, 2.0 * hud.least_button_side()),
        };
        if start + needed <= end { (start, false) } else { (PADDING, true) }
    }

    /// The part of a choice's width in which a click steps backward.
    pub(super) fn left_arrow(&self, hud: &Hud) -> Range<f32> {
        let (start, _) = self.value_place(hud);
        start - ARROW..start + hud.least_button_side().max(30.0)
    }

    /// The lines of text above the value's own line, which are all of them in a button or a card.
    fn lines(&self, hud: &Hud) -> Vec<String> {
        let room = width(hud) - 2.0 * PADDING;
        match &self.value {
            RowValue::Note(_) => vec![self.label.clone()],
            RowValue::None => hud.wrap(&self.label, room),
            RowValue::Card(_, line) => {
                let room = room - PICTURE[0] + 4.0;
                [hud.wrap(&self.label, room), hud.wrap(line, room)].concat()
            }
            _ if !self.value_place(hud).1 => Vec::new(),
            // Such a label may be a player's own text, of any length.
            RowValue::Plain(_) => vec![hud.shorten(&self.label, room)],
            _ => hud.wrap(&self.label, room),
        }
    }

    fn text_height(&self, hud: &Hud) -> f32 {
        let value_lines = match &self.value {
            RowValue::None | RowValue::Note(_) | RowValue::Card(..) => 0,
            RowValue::Plain(text) => hud.wrap(text, width(hud) - 2.0 * PADDING).len(),
            _ => 1,
        };
        LINE * (self.lines(hud).len() + value_lines) as f32
    }

    pub(super) fn height(&self, hud: &Hud) -> f32 {
        let least = match self.value {
            RowValue::Note(_) => return LINE + 1.0,
            RowValue::Card(..) => hud.least_button_side().max(PICTURE[1] + 2.0),
            _ => hud.least_button_side(),
        };
        least.max(self.text_height(hud) + 4.0)
    }

    pub(super) fn draw(&self, hud: &Hud, [left, top, width, height]: [f32; 4], focused: bool) {
        let color = if focused { Color::GOLD } else { Color::WHITE };
        let mut y = (top + (height - self.text_height(hud)) / 2.0 - 1.0).floor();
        let label_lines = hud.wrap(&self.label, width - 2.0 * PADDING - PICTURE[0] + 4.0).len();
        for (at, line) in self.lines(hud).iter().enumerate() {
            match self.value {
                RowValue::None => hud.text(line, [left + width / 2.0, y], Align::Centre, color),
                RowValue::Note(color) => {
                    hud.text(line, [left + width / 2.0, y], Align::Centre, color)
                }
                RowValue::Card(..) => {
                    let color = if at < label_lines { color } else { Color::MUTED };
                    hud.text(line, [left + PICTURE[0] + PADDING, y], Align::Left, color);
                }
                _ => hud.text(line, [left + PADDING, y], Align::Left, color),
            }
            y += LINE;
        }
        let (start, is_under_label) = self.value_place(hud);
        let [start, end] = [left + start, left + width - PADDING];
        match &self.value {
            RowValue::None | RowValue::Note(_) => return,
            RowValue::Card(picture, _) => {
                let area = [left + 1.0, top + (height - PICTURE[1]) / 2.0, PICTURE[0], PICTURE[1]];
                return hud.picture(picture.whole(), area);
            }
            RowValue::Plain(text) => {
                hud.paragraph(text, [end, y], width - 2.0 * PADDING, Align::Right, Color::MUTED);
            }
            RowValue::Field(text) => {
                hud.rect([start, y, end - start, 13.0], Color::rgb(0).faded(0.4));
                let tail = hud.shorten_start(text, end - start - 14.0);
                let cursor = if focused && now().fract() < 0.6 { "_" } else { "" };
                hud.text(&(tail + cursor), [start + 3.0, y], Align::Left, Color::WHITE);
            }
            RowValue::Choice(text) | RowValue::Submenu(text) => {
                let text = hud.shorten(text, end - start - 2.0 * ARROW);
                hud.text(&text, [(start + end) / 2.0, y], Align::Centre, color);
            }
            RowValue::Avatar(avatar) => hud.avatar(*avatar, [(start + end) / 2.0 - 6.0, y + 1.0]),
        }
        if matches!(self.value, RowValue::Choice(_) | RowValue::Avatar(_)) {
            hud.text("◀", [start, y], Align::Left, Color::MUTED);
            hud.text("▶", [end, y], Align::Right, Color::MUTED);
        }
        if matches!(self.value, RowValue::Submenu(_)) {
            hud.text("…", [end, y], Align::Right, Color::MUTED);
        }
        if !is_under_label {
            hud.text(&self.label, [left + PADDING, y], Align::Left, color);
        }
    }
}
