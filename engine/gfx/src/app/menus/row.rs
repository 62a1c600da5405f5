//! What a row of a menu shows, and how it is drawn.

use crate::draw::LINE;
use crate::{Align, Color, Hud, Image};

pub(in crate::app) const WIDTH: f32 = 270.0;
/// Where a row's value starts.
pub(super) const VALUE_LEFT: f32 = 120.0;
/// A card's picture.
const PICTURE: [f32; 2] = [64.0, 36.0];

pub(super) enum RowValue {
    None,
    Plain(String),
    Choice(String),
    Field(String),
    Avatar(u8),
    /// A page of choices is behind it.
    Link(String),
    Card(Image, String),
    Note(Color),
}

pub(super) fn draw_row(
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
        RowValue::Card(picture, line) => {
            let [width, height] = PICTURE;
            let start = left + width + 8.0;
            hud.picture(
                picture.whole(),
                [left + 1.0, y + (LINE - height) / 2.0 + 1.0, width, height],
            );
            hud.text(&hud.shorten(label, end - start), [start, y - 6.0], Align::Left, color);
            hud.text(
                &hud.shorten(line, end + 6.0 - start),
                [start, y + 7.0],
                Align::Left,
                Color::MUTED,
            );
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
            hud.text(
                &(tail + if focused && time.fract() < 0.6 { "_" } else { "" }),
                [start + 3.0, y],
                Align::Left,
                Color::WHITE,
            );
        }
        RowValue::Choice(text) | RowValue::Link(text) => hud.text(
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
    if matches!(value, RowValue::Link(_)) {
        hud.text("…", [end, y], Align::Right, Color::MUTED);
    }
    hud.text(&hud.shorten(label, label_width), [left + 8.0, y], Align::Left, color);
}
