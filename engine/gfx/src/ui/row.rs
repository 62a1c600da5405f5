//! What a row shows, and how it is drawn.

use std::ops::Range;

use ledgehop_platform::time::now;

use super::focus::RowKind;
use crate::draw::{Align, Color, Hud, Image, LINE};

pub(crate) const WIDTH: f32 = 270.0;
const HEIGHT: f32 = 16.0;
/// The height of a row that a finger can choose.
pub(super) const TOUCH_HEIGHT: f32 = 26.0;
const CARD_HEIGHT: f32 = 38.0;
/// Where a row's value starts.
const VALUE_LEFT: f32 = 120.0;
/// The part of a choice's width in which a click steps backward.
pub(super) const LEFT_ARROW: Range<f32> = VALUE_LEFT - 10.0..VALUE_LEFT + 30.0;
/// The size of a card's picture.
const PICTURE: [f32; 2] = [64.0, 36.0];

pub(super) struct Row {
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

impl Row {
    pub(super) fn kind(&self) -> RowKind {
        match self.value {
            RowValue::Note(_) => RowKind::Note,
            RowValue::Field(_) => RowKind::TextField,
            _ => RowKind::Button,
        }
    }

    pub(super) fn height(&self, hud: &Hud) -> f32 {
        match self.value {
            RowValue::Card(..) => CARD_HEIGHT,
            _ if hud.is_touch && self.kind() != RowKind::Note => TOUCH_HEIGHT,
            _ => HEIGHT,
        }
    }

    pub(super) fn draw(&self, hud: &Hud, [left, y]: [f32; 2], focused: bool) {
        let Self { label, value } = self;
        let color = if focused { Color::GOLD } else { Color::WHITE };
        let centre = [left + WIDTH / 2.0, y];
        let start = left + VALUE_LEFT;
        let end = left + WIDTH - 8.0;
        let mut label_width = VALUE_LEFT - 12.0;
        match value {
            RowValue::None => return hud.text(label, centre, Align::Centre, color),
            RowValue::Note(color) => return hud.text(label, centre, Align::Centre, *color),
            RowValue::Card(picture, line) => {
                let [width, height] = PICTURE;
                let start = left + width + 8.0;
                let top = y + (LINE - height) / 2.0 + 1.0;
                hud.picture(picture.whole(), [left + 1.0, top, width, height]);
                hud.text(&hud.shorten(label, end - start), [start, y - 6.0], Align::Left, color);
                let line = hud.shorten(line, end + 6.0 - start);
                hud.text(&line, [start, y + 7.0], Align::Left, Color::MUTED);
                return;
            }
            RowValue::Plain(text) => {
                let text = hud.shorten(text, WIDTH * 0.6);
                label_width = WIDTH - hud.width(&text) - 24.0;
                hud.text(&text, [end, y], Align::Right, Color::MUTED);
            }
            RowValue::Field(text) => {
                hud.rect([start, y, end - start, 13.0], Color::rgb(0).faded(0.4));
                let tail = hud.shorten_start(text, end - start - 14.0);
                let cursor = if focused && now().fract() < 0.6 { "_" } else { "" };
                hud.text(&(tail + cursor), [start + 3.0, y], Align::Left, Color::WHITE);
            }
            RowValue::Choice(text) | RowValue::Submenu(text) => {
                let text = hud.shorten(text, end - start - 24.0);
                hud.text(&text, [(start + end) / 2.0, y], Align::Centre, color);
            }
            RowValue::Avatar(avatar) => hud.avatar(*avatar, [(start + end) / 2.0 - 6.0, y + 1.0]),
        }
        if matches!(value, RowValue::Choice(_) | RowValue::Avatar(_)) {
            hud.text("◀", [start, y], Align::Left, Color::MUTED);
            hud.text("▶", [end, y], Align::Right, Color::MUTED);
        }
        if matches!(value, RowValue::Submenu(_)) {
            hud.text("…", [end, y], Align::Right, Color::MUTED);
        }
        hud.text(&hud.shorten(label, label_width), [left + 8.0, y], Align::Left, color);
    }
}
