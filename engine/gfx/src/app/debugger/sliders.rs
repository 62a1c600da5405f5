//! The Tuning tab: a slider for each number in the tuning file. Moving one writes the file, and the
//! room reloads it as it does after any save.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ledgehop_sim::tuning::decode;
use macroquad::input::{MouseButton, is_mouse_button_down};

use super::subject::Subject;
use super::tuning_text::{self, Entry, Setting};
use super::widgets::{Area, Widgets, visible_rows};
use crate::{Align, Color};

const ROW_HEIGHT: f32 = 16.0;
/// A file is read only once it has stopped changing, so a slider that is being dragged rests this long.
const WRITE_EVERY_S: f64 = 0.2;
/// A value that has been written is shown for this long at most, until the room has it.
const ECHO_S: f64 = 1.5;
/// A slider has about this many steps.
const STEPS: f64 = 200.0;

/// A value that a slider has been moved to.
struct Edit {
    path: String,
    value: Setting,
    is_held: bool,
    /// What was last written, and when.
    written: Option<(Setting, f64)>,
}

#[derive(Default)]
pub(super) struct Sliders {
    /// The room's tuning file, and its entries.
    file: Vec<u8>,
    entries: Vec<Entry>,
    /// Each slider's ends. They stay put while it is between them.
    ranges: BTreeMap<String, [f64; 2]>,
    edit: Option<Edit>,
    error: Option<String>,
}

/// The ends of a slider that has `value` in its middle, or at its left end if that is zero.
fn range_around(value: f64, is_integer: bool) -> [f64; 2] {
    let far = if value == 0.0 { 1.0 } else { 2.0 * value };
    let far = if is_integer { far.abs().max(10.0).copysign(far) } else { far };
    [far.min(0.0), far.max(0.0)]
}

/// The value at this share of the way along a slider, with no more digits than the slider can set.
fn value_at(share: f64, [least, most]: [f64; 2], is_integer: bool) -> Setting {
    let value = least + share.clamp(0.0, 1.0) * (most - least);
    let digits = (STEPS / (most - least)).log10().round().clamp(0.0, 12.0) as usize;
    match is_integer {
        true => Setting::Integer(value.round() as i64),
        false => Setting::Float(format!("{value:.digits$}").parse().unwrap_or(value)),
    }
}

impl Sliders {
    pub(super) fn draw(
        &mut self,
        widgets: &Widgets,
        mut area: Area,
        subject: &Subject,
        time: f64,
        scroll: &mut usize,
    ) {
        let Some(file) = subject.live.stage.config.tuning_file() else {
            let note = "This game has no tuning file. Set Game::TUNING, and each number in it gets a slider.";
            return widgets.paragraph(&mut area, note, Color::MUTED);
        };
        if self.file != file {
            self.file = file.into();
            self.entries = tuning_text::entries(&decode(file));
        }
        let path = subject.rules.tuning.and_then(|it| it.path()).filter(|_| subject.may_tune);
        let note = match path {
            Some(_) => "A slider writes the tuning file. Let go at its end to go further.",
            None => "These can be changed under `cargo ledgehop dev`, or `cargo run -- --offline`.",
        };
        widgets.paragraph(&mut area, note, Color::MUTED);
        for (at, place) in visible_rows(area, ROW_HEIGHT, self.entries.len(), scroll) {
            self.draw_entry(widgets, place, &self.entries[at].clone(), path.is_some());
        }
        self.write_if_due(path, time);
        if let Some(error) = &self.error {
            widgets.paragraph(
                &mut [area[0], area[1] + area[3] - 40.0, area[2], 40.0],
                error,
                Color::RED,
            );
        }
    }

    fn draw_entry(
        &mut self,
        widgets: &Widgets,
        [left, top, width, height]: Area,
        entry: &Entry,
        can_edit: bool,
    ) {
        let hud = widgets.hud;
        let edit = self.edit.as_ref().filter(|edit| edit.path == entry.path);
        let value = edit.map_or(entry.value, |edit| edit.value);
        let was_held = edit.is_some_and(|edit| edit.is_held);
        let track = [left + (width * 0.6).floor(), top, (width * 0.4).floor(), height];
        let is_pressed = can_edit && widgets.is_clicked(track);
        let color = if edit.is_some() { Color::GOLD } else { Color::WHITE };
        let label_width = width * 0.6 - hud.width(&value.text()) - 12.0;
        widgets.text(
            &hud.shorten_start(&entry.path, label_width),
            [left, top + 1.0],
            label_width,
            color,
        );
        hud.text(&value.text(), [track[0] - 6.0, top + 1.0], Align::Right, color);

        let (number, is_integer) = match value {
            Setting::Integer(value) => (value as f64, true),
            Setting::Float(value) => (value, false),
            Setting::Switch(is_on) => {
                hud.rect(
                    [track[0], top + 4.0, 8.0, 8.0],
                    color.faded(if is_on { 1.0 } else { 0.2 }),
                );
                return self.set(is_pressed, entry, Setting::Switch(!is_on), false);
            }
        };
        let around = range_around(number, is_integer);
        let range = self.ranges.entry(entry.path.clone()).or_insert(around);
        if !was_held
            && (number < range[0] || number > range[1] || number.abs() >= range[1] - range[0])
        {
            *range = around;
        }
        let range = *range;
        let knob = ((number - range[0]) / (range[1] - range[0])) as f32 * track[2];
        hud.rect([track[0], top + 7.0, track[2], 2.0], Color::MUTED.faded(0.5));
        hud.rect([track[0] + knob.round() - 2.0, top + 3.0, 4.0, 10.0], color);
        let share = f64::from((hud.pointed()[0] - track[0]) / track[2]);
        let is_held = is_mouse_button_down(MouseButton::Left);
        self.set(is_pressed || was_held, entry, value_at(share, range, is_integer), is_held);
    }

    fn set(&mut self, is_moved: bool, entry: &Entry, value: Setting, is_held: bool) {
        if is_moved {
            let written =
                self.edit.take().filter(|it| it.path == entry.path).and_then(|it| it.written);
            self.edit = Some(Edit { path: entry.path.clone(), value, is_held, written });
        }
    }

    fn write_if_due(&mut self, file: Option<PathBuf>, time: f64) {
        let Some((edit, file)) = self.edit.as_mut().zip(file) else { return };
        let is_loaded =
            self.entries.iter().any(|it| it.path == edit.path && it.value == edit.value);
        match edit.written {
            Some((value, at)) if value == edit.value => {
                if !edit.is_held && (is_loaded || time - at > ECHO_S) {
                    self.edit = None;
                }
            }
            Some((_, at)) if edit.is_held && time - at < WRITE_EVERY_S => {}
            _ => {
                let written = tuning_text::write(&file, &edit.path, edit.value);
                self.error =
                    written.err().map(|why| format!("The tuning file was not changed: {why}"));
                edit.written = Some((edit.value, time));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slider_starts_around_its_value_and_writes_only_the_digits_that_it_can_set() {
        let moved = |value, is_integer, share| {
            value_at(share, range_around(value, is_integer), is_integer).text()
        };
        assert_eq!(moved(13.1, false, 0.5), "13.1");
        assert_eq!(moved(13.1, false, 0.617), "16.2");
        assert_eq!(moved(0.65, false, 0.333), "0.43");
        assert_eq!(moved(112.5, false, 7.0), "225.0");
        assert_eq!(moved(-4.0, false, 0.0), "-8.0");
        assert_eq!([moved(0.0, true, 0.31), moved(72.0, true, 0.25)], ["3", "36"]);
    }
}
